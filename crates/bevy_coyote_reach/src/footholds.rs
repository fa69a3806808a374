//! The floors that the character has room to stand on, in short lengths.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Actor, Body, CardinalDir, PlacedSolid, Solids, Zones};

use crate::{Course, open_air::OpenAir, scale::Scale};

/// Footholds in a row are looked for together, up to this many.
pub(crate) const MOST_IN_A_ROW: usize = 12;

/// A vast world is cut into longer lengths, so that there are about this many at most.
const MOST: f32 = 200_000.0;
/// Where along a length the body is tried.
const SHARES: [f32; 5] = [0.5, 0.04, 0.96, 0.25, 0.75];

/// A length of floor, about as long as the character is tall, with room to stand and no hazard.
///
/// A solid that turns is one place. It has the floors that it starts with, and standing anywhere on
/// it reaches them all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foothold {
    /// Its left end to a character on it, where its solid stands at the start.
    pub from: Vec2,
    /// Its right end.
    pub to: Vec2,
    /// The solid that it is on.
    pub solid: Entity,
    /// The way that a character on it falls.
    pub falls: CardinalDir,
    /// Whether a route to it was found.
    pub is_reached: bool,
    /// Whether solids and hazards leave no gap at all between it and the start.
    pub is_walled_off: bool,
}

impl Foothold {
    /// Joins footholds that follow on in a straight line, and that `is_wanted`, for drawing.
    pub fn join(all: &[Self], is_wanted: impl Fn(&Self) -> bool) -> Vec<Self> {
        let mut joined: Vec<Self> = Vec::new();
        for next in all.iter().filter(|foothold| is_wanted(foothold)) {
            let is_in_line = |last: &Self| {
                let turn =
                    (last.to - last.from).normalize().perp_dot((next.to - next.from).normalize());
                (last.to, last.solid, last.is_reached, last.falls)
                    == (next.from, next.solid, next.is_reached, next.falls)
                    && turn.abs() < 1e-3
            };
            match joined.last_mut().filter(|last| is_in_line(last)) {
                Some(last) => last.to = next.to,
                None => joined.push(*next),
            }
        }
        joined
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::from_corners(self.from, self.to)
    }

    /// Its two ends, in the frame of a character on it.
    fn ends(&self) -> [Vec2; 2] {
        [self.from, self.to].map(|end| self.falls.to_body(end))
    }

