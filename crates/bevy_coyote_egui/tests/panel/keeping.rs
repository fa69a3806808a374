//! Undo, A/B, forgiveness, and the file.

use std::{fs, path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::egui;

use crate::harness::Panel;

const FILE: &str =
    "# Mine.\r\npreset = 'default'\r\n\r\n[jump]\r\n# How high.\r\nheight = 90 # tall\r\n";

/// A panel whose default tuning follows [`FILE`].
fn following() -> (Panel, PathBuf) {
    let mut panel = Panel::new();
    let path = panel.folder.path().canonicalize().unwrap().join("hero.tuning.toml");
    fs::write(&path, FILE).unwrap();
    let file = DefaultTuningFile(panel.world().resource::<AssetServer>().load("hero.tuning.toml"));
    panel.world().insert_resource(file);
    until(&mut panel, |panel| panel.height() == 90.0);
    (panel, path)
}

#[track_caller]
fn until(panel: &mut Panel, is_done: impl Fn(&Panel) -> bool) {
    for _ in 0..3000 {
        panel.play("1");
        if is_done(panel) {
            return drop(panel.play("3"));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}

fn until_loaded(panel: &mut Panel, path: &PathBuf) {
    let stored = Tuning::from_toml(fs::read(path).unwrap()).unwrap();
    until(panel, |panel| {
        panel
            .ui
            .state()
            .world()
            .resource::<Assets<Tuning>>()
            .iter()
            .any(|(_, loaded)| *loaded == stored)
    });
}

/// The notebook is in a folder of its own.
fn files_in(panel: &Panel) -> usize {
    panel.folder.path().read_dir().unwrap().flatten().filter(|entry| entry.path().is_file()).count()
}

#[test]
fn each_drag_is_one_step_to_undo_and_redo() {
    let mut panel = Panel::new();
    let mut states = vec![panel.tuning().clone()];
    for (slider, share) in [("Gravity", 0.9), ("Jump speed", 0.2), ("Gravity", 0.1)] {
        panel.drag(slider, share);
        states.push(panel.tuning().clone());
    }
    for state in states[..3].iter().rev() {
        panel.click("Undo");
        assert_eq!(panel.tuning(), state);
    }
    for state in &states[1..] {
        panel.click("Redo");
        assert_eq!(panel.tuning(), state);
    }
}

#[test]
fn a_and_b_each_keep_their_values_and_their_history() {
    let mut panel = Panel::new();
    panel.type_in("Jump height", "50");
    panel.click("B");
    panel.type_in("Jump height", "60");
    panel.click("A");
    assert_eq!(panel.jump().0.round(), 50.0);
    panel.click("B");
    assert_eq!(panel.jump().0.round(), 60.0);
    panel.click("Undo");
    assert_eq!(panel.height(), 50.0);
}

#[test]
fn forgiveness_goes_off_and_comes_back_and_is_never_saved_as_off() {
    let (mut panel, path) = following();
    let forgiving = panel.tuning().clone();
    panel.click("Forgive");
    let strict = panel.tuning();
    assert_eq!(
        (strict.jump.coyote_time, strict.jump.buffer_time, strict.corner_correction.enabled),
        (0.0, 0.0, false)
    );
    panel.world().resource_mut::<DefaultTuning>().run.speed = 111.0;
    panel.play("1");
    panel.click("Save");
    until_loaded(&mut panel, &path);
    assert_eq!(panel.tuning().jump.coyote_time, 0.0);
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{FILE}\r\n[run]\r\nspeed = 111\r\n"));
    panel.click("Forgive");
    assert_eq!(
        (&panel.tuning().jump, &panel.tuning().ground),
        (&forgiving.jump, &forgiving.ground)
    );
}

#[test]
fn save_keeps_comments_shows_the_path_and_round_trips_through_reload_and_undo() {
    let (mut panel, path) = following();
    let original = panel.tuning().clone();
    panel.type_in("Jump height", "77.5");
    assert!(panel.shows("Jump height is changed") && !panel.shows("Gravity is changed"));
    panel.click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), FILE.replace("90", "77.5"));
    assert!(panel.shows(&format!("Saved to {}", path.display())) && !panel.shows("is changed"));

    until_loaded(&mut panel, &path);
    assert!(panel.height() == 77.5 && !panel.shows("other values"));
    panel.click("Undo");
    assert_eq!(*panel.tuning(), original);
    panel.click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), FILE);
    assert_eq!(files_in(&panel), 1);
}

