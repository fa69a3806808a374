//! One long replay in a level with a little of everything: its hash, and rolling it back.

// `scripts/web test` runs these in wasm, where the hash must be the same.
#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::harness::*;

const LEVEL: &str = "\
####################
#        77        #
#  H##-      --    #
#  H               #
#  H     ##      # #
#  H /#\\        /# #
####################";

/// Two characters and three crates come first in the list, and then the shuttles.
fn level() -> (Game, Vec<Entity>) {
    let mut game = Game::new();
    game.enable(&MOVES);
    game.tuning().jump.air_jumps = 1;
    game.grid(0.0, 0.0, 20, LEVEL);
    let mut cast = vec![game.character(30.0, 16.0), game.character(220.0, 16.0)];
    cast.extend(
        [170.0, 190.0, 200.0]
            .map(|x| game.spawn((Crate, Body::new(9.0, 9.0), Position(vec2(x, 30.0))))),
    );
    cast.push(game.shuttle([120.0, 60.0, 140.0, 64.0], 50.0, 0.0, 45.0));
    cast.push(game.shuttle([228.0, 12.0, 250.0, 16.0], 0.0, 30.0, 30.0));
    (game, cast)
}

fn fnv(hash: u64, word: u32) -> u64 {
    word.to_le_bytes()
        .iter()
        .fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

#[derive(Resource, Clone)]
struct Progress {
    tick: u32,
    hash: u64,
}

/// Presses buttons by the tick's number alone, and folds each tick's state into the hash.
fn script(game: &mut Game, cast: Vec<Entity>) {
    let play =
        move |mut progress: ResMut<Progress>,
              mut cast_state: Query<(&Position, Option<&Velocity>, Option<&mut Intent>)>| {
            for (number, &entity) in (0..).zip(&cast) {
                let (position, velocity, intent) = cast_state.get_mut(entity).unwrap();
                let velocity = velocity.copied().unwrap_or_default();
                progress.hash = [position.x, position.y, velocity.x, velocity.y]
                    .map(f32::to_bits)
                    .into_iter()
                    .fold(progress.hash, fnv);

                let Some(mut intent) = intent else { continue };
                let roll = |every: u32, sides: u64| {
                    (fnv(fnv(FNV_START, progress.tick / every), every + number) >> 20) % sides
                };
                intent.set_movement(vec2(roll(41, 3) as f32 - 1.0, roll(29, 3) as f32 - 1.0));
                intent.set_jump(roll(11, 3) == 0);
                intent.set_dash(roll(17, 6) == 0);
            }
            progress.tick += 1;
        };
    game.app.insert_resource(Progress { tick: 0, hash: FNV_START });
    game.app.add_systems(FixedUpdate, play.in_set(PlatformerSystems::Input));
}

/// A change to this hash changes how recorded games play back. Make one only to correct a result.
#[test]
fn a_long_replay_has_its_pinned_hash() {
    let (mut game, cast) = level();
    script(&mut game, cast);
    game.tick(20_000);
    for kind in [
        JumpKind::Ground,
        JumpKind::Coyote,
        JumpKind::Air,
        JumpKind::Wall,
        JumpKind::Ladder,
        JumpKind::Ledge,
    ] {
        assert!(game.jumps().contains(&kind), "the replay has no {kind:?} jump");
    }
    assert_eq!(game.world().resource::<Progress>().hash, 1_673_007_903_612_525_131);
}

/// The same level, with things that turn and change gravity.
fn turning_level() -> (Game, Vec<Entity>) {
    let (mut game, mut cast) = level();
    let at = |x, y| Position(vec2(x, y));
    let lift = Shuttle::new(vec2(0.0, 30.0), 30.0).eased().pausing(0.3).starting_when_stood_on();
    cast.extend([
        game.spawn((Solid::rectangle(50.0, 4.0), Turning::swinging(0.5, 0.7), at(130.0, 28.0))),
        game.spawn((Solid::circle(12.0), Turning::new(-1.1), at(215.0, 70.0))),
        game.spawn((Solid::rectangle(20.0, 4.0), lift, at(26.0, 15.0))),
    ]);
    for (x, way) in [
        (110.0, CardinalDir::Up),
        (180.0, CardinalDir::Left),
        (250.0, CardinalDir::Right),
        (160.0, CardinalDir::Down),
    ] {
        let wand = (Sensor::rectangle(2.0, 20.0), Zone::gravity(way), Turning::new(0.9));
        game.spawn((
            wand,
            Shuttle::along([vec2(-90.0, 30.0), vec2(50.0, -30.0)], 0.2 * x),
            at(x, 55.0),
        ));
    }
    (game, cast)
}

#[test]
fn a_replay_with_turns_has_its_pinned_hash() {
    let (mut game, cast) = turning_level();
    script(&mut game, cast.clone());
    let floors = game.trace(150.0, |game| {
        [cast[0], cast[1]].map(|hero| {
            game.get::<Grounded>(hero).entity().map(|floor| (floor, game.get::<Body>(hero).falls))
        })
    });
    let floors: Vec<_> = floors.into_iter().flatten().flatten().collect();
    assert!(cast[7..].iter().all(|solid| floors.iter().any(|(floor, _)| floor == solid)));
    assert!(CardinalDir::ALL.iter().all(|way| floors.iter().any(|(_, falls)| falls == way)));
    assert_eq!(game.world().resource::<Progress>().hash, 15_421_713_674_929_005_029);
}

type Restore = Box<dyn Fn(&mut World)>;

fn save<C: Component + Clone>(world: &mut World) -> Restore {
    let saved: Vec<_> = world
        .query::<(Entity, &C)>()
        .iter(world)
        .map(|(entity, value)| (entity, value.clone()))
        .collect();
    Box::new(move |world| world.insert_batch(saved.clone()))
}

#[test]
fn a_restored_snapshot_gives_the_same_bits_for_100_ticks_in_one_frame() {
    check_restoring(level());
    check_restoring(turning_level());
}

fn check_restoring((mut game, cast): (Game, Vec<Entity>)) {
    script(&mut game, cast);
    game.world().resource_mut::<Time<Virtual>>().set_max_delta(std::time::Duration::from_secs(10));
    for _ in 0..20 {
        let savers = [
            save::<Body>,
            save::<Position>,
            save::<Velocity>,
            save::<Acceleration>,
            save::<Grounded>,
            save::<Stride>,
            save::<BodyState>,
            save::<CharacterState>,
            save::<Facing>,
            save::<Intent>,
            save::<Shuttle>,
            save::<Turning>,
        ];
        let snapshot = savers.map(|save| save(game.world()));
        let progress = game.world().resource::<Progress>().clone();
        game.tick(100);
        let first = game.world().resource::<Progress>().hash;

        snapshot.iter().for_each(|restore| restore(game.world()));
        game.app.insert_resource(progress);
        game.frame(100 * game.tick_length());
        assert_eq!(game.world().resource::<Progress>().hash, first);
    }
}
