//! A drone that drops a crate onto the nearest boat, and fetches another if that one is lost.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::{LevelObject, LevelPart};

use crate::{cues::Sheet, player::Player};

const SPEED: f32 = 100.0;
/// It sets off when the player is this near to it and to the boat, so that the drop is seen.
const NOTICE: f32 = 180.0;
const CLAW: Vec2 = vec2(0.0, -15.0);

#[derive(Component)]
struct Drone {
    home: Vec2,
    load: Entity,
    /// For how long it has been where it wants to be.
    settled: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, deliver.in_set(PlatformerSystems::MoveSolids));
}

fn make(
    added: On<Add, LevelObject>,
    mut commands: Commands,
    objects: Query<(&LevelObject, &ChildOf)>,
) {
    if let Ok((object, level)) = objects.get(added.entity)
        && object.class == "drone"
    {
        let home = object.bounds.center();
        let wooden = (Name::new("Crate"), Crate, Body::new(14.0, 16.0), Sheet::THINGS.look(&[7]));
        let load = (wooden, Position(home + CLAW), CarriedBy::new(added.entity, CLAW));
        let load = commands.spawn((load, LevelPart, level.clone())).id();
        let look = Sheet::THINGS.look(&[18, 19]).at_rate(20.0);
        commands.entity(added.entity).insert((Drone { home, load, settled: 0.0 }, Moving, look));
    }
}

fn deliver(
    mut commands: Commands,
    time: Res<Time>,
    player: Single<&Position, (With<Player>, Without<Drone>)>,
    shuttles: Query<(&LevelObject, &Position), (With<Shuttle>, Without<Drone>)>,
    loads: Query<(&Position, Option<&CarriedBy>), Without<Drone>>,
    mut drones: Query<(Entity, &mut Drone, &mut Position)>,
) {
    for (entity, mut drone, mut position) in &mut drones {
        let boats = shuttles.iter().filter(|(object, _)| object.class == "boat");
        let distance = |boat: &Vec2| boat.distance(drone.home);
        let boat = boats.map(|(_, boat)| boat.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (Some(boat), Ok((load, hold))) = (boat, loads.get(drone.load)) else { continue };
        let is_carried = hold.is_some_and(|hold| hold.carrier == entity);

        let is_watched = [drone.home.x, boat.x].iter().all(|x| (player.x - x).abs() < NOTICE);
        let is_delivering = is_carried && is_watched;
        let target = if is_delivering { drone.home.with_x(boat.x) } else { drone.home };
        position.0 = position.move_towards(target, SPEED * time.delta_secs());
        drone.settled = if position.0 == target { drone.settled + time.delta_secs() } else { 0.0 };
        // Having kept pace with the boat, it lets the crate go at the boat's speed.
        let is_there = drone.settled > 0.3;

        // A falling crate crushes.
        let is_clear = (player.x - position.x).abs() > 32.0;
        if is_there && is_delivering && is_clear {
            commands.entity(drone.load).remove::<CarriedBy>();
        } else if is_there && hold.is_none() && load.y < boat.y {
            commands.entity(drone.load).insert(CarriedBy::new(entity, CLAW));
        }
    }
}
