//! Files that are either written whole or left as they were.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use bevy_coyote::Tuning;

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("that is not a file")),
        _ => {
            let mut bytes = Vec::new();
            fs::File::open(path)?
                .take(Tuning::MAX_FILE_BYTES as u64 + 4)
                .read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        }
    }
}

pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Renaming over a link would cut it.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(permissions) = path.metadata().map(|metadata| metadata.permissions()) {
        if permissions.readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
