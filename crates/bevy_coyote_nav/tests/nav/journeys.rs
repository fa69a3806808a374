//! Sends a character to each place that the reach search gets to. The benchmark uses this too.

use bevy_coyote_reach::{Course, Foothold, Search, SearchOptions};

use crate::game::*;

#[derive(Debug)]
pub struct Journey {
    pub to: Vec2,
    pub search_ticks: usize,
    /// Until it first stood there, as the search's are counted.
    pub ticks: Option<usize>,
    pub is_dead: bool,
    pub status: NavStatus,
}

fn is_on(game: &Game, character: Entity, foothold: &Foothold, solid: Entity, start: Vec2) -> bool {
    let shift = game.world().get::<Position>(solid).map_or(Vec2::ZERO, |now| start - now.0);
    let (feet, Foothold { from, to, .. }) = (game.at(character) + shift - 16.0 * Vec2::Y, foothold);
    let (left, right) = (from.x.max(feet.x - 12.0), to.x.min(feet.x + 12.0));
    let height = |x: f32| from.lerp(*to, (x - from.x) / (to.x - from.x)).y;
    game.get::<Grounded>(character).entity() == Some(solid)
        && left <= right + 0.04
        && (height(left).max(height(right)) - feet.y).abs() < 0.32
}

pub fn journeys(course: &Course) -> Vec<Journey> {
    let mut options = SearchOptions::default();
    options.tolerance = 2;
    let reach = Search::new(course.clone(), options).finish();

    let mut game = Game::new(course.rules.tuning().clone());
    let solids = game.add_course(&course.solids, &course.zones);
    game.character(course.actor.position.0, Navigator::default());
    game.survey();
    let world = game.world_mut();
    world.query::<&mut Shuttle>().iter_mut(world).for_each(|mut shuttle| shuttle.reset());
    game.update();

    let mut all = Vec::new();
    for (index, foothold) in reach.footholds().iter().enumerate() {
        let Some(route) = reach.route_to_foothold(index) else { continue };
        let solid = solids.iter().find(|(id, _)| *id == foothold.solid).unwrap().1;
        let (to, start) =
            (foothold.from.midpoint(foothold.to), course.solids.position(foothold.solid).unwrap());
        let flag = game.spawn(to - start, ChildOf(solid));
        let character = game.character(course.actor.position.0, Destination::entity(flag));
        let journey = Journey {
            to,
            search_ticks: route.path.len() - 1,
            ticks: None,
            is_dead: false,
            status: default(),
        };
        all.push((journey, character, foothold, solid, start));
    }
    let longest = all.iter().map(|(journey, ..)| journey.search_ticks).max().unwrap_or(0);
    for tick in 1..3 * longest + 1000 {
        game.update();
        for (journey, character, foothold, solid, start) in &mut all {
            journey.ticks = journey
                .ticks
                .or(is_on(&game, *character, foothold, *solid, *start).then_some(tick));
            (journey.is_dead, journey.status) = (game.is_dead(*character), game.status(*character));
        }
        if all.iter().all(|(journey, ..)| journey.status == NavStatus::Arrived) {
            break;
        }
    }
    all.into_iter().map(|(journey, ..)| journey).collect()
}
