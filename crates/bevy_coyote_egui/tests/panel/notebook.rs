//! What is kept between runs without a Save.

use std::fs;

use crate::harness::{NOTEBOOK, Panel};

const VERSION_1: &str = include_str!("samples/version-1.notebook.json");

fn with_notebook(contents: &[u8]) -> Panel {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("user")).unwrap();
    fs::write(folder.path().join(NOTEBOOK), contents).unwrap();
    Panel::start(folder, |_| {})
}

#[test]
fn unsaved_changes_are_offered_back_until_they_are_restored_or_discarded() {
    let mut panel = Panel::new();
    panel.type_in("Jump height", "55");
    let mut panel = panel.restart(|_| {});
    assert!(panel.height() == 104.0 && panel.shows("Jump height: 104 u to 55 u"));
    panel.type_in("Gravity", "900");

    let mut panel = panel.restart(|_| {});
    assert!(panel.shows("(1 of 2)") && panel.shows("Gravity: 2200 u/s² to 900 u/s²"));
    panel.click("Discard");
    panel.click("Restore");
    assert_eq!((panel.height(), panel.tuning().body.gravity), (55.0, 2200.0));
    panel.click("Save");
    assert!(!panel.restart(|_| {}).shows("not saved last time"));
}

#[test]
fn so_is_the_side_of_the_switch_that_was_not_in_use() {
    let mut panel = Panel::new();
    panel.click("B");
    panel.type_in("Jump height", "55");
    panel.click("A");
    assert!(panel.restart(|_| {}).shows("Jump height: 104 u to 55 u"));
}

#[test]
fn version_1_opens_whole_however_an_editor_saved_it() {
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
        let mut panel = with_notebook(text.as_bytes());
        panel.click("Restore");
        let tuning = panel.tuning();
        assert_eq!(
            (tuning.body.max_fall_speed, tuning.dash.enabled, panel.height()),
            (f32::INFINITY, true, 55.5)
        );
        panel.click("Presets");
        panel.click("shipped");
        assert_eq!(panel.height(), 77.0);
        panel.click("Moon \"low\" é");
        assert_eq!(panel.tuning().body.gravity, 400.0);
    }
}

#[test]
fn one_that_cannot_be_read_is_named_and_left_alone() {
    let large = format!("{VERSION_1}{}", " ".repeat(1 << 20));
    let spaced = VERSION_1.replace("55.5", " 55.5");
    for (text, cause) in [
        ("{\"version\": 2, \"unsaved\": 3}", "newer"),
        (&VERSION_1[..90], "line"),
        (&large, "MiB"),
        (&spaced, "`jump.height` is not a number"),
    ] {
        let mut panel = with_notebook(text.as_bytes());
        panel.type_in("Jump height", "55");
        assert!(panel.shows("will be lost on quitting") && panel.shows(cause), "{cause}");
        let panel = panel.restart(|_| {});
        assert_eq!(fs::read_to_string(panel.folder.path().join(NOTEBOOK)).unwrap(), text);
    }
}

#[test]
fn a_damaged_one_never_gives_an_illegal_tuning() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let (mut bytes, at) = (VERSION_1.as_bytes().to_vec(), random.usize(..VERSION_1.len() - 4));
        let filler: &[u8] =
            random.choice([&b"-"[..], b"9e99", b"NaN", b"\"", b"\xff", b""]).unwrap();
        bytes.splice(at..at + random.usize(..4), filler.iter().copied());
        let mut panel = with_notebook(&bytes);
        panel.click("Presets");
        if panel.shows("not saved last time") {
            panel.click("Restore");
        }
        assert_eq!(
            bevy_coyote::Tuning::from_toml(panel.tuning().to_toml()).as_ref(),
            Ok(panel.tuning())
        );
    }
}

#[test]
fn what_another_copy_of_the_game_has_written_stays() {
    let mut panel = with_notebook(b"{\"version\": 1}");
    fs::write(panel.folder.path().join(NOTEBOOK), VERSION_1).unwrap();
    panel.type_in("Gravity", "900");
    let mut panel = panel.restart(|_| {});
    panel.click("Presets");
    assert!(panel.shows("Moon") && panel.shows("to 900"));
}
