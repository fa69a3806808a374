//! The text form of a [`Replay`].

use std::{fmt, ops::RangeInclusive, time::Duration};

use bevy::prelude::*;

use crate::{
    character::{
        Facing,
        button::{ActionButton, DIRECTIONS, HOLD, TAP},
        intent::{ButtonState, Intent},
    },
    geometry::error::FARTHEST,
    parse::{ParseError, ParseErrorKind, check_version, decode, suggest},
    replay::Replay,
    tuning::move_set::MoveSet,
};

const VERSION: u32 = 1;
const HEADERS: [&str; 9] =
    ["version", "hz", "start", "size", "velocity", "facing", "gravity", "without", "elapsed"];

/// A word of the file, and what is wrong with it.
type Fault<'a> = (&'a str, String);

impl Replay {
    /// The size of the largest file that is read.
    pub const MAX_FILE_BYTES: usize = 16 << 20;
    /// The most ticks that a file may hold, with those that have elapsed at its start.
    pub const MAX_TICKS: u32 = 10_000_000;
    /// The tick rates that a file may name.
    pub const RATES: RangeInclusive<f64> = 1.0..=10_000.0;

    /// Reads a replay file's text or bytes.
    pub fn from_text(contents: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Self::from_text_with(contents, &MoveSet::default())
    }

    /// Reads a replay that may name a game's own moves and buttons.
    pub fn from_text_with(contents: impl AsRef<[u8]>, moves: &MoveSet) -> Result<Self, ParseError> {
        let text = decode(contents.as_ref(), Self::MAX_FILE_BYTES, "a replay")?;
        let mut reader = Reader { moves: moves.clone(), ..default() };
        for line in text.split(['\n', '\r']) {
            let line = line.split('#').next().unwrap_or_default();
            let words: Vec<_> = line.split_whitespace().collect();
            reader.read_line(&words).map_err(|(word, cause)| {
                let error =
                    ParseError::at(text, word.as_ptr().addr() - text.as_ptr().addr(), cause);
                ParseError { kind: reader.unknown.unwrap_or(error.kind), ..error }
            })?;
        }
        Ok(reader.replay)
    }
}

impl std::str::FromStr for Replay {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_text(text)
    }
}

#[derive(Default)]
struct Reader {
    replay: Replay,
    headers: Vec<String>,
    ticks: u32,
    last: Intent,
    moves: MoveSet,
    /// Set if the fault is a name that the set lacks.
    unknown: Option<ParseErrorKind>,
}

