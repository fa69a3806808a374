//! The controls on a touch screen, with a button for each thing that the player can do now.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_touch::{TouchButton, TouchControls, TouchControlsPlugin};

use super::{
    lettering::{FONT_SIZE, Lettering},
    view::View,
};
use crate::{menu::Menu, player::Player, run::Run};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TouchControlsPlugin::default()).add_systems(Update, arrange);
    app.world_mut().spawn(TouchControls::default());
}

fn arrange(
    mut controls: Single<&mut TouchControls>,
    (view, lettering, run): (Res<View>, Res<Lettering>, Res<Run>),
    menu: Option<Res<Menu>>,
    player: Single<(&Abilities, Option<&Tuning>), With<Player>>,
    usual: Res<DefaultTuning>,
    crates: Query<(), With<Crate>>,
) {
    let (abilities, tuning) = (player.0, player.1.unwrap_or(&usual));
    let climbs = tuning.wall_climb.enabled && abilities.has(Ability::WallClimb);
    let buttons = [
        (GamepadButton::South, "Jump", true),
        (GamepadButton::West, "Dash", tuning.dash.enabled && abilities.has(Ability::Dash)),
        (GamepadButton::RightTrigger2, "Grab", climbs || !crates.is_empty()),
        (
            GamepadButton::LeftTrigger2,
            "Run",
            tuning.sprint.enabled && abilities.has(Ability::Sprint),
        ),
    ];
    let useful = buttons.into_iter().filter(|&(.., is_useful)| is_useful);
    controls.buttons = useful.map(|(button, label, _)| TouchButton::new(button, label)).collect();
    // The top is for the button of the menu, and for a folded panel.
    let area = view.uncovered / view.scale_factor;
    controls.area = Some(Rect::new(0.0, 0.2 * area.y, area.x, area.y));
    controls.is_enabled = menu.is_none() && !run.is_over;
    // The interface is scaled to the art, and the buttons to the thumb.
    controls.font = lettering.font(FONT_SIZE * (2.0 * view.scale_factor).round() / view.zoom);
}
