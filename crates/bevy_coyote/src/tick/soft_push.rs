//! Overlapping bodies ease apart. This only adds to a body's move, which is then swept as usual.

use bevy::prelude::*;

use crate::{
    body::{carry::CarriedBy, soft_push::SoftPush, view::BodyView},
    geometry::{bvh::Bvh, cardinal::CardinalDir, layers::Layers},
    tick::body_query::BodyQuery,
    tuning::{rule_book::RuleBook, rules::Rules},
};

/// This share of the two half widths is added to an overlap, so that the easing comes to an end.
const LEAST_DEPTH: f32 = 0.05;
/// No body walks further into another than this share of their half widths, however heavy it is.
const MOST_DEPTH: f32 = 0.9;

/// The bodies that push softly. Between ticks, it is kept only for its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    members: Vec<Member>,
    tree: Bvh,
}

#[derive(Clone, Debug)]
struct Member {
    entity: Entity,
    /// The frame that the rest is in.
    frame: CardinalDir,
    centre: Vec2,
    size: Vec2,
    /// Its own sideways move in this tick.
    advance: f32,
    weight: f32,
    layers: Layers,
    gives_way_to: Layers,
    /// The share of an overlap that one tick eases.
    ease: f32,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    /// Adds a body that has been through `Integrate`.
    pub fn add(&mut self, entity: Entity, body: &BodyView, push: &SoftPush, rules: &Rules) {
        let ease = 1.0 - rules.keep.soft_push;
        let is_held = body.is_frozen || body.state.is_towed || ease == 0.0;
        let centre = if body.is_frozen { body.stride.to } else { body.stride.from };
        if body.stride.ends_at(*body.position) {
            self.members.push(Member {
                entity,
                frame: body.frame(),
                centre,
                size: body.body.legal_size(),
                advance: body.stride.to.x - centre.x,
                weight: push.legal_weight(),
                layers: body.body.layers,
                gives_way_to: if is_held { Layers::NONE } else { push.layers },
                ease,
            });
        }
    }

    /// Each body whose move changes, with its new sideways move. Give those to [`redirect`].
    pub fn moves(&mut self) -> impl Iterator<Item = (Entity, f32)> {
        self.tree.rebuild(self.members.iter().map(|one| one.frame.rect_to_world(one.area())));
        let Self { members, tree } = &*self;
        members.iter().filter_map(|one| {
            // The hardest push from each side counts, so that the order of the bodies does not.
            let (mut left, mut right, mut kept) = (0.0_f32, 0.0_f32, one.advance.abs());
            let way = Rect::from_center_size(one.centre + Vec2::X * one.advance, one.size);
            tree.search(one.frame.rect_to_world(one.area().union(way)), |other| {
                if let Some((push, most)) = one.meet(&members[other].seen_in(one.frame)) {
                    (left, right, kept) = (left.min(push), right.max(push), kept.min(most));
                }
            });
            let across = kept.copysign(one.advance) + (left + right);
            (across != one.advance).then_some((one.entity, across))
        })
    }
}

impl Member {
    fn area(&self) -> Rect {
        Rect::from_center_size(self.centre, self.size)
    }

    #[inline]
    fn seen_in(&self, frame: CardinalDir) -> Self {
        let turn = self.frame.seen_by(frame);
        let (centre, size) = (turn.to_world(self.centre), turn.turn_size(self.size));
        Self { frame, centre, size, advance: turn.to_world(vec2(self.advance, 0.0)).x, ..*self }
    }

    /// -1 if it is to the left of the other, or is to go that way, and otherwise 1.
    fn side_of(&self, other: &Self) -> f32 {
        let sign = |is_more: bool| if is_more { 1.0 } else { -1.0 };
        let across = |one: &Self| [one.centre.x, one.advance];
        let rest = |one: &Self| ([one.centre.y, one.size.x, one.size.y, one.weight], one.entity);
        match across(self) == across(other) {
            // These say nothing of left and right, so they pick the one that goes outwards.
            true => sign(rest(self) > rest(other)) * sign(self.centre.x >= 0.0),
            false => sign(across(self) > across(other)),
        }
    }

    /// How far the other pushes this one, and how far it lets this one go by itself.
    fn meet(&self, other: &Self) -> Option<(f32, f32)> {
        let reach = 0.5 * (self.size + other.size);
        let depth = reach - (self.centre - other.centre).abs();
        let is_level = depth.y > LEAST_DEPTH * reach.y;
        if !is_level || self.entity == other.entity || !self.gives_way_to.intersects(other.layers) {
            return None;
        }
        let is_mutual = other.gives_way_to.intersects(self.layers);
        let share = if is_mutual { other.weight / (self.weight + other.weight) } else { 1.0 };
        let away = self.side_of(other);
        let (depth, gap) = (depth.x.max(0.0), (-depth.x).max(0.0));
        let push = share * depth.min((depth + LEAST_DEPTH * reach.x) * self.ease);
        // Without this, bodies that all run at one spot would overcome the push. Going only half of
        // the way there leaves the rest to the other.
        let deepest = reach.x * (1.0 - share).min(MOST_DEPTH);
        let most = gap + 0.5 * (deepest - depth).max(0.0);
        Some((push * away, if self.advance * away < 0.0 { most } else { f32::INFINITY }))
    }
}

/// Replaces the sideways part of the move that `Integrate` made.
pub(crate) fn redirect(body: &mut BodyView, across: f32) {
    body.stride.to.x = body.stride.from.x + across;
    body.position.x = body.stride.to.x;
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<(BodyQuery, &SoftPush), Without<CarriedBy>>,
    mut crowd: Local<Crowd>,
) {
    crowd.clear();
    for (mut body, push) in &mut bodies {
        let (entity, rules) = (body.entity, book.of(body.own_rules));
        body.with_view(|body| crowd.add(entity, body, push, rules));
    }
    for (entity, across) in crowd.moves() {
        if let Ok((mut body, _)) = bodies.get_mut(entity) {
            body.with_view(|body| redirect(body, across));
        }
    }
}
