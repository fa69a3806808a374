//! All that is known of a game before any tick is played.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bevy_coyote::{Abilities, Ability, PlacedZone, Simulation, Zone};

use crate::{
    Course, Game, Thing,
    catalogue::{self, Catalogue},
    footholds::Footholds,
    labels::Sign,
    open_air::OpenAir,
    probe::Prober,
    state::gap,
    timeline::Timeline,
    track::Mover,
};

/// A little less than the share of its size within which a body opens a door.
const KNOCK: f32 = 0.009;

/// A foothold, or after all of those, a thing.
pub(crate) type Site = u32;

/// A set of moves, with a bit for each of [`Atlas::moves`].
pub(crate) type Moves = u64;

pub(crate) struct Atlas {
    pub game: Game,
    /// Every door is shut, and has a zone around it. The character has all that it could get.
    pub course: Course,
    pub catalogue: Catalogue,
    pub signs: Arc<[Option<Sign>]>,
    pub rooms: Arc<[Rect]>,
    pub footholds: Footholds,
    /// For each site, all that it ever covers, and the track that it goes along with.
    pub areas: Vec<(Rect, Option<usize>)>,
    /// For each site, those that are next to it through the air. Many questions do without.
    pub neighbours: LazyLock<Vec<Vec<Site>>, Box<dyn FnOnce() -> Vec<Vec<Site>> + Send>>,
    /// Those that are on, and that the character has or could get.
    pub moves: Vec<&'static str>,
    /// The size of a spot. Two bodies in one spot overlap, so nothing can be between them.
    pub cell: f32,
    pub unit: f32,
    /// The springs, ways and gravity zones.
    pub carriers: Vec<Rect>,
}

impl Atlas {
    pub fn of(mut game: Game) -> Self {
        game.simulation.actors.clear();
        let mut catalogue = Catalogue::of(&mut game.simulation);
        let Simulation { solids, zones, rules, .. } = &game.simulation;
        let mut course =
            Course::new(solids.clone(), zones.clone(), game.actor.clone(), rules.clone());
        let gifts = catalogue.things.iter().flat_map(|thing| &thing.gives);
        let gifts = gifts.map(|gives| gives.abilities(rules.tuning().moves()));
        course.actor.abilities = gifts.fold(game.actor.abilities, |a, b| a | b) & !game.locked;
        let mut open_course = course.clone();
        for &(door, thing) in &catalogue.doors {
            open_course.solids.remove(door);
            let around = zone_around(&course, door).map(|zone| course.zones.add_placed(zone));
            catalogue.of_zone.extend(around.and_then(Result::ok).map(|_| Some(thing)));
        }

        let Prober { scale, timeline, .. } = Prober::new(&course, 0);
        let size = course.actor.body.size;
        let around = timeline.bounds.inflate(size.max_element());
        if game.simulation.rooms.is_empty() {
            game.simulation.rooms.push(timeline.bounds);
        }
        let arrivals = catalogue.things.iter().filter_map(Thing::leads_to);
        let arrivals: Vec<_> =
            arrivals.map(|area| area.inflate(0.25 * size.min_element())).collect();
        let air = OpenAir::of(&open_course, &scale, around, &arrivals);
        let footholds = Footholds::of(&course, &scale, air.as_ref());

        let floors =
            footholds.all.iter().map(|floor| (floor.bounds(), Some(Mover::Solid(floor.solid))));
        let mut things: Vec<_> =
            catalogue.things.iter().map(|thing| (thing.bounds, None)).collect();
        for (zone, thing) in catalogue.of_zone.iter().enumerate() {
            thing.iter().for_each(|&thing| things[thing as usize].1 = Some(Mover::Zone(zone)));
        }
        let areas = floors.chain(things).map(|(area, mover)| {
            let track = mover.and_then(|mover| timeline.track_of(mover));
            (timeline.swept(area, track), track)
        });
        let areas: Vec<_> = areas.collect();
        let mut spaces: Vec<Rect> = areas.iter().map(|(area, _)| *area).collect();
        for (space, floor) in spaces.iter_mut().zip(&footholds.all) {
            let up = -0.5 * scale.least_size.y * floor.falls.vector();
            *space = Rect { min: space.min + up, max: space.max + up };
        }
        let air = air.unwrap_or_else(|| OpenAir::everywhere(around, 0.5 * scale.unit));
        Self {
            neighbours: LazyLock::new(Box::new(move || air.neighbours(&spaces))),
            signs: catalogue
                .of_zone
                .iter()
                .map(|thing| sign_of(&catalogue.things, (*thing)?))
                .collect(),
            rooms: game.simulation.rooms.as_slice().into(),
            moves: moves_of(&course),
            cell: size.min_element().clamp(0.1 * scale.unit, scale.unit),
            unit: scale.unit,
            carriers: catalogue
                .things
                .iter()
                .filter(|thing| thing.is_carrier())
                .map(|thing| thing.bounds)
                .collect(),
            game,
            course,
            catalogue,
            footholds,
            areas,
        }
    }

