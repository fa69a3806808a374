//! Files, where there are any.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bevy_coyote::Tuning;

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    read_private(path, Tuning::MAX_FILE_BYTES)
}

/// It reads a little past the limit, to tell a file that is over it.
pub(super) fn read_private(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("that is not a file")),
        _ => {
            let mut bytes = Vec::new();
            fs::File::open(path)?.take(limit as u64 + 4).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        }
    }
}

pub(super) fn write_private(path: &Path, text: &str) -> io::Result<()> {
    bevy_coyote::disk::replace(path, text)
}

/// Returns the words that say where it went.
pub(crate) fn save(path: &Path, text: &str) -> io::Result<String> {
    write_private(path, text).map(|()| format!("Saved to {}", path.display()))
}

/// For a file that the game does not read back. Returns its path for a command line.
pub(super) fn export(path: &Path, text: &str) -> io::Result<String> {
    write_private(path, text).map(|()| path.display().to_string())
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let files = folder.read_dir().into_iter().flatten().flatten();
    files.map(|file| file.file_name().display().to_string()).collect()
}

pub(super) fn data_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default()
}
