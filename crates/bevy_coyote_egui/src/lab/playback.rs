//! Pausing, single steps, and the rewound moment.

use bevy::prelude::*;
use bevy_coyote::Intent;

use super::recording::Recording;
use crate::Lab;

#[derive(Default)]
pub(crate) struct Playback {
    pub ticks_back: usize,
    pub wants_step: bool,
    /// Whether the pause is the panel's. A game shows its own in its own way.
    pub has_paused: bool,
    /// Whether the player's next press ends the pause.
    pub waits_for_press: bool,
}

impl Playback {
    /// The frame that the ghost starts at, if time is rewound.
    pub fn cursor(&self, recording: &Recording) -> Option<usize> {
        let frames = recording.frames.len();
        (self.ticks_back > 0 && frames > 0).then(|| frames.saturating_sub(self.ticks_back))
    }

    pub fn pause(&mut self, clock: &mut Time<Virtual>) {
        (self.has_paused, self.waits_for_press) = (true, false);
        clock.pause();
    }

    /// Goes back to a little before the last press of jump that is earlier than the cursor.
    pub fn rewind_to_jump(&mut self, recording: &Recording) {
        const RUN_UP: f32 = 0.25;
        let frames = &recording.frames;
        let end = self.cursor(recording).unwrap_or(frames.len());
        let press = frames.range(..end).rposition(|frame| frame.before.intent.jump_pressed());
        let start = press
            .map_or(0, |press| press.saturating_sub(frames[press].rules.ticks_in(RUN_UP) as usize));
        self.ticks_back = frames.len() - start;
    }
}

pub(crate) fn run_clock(
    mut lab: ResMut<Lab>,
    mut clock: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut intents: Query<&mut Intent>,
) {
    let wants_step = std::mem::take(&mut lab.playback.wants_step);
    let intent = lab.body.and_then(|body| intents.get(body).ok());
    let is_pressing = intent.is_some_and(|intent| {
        intent.movement() != Vec2::ZERO || intent.buttons().any(|button| intent.held(button))
    });
    let resumes = lab.playback.waits_for_press && is_pressing;
    if resumes {
        clock.unpause();
    }
    if !clock.is_paused() {
        (lab.playback, lab.retake) = default();
        lab.reach.is_followed &= !is_pressing;
    }
    if !wants_step && !resumes {
        return;
    }
    (lab.playback.ticks_back, lab.retake) = (0, None);
    let timestep = fixed.timestep();
    fixed.accumulate_overstep(timestep);
    // A pause forgets presses, but a button that went down for this step is meant for it.
    if let Some(mut intent) = lab.body.and_then(|body| intents.get_mut(body).ok())
        && let Some(last) = lab.recording.frames.back().map(|frame| &frame.before.intent)
    {
        for button in intent.buttons().filter(|&button| !last.held(button)) {
            if intent.held(button) {
                [false, true].into_iter().for_each(|is_held| intent.set_button(button, is_held));
            }
        }
    }
}
