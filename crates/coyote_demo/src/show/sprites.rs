//! Draws each [`Look`].

use std::f32::consts::PI;

use bevy::{platform::collections::HashMap, prelude::*, sprite::Anchor};
use bevy_coyote::prelude::*;

use crate::cues::{Look, Sheet};

/// The most frames in a row of any sheet, and the most rows.
const GRID: u32 = 8;

#[derive(Resource)]
pub struct Sheets(HashMap<&'static str, (Handle<Image>, Handle<TextureAtlasLayout>)>);

pub(super) fn sheets(app: &mut App) {
    let world = app.world_mut();
    let sheets = Sheet::ALL.map(|Sheet { name, frame_size }| {
        let image = world.load_asset(format!("sprites/{name}.png"));
        let layout = TextureAtlasLayout::from_grid(frame_size, GRID, GRID, None, None);
        (name, (image, world.add_asset(layout)))
    });
    app.insert_resource(Sheets(sheets.into()));
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(dress).add_systems(Update, animate);
}

impl Sheets {
    pub fn sprite(&self, sheet: Sheet, frame: usize) -> Sprite {
        let (image, layout) = self.0[sheet.name].clone();
        Sprite::from_atlas_image(image, TextureAtlas { layout, index: frame })
    }

    pub fn icon(&self, frame: usize) -> ImageNode {
        let (image, layout) = self.0[Sheet::THINGS.name].clone();
        ImageNode::from_atlas_image(image, TextureAtlas { layout, index: frame })
    }
}

fn dress(
    inserted: On<Insert, Look>,
    mut commands: Commands,
    mut looks: Query<(&Look, &mut Transform, Has<Body>)>,
    sheets: Res<Sheets>,
) {
    if let Ok((look, mut place, is_body)) = looks.get_mut(inserted.entity) {
        // What walks passes in front of what stands.
        if is_body {
            place.translation.z = 1.0;
        }
        let sprite = sheets.sprite(look.sheet, look.frames[0]);
        commands.entity(inserted.entity).try_insert((sprite, anchor(look)));
    }
}

fn anchor(look: &Look) -> Anchor {
    let hop = if look.hops { 4.0 * (look.age / 0.2 * PI).min(PI).sin() } else { 0.0 };
    Anchor(vec2(0.0, -(look.rise + hop) / look.sheet.frame_size.y as f32))
}

fn animate(
    time: Res<Time>,
    mut sprites: Query<(&mut Look, &mut Sprite, &mut Anchor, Option<&Facing>)>,
) {
    for (mut look, mut sprite, mut pivot, facing) in &mut sprites {
        look.age += time.delta_secs();
        let (step, count) = ((look.age * look.rate) as usize, look.frames.len());
        if let Some(atlas) = &mut sprite.texture_atlas {
            atlas.index =
                look.frames[if look.repeats { step % count } else { step.min(count - 1) }];
        }
        sprite.flip_x = facing == Some(&Facing::Left);
        *pivot = anchor(&look);
    }
}
