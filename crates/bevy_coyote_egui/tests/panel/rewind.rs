//! The recording, its ghost, and its export.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::{Replay, Rules, Simulation, prelude::*};
use bevy_coyote_egui::{TuningPanel, egui, egui::epaint::ColorMode};
use bevy_coyote_levels::LevelFile;

use crate::harness::Panel;

fn random_presses(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut line = || {
        let words = [
            &["left", "right", "right", "x=0.37", ""][..],
            &["jump", "tap_jump", "", "", "down jump", "up", "dash"],
        ];
        let [way, button] = words.map(|words| random.choice(words).unwrap());
        format!("{} {way} {button}\n", random.usize(1..20))
    };
    (0..70).map(|_| line()).collect()
}

/// A walled room with a little of everything, and every move on.
fn room() -> Panel {
    let mut panel = Panel::new();
    let moves = ["dash", "wall_jump", "wall_slide", "ladder", "ledge_grab", "crouch"]
        .map(|name| format!("{name}.enabled = true\n"));
    panel.world().insert_resource(DefaultTuning(Tuning::from_toml(moves.concat()).unwrap()));
    panel.block([-220.0, -16.0, -200.0, 900.0]);
    panel.block([320.0, -16.0, 340.0, 900.0]);
    let tile = |symbol| match symbol {
        '#' => Some(Tile::SOLID.with_surface(Surface::ICE)),
        '/' => Some(Tile::slope(0.0, 1.0)),
        '-' => Some(Tile::ONE_WAY),
        'H' => Some(Tile::LADDER),
        _ => None,
    };
    let grid = TileGrid::from_text("--H....\n..H....\n..H./##", Vec2::splat(32.0), tile).unwrap();
    panel.world().spawn((Solid::grid(grid), Transform::from_xyz(64.3, -16.0, 0.0)));
    panel
        .block([-150.0, -16.0, -60.0, -13.0])
        .insert(Shuttle::along([vec2(97.0, 0.0), vec2(9.0, 61.0)], 47.0).looped());
    panel.world().spawn((
        Sensor::rectangle(20.0, 4.0),
        Zone::spring(150.0),
        Transform::from_xyz(-180.0, -14.0, 0.0),
    ));
    panel
}

/// The same, under a ceiling, with things that turn, move and change gravity.
fn turning_room() -> Panel {
    let (mut panel, at) = (room(), |x, y| Transform::from_xyz(x, y, 0.0));
    panel.block([-220.0, 200.0, 340.0, 220.0]);
    let world = panel.world();
    let seat = Solid::rectangle(70.0, 6.0).moved_by(vec2(0.0, -50.0));
    world.spawn((seat, Turning::swinging(0.4, 0.6).from_angle(0.1), at(-90.0, 90.0)));
    world.spawn((Solid::circle(25.0), Turning::new(1.0), at(30.0, 190.0)));
    world.spawn((Solid::rectangle(6.0, 90.0).one_way_facing(CardinalDir::Left), at(230.0, 150.0)));
    let wedge =
        SensorPolygon::new([vec2(-20.0, -20.0), vec2(20.0, -20.0), vec2(0.0, 20.0)]).unwrap();
    let patrol = |x| Shuttle::new(vec2(x, 0.0), 120.0).eased().pausing(0.2);
    world.spawn((wedge, Zone::gravity(CardinalDir::Up), patrol(460.0), at(-150.0, 0.0)));
    world.spawn((
        Sensor::rectangle(60.0, 6.0),
        Zone::gravity(CardinalDir::Down),
        patrol(-450.0),
        Turning::new(2.0),
        at(280.0, 180.0),
    ));
    panel
}

fn rewind_fully(panel: &mut Panel) {
    panel.click("Rewind");
    panel.drag("Time", -0.2);
}

