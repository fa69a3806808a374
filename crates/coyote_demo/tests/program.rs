//! The program itself, as far as it goes with no window.

use std::process::Command;

#[test]
fn a_bad_argument_is_named_before_any_window_opens() {
    for (words, cause) in [
        (["--level", "9"].as_slice(), "there are 1-dunes"),
        (&["nowhere.tmx"], "nowhere.tmx"),
        (&["--replay", "nowhere.replay"], "nowhere.replay"),
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_coyote_demo")).args(words).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
