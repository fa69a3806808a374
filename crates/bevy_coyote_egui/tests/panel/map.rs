//! Seeing what broke, and mending it.

use bevy::prelude::*;
use bevy_coyote::{
    prelude::*,
    progress::{Door, Gives},
};
use bevy_coyote_camera::FollowCamera;
use bevy_coyote_egui::egui;
use bevy_coyote_levels::{LevelPlugin, LevelRoot, SpawnedLevel};
use egui_kittest::kittest::Queryable;

use crate::{following::add_camera, harness::Panel, reach::with_a_goal_on_a_ledge};

fn with_a_gem() -> Panel {
    let mut panel = with_a_goal_on_a_ledge();
    let gem = (Name::new("Gem"), Sensor::rectangle(10.0, 10.0), Zone::Pickup);
    panel.world().spawn((gem, Transform::from_xyz(0.0, 105.0, 0.0)));
    panel.play("1");
    panel.until_it_says("1 of 1 pickups");
    panel
}

fn frames(panel: &mut Panel, count: usize) {
    for _ in 0..count {
        panel.ui.step();
        panel.ui.state_mut().update();
    }
}

#[test]
fn a_lower_jump_lists_what_it_lost_and_the_least_change_that_reaches_it() {
    let mut panel = with_a_gem();
    panel.type_in("Jump height", "60");
    panel.until_it_says("a ledge 2.8 tiles up");
    for row in ["Lost: 3", "goal at 380,84", "Gem at 0,105", "6.2 tiles of floor at 300,74"] {
        assert!(panel.shows(row), "{row}");
    }
    panel.click("Gem at 0,105");
    panel.until_it_says("Run speed alone makes no difference");
    assert!(panel.shows("is out of reach") && panel.shows("It is just reached with"));
    panel.click_first("Jump height ");
    // The head starts at 16, and the gem at 100. From 104, three digits are whole numbers.
    assert_eq!(panel.height(), 85.0);
    panel.until_it_says("is reached in");
    panel.until_it_says("Gained: 1");
    panel.click("save");
    panel.until_it_says("Lost: 2");
}

#[test]
fn for_a_place_that_is_reached_it_finds_the_highest_jump_that_does_not() {
    let mut panel = with_a_gem();
    panel.click_in_world(vec2(0.0, 105.0));
    panel.until_it_says("is reached in");
    panel.click("Find the highest jump that does not reach it");
    panel.until_it_says("and just out of reach with");
    panel.ui.get_all_by_label_contains("Jump height 8").last().unwrap().click();
    panel.until_it_says("0 of 1 pickups");
    assert!((83.8..=84.0).contains(&panel.height()), "{}", panel.height());
}

#[test]
fn a_move_that_was_turned_off_is_offered_back() {
    let mut panel = with_a_goal_on_a_ledge();
    panel.world().insert_resource(DefaultTuning(
        Tuning::from_toml("jump.height = 60\njump.air_jumps = 1").unwrap(),
    ));
    panel.until_it_says("The goal can be reached");
    panel.world().resource_mut::<DefaultTuning>().jump.air_jumps = 0;
    panel.until_it_says("Lost: ");
    panel.click("goal at 380,84");
    panel.until_it_says("Run speed alone");
    assert_eq!(panel.click_first("Air jumps "), "1");
    panel.until_it_says("The goal can be reached");
}

#[test]
fn an_old_verdict_is_plainly_stale() {
    let mut panel = with_a_gem();
    let is_green = |panel: &Panel| {
        let mut shapes = panel.ui.output().shapes.iter().map(|clipped| &clipped.shape);
        let green = egui::epaint::ColorMode::Solid(egui::Color32::from_rgb(90, 230, 130));
        shapes.any(|shape| matches!(shape, egui::Shape::Path(line) if line.stroke.color == green))
    };
    assert!(is_green(&panel));
    panel.world().resource_mut::<DefaultTuning>().jump.power = JumpPower::Height(60.0);
    panel.ui.step();
    assert!(panel.shows("The last verdict is out of date") && !is_green(&panel));
    assert!(!panel.shows("The goal can be reached") && !panel.shows("1 of 1 pickups"));
}

#[test]
fn a_click_on_the_map_runs_a_ghost_there_and_the_view_follows_until_the_player_moves() {
    let (mut panel, camera) = add_camera(with_a_goal_on_a_ledge());
    panel.until_it_says("No soft lock");
    let map = panel.ui.get_by_label("The level").rect();
    // The level is from -100 to 400 across and -16 to 94 up, with three tiles around it.
    let scale = (map.width() / 692.0).min(map.height() / 302.0);
    let ledge = map.center() + scale * egui::vec2(260.0 - 150.0, 39.0 - 74.0);
    panel.drag_between(ledge, ledge);
    panel.until_it_says("is reached in");
    assert!(panel.shows(",74"));

    let look_at = |panel: &mut Panel| {
        frames(panel, 1);
        panel.world().get::<FollowCamera>(camera).unwrap().look_at
    };
    let places: Vec<Vec2> = (0..20).map(|_| look_at(&mut panel).unwrap()).collect();
    assert!(
        places.iter().any(|place| place.x < 100.0)
            && places.iter().any(|place| place.x > 220.0 && place.y > 89.0)
    );
    panel.play("2 right");
    assert_eq!(look_at(&mut panel), None);
}

