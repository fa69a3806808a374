//! Going to the full screen, and back.

use bevy::prelude::*;

use crate::menu::ToggleFullScreen;

#[cfg(not(target_family = "wasm"))]
pub(super) fn plugin(app: &mut App) {
    use bevy::{input::common_conditions::input_just_pressed, window::WindowMode::*};

    let ask = |mut commands: Commands| commands.trigger(ToggleFullScreen);
    app.add_systems(Update, ask.run_if(input_just_pressed(KeyCode::F11))).add_observer(
        |_: On<ToggleFullScreen>, mut window: Single<&mut Window>| {
            window.mode = match window.mode {
                Windowed => BorderlessFullscreen(MonitorSelection::Current),
                _ => Windowed,
            };
        },
    );
}

/// A browser can leave the full screen without telling Bevy, so the page is asked.
#[cfg(target_family = "wasm")]
pub(super) fn plugin(app: &mut App) {
    use crate::cues::Announcement;

    app.add_observer(|_: On<ToggleFullScreen>, mut commands: Commands| {
        let Some(page) = web_sys::window().and_then(|window| window.document()) else { return };
        if page.fullscreen_element().is_some() {
            page.exit_fullscreen();
        } else if page.document_element().is_none_or(|all| all.request_fullscreen().is_err()) {
            commands.write_message(Announcement("This browser has no full screen".to_owned()));
        }
    });
}
