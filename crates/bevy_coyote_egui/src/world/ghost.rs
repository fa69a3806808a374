//! A body where it is not: its box, and its sprite where there is one.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, ColorImage, Stroke, TextureHandle};

use super::Canvas;
use crate::lab::likeness::Likeness;

pub(crate) const GHOST: Color32 = Color32::from_rgb(90, 225, 255);
const OPACITY: f32 = 0.9;

#[derive(Clone, Copy)]
pub(crate) struct Ghost<'a> {
    pub size: Vec2,
    pub likeness: Option<&'a Likeness>,
}

impl Ghost<'_> {
    /// `heading` is above zero if it looks to the right.
    pub fn draw(self, canvas: &Canvas, centre: Vec2, heading: f32, color: Color32) {
        match self.likeness.and_then(|likeness| sprite(canvas, likeness, centre, heading)) {
            Some(mesh) => _ = canvas.painter.add(mesh),
            None => {
                let corners = [-0.5, 0.5].map(|side| canvas.to_screen(centre + side * self.size));
                if let [Some(from), Some(to)] = corners {
                    let area = egui::Rect::from_two_pos(from, to);
                    canvas.painter.rect_filled(area, 0.0, color.gamma_multiply(0.35));
                }
            }
        }
        canvas.rectangle(centre, self.size, Stroke::new(1.5, color), None);
    }
}

fn sprite(canvas: &Canvas, likeness: &Likeness, centre: Vec2, heading: f32) -> Option<egui::Mesh> {
    let mirror = vec2(heading.signum() * likeness.facing.sign(), 1.0);
    let mut mesh = egui::Mesh::with_texture(texture(canvas.painter.ctx(), &likeness.image).id());
    let in_image = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    for (corner, uv) in likeness.corners.into_iter().zip(in_image) {
        let (pos, color) =
            (canvas.to_screen(centre + corner * mirror)?, likeness.tint.gamma_multiply(OPACITY));
        mesh.vertices.push(egui::epaint::Vertex { pos, uv: uv.into(), color });
    }
    mesh.indices = vec![0, 1, 2, 0, 2, 3];
    Some(mesh)
}

fn texture(context: &egui::Context, image: &Arc<ColorImage>) -> TextureHandle {
    let id = egui::Id::new("bevy_coyote_likeness");
    let known: Option<(Arc<ColorImage>, TextureHandle)> = context.data(|data| data.get_temp(id));
    if let Some((_, texture)) = known.filter(|(own, _)| Arc::ptr_eq(own, image)) {
        return texture;
    }
    let texture = context.load_texture("ghost", image.clone(), egui::TextureOptions::NEAREST);
    context.data_mut(|data| data.insert_temp(id, (image.clone(), texture.clone())));
    texture
}
