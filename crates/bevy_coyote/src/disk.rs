//! Writing a user's file. The panel and saved games do it in this way.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file whole, or leaves it as it was. Its folder is made if need be.
///
/// A link is written through, and stays a link. The file keeps its permissions, and one that is
/// read-only is an error.
pub fn replace(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = writable(path.as_ref())?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_added_extension(format!("{}.new", std::process::id()));
    let write = || {
        let mut file = fs::File::create(&draft)?;
        path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(contents.as_ref())?;
        file.sync_all()
    };
    write().and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// The file that [`replace`] would write, or why it would refuse to. That file need not exist.
pub fn writable(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let links = std::iter::successors(Some(std::path::absolute(path)?), follow);
    let path = links.take(MOST_LINKS).last().unwrap_or_default();
    match path.symlink_metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("that is not a file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        _ => Ok(path),
    }
}
