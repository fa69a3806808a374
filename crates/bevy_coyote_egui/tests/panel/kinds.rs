//! Whom a slider affects, and where that is saved.

use std::fs;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::TuningPanel;

use crate::harness::Panel;

fn spawn(world: &mut World, name: &str) -> Entity {
    world
        .spawn((
            Name::new(name.to_owned()),
            Character,
            Body::new(20.0, 32.0),
            Position(vec2(300.0, 0.0)),
        ))
        .id()
}

fn with_enemies() -> (Panel, [Entity; 3]) {
    let (mut panel, player) = (Panel::new(), Name::new("Hero"));
    let hero = panel.player;
    panel.world().entity_mut(hero).insert(player);
    let enemies = ["Beetle 1", "Beetle 2", "Bat"].map(|name| spawn(panel.world(), name));
    panel.play("2");
    (panel, enemies)
}

fn speed(panel: &mut Panel, body: Entity) -> f32 {
    let default = panel.tuning().run.speed;
    panel.world().get::<Tuning>(body).map_or(default, |own| own.run.speed)
}

#[test]
fn one_edit_tunes_every_beetle_and_nobody_else_and_is_saved_in_a_file_of_theirs() {
    let (mut panel, [one, two, bat]) = with_enemies();
    assert!(panel.shows("Tunes Hero, Bat, 2 × Beetle"));
    panel.choose("2 × Beetle");
    assert!(panel.shows("Tunes 2 × Beetle") && panel.world().get::<Tuning>(one).is_none());
    panel.type_in("Run speed", "50");
    panel.click("Save");
    let late = spawn(panel.world(), "Beetle (3)");
    panel.play("2");

    let speeds = [one, two, late, bat, panel.player].map(|body| speed(&mut panel, body));
    assert_eq!(speeds, [50.0, 50.0, 50.0, 280.0, 280.0]);
    let saved = fs::read(panel.folder.path().join("kinds/beetle.tuning.toml")).unwrap();
    assert_eq!(Tuning::from_toml(saved).unwrap().run.speed, 50.0);
    assert!(!panel.folder.path().join("default.tuning.toml").exists());
    assert!(panel.shows("TuningFile(assets.load(\"kinds/beetle.tuning.toml\"))"));
}

#[test]
fn beetles_that_the_game_tunes_one_by_one_keep_what_is_not_edited() {
    let (mut panel, [one, two, _]) = with_enemies();
    for (body, speed) in [(one, 10.0), (two, 20.0)] {
        let mut tuning = Tuning::default();
        tuning.run.speed = speed;
        panel.world().entity_mut(body).insert(tuning);
    }
    panel.choose("2 × Beetle");
    panel.type_in("Gravity", "500");
    panel.play("2");
    assert_eq!([one, two].map(|body| speed(&mut panel, body)), [10.0, 20.0]);
    assert_eq!(panel.world().get::<Tuning>(two).unwrap().body.gravity, 500.0);
    panel.type_in("Run speed", "50");
    assert_eq!([one, two].map(|body| speed(&mut panel, body)), [50.0, 50.0]);
    panel.click("Undo");
    assert_eq!([one, two].map(|body| speed(&mut panel, body)), [10.0, 20.0]);

    panel.click("Tune it alone");
    panel.play("2");
    assert!(panel.shows("Tunes Beetle "));
    panel.type_in("Gravity", "900");
    let mut gravities =
        [one, two].map(|body| panel.world().get::<Tuning>(body).unwrap().body.gravity);
    gravities.sort_by(f32::total_cmp);
    assert_eq!(gravities, [500.0, 900.0]);
}

#[test]
fn when_the_chosen_beetles_die_the_sliders_do_not_pass_to_the_player() {
    let (mut panel, [one, two, _]) = with_enemies();
    panel.choose("2 × Beetle");
    for (body, typed) in [(one, "60"), (two, "70")] {
        panel.world().despawn(body);
        panel.play("2");
        panel.type_in("Run speed", typed);
    }
    assert!(panel.shows("None is here now") && *panel.tuning() == Tuning::default());
    let late = spawn(panel.world(), "Beetle");
    panel.play("2");
    assert_eq!((speed(&mut panel, late), panel.lab().body()), (70.0, Some(late)));

    panel.choose("Hero");
    panel.click("Beetle has changes that are not kept yet");
    panel.play("1");
    assert_eq!(panel.lab().body(), Some(late));
}

#[test]
fn bodies_that_follow_one_file_are_tuned_together() {
    let (mut panel, [one, _, bat]) = with_enemies();
    fs::write(panel.folder.path().join("foe.tuning.toml"), "run.speed = 90").unwrap();
    let file = TuningFile(panel.world().load_asset("foe.tuning.toml"));
    [one, bat].into_iter().for_each(|body| _ = panel.world().entity_mut(body).insert(file.clone()));
    while speed(&mut panel, bat) != 90.0 {
        panel.play("1");
    }
    panel.choose("Bat");
    assert!(panel.shows("Tunes Bat, Beetle"));
    panel.type_in("Run speed", "95");
    let late = spawn(panel.world(), "Toad");
    panel.world().entity_mut(late).insert(file);
    panel.ui.run();
    panel.play("3");
    assert_eq!([one, bat, late].map(|body| speed(&mut panel, body)), [95.0; 3]);
}

