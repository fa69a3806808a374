//! Sharing the keyboard between the panel and the player.

use bevy::prelude::*;
use bevy_coyote::KeyboardCaptured;
use bevy_egui::{EguiContext, egui};

/// Keeps keys from the player while any egui text field is being typed in.
pub(crate) fn capture_keyboard(
    mut contexts: Query<&mut EguiContext>,
    mut captured: ResMut<KeyboardCaptured>,
    mut was_typing: Local<bool>,
) {
    let is_typing = contexts.iter_mut().any(|mut context| context.get_mut().text_edit_focused());
    // Writing only on a change leaves the game free to use the flag too.
    if is_typing != *was_typing {
        (captured.0, *was_typing) = (is_typing, is_typing);
    }
}

/// Takes the focus from any slider or button in an area, as it would act on the arrows and Space.
pub(crate) fn leave_keys_to_the_game(
    context: &egui::Context,
    layer: egui::LayerId,
    area: egui::Rect,
) {
    let focused =
        context.memory(|memory| memory.focused()).and_then(|id| context.read_response(id));
    if let Some(widget) = focused
        && widget.layer_id == layer
        && area.intersects(widget.rect)
        && !context.text_edit_focused()
    {
        widget.surrender_focus();
    }
}
