//! Best times and the volumes, kept between runs. Nothing here stops the game.

use std::{collections::BTreeMap, io, path::PathBuf, time::Duration};

use bevy::prelude::*;
use toml_edit::{DocumentMut, Item, Table, value};

use crate::storage;

const VERSION: i64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;
pub const FULL_VOLUME: u8 = 10;

/// The factor on a sound's amplitude. With the square, the steps sound more even.
pub fn gain(volume: u8) -> f32 {
    (f32::from(volume) / f32::from(FULL_VOLUME)).powi(2)
}
const USUAL_MUSIC: u8 = 5;

#[derive(Resource)]
pub struct Save {
    path: PathBuf,
    /// Of the sound effects.
    pub volume: u8,
    pub music: u8,
    pub best_times: BTreeMap<String, Duration>,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    /// It may be replaced, once a copy is kept.
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is of version {0}, which needs a newer bevy_coyote")]
    Newer(i64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Save {
    pub fn open(path: PathBuf) -> Self {
        let mut save = Self { path, volume: 7, music: USUAL_MUSIC, best_times: BTreeMap::new() };
        if let Err(fault) = save.read() {
            warn!("{}: {fault}", save.path.display());
        }
        save
    }

    /// Keeps the time if it is the level's best, and says whether it is.
    pub fn offer(&mut self, level: &str, time: Duration) -> bool {
        let is_best = self.keep_better(level, time);
        if is_best {
            self.store();
        }
        is_best
    }

    pub fn set_volume(&mut self, volume: u8) {
        self.volume = volume.min(FULL_VOLUME);
        self.store();
    }

    pub fn set_music(&mut self, volume: u8) {
        self.music = volume.min(FULL_VOLUME);
        self.store();
    }

    fn keep_better(&mut self, level: &str, time: Duration) -> bool {
        let is_best = self.best_times.get(level).is_none_or(|&best| time < best);
        if is_best {
            self.best_times.insert(level.to_owned(), time);
        }
        is_best
    }

    /// Takes in all that is sound in the file, even if the rest is damaged.
    fn read(&mut self) -> Result<DocumentMut, Fault> {
        let Some(bytes) = storage::read(&self.path, MAX_FILE_BYTES + 1)? else {
            return Ok(default());
        };
        let damaged = |cause: &str| Fault::Damaged(cause.to_owned());
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(damaged("it is over 1 MiB"));
        }
        let (file, cause) = salvage(&bytes);
        let mut fault = match file.get("version").and_then(Item::as_integer) {
            Some(VERSION) => cause.map(Fault::Damaged),
            Some(newer) if newer > VERSION => return Err(Fault::Newer(newer)),
            _ => Some(damaged(cause.as_deref().unwrap_or("`version` must be 1"))),
        };
        let [volume, music] = ["volume", "music"].map(|key| {
            let found = file.get(key)?.as_integer().and_then(|whole| u8::try_from(whole).ok());
            found.filter(|&volume| volume <= FULL_VOLUME).or_else(|| {
                fault = Some(damaged(&format!("`{key}` must be a whole number from 0 to 10")));
                None
            })
        });
        self.volume = volume.unwrap_or(self.volume);
        // Someone who has turned the sound down does not expect music.
        self.music = music.unwrap_or(self.music.min(self.volume));
        let times = file.get("best_times").map(Item::as_table_like);
        if let Some(None) = times {
            fault = Some(damaged("`best_times` must be a table"));
        }
        for (level, time) in times.flatten().iter().flat_map(|times| times.iter()) {
            match seconds(time) {
                Some(time) => _ = self.keep_better(level, time),
                None => fault = Some(damaged(&format!("the time of {level:?} is no time"))),
            }
        }
        fault.map_or(Ok(file), Err)
    }

    fn store(&mut self) {
        if let Err(fault) = self.merge_and_write() {
            warn!("{} is not saved: {fault}", self.path.display());
        }
    }

    /// It reads first, as another copy of the game may have written since.
    fn merge_and_write(&mut self) -> Result<(), Fault> {
        let volumes = (self.volume, self.music);
        let found = self.read();
        (self.volume, self.music) = volumes;
        let mut file = match found {
            Err(Fault::Damaged(_)) => {
                let copy = storage::set_aside(&self.path)?;
                warn!("the damaged {} is kept as {}", self.path.display(), copy.display());
                default()
            }
            found => found?,
        };
        file["version"] = value(VERSION);
        file["volume"] = value(i64::from(self.volume));
        file["music"] = value(i64::from(self.music));
        let times = file.entry("best_times").or_insert(Item::Table(Table::new()));
        for (level, time) in &self.best_times {
            times[level] = value(time.as_secs_f64());
        }
        Ok(storage::write(&self.path, &file.to_string())?)
    }
}

/// The file without the lines that cannot be read, and what was wrong with the first of those.
fn salvage(bytes: &[u8]) -> (DocumentMut, Option<String>) {
    const MOST_BAD_LINES: usize = 50;
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    let mut cause = str::from_utf8(bytes).err().map(|_| "it is not UTF-8 text".to_owned());
    for _ in 0..MOST_BAD_LINES {
        let error = match text.parse::<DocumentMut>() {
            Ok(file) => return (file, cause),
            Err(error) => error,
        };
        let place = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
        let number = text.as_bytes()[..place].iter().filter(|&&byte| byte == b'\n').count();
        cause.get_or_insert_with(|| format!("line {}: {}", number + 1, error.message()));
        let others = text.split_inclusive('\n').enumerate().filter(|(line, _)| *line != number);
        text = others.map(|(_, line)| line).collect();
    }
    (default(), cause)
}

fn seconds(item: &Item) -> Option<Duration> {
    let seconds = item.as_float().or(item.as_integer().map(|whole| whole as f64))?;
    (seconds > 0.0 && seconds < 1e9).then(|| Duration::from_secs_f64(seconds))
}
