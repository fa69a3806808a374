//! Pausing, single steps, and the rewound moment.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_coyote::Intent;
use bevy_coyote_camera::FollowCamera;

use super::recording::Recording;
use crate::Lab;

#[derive(Default)]
pub(crate) struct Playback {
    pub ticks_back: usize,
    pub wants_step: bool,
}

impl Playback {
    /// The frame that the ghost starts at, if time is rewound.
    pub fn cursor(&self, recording: &Recording) -> Option<usize> {
        let frames = recording.frames.len();
        (self.ticks_back > 0 && frames > 0).then(|| frames.saturating_sub(self.ticks_back))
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
    clock: Res<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut intents: Query<&mut Intent>,
) {
    let wants_step = std::mem::take(&mut lab.playback.wants_step);
    if wants_step || !clock.is_paused() {
        (lab.playback.ticks_back, lab.retake) = (0, None);
    }
    if !wants_step {
        return;
    }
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

/// Each camera that follows the body looks at the rewound moment, and then at what it did before.
pub(crate) fn lead_cameras(
    lab: Res<Lab>,
    mut cameras: Query<(Entity, &mut FollowCamera)>,
    mut games_own: Local<EntityHashMap<Option<Vec2>>>,
) {
    for (entity, mut camera) in &mut cameras {
        if let Some(place) =
            lab.rewound_position().filter(|_| lab.body.is_some_and(|body| camera.follows(body)))
        {
            let old = camera.look_at.replace(place);
            games_own.entry(entity).or_insert(old);
        } else if let Some(own) = games_own.remove(&entity) {
            camera.look_at = own;
        }
    }
}
