//! Buttons that a game has added.

use std::time::Duration;

use bevy_coyote::moves::{MoveError, MoveSet};

use crate::harness::*;

const ATTACK: ActionButton = ActionButton::new("attack");

#[test]
fn each_press_of_a_bound_key_is_seen_by_one_tick_whatever_the_frames() {
    #[derive(Resource, Default)]
    struct Attacks(usize);
    for frame in [1, 5, 40, 100].map(Duration::from_millis) {
        let mut game =
            Game::with_plugins(View::PLAIN, PlatformerPlugin::default().with_button(ATTACK));
        let count = |mut attacks: ResMut<Attacks>, intent: Single<&Intent>| {
            attacks.0 += usize::from(intent.pressed(ATTACK));
        };
        let count = count.after(PlatformerSystems::Input).before(PlatformerSystems::Messages);
        game.app.init_resource::<Attacks>().add_systems(FixedUpdate, count);
        let hero = game.standing_character();
        game.insert(hero, PlayerControls::default().with_button(ATTACK, &[KeyCode::KeyF], &[]));
        for is_held in [false, false, true] {
            game.key(KeyCode::KeyF, true);
            game.key(KeyCode::KeyF, is_held);
            (0..40).for_each(|_| game.frame(frame));
            assert_eq!(game.get::<Intent>(hero).held(ATTACK), is_held);
        }
        assert_eq!(game.world().resource::<Attacks>().0, 3);
    }
}

#[test]
fn a_built_in_button_is_bound_and_named_in_the_same_way() {
    let controls =
        PlayerControls::default().with_button(ActionButton::new("grab"), &[KeyCode::KeyG], &[]);
    assert_eq!((controls.grab.keys, controls.others), (vec![KeyCode::KeyG], vec![]));
}

#[test]
fn a_replay_keeps_every_press_of_every_button() {
    let moves = MoveSet::default()
        .with_button(ATTACK)
        .unwrap()
        .with_button(ActionButton::new("use"))
        .unwrap();
    let (mut rng, mut replay) = (fastrand::Rng::with_seed(1), Replay::default());
    for _ in 0..2000 {
        let mut intent = Intent::default();
        for button in moves.buttons() {
            (0..rng.u8(..3)).for_each(|_| intent.set_button(button, rng.bool()));
        }
        (0..rng.u8(1..3)).for_each(|_| replay.push(&intent));
    }
    let text = replay.to_string();
    assert!([" attack", " tap_use", " sprint", " grab"].iter().all(|word| text.contains(word)));
    assert_eq!(Replay::from_text_with(&text, &moves).unwrap(), replay);

    let error = Replay::from_text("3 right attack").unwrap_err();
    assert_eq!((error.kind, error.column), (ParseErrorKind::UnknownButton, 9));
}

#[test]
fn a_button_that_a_replay_could_not_name_or_one_too_many_is_an_error() {
    let add = |set: MoveSet, name| set.with_button(ActionButton::new(name));
    for name in ["left", "tap_dance", "hold_on"] {
        assert_eq!(add(default(), name), Err(MoveError::NameTaken(name)));
    }
    for name in ["", "x=1", "Fire", "2nd", "a b", "#"] {
        assert_eq!(add(default(), name), Err(MoveError::BadName(name)));
    }
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "jump", "a", "i"];
    assert_eq!(names.into_iter().try_fold(default(), add), Err(MoveError::TooManyButtons("i")));
}
