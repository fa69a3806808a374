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

pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    bevy_coyote::disk::replace(path, text)
}

pub(super) use replace as write_private;

pub(super) fn data_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default()
}
