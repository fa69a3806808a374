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
    let levels = "1-dunes.tmx 2-slopes.tmx 3-river.tmx 4-canyon.tmx 5-home.tmx playground.tmx";
    for line in ["", "--tolerance 2"] {
        let (status, report) = check(&format!("{levels} {line}"));
        let verdicts = report["levels"].as_array().unwrap().iter().map(|level| &level["verdict"]);
        assert_eq!(verdicts.collect::<Vec<_>>(), ["completable"; 6], "{line}");
        assert_eq!(status, Some(0));
    }
}

#[test]
fn the_canyon_needs_its_dash() {
    assert_eq!(check("4-canyon.tmx --without dash").0, Some(1));
}

#[test]
fn the_first_ledge_is_out_of_reach_until_the_jump_is_higher() {
    let folder = tempfile::tempdir().unwrap();
    let tuning = include_str!("../../../../assets/player.tuning.toml");
    for (height, status) in [(54, 1), (70, 0)] {
        let path = folder.path().join("higher.tuning.toml");
        std::fs::write(&path, tuning.replace("height = 54", &format!("height = {height}")))
            .unwrap();
        let line = format!("1-dunes.tmx --goal 192,152,60,14 --tuning {}", path.display());
        assert_eq!(check(&line).0, Some(status), "at {height}");
    }
}

/// One of its rooms turns gravity, which makes a foothold of each ceiling in the others.
#[test]
fn the_world_has_no_lock_needs_no_death_and_takes_a_small_part_of_the_budget() {
    let (status, report) = check("hollow/hollow.world --strict --soft-locks --budget 15000000");
    let world = &report["levels"][0];
    assert_eq!((status, world["soft_locks"].as_array().unwrap().len()), (Some(0), 0));
    assert!(
        world["route"]["events"].as_array().unwrap().iter().all(|event| event["kind"] != "died")
    );
    let goal = world["things"].as_array().unwrap().iter().find(|thing| thing["kind"] == "goal");
    assert_eq!(goal.unwrap()["needs"], serde_json::json!([["dash", "wall_jump"]]));
}
