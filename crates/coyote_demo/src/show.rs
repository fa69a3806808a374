//! All that is seen and heard. Nothing here changes the game.

mod backdrop;
pub mod camera;
mod captions;
mod coyote;
mod hints;
mod hud;
pub mod lettering;
mod menus;
mod particles;
mod rulers;
mod sounds;
mod sprites;
mod tiles;
mod view;

use bevy::prelude::*;

pub use {captions::Caption, view::View};

/// From `art/palette.txt`.
mod palette {
    use bevy::color::Color;

    pub const INK: Color = Color::srgb_u8(0x2b, 0x1b, 0x2d);
    pub const PLUM: Color = Color::srgb_u8(0x4a, 0x2c, 0x45);
    pub const SAND: Color = Color::srgb_u8(0xf6, 0xc2, 0x6b);
    pub const CREAM: Color = Color::srgb_u8(0xff, 0xf0, 0xc8);
    pub const DUSK: Color = Color::srgb_u8(0xc4, 0x92, 0x9b);
}

/// What any level has.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((framing, lettering::plugin, captions::plugin)).add_plugins((
        sprites::sheets,
        hud::plugin,
        menus::plugin,
        sounds::plugin,
    ));
}

/// The camera, and the part of the window that it has.
pub(super) fn framing(app: &mut App) {
    app.add_plugins((view::plugin, camera::plugin));
}

/// What only the game's own levels have.
pub(super) fn art(app: &mut App) {
    app.add_plugins((backdrop::plugin, tiles::plugin, sprites::plugin, coyote::plugin))
        .add_plugins((particles::plugin, hints::plugin, rulers::plugin));
}
