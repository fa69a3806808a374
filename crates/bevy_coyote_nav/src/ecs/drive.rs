//! Plays each character's plan, and has it think when that runs out or goes wrong.

use std::mem::discriminant;

use bevy::prelude::*;
use bevy_coyote::{ActorQuery, ActorQueryItem, Solids, prelude::*};

use super::{
    cache::Cache,
    sight::{Map, Sight},
};
use crate::{
    Destination, NavStatus, Navigation, Navigator,
    agent::{Agent, goal::Order, route::Router, safety::Care},
    area::touches,
    destination::Aim,
    navigator::{Memory, Request},
    trial::{pilot::Pilot, state::State, timeline::Timeline},
};

/// A character that is further than this from its plan, in units, thinks again: on the ground, and
/// in a flight.
const LEEWAY: [f32; 2] = [0.2, 0.002];
/// One with no destination looks where it is once in this many ticks.
const IDLE_TICKS: u32 = 8;

type Driven<'a> = (
    Entity,
    &'a Position,
    Option<&'a Destination>,
    &'a mut Navigator,
    (Has<Frozen>, Has<CarriedBy>),
);

pub(super) fn drive(
    (navigation, solids): (Res<Navigation>, Res<Solids>),
    mut cache: ResMut<Cache>,
    sight: Sight,
    mut characters: Query<Driven, With<Character>>,
    mut bodies: ParamSet<(Query<ActorQuery>, Query<&mut Intent>)>,
) {
    let Cache { scene, changes, run, graphs } = &mut *cache;
    let (mut inputs, actors) = (Vec::new(), bodies.p0());
    for (entity, position, destination, mut navigator, (is_frozen, is_carried)) in &mut characters {
        let Some(nav) = navigation.graph_of(&navigator) else { continue };
        let (Navigator { status, memory }, unit) = (&mut *navigator, nav.graph.profile.gait.unit);
        let is_held = is_frozen || is_carried || !position.is_finite();
        let is_in_flight = memory.plan.is_flight && !memory.plan.rest().is_empty() && !is_carried;
        let is_idle = destination.is_none() && !is_in_flight;
        let is_new = note_request(memory, destination, position.0, &sight, unit);
        memory.is_doubtful |=
            is_new && !is_in_flight || !is_idle && is_off_plan(memory, position.0, changes, unit);

        let only_looks = is_idle || is_held;
        let is_due =
            if only_looks { navigation.tick % IDLE_TICKS == 1 } else { memory.is_doubtful };
        if is_due
            && position.is_finite()
            && let Ok(actor) = actors.get(entity)
        {
            let (timeline, routes, reports) =
                graphs.entry(nav.id).or_default().live(nav, scene, &solids, *run);
            let (state, survey) = (state_of(&actor, memory, timeline), &*nav.survey);
            let pilot = Pilot::new(timeline, &nav.graph);
            let router = Router::new(&nav.graph, routes, &scene.movers);
            let (loose, tick, care) = (&scene.loose[..], navigation.tick, Care::Full);
            let mut agent = Agent { pilot, router, survey, memory, reports, loose, tick, care };
            if only_looks {
                agent.locate(&state);
            } else {
                *status = agent.think(
                    state,
                    order_of(destination, &sight, Map { nav, scene, seeker: position.0 }),
                    *status,
                );
                memory.is_doubtful = false;
            }
        }
        match () {
            () if is_idle && *status == NavStatus::Idle => continue,
            () if is_idle => {
                (*status, *memory) = (NavStatus::Idle, Memory { graph: memory.graph, ..default() })
            }
            () if is_held => {
                *status = NavStatus::Waiting;
                continue;
            }
            () => memory.input = memory.plan.advance(),
        }
        inputs.push((entity, memory.input, &nav.graph.profile.buttons));
    }
    let mut intents = bodies.p1();
    for (entity, input, buttons) in inputs {
        intents
            .get_mut(entity)
            .into_iter()
            .for_each(|mut intent| input.write(&mut intent, buttons));
    }
}

/// Says whether the destination is a new one, and not the same target a little further on.
fn note_request(
    memory: &mut Memory,
    destination: Option<&Destination>,
    position: Vec2,
    sight: &Sight,
    unit: f32,
) -> bool {
    let request = destination.map(|&Destination { aim, distance }| {
        let place = match aim {
            Aim::Point(point) => Some(point),
            Aim::Entity(entity) | Aim::Away(entity) => sight.zones.position_of(entity),
            // So one that is teleported starts again, around its new place.
            Aim::Wander => None,
        };
        Request { kind: discriminant(&aim), place: place.unwrap_or(position), distance }
    });
    let is_same =
        std::mem::replace(&mut memory.order, request).zip(request).is_some_and(|(old, new)| {
            let has_leapt = old.place.distance(new.place)
                > if memory.home.is_some() { 4.0 } else { 1.0 } * unit;
            old.kind == new.kind
                && !has_leapt
                && (memory.home.is_none() || old.distance.to_bits() == new.distance.to_bits())
        });
    if !is_same {
        (memory.goal, memory.home) = (None, None);
    }
    !is_same
}

fn is_off_plan(memory: &Memory, position: Vec2, changes: &[Rect], unit: f32) -> bool {
    let (plan, leeway) = (&memory.plan, LEEWAY[usize::from(memory.plan.is_flight)] * unit);
    let is_changed = |change: &Rect| {
        plan.rest()
            .iter()
            .any(|step| touches(*change, crate::area::point(step.position).inflate(4.0 * unit)))
    };
    plan.rest().is_empty()
        || plan.expected().is_some_and(|expected| !expected.abs_diff_eq(position, leeway))
        || changes.iter().any(is_changed)
}

fn state_of(actor: &ActorQueryItem, memory: &Memory, timeline: &Timeline) -> State {
    let mut state = State { input: memory.input, ..State::new(actor.to_actor()) };
    state.actor.contacts = None;
    state.is_afloat =
        timeline.world.zones.any_in(state.bounds()) && timeline.hints(&state).is_resting;
    state.air_ticks = if state.is_supported() { 0 } else { u32::MAX };
    state.floor_speed = state.actor.body.falls.to_body(state.actor.grounded.velocity()).x;
    state
}

fn order_of(destination: Option<&Destination>, sight: &Sight, map: Map) -> Order {
    let Some(&Destination { aim, distance }) = destination else {
        return Order::Stay(NavStatus::Moving);
    };
    // This turns NaN into zero too.
    let distance = distance.max(0.0);
    let order = match aim {
        Aim::Point(point) => point
            .is_finite()
            .then(|| Order::Seek { target: sight.point(point, None, map), distance }),
        Aim::Entity(entity) => {
            sight.entity(entity, map).map(|target| Order::Seek { target, distance })
        }
        Aim::Away(entity) => sight
            .zones
            .position_of(entity)
            .filter(|at| at.is_finite())
            .map(|threat| Order::Flee { threat, distance }),
        Aim::Wander => Some(Order::Wander { distance }),
    };
    order.unwrap_or(Order::Stay(NavStatus::TargetLost))
}
