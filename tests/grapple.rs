//! The grapple example's move, in every tool. Each knows it only through the public API.

#[expect(dead_code, reason = "the example's window is not opened")]
#[path = "../examples/grapple.rs"]
mod grapple;
#[expect(dead_code, reason = "these tests use a part of it")]
#[path = "../crates/bevy_coyote_egui/tests/panel/harness.rs"]
mod harness;
#[path = "../examples/rollback/game.rs"]
mod rollback;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::{moves::MoveSet, prelude::*, *};
use bevy_coyote_egui::TuningPanel;
use bevy_coyote_levels::{LevelFile, LevelPlugin};
use bevy_ggrs::{LocalInputs, RollbackFrameCount, prelude::*};
use grapple::{GRAPPLE, Grapple};
use harness::Panel;

/// A run, a jump from the edge of the pit, and a swing.
const SWING: &str = "25 right\n24 right jump\n38 right grapple\n60 right";

fn moves() -> MoveSet {
    MoveSet::default().with::<Grapple>().unwrap()
}

/// For the harness: a floor, a ceiling, and a player whose centre is at the origin.
fn add_game(app: &mut App) -> Entity {
    app.add_plugins(PlatformerPlugin::default().with_move::<Grapple>())
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let world = app.world_mut();
    world.spawn((Solid::rectangle(8000.0, 32.0), Transform::from_xyz(0.0, -32.0, 0.0)));
    world.spawn((Solid::rectangle(8000.0, 32.0), Transform::from_xyz(0.0, 250.0, 0.0)));
    world.spawn((Character, PlayerControls::default(), Body::new(24.0, 32.0))).id()
}

fn tuning(app: &App) -> &Tuning {
    app.world().resource::<DefaultTuning>()
}

fn open_moves(panel: &mut Panel) {
    panel.click("Values");
    panel.click("Moves");
}

#[test]
fn its_arc_is_the_flown_one_bit_for_bit() {
    let mut panel = Panel::new();
    panel.play("200 right");
    let arc = panel.lab().move_arc("grapple").unwrap().to_vec();
    let running = panel.lab().arcs().nth(2).unwrap().to_vec();
    assert!(arc.last().unwrap().x > running.last().unwrap().x + 100.0);

    let to_apex = 1 + running.windows(2).take_while(|pair| pair[1].y > pair[0].y).count();
    let flown =
        panel.play(&format!("{} right jump\n39 right jump grapple\n200 right jump", to_apex + 1));
    assert_eq!(flown[..arc.len()], arc);
}

#[test]
fn a_retuned_ghost_swings_anew() {
    let mut panel = Panel::new();
    let flown = panel.play(SWING);
    open_moves(&mut panel);
    panel.click("Rewind");
    panel.click("Last jump");
    let ghost = panel.lab().ghost_path().to_vec();
    assert!(ghost.len() > 100 && flown.ends_with(&ghost));

    panel.click("Values");
    panel.type_in("Aim", "1.6");
    let ghost = panel.lab().ghost_path().to_vec();
    let mut again = Panel::new();
    again.world().resource_mut::<DefaultTuning>().get_mut::<Grapple>().unwrap().steepness = 1.6;
    assert!(again.play(SWING).ends_with(&ghost) && !flown.ends_with(&ghost));
}

#[test]
fn its_sliders_outlast_a_preset_and_are_saved_and_reloaded() {
    let mut panel = Panel::new();
    let path = panel.folder.path().join("hero.tuning.toml");
    std::fs::write(&path, "# Mine.\n[grapple]\npump = 70\n").unwrap();
    let file = panel.world().resource::<AssetServer>().load("hero.tuning.toml");
    panel.world().insert_resource(DefaultTuningFile(file));
    let wait_for_pump = |panel: &mut Panel, pump: f32| {
        let has_it = (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(5));
            panel.play("1");
            panel.tuning().get::<Grapple>().unwrap().pump == pump
        });
        assert!(has_it, "{pump}");
    };
    wait_for_pump(&mut panel, 70.0);

    open_moves(&mut panel);
    panel.type_in("Rope length", "333");
    panel.click("Presets");
    panel.click("arcade");
    panel.click("Save");
    let text = std::fs::read_to_string(&path).unwrap();
    let saved = Tuning::from_toml_with(&text, &moves()).unwrap();
    assert_eq!(saved.get(), Some(&Grapple { length: 333.0, pump: 70.0, ..default() }));
    assert!(saved == *panel.tuning() && text.starts_with("# Mine."), "{text}");

    std::fs::write(&path, text.replace("pump = 70", "pump = 90")).unwrap();
    wait_for_pump(&mut panel, 90.0);
}

