//! Numbers as a designer reads and types them.

use bevy_coyote::{
    Tuning,
    tuning::{TuningKey, Unit},
};
use bevy_egui::egui;

/// How one kind of value is shown.
#[derive(Clone, Copy)]
pub(crate) struct Measure {
    pub unit: Unit,
    /// The size of a tile, if the value is a length, a speed or an acceleration.
    tile: Option<f32>,
    is_in_tiles: bool,
}

fn choice_id() -> egui::Id {
    egui::Id::new("bevy_coyote_in_tiles")
}

pub(crate) fn is_in_tiles(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp(choice_id())).unwrap_or(false)
}

pub(crate) fn choose(ui: &mut egui::Ui) {
    let mut in_tiles = is_in_tiles(ui.ctx());
    ui.selectable_value(&mut in_tiles, false, "units").on_hover_text("The game's own units.");
    ui.selectable_value(&mut in_tiles, true, "tiles")
        .on_hover_text("Lengths in tiles. The arc's handles snap to quarters of one.");
    ui.data_mut(|data| data.insert_temp(choice_id(), in_tiles));
}

/// A key's value with its unit, for a sentence.
pub(crate) fn value_of(context: &egui::Context, key: &TuningKey, tuning: &Tuning) -> String {
    match (key.get(tuning), key.can_be_auto()) {
        (Some(value), _) => Measure::new(context, key.unit(), Some(tuning.tile_size)).text(value),
        (None, true) => "auto".to_owned(),
        (None, false) => "follows".to_owned(),
    }
}

impl Measure {
    pub fn new(context: &egui::Context, unit: Unit, tile: Option<f32>) -> Self {
        let is_length = matches!(unit, Unit::Distance | Unit::Speed | Unit::Acceleration);
        let tile = tile.filter(|tile| is_length && tile.is_normal());
        Self { unit, tile, is_in_tiles: tile.is_some() && is_in_tiles(context) }
    }

    /// How many of the game's units a shown one is.
    fn scale(self) -> f32 {
        self.tile.filter(|_| self.is_in_tiles).unwrap_or(1.0)
    }

    pub fn number(self, value: f32) -> String {
        format_number(value / self.scale())
    }

    /// With the space before it.
    pub fn suffix(self, value: f32) -> String {
        match self.unit.symbol() {
            symbol if symbol.is_empty() || value.is_infinite() => String::new(),
            "u" if self.is_in_tiles => " tiles".to_owned(),
            symbol if self.is_in_tiles => format!(" {}", symbol.replace('u', "t")),
            symbol => format!(" {symbol}"),
        }
    }

    pub fn text(self, value: f32) -> String {
        match self.unit {
            Unit::Switch => if value == 0.0 { "off" } else { "on" }.to_owned(),
            _ => self.number(value) + &self.suffix(value),
        }
    }

    /// Reads a number, and any unit after it that suits. The error is a sentence.
    pub fn parse(self, typed: &str) -> Result<f32, String> {
        const LONGEST: usize = 40;
        let text: String = typed.trim().to_lowercase().replace('−', "-");
        if matches!(text.as_str(), "no limit" | "∞") {
            return Ok(f32::INFINITY);
        }
        let splits = (1..=text.len().min(LONGEST)).rev().filter_map(|at| text.split_at_checked(at));
        let mut numbers = splits.filter_map(|(number, rest)| Some((number.parse().ok()?, rest)));
        let value = numbers.next().and_then(|(number, rest): (f32, &str)| {
            Some(number * self.factor_of(&rest.replace(' ', ""))?).filter(|value| !value.is_nan())
        });
        value.ok_or_else(|| {
            let example = match (self.unit, self.tile) {
                (Unit::Distance, Some(_)) => "2.5 or 4 tiles",
                (Unit::Speed, Some(_)) => "2.5 or 4 tiles/s",
                (Unit::Time, _) => "0.1 or 100 ms",
                (Unit::Count, _) => "2",
                _ => "2.5",
            };
            let typed: String = typed.trim().chars().take(LONGEST).collect();
            format!("\"{typed}\" is not understood. Type a number, such as {example}.")
        })
    }

    fn factor_of(self, suffix: &str) -> Option<f32> {
        let (length, per) = suffix.split_once('/').unwrap_or((suffix, ""));
        let is_length = match self.unit {
            Unit::Distance => per.is_empty(),
            Unit::Speed => ["", "s"].contains(&per),
            Unit::Acceleration => ["", "s²", "s2", "s^2", "s/s"].contains(&per),
            _ => false,
        };
        match (self.unit, length) {
            _ if suffix.is_empty() => Some(self.scale()),
            (_, "t" | "tile" | "tiles") if is_length => self.tile,
            (_, "u" | "unit" | "units" | "px") if is_length => Some(1.0),
            (Unit::Time, _) if suffix == "ms" => Some(0.001),
            (Unit::Factor, _) if suffix == "%" => Some(0.01),
            (Unit::Factor, _) if suffix == "x" => Some(1.0),
            (Unit::Angle, _) if suffix == "deg" => Some(1.0),
            (unit, _) => (suffix == unit.symbol()).then_some(1.0),
        }
    }
}

/// Four significant digits, and never more than about seven characters.
pub(crate) fn format_number(value: f32) -> String {
    if value == f32::INFINITY {
        return "no limit".to_owned();
    }
    if value.abs() >= 1e5 {
        return format!("{value:.1e}").replace(".0e", "e");
    }
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{value:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}
