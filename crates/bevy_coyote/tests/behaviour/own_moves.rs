//! Moves that a game has written.

use bevy_coyote::moves::{Move, *};

use crate::harness::*;

const SLIDE: ActionButton = ActionButton::new("slide");
const UPDRAFT: Zone = Zone::custom("updraft");

#[derive(Clone, Debug, PartialEq)]
struct Slide {
    speed: f32,
    time: f32,
}

impl Default for Slide {
    fn default() -> Self {
        Self { speed: 600.0, time: 0.25 }
    }
}

impl Move for Slide {
    const NAME: &str = "slide";
    const BUTTONS: &[ActionButton] = &[SLIDE];
    const KEYS: &[MoveKey<Self>] = &[
        MoveKey::number("speed", "Slide speed", Unit::Speed, |slide| &mut slide.speed),
        MoveKey::number("time", "Slide time", Unit::Time, |slide| &mut slide.time),
    ];
    type Memory = u32;

    fn update(&self, mover: &mut Mover, ticks_left: &mut u32) {
        if !mover.has_control() {
            *ticks_left = 0;
            if mover.is_grounded() && mover.take_press(SLIDE) {
                *ticks_left = mover.ticks_in(self.time);
                mover.announce();
            }
        }
        if *ticks_left > 0 && mover.is_grounded() {
            *ticks_left -= 1;
            mover.take_control();
            mover.set_velocity(vec2(mover.facing() * self.speed, 0.0));
            mover.resize(vec2(1.0, 0.25));
            mover.show(MovementState::Custom);
        }
    }
}

/// Rises in an updraft, and offers one jump from it between landings.
#[derive(Clone, Debug, Default, PartialEq)]
struct Soar;

impl Move for Soar {
    const NAME: &str = "soar";
    type Memory = (bool, Option<Vec2>);

    fn update(&self, mover: &mut Mover, (has_jumped, entry): &mut Self::Memory) {
        if mover.is_in(UPDRAFT) {
            entry.get_or_insert(mover.position());
            mover.scale_gravity(0.0);
            if !*has_jumped {
                mover.offer_jump(JumpKind::Custom);
            }
        }
    }

    fn jumped(&self, _: &mut Mover, memory: &mut Self::Memory) {
        memory.0 = true;
    }

    fn refill(memory: &mut Self::Memory) {
        memory.0 = false;
    }
}

fn moves() -> MoveSet {
    MoveSet::default().with::<Slide>().unwrap().with::<Soar>().unwrap()
}

fn game() -> Game {
    Game::with_plugins(View::PLAIN, PlatformerPlugin::default().with_moves(moves()))
}

fn tap_slide(game: &mut Game, hero: Entity) {
    game.hold(hero, SLIDE, true);
    game.hold(hero, SLIDE, false);
}

#[test]
fn a_move_sets_the_velocity_shows_its_state_and_sends_its_message() {
    let mut game = game();
    let hero = game.standing_character();
    tap_slide(&mut game, hero);
    game.tick(15);
    assert_near(game.position(hero).x, 75.0, 0.001);
    assert_eq!(game.state(hero), MovementState::Custom);
    assert_eq!(game.get::<CharacterState>(hero).shown_move(), Some("slide"));
    assert!(
        matches!(game.messages::<MoveUsed>(), [used] if used.is::<Slide>() && used.entity == hero)
    );
    game.play(1.0);
    assert_eq!((game.state(hero), game.get::<Body>(hero).size.y), (MovementState::Idle, 24.0));
    assert_eq!(game.get::<CharacterState>(hero).shown_move(), None);
}

#[test]
fn a_resized_body_grows_back_only_where_there_is_room_and_after_a_teleport() {
    let mut game = game();
    let hero = game.standing_character();
    game.block([20.0, 8.0, 200.0, 60.0]);
    let height = |game: &Game| game.get::<Body>(hero).size.y;
    for way_out in 0..2 {
        tap_slide(&mut game, hero);
        game.play(1.0);
        assert_eq!((height(&game), game.state(hero)), (6.0, MovementState::Crouch));
        if way_out == 0 {
            game.command(hero, Teleport::to(vec2(0.0, STANDING)));
        } else {
            game.steer(hero, 1.0, 0.0);
        }
        game.play(2.0);
        assert_eq!((height(&game), game.feet(hero)), (24.0, 0.0));
    }
    assert_eq!(game.messages::<Problem>().len(), 0);
}