fn coyote(moves: MoveSet, arguments: &[&str]) -> (u8, String) {
    let mut out = Vec::new();
    let status = coyote_cli::run_with(moves, ["coyote"].iter().chain(arguments), &mut out);
    (status, String::from_utf8(out).unwrap())
}

#[test]
fn an_exported_swing_plays_in_the_games_own_command_and_not_in_the_stock_one() {
    let mut panel = Panel::new();
    let end = *panel.play(SWING).last().unwrap();
    panel.click("Rewind");
    panel.click("Export replay");
    let folder = panel.world().resource::<TuningPanel>().export_folder.clone();
    let [level, replay] = ["tmj", "replay"].map(|end| folder.join(format!("recording-1.{end}")));
    let arguments = ["sim", level.to_str().unwrap(), "--inputs", replay.to_str().unwrap()];

    let (status, rows) = coyote(moves(), &arguments);
    assert_eq!(status, 0);
    assert!(rows.lines().last().unwrap().contains(&format!(",{},", end.x)), "{rows}");
    assert_eq!(rows.matches(",grapple,grapple\n").count(), 1, "its state, and its message");
    assert_eq!(coyote(default(), &arguments), (2, String::new()));
}

/// Two floors with a pit of this width between them, and a beam above its middle.
fn pit(width: f32, properties: &str) -> String {
    let object = |class: &str, [x, y, width, height]: [f32; 4]| {
        format!(r#"<object class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    let objects = [
        object("solid", [0.0, 400.0, 200.0, 32.0]),
        object("solid", [200.0 + width, 400.0, 300.0, 32.0]),
        object("solid", [150.0 + 0.5 * width, 110.0, 100.0, 20.0]),
        object("spawn", [40.0, 368.0, 24.0, 32.0]),
        object("goal", [450.0 + width, 368.0, 32.0, 32.0]),
    ];
    format!(
        r#"<map orientation="orthogonal" width="40" height="20" tilewidth="32" tileheight="32">
           <properties>{properties}</properties><objectgroup name="All">{}</objectgroup></map>"#,
        objects.concat()
    )
}

#[test]
fn the_search_crosses_a_pit_with_it_and_not_without() {
    let folder = tempfile::tempdir().unwrap();
    let [level, route] = ["pit.tmx", "pit.replay"].map(|name| folder.path().join(name));
    let (level, route) = (level.to_str().unwrap(), route.to_str().unwrap());
    for width in [380.0, 460.0, 540.0] {
        std::fs::write(level, pit(width, "")).unwrap();
        assert_eq!(coyote(moves(), &["check", level, "--replay", route]).0, 0, "{width}");
        let (_, rows) = coyote(moves(), &["sim", level, "--inputs", route]);
        assert!(rows.contains("grapple") && rows.trim_end().ends_with("goal"), "{rows}");
        assert_eq!(coyote(moves(), &["check", level, "--without", "grapple"]).0, 1);
        assert_eq!(coyote(default(), &["check", level]).0, 1);
    }
    std::fs::write(level, pit(380.0, r#"<property name="without" value="grapple"/>"#)).unwrap();
    assert_eq!(coyote(moves(), &["check", level]).0, 1);
    assert_eq!(coyote(moves(), &["check", level, "--with", "grapple"]).0, 0);
}

#[test]
fn a_level_asset_can_lock_it_whichever_plugin_comes_first() {
    let folder = tempfile::tempdir().unwrap();
    let level = pit(380.0, r#"<property name="without" value="grapple"/>"#);
    std::fs::write(folder.path().join("pit.tmx"), level).unwrap();
    let assets = AssetPlugin { file_path: folder.path().to_str().unwrap().into(), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, LevelPlugin::default()))
        .add_plugins(PlatformerPlugin::default().with_move::<Grapple>())
        .finish();
    let file: Handle<LevelFile> = app.world().resource::<AssetServer>().load("pit.tmx");
    let abilities = (0..2000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(5));
        app.update();
        Some(app.world().resource::<Assets<LevelFile>>().get(&file)?.levels()[0].abilities)
    });
    assert_eq!(abilities, Some(Abilities::ALL.without_move("grapple")));
}

#[test]
fn it_passes_the_rollback_sync_test() {
    #[derive(Resource, Default)]
    struct Seen {
        desyncs: usize,
        swings: usize,
    }
    const THROW: u8 = 1 << 6;
    let (mut rng, mut held) = (fastrand::Rng::with_seed(3), [0_u8; 2]);
    let press_at_random = move |mut commands: Commands| {
        for input in &mut held {
            if rng.u8(..12) == 0 {
                *input = rng.u8(..128) & !rollback::DASH;
            }
        }
        commands.insert_resource(LocalInputs::<rollback::Config>(
            held.into_iter().enumerate().collect(),
        ));
    };
    let throw = |inputs: Res<PlayerInputs<rollback::Config>>,
                 mut players: Query<(&rollback::Player, &mut Intent)>| {
        for (player, mut intent) in &mut players {
            intent.set_button(GRAPPLE, inputs[player.0].0 & THROW != 0);
        }
    };
    let watch = |mut seen: ResMut<Seen>, characters: Query<&CharacterState>| {
        seen.swings += characters.iter().filter_map(CharacterState::memory::<Grapple>).count();
    };

    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        rollback::platformer().with_move::<Grapple>(),
        rollback::plugin,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
    .init_resource::<Seen>()
    .add_systems(ReadInputs, press_at_random)
    .add_systems(GgrsSchedule, throw.before(PlatformerSystems::Tick))
    .add_systems(Update, watch)
    .add_observer(|_: On<SyncTestMismatch>, mut seen: ResMut<Seen>| seen.desyncs += 1);
    while app.world().resource::<Seen>().desyncs == 0
        && app.world().resource::<RollbackFrameCount>().0 < 1000
    {
        app.update();
    }
    let seen = app.world().resource::<Seen>();
    assert!(
        seen.desyncs == 0 && seen.swings > 50,
        "{} desyncs, {} swings",
        seen.desyncs,
        seen.swings
    );
}

#[test]
fn an_enemy_swings_over_a_pit_that_it_cannot_jump() {
    use bevy_coyote_nav::{Destination, NavStatus, NavigationPlugin, Navigator};

    let end_of = |platformer: PlatformerPlugin| {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, platformer, NavigationPlugin::default()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let world = app.world_mut();
        for (width, x, y) in [(220.0, -350.0, -64.0), (260.0, 320.0, -64.0), (200.0, -20.0, 230.0)]
        {
            world.spawn((Solid::rectangle(width, 32.0), Transform::from_xyz(x, y, 0.0)));
        }
        let (start, goal) = (Position(vec2(-300.0, -32.0)), Destination::point(vec2(400.0, -32.0)));
        let enemy = world.spawn((Character, Body::new(24.0, 32.0), start, goal)).id();
        (0..600).for_each(|_| app.update());
        let enemy = app.world().entity(enemy);
        (enemy.get::<Navigator>().unwrap().status(), enemy.get::<Position>().unwrap().x > 390.0)
    };
    assert_eq!(end_of(PlatformerPlugin::default()), (NavStatus::Unreachable, false));
    assert_eq!(
        end_of(PlatformerPlugin::default().with_move::<Grapple>()),
        (NavStatus::Arrived, true)
    );
}
