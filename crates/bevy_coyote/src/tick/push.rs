//! Characters push crates. A push only sets a crate's speed, and the solver then moves it.

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    body::view::BodyView,
    character::{Character, state::CharacterState},
    geometry::{cardinal::CardinalDir, face::Side},
    solid::index::Solids,
    tick::{
        IsFree,
        bodies::{Bodies, WorldBodies},
        body_query::BodyQuery,
        floor_resolve::walk,
    },
    tuning::{rule_book::RuleBook, rules::Rules},
};

/// One tick's pushes. Between ticks, the lists are kept only for their memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pushes {
    waiting: Vec<Push>,
    taken: Vec<Push>,
}

#[derive(Clone, Copy, Debug)]
struct Push {
    target: Entity,
    /// The frame that `side` is in: that of the pusher, until the crate takes it.
    frame: CardinalDir,
    side: f32,
    /// Towards that side. It is in the world, until the crate takes it relative to its floor.
    speed: f32,
    /// The pusher's top speed of pushing, which decides a contest.
    strength: f32,
    /// How many crates it can move, with this one.
    count: u32,
    /// Whether the pusher could step onto the crate instead.
    is_low: bool,
    is_touching: bool,
    /// A pusher that is a crate too, and its own speed. It holds its ground with the same strength.
    pusher: Option<(Entity, f32)>,
}

/// A crate in a body's way.
struct Ahead {
    entity: Entity,
    gap: f32,
    bounds: Rect,
}

impl Pushes {
    /// Notes the crates that a character walks into.
    #[inline]
    pub fn add(&mut self, body: &BodyView, input: f32, rules: &Rules, solids: &Solids) {
        let (run, side) = (&rules.tuning.run, input.signum());
        let fastest = run.speed * run.push * body.grounded.surface().run_speed;
        let speed = body.velocity.x * side;
        if input == 0.0 || fastest <= 0.0 || !body.grounded.is_grounded() {
            return;
        }
        let ahead = crates_ahead(body, side * speed.max(fastest) * rules.dt, rules, solids);
        for ahead in ahead.iter().filter(|ahead| ahead.gap == 0.0 || ahead.gap < speed * rules.dt) {
            let step = walk::step_height(body, rules);
            let lip = ahead.bounds.max.y - (body.position.y - 0.5 * body.body.legal_size().y);
            let speed = (speed - ahead.gap / rules.dt).min(fastest);
            let own =
                body.entity.filter(|&own| solids.get(own).is_some_and(|own| own.is_pushable()));
            self.waiting.extend((ahead.bounds.height() > step).then_some(Push {
                target: ahead.entity,
                frame: body.frame(),
                side,
                speed: speed + side * body.grounded.velocity().x,
                strength: fastest,
                count: run.push_count,
                is_low: lip <= step,
                is_touching: ahead.gap == 0.0,
                pusher: own.map(|own| (own, speed)),
            }));
        }
    }

    /// Passes each push along its row, and gives the crates their velocities.
    pub fn apply(&mut self, bodies: &mut impl Bodies, solids: &Solids) {
        while !self.waiting.is_empty() {
            let mut next = Vec::new();
            for push in self.waiting.drain(..) {
                bodies.with(push.target, |body, rules| {
                    pass_on(push, body, rules, solids, &mut self.taken, &mut next);
                });
            }
            merge(&mut next);
            self.waiting.append(&mut next);
        }

        self.taken.sort_unstable_by_key(|push| push.target);
        let is_pushed = |entity| {
            let first = self.taken.partition_point(|push| push.target < entity);
            self.taken[first..]
                .iter()
                .take_while(|push| push.target == entity)
                .any(|push| push.speed > 0.0)
        };
        for pushes in self.taken.chunk_by(|a, b| a.target == b.target) {
            let Some(push) = net_velocity(pushes) else { continue };
            bodies.with(pushes[0].target, |body, _| {
                // A crate that was kicked the same way is not held back.
                let is_faster = body.velocity.x * push > push * push;
                if !is_faster && !body.grounded.entity().is_some_and(is_pushed) {
                    body.velocity.x = push;
                }
            });
        }
        self.taken.clear();
    }
}

