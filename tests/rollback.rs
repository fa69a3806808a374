//! The rollback example's game, headless, under a bevy_ggrs sync test.

#[path = "../examples/rollback/game.rs"]
mod game;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::{Stride, prelude::*, progress::Progress};
use bevy_coyote_levels::{LevelFile, LevelPart, LevelPlugin, LevelRoot, WorldFile, WorldRoot};
use bevy_coyote_nav::{Destination, NavStatus, Navigation, NavigationPlugin, Navigator};
use bevy_ggrs::{LocalInputs, RollbackFrameCount, prelude::*};

#[derive(Resource, Default)]
struct Seen {
    desyncs: usize,
    has_ridden_a_shuttle: bool,
    has_met_a_crate: bool,
    has_met_a_turning_solid: bool,
    has_fallen_up: bool,
    has_a_level_moved: bool,
    chasers_flights: usize,
    chasers_arrivals: usize,
    used: Vec<String>,
}

fn play(seed: u64, tamper: impl Fn(&mut App)) -> Seen {
    let (mut rng, mut held) = (fastrand::Rng::with_seed(seed), [0_u8; 2]);
    let press_at_random = move |mut commands: Commands| {
        for input in &mut held {
            if rng.u8(..8) == 0 {
                *input = rng.u8(..64);
            }
        }
        commands
            .insert_resource(LocalInputs::<game::Config>(held.into_iter().enumerate().collect()));
    };
    let watch = |mut seen: ResMut<Seen>,
                 players: Query<(&Contacts, &Body)>,
                 solids: Query<(Has<Shuttle>, Has<Crate>, Has<Turning>)>| {
        for (is_shuttle, is_crate, is_turning) in solids.iter_many(
            players.iter().flat_map(|(contacts, _)| contacts.iter()).map(|contact| contact.entity),
        ) {
            seen.has_ridden_a_shuttle |= is_shuttle;
            seen.has_met_a_crate |= is_crate;
            seen.has_met_a_turning_solid |= is_turning;
        }
        seen.has_fallen_up |= players.iter().any(|(_, body)| body.falls == CardinalDir::Up);
    };

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, game::platformer(), game::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .init_resource::<Seen>()
        .add_systems(ReadInputs, press_at_random)
        .add_systems(Update, watch)
        .add_observer(|_: On<SyncTestMismatch>, mut seen: ResMut<Seen>| seen.desyncs += 1);
    tamper(&mut app);
    while app.world().resource::<Seen>().desyncs == 0
        && app.world().resource::<RollbackFrameCount>().0 < 1000
    {
        app.update();
    }
    let used = app.world().resource::<Progress>().iter().map(str::to_owned).collect();
    Seen { used, ..app.world_mut().remove_resource().unwrap() }
}

#[test]
fn two_players_stay_in_sync_for_1000_frames_over_shuttles_crates_turns_and_gravities() {
    let seen = play(1, |_| {});
    assert_eq!(seen.desyncs, 0);
    assert!(seen.has_ridden_a_shuttle && seen.has_met_a_crate);
    assert!(seen.has_met_a_turning_solid && seen.has_fallen_up);
}

#[test]
fn keys_and_doors_stay_in_sync() {
    let seen = play(3, |_| {});
    let count = |kind: &str| seen.used.iter().filter(|id| id.starts_with(kind)).count();
    assert!(seen.desyncs == 0 && count("key") > 1 && count("door") > 0, "{:?}", seen.used);
}

