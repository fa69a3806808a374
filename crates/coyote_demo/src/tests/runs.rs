//! Whole levels, from stored replays.

use super::*;
use crate::{playback::Playback, recording};

fn play_through(game: &mut Game, name: &str) {
    let replay = game.stored_replay(name);
    game.start(name, Some(replay.clone()));
    game.until(replay.ticks(), |game| game.run().is_over);
}

#[test]
fn every_level_has_a_replay_that_reaches_its_goal_unhurt() {
    let mut game = Game::new();
    assert_eq!(game.resource::<Levels>().iter().filter(|level| level.is_timed).count(), 5);
    for name in campaign::names() {
        play_through(&mut game, name);
        assert_eq!(game.run().falls, 0, "in {name}");
    }
    assert!(game.resource::<Save>().best_times.is_empty(), "a replay is nobody's best time");
    assert!(!game.path("hollow.save.json").exists(), "nor anybody's saved game");
}

#[test]
fn the_first_thirty_seconds_have_a_stomp_a_block_a_spring_and_a_lift() {
    let mut game = Game::new();
    let replay = game.stored_replay("1");
    game.start("1", Some(replay));
    let (lift, _) = game.objects("lift").remove(0);
    game.until(30 * SECOND, |game| game.player::<&Grounded>().entity() == Some(lift));
    for cue in [Cue::Stomp, Cue::Bump, Cue::Spring] {
        assert!(game.heard(cue) > 0, "no {cue:?}");
    }
}

#[test]
fn a_run_ends_the_same_at_any_frame_rate() {
    let outcomes = [7, 45].map(|milliseconds| {
        let mut game = Game::new();
        let frame = Duration::from_millis(milliseconds);
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        let replay = game.stored_replay("5");
        game.start("5", Some(replay.clone()));
        game.until(3 * replay.ticks(), |game| game.run().is_over);
        (game.run().time, game.run().coins, game.run().falls)
    });
    assert_eq!(outcomes[0], outcomes[1]);
}

#[test]
fn what_is_recorded_plays_back() {
    let mut game = Game::new();
    let path = game.path("mine.replay");
    game.app.add_plugins(recording::plugin(path.clone(), 0));
    play_through(&mut game, "1");
    game.start("2", None);
    game.finish_level();
    assert!(!path.exists(), "neither a watched run nor another level is recorded");

    let hands = game.stored_replay("1");
    game.start("1", Some(hands.clone()));
    game.world().resource_mut::<Run>().is_replay = false;
    game.until(hands.ticks(), |game| game.run().is_over);
    let first = (game.run().time, game.run().coins);

    let replay = crate::playback::open(&path).unwrap();
    game.start("1", Some(replay.clone()));
    game.until(replay.ticks(), |game| game.run().is_over);
    assert_eq!((game.run().time, game.run().coins), first);
}

#[test]
fn the_keys_take_over_when_a_replay_runs_out() {
    let mut game = Game::new();
    game.start("playground", Some(Replay::from_text("hz 60\n20 right").unwrap()));
    game.frames(SECOND);
    assert!(!game.world().contains_resource::<Playback>());
    assert_eq!(game.resource::<Time<Fixed>>().timestep(), Duration::from_secs(1) / 64);
    let stopped = game.position();
    game.frames(10);
    assert_eq!(game.position(), stopped);
    game.hold(KeyCode::ArrowLeft, 10);
    assert!(game.position().x < stopped.x);
}

#[test]
fn a_replay_may_start_part_of_the_way_in() {
    let mut waited = Game::in_level("1");
    waited.frames(100);
    let mut skipped = Game::new();
    skipped.start("1", Some(Replay::from_text("start 300 200\nelapsed 100\n1").unwrap()));
    let [waited_lift, skipped_lift] = [&mut waited, &mut skipped].map(|game| {
        let (lift, _) = game.objects("lift").remove(0);
        game.place_of(lift)
    });
    assert_eq!(waited_lift, skipped_lift);
    assert_eq!(skipped.position().x, 300.0);
}