#[test]
fn an_edit_on_disk_applies_unless_there_are_unsaved_changes() {
    let (mut panel, path) = following();
    fs::write(&path, FILE.replace("90", "40")).unwrap();
    until(&mut panel, |panel| panel.height() == 40.0);

    panel.type_in("Jump height", "55");
    fs::write(&path, FILE.replace("90", "41")).unwrap();
    until_loaded(&mut panel, &path);
    assert!(panel.height() == 55.0 && panel.shows("other values"));
    panel.click("Load the file");
    assert_eq!(panel.height(), 41.0);
    panel.click("Undo");
    assert_eq!(panel.height(), 55.0);
}

#[test]
fn with_no_file_save_makes_one_and_never_replaces_values_that_it_has_not_seen() {
    let mut panel = Panel::new();
    let path = panel.folder.path().join("default.tuning.toml");
    panel.drag("Jump speed", 0.3);
    panel.click("Save");
    assert_eq!(Tuning::from_toml(fs::read(&path).unwrap()).as_ref(), Ok(panel.tuning()));

    fs::write(&path, FILE).unwrap();
    panel.click("Save");
    assert!(panel.shows("other values") && fs::read_to_string(&path).unwrap() == FILE);
    panel.click("Keep mine");
    panel.click("Save");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("# How high.\r\nspeed = ") && text.ends_with(" # tall\r\n"), "{text}");
    assert_eq!(Tuning::from_toml(text).as_ref(), Ok(panel.tuning()));
}

#[test]
fn a_failed_save_says_why_and_loses_nothing() {
    let mut panel = Panel::new();
    let path = panel.folder.path().join("default.tuning.toml");
    panel.type_in("Jump height", "55");
    fs::write(&path, "[jump\n").unwrap();
    panel.click("Save");
    assert!(panel.shows("Not saved") && panel.shows("line 1"));

    fs::write(&path, "").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    panel.click("Save");
    assert!(panel.shows("read-only") && panel.shows("Jump height is changed"));
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), panel.height()), ("", 55.0));
    assert_eq!(files_in(&panel), 1);
}

#[test]
fn copy_gives_the_whole_tuning_as_toml() {
    use egui_kittest::kittest::Queryable;
    let mut panel = Panel::new();
    panel.type_in("Jump height", "55");
    panel.ui.get_by_label("Copy").click();
    panel.ui.step();
    let [egui::OutputCommand::CopyText(text)] = &panel.ui.output().platform_output.commands[..]
    else {
        panic!()
    };
    assert_eq!(Tuning::from_toml(text).as_ref(), Ok(panel.tuning()));
}

#[test]
fn a_value_that_is_still_being_typed_is_saved() {
    use egui_kittest::kittest::Queryable;
    let (mut panel, path) = following();
    panel.click("Jump");
    panel.ui.get_by_role_and_label(egui::accesskit::Role::SpinButton, "Coyote time").click();
    panel.ui.run_steps(2);
    panel.ui.event(egui::Event::Text("0.3".into()));
    panel.ui.run();
    panel.click("Save");
    assert_eq!(Tuning::from_toml(fs::read(path).unwrap()).unwrap().jump.coyote_time, 0.3);
}

#[test]
fn changes_on_the_other_side_of_the_switch_count_as_unsaved() {
    let (mut panel, path) = following();
    panel.click("B");
    panel.type_in("Gravity", "1000");
    panel.click("A");
    fs::write(&path, FILE.replace("90", "41")).unwrap();
    until_loaded(&mut panel, &path);
    assert!(panel.shows("other values"));
}

#[test]
fn a_despawned_player_keeps_its_recording_and_its_unsaved_tuning() {
    let mut panel = Panel::new();
    let hero = || {
        (
            Name::new("Hero"),
            Character,
            PlayerControls::default(),
            Body::new(24.0, 32.0),
            Tuning::default(),
        )
    };
    let first = panel.world().spawn(hero()).id();
    panel.play("20");
    panel.type_in("Gravity", "1000");
    panel.world().despawn(first);
    panel.play("5");
    assert!(panel.shows("Hero is gone"));

    let second = panel.world().spawn(hero()).id();
    panel.play("5");
    assert_eq!((panel.lab().body(), panel.lab().recorded_path().len()), (Some(second), 25));
    assert_eq!(panel.world().get::<Tuning>(second).unwrap().body.gravity, 1000.0);
    panel.world().despawn(second);
    panel.play("1");
    panel.click("Save them");
    let saved = fs::read(panel.folder.path().join("kinds/hero.tuning.toml")).unwrap();
    assert_eq!(Tuning::from_toml(saved).unwrap().body.gravity, 1000.0);
    assert!(!panel.shows("Hero is gone"));
}
