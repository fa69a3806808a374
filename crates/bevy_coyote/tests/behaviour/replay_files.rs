use std::time::Duration;

use crate::harness::*;

const VERSION_1: &str = include_str!("../samples/version-1.replay");

fn as_read(intent: &Intent) -> (Vec2, [bool; 4]) {
    (
        intent.movement(),
        [intent.jump_held(), intent.jump_pressed(), intent.dash_held(), intent.dash_pressed()],
    )
}

#[test]
fn a_version_1_replay_opens_whole() {
    let replay = Replay::from_text(VERSION_1).unwrap();
    assert_eq!(replay.timestep, Some(Duration::from_secs_f64(1.0 / 60.0)));
    assert_eq!((replay.start, replay.size), (Some(vec2(40.0, 12.5)), Some(vec2(12.0, 24.0))));
    assert_eq!(
        (replay.velocity, replay.facing, replay.elapsed_ticks),
        (vec2(-30.0, 0.0), Facing::Left, 7)
    );
    assert_eq!(replay.abilities, Abilities::ALL.without(Ability::Dash).without(Ability::LedgeGrab));
    let tick = |x, y, buttons: [u8; 4]| (vec2(x, y), buttons.map(|button| button == 1));
    let expected = [
        tick(0.0, 0.0, [1, 0, 0, 0]),
        tick(1.0, 0.0, [0; 4]),
        tick(1.0, 0.0, [0; 4]),
        tick(1.0, 1.0, [1, 1, 0, 0]),
        tick(1.0, 1.0, [1, 0, 0, 0]),
        tick(1.0, 1.0, [1, 0, 0, 0]),
        tick(-1.0, -1.0, [1, 1, 0, 0]),
        tick(0.25, -0.75, [0, 0, 1, 1]),
        tick(0.25, -0.75, [0, 0, 1, 0]),
        tick(0.0, 0.0, [0, 1, 0, 1]),
        tick(0.0, 0.0, [0; 4]),
        tick(0.0, 0.0, [0; 4]),
    ];
    assert_eq!(replay.intents().map(|intent| as_read(&intent)).collect::<Vec<_>>(), expected);
    assert_eq!(replay.to_string(), VERSION_1);
}

#[test]
fn a_button_that_stays_down_from_line_to_line_is_one_press() {
    let replay = Replay::from_text("2 jump\n0\n2 right jump\n1\n1 jump").unwrap();
    assert_eq!(replay.intents().filter(Intent::jump_pressed).count(), 2);
}

#[test]
fn a_recording_of_taps_and_tilts_plays_back_bit_for_bit() {
    let scene = || {
        let mut game = Game::new();
        game.enable(&MOVES);
        game.floor();
        let hero = game.character(0.0, 0.0);
        (game, hero)
    };
    let (mut random, mut replay, mut path) =
        (fastrand::Rng::with_seed(3), Replay::default(), vec![]);
    let (mut game, hero) = scene();
    for _ in 0..500 {
        let intent = game.edit::<Intent>(hero);
        for _ in 0..random.usize(..3) {
            intent.set_movement(
                vec2(random.f32() * 3.0 - 1.5, f32::from(random.i8(-1..=1)))
                    * f32::from(random.bool()),
            );
            intent.set_jump(random.bool());
            intent.set_dash(random.u8(..9) == 0);
        }
        replay.push(intent);
        game.tick(1);
        path.push(game.position(hero));
    }

    let (mut game, hero) = scene();
    for (intent, expected) in Replay::from_text(replay.to_string()).unwrap().intents().zip(path) {
        game.insert(hero, intent);
        game.tick(1);
        assert_eq!(game.position(hero), expected);
    }
}

#[test]
fn ordinary_variations_read_the_same() {
    let variants = [
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace('\n', "  # é\n\n  ").replace(' ', " \t"),
        VERSION_1.to_uppercase(),
        VERSION_1
            .replace("hz 60", "hz 6e1")
            .replace("3 right", "+03.0 right")
            .replace("0.25", ".250"),
    ];
    for variant in variants {
        assert_eq!(Replay::from_text(&variant), Replay::from_text(VERSION_1), "{variant}");
    }
}

#[test]
fn a_bad_replay_is_refused_with_the_place_and_the_cause() {
    let cases = [
        ("1\r\n30 rigth", "line 2, column 4", "did you mean `right`"),
        ("right 30", "line 1, column 1", "`30 right`"),
        ("1.5 left", "line 1", "not a count"),
        ("-3", "line 1", "not a count"),
        ("1,000", "line 1", "not a count"),
        ("1.000", "line 1", "not a count"),
        ("9999999\n2", "line 2", "10000000 ticks at most"),
        ("1 x=2", "column 5", "from -1 to 1"),
        ("hz 0", "column 4", "from 1 to 10000"),
        ("1\nhz 60", "line 2", "before the first count"),
        ("hz 60\nhz 30", "line 2", "twice"),
        ("start 1,2", "line 1", "`start 24 32`"),
        ("without fly", "column 9", "wall_jump"),
        ("version 2", "line 1", "newer"),
    ];
    for (text, place, cause) in cases {
        let message = Replay::from_text(text).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn the_same_abilities_are_equal_however_they_were_come_by() {
    let earned = Ability::ALL.iter().fold(Abilities::NONE, |all, &ability| all.with(ability));
    assert_eq!((earned, !earned), (Abilities::ALL, Abilities::NONE));
    let mut replay = Replay::default();
    replay.abilities = Abilities::NONE;
    assert_eq!(replay.to_string().parse::<Replay>().unwrap(), replay);
}
