//! All that is seen and heard. Nothing here changes the game.

mod backdrop;
pub mod camera;
mod captions;
mod cards;
mod coyote;
mod ending;
mod full_screen;
mod hints;
mod hud;
pub mod lettering;
mod menus;
mod music;
mod palette;
mod particles;
mod roles;
mod rulers;
mod shapes;
mod sounds;
mod sprites;
mod tiles;
mod timber;
mod touch;
pub mod view;
mod wording;
mod zones;

use bevy::prelude::*;

/// What any level has.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((framing, lettering::plugin, captions::plugin, sprites::sheets))
        .add_plugins((hud::plugin, cards::plugin, menus::plugin, touch::plugin))
        .add_plugins((full_screen::plugin, sounds::plugin));
}

/// The camera, and the part of the window that it has.
pub(super) fn framing(app: &mut App) {
    app.add_plugins((view::plugin, camera::plugin));
}

/// What only the game's own levels have.
pub(super) fn art(app: &mut App) {
    app.add_plugins((backdrop::plugin, tiles::plugin, sprites::plugin, coyote::plugin))
        .add_plugins((particles::plugin, hints::plugin, rulers::plugin, timber::plugin))
        .add_plugins((zones::plugin, ending::plugin, music::plugin));
}

/// What only a user's level has.
pub(super) fn plain(app: &mut App) {
    app.add_plugins((shapes::plugin, roles::plugin));
}
