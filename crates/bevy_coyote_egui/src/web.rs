//! In a browser, what was saved comes before the game's own files, and a file can be opened.

use std::{cell::RefCell, path::Path};

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_coyote::Tuning;
use bevy_coyote_camera::CameraTuning;
use bevy_egui::egui;
use web_sys::{
    HtmlInputElement, js_sys,
    wasm_bindgen::{JsCast, JsValue, closure::Closure},
};

use crate::keep::{disk, worksheet::Worksheet};

thread_local! {
    /// The name and the bytes of a file that the user has chosen. They come in a later frame.
    static OPENED: RefCell<Option<(String, Vec<u8>)>> = const { RefCell::new(None) };
}

pub(crate) fn plugin(app: &mut App) {
    let tunings = prefer_saved(|old: &Tuning, bytes| Tuning::from_toml_with(bytes, old.moves()));
    let cameras = prefer_saved(|_: &CameraTuning, bytes| CameraTuning::from_toml(bytes));
    let (tunings, cameras) = (
        tunings.run_if(resource_exists::<Assets<Tuning>>),
        cameras.run_if(resource_exists::<Assets<CameraTuning>>),
    );
    app.add_systems(PostUpdate, (tunings, cameras).after(AssetEventSystems));
}

/// A system that replaces each asset that is loaded with the browser's copy, if there is one.
fn prefer_saved<A: Asset, E: std::fmt::Display + 'static>(
    parse: fn(&A, Vec<u8>) -> Result<A, E>,
) -> impl FnMut(MessageReader<AssetEvent<A>>, ResMut<Assets<A>>, Res<AssetServer>) {
    move |mut events, mut assets, server| {
        for event in events.read() {
            if let &AssetEvent::LoadedWithDependencies { id } = event
                && let Some(path) = server.get_path(id)
                && let Ok(Some(bytes)) = disk::read(path.path())
                && let Some(mut asset) = assets.get_mut(id)
            {
                match parse(&asset, bytes) {
                    Ok(saved) => *asset = saved,
                    Err(error) => error!("this browser's copy of {path}: {error}"),
                }
            }
        }
    }
}

pub(crate) fn file_buttons(ui: &mut egui::Ui, sheet: &mut Worksheet) {
    if let Some((name, bytes)) = OPENED.take() {
        sheet.status = Some(match Tuning::from_toml_with(bytes, sheet.tuning.moves()) {
            Ok(opened) => {
                sheet.tuning = opened;
                Ok(format!("Opened {name}. Save keeps it."))
            }
            Err(error) => Err(format!("{name}: {error}")),
        });
    }
    ui.horizontal(|ui| {
        if ui.button("Open a file").clicked() && choose_file().is_none() {
            sheet.status = Some(Err("The browser would not open a file.".to_owned()));
        }
        let path = Path::new(sheet.path.trim());
        if disk::exists(path) && ui.button("Forget this browser's copy").clicked() {
            let done = "After a reload, the game's own values are back.".to_owned();
            sheet.status =
                Some(disk::remove(path).map(|()| done).map_err(|error| error.to_string()));
        }
    });
}

fn choose_file() -> Option<()> {
    let input = web_sys::window()?.document()?.create_element("input").ok()?;
    let input: HtmlInputElement = input.dyn_into().ok()?;
    input.set_type("file");
    let chooser = input.clone();
    let read = move || {
        let file = chooser.files()?.get(0)?;
        // Enough to tell a file that is over the limit.
        let start = file.slice_with_i32_and_i32(0, Tuning::MAX_FILE_BYTES as i32 + 4).ok()?;
        let keep = Closure::once(move |bytes: JsValue| {
            OPENED.set(Some((file.name(), js_sys::Uint8Array::new(&bytes).to_vec())));
        });
        _ = start.array_buffer().then(&keep);
        keep.forget();
        Some(())
    };
    input.set_onchange(Some(Closure::once_into_js(move || _ = read()).unchecked_ref()));
    input.click();
    Some(())
}
