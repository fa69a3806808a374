//! Where saves are kept: in a file, or in a browser, in its local storage under the file's name.

use std::{io, path::Path};

use platform::rename;
pub use platform::{read, write};

/// Renames it to the first name that is free, and returns that.
pub fn set_aside(path: &Path) -> io::Result<std::path::PathBuf> {
    let end = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.{end}")));
    let is_taken = |name: &Path| read(name, 0).is_ok_and(|found| found.is_some());
    let copy = names.find(|name| !is_taken(name)).unwrap_or_default();
    rename(path, &copy).map(|()| copy)
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::{fs, io::Read};

    use bevy_coyote::disk;

    use super::*;

    /// `None` if there is no such file.
    pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match fs::File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => file?.take(most_bytes).read_to_end(&mut bytes).map(|_| Some(bytes)),
        }
    }

    pub fn write(path: &Path, text: &str) -> io::Result<()> {
        disk::replace(path, text)
    }

    /// A link stays, and a file that is read-only is left alone.
    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        let real = disk::writable(from)?;
        fs::copy(&real, to).and_then(|_| fs::remove_file(real))
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use super::*;

    fn storage() -> io::Result<web_sys::Storage> {
        web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(|| refused(()))
    }

    fn refused<T>(_: T) -> io::Error {
        io::Error::other("the browser does not let this page store it")
    }

    pub fn read(path: &Path, _: u64) -> io::Result<Option<Vec<u8>>> {
        Ok(storage()?.get_item(&path.to_string_lossy()).map_err(refused)?.map(String::into_bytes))
    }

    pub fn write(path: &Path, text: &str) -> io::Result<()> {
        storage()?.set_item(&path.to_string_lossy(), text).map_err(refused)
    }

    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        write(to, &String::from_utf8_lossy(&read(from, 0)?.unwrap_or_default()))?;
        storage()?.remove_item(&from.to_string_lossy()).map_err(refused)
    }
}
