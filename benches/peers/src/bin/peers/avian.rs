//! Avian's `MoveAndSlide`, in parallel. Characters have no collider, which spares its broad phase.

use avian2d::prelude::*;
use bevy::prelude::*;
use peers::scene::*;

pub const SOLID: LayerMask = LayerMask(1);
pub const ONE_WAY: LayerMask = LayerMask(2);

/// What a character stands on.
#[derive(Component, Default)]
struct Floor(Option<Entity>);

pub fn set_up(app: &mut App, pieces: &[Piece], characters: usize) {
    add_level(app, pieces);
    app.add_systems(FixedUpdate, play.after(drive_shuttles));
    let character = |start| (start, Legs::default(), Floor::default());
    app.world_mut().spawn_batch(starts(characters).map(character));
}

/// Tnua stands on this too. It returns the one-ways.
pub fn add_level(app: &mut App, pieces: &[Piece]) -> Vec<Entity> {
    // No body here needs the solver's usual six substeps.
    app.add_plugins(PhysicsPlugins::default())
        .insert_resource(SubstepCount(1))
        .insert_resource(Gravity(vec2(0.0, -GRAVITY)))
        .add_systems(FixedUpdate, drive_shuttles);
    let (world, mut one_ways) = (app.world_mut(), Vec::new());
    let block = |rect: Rect| (Collider::rectangle(rect.width(), rect.height()), centre(rect));
    for &piece in pieces {
        match piece {
            Piece::Coin(_) => {}
            Piece::Block(rect) | Piece::Tiles(rect) => {
                _ = world.spawn((RigidBody::Static, block(rect)))
            }
            Piece::Hill([a, b, c]) => {
                _ = world.spawn((RigidBody::Static, Collider::triangle(a, b, c)))
            }
            Piece::OneWay(rect) => {
                let layers = CollisionLayers::new(ONE_WAY, LayerMask::NONE);
                one_ways.push(world.spawn((RigidBody::Static, block(rect), layers)).id());
            }
            Piece::Shuttle(rect, ferry) => {
                _ = world.spawn((RigidBody::Kinematic, block(rect), ferry))
            }
        }
    }
    one_ways
}

fn drive_shuttles(tick: Res<Tick>, mut shuttles: Query<(&Ferry, &mut LinearVelocity)>) {
    for (ferry, mut velocity) in &mut shuttles {
        velocity.0 = ferry.velocity(&tick);
    }
}

fn play(
    (tick, time): (Res<Tick>, Res<Time>),
    mover: MoveAndSlide,
    shuttles: Query<&LinearVelocity, With<Ferry>>,
    mut characters: Query<(&Number, &mut Legs, &mut Floor, &mut Transform)>,
) {
    let (shape, config) = (Collider::rectangle(SIZE.x, SIZE.y), MoveAndSlideConfig::default());
    let filters = [SOLID, SOLID | ONE_WAY].map(SpatialQueryFilter::from_mask);
    characters.par_iter_mut().for_each(|(number, mut legs, mut floor, mut place)| {
        let carry = floor.0.and_then(|floor| shuttles.get(floor).ok()).map_or(Vec2::ZERO, |v| v.0);
        let velocity = legs.stride(number.input(&tick), floor.0.is_some()) + carry;
        let from = place.translation.xy();
        let filter = &filters[usize::from(legs.is_above_one_ways(from.y))];
        let accept = |_: MoveAndSlideHitData| MoveAndSlideHitResponse::Accept;
        let moved = mover.move_and_slide(
            &shape,
            from,
            0.0,
            velocity,
            time.delta(),
            &config,
            filter,
            accept,
        );
        place.translation = moved.position.extend(0.0);
        legs.rise = legs.rise.min(moved.projected_velocity.y.max(0.0));

        let feel = || {
            mover.cast_move(
                &shape,
                moved.position,
                0.0,
                vec2(0.0, -0.05),
                config.skin_width,
                filter,
            )
        };
        let hit = (legs.rise <= 0.0).then(feel).flatten();
        floor.0 = hit.filter(|hit| hit.normal1.y > 0.7).map(|hit| hit.entity);
    });
}
