//! Objects of the class `hint` show their `text`.

use bevy::prelude::*;
use bevy_coyote_levels::LevelObject;

use super::captions::{Caption, Plate};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make);
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && let ("hint", Some(words)) = (object.class.as_str(), object.properties.text("text"))
    {
        let behind_things = Transform::from_xyz(0.0, 0.0, -1.0);
        let caption = (Caption::plain(words), behind_things, children![Plate]);
        commands.entity(added.entity).with_child(caption);
    }
}
