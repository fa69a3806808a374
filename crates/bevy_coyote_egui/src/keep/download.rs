//! A browser has no files to read, and one that is written is a download.

use std::{io, path::Path};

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
