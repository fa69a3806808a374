//! Makes the demo's sprites, font and sounds from the sources in this crate's `art/`. It writes them to
//! `assets/`, or to the folder that it is given.

mod font;
mod music;
mod scenery;
mod sounds;
mod source;
mod sprites;
mod synth;
mod terrain;

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use {scenery::Scenery, source::Source, sprites::Palette};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/art");
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");

fn main() -> ExitCode {
    let folder = std::env::args_os().nth(1).map_or(ASSETS.into(), PathBuf::from);
    let write = |(name, bytes): (String, Vec<u8>)| {
        let path = folder.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, bytes))
            .map_err(|error| format!("{}: {error}", path.display()).into())
    };
    match make_all().and_then(|files| files.into_iter().try_for_each(write)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Each file's place under `assets/`, and its bytes.
fn make_all() -> Result<Vec<(String, Vec<u8>)>> {
    let palette = with_source("palette", Palette::read)?;
    let mut files =
        vec![("font.ttf".to_owned(), with_source("font", |text| font::ttf(&Source::read(text)?))?)];
    for name in sources_in("")?.iter().filter(|name| !["palette", "font"].contains(&name.as_str()))
    {
        let sheet = with_source(name, |text| sprites::png(Source::read(text)?, |_| &palette))?;
        files.push((format!("sprites/{name}.png"), sheet));
    }
    files.extend(pictures_of(&Scenery::usual(&palette), "sprites")?);

    // A tileset names its picture, so each scenery needs a copy.
    let tileset = fs::read_to_string(Path::new(ASSETS).join("levels/tiles.tsx"))?;
    for name in sources_in("sceneries")? {
        let scenery =
            with_source(&format!("sceneries/{name}"), |text| Scenery::read(text, &palette))?;
        files.extend(pictures_of(&scenery, &format!("sprites/{name}"))?);
        let tiles = with_source("tiles", |text| {
            sprites::png(Source::read(text)?, |frame| scenery.palette_of_tile(frame, &palette))
        })?;
        files.push((format!("sprites/{name}/tiles.png"), tiles));
        let copy = tileset.replace("../sprites/", &format!("../../sprites/{name}/"));
        files.push((format!("levels/sceneries/{name}.tsx"), copy.into_bytes()));
    }

    for (name, notes) in sounds::all() {
        files.push((format!("sounds/{name}.wav"), synth::effect(&notes)?));
    }
    files.push(("sounds/music.wav".to_owned(), synth::looped(&music::notes(), music::SECONDS)?));
    Ok(files)
}

/// A backdrop takes each picture that it lacks from the usual one.
fn pictures_of(scenery: &Scenery, folder: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let own = sources_in(&format!("backdrops/{}", scenery.backdrop))?;
    let picture = |name: String| {
        let backdrop =
            if own.contains(&name) { &scenery.backdrop } else { scenery::USUAL_BACKDROP };
        let draw =
            |text: &str| sprites::png(Source::read(text)?, |_| scenery.palette_of_layer(&name));
        Ok((
            format!("{folder}/{name}.png"),
            with_source(&format!("backdrops/{backdrop}/{name}"), draw)?,
        ))
    };
    sources_in(&format!("backdrops/{}", scenery::USUAL_BACKDROP))?
        .into_iter()
        .map(picture)
        .collect()
}

fn sources_in(folder: &str) -> Result<Vec<String>> {
    let entries = fs::read_dir(Path::new(ART).join(folder))
        .map_err(|error| format!("art/{folder}: {error}"))?;
    let names = entries
        .flatten()
        .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".txt")?.to_owned()));
    Ok(names.collect())
}

fn with_source<T>(name: &str, make: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = fs::read_to_string(Path::new(ART).join(format!("{name}.txt")));
    text.map_err(Into::into)
        .and_then(|text| make(&text))
        .map_err(|error| format!("art/{name}.txt: {error}").into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_a_picture_is_named() {
        let palette = sprites::Palette::read("k 000000 ink").unwrap();
        let fault = |text| {
            Source::read(text).and_then(|source| sprites::png(source, |_| &palette)).unwrap_err()
        };
        assert_eq!(fault("@ a\nkk\nk").to_string(), "line 3 is not as long as the one before");
        assert_eq!(fault("@ a\nkz").to_string(), "`a` has `z`, which is not in the palette");
        assert_eq!(fault("@ a\nk\n@ b\nkk").to_string(), "`b` is not the size of the first frame");
    }
}
