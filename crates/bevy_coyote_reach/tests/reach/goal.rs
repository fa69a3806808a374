//! A goal for a seeded level. The benchmark uses it too.

use bevy::prelude::*;
use bevy_coyote::Zone;
use bevy_coyote_reach::{Course, Route, Search};

use crate::level::TILE;

/// Puts a goal on the reached foothold that is farthest from the start, and returns the route to it.
pub fn add_farthest_goal(course: &mut Course) -> Route {
    let reach = Search::new(course.clone(), default()).finish();
    let is_still = |solid| course.solids.find(solid).is_some_and(|placed| placed.shuttle.is_none());
    let reached =
        reach.footholds().iter().filter(|floor| floor.is_reached && is_still(floor.solid));
    let middles = reached.map(|floor| floor.from.midpoint(floor.to));
    let farthest = middles.max_by_key(|at| at.distance(course.actor.position.0).to_bits()).unwrap();
    course.zones.add(Zone::Goal, farthest + vec2(0.0, 8.0), vec2(TILE, 16.0)).unwrap();
    Search::new(course.clone(), default()).finish().route().unwrap()
}
