//! A browser has no files to read, and one that is written is a download. The notebook goes in its
//! local storage.

use std::{
    io,
    path::{Path, PathBuf},
};

use web_sys::{HtmlElement, js_sys, wasm_bindgen::JsCast};

pub(crate) fn read(_: &Path) -> io::Result<Option<Vec<u8>>> {
    Ok(None)
}

pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let offer = || {
        let link = web_sys::window()?.document()?.create_element("a").ok()?;
        let address =
            format!("data:application/octet-stream,{}", js_sys::encode_uri_component(text));
        link.set_attribute("href", &address).ok()?;
        link.set_attribute("download", path.file_name()?.to_str()?).ok()?;
        link.dyn_ref::<HtmlElement>().map(HtmlElement::click)
    };
    offer().ok_or_else(|| io::Error::other("the browser would not download it"))
}

pub(super) fn read_private(path: &Path, _: usize) -> io::Result<Option<Vec<u8>>> {
    Ok(storage()?.get_item(&path.to_string_lossy()).map_err(refused)?.map(String::into_bytes))
}

pub(super) fn write_private(path: &Path, text: &str) -> io::Result<()> {
    storage()?.set_item(&path.to_string_lossy(), text).map_err(refused)
}

/// Pages of one site share their storage.
pub(super) fn data_folder() -> PathBuf {
    web_sys::window()
        .and_then(|window| window.location().pathname().ok())
        .unwrap_or_default()
        .into()
}

fn storage() -> io::Result<web_sys::Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(|| refused(()))
}

fn refused<T>(_: T) -> io::Error {
    io::Error::other("the browser does not let this page store it")
}
