//! What did happen, beside what would have.

use bevy::prelude::*;
use bevy_coyote::PlacedSolid;
use bevy_egui::egui::{Color32, Stroke};

use super::{
    Canvas,
    ghost::{GHOST, Ghost},
    to_feet,
};
use crate::lab::{
    ghost::{Retake, Touch},
    likeness::Likeness,
    recording::{Frame, Recording},
};

pub(crate) const RECORDED: Color32 = Color32::from_rgb(235, 235, 235);
const TOUCH: Color32 = Color32::from_rgb(255, 130, 200);
const DASHES: Option<[f32; 2]> = Some([6.0, 4.0]);

pub(crate) fn show(
    canvas: &Canvas,
    recording: &Recording,
    cursor: usize,
    retake: &Retake,
    likeness: Option<&Likeness>,
) {
    let (frames, ghost) = (&recording.frames, &retake.ghost);
    let figure = Ghost { size: frames[cursor].before.body.world_size(), likeness };
    let feet = to_feet(&frames[cursor].before.body);
    let strides = |frame: &Frame| (frame.before.position.0 + feet, frame.position + feet);
    draw_strides(
        canvas,
        frames.range(..cursor).map(strides),
        Stroke::new(1.0, RECORDED.gamma_multiply(0.4)),
        None,
    );
    draw_strides(canvas, frames.range(cursor..).map(strides), Stroke::new(1.5, RECORDED), None);
    let ghost_strides =
        ghost.starts.iter().zip(&ghost.path).map(|(from, to)| (from + feet, to + feet));
    draw_strides(canvas, ghost_strides, Stroke::new(2.5, GHOST), DASHES);

    let then = &frames[cursor].before;
    figure.draw(canvas, then.position.0, then.facing.sign(), RECORDED);
    draw_moving(canvas, &frames[cursor], None, Stroke::new(1.5, RECORDED));
    for &(index, floor) in &ghost.landings {
        figure.draw(canvas, ghost.path[index - cursor], frames[index].before.facing.sign(), GHOST);
        draw_moving(canvas, &frames[index], Some(floor), Stroke::new(1.5, GHOST));
    }
    draw_touches(canvas, recording, retake, feet);
}

/// A teleport leaves a gap.
fn draw_strides(
    canvas: &Canvas,
    strides: impl Iterator<Item = (Vec2, Vec2)>,
    stroke: Stroke,
    dashes: Option<[f32; 2]>,
) {
    let strides: Vec<_> = strides.collect();
    for run in strides.chunk_by(|a, b| a.1 == b.0) {
        canvas.line(
            [run[0].0].into_iter().chain(run.iter().map(|stride| stride.1)),
            stroke,
            dashes,
        );
    }
}

fn draw_moving(canvas: &Canvas, frame: &Frame, only: Option<Entity>, stroke: Stroke) {
    for PlacedSolid { solid, position, .. } in
        frame.moving.solids().filter(|solid| only.is_none_or(|only| only == solid.entity))
    {
        for piece in solid.joined_pieces() {
            canvas.polygon(&piece.corners, position, stroke, DASHES);
        }
    }
}

fn draw_touches(canvas: &Canvas, recording: &Recording, retake: &Retake, feet: Vec2) {
    let (mut legend, mut covered) = (Vec::new(), Rect::EMPTY);
    for (touch, frame_before) in retake.touches.iter().skip(1).zip(&recording.frames) {
        let (Some(touch), place) = (touch, frame_before.position + feet) else { continue };
        if let Some(centre) = canvas.to_screen(place) {
            canvas.painter.circle(centre, 3.5, TOUCH, Stroke::new(1.0, Color32::BLACK));
        }
        covered = covered.union_point(place);
        let verb = match touch {
            Touch::Moved => "moved",
            Touch::Pushed => "pushed",
            Touch::Changed => "changed",
        };
        if !legend.contains(&verb) {
            legend.push(verb);
        }
    }
    if !legend.is_empty() {
        canvas
            .legend([(format!("Pink dots: the game {} it", legend.join(" or ")), TOUCH)], covered);
    }
}
