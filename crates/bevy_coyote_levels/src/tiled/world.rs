//! Tiled's worlds: which maps they have, and where.

use std::path::{Path, PathBuf};

use bevy::math::{DVec2, dvec2};
use regex::RegexBuilder;
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    error::{LevelError, Result, from_json, quoted},
    files::{Files, resolve},
    limits::FILES,
};

const MOST_PATTERNS: usize = 256;
const PATTERN_BYTES: usize = 1 << 20;

/// A map in its place. Here, y is down.
pub(crate) struct Entry {
    pub file: PathBuf,
    pub origin: DVec2,
    /// As the world last saw it, or zero. Only a map that cannot be read needs it.
    pub size: DVec2,
}

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Map>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Map {
    file_name: String,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    offset_x: i32,
    offset_y: i32,
    map_width: Option<u32>,
    map_height: Option<u32>,
}

/// A world that is cut off is known by its extension, so that its error makes sense.
pub(crate) fn is_world(path: &Path, text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        maps: Option<IgnoredAny>,
        patterns: Option<IgnoredAny>,
    }
    let has_keys = || from_json(text).is_ok_and(|keys: Keys| keys.maps.or(keys.patterns).is_some());
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("world"))
        || ["\"maps\"", "\"patterns\""].iter().any(|key| text.contains(key)) && has_keys()
}

/// The listed maps in their order, and then those of each pattern by name.
pub(crate) async fn entries(
    path: &Path,
    text: &str,
    files: &mut impl Files,
    warnings: &mut Vec<String>,
) -> Result<Vec<Entry>> {
    let World { maps, patterns } = from_json(text)?;
    if patterns.len() > MOST_PATTERNS {
        return Err(LevelError::new(format!("a world may have {MOST_PATTERNS} patterns at most")));
    }
    let listed = maps.iter().map(|map| Entry {
        file: resolve(path, &map.file_name),
        origin: dvec2(map.x.into(), map.y.into()),
        size: dvec2(map.width.into(), map.height.into()),
    });
    let mut entries: Vec<_> = listed.collect();
    let beside =
        if patterns.is_empty() { Vec::new() } else { files.list(&resolve(path, "")).await };
    let mut names: Vec<_> = beside.iter().filter_map(|file| file.file_name()?.to_str()).collect();
    names.sort_unstable();
    for pattern in &patterns {
        let place = format!("pattern {}", quoted(&pattern.regexp));
        let found = pattern.find(path, &names).map_err(|error| error.at(&place))?;
        if found.is_empty() {
            warnings.push(format!("the {place} matches no file beside the world"));
        }
        entries.extend(found);
    }
    match entries.len() {
        0 => Err(LevelError::new(
            warnings.pop().unwrap_or_else(|| "the world has no maps".to_owned()),
        )),
        1..=FILES => Ok(entries),
        _ => Err(LevelError::new(format!("a world may have {FILES} maps at most"))),
    }
}

impl Pattern {
    fn find(&self, world: &Path, names: &[&str]) -> Result<Vec<Entry>> {
        let regex =
            RegexBuilder::new(&self.regexp).size_limit(PATTERN_BYTES).build().map_err(|error| {
                LevelError::new(
                    error
                        .to_string()
                        .lines()
                        .last()
                        .unwrap_or_default()
                        .trim_start_matches("error: "),
                )
            })?;
        if regex.captures_len() != 3 {
            return Err(LevelError::new("it must capture two numbers, for x and y"));
        }
        let step = DVec2::from(
            [self.multiplier_x, self.multiplier_y].map(|step| step.unwrap_or(1).into()),
        );
        let size = dvec2(
            self.map_width.map_or(step.x.abs(), f64::from),
            self.map_height.map_or(step.y.abs(), f64::from),
        );
        let entry = |name: &&str| {
            let found = regex.captures(name)?;
            let number =
                |index: usize| found.get(index)?.as_str().parse::<i32>().ok().map(f64::from);
            let origin = dvec2(number(1)?, number(2)?) * step
                + dvec2(self.offset_x.into(), self.offset_y.into());
            Some(Entry { file: resolve(world, name), origin, size })
        };
        // Bevy keeps an asset's settings beside it, under nearly the same name.
        Ok(names.iter().filter(|name| !name.ends_with(".meta")).filter_map(entry).collect())
    }
}