#[test]
fn the_last_ten_seconds_are_recorded_while_the_panel_is_hidden() {
    let mut panel = Panel::new();
    panel.world().resource_mut::<TuningPanel>().is_visible = false;
    let path = panel.play("1000 x=0.1");
    assert_eq!(panel.lab().recorded_path().collect::<Vec<_>>(), path[360..]);
}

#[test]
fn under_the_same_tuning_the_ghost_is_the_recorded_path_whatever_the_game_did() {
    for seed in 0..6 {
        let mut panel = room();
        let player = panel.player;
        let door = panel.block([20.0, -16.0, 30.0, 40.0]).id();
        panel.world().spawn((Crate, Body::new(20.0, 20.0), Position(vec2(-40.0, 30.0))));
        let presses = random_presses(seed);
        let lines: Vec<_> = presses.lines().collect();
        for (index, part) in lines.chunks(10).enumerate() {
            panel.play(&part.join("\n"));
            let world = panel.world();
            match index {
                1 => drop(world.despawn(door)),
                2 => Launch::velocity(vec2(-200.0, 300.0)).apply(world.entity_mut(player)),
                3 => drop(world.entity_mut(player).insert(Modifiers::NONE.with_gravity(0.5))),
                4 => Teleport::to(vec2(200.0, 200.0)).apply(world.entity_mut(player)),
                _ => world.get_mut::<Velocity>(player).unwrap().x = 99.0,
            }
        }
        rewind_fully(&mut panel);
        assert!(panel.lab().ghost_path().len() > 500);
        assert_eq!(
            panel.lab().ghost_path(),
            panel.lab().recorded_path().collect::<Vec<_>>(),
            "seed {seed}"
        );
    }
}

#[test]
fn under_another_tuning_the_ghost_goes_where_the_game_would_with_shuttles_where_they_were() {
    for seed in 0..8 {
        let presses = random_presses(seed).lines().take(40).collect::<Vec<_>>().join("\n");
        let [mut recorded, mut retuned] =
            [(); 2].map(|()| if seed < 4 { room() } else { turning_room() });
        let path = recorded.play(&presses);
        rewind_fully(&mut recorded);
        for panel in [&mut recorded, &mut retuned] {
            panel.type_in("Jump height", "131");
            panel.type_in("Run speed", "222");
        }
        let expected = retuned.play(&presses);
        assert_ne!(expected, path);
        assert!(recorded.lab().ghost_path().ends_with(&expected), "seed {seed}");
    }
}

#[test]
fn under_another_tuning_the_ghost_pushes_crates_as_the_game_would() {
    for seed in 0..4 {
        let presses = random_presses(seed).lines().take(30).collect::<Vec<_>>().join("\n");
        let presses = format!("60 right\n{presses}");
        let [mut recorded, mut retuned] = [(); 2].map(|()| {
            let mut panel = room();
            panel.world().resource_mut::<DefaultTuning>().0.run.push_count = 2;
            for at in [vec2(26.0, -6.0), vec2(50.0, -6.0), vec2(28.0, 14.0), vec2(-40.0, 90.0)] {
                panel.world().spawn((Crate, Body::new(20.0, 20.0), Position(at)));
            }
            panel
        });
        let path = recorded.play(&presses);
        rewind_fully(&mut recorded);
        for panel in [&mut recorded, &mut retuned] {
            panel.type_in("Run speed", "222");
        }
        let expected = retuned.play(&presses);
        assert!(expected != path && expected[59].x > 50.0, "{}", expected[59]);
        assert!(recorded.lab().ghost_path().ends_with(&expected), "seed {seed}");
    }
}