#[test]
fn a_world_with_all_its_rooms_stays_in_sync() {
    let folder = tempfile::tempdir().unwrap();
    let object = |id: u32, x: u32, properties: &[(&str, &str)]| {
        let properties = properties
            .iter()
            .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
        let properties: String = properties.collect();
        format!(
            r#"<object id="{id}" x="{x}" y="280" width="20" height="20"><properties>{properties}</properties></object>"#
        )
    };
    let door = object(
        2,
        130,
        &[("needs", "gem"), ("spends", "true"), ("move_y", "40"), ("move_speed", "30")],
    );
    let things = object(1, 60, &[("gives", "gem")]) + &door;
    let map = format!(
        r#"<map width="15" height="15" tilewidth="20" tileheight="20"><objectgroup>{things}</objectgroup></map>"#
    );
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    let maps = r#"{ "maps": [{ "fileName": "a.tmx", "x": -300, "y": -150 }, { "fileName": "a.tmx", "x": 0, "y": -150 }] }"#;
    std::fs::write(folder.path().join("a.world"), maps).unwrap();
    let seen = play(4, |app| {
        app.add_plugins((AssetPlugin::default(), LevelPlugin::default()));
        let file =
            app.world_mut().add_asset(WorldFile::open(folder.path().join("a.world")).unwrap());
        app.world_mut().spawn(WorldRoot::new(file).with_all_rooms());
    });
    assert_eq!(seen.desyncs, 0);
    assert!(
        seen.used.iter().any(|id| id.contains("a.tmx") && id.ends_with('2')),
        "{:?}",
        seen.used
    );
}

#[test]
fn chasers_stay_in_sync_while_their_graph_is_built_and_mended() {
    let spawn = |mut commands: Commands, players: Query<(Entity, &game::Player)>| {
        for (player, game::Player(handle)) in &players {
            let kinds = [
                Destination::entity(player),
                [Destination::wander(300.0), Destination::away_from(player, 200.0)][*handle],
            ];
            for destination in kinds {
                commands.spawn((
                    Character,
                    Body::new(20.0, 20.0),
                    Position(vec2(60.0, -100.0)),
                    destination,
                ));
            }
        }
    };
    let watch = |mut seen: ResMut<Seen>, chasers: Query<(&Navigator, &Grounded)>| {
        for (navigator, grounded) in &chasers {
            seen.chasers_flights +=
                usize::from(navigator.status() == NavStatus::Moving && !grounded.is_grounded());
            seen.chasers_arrivals += usize::from(navigator.status() == NavStatus::Arrived);
        }
    };
    let seen = play(5, |app| {
        app.add_plugins(NavigationPlugin::default().with_budget(300))
            .rollback_resource_with_clone::<Navigation>()
            .rollback_component_with_clone::<Navigator>()
            .rollback_component_with_clone::<Destination>()
            .update_component_with_map_entities::<Destination>()
            .add_systems(PostStartup, spawn)
            .add_systems(Update, watch);
    });
    assert_eq!(seen.desyncs, 0);
    assert!(seen.chasers_flights > 50 && seen.chasers_arrivals > 50);
}

#[test]
fn the_sync_test_notices_state_that_is_not_rolled_back() {
    let gust = |mut ticks: Local<f32>,
                mut players: Query<&mut Acceleration, With<game::Player>>| {
        *ticks += 1.0;
        players.iter_mut().for_each(|mut push| push.y = -*ticks);
    };
    let seen = play(1, |app| {
        app.add_systems(GgrsSchedule, gust.before(PlatformerSystems::Tick));
    });
    assert_eq!(seen.desyncs, 1);
}

#[test]
fn the_shuttles_of_a_level_file_stay_in_sync() {
    let seen = play(2, |app| {
        app.add_plugins((AssetPlugin::default(), LevelPlugin::default()));
        // Each peer must have the whole level before the first frame.
        let file = LevelFile::open("assets/levels/playground.tmx").unwrap();
        let file = app.world_mut().resource_mut::<Assets<_>>().add(file);
        app.world_mut().spawn((LevelRoot::new(file), Transform::from_xyz(1000.0, 0.3, 0.0)));
        let watch = |mut seen: ResMut<Seen>, lifts: Query<&Stride, With<LevelPart>>| {
            seen.has_a_level_moved |= lifts.iter().any(|lift| lift.motion() != Vec2::ZERO);
        };
        app.add_systems(Update, watch);
    });
    assert_eq!((seen.desyncs, seen.has_a_level_moved), (0, true));
}
