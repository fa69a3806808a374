//! Each thing in a level, met where it stands.

use super::*;
use crate::player::Dying;

#[test]
fn a_fall_is_back_at_the_start_within_half_a_second() {
    let mut game = Game::in_level("1");
    let start = game.position();
    game.put(vec2(600.0, -20.0));
    game.until(SECOND / 2, |game| game.position() == start);
    assert_eq!(game.run().falls, 1);
    game.hold(KeyCode::ArrowRight, 10);
    assert!(game.position().x > start.x);
}

#[test]
fn a_hazard_sends_the_player_to_the_last_checkpoint_with_its_coins() {
    let mut game = Game::in_level("1");
    game.put_at("coin", Vec2::ZERO);
    game.frames(1);
    let flag = game.objects("checkpoint").remove(1).1.standing_position(vec2(10.0, 14.0));
    game.put(flag + vec2(0.0, 40.0));
    game.frames(SECOND / 2);
    let mut zones = game.world().query::<(&Zone, &Transform)>();
    let thorns = zones.iter(game.app.world()).find(|(zone, _)| **zone == Zone::Hazard);
    let thorns = thorns.unwrap().1.translation.xy();
    game.put(thorns + vec2(0.0, 16.0));
    game.until(SECOND, |game| game.player::<Has<Dying>>());
    game.until(SECOND / 2, |game| game.position() == flag);
    assert_eq!((game.run().falls, game.run().coins, game.heard(Cue::Checkpoint)), (1, 1, 1));
}

#[test]
fn enemies_hurt_from_the_side_and_only_some_can_be_stomped() {
    let (side, above) = (vec2(-16.0, 2.0), vec2(0.0, 18.0));
    for (class, from, stomps, falls) in
        [("beetle", above, 1, 0), ("beetle", side, 0, 1), ("scorpion", above, 0, 1)]
    {
        let mut game = Game::in_level("1");
        let enemy = game.put_at(class, from);
        game.frames(SECOND);
        assert_eq!((game.heard(Cue::Stomp), game.run().falls), (stomps, falls), "{class} {from}");
        assert_eq!(game.world().get_entity(enemy).is_err(), stomps == 1);
    }
}

#[test]
fn left_alone_nothing_takes_a_coin_or_falls_out_of_a_level() {
    let mut game = Game::new();
    for name in campaign::names() {
        game.start(name, None);
        game.frames(10 * SECOND);
        assert_eq!((game.run().coins, game.run().falls, game.run().time), default(), "in {name}");
        let bottom = if name == "hollow" { -864.0 } else { 0.0 };
        let mut bodies = game.world().query::<&Position>();
        assert!(bodies.iter(game.app.world()).all(|position| position.y > bottom), "in {name}");
    }
}

#[test]
fn a_bonus_block_gives_one_coin_and_a_brick_breaks() {
    let mut game = Game::in_level("1");
    for class in ["bonus", "bonus", "brick"] {
        game.put_at(class, vec2(0.0, -40.0));
        game.frames(SECOND / 2);
        game.hold(KeyCode::Space, SECOND / 2);
    }
    assert_eq!((game.run().coins, game.heard(Cue::Bump), game.heard(Cue::Break)), (1, 1, 1));
}

#[test]
fn a_slab_gives_way_and_comes_back() {
    let mut game = Game::in_level("5");
    let slab = game.put_at("crumble", vec2(0.0, 11.0));
    let is_there = move |game: &mut Game| game.world().entity(slab).contains::<Solid>();
    assert!(game.until(SECOND, |game| !is_there(game)) >= SECOND / 2);
    assert_eq!(game.until(3 * SECOND, is_there), 2 * SECOND);
}

#[test]
fn a_stomped_vulture_comes_back() {
    let mut game = Game::in_level("5");
    let vulture = game.put_at("vulture", vec2(0.0, 12.0));
    game.until(SECOND / 2, |game| game.heard(Cue::Stomp) == 1);
    assert!(!game.world().entity(vulture).contains::<Sensor>());
    game.until(3 * SECOND, |game| game.world().entity(vulture).contains::<Sensor>());
}

