//! Pause, slow motion, scrubbing and export.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    Lab,
    lab::retry,
    world::{ghost::GHOST, trail},
};

/// Returns whether Export was clicked.
pub(crate) fn show(
    ui: &mut egui::Ui,
    lab: &mut Lab,
    clock: &mut Time<Virtual>,
    commands: &mut Commands,
) -> bool {
    let Lab { recording, playback, .. } = lab;
    ui.horizontal(|ui| {
        if ui.button(if clock.is_paused() { "Play" } else { "Pause" }).clicked() {
            if clock.is_paused() { clock.unpause() } else { playback.pause(clock) }
        }
        if ui.button("Step").on_hover_text("Runs one tick, with the keys that you hold.").clicked()
        {
            playback.pause(clock);
            playback.wants_step = true;
        }
        if ui
            .button("Last jump")
            .on_hover_text("Goes back to just before it. Click again for the one before.")
            .clicked()
        {
            playback.pause(clock);
            playback.rewind_to_jump(recording);
        }
        for (name, speed) in [("1×", 1.0), ("½×", 0.5), ("¼×", 0.25)] {
            if ui.selectable_label(clock.relative_speed() == speed, name).clicked() {
                clock.set_relative_speed(speed);
            }
        }
    });

    let seconds = recording.frames.back().map_or(0.0, |frame| frame.seconds());
    let mut moment = -(playback.ticks_back as i32);
    let scrubber = ui.horizontal(|ui| {
        let label = ui.label("Time");
        ui.spacing_mut().slider_width = ui.available_width() - 72.0;
        let slider =
            egui::Slider::new(&mut moment, -(recording.frames.len() as i32)..=0).show_value(false);
        let slider = ui.add(slider.smart_aim(false)).labelled_by(label.id);
        ui.monospace(format!("{:.2} s", moment as f32 * seconds));
        slider
    });
    if scrubber.inner.changed() {
        playback.pause(clock);
        playback.ticks_back = moment.unsigned_abs() as usize;
    }

    if playback.cursor(recording).is_some() {
        let help = "Sets the body, the crates near it and moving solids back to this moment. Coins \
                    and enemies stay as they are.";
        if ui.button("Play from here").on_hover_text(help).clicked() {
            commands.queue(retry::play_from_cursor);
        }
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(trail::RECORDED, "Solid: what happened.");
            ui.colored_label(GHOST, "Dashed: the same presses now.");
        });
    } else {
        ui.label(
            "Go back, and drag a slider: a ghost shows what the same presses would have done.",
        );
    }
    let export = ui.add_enabled(!recording.frames.is_empty(), egui::Button::new("Export replay"));
    export
        .on_hover_text("Writes the recording, its tuning and its solids for `coyote sim`.")
        .clicked()
}
