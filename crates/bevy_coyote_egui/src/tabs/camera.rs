//! The sliders of a following camera, and their file.

use std::{collections::BTreeMap, path::Path};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote_camera::{CameraTuning, CameraTuningFile, CameraZones, FollowCamera};
use bevy_egui::egui;

use crate::{
    changes::Changes,
    keep::{disk, notebook::Notebook},
    slider::{CHANGED, Row},
};

const DEFAULT_FILE: &str = "default.camera.toml";

#[derive(SystemParam)]
pub(crate) struct FollowCameras<'w, 's> {
    cameras: Query<
        'w,
        's,
        (
            Entity,
            &'static FollowCamera,
            &'static mut CameraTuning,
            Option<&'static CameraTuningFile>,
        ),
    >,
    sheets: Local<'s, BTreeMap<Entity, Sheet>>,
}

struct Sheet {
    /// As it was last saved, or as the game or its file last set it.
    baseline: CameraTuning,
    /// As the panel left it. Any other value is the game's doing.
    shown: CameraTuning,
    status: Option<Result<String, String>>,
}

impl FollowCameras<'_, '_> {
    /// The camera that the panel draws over, else one that follows the body, else any.
    pub fn choose(&self, drawn_over: Option<Entity>, body: Option<Entity>) -> Option<Entity> {
        let ranked = self.cameras.iter().map(|(entity, camera, ..)| {
            (
                Some(entity) != drawn_over,
                !body.is_some_and(|body| camera.follows(body)),
                entity.index(),
                entity,
            )
        });
        ranked.min().map(|(.., entity)| entity)
    }

    /// The part of its picture that the game does not cover.
    pub fn visible(&self, camera: Entity) -> Option<Rect> {
        Some(self.cameras.get(camera).ok()?.1.visible)
    }

    pub fn zones(&self, camera: Entity) -> Option<CameraZones> {
        self.cameras.get(camera).ok()?.1.zones()
    }

    /// Returns whether the user asked to try a shake.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        camera: Entity,
        assets: &Path,
        notebook: &mut Notebook,
    ) -> bool {
        self.sheets.retain(|&known, _| self.cameras.contains(known));
        let Ok((_, _, mut live, file)) = self.cameras.get_mut(camera) else { return false };
        let sheet = self.sheets.entry(camera).or_insert(Sheet {
            baseline: *live,
            shown: *live,
            status: None,
        });
        if CameraTuning::KEYS
            .iter()
            .any(|key| key.get(*live).to_bits() != key.get(sheet.shown).to_bits())
        {
            (sheet.baseline, sheet.shown) = (*live, *live);
        }
        let followed =
            file.and_then(|file| file.0.path()).filter(|path| path.source().as_str().is_none());
        let file = followed.map_or(Path::new(DEFAULT_FILE), |path| path.path());
        let (path, file) = (assets.join(file), file.to_string_lossy());

        let is_changed = sheet.shown != sheet.baseline;
        let [save, reset, shake] = ui
            .horizontal(|ui| {
                let save = egui::RichText::new("Save camera");
                let save = ui.button(if is_changed { save.color(CHANGED) } else { save });
                let reset = ui.add_enabled(is_changed, egui::Button::new("Reset camera"));
                [
                    save.on_hover_text(format!("Writes {}", path.display())),
                    reset,
                    ui.button("Shake"),
                ]
                .map(|button| button.clicked())
            })
            .inner;
        sheet.status.iter().for_each(|status| super::status(ui, status));
        sheet.offer_unsaved(ui, &file, notebook);
        for key in CameraTuning::KEYS {
            let mut row = Row::plain(
                key.label,
                key.help,
                key.unit,
                key.usual_range.clone(),
                key.get(sheet.shown),
            );
            row.legal = key.legal_range.clone();
            row.is_changed = key.get(sheet.shown) != key.get(sheet.baseline);
            if let Some(value) = row.show(ui) {
                key.set(&mut sheet.shown, value);
            }
        }
        if reset {
            sheet.shown = sheet.baseline;
        } else if save {
            sheet.save(&path, followed.is_some());
        }
        live.set_if_neq(sheet.shown);
        notebook.note(&file, [sheet.unsaved()]);
        shake
    }
}

impl Sheet {
    fn unsaved(&self) -> Changes {
        let keys =
            CameraTuning::KEYS.iter().filter(|key| key.get(self.shown) != key.get(self.baseline));
        keys.map(|key| (key.name.to_owned(), key.get(self.shown).to_string())).collect()
    }

    fn offer_unsaved(&mut self, ui: &mut egui::Ui, file: &str, notebook: &mut Notebook) {
        let values = |changes: &Changes| -> Vec<(_, f32)> {
            let keys = CameraTuning::KEYS.iter();
            keys.filter_map(|key| Some((key, changes.get(key.name)?.parse().ok()?))).collect()
        };
        let settled = super::notices::offers(ui, file, notebook, |ui, changes| {
            for (key, value) in values(changes) {
                ui.label(format!("{}: {value}", key.label));
            }
        });
        for (key, value) in settled.flatten().iter().flat_map(values) {
            key.set(&mut self.shown, value);
        }
    }

    fn save(&mut self, path: &Path, is_followed: bool) {
        let write = || -> Result<String, Box<dyn std::error::Error>> {
            let text = disk::read(path)?
                .map_or(Ok(self.shown.to_toml()), |old| self.shown.edit_toml(old))?;
            Ok(disk::save(path, &text)?)
        };
        let advice = format!(
            ". To start with it, add this to the camera: CameraTuningFile(assets.load(\"{DEFAULT_FILE}\"))"
        );
        self.status = Some(match write() {
            Ok(news) => {
                self.baseline = self.shown;
                Ok(news + if is_followed { "" } else { &advice })
            }
            Err(error) => Err(format!("Cannot save to {}: {error}", path.display())),
        });
    }
}
