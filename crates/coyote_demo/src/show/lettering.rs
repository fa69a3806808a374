//! The font, and the names of buttons.

use std::ops::Deref;

use bevy::{prelude::*, text::FontSmoothing};
use bevy_coyote_egui::egui::FontDefinitions;
use bevy_coyote_touch::TouchControls;

/// At this size, a pixel of the font is one of art.
pub const FONT_SIZE: f32 = 10.0;

/// What the pixel font has beyond ASCII.
pub const SIGNS: &str = "←→↑↓×·°…";

/// Each placeholder, on a keyboard, a gamepad and a touch screen.
const BUTTONS: [(&str, [&str; 3]); 11] = [
    ("{move}", ["← →", "Stick", "Drag"]),
    ("{up}", ["↑", "↑", "↑"]),
    ("{down}", ["↓", "↓", "↓"]),
    ("{jump}", ["Space", "(A)", "(Jump)"]),
    ("{dash}", ["X", "(X)", "(Dash)"]),
    ("{grab}", ["C", "(RT)", "(Grab)"]),
    ("{sprint}", ["Z", "(LT)", "(Run)"]),
    ("{retry}", ["R", "Select", "The menu"]),
    ("{pause}", ["Esc", "Start", "Tap"]),
    ("{panel}", ["F1", "F1", "Tuning"]),
    ("{full_screen}", ["F11", "F11", "Options"]),
];

/// In the order of their names above.
#[derive(Clone, Copy, PartialEq)]
enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Resource)]
pub struct Lettering {
    font: Handle<Font>,
    /// For the names in a user's level, which may have any letters.
    wider_font: Handle<Font>,
    /// The one that was used last.
    device: Device,
}

pub fn plugin(app: &mut App) {
    let font = app.world().load_asset("font.ttf");
    let panels = FontDefinitions::default().font_data.remove("Ubuntu-Light");
    let wider_font =
        panels.map(|data| app.world_mut().add_asset(Font::from_bytes(data.font.to_vec())));
    let wider_font = wider_font.unwrap_or(font.clone());
    app.insert_resource(Lettering { font, wider_font, device: Device::Keyboard })
        .add_systems(Update, notice_device)
        .add_systems(PostUpdate, (choose_font::<Text>, choose_font::<Text2d>));
}

fn choose_font<T: Component + Deref<Target = String>>(
    lettering: Res<Lettering>,
    mut texts: Query<(&T, &mut TextFont), Changed<T>>,
) {
    for (text, mut font) in &mut texts {
        let is_plain = text.chars().all(|letter| letter.is_ascii() || SIGNS.contains(letter));
        (font.font, font.font_smoothing) = match is_plain {
            true => (lettering.font.clone().into(), FontSmoothing::None),
            false => (lettering.wider_font.clone().into(), FontSmoothing::AntiAliased),
        };
    }
}

impl Lettering {
    pub fn font(&self, size: f32) -> TextFont {
        let font = TextFont::from_font_size(size).with_font(self.font.clone());
        font.with_font_smoothing(FontSmoothing::None)
    }

    pub fn text(&self, words: impl Into<String>, color: Color) -> impl Bundle {
        (Text::new(words), self.font(FONT_SIZE), TextColor(color), TextLayout::no_wrap())
    }

    pub fn name_buttons(&self, text: &str) -> String {
        BUTTONS.iter().fold(text.to_owned(), |text, (placeholder, names)| {
            text.replace(placeholder, names[self.device as usize])
        })
    }
}

fn notice_device(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad, Without<TouchControls>>,
    screens: Query<&TouchControls>,
    mut lettering: ResMut<Lettering>,
) {
    let is_touched =
        |pad: &Gamepad| pad.get_pressed().count() > 0 || pad.left_stick().length() > 0.5;
    let device = match () {
        () if screens.iter().any(|screen| screen.is_in_use) => Device::Touch,
        () if keys.get_pressed().len() > 0 => Device::Keyboard,
        () if pads.iter().any(is_touched) => Device::Gamepad,
        () => return,
    };
    lettering.reborrow().map_unchanged(|own| &mut own.device).set_if_neq(device);
}
