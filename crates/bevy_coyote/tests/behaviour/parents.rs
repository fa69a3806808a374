//! A change of parent moves nothing.

use std::time::Duration;

use crate::harness::*;

const FRAME: Duration = Duration::from_millis(7);

type Change = fn(&mut EntityWorldMut, Entity);

const ADOPT: Change = |child, parent| _ = child.set_parent_in_place(parent);
const RELEASE: Change = |child, _| _ = child.remove_parent_in_place();

/// A deck under a scaled root, with a rider on it. Then a shuttle and a post, well clear of them.
fn scene(mirror: f32, is_one_way: bool) -> (Game, [Entity; 4]) {
    let view = View { mirror, ..View::PLAIN };
    let mut game = Game::with_plugins(view, (PlatformerPlugin::default(), TransformPlugin));
    let root = game.spawn(Transform::from_scale(vec3(2.0, 2.0, 1.0)));
    let rider = game.character(3.0, 4.0);
    let deck = Solid::rectangle(80.0, 8.0);
    let deck = if is_one_way { deck.one_way() } else { deck };
    let deck = game.spawn((deck, Shuttle::new(view.vector(900.0, 700.0), 150.0), ChildOf(root)));
    let (shuttle, post) = (
        game.shuttle([0.0, -90.0, 9.0, -80.0], 0.0, -500.0, 70.0),
        game.block([-99.0, 0.0, -90.0, 9.0]),
    );
    (0..50).for_each(|_| game.frame(FRAME));
    (game, [deck, rider, shuttle, post])
}

#[test]
fn bodies_and_shuttles_keep_every_bit_and_are_drawn_where_they_would_have_been() {
    let plain: [Change; 2] = [
        |child, parent| _ = child.insert(ChildOf(parent)),
        |child, _| _ = child.remove::<ChildOf>(),
    ];
    for changes in [[ADOPT, RELEASE], plain] {
        for (mirror, is_one_way) in [(1.0, false), (1.0, true), (-1.0, true)] {
            let ((mut game, [deck, rider, shuttle, _]), (mut alone, _)) =
                (scene(mirror, is_one_way), scene(mirror, is_one_way));
            for frame in 0..120 {
                for child in [rider, shuttle].into_iter().filter(|_| frame % 11 == 0) {
                    changes[frame % 2](&mut game.world().entity_mut(child), deck);
                }
                game.frame(FRAME);
                alone.frame(FRAME);
                for child in [rider, shuttle] {
                    assert_eq!(game.position(child), alone.position(child), "frame {frame}");
                    let drawn = |game: &Game| game.get::<GlobalTransform>(child).translation();
                    assert!(drawn(&game).abs_diff_eq(drawn(&alone), 1e-3), "frame {frame}");
                }
            }
            assert!(game.is_grounded(rider) && game.messages::<Problem>().is_empty());
        }
    }
}

#[test]
fn it_is_the_same_when_a_fixed_system_changes_the_parent() {
    use PlatformerSystems::*;
    for set in [Input, Jump, Messages] {
        let ((mut game, [deck, rider, ..]), (mut alone, _)) = (scene(1.0, true), scene(1.0, true));
        let adopt =
            move |mut commands: Commands| _ = commands.entity(rider).set_parent_in_place(deck);
        game.app.add_systems(FixedUpdate, adopt.in_set(set));
        for _ in 0..20 {
            game.frame(5 * FRAME);
            alone.frame(5 * FRAME);
            assert_eq!(game.position(rider), alone.position(rider));
        }
    }
}

#[test]
fn a_solid_that_follows_its_parent_starts_from_where_it_was() {
    for is_moving in [false, true] {
        let (mut game, [deck, _, _, post]) = scene(1.0, false);
        if is_moving {
            game.insert(post, Moving);
            game.frame(3 * FRAME);
        }
        let offset = vec2(-94.5, 4.5) - game.position(deck);
        ADOPT(&mut game.world().entity_mut(post), deck);
        game.frame(3 * FRAME);
        let drawn = |entity| game.get::<GlobalTransform>(entity).translation().xy();
        assert!((drawn(post) - drawn(deck)).abs_diff_eq(offset, 1e-3));
    }
}

#[test]
fn a_new_parent_with_a_new_transform_is_a_teleport_to_that_place() {
    let mut game = Game::with_plugins(View::PLAIN, (PlatformerPlugin::default(), TransformPlugin));
    game.tuning().body.gravity = 0.0;
    let room = game.spawn(Transform::from_xyz(1000.0, 500.0, 0.0));
    let body = game.spawn((Body::new(8.0, 8.0), Transform::from_xyz(0.0, 50.0, 0.0)));
    game.tick(2);
    game.insert(body, (ChildOf(room), Transform::from_xyz(0.0, 10.0, 0.0)));
    game.tick(1);
    assert_eq!(game.position(body), vec2(1000.0, 510.0));
}
