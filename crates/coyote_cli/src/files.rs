//! Reading and writing the files that the user names.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::failure::{Failure, Result, tell};

/// Reads a little past `limit`, for the parser to refuse. The path `-` is standard input.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read_from =
        |source: &mut dyn Read| source.take(limit as u64 + 4).read_to_end(&mut bytes);
    let result = if path == Path::new("-") {
        read_from(&mut io::stdin())
    } else {
        fs::File::open(path).and_then(|mut file| read_from(&mut file))
    };
    result.map_err(|error| Failure::in_file(path, format!("cannot read it: {error}")))?;
    Ok(bytes)
}

/// Writes a file, unless it is one of `inputs`.
pub fn write(path: &Path, contents: &str, inputs: &[&Path]) -> Result<()> {
    let real = |path: &Path| path.canonicalize().ok();
    if real(path).is_some() && inputs.iter().any(|input| real(input) == real(path)) {
        return Err(Failure::in_file(path, "it is an input, so it is not overwritten"));
    }
    fs::write(path, contents)
        .map_err(|error| Failure::in_file(path, format!("cannot write it: {error}")))
}

/// Each path, or the levels in it if it is a folder.
pub fn level_paths(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_level = |path: &PathBuf| {
        path.extension().is_some_and(|end| {
            ["tmx", "tmj", "ldtk", "world"].iter().any(|known| end.eq_ignore_ascii_case(known))
        })
    };
    let mut all = Vec::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            all.push(path.clone());
            continue;
        };
        let (mut levels, others): (Vec<_>, Vec<_>) =
            entries.flatten().map(|entry| entry.path()).partition(is_level);
        let has_levels = |folder: &&PathBuf| {
            folder.read_dir().into_iter().flatten().flatten().any(|entry| is_level(&entry.path()))
        };
        for folder in others.iter().filter(has_levels) {
            tell(
                "warning",
                format_args!("{}: a subfolder is left out unless it is named", folder.display()),
            );
        }
        if levels.is_empty() {
            return Err(Failure::in_file(
                path,
                "the folder has no .tmx, .tmj or .ldtk file, and no .world",
            ));
        }
        levels.sort();
        all.extend(levels);
    }
    Ok(all)
}