#[test]
fn a_narrowed_body_grows_back_on_a_slope_and_at_a_wall() {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Shrink;
    impl Move for Shrink {
        const NAME: &str = "shrink";
        type Memory = ();

        fn update(&self, mover: &mut Mover, _: &mut ()) {
            if mover.holds_down() {
                mover.resize(Vec2::splat(0.5));
            }
        }
    }
    for rise in [vec2(400.0, 100.0), vec2(0.0, 100.0)] {
        let mut game =
            Game::with_plugins(View::PLAIN, PlatformerPlugin::default().with_move::<Shrink>());
        let hero = game.standing_character();
        let hill = Solid::polygon([Vec2::ZERO, vec2(500.0, 0.0), rise]).unwrap();
        game.spawn((hill, Transform::from_xyz(30.0, 0.0, 0.0)));
        game.steer(hero, 1.0, -1.0);
        game.play(1.0);
        game.steer(hero, 1.0, 0.0);
        game.tick(2);
        assert_eq!((game.get::<Body>(hero).size, game.is_grounded(hero)), (vec2(12.0, 24.0), true));
        assert_eq!(game.messages::<Problem>().len(), 0);
    }
}

#[test]
fn a_jump_a_launch_a_lock_and_a_tuning_without_it_each_end_its_control() {
    let ends: [fn(&mut Game, Entity); 4] = [
        |game, hero| game.tap_jump(hero),
        |game, hero| game.command(hero, Launch::height(20.0)),
        |game, hero| game.insert(hero, Abilities::ALL.without_move("slide")),
        |game, _| game.tuning().move_switch("slide").unwrap().set_nearest(game.tuning(), 0.0),
    ];
    for end in ends {
        let mut game = game();
        let hero = game.standing_character();
        tap_slide(&mut game, hero);
        game.tick(3);
        end(&mut game, hero);
        let states = game.trace(2.0 / 60.0, |game| game.state(hero));
        assert!(
            !states.contains(&MovementState::Custom) && !states.contains(&MovementState::Crouch)
        );
        assert_eq!(game.get::<Body>(hero).size.y, 24.0);
        assert_eq!(game.get::<CharacterState>(hero).memory::<Slide>(), 0);
    }
}

#[test]
fn a_move_feels_a_zone_offers_a_jump_and_is_refilled() {
    let mut game = game();
    let hero = game.character(0.0, 0.0);
    game.zone(UPDRAFT, [-50.0, -50.0, 50.0, 5000.0]);
    game.zone(Zone::custom("other"), [-50.0, -50.0, 50.0, 5000.0]);
    for _ in 0..3 {
        game.tick(20);
        game.tap_jump(hero);
    }
    game.tick(20);
    assert_eq!(game.jumps(), [JumpKind::Custom]);
    let memory = game.get::<CharacterState>(hero).memory::<Soar>();
    assert!(matches!(memory, (true, Some(entry)) if entry.distance(vec2(0.0, STANDING)) < 1.0));
    game.edit::<CharacterState>(hero).refill();
    game.tap_jump(hero);
    game.tick(1);
    assert_eq!(game.jumps(), [JumpKind::Custom; 2]);
}

#[test]
fn two_moves_keep_their_memories_apart() {
    let mut game = game();
    let hero = game.standing_character();
    game.zone(UPDRAFT, [20.0, 0.0, 50.0, 50.0]);
    for _ in 0..2 {
        tap_slide(&mut game, hero);
        game.tick(10);
        let character = game.get::<CharacterState>(hero);
        let (has_jumped, entry) = character.memory::<Soar>();
        assert_eq!(
            (character.memory::<Slide>(), has_jumped, entry.map(Vec2::round)),
            (5, false, Some(vec2(15.0, 3.0)))
        );
        game.play(1.0);
    }
}

#[test]
fn every_tuning_gets_the_move_at_its_own_scale() {
    let mut game = game();
    let hero = game.standing_character();
    game.insert(hero, Preset::Arcade.tuning().scaled_to(8.0));
    *game.tuning() = Tuning::default().scaled_to(64.0);
    game.tick(1);
    assert_eq!(game.get::<Tuning>(hero).get(), Some(&Slide { speed: 150.0, time: 0.25 }));
    assert_eq!(game.tuning().get(), Some(&Slide { speed: 1200.0, time: 0.25 }));
}

