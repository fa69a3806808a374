//! Objects of the class `hint` show their `text`.

use bevy::prelude::*;
use bevy_coyote_levels::LevelObject;

use super::captions::{Caption, Plate};
use crate::menu::Menu;

#[derive(Component)]
struct Hint;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(Update, hide_behind_menus);
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && let ("hint", Some(words)) = (object.class.as_str(), object.properties.text("text"))
    {
        let behind_things = Transform::from_xyz(0.0, 0.0, -1.0);
        let caption = (Hint, Caption::plain(words), behind_things, children![Plate]);
        commands.entity(added.entity).with_child(caption);
    }
}

fn hide_behind_menus(menu: Option<Res<Menu>>, mut hints: Query<&mut Visibility, With<Hint>>) {
    let shown = if menu.is_some() { Visibility::Hidden } else { Visibility::Inherited };
    hints.iter_mut().for_each(|mut hint| _ = hint.set_if_neq(shown));
}
