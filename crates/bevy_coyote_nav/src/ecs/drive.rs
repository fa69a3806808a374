//! Plays each character's plan, and has it think when that runs out or goes wrong.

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
    navigator::Memory,
    trial::{
        pilot::Pilot,
        state::{Input, State},
        timeline::Timeline,
    },
};

/// A character that is further than this from its plan, in units, thinks again: on the ground, and
/// in a flight.
const LEEWAY: [f32; 2] = [0.2, 0.002];
/// One with no destination looks where it is once in this many ticks.
const IDLE_TICKS: u32 = 8;

type IsActive = (With<Character>, Without<Frozen>, Without<CarriedBy>);

pub(super) fn drive(
    (navigation, solids): (Res<Navigation>, Res<Solids>),
    mut cache: ResMut<Cache>,
    sight: Sight,
    mut characters: Query<(Entity, &Position, Option<&Destination>, &mut Navigator), IsActive>,
    mut bodies: ParamSet<(Query<ActorQuery>, Query<&mut Intent>)>,
) {
    let Cache { scene, changes, run, graphs } = &mut *cache;
    let (mut inputs, actors) = (Vec::new(), bodies.p0());
    for (entity, position, destination, mut navigator) in &mut characters {
        let Some(nav) = navigation.graph_of(&navigator) else { continue };
        let (Navigator { status, memory }, unit) = (&mut *navigator, nav.graph.profile.gait.unit);
        let is_idle =
            destination.is_none() && (!memory.plan.is_flight || memory.plan.rest().is_empty());
        let is_new = note_order(memory, destination, &sight, unit);
        let must_think = match is_idle {
            true => navigation.tick % IDLE_TICKS == 0 || memory.is_doubtful,
            false => {
                is_new && !memory.plan.is_flight || is_off_plan(memory, position.0, changes, unit)
            }
        };
        if let Some(actor) =
            must_think.then(|| actors.get(entity).ok()).flatten().filter(|_| position.is_finite())
        {
            let (timeline, routes, reports) =
                graphs.entry(nav.id).or_default().live(nav, scene, &solids, *run);
            let state = state_of(&actor, memory, timeline);
            let order = order_of(destination, &sight, Map { nav, scene });
            let (pilot, router) =
                (Pilot::new(timeline, &nav.graph), Router::new(&nav.graph, routes, &scene.movers));
            let (survey, loose, tick) = (&*nav.survey, &scene.loose[..], navigation.tick);
            let mut agent =
                Agent { pilot, router, survey, memory, reports, loose, tick, care: Care::Full };
            if is_idle {
                agent.locate(&state);
            } else {
                *status = agent.think(state, order, *status);
            }
            memory.is_doubtful = false;
        }
        if is_idle && std::mem::replace(status, NavStatus::Idle) == NavStatus::Idle {
            continue;
        }
        if is_idle {
            *memory = Memory { graph: memory.graph, ..default() };
        }
        memory.input = memory.plan.advance();
        inputs.push((entity, memory.input, &nav.graph.profile.buttons));
    }
    let mut intents = bodies.p1();
    for (entity, input, buttons) in inputs {
        intents
            .get_mut(entity)
            .into_iter()
            .for_each(|mut intent| Input::write(input, &mut intent, buttons));
    }
}

/// Says whether the destination is a new one, and not the same target a little further on.
fn note_order(
    memory: &mut Memory,
    destination: Option<&Destination>,
    sight: &Sight,
    unit: f32,
) -> bool {
    let order = destination.map(|&Destination { aim, distance }| match aim {
        Aim::Point(point) => (0, point, distance),
        Aim::Entity(entity) => (1, sight.zones.position_of(entity).unwrap_or_default(), distance),
        Aim::Away(entity) => (2, sight.zones.position_of(entity).unwrap_or_default(), distance),
        Aim::Wander => (3, memory.home.unwrap_or_default(), distance),
    });
    let old = std::mem::replace(&mut memory.order, order);
    if old.map(|order| order.0) != order.map(|order| order.0) {
        (memory.goal, memory.home) = (None, None);
        return true;
    }
    old.zip(order).is_some_and(|(old, new)| new.0 != 3 && old.1.distance(new.1) > unit)
}

fn is_off_plan(memory: &Memory, position: Vec2, changes: &[Rect], unit: f32) -> bool {
    let (plan, leeway) = (&memory.plan, LEEWAY[usize::from(memory.plan.is_flight)] * unit);
    let is_changed = |change: &Rect| {
        plan.rest()
            .iter()
            .any(|step| touches(*change, crate::area::point(step.position).inflate(4.0 * unit)))
    };
    memory.is_doubtful
        || plan.rest().is_empty()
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