#[test]
fn a_plain_camera_is_turned_too_and_the_game_never_sees_that() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Vec3>);
    let mut panel = with_a_goal_on_a_ledge();
    let world = panel.world();
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
    world.entity_mut(camera).insert(Projection::from(OrthographicProjection::default_2d()));
    panel.ui.state_mut().init_resource::<Seen>().add_systems(
        Update,
        |camera: Single<&Transform, With<Camera>>, mut seen: ResMut<Seen>| {
            seen.0.push(camera.translation)
        },
    );
    panel.type_in("Jump height", "60");
    panel.until_it_says("Lost: ");
    panel.click("goal at 380,84");
    let drawn_at = |panel: &mut Panel| {
        frames(panel, 3);
        panel.world().get::<GlobalTransform>(camera).unwrap().translation().xy()
    };
    assert!(drawn_at(&mut panel).distance(vec2(380.0, 84.0)) < 2.0);
    panel.click("Back to the player");
    assert_eq!(drawn_at(&mut panel), Vec2::ZERO);
    assert!(panel.world().resource::<Seen>().0.iter().all(|&place| place == Vec3::ZERO));
}

#[test]
fn a_soft_lock_is_listed_and_shown() {
    let mut panel = with_a_goal_on_a_ledge();
    panel.block([-300.0, -400.0, -100.0, -300.0]);
    panel.block([-320.0, -400.0, -300.0, 400.0]);
    panel.block([-100.0, -400.0, -80.0, -48.0]);
    panel.play("1");
    panel.until_it_says("Soft locks: 1");
    assert!(panel.click_first("no way out from").ends_with(",-284"));
    assert!(panel.shows("The ghost shows the way in"));
}

#[test]
fn keys_doors_and_unlocks_count_in_a_game_that_has_no_level_file() {
    let mut panel = with_a_goal_on_a_ledge();
    let player = panel.player;
    panel.world().insert_resource(DefaultTuning(
        Tuning::from_toml("jump.height = 60\njump.air_jumps = 1").unwrap(),
    ));
    panel.world().entity_mut(player).insert(Abilities::NONE);
    panel.block([320.0, 74.0, 330.0, 900.0]).insert((Name::new("Gate"), Door::needing(["key"])));
    let give = |panel: &mut Panel, name: &str, x: f32| {
        panel.world().spawn((
            Gives::new([name]),
            Sensor::rectangle(8.0, 8.0),
            Transform::from_xyz(x, 0.0, 0.0),
        ));
        panel.play("1");
    };
    give(&mut panel, "air_jump", -80.0);
    panel.until_it_says("Gate at 325,487, which needs key");
    give(&mut panel, "key", 100.0);
    panel.until_it_says("The goal can be reached");
}

#[test]
fn a_spawned_level_is_checked_as_its_file_has_it_wherever_it_is_put() {
    let level = r#"<map width="20" height="10" tilewidth="32" tileheight="32"><objectgroup name="Things">
        <object id="1" type="solid" x="0" y="288" width="640" height="32"/>
        <object id="2" type="spawn" x="100" y="288"/>
        <object id="3" type="coin" name="Star" x="200" y="20" width="16" height="16"/>
        <object id="4" type="goal" x="500" y="256" width="32" height="32"/>
        </objectgroup></map>"#;
    let mut panel = Panel::new();
    panel.remove_floor();
    panel.ui.state_mut().add_plugins(LevelPlugin::default());
    std::fs::write(panel.folder.path().join("one.tmx"), level).unwrap();
    let root = LevelRoot::new(panel.world().load_asset("one.tmx"));
    let root = panel.world().spawn((root, Transform::from_xyz(-100.0, -48.0, 0.0))).id();
    while panel.world().get::<SpawnedLevel>(root).is_none() {
        panel.ui.state_mut().update();
    }
    panel.click("Place");
    panel.click_in_world(vec2(50.0, 0.0));
    panel.play("10");
    panel.click("Reach");
    panel.click("Check what can be reached");
    panel.until_it_says("The goal can be reached");
    assert!(panel.shows("Star at 208,292") && panel.shows("Start from the spawn"));
    panel.click_in_world(vec2(108.0, 244.0));
    panel.until_it_says("is out of reach");
    panel.ui.state_mut().update();
    assert_eq!(panel.lab().place_to_look_at(), Some(vec2(108.0, 244.0)));
}

#[test]
fn the_saved_value_is_tried_though_it_is_far_and_another_key_was_changed_since() {
    let mut panel = with_a_goal_on_a_ledge();
    panel.type_in("Jump height", "20");
    panel.type_in("Run speed", "281");
    panel.until_it_says("Out of reach: 1");
    panel.click("goal at 380,84");
    panel.until_it_says("It is just reached with");
    panel.click_first("Jump height ");
    panel.until_it_says("The goal can be reached");
    assert!((89.0..=91.0).contains(&panel.height()));
}

#[test]
fn in_a_new_level_the_search_starts_where_the_player_stands_there() {
    let mut panel = with_a_goal_on_a_ledge();
    panel.until_it_says("The goal can be reached");
    let (player, world) = (panel.player, panel.world());
    let old: Vec<_> =
        world.query_filtered::<Entity, Or<(With<Solid>, With<Zone>)>>().iter(world).collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
    world.spawn((Sensor::rectangle(20.0, 20.0), Zone::Goal, Transform::from_xyz(5100.0, 0.0, 0.0)));
    Teleport::to(vec2(5000.0, 0.0)).apply(world.entity_mut(player));
    panel.block([4900.0, -48.0, 5200.0, -16.0]);
    panel.play("3");
    panel.until_it_says("It reaches 1 of 1 surfaces");

    panel.type_in("Gravity", "-5");
    panel.until_it_says("nothing lands");
    panel.click("Undo");
    panel.until_it_says("The goal can be reached");
}