#[test]
fn its_table_is_read_written_edited_and_checked_as_any_other() {
    let text = "tile_size = 16\n[slide]\ntime = 0.5 # long\n[soar]\nenabled = false\n";
    let mut tuning = Tuning::from_toml_with(text, &moves()).unwrap();
    assert_eq!(tuning.get(), Some(&Slide { speed: 300.0, time: 0.5 }));
    assert_eq!(Tuning::from_toml_with(tuning.to_toml(), &moves()).unwrap(), tuning);
    tuning.get_mut::<Slide>().unwrap().time = 0.75;
    assert_eq!(tuning.edit_toml(text).unwrap(), text.replace("0.5", "0.75"));

    let error = |text: &str| Tuning::from_toml_with(text, &moves()).unwrap_err().cause;
    assert!(error("slide.sped = 1").contains("did you mean `slide.speed`"));
    assert!(error("slide.time = -1").contains("from 0 to 60"));
    assert_eq!(Tuning::from_toml(text).unwrap_err().kind, ParseErrorKind::UnknownMove);
}

#[test]
fn abilities_hold_a_games_moves_through_every_operator_and_a_replay() {
    let sets = ["", "slide", "dash soar", "slide, soar"]
        .map(|names| Abilities::parse_with(names, &moves()).unwrap());
    let sets = [sets, sets.map(|set| !set)].concat();
    for name in ["slide", "soar", "dash", "unheard_of"] {
        for (&a, &b) in sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b))) {
            assert_eq!((a | b).has_move(name), a.has_move(name) || b.has_move(name));
            assert_eq!((a & b).has_move(name), a.has_move(name) && b.has_move(name));
            assert_ne!((!a).has_move(name), a.has_move(name));
        }
    }
    for set in sets {
        let mut replay = Replay::default();
        replay.abilities = set;
        let read =
            Replay::from_text_with(replay.for_moves(&moves()).to_string(), &moves()).unwrap();
        assert!(
            moves().abilities().all(|name| read.abilities.has_move(name) == set.has_move(name))
        );
    }
    let each = Ability::ALL.iter().copied().fold(Abilities::NONE, Abilities::with);
    assert!(matches!(each, Abilities::ALL));
    assert_ne!(Abilities::ALL.without_move("slide"), each.with_move("slide"));
}

macro_rules! empty_move {
    ($type:ident, $name:expr, $memory:ty $(, $keys:expr)?) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        struct $type(f32);

        impl Move for $type {
            const NAME: &str = $name;
            $(const KEYS: &[MoveKey<Self>] = $keys;)?
            type Memory = $memory;

            fn update(&self, _: &mut Mover, _: &mut Self::Memory) {}
        }
    };
}

#[test]
fn a_move_that_cannot_be_added_says_why() {
    empty_move!(Dash, "dash", ());
    empty_move!(AirJump, "air_jump", ());
    empty_move!(Version, "version", ());
    empty_move!(Twin, "slide", ());
    empty_move!(Spaced, "Air dash", ());
    empty_move!(Fits, "fits", [u32; 24]);
    empty_move!(Large, "large", [u32; 25]);
    empty_move!(Huge, "huge", [[Vec2; 32]; 32]);
    empty_move!(Key, "key", (), &[MoveKey::number("enabled", "", Unit::Time, |key| &mut key.0)]);
    empty_move!(
        Low,
        "low",
        (),
        &[MoveKey::number("x", "", Unit::Time, |low: &mut Self| &mut low.0).legal(1.0..=2.0)]
    );
    let errors = [
        (moves().with::<Dash>(), "the name `dash` is taken"),
        (moves().with::<AirJump>(), "the name `air_jump` is taken"),
        (moves().with::<Version>(), "the name `version` is taken"),
        (moves().with::<Twin>(), "the name `slide` is taken"),
        (moves().with::<Key>(), "the name `enabled` is taken"),
        (moves().with::<Spaced>(), "`Air dash` is not a name"),
        (moves().with::<Large>(), "it needs 26 words, and 25 of 32 are left"),
        (moves().with::<Huge>(), "it needs 2049 words"),
        (moves().with::<Low>(), "`low.x` must be a number from 1 to 2, not 0"),
    ];
    for (result, words) in errors {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(moves().with::<Fits>().unwrap().with::<Fits>().unwrap().names().count(), 3);
}

#[test]
#[should_panic(expected = "the name `crouch` is taken")]
fn the_plugin_stops_at_start_up_for_such_a_move() {
    empty_move!(Crouch, "crouch", ());
    let _ = PlatformerPlugin::default().with_move::<Crouch>();
}
