//! Drawing on whole pixels.
//!
//! A rider and its platform, each rounded alone, would cross to the next pixel in different frames.
//! So a rider is placed a whole number of pixels from its *anchor*: the thing that moves it.

use std::ops::ControlFlow;

use bevy::{
    ecs::{entity::EntityHashMap, query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    body::{Body, Grounded, carry::CarriedBy},
    character::state::CharacterState,
    ecs::transform::show::{Progress, between_ticks},
    position::{Position, Stride, sync::TransformSync},
    solid::{Solid, index::Solids},
};

/// A pixel is kept until the true place is this far from it, so that rounding errors cannot make a
/// body flicker between two.
const FARTHEST_FROM_PIXEL: f32 = 0.5 + 1.0 / 64.0;
/// Ends a loop of things that carry each other.
const LONGEST_CHAIN: usize = 64;

/// Where each body and moving solid is drawn. It exists only if the game asks for whole pixels.
#[derive(Resource)]
pub(crate) struct PixelGrid {
    pixel: f32,
    snaps: EntityHashMap<Snap>,
    last_snaps: EntityHashMap<Snap>,
}

/// In pixels.
struct Snap {
    /// On each axis, what `steps` is counted from. `None` is the origin.
    anchors: [Option<Entity>; 2],
    steps: Vec2,
    to_corner: Vec2,
}

impl PixelGrid {
    pub fn new(pixel: f32) -> Self {
        Self { pixel, snaps: default(), last_snaps: default() }
    }

    pub(super) fn place_of(&self, entity: Entity) -> Option<Vec2> {
        let snap = self.snaps.get(&entity)?;
        let corner = [0, 1].map(|axis| {
            let anchor = |snap: &&Snap| self.snaps.get(&snap.anchors[axis]?);
            let chain = std::iter::successors(Some(snap), anchor).take(LONGEST_CHAIN);
            chain.map(|snap| snap.steps[axis]).sum()
        });
        Some((Vec2::from(corner) - snap.to_corner) * self.pixel)
    }

    /// Where to draw something that nothing moves.
    pub(super) fn nearest(&self, place: Vec2, body: Option<&Body>, solid: Option<&Solid>) -> Vec2 {
        let to_corner = self.to_corner(body, solid);
        (round(place / self.pixel + to_corner) - to_corner) * self.pixel
    }

    /// It is the edges that belong on whole pixels, so an odd size has its centre on a half.
    fn to_corner(&self, body: Option<&Body>, solid: Option<&Solid>) -> Vec2 {
        let corner = body.map(|body| -0.5 * body.world_size());
        let corner = corner.or(solid.map(|solid| solid.bounds().min)).unwrap_or_default();
        0.5 * round(2.0 * corner / self.pixel)
    }
}

/// Unlike `Vec2::round`, this treats a half alike on both sides of the origin.
fn round(value: Vec2) -> Vec2 {
    (value + 0.5).floor()
}

#[derive(QueryData)]
pub(crate) struct Drawn {
    entity: Entity,
    shown: &'static TransformSync,
    position: &'static Position,
    stride: &'static Stride,
    body: Option<&'static Body>,
    solid: Option<&'static Solid>,
    grounded: Option<&'static Grounded>,
    carried_by: Option<&'static CarriedBy>,
    character: Option<&'static CharacterState>,
}

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    drawn: Query<'w, 's, Drawn>,
    links: Query<'w, 's, &'static ChildOf>,
    solids: Res<'w, Solids>,
}

impl<'s> Scene<'_, 's> {
    fn anchor_of(&self, thing: &DrawnItem) -> Option<DrawnItem<'_, 's>> {
        let anchor = if thing.shown.is_led_by_transform() {
            self.links.iter_ancestors(thing.entity).find(|&parent| self.drawn.contains(parent))
        } else {
            (thing.carried_by.map(|link| link.carrier))
                .or_else(|| thing.grounded?.entity())
                .or_else(|| self.held_by(thing))
        };
        self.drawn.get(anchor?).ok()
    }

    /// The moving ladder or ledge that a character holds on to.
    fn held_by(&self, thing: &DrawnItem) -> Option<Entity> {
        thing.character.filter(|character| character.is_holding_on())?;
        let around = Rect::from_center_size(thing.position.0, 1.1 * thing.body?.world_size());
        // What moves least like the character is not what it holds, and nor is what stands still.
        let (motion, mut held) = (thing.stride.motion(), None);
        let mut least_difference = motion.length();
        let _ = self.solids.visit_moving(around, None, |placed| {
            let difference = placed.motion().distance(motion);
            if difference < least_difference && placed.entity != thing.entity {
                (held, least_difference) = (Some(placed.entity), difference);
            }
            ControlFlow::Continue(())
        });
        held
    }
}

pub(crate) fn snap_to_pixels(grid: ResMut<PixelGrid>, progress: Progress, scene: Scene) {
    let (grid, progress) = (grid.into_inner(), progress.get());
    std::mem::swap(&mut grid.snaps, &mut grid.last_snaps);
    grid.snaps.clear();
    for thing in &scene.drawn {
        let snap = snap(grid, &thing, scene.anchor_of(&thing).as_ref(), progress);
        grid.snaps.insert(thing.entity, snap);
    }
}

fn snap(grid: &PixelGrid, thing: &DrawnItem, anchor: Option<&DrawnItem>, progress: f32) -> Snap {
    let corner_of = |thing: &DrawnItem, progress: f32| {
        let place = between_ticks(thing.position.0, thing.stride, thing.body.is_some(), progress);
        place / grid.pixel + grid.to_corner(thing.body, thing.solid)
    };
    // The game draws what its `Transform` leads, and does so at the last tick.
    let corner = corner_of(thing, if thing.shown.is_led_by_transform() { 1.0 } else { progress });
    let last = grid.last_snaps.get(&thing.entity);
    let [(x_anchor, x), (y_anchor, y)] = [0, 1].map(|axis| {
        // A rider that a still wall holds back must be as still as that wall.
        let is_left_behind = |anchor: &DrawnItem| {
            thing.stride.motion()[axis] == 0.0 && anchor.stride.motion()[axis] != 0.0
        };
        let anchor = anchor.filter(|anchor| !is_left_behind(anchor));
        let offset = anchor
            .map_or(corner, |anchor| corner_of(thing, progress) - corner_of(anchor, progress));
        let anchor = anchor.map(|anchor| anchor.entity);
        let kept = last.filter(|last| last.anchors[axis] == anchor).map(|last| last.steps[axis]);
        let kept = kept.filter(|steps| (offset[axis] - steps).abs() <= FARTHEST_FROM_PIXEL);
        (anchor, kept.unwrap_or(round(offset)[axis]))
    });
    let to_corner = grid.to_corner(thing.body, thing.solid);
    Snap { anchors: [x_anchor, y_anchor], steps: vec2(x, y), to_corner }
}
