//! Colours from the palette of the art.

use bevy::color::Color;

pub const INK: Color = Color::srgb_u8(0x2b, 0x1b, 0x2d);
pub const PLUM: Color = Color::srgb_u8(0x4a, 0x2c, 0x45);
pub const SAND: Color = Color::srgb_u8(0xf6, 0xc2, 0x6b);
pub const CREAM: Color = Color::srgb_u8(0xff, 0xf0, 0xc8);
pub const DUSK: Color = Color::srgb_u8(0xc4, 0x92, 0x9b);
pub const BARK: Color = Color::srgb_u8(0x6b, 0x4a, 0x3a);
pub const WATER: Color = Color::srgb_u8(0x5b, 0x9b, 0xc4);
pub const ICE: Color = Color::srgb_u8(0xb8, 0xe6, 0xee);
