//! bevy_coyote, with its usual assists on.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::scene::*;

pub fn set_up(app: &mut App, pieces: &[Piece], characters: usize) {
    let mut tuning = Tuning::default().scaled_to(1.0);
    (tuning.body.gravity, tuning.body.max_fall_speed) = (GRAVITY, FALL_CAP);
    tuning.jump.power = JumpPower::Speed(JUMP_SPEED);
    tuning.run.speed = RUN_SPEED;
    [tuning.run.acceleration, tuning.run.braking, tuning.run.turning] = [f32::INFINITY; 3];
    tuning.run.air_control = 1.0;
    app.add_plugins(PlatformerPlugin::default())
        .insert_resource(DefaultTuning(tuning))
        .add_systems(FixedUpdate, play.in_set(PlatformerSystems::Input));

    let world = app.world_mut();
    let solid = |rect: Rect| Solid::rectangle(rect.width(), rect.height());
    let mut grid = TileGrid::new(uvec2(256, 64), Vec2::ONE).expect("it is within the limit");
    for &piece in pieces {
        match piece {
            Piece::Block(rect) => world.spawn((solid(rect), centre(rect))),
            Piece::Tiles(rect) => {
                let URect { min, max } = rect.as_urect();
                for cell in (min.x..max.x).flat_map(|x| (min.y..max.y).map(move |y| uvec2(x, y))) {
                    grid.set(cell, Tile::SOLID).expect("it is in the grid");
                }
                continue;
            }
            Piece::Coin(rect) => {
                world.spawn((Sensor::rectangle(rect.width(), rect.height()), centre(rect)))
            }
            Piece::Hill(corners) => world.spawn(Solid::polygon(corners).expect("a hill is convex")),
            Piece::OneWay(rect) => world.spawn((solid(rect).one_way(), centre(rect))),
            Piece::Shuttle(rect, Ferry { way, speed }) => {
                world.spawn((solid(rect), centre(rect), Shuttle::new(way, speed)))
            }
        };
    }
    if grid.tiles().next().is_some() {
        world.spawn(Solid::grid(grid));
    }
    world
        .spawn_batch(starts(characters).map(|start| (start, Character, Body::new(SIZE.x, SIZE.y))));
}

fn play(tick: Res<Tick>, mut characters: Query<(&Number, &mut Intent)>) {
    for (number, mut intent) in &mut characters {
        let (direction, is_held) = number.input(&tick);
        intent.set_movement(vec2(direction, 0.0));
        intent.set_jump(is_held);
    }
}