impl Reader {
    fn read_line<'a>(&mut self, words: &[&'a str]) -> Result<(), Fault<'a>> {
        match *words {
            [] => Ok(()),
            [name, ref values @ ..] if name.starts_with(char::is_alphabetic) => {
                self.read_header(name, values)
            }
            [count, ref buttons @ ..] => self.read_ticks(count, buttons),
        }
    }

    fn read_header<'a>(&mut self, word: &'a str, values: &[&'a str]) -> Result<(), Fault<'a>> {
        let name = word.to_lowercase();
        let usage = |example: &str| Err((word, format!("write it like `{name} {example}`")));
        match (name.as_str(), values) {
            (name, _) if self.words().any(|known| known == name) => {
                return Err((word, format!("the count of ticks comes first, as in `30 {name}`")));
            }
            (name, _) if !HEADERS.contains(&name) => {
                let hint = suggest(name, HEADERS);
                return Err((word, format!("unknown header `{}`{hint}", word.escape_debug())));
            }
            _ if self.headers.contains(&name) => {
                return Err((word, format!("`{name}` is given twice")));
            }
            _ if !self.replay.runs.is_empty() => {
                return Err((word, format!("`{name}` must come before the first count of ticks")));
            }
            ("version", &[version]) => {
                let found = version.parse::<u32>().ok().map(i64::from);
                check_version(found, VERSION.into()).map_err(|cause| (version, cause))?;
            }
            ("hz", &[rate]) => {
                let rate = number(rate, Replay::RATES)?;
                self.replay.timestep = Some(Duration::from_secs_f64(1.0 / rate));
            }
            ("start", &[x, y]) => self.replay.start = Some(pair(x, y, -FARTHEST)?),
            ("size", &[x, y]) => self.replay.size = Some(pair(x, y, 0.0)?),
            ("velocity", &[x, y]) => self.replay.velocity = pair(x, y, -FARTHEST)?,
            ("elapsed", &[count]) => self.replay.elapsed_ticks = self.count(count)?,
            ("facing", &[side]) if side.eq_ignore_ascii_case("left") => {
                self.replay.facing = Facing::Left;
            }
            ("facing", &[side]) if side.eq_ignore_ascii_case("right") => {}
            ("gravity", &[way]) => {
                self.replay.falls = Some(way.parse().map_err(|error| (way, format!("{error}")))?);
            }
            ("without", [_, ..]) => {
                for &name in values {
                    let ability = self.moves.ability(name).map_err(|error| {
                        self.unknown = Some(ParseErrorKind::UnknownMove);
                        (name, error.to_string())
                    })?;
                    self.replay.abilities.set_move(ability, false);
                }
            }
            ("start" | "size" | "velocity", _) => return usage("24 32"),
            ("facing" | "gravity", _) => return usage("left"),
            ("without", _) => return usage("dash wall_jump"),
            ("version", _) => return usage("1"),
            _ => return usage("64"),
        }
        self.headers.push(name);
        Ok(())
    }

    fn read_ticks<'a>(&mut self, count: &'a str, words: &[&'a str]) -> Result<(), Fault<'a>> {
        let ticks = self.count(count)?;
        let (mut directions, mut stick) = ([false; 4], Vec2::ZERO);
        let mut buttons: Vec<_> =
            self.moves.buttons().map(|button| (button, Marks::default())).collect();
        for &word in words {
            let plain = word.to_lowercase();
            let (tapped, held) = (plain.strip_prefix(TAP), plain.strip_prefix(HOLD));
            let name = tapped.or(held).unwrap_or(&plain);
            if let Some(place) = DIRECTIONS.iter().position(|known| *known == plain) {
                directions[place] = true;
            } else if let Some((_, marks)) =
                buttons.iter_mut().find(|(button, _)| button.name() == name)
            {
                marks.is_tapped |= tapped.is_some();
                marks.is_only_held |= held.is_some();
                marks.is_down |= name == plain;
            } else {
                match word.split_once('=') {
                    Some(("x" | "X", tilt)) => stick.x = number(tilt, -1.0..=1.0)?,
                    Some(("y" | "Y", tilt)) => stick.y = number(tilt, -1.0..=1.0)?,
                    _ => return Err((word, self.unknown_button(word))),
                }
            }
        }
        let [left, right, up, down] = directions.map(f32::from);
        let movement = (stick + vec2(right - left, up - down)).clamp(Vec2::NEG_ONE, Vec2::ONE);
        // Only the first tick of a line can be a button's way down.
        for ticks in [ticks.min(1), ticks.saturating_sub(1)].into_iter().filter(|&n| n > 0) {
            let last = std::mem::replace(&mut self.last, Intent::moving(movement));
            for (button, marks) in &buttons {
                self.last.set_state(*button, marks.after(last.state_of(*button)));
            }
            self.replay.push_run(ticks, self.last.clone());
        }
        Ok(())
    }

    fn words(&self) -> impl Iterator<Item = &'static str> + '_ {
        DIRECTIONS.into_iter().chain(self.moves.buttons().map(ActionButton::name))
    }

    fn unknown_button(&mut self, word: &str) -> String {
        self.unknown = Some(ParseErrorKind::UnknownButton);
        let (hint, known) =
            (suggest(word, self.words()), self.words().collect::<Vec<_>>().join(" "));
        format!("unknown button `{}` (the buttons are {known}){hint}", word.escape_debug())
    }

    fn count<'a>(&mut self, word: &'a str) -> Result<u32, Fault<'a>> {
        let count = word.parse::<f64>().ok().filter(|count| *count >= 0.0 && count.fract() == 0.0);
        // "1.000" is a thousand to half the world.
        let is_ambiguous = word.split_once('.').is_some_and(|(_, rest)| rest.len() == 3);
        let Some(count) = count.filter(|_| !is_ambiguous) else {
            let found = word.escape_debug();
            return Err((word, format!("`{found}` is not a count of ticks, such as `30`")));
        };
        self.ticks = self.ticks.saturating_add(count as u32);
        if self.ticks > Replay::MAX_TICKS {
            return Err((word, format!("a replay may last {} ticks at most", Replay::MAX_TICKS)));
        }
        Ok(count as u32)
    }
}

