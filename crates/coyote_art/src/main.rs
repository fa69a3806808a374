//! Makes the demo's sprites, font and sounds from the sources in `art/`.

mod font;
mod sounds;
mod source;
mod sprites;
mod terrain;

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use source::Source;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let write = |(path, bytes): (PathBuf, Vec<u8>)| {
        fs::write(&path, bytes).map_err(|error| format!("{}: {error}", path.display()).into())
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
fn make_all() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (art, assets) = (root.join("art"), root.join("assets"));
    let palette = sprites::Palette::read(&fs::read_to_string(art.join("palette.txt"))?)?;
    let mut files = Vec::new();
    for entry in fs::read_dir(&art)? {
        let path = entry?.path();
        let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt"));
        let Some(name) = name.filter(|&name| name != "palette") else { continue };
        let make = || -> Result<_> {
            let source = Source::read(&fs::read_to_string(&path)?)?;
            Ok(match name {
                "font" => (assets.join("font.ttf"), font::ttf(&source)?),
                _ => (assets.join(format!("sprites/{name}.png")), sprites::png(source, &palette)?),
            })
        };
        files.push(make().map_err(|error| format!("art/{name}.txt: {error}"))?);
    }
    for (name, notes) in sounds::all() {
        files.push((assets.join(format!("sounds/{name}.wav")), sounds::wav(&notes)?));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_assets_are_what_their_sources_make() {
        let files = make_all().unwrap();
        assert!(files.len() > 20);
        for (path, bytes) in files {
            let is_current = fs::read(&path).is_ok_and(|kept| kept == bytes);
            assert!(is_current, "{} is stale: cargo run --bin coyote_art", path.display());
        }
    }

    #[test]
    fn a_slip_in_a_picture_is_named() {
        let palette = sprites::Palette::read("k 000000 ink").unwrap();
        let fault = |text| {
            Source::read(text).and_then(|source| sprites::png(source, &palette)).unwrap_err()
        };
        assert_eq!(fault("@ a\nkk\nk").to_string(), "line 3 is not as long as the one before");
        assert_eq!(fault("@ a\nkz").to_string(), "`a` has `z`, which is not in the palette");
        assert_eq!(fault("@ a\nk\n@ b\nkk").to_string(), "`b` is not the size of the first frame");
    }
}
