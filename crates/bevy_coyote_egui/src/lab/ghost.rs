//! What the recorded presses would have done under another tuning.

use bevy::prelude::*;
use bevy_coyote::{Actor, Rules, Tuning, Zones};

use super::recording::{Frame, Recording, Stage, Take};

/// Something that the game did to the body before a tick, which the simulation would not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Touch {
    Moved,
    Pushed,
    Changed,
}

pub(crate) struct Retake {
    /// For each frame.
    pub touches: Vec<Option<Touch>>,
    pub ghost: Ghost,
    /// What the simulation alone makes of each frame.
    untouched: Vec<Take>,
    of_recording: u64,
    stage: Stage,
}

#[derive(Default)]
pub(crate) struct Ghost {
    pub path: Vec<Vec2>,
    /// Where each of those ticks began. It is the point before, unless the ghost was teleported.
    pub starts: Vec<Vec2>,
    /// Each frame that it lands in, with the floor.
    pub landings: Vec<(usize, Entity)>,
    made_for: Option<(usize, Tuning)>,
}

impl Retake {
    /// Works out again only what a new cursor, tuning or recording calls for.
    pub fn update(
        retake: &mut Option<Self>,
        recording: &Recording,
        cursor: usize,
        rules: &Rules,
        zones: &Zones,
    ) {
        retake.take_if(|retake| retake.of_recording != recording.count);
        let retake =
            retake.get_or_insert_with(|| Self::review(recording, Stage::new(rules, zones)));
        let wanted = Some((cursor, rules.tuning().clone()));
        if retake.ghost.made_for != wanted {
            retake.ghost = Ghost { made_for: wanted, ..retake.play(recording, cursor, rules) };
        }
    }

    fn review(recording: &Recording, mut stage: Stage) -> Self {
        let frames = &recording.frames;
        let step_alone = |frame: &Frame| {
            let mut take = frame.take();
            stage.play(frame, &frame.rules, &mut take);
            take
        };
        let untouched: Vec<Take> = frames.iter().map(step_alone).collect();
        let later = untouched.iter().zip(frames.iter().skip(1));
        let later = later.map(|(old, frame)| {
            let mut old = old.body.clone();
            stage.turn(frame, &frame.rules, &mut old);
            touch(&old, &frame.before)
        });
        let touches = [None].into_iter().chain(later).collect();
        Self { touches, ghost: default(), untouched, of_recording: recording.count, stage }
    }

    fn play(&mut self, recording: &Recording, cursor: usize, rules: &Rules) -> Ghost {
        let (mut ghost, mut take) = (Ghost::default(), recording.frames[cursor].take());
        for (index, frame) in recording.frames.iter().enumerate().skip(cursor) {
            if index > cursor {
                let old = &self.untouched[index - 1];
                let mut old_body = old.body.clone();
                self.stage.turn(frame, &frame.rules, &mut old_body);
                self.stage.turn(frame, rules, &mut take.body);
                meet_the_game(&mut take.body, &old_body, &frame.before);
                if frame.is_by_screen {
                    take.body.intent.turn(frame.before.body.falls, take.body.body.falls);
                }
                follow_neighbours(&mut take.neighbours, &old.neighbours, &frame.neighbours);
            }
            ghost.starts.push(take.body.position.0);
            let (events, actor) = (self.stage.play(frame, rules, &mut take).events, &take.body);
            // In the tick of a touch, the body itself went where the simulation alone would not.
            let is_on_track = *actor == self.untouched[index].body;
            ghost.path.push(if is_on_track { frame.position } else { actor.position.0 });
            ghost
                .landings
                .extend(events.landed.and(actor.grounded.entity()).map(|floor| (index, floor)));
        }
        ghost
    }
}

/// A bounce off an enemy, or a fall into a pit, happens to the ghost only if it is there too.
fn meet_the_game(ghost: &mut Actor, old: &Actor, new: &Actor) {
    if ghost == old {
        return ghost.clone_from(new);
    }
    // A load goes with the ghost, so it is thrown wherever that is.
    let is_load = old.carried_by().is_some() && ghost.carried_by() == old.carried_by();
    if is_load || (ghost.position.0 - old.position.0).abs().cmple(old.body.size).all() {
        ghost.repeat_edit(old, new);
    }
    take_settings(ghost, new);
}

/// A neighbour that the ghost has moved is kept, even once the recording has lost sight of it.
fn follow_neighbours(ghosts: &mut Vec<Actor>, old: &[Actor], new: &[Actor]) {
    fn find<'a>(among: &'a [Actor], one: &Actor) -> Option<&'a Actor> {
        among.iter().find(|other| other.entity() == one.entity())
    }
    ghosts.retain(|ghost| find(old, ghost) != Some(ghost));
    for ghost in ghosts.iter_mut() {
        if let Some((old, new)) = find(old, ghost).zip(find(new, ghost)) {
            meet_the_game(ghost, old, new);
        }
    }
    let on_track: Vec<_> = new.iter().filter(|new| find(ghosts, new).is_none()).cloned().collect();
    ghosts.extend(on_track);
}

/// What stays as the game set it, wherever the body is.
fn take_settings(actor: &mut Actor, from: &Actor) {
    actor.intent = from.intent.clone();
    (actor.acceleration, actor.modifiers) = (from.acceleration, from.modifiers);
    (actor.abilities, actor.is_frozen) = (from.abilities, from.is_frozen);
}

fn touch(old: &Actor, new: &Actor) -> Option<Touch> {
    let mut old = old.clone();
    (old.intent, old.contacts) = (new.intent.clone(), new.contacts.clone());
    match () {
        () if old == *new => None,
        () if old.position != new.position => Some(Touch::Moved),
        () if old.velocity != new.velocity || old.state != new.state => Some(Touch::Pushed),
        () => Some(Touch::Changed),
    }
}