/// What a line says of one button.
#[derive(Clone, Copy, Default)]
struct Marks {
    is_down: bool,
    is_tapped: bool,
    is_only_held: bool,
}

impl Marks {
    fn after(self, last: ButtonState) -> ButtonState {
        ButtonState {
            is_held: self.is_down || self.is_only_held,
            is_tapped: self.is_tapped || self.is_down && !last.is_held,
        }
    }
}

fn number<T>(word: &str, range: RangeInclusive<T>) -> Result<T, Fault<'_>>
where
    T: std::str::FromStr + PartialOrd + fmt::Display,
{
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (found, least, most) = (word.escape_debug(), range.start(), range.end());
        (word, format!("`{found}` is not a number from {least} to {most}"))
    })
}

fn pair<'a>(x: &'a str, y: &'a str, least: f32) -> Result<Vec2, Fault<'a>> {
    Ok(vec2(number(x, least..=FARTHEST)?, number(y, least..=FARTHEST)?))
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_header(f)?;
        let mut last = Intent::default();
        let mut lines: Vec<(u64, String)> = Vec::new();
        for run in &self.runs {
            for ticks in [1, run.ticks - 1].into_iter().filter(|&ticks| ticks > 0) {
                let words = words_for(&run.intent, &last);
                match lines.last_mut() {
                    Some((count, same)) if *same == words => *count += u64::from(ticks),
                    _ => lines.push((ticks.into(), words)),
                }
                last = run.intent.clone();
            }
        }
        lines.iter().try_for_each(|(ticks, words)| writeln!(f, "{ticks}{words}"))
    }
}

impl Replay {
    fn write_header(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version {VERSION}")?;
        if let Some(tick) = self.timestep {
            let rate = 1.0 / tick.as_secs_f64();
            let is_whole = Duration::try_from_secs_f64(1.0 / rate.round()) == Ok(tick);
            writeln!(f, "hz {}", if is_whole { rate.round() } else { rate })?;
        }
        let velocity = Some(self.velocity).filter(|&velocity| velocity != Vec2::ZERO);
        for (name, pair) in [("start", self.start), ("size", self.size), ("velocity", velocity)] {
            if let Some(Vec2 { x, y }) = pair {
                writeln!(f, "{name} {x} {y}")?;
            }
        }
        if self.facing == Facing::Left {
            writeln!(f, "facing left")?;
        }
        if let Some(falls) = self.falls {
            writeln!(f, "gravity {falls}")?;
        }
        let locked: Vec<_> = self.abilities.locked().collect();
        if !locked.is_empty() {
            writeln!(f, "without {}", locked.join(" "))?;
        }
        if self.elapsed_ticks > 0 {
            writeln!(f, "elapsed {}", self.elapsed_ticks)?;
        }
        Ok(())
    }
}

fn words_for(intent: &Intent, last: &Intent) -> String {
    let mut words = String::new();
    let axes = [("x", "left", "right"), ("y", "down", "up")];
    for (tilt, (axis, less, more)) in intent.movement().to_array().into_iter().zip(axes) {
        words += &match tilt {
            0.0 => continue,
            -1.0 => format!(" {less}"),
            1.0 => format!(" {more}"),
            _ => format!(" {axis}={tilt}"),
        };
    }
    for button in intent.buttons() {
        let (name, now, last) = (button.name(), intent.state_of(button), last.state_of(button));
        words += &match (now.is_held, now.is_tapped, last.is_held) {
            (false, false, _) => continue,
            (false, true, _) => format!(" {TAP}{name}"),
            (true, true, true) => format!(" {name} {TAP}{name}"),
            (true, false, false) => format!(" {HOLD}{name}"),
            (true, ..) => format!(" {name}"),
        };
    }
    words
}
