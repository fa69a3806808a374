//! What is recorded and what is predicted. Nothing here draws.

pub(crate) mod arcs;
pub(crate) mod design;
pub(crate) mod ghost;
pub(crate) mod likeness;
pub(crate) mod neighbours;
pub(crate) mod playback;
pub(crate) mod presses;
pub(crate) mod reach;
pub(crate) mod recording;
pub(crate) mod retry;
pub(crate) mod run;
pub(crate) mod subject;

use bevy::prelude::*;

use arcs::{Arcs, Flight, Jump};
use ghost::Retake;
use playback::Playback;
use recording::Recording;

/// What the panel has recorded and predicted. Each path is of a body's centre, a point a tick.
#[derive(Resource, Default)]
pub struct Lab {
    pub(crate) body: Option<Entity>,
    pub(crate) recording: Recording,
    pub(crate) playback: Playback,
    pub(crate) arcs: Arcs,
    pub(crate) reach: reach::ReachCheck,
    pub(crate) retake: Option<Retake>,
    pub(crate) likeness: Option<likeness::Likeness>,
    /// The place on the map that the view is turned to, in this frame and in the next.
    pub(crate) gaze: Option<Vec2>,
    pub(crate) next_gaze: Option<Vec2>,
}

impl std::fmt::Debug for Lab {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lab").field("body", &self.body).finish_non_exhaustive()
    }
}

impl Lab {
    /// The body that is being tuned.
    pub fn body(&self) -> Option<Entity> {
        self.body
    }

    /// The tap, the full jump and the running jump, as they were last shown.
    pub fn arcs(&self) -> impl Iterator<Item = &[Vec2]> {
        self.arcs.flights.iter().take(3).map(|flight| &flight.path[..])
    }

    /// The running jump with one move's [preview](bevy_coyote::moves::Move::preview), if that was
    /// last shown. It is not shown where the move changes nothing.
    pub fn move_arc(&self, name: &str) -> Option<&[Vec2]> {
        let is_wanted = |flight: &&Flight| matches!(flight.jump, Jump::Move(own) if own == name);
        self.arcs.flights.iter().find(is_wanted).map(|flight| &flight.path[..])
    }

    /// Where the body was after each tick of the last ten seconds.
    pub fn recorded_path(&self) -> impl ExactSizeIterator<Item = Vec2> + '_ {
        self.recording.frames.iter().map(|frame| frame.position)
    }

    /// Where the same presses lead under the present tuning, from the rewound moment on.
    pub fn ghost_path(&self) -> &[Vec2] {
        self.retake.as_ref().map_or(&[], |retake| &retake.ghost.path)
    }

    /// The [rewound position](Self::rewound_position), or else the place or the route's ghost that
    /// the Reach tab shows.
    pub fn place_to_look_at(&self) -> Option<Vec2> {
        self.rewound_position().or(self.gaze)
    }

    /// Where the body was at the rewound moment, for a camera to look at.
    pub fn rewound_position(&self) -> Option<Vec2> {
        Some(self.recording.frames[self.playback.cursor(&self.recording)?].before.position.0)
    }
}