#[test]
fn a_crate_goes_home_with_a_retry() {
    let mut game = Game::in_level("3");
    let wooden = game.put_at("crate", vec2(-16.0, 0.0));
    let home = game.place_of(wooden);
    game.hold(KeyCode::ArrowRight, SECOND / 2);
    assert!(game.place_of(wooden).x > home.x + 10.0);
    game.tap(&[KeyCode::KeyR]);
    game.frames(SECOND / 2);
    assert_eq!(game.place_of(wooden), home);
}

#[test]
fn the_drone_lands_its_crate_on_the_boat_whenever_the_player_comes() {
    let mut game = Game::new();
    for wait in [0, 3, 5, 8, 11] {
        game.start("3", None);
        let load =
            game.world().query_filtered::<Entity, With<CarriedBy>>().single(game.app.world());
        let load = load.unwrap();
        game.frames(wait * SECOND);
        let (boat, player) = (game.objects("boat").remove(0).0, game.player::<Entity>());
        game.put_at("drone", vec2(-150.0, 100.0));
        game.world().entity_mut(player).insert(Frozen);
        game.until(15 * SECOND, |game| !game.world().entity(load).contains::<CarriedBy>());
        game.frames(SECOND);
        assert_eq!(game.world().get::<Grounded>(load).unwrap().entity(), Some(boat), "at {wait} s");
    }
}

#[test]
fn a_power_is_locked_until_it_is_taken_and_then_outlasts_a_fall() {
    let mut game = Game::in_level("4");
    let has = |game: &mut Game| {
        [Ability::WallJump, Ability::Dash].map(|one| game.player::<&Abilities>().has(one))
    };
    assert_eq!(has(&mut game), [false, false]);
    for _ in 0..2 {
        game.put_at("power", Vec2::ZERO);
        game.frames(1);
    }
    game.tap(&[KeyCode::KeyR]);
    game.frames(SECOND);
    assert_eq!(has(&mut game), [true, true]);
    game.start("4", None);
    assert_eq!(has(&mut game), [false, false]);
}

#[test]
fn skipping_ahead_is_only_for_levels_with_no_best_time() {
    for (name, skips) in [("playground", true), ("1", false), ("hollow", false)] {
        let mut game = Game::in_level(name);
        let start = game.position();
        game.tap(&[KeyCode::KeyN]);
        assert_eq!(game.position() != start, skips);
    }
}

#[test]
fn lifts_start_again_when_the_player_does() {
    let mut game = Game::in_level("1");
    let (lift, object) = game.objects("lift").remove(0);
    for wait in [1, 3] {
        game.frames(wait * SECOND);
        assert!(game.place_of(lift).distance(object.bounds.center()) > 40.0);
        game.tap(&[KeyCode::KeyR]);
        game.until(SECOND, |game| !game.player::<Has<Dying>>());
        assert!(game.place_of(lift).distance(object.bounds.center()) < 2.0);
    }
}

#[test]
fn the_playground_has_every_move_and_a_ground_pound_breaks_its_bricks() {
    let mut game = Game::in_level("playground");
    let tuning = game.resource::<DefaultTuning>().0.clone();
    let switches = tuning.keys().filter(|key| key.turns_move_on());
    assert!(switches.map(|key| key.get(&tuning)).all(|is_on| is_on == Some(1.0)));
    assert!(tuning.jump.air_jumps > 0 && *game.player::<&Abilities>() == Abilities::ALL);

    game.put_at("brick", vec2(0.0, 60.0));
    game.key(KeyCode::ArrowDown, ButtonState::Pressed);
    game.frames(2);
    game.hold(KeyCode::Space, SECOND);
    assert_eq!(game.heard(Cue::Break), 1);
}

#[test]
fn the_drone_leaves_its_crate_to_a_player_who_has_picked_it_up() {
    let mut game = Game::new();
    let presses = "start 1596 104\n832\n30 right\n2 grab\n4\n42 left jump\n600";
    game.start("3", Some(Replay::from_text(presses).unwrap()));
    game.until(15 * SECOND, |game| game.player::<Has<bevy_coyote::Carrying>>());
    game.frames(8 * SECOND);
    assert!(game.player::<Has<bevy_coyote::Carrying>>());
}