    pub fn things(&self) -> &[Thing] {
        &self.catalogue.things
    }

    pub fn thing(&self, index: u32) -> &Thing {
        &self.things()[index as usize]
    }

    /// The door that a thing is, or that it is behind.
    pub fn door_of(&self, index: u32) -> Option<u32> {
        let thing = self.thing(index);
        thing.behind.map(|door| door as u32).or(thing.door.as_ref().map(|_| index))
    }

    pub fn site_of(&self, thing: u32) -> Site {
        self.footholds.all.len() as u32 + thing
    }

    /// `None` for a foothold.
    pub fn thing_at(&self, site: Site) -> Option<u32> {
        site.checked_sub(self.footholds.all.len() as u32)
    }

    pub fn is_goal(&self, site: Site) -> bool {
        self.thing_at(site).is_some_and(|thing| self.thing(thing).is(Zone::Goal))
    }

    pub fn goals(&self) -> Vec<Site> {
        (self.site_of(0)..self.areas.len() as Site).filter(|&site| self.is_goal(site)).collect()
    }

    pub fn area(&self, site: Site) -> Rect {
        self.areas[site as usize].0
    }

    pub fn area_of(&self, row: &[Site]) -> Rect {
        row.iter().fold(Rect::EMPTY, |all, &site| all.union(self.area(site)))
    }

    /// Whether two sites are footholds, and the second goes on from the first.
    pub fn are_in_a_row(&self, one: Site, other: Site) -> bool {
        let [one, other] = [one, other].map(|site| self.footholds.all.get(site as usize));
        one.zip(other).is_some_and(|(one, other)| {
            (one.to, one.falls, one.solid) == (other.from, other.falls, other.solid)
        })
    }

    /// A site, with the footholds just beside it that are not reached.
    pub fn row_of(&self, site: Site, is_reached: &[bool]) -> Vec<Site> {
        let beside = [site.saturating_sub(1), site + 1].into_iter().filter(|&other| {
            self.are_in_a_row(other.min(site), other.max(site)) && !is_reached[other as usize]
        });
        [site].into_iter().chain(beside).collect()
    }

    /// Whether anything in an area can take a body further than its own moves do.
    pub fn has_carrier_in(&self, area: Rect, timeline: &Timeline) -> bool {
        let sweeps = timeline.tracks.iter().map(|track| track.sweep);
        sweeps.chain(self.carriers.iter().copied()).any(|other| gap(other, area) == Vec2::ZERO)
    }

    /// The foothold that is nearest to where a way leads.
    pub fn end_of_way(&self, way: &Thing) -> Option<Site> {
        let end = way.leads_to()?;
        (0..self.footholds.all.len() as Site)
            .min_by_key(|&site| gap(self.area(site), end).length().to_bits())
    }

    pub fn moves_in(&self, abilities: Abilities) -> Moves {
        let known = self.moves.iter().zip(0..).filter(|(name, _)| abilities.has_move(name));
        known.fold(0, |moves, (_, bit): (_, u32)| moves | 1 << bit)
    }

    pub fn abilities_with(&self, moves: Moves) -> Abilities {
        let absent = self.moves.iter().zip(0_u32..).filter(|(_, bit)| moves & 1 << bit == 0);
        absent.fold(self.course.actor.abilities, |all, (name, _)| all.without_move(name))
    }
}

fn sign_of(things: &[Thing], index: u32) -> Option<Sign> {
    match &things[index as usize] {
        thing if thing.door.is_some() => Some(Sign::Door(index)),
        thing if thing.changes_routes => Some(Sign::Pickup(index)),
        thing if thing.is(Zone::Checkpoint) => Some(Sign::Checkpoint(index)),
        thing => thing.is(Zone::Goal).then_some(Sign::Goal),
    }
}

fn zone_around(course: &Course, door: Entity) -> Option<PlacedZone> {
    let placed = course.solids.find(door)?;
    let area = catalogue::bounds(placed).inflate(KNOCK * course.actor.body.size.max_element());
    let mut zone = PlacedZone::new(Zone::Pickup, area.center(), area.size());
    zone.shuttle = placed.shuttle.cloned();
    Some(zone)
}

fn moves_of(Course { actor, rules, .. }: &Course) -> Vec<&'static str> {
    let active = Simulation::new(rules.clone()).moves_of(actor);
    let has_air_jump = rules.tuning().jump.air_jumps > 0 && actor.abilities.has(Ability::AirJump);
    let air_jump = has_air_jump.then_some(Ability::AirJump.name());
    air_jump
        .into_iter()
        .chain(
            active
                .iter()
                .map(|one| one.name)
                .filter(|name| rules.tuning().moves().ability(name).is_ok()),
        )
        .take(Moves::BITS as usize)
        .collect()
}
