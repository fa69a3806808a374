//! The leaps that are worth trying from one spot to another.

use bevy::prelude::*;

use crate::{
    graph::Footing,
    trial::{
        gait::Gait,
        leap::{Leap, Start, Tricks},
    },
};

/// One that a character can jump onto from a spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    /// The centre of a character that lands on it.
    pub position: Vec2,
    /// The same at the top of the throw, from the spot.
    pub peak: Vec2,
    /// The way to run onto it, if it is next to the spot.
    pub side: Option<i8>,
}

/// What decides the leaps that are worth trying from one spot to another.
pub(super) struct Hop {
    pub offset: Vec2,
    /// Towards the target: -1 or 1.
    pub way: i8,
    pub source: Footing,
    /// The ways in which a run from the source is the right one to its floor's end.
    pub runs: Vec<i8>,
    /// The sides on which the target's floor ends, the nearer first.
    pub open_sides: Vec<i8>,
    pub is_solid: bool,
    /// How much higher a jump may go, from a source that moves.
    pub boost: f32,
    pub spring: Option<Spring>,
}

impl Hop {
    /// The ways to set off, each with whether its jump is a full one. The longest come last.
    fn starts(&self, gait: &Gait) -> Vec<(Start, bool)> {
        let (across, up, way) = (self.offset.x.abs(), self.offset.y, self.way);
        let (can_run, mut starts) = (self.runs.contains(&way), Vec::new());
        if up < -0.3 * gait.unit {
            starts.extend((self.source != Footing::Floor).then_some((Start::Drop, false)));
            let can_turn_back = across < gait.top_speed * gait.fall_time(0.0, -up);
            let runs = self.runs.iter().filter(|&&run| run == way || can_turn_back);
            starts.extend(runs.map(|&run| (Start::RunOff(run), false)));
        }
        let is_gap = can_run && across > 1.3 * gait.unit;
        if up > 0.3 * gait.unit || is_gap || self.source == Footing::Suspended {
            starts.extend([(Start::Jump, false), (Start::Jump, true)]);
        }
        if gait.needs_run_up && self.source != Footing::Suspended {
            let distances = [1.0, 0.75].map(|share| share * gait.top_speed * gait.flight_time(up));
            let has_room = |distance: &f32| {
                (0.5 * gait.run_up..gait.run_up + gait.unit).contains(&(across - distance))
            };
            starts.extend(
                distances
                    .into_iter()
                    .filter(has_room)
                    .map(|distance| (Start::RunUp { way, distance }, true)),
            );
        }
        if can_run && across > 2.0 * gait.unit {
            starts.extend(run_jumps(gait, way));
        }
        starts
    }

    /// The quickest come first, and then the plainest.
    pub fn leaps(&self, gait: &Gait) -> Vec<Leap> {
        let (starts, mut leaps) = (self.starts(gait), Vec::new());
        let mut add = |(start, is_full): (Start, bool), detour: i8, tricks: Tricks| {
            leaps.push(Leap { start, is_full, detour, tricks });
        };
        let (across, up) =
            (self.offset.x.abs() - gait.unit - gait.run_up, self.offset.y - self.boost);
        let is_plain = up <= gait.jump_height + 0.3 * gait.unit && across <= gait.span(up);
        let is_in_range =
            up <= gait.jump_height + gait.extra.y && across <= gait.span(up) + gait.extra.x;
        let must_go_round = self.is_solid && self.offset.y.abs() > gait.unit;
        let detours = self.open_sides.iter().copied().filter(|_| must_go_round);

        if let Some(&first) = starts.first().filter(|_| is_plain && gait.lunge.is_some()) {
            add(first, 0, Tricks { hurries: true, ..default() });
        }
        if is_plain {
            starts.iter().for_each(|&start| add(start, 0, default()));
            for side in detours.clone() {
                let is_apt = |&(start, is_full): &(Start, bool)| match start {
                    Start::Jump => is_full && up > 0.0,
                    Start::RunUp { .. } | Start::RunJump { .. } => false,
                    _ => true,
                };
                // From under a ledge or a wall, it must be on its way out before it jumps.
                let is_under = up > gait.unit && across < gait.unit;
                let outwards =
                    self.runs.iter().flat_map(|&run| run_jumps(gait, run)).filter(|_| is_under);
                starts
                    .iter()
                    .copied()
                    .filter(is_apt)
                    .chain(outwards)
                    .for_each(|start| add(start, side, default()));
            }
        }
        let longest = starts
            .iter()
            .rfind(|(start, _)| !matches!(start, Start::RunJump { is_late: true, .. }));
        let is_near = self.runs.contains(&self.way) || across < 2.0 * gait.unit;
        if let Some(&start) = longest.filter(|_| is_in_range && is_near) {
            for side in [0].into_iter().chain(detours.take(usize::from(up > 0.0))) {
                // Some moves help by themselves, as a ledge grab does.
                let none =
                    (!is_plain && Tricks::all_of(gait).next().is_none()).then(Tricks::default);
                none.into_iter()
                    .chain(Tricks::all_of(gait))
                    .for_each(|tricks| add(start, side, tricks));
            }
        }
        let is_thrown_there = |spring: &Spring| {
            let left = self.offset - spring.peak;
            left.y < 0.3 * gait.unit
                && left.x.abs() < gait.span(left.y.min(0.0)) + gait.top_speed * gait.rise_time
        };
        if let Some(spring) = self.spring.filter(is_thrown_there) {
            let starts =
                spring.side.map(Start::RunOff).into_iter().chain([Start::Bounce(spring.position)]);
            for start in starts {
                let sides = [0].into_iter().chain(self.open_sides.iter().copied());
                sides.for_each(|side| add((start, false), side, default()));
            }
        }
        leaps
    }
}

fn run_jumps(gait: &Gait, way: i8) -> impl Iterator<Item = (Start, bool)> + use<> {
    let lates = [false, true].into_iter().take(1 + usize::from(gait.coyote_ticks > 0));
    lates.map(move |is_late| (Start::RunJump { way, is_late }, true))
}
