//! The recording as files that `coyote sim` plays: a replay, its tuning and its surroundings.

use std::{ops::Range, path::Path};

use bevy::prelude::*;
use bevy_coyote::{Replay, Rules, Simulation, Zones};

use super::{disk, scene::Scene};
use crate::lab::{
    recording::{Frame, Recording, Stage},
    subject::surroundings,
};

/// Exports the longest stretch that plays back exactly, or the one at `cursor`, and says what it
/// did.
pub(crate) fn export(
    recording: &Recording,
    cursor: Option<usize>,
    body: Option<Entity>,
    zones: &Zones,
    folder: &Path,
) -> Result<String, String> {
    let frames: Vec<&Frame> = recording.frames.iter().collect();
    let mut stage = None;
    let mut scene_at = |start: usize| {
        let Frame { before, rules, .. } = frames[start];
        Scene::of(
            stage.get_or_insert_with(|| Stage::new(rules, zones)).set(frames[start], rules),
            surroundings(before.position.0, rules.tuning()),
            &before.body,
            body,
        )
    };
    let (mut stretches, mut start) = (Vec::<Range<usize>>::new(), 0);
    while start < frames.len() {
        let is_fit = frames[start].before.grounded.is_grounded() || start == 0;
        let length = if is_fit { exact_ticks(&frames[start..], &scene_at(start)) } else { 0 };
        stretches.push(start..start + length);
        // A start that soon goes wrong may only have lacked some state, so a later one is tried.
        start +=
            length.max(frames[start].rules.ticks_in(0.1) as usize * usize::from(is_fit)).max(1);
    }
    let rank = |stretch: &&Range<usize>| {
        (cursor.is_some_and(|cursor| stretch.contains(&cursor)), stretch.len())
    };
    let stretch = stretches.iter().max_by_key(rank).filter(|stretch| !stretch.is_empty()).ok_or(
        "Nothing to export: no part of the recording follows from a character's presses alone.",
    )?;

    let (kept, scene) = (&frames[stretch.clone()], scene_at(stretch.start));
    let command = write(kept, &scene, folder)
        .map_err(|error| format!("Not exported to {}: {error}", folder.display()))?;
    let seconds = |frames: &[&Frame]| frames.iter().map(|frame| frame.seconds()).sum::<f32>();
    let rest = match kept.len() == frames.len() {
        true => String::new(),
        false => format!(
            " of {:.1}; the rest depends on the game, or on another tuning",
            seconds(&frames)
        ),
    };
    Ok(format!("Exported {:.1} s{rest}. Play it with:\n{command}", seconds(kept)))
}

fn replay_of(frames: &[&Frame], scene: &Scene) -> Replay {
    let Frame { before, rules, .. } = frames[0];
    let mut replay =
        Replay::starting_from(before, rules.timestep()).for_moves(rules.tuning().moves());
    replay.elapsed_ticks = scene.elapsed;
    frames.iter().for_each(|frame| replay.push(&frame.before.intent));
    replay
}

/// For how many of these frames a replay that starts at the first gives the recorded bits.
fn exact_ticks(frames: &[&Frame], scene: &Scene) -> usize {
    let (replay, first) = (replay_of(frames, scene), frames[0]);
    let mut world = Simulation::of(Rules::clone(&first.rules), scene.solids(), scene.zones());
    let size = first.before.body.size;
    let mut actor = replay.actor(bevy_coyote::Body::new(size.x, size.y), Vec2::ZERO);
    world.seek(replay.elapsed_ticks);
    let exact = replay.intents().zip(frames).take_while(|(intent, frame)| {
        actor.intent = intent.clone();
        world.tick_with(&mut actor);
        (actor.position.0, actor.velocity.0) == (frame.position, frame.velocity)
    });
    exact.count()
}

fn write(frames: &[&Frame], scene: &Scene, folder: &Path) -> std::io::Result<String> {
    let names = |number: u32| {
        ["tmj", "replay", "tuning.toml"].map(|end| format!("recording-{number}.{end}"))
    };
    let is_free = |names: &[String; 3]| names.iter().all(|name| !disk::exists(&folder.join(name)));
    let [level, replay, tuning] = (1..u32::MAX).map(names).find(is_free).unwrap_or_default();
    let export = |name: &str, text: String| {
        let path = disk::export(&folder.join(name), &text)?;
        std::io::Result::Ok(if path.contains(' ') { format!("\"{path}\"") } else { path })
    };
    let Frame { rules, before, .. } = frames[0];
    export(&tuning, rules.tuning().to_toml())?;
    let level = export(&level, scene.to_tiled(rules.tuning().tile_size, &tuning, before))?;
    let replay = export(&replay, replay_of(frames, scene).to_string())?;
    Ok(format!("coyote sim {level} --inputs {replay}"))
}
