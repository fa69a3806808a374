//! A browser's local storage in place of files. What is saved or exported is downloaded too.

use std::{
    io,
    path::{Path, PathBuf},
};

use web_sys::{HtmlElement, js_sys, wasm_bindgen::JsCast};

pub(crate) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    // A page that may store nothing can still download.
    Ok(read_private(&key(path), 0).unwrap_or_default())
}

pub(super) fn read_private(path: &Path, _: usize) -> io::Result<Option<Vec<u8>>> {
    Ok(storage()?.get_item(&path.to_string_lossy()).map_err(refused)?.map(String::into_bytes))
}

pub(super) fn write_private(path: &Path, text: &str) -> io::Result<()> {
    storage()?.set_item(&path.to_string_lossy(), text).map_err(refused)
}

/// Returns the words that say where it went.
pub(crate) fn save(path: &Path, text: &str) -> io::Result<String> {
    let name = download(path, text)?;
    Ok(match write_private(&key(path), text) {
        Ok(()) => format!("Kept in this browser, and downloaded as {name}"),
        Err(cause) => format!("Downloaded as {name}. A reload will lose it, as {cause}"),
    })
}

/// Returns its name among the downloads. Only that name is kept, so that it is not used again.
pub(super) fn export(path: &Path, text: &str) -> io::Result<String> {
    let name = download(path, text)?;
    _ = write_private(&key(path), "");
    Ok(name)
}

pub(crate) fn exists(path: &Path) -> bool {
    matches!(read(path), Ok(Some(_)))
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write_private(&key(to), &String::from_utf8_lossy(&read(from)?.unwrap_or_default()))?;
    remove(from)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key(path).to_string_lossy()).map_err(refused)
}

pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let (Ok(storage), folder) = (storage(), key(folder)) else { return Vec::new() };
    let keys = (0..).map_while(|index| storage.key(index).ok()?);
    keys.filter_map(|key| Some(Path::new(&key).strip_prefix(&folder).ok()?.display().to_string()))
        .collect()
}

/// Pages of one site share their storage.
pub(super) fn data_folder() -> PathBuf {
    let page = web_sys::window().and_then(|window| window.location().pathname().ok());
    page.unwrap_or_default().trim_end_matches("index.html").into()
}

fn key(path: &Path) -> PathBuf {
    data_folder().join("bevy_coyote/files").join(path)
}

fn download(path: &Path, text: &str) -> io::Result<String> {
    let offer = || {
        let link = web_sys::window()?.document()?.create_element("a").ok()?;
        let address =
            format!("data:application/octet-stream,{}", js_sys::encode_uri_component(text));
        let name = path.file_name()?.to_str()?;
        link.set_attribute("href", &address).ok()?;
        link.set_attribute("download", name).ok()?;
        link.dyn_ref::<HtmlElement>()?.click();
        Some(name.to_owned())
    };
    offer().ok_or_else(|| io::Error::other("the browser would not download it"))
}

fn storage() -> io::Result<web_sys::Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(|| refused(()))
}

fn refused<T>(_: T) -> io::Error {
    io::Error::other("the browser does not let this page store it")
}