    /// The highest point that is under a body between these sides, in that frame.
    fn top_under(&self, left: f32, right: f32) -> Option<f32> {
        let [from, to] = self.ends();
        let (left, right) = (left.max(from.x), right.min(to.x));
        let height = |x: f32| from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
        (left <= right).then(|| height(left).max(height(right)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Footholds {
    /// By gravity, and then from the bottom up, each floor from left to right.
    pub all: Vec<Foothold>,
    /// By the moving solid that they are on, if any, and by the cells that they cross.
    by_cell: HashMap<(Option<Entity>, IVec2), Vec<u32>>,
    shuttles: HashMap<Entity, Vec2>,
    /// Those on each solid that turns.
    turning: HashMap<Entity, Vec<u32>>,
    length: f32,
}

impl Footholds {
    pub fn of(course: &Course, scale: &Scale, air: Option<&OpenAir>) -> Self {
        let (tuning, mut body) = (course.rules.tuning(), course.actor.body);
        let (mut still, mut shuttles) = (course.solids.clone(), HashMap::new());
        let faces: Vec<_> =
            scale.gravities.iter().flat_map(|&falls| floor_faces(course, falls)).collect();
        let mut turning = HashMap::new();
        for solid in
            course.solids.iter().filter(|solid| solid.shuttle.is_some() || solid.turning.is_some())
        {
            still.remove(solid.entity);
            shuttles.insert(solid.entity, solid.position);
            turning.extend(solid.turning.map(|_| (solid.entity, Vec::new())));
        }
        let total: f32 = faces.iter().map(|face| face.from.distance(face.to)).sum();
        let length =
            if body.size == Vec2::ZERO { tuning.tile_size } else { body.size.max_element() }
                .max(total / MOST);
        body.size = scale.least_size;

        let mut hazards = Zones::default();
        for hazard in course.still_hazards() {
            let _ = hazards.add_placed(hazard.clone());
        }
        let mut footholds = Self { all: Vec::new(), by_cell: default(), shuttles, turning, length };
        for face in faces {
            let count = (face.from.distance(face.to) / length).round().max(1.0);
            let at = |index: f32| {
                if index == count { face.to } else { face.from.lerp(face.to, index / count) }
            };
            for index in 0..count as u32 {
                let mut foothold =
                    Foothold { from: at(index as f32), to: at(index as f32 + 1.0), ..face };
                let Rect { min, max } = foothold.bounds();
                let up = -0.5 * body.size.y * face.falls.vector();
                let room = Rect { min: min + up, max: max + up };
                foothold.is_walled_off = !footholds.shuttles.contains_key(&face.solid)
                    && air.is_some_and(|air| !air.touches(room));
                if footholds.shuttles.contains_key(&face.solid)
                    || has_room(&foothold, body.falling(face.falls), course, &still, &hazards)
                {
                    footholds.add(foothold);
                }
            }
        }
        footholds
    }

    fn add(&mut self, foothold: Foothold) {
        let shuttle = Some(foothold.solid).filter(|solid| self.shuttles.contains_key(solid));
        if let Some(on_solid) = self.turning.get_mut(&foothold.solid) {
            on_solid.push(self.all.len() as u32);
        } else {
            for cell in self.cells(foothold.bounds().inflate(self.slack())) {
                self.by_cell.entry((shuttle, cell)).or_default().push(self.all.len() as u32);
            }
        }
        self.all.push(foothold);
    }

    /// Visits those that an actor stands on. `position_of` finds a shuttle now.
    pub fn under(
        &self,
        actor: &Actor,
        position_of: impl FnOnce(Entity) -> Option<Vec2>,
        mut visit: impl FnMut(usize),
    ) {
        let Some(floor) = actor.grounded.entity() else { return };
        let falls = actor.body.falls;
        let faces_body = |index: &&u32| self.all[**index as usize].falls == falls;
        if let Some(on_solid) = self.turning.get(&floor) {
            return on_solid.iter().filter(faces_body).for_each(|&index| visit(index as usize));
        }
        let start = self.shuttles.get(&floor);
        let shift = start.and_then(|start| Some(start - position_of(floor)?)).unwrap_or_default();
        let (centre, half) = (falls.to_body(actor.position.0 + shift), 0.5 * actor.body.size);
        let (left, right, feet) = (centre.x - half.x, centre.x + half.x, centre.y - half.y);
        let (left, right) = (left - 0.1 * self.slack(), right + 0.1 * self.slack());
        for cell in
            self.cells(falls.rect_to_world(Rect { min: vec2(left, feet), max: vec2(right, feet) }))
        {
            for &index in self
                .by_cell
                .get(&(start.map(|_| floor), cell))
                .into_iter()
                .flatten()
                .filter(faces_body)
            {
                if self.all[index as usize]
                    .top_under(left, right)
                    .is_some_and(|top| (top - feet).abs() <= self.slack())
                {
                    visit(index as usize);
                }
            }
        }
    }

    fn slack(&self) -> f32 {
        0.01 * self.length
    }

    fn cells(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let [first, last] =
            [area.min, area.max].map(|corner| (corner / (2.0 * self.length)).floor().as_ivec2());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
    }
}

fn floor_faces(course: &Course, falls: CardinalDir) -> Vec<Foothold> {
    let steepest = (course.rules.tuning().ground.max_slope + 0.05).to_radians();
    let mut faces = Vec::new();
    for PlacedSolid { entity, solid, position, .. } in course.solids.iter() {
        let pieces =
            solid.layers().intersects(course.actor.body.blocked_by).then(|| solid.joined_pieces());
        let bears = |side: CardinalDir| side == falls.opposite();
        for piece in pieces
            .into_iter()
            .flatten()
            .filter(|piece| piece.is_ladder || piece.one_way_side.is_none_or(bears))
        {
            // Anticlockwise, the edges that face up run leftwards.
            for (to, from) in piece.edges() {
                let (from, to) = (position + from, position + to);
                let along = falls.to_body(to - from);
                if along.x > 0.0 && ops::atan2(along.y.abs(), along.x) <= steepest {
                    faces.push(Foothold {
                        from,
                        to,
                        solid: entity,
                        falls,
                        is_reached: false,
                        is_walled_off: false,
                    });
                }
            }
        }
    }
    let key = |face: &Foothold| {
        let [from, to] = face.ends();
        [from.y, from.x, to.x, to.y]
    };
    faces.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
    faces
}

/// Whether a body that is put on it anywhere stays there, unharmed.
fn has_room(
    foothold: &Foothold,
    body: Body,
    course: &Course,
    solids: &Solids,
    hazards: &Zones,
) -> bool {
    let [from, to] = foothold.ends();
    let (half, rise) = (0.5 * body.size, to.y - from.y);
    // On a slope only the uphill corner touches. On the level, any part of the soles may.
    let sides: &[f32] = if rise == 0.0 { &[0.0, -1.0, 1.0] } else { &[-rise.signum()] };
    let slack = 0.005 * body.size.max_element().max(to.x - from.x);
    let mut places = SHARES.iter().flat_map(|&share| {
        sides.iter().map(move |side| {
            body.falls.to_world(from.lerp(to, share) + vec2(side * half.x, half.y))
        })
    });
    places.any(|place| {
        let mut actor = Actor::new(body, place);
        actor.settle(&course.rules, solids);
        actor.grounded.is_grounded()
            && actor.position.abs_diff_eq(place, slack)
            && !hazards.any_in(Rect::from_center_size(actor.position.0, 0.999 * body.world_size()))
    })
}