/// The hardest push from each side counts, so that the order of the pushers does not.
fn net_velocity(pushes: &[Push]) -> Option<f32> {
    let [left, right] = [-1.0, 1.0].map(|side| {
        let from_side = pushes.iter().filter(|push| push.side == side);
        from_side
            .map(|push| vec2(push.speed, push.strength))
            .reduce(Vec2::max)
            .map(|most| (most.x.max(0.0), most.y))
    });
    match (left, right) {
        (Some((to_left, left)), Some((to_right, right))) => {
            Some((right - left).clamp(-to_left, to_right))
        }
        _ => left
            .map(|(speed, _)| -speed)
            .or(right.map(|(speed, _)| speed))
            .filter(|&push| push != 0.0),
    }
}

fn pass_on(
    given: Push,
    body: &BodyView,
    rules: &Rules,
    solids: &Solids,
    taken: &mut Vec<Push>,
    next: &mut Vec<Push>,
) {
    // A crate is pushed only along its own floor.
    let side = body.frame().to_body(given.frame.to_world(vec2(given.side, 0.0))).x;
    let push = Push { frame: body.frame(), side, ..given };
    // A crate that goes down a slope gets lower than its pusher, and must not turn into a step.
    let is_step = push.is_low && body.state.last_speed * push.side <= 0.0;
    let is_on_its_way = !push.is_touching && body.velocity.x * push.side < 0.0;
    if side == 0.0 || body.is_frozen || is_step || is_on_its_way {
        return;
    }
    let speed = push.speed - push.side * body.grounded.velocity().x;
    taken.push(Push { speed, ..push });
    taken.extend(push.pusher.map(|(target, speed)| Push { target, speed, ..given }));
    if push.count > 1 {
        let row =
            crates_ahead(body, push.side * speed.max(push.strength) * rules.dt, rules, solids);
        let row = row.iter().filter(|ahead| ahead.gap == 0.0 || ahead.gap < speed * rules.dt);
        next.extend(row.map(|ahead| Push {
            target: ahead.entity,
            speed: push.speed - ahead.gap / rules.dt,
            count: push.count - 1,
            is_low: false,
            is_touching: ahead.gap == 0.0,
            pusher: None,
            ..push
        }));
    }
}

/// Leaves one push for each crate and side. A wall of crates would otherwise be pushed along each
/// path through it.
fn merge(pushes: &mut Vec<Push>) {
    let key = |push: &Push| (push.target, push.frame, push.side > 0.0, push.count);
    pushes.sort_unstable_by_key(key);
    pushes.dedup_by(|other, kept| {
        let is_same = key(other) == key(kept);
        if is_same {
            kept.is_touching |= other.is_touching;
            (kept.speed, kept.strength) =
                (kept.speed.max(other.speed), kept.strength.max(other.strength));
        }
        is_same
    });
}

/// The crates that a body would meet first. Uphill, that may be the underside of a long one.
fn crates_ahead(
    body: &BodyView,
    across: f32,
    rules: &Rules,
    solids: &Solids,
) -> SmallVec<[Ahead; 2]> {
    let mut nearby = body.nearby(rules, solids);
    let across = across.clamp(-nearby.size.max_element(), nearby.size.max_element());
    let gradient = body.grounded.normal().map_or(0.0, |normal| -normal.x / normal.y);
    let (from, motion) = (*body.position, vec2(across, (across * gradient).max(0.0)));
    nearby.rewound = true;
    nearby.gather(from, motion.abs());
    let walls = nearby.parts.iter().filter_map(|part| {
        let (share, face) = nearby.cast(part, from, motion)?;
        (nearby.side(&face) != Side::Floor).then_some((part, share * across.abs()))
    });
    let nearest = walls.clone().map(|(_, gap)| gap).fold(f32::INFINITY, f32::min);
    let first =
        walls.filter(|(part, gap)| part.placed.is_pushable() && *gap <= nearest + nearby.skin().x);
    let ahead = first.map(|(part, gap)| Ahead {
        entity: part.placed.entity,
        gap: if gap <= nearby.skin().x { 0.0 } else { gap },
        bounds: part.bounds,
    });
    ahead.collect()
}

pub(crate) fn system(
    book: RuleBook,
    solids: Res<Solids>,
    mut bodies: ParamSet<(
        Query<(BodyQuery, &CharacterState), (With<Character>, IsFree)>,
        WorldBodies,
    )>,
    mut pushes: Local<Pushes>,
) {
    for (mut body, character) in &mut bodies.p0() {
        let rules = book.of(body.own_rules);
        body.with_view(|body| pushes.add(body, character.input.x, rules, &solids));
    }
    pushes.apply(&mut bodies.p1(), &solids);
}