#[test]
fn a_ghost_that_makes_the_jump_is_spared_the_respawn_which_is_marked() {
    let mut panel = Panel::new();
    let player = panel.player;
    panel.remove_floor();
    panel.block([-50.0, -48.0, 50.0, -16.0]);
    panel.block([290.0, -48.0, 900.0, -16.0]);
    panel.play("14 right\n60 right jump");
    assert!(panel.position().y < -100.0);
    Teleport::to(Vec2::ZERO).apply(panel.world().entity_mut(player));
    panel.play("20");

    panel.click("Rewind");
    panel.click("Last jump");
    assert_eq!(panel.lab().ghost_path().last(), Some(&Vec2::ZERO));
    let is_mark = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == "Pink dots: the game moved it");
    assert!(panel.ui.output().shapes.iter().any(|shape| is_mark(&shape.shape)));
    panel.drag("Jump height", 0.8);
    let end = *panel.lab().ghost_path().last().unwrap();
    assert!(end.x > 290.0 && end.y == 0.0, "{end}");
    assert_eq!(panel.position(), Vec2::ZERO, "the body itself stays");
}

#[test]
fn pause_single_step_and_slow_motion() {
    let mut panel = Panel::new();
    let tick = Time::<Fixed>::default().timestep();
    panel.world().insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    panel.click("Rewind");
    panel.click("Pause");
    let recorded = panel.lab().recorded_path().len();
    assert_eq!(panel.play("5 jump"), [Vec2::ZERO; 5]);
    panel.click("Step");
    (0..5).for_each(|_| panel.ui.state_mut().update());
    assert_eq!(panel.lab().recorded_path().len(), recorded + 1);
    assert!(panel.position().y > 0.0, "a button that is held for a step is pressed");

    panel.click("¼×");
    panel.click("Play");
    panel.play("40");
    assert_eq!(panel.lab().recorded_path().len(), recorded + 11);
}

#[test]
fn a_press_that_did_nothing_is_explained_to_the_tick() {
    let at_a_ledge = |presses: &str| {
        let mut panel = Panel::new();
        panel.remove_floor();
        panel.block([-50.0, -48.0, 50.0, -16.0]);
        panel.block([-900.0, -1048.0, 900.0, -1016.0]);
        panel.click("Plots");
        let path = panel.play(presses);
        (panel, path)
    };
    let (_, fall) = at_a_ledge("200 right");
    let jumps_at = |tick: usize| {
        let (panel, path) =
            at_a_ledge(&format!("{tick} right\n1 right jump\n{} right", 199 - tick));
        (panel, path != fall)
    };
    let (leaves, lands) =
        [0.0, -1000.0].map(|y| fall.iter().position(|at| (at.y == y) == (y < 0.0)).unwrap()).into();
    let last_that_works = (leaves..).find(|&tick| !jumps_at(tick + 1).1).unwrap();
    let first_that_works = (0..lands).rev().find(|&tick| !jumps_at(tick - 1).1).unwrap();
    assert!(!jumps_at(last_that_works).0.shows("pressed"));
    assert!(jumps_at(last_that_works + 2).0.shows("jump pressed 2 ticks after coyote time"));
    assert!(
        jumps_at(first_that_works - 1).0.shows("jump pressed 1 tick too early for the jump buffer")
    );
    assert!(jumps_at(last_that_works + 35).0.shows("no air jump left"));
    assert!(at_a_ledge("1 dash\n20").0.shows("the tuning has it off"));
}

/// Does with an export what `coyote sim` does.
fn simulate(panel: &Panel, number: u32) -> Vec<Vec2> {
    let path = |end: &str| panel.folder.path().join(format!("recording-{number}.{end}"));
    let file = LevelFile::open(path("tmj")).unwrap();
    let (level, replay) =
        (&file.levels()[0], Replay::from_text(std::fs::read(path("replay")).unwrap()).unwrap());
    let tuning =
        Tuning::from_toml(std::fs::read(level.tuning_file.as_ref().unwrap()).unwrap()).unwrap();
    let rules = Rules::new(&tuning, replay.timestep.unwrap());
    let mut world = Simulation::of(rules, level.to_solids(), level.to_zones());
    let mut actor = replay.actor(Body::new(1.0, 1.0), Vec2::ZERO);
    world.seek(replay.elapsed_ticks);
    let tick = |intent| {
        actor.intent = intent;
        world.tick_with(&mut actor);
        actor.position.0
    };
    replay.intents().map(tick).collect()
}

