//! Choosing the body to tune.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::Body;
use bevy_egui::egui;

/// A crowd is too long a list. Typing narrows it.
const MOST_LISTED: usize = 100;

#[derive(SystemParam)]
pub(crate) struct Bodies<'w, 's> {
    names: Query<'w, 's, (Entity, Option<&'static Name>), With<Body>>,
    filter: Local<'s, String>,
}

impl Bodies<'_, '_> {
    pub fn name(&self, body: Option<Entity>) -> String {
        match body.and_then(|body| self.names.get(body).ok()) {
            Some((_, Some(name))) => name.to_string(),
            Some((entity, None)) => format!("Body {entity}"),
            None => "No body yet".to_owned(),
        }
    }

    /// Returns the body that the user chose.
    pub fn choose(&mut self, ui: &mut egui::Ui, body: Option<Entity>) -> Option<Entity> {
        let list = egui::ComboBox::from_id_salt("body")
            .selected_text(self.name(body))
            .width(130.0)
            .truncate();
        let list =
            list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
                if self.names.iter().len() > 12 {
                    ui.add(egui::TextEdit::singleline(&mut *self.filter).hint_text("Find by name"));
                } else {
                    self.filter.clear();
                }
                let filter = self.filter.to_lowercase();
                let all = self
                    .names
                    .iter()
                    .map(|(entity, name)| (name.is_none(), self.name(Some(entity)), entity));
                let mut all: Vec<_> =
                    all.filter(|(_, name, _)| name.to_lowercase().contains(&filter)).collect();
                all.sort();
                let mut chosen = None;
                for (_, name, entity) in all.into_iter().take(MOST_LISTED) {
                    if ui.selectable_label(Some(entity) == body, name).clicked() {
                        chosen = Some(entity);
                        ui.close();
                    }
                }
                chosen
            });
        list.inner.flatten()
    }
}