#[test]
fn what_is_tuned_alone_and_saved_is_loaded_at_the_next_start_or_offered_with_its_line_of_code() {
    let (mut panel, [.., bat]) = with_enemies();
    panel.click("Tune it alone");
    panel.type_in("Run speed", "111");
    panel.click("Save");
    assert_eq!([panel.player, bat].map(|body| speed(&mut panel, body)), [111.0, 280.0]);

    let hero = |world: &mut World| {
        let player = world.query_filtered::<Entity, With<Character>>().single(world).unwrap();
        world.entity_mut(player).insert(Name::new("Hero"));
    };
    let mut panel = panel.restart(|world| {
        world.resource_mut::<TuningPanel>().loads_saved_kinds = true;
        hero(world);
    });
    panel.play("2");
    let player = panel.player;
    assert!(
        speed(&mut panel, player) == 111.0
            && !panel.shows("does not load")
            && !panel.shows("is changed")
    );

    let mut panel = panel.restart(hero);
    panel.play("2");
    assert!(speed(&mut panel, player) == 280.0 && panel.shows("TuningFile(assets.load("));
    panel.click("Load it now");
    panel.play("2");
    assert_eq!((speed(&mut panel, player), panel.tuning().run.speed), (111.0, 280.0));
}

#[test]
fn a_default_tuning_that_the_game_does_not_load_names_the_line_that_would() {
    const LINE: &str =
        "commands.insert_resource(DefaultTuningFile(assets.load(\"default.tuning.toml\")));";
    let mut panel = Panel::new();
    panel.type_in("Jump height", "55");
    assert!(!panel.shows(LINE));
    panel.click("Save");
    assert!(panel.shows(LINE));

    let mut panel = panel.restart(|_| {});
    assert!(panel.shows(LINE) && panel.height() == 104.0);
    panel.click("Load it now");
    assert_eq!(panel.height(), 55.0);

    let mut panel = panel.restart(|world| {
        let file = DefaultTuningFile(world.load_asset("default.tuning.toml"));
        world.insert_resource(file);
    });
    while panel.height() != 55.0 {
        panel.play("1");
    }
    assert!(!panel.shows(LINE) && !panel.shows("Load it now"));
}

#[test]
fn a_kind_stays_alike_and_is_saved_as_it_was_edited() {
    let (mut panel, [one, two, _]) = with_enemies();
    panel.choose("2 × Beetle");
    panel.type_in("Gravity", "500");
    panel.click("Undo");
    assert!(panel.world().get::<Tuning>(one).is_none(), "it shares the default again");

    panel.click("Redo");
    panel.world().resource_mut::<DefaultTuning>().run.speed = 99.0;
    panel.world().get_mut::<Tuning>(one).unwrap().run.speed = 5.0;
    let late = spawn(panel.world(), "Beetle");
    panel.play("2");
    panel.click("Save");
    assert_eq!([one, two, late].map(|body| speed(&mut panel, body)), [5.0, 280.0, 280.0]);
    let saved = fs::read(panel.folder.path().join("kinds/beetle.tuning.toml")).unwrap();
    assert_eq!(Tuning::from_toml(saved).unwrap().run.speed, 280.0);
}

#[test]
fn tuning_alone_copies_no_lack_of_forgiveness_and_can_be_taken_back() {
    let (mut panel, _) = with_enemies();
    let (player, file) = (panel.player, panel.folder.path().join("kinds/hero.tuning.toml"));
    panel.click("Forgive");
    panel.click("Tune it alone");
    panel.play("2");
    panel.type_in("Run speed", "111");
    panel.click("Save");
    assert_eq!(Tuning::from_toml(fs::read(&file).unwrap()).unwrap().jump, Tuning::default().jump);
    assert_eq!(*panel.tuning(), Tuning::default());

    panel.click("Use the default again");
    panel.play("2");
    assert!(panel.world().get::<Tuning>(player).is_none() && panel.shows("Tunes Hero, Bat"));
    assert!(!file.exists() && file.with_added_extension("unused-1").exists());
}

#[test]
fn each_levels_file_has_its_own_edits_and_its_own_history() {
    let mut panel = Panel::new();
    let files = [("a", 80.0), ("b", 200.0)].map(|(name, height)| {
        let name = format!("{name}.tuning.toml");
        fs::write(panel.folder.path().join(&name), format!("jump.height = {height}")).unwrap();
        (DefaultTuningFile(panel.world().load_asset(name)), height)
    });
    let enter = |panel: &mut Panel, level: usize| {
        panel.world().insert_resource(files[level].0.clone());
        assert!(
            (0..100_000).any(|_| !panel.play("1").is_empty() && panel.height() == files[level].1)
        );
        panel.play("2");
    };
    enter(&mut panel, 0);
    panel.type_in("Gravity", "900");
    enter(&mut panel, 1);
    panel.click("Undo");
    assert_eq!((panel.height(), panel.tuning().body.gravity), (200.0, 2200.0));
    assert!(!panel.shows("other values") && !panel.shows("is changed"));
    enter(&mut panel, 0);
    panel.click("Restore");
    assert_eq!((panel.height(), panel.tuning().body.gravity), (80.0, 900.0));
}

#[test]
fn unsaved_changes_to_an_enemys_file_are_announced_at_the_next_start() {
    let add_bat = |world: &mut World| {
        let (bat, file) = (spawn(world, "Bat"), TuningFile(world.load_asset("foe.tuning.toml")));
        world.entity_mut(bat).insert(file);
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("foe.tuning.toml"), "").unwrap();
    let mut panel = Panel::start(folder, add_bat);
    panel.choose("Bat");
    panel.type_in("Run speed", "95");
    assert!(panel.restart(add_bat).shows("foe.tuning.toml has changes that are not kept yet"));
}
