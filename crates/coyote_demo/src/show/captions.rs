//! Words that stand in the world.

use bevy::{
    prelude::*,
    text::{LineHeight, TextLayoutInfo},
};

use super::{
    lettering::{FONT_SIZE, Lettering},
    palette,
    view::View,
};

#[derive(Component)]
#[require(Text2d, TextColor(palette::CREAM), TextLayout::justify(Justify::Center))]
#[require(LineHeight::RelativeToFont(1.0))]
pub struct Caption {
    words: String,
}

/// A caption's child, which is kept a little larger than it.
#[derive(Component)]
#[require(Sprite::from_color(palette::INK.with_alpha(0.97), Vec2::ZERO))]
#[require(Transform::from_xyz(0.0, 0.0, -0.1))]
pub struct Plate;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (write, fit_plates));
}

impl Caption {
    pub fn plain(words: impl Into<String>) -> Self {
        Self { words: words.into() }
    }
}

/// Each is drawn at the size that it has on screen, and scaled into the world, to stay sharp.
fn write(
    view: Res<View>,
    lettering: Res<Lettering>,
    mut captions: Query<(Ref<Caption>, &mut Text2d, &mut TextFont, &mut Transform)>,
) {
    for (caption, mut text, mut font, mut place) in &mut captions {
        if caption.is_added() || view.is_changed() || lettering.is_changed() {
            text.0 = lettering.name_buttons(&caption.words);
            *font = lettering.font(FONT_SIZE * view.zoom / view.scale_factor);
            place.scale = Vec2::splat(view.scale_factor / view.per_unit).extend(1.0);
        }
    }
}

fn fit_plates(
    view: Res<View>,
    captions: Query<&TextLayoutInfo>,
    mut plates: Query<(&ChildOf, &mut Sprite), With<Plate>>,
) {
    let margin = vec2(7.0, 5.0) * view.zoom / view.scale_factor;
    for (caption, mut plate) in &mut plates {
        plate.custom_size = captions.get(caption.parent()).ok().map(|layout| layout.size + margin);
    }
}