#[test]
fn an_export_plays_back_bit_for_bit_though_the_game_has_no_level_file() {
    for seed in 0..6 {
        let mut panel = room();
        let path = panel.play(&(random_presses(seed) + &random_presses(seed + 9)));
        panel.click("Rewind");
        panel.click("Export replay");
        assert!(panel.shows("coyote sim"));
        let simulated = simulate(&panel, 1);
        assert!(
            simulated.len() > 400 && path.ends_with(&simulated),
            "seed {seed}: {} ticks",
            simulated.len()
        );
    }
}

#[test]
fn an_export_stops_where_the_game_stepped_in_and_overwrites_nothing() {
    let mut panel = Panel::new();
    let player = panel.player;
    let before = panel.play("20 right\n30 right jump");
    Teleport::to(vec2(-300.0, 0.0)).apply(panel.world().entity_mut(player));
    let after = panel.play("100 left");
    panel.click("Rewind");
    panel.click("Export replay");
    assert!(panel.shows("the rest depends on the game"));
    panel.click("Last jump");
    panel.click("Export replay");
    assert_eq!(simulate(&panel, 1), after);
    assert!(simulate(&panel, 2).ends_with(&before));
}

#[test]
fn among_turns_and_gravities_the_ghost_has_no_marks_and_the_export_plays_back() {
    for seed in 0..4 {
        let mut panel = turning_room();
        let path =
            panel.play(&random_presses(seed).lines().take(45).collect::<Vec<_>>().join("\n"));
        assert!(path.iter().any(|place| place.y > 170.0), "seed {seed}");
        panel.click("Rewind");
        panel.click("Export replay");
        let simulated = simulate(&panel, 1);
        assert!(
            2 * simulated.len() > path.len() && path.ends_with(&simulated),
            "seed {seed}: {} of {}",
            simulated.len(),
            path.len()
        );
        panel.drag("Time", -0.2);
        assert!(panel.lab().ghost_path().ends_with(&path));
        let is_mark = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text().starts_with("the game"));
        assert!(!panel.ui.output().shapes.iter().any(|clipped| is_mark(&clipped.shape)));
    }
}

#[test]
fn on_the_ceiling_the_plot_has_the_ghost_over_the_recording() {
    let mut panel = Panel::new();
    panel.block([-200.0, 100.0, 200.0, 120.0]);
    let hero = panel.player;
    panel.world().get_mut::<Body>(hero).unwrap().falls = CardinalDir::Up;
    panel.play("40\n5 jump\n40");
    panel.click("Rewind");
    panel.click("Last jump");
    panel.click("Plots");
    panel.ui.run_steps(3);

    let heights = |is_wanted: fn(&egui::Shape) -> bool| {
        let in_plot = panel.ui.output().shapes.iter().filter(|one| one.clip_rect.height() < 110.0);
        let lines = in_plot.map(|one| &one.shape).filter(|shape| is_wanted(shape));
        lines.map(egui::Shape::visual_bounding_rect).reduce(egui::Rect::union).unwrap().y_range()
    };
    const WHITE: ColorMode = ColorMode::Solid(egui::Color32::from_gray(235));
    const BLUE: egui::Color32 = egui::Color32::from_rgb(90, 225, 255);
    let recorded =
        heights(|shape| matches!(shape, egui::Shape::Path(line) if line.stroke.color == WHITE))
            .expand(2.0);
    let ghost = heights(
        |shape| matches!(shape, egui::Shape::LineSegment { stroke, .. } if stroke.color == BLUE),
    );
    assert!(
        recorded.contains(ghost.min) && recorded.contains(ghost.max),
        "{ghost:?}, {recorded:?}"
    );
}
