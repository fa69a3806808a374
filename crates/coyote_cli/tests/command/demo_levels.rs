//! The demo's own levels.

use std::process::Command;

use crate::support::*;

fn check(line: &str) -> (Option<i32>, Value) {
    let output = Command::new(env!("CARGO_BIN_EXE_coyote"))
        .args(format!("check {line} --json").split_whitespace())
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/levels"))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn every_one_has_a_route_even_for_presses_that_are_two_ticks_off() {
    for line in [".", ". --tolerance 2"] {
        let (status, report) = check(line);
        let verdicts = report["levels"].as_array().unwrap().iter().map(|level| &level["verdict"]);
        assert_eq!(verdicts.collect::<Vec<_>>(), ["completable"; 6], "{line}");
        assert_eq!(status, Some(0));
    }
}

#[test]
fn the_canyon_needs_its_dash() {
    assert_eq!(check("4-canyon.tmx --without dash").0, Some(1));
}
