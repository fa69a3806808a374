//! Reading the files that a level refers to, from a disk or from Bevy's assets.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use crate::{
    error::{LevelError, Result},
    limits::FILE_BYTES,
};

/// Enough to tell a file that is over the limit, with or without a byte order mark.
pub(crate) const ENOUGH_BYTES: u64 = FILE_BYTES as u64 + 4;

pub(crate) trait Files {
    async fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// What is in a folder. It is empty if that is not known.
    async fn list(&mut self, folder: &Path) -> Vec<PathBuf>;

    /// Notes that the level must be read again when this file changes.
    async fn depend_on(&mut self, _path: &Path) {}

    /// Every file that has been fetched.
    fn references(&mut self) -> &mut Vec<PathBuf>;

    /// Reads a file whose name may have been written in another letter case, as Windows allows.
    async fn find(&mut self, path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
        let missing = match self.read(path).await {
            Err(error) if error.kind() == io::ErrorKind::NotFound => error,
            result => return Ok((path.to_owned(), result?)),
        };
        let mut found = PathBuf::new();
        for part in path.components().map(Component::as_os_str) {
            let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
            let entries = self.list(&found).await;
            let names = entries.iter().filter_map(|entry| entry.file_name());
            let alike = names.filter(|&name| lower(name) == lower(part));
            found.push(alike.min_by_key(|&name| (name != part, name)).unwrap_or(part));
        }
        let bytes = self.read(&found).await.map_err(|_| missing)?;
        Ok((found, bytes))
    }

    /// Reads a file that `referrer` needs, as a `kind` such as "tileset".
    async fn fetch(&mut self, path: &Path, kind: &str, referrer: &Path) -> Result<Vec<u8>> {
        let (found, bytes) = self.find(path).await.map_err(|error| {
            let cause = format!("cannot read the {kind} {}: {}", path.display(), describe(&error));
            LevelError::new(cause).in_file(referrer)
        })?;
        self.depend_on(&found).await;
        self.references().push(found);
        Ok(bytes)
    }
}

#[derive(Default)]
pub(crate) struct Disk(Vec<PathBuf>);

impl Files for Disk {
    async fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait, or read, for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() >= ENOUGH_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(ENOUGH_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    async fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }

    fn references(&mut self) -> &mut Vec<PathBuf> {
        &mut self.0
    }
}

/// For the maps of a world, each of which would list the same folders and watch the same tilesets.
pub(crate) struct Remembering<F> {
    files: F,
    folders: BTreeMap<PathBuf, Vec<PathBuf>>,
    watched: BTreeSet<PathBuf>,
}

impl<F> Remembering<F> {
    pub fn new(files: F) -> Self {
        Self { files, folders: BTreeMap::new(), watched: BTreeSet::new() }
    }
}

impl<F: Files> Files for Remembering<F> {
    async fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path).await
    }

    async fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        if !self.folders.contains_key(folder) {
            self.folders.insert(folder.to_owned(), self.files.list(folder).await);
        }
        self.folders[folder].clone()
    }

    async fn depend_on(&mut self, path: &Path) {
        if self.watched.insert(path.to_owned()) {
            self.files.depend_on(path).await;
        }
    }

    fn references(&mut self) -> &mut Vec<PathBuf> {
        self.files.references()
    }
}

pub(crate) fn too_large() -> io::Error {
    io::Error::other(format!("it is over the limit of {} MiB", FILE_BYTES >> 20))
}

pub(crate) fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => error.to_string(),
    }
}

/// The path that `referrer` means by `reference`. Each file has one, for cycles to be noticed.
pub(crate) fn resolve(referrer: &Path, reference: &str) -> PathBuf {
    let joined = referrer.parent().unwrap_or(referrer).join(reference.trim().replace('\\', "/"));
    let mut path = PathBuf::new();
    for part in joined.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}
