//! Objects of the class `ruler` measure along their longer side, in the tuning's units.

use bevy::{prelude::*, sprite::Anchor};
use bevy_coyote_levels::LevelObject;

use super::{captions::Caption, palette};

const MARK_EVERY: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make);
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    let Some(object) = objects.get(added.entity).ok().filter(|object| object.class == "ruler")
    else {
        return;
    };
    let size = object.bounds.size();
    // One lies in the dark rock, and one stands against the sky. A number is wider than it is high.
    let (along, across, number_every, anchor, color) = match size.x > size.y {
        true => (Vec2::X, Vec2::NEG_Y, 32, Anchor::TOP_CENTER, palette::CREAM),
        false => (Vec2::Y, Vec2::X, 16, Anchor::CENTER_LEFT, palette::INK),
    };
    let at = |place: Vec2| Transform::from_translation((place - 0.5 * size).extend(-2.0));
    let bar =
        |from: Vec2, size: Vec2| (Sprite::from_color(color, size.abs()), at(from + 0.5 * size));
    let mut ruler = commands.entity(added.entity);
    ruler.with_child(bar(Vec2::ZERO, size * along + across));
    for distance in (0..=size.max_element().min(10_000.0) as usize).step_by(MARK_EVERY) {
        let (place, has_number) = (distance as f32 * along, distance % number_every == 0);
        ruler.with_child(bar(place - along, along + across * if has_number { 6.0 } else { 3.0 }));
        if has_number && (distance > 0 || along == Vec2::X) {
            let number = (Caption::plain(distance.to_string()), TextColor(color));
            ruler.with_child((number, anchor, at(place + 7.0 * across)));
        }
    }
}
