//! The font, and the words that several screens use.

use std::{ops::Deref, time::Duration};

use bevy::{prelude::*, text::FontSmoothing};
use bevy_coyote_egui::egui::FontDefinitions;
use bevy_coyote_levels::LevelFile;

use crate::game::Entry;
use crate::stage::Stage;

/// At this size, a pixel of the font is one of art.
pub const FONT_SIZE: f32 = 10.0;

/// What the pixel font has beyond ASCII.
pub const SIGNS: &str = "←→↑↓×·°…";

/// Each placeholder, on a keyboard and on a gamepad.
const BUTTONS: [(&str, &str, &str); 8] = [
    ("{move}", "← →", "Stick"),
    ("{up}", "↑", "↑"),
    ("{down}", "↓", "↓"),
    ("{jump}", "Space", "(A)"),
    ("{dash}", "X", "(X)"),
    ("{retry}", "R", "Select"),
    ("{pause}", "Esc", "Start"),
    ("{panel}", "F1", "F1"),
];

#[derive(Resource)]
pub struct Lettering {
    font: Handle<Font>,
    /// For the names in a user's level, which may have any letters.
    wider_font: Handle<Font>,
    /// Whether a gamepad was touched more lately than a key.
    is_gamepad: bool,
}

pub fn plugin(app: &mut App) {
    let font = app.world().load_asset("font.ttf");
    let panels = FontDefinitions::default().font_data.remove("Ubuntu-Light");
    let wider_font =
        panels.map(|data| app.world_mut().add_asset(Font::from_bytes(data.font.to_vec())));
    let wider_font = wider_font.unwrap_or(font.clone());
    app.insert_resource(Lettering { font, wider_font, is_gamepad: false })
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
        BUTTONS.iter().fold(text.to_owned(), |text, (placeholder, key, button)| {
            text.replace(placeholder, if self.is_gamepad { button } else { key })
        })
    }
}

fn notice_device(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    mut lettering: ResMut<Lettering>,
) {
    let is_touched =
        |pad: &Gamepad| pad.get_pressed().count() > 0 || pad.left_stick().length() > 0.5;
    let is_gamepad =
        keys.get_pressed().len() == 0 && (lettering.is_gamepad || pads.iter().any(is_touched));
    if lettering.is_gamepad != is_gamepad {
        lettering.is_gamepad = is_gamepad;
    }
}

pub fn clock(time: Duration) -> String {
    let (seconds, hundredths) = (time.as_secs(), time.subsec_millis() / 10);
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

pub fn title(entry: &Entry, files: &Assets<LevelFile>) -> String {
    let level = entry
        .root
        .as_level()
        .and_then(|root| files.get(&root.file)?.level(root.level.as_deref()).ok());
    level.and_then(|level| level.properties.text("title")).unwrap_or(&entry.name).to_owned()
}

pub fn coin_count(taken: u32, stage: &Stage) -> String {
    format!("{taken}/{}", stage.coins)
}
