//! Why a press did nothing.

use std::collections::VecDeque;

use bevy_coyote::{Ability, CharacterState, MovementState};

use super::recording::Frame;

/// A press that misses by more than this was not a matter of timing.
const NEAR_MISS: f32 = 0.4;

pub(crate) struct Miss {
    pub frame: usize,
    pub reason: String,
}

/// Oldest first. A press that is still in the buffer is not yet a miss.
pub(crate) fn misses(frames: &VecDeque<Frame>) -> Vec<Miss> {
    let mut misses = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let buffer = frame.rules.ticks_in(frame.rules.tuning().jump.buffer_time) as usize;
        if index + buffer >= frames.len() {
            break;
        }
        let (window, intent) = (|| frames.range(index..=index + buffer), &frame.before.intent);
        let jump = intent.jump_pressed()
            && !window().any(|frame| frame.jumped || drops(frame) || a_move_answers(frame));
        let dash = intent.dash_pressed() && !window().any(|frame| frame.dashed);
        let reasons =
            [jump.then(|| why_no_jump(frames, index, buffer)), dash.then(|| why_no_dash(frame))];
        misses.extend(reasons.into_iter().flatten().map(|reason| Miss { frame: index, reason }));
    }
    misses
}

fn drops(frame: &Frame) -> bool {
    let is_on_one_way = frame.before.grounded.floor().is_some_and(|floor| floor.is_one_way);
    let is_climbing = frame.before.movement_state() == Some(MovementState::Climb);
    frame.before.intent.movement().y < -0.5 && (is_on_one_way || is_climbing)
}

/// A move may have its own use for the jump button.
fn a_move_answers(frame: &Frame) -> bool {
    let state = frame.before.movement_state();
    frame.used_move
        || matches!(state, Some(MovementState::Glide | MovementState::Swim | MovementState::Custom))
}

fn is_helpless(frame: &Frame) -> bool {
    frame.before.is_frozen || frame.before.character_state().is_some_and(CharacterState::is_locked)
}

fn why_no_jump(frames: &VecDeque<Frame>, press: usize, buffer: usize) -> String {
    let (frame, rules) = (&frames[press], &frames[press].rules);
    let (near, coyote) = (
        rules.ticks_in(NEAR_MISS) as usize,
        rules.ticks_in(rules.tuning().jump.coyote_time) as usize,
    );
    let stands = |frame: &&Frame| frame.before.grounded.is_grounded();
    let walked_off = frames
        .range(..press)
        .rev()
        .take_while(|frame| !frame.jumped && frame.own_velocity().y <= 0.0);
    let late = (1..).zip(walked_off).find(|(_, frame)| stands(frame)).map(|(ticks, _)| ticks);
    let late = late
        .and_then(|ticks: usize| ticks.checked_sub(coyote))
        .filter(|late| (1..=near).contains(late));
    let early = frames
        .range(press..)
        .position(|frame| stands(&frame))
        .and_then(|ticks| ticks.checked_sub(buffer));
    let early = early.filter(|early| (1..=near).contains(early));

    match (late, early) {
        _ if is_helpless(frame) => "jump pressed while the game had taken control".to_owned(),
        (Some(late), early) if early.is_none_or(|early| late <= early) => {
            format!("jump pressed {} after coyote time", ticks(late))
        }
        (_, Some(early)) => format!("jump pressed {} too early for the jump buffer", ticks(early)),
        _ if frame.before.movement_state() == Some(MovementState::Dash) => {
            "jump pressed during a dash".to_owned()
        }
        _ => "jump pressed in the air, with no air jump left".to_owned(),
    }
}

fn why_no_dash(frame: &Frame) -> String {
    let (actor, tuning) = (&frame.before, &frame.rules.tuning().dash);
    let used = actor.character_state().map_or(0, CharacterState::dashes_used);
    let reason = match () {
        () if !tuning.enabled => "but the tuning has it off",
        () if !actor.abilities.has(Ability::Dash) => "but the character does not have it yet",
        () if is_helpless(frame) => "while the game had taken control",
        () if used >= tuning.charges && !actor.grounded.is_grounded() => "with no charge left",
        () => "during its cooldown",
    };
    format!("dash pressed {reason}")
}

fn ticks(count: usize) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}
