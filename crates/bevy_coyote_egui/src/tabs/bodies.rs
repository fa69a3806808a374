//! Choosing the kind of body to tune, and saying whom that affects.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::Body;
use bevy_egui::egui;

use super::notices;
use crate::{
    TuningPanel,
    keep::{
        group::{Group, Tunings},
        kinds::Kinds,
    },
};

/// A crowd is too long a list. Typing narrows it.
const MOST_LISTED: usize = 100;
const MOST_NAMED: usize = 4;

#[derive(SystemParam)]
pub(crate) struct Bodies<'w, 's> {
    names: Query<'w, 's, &'static Name, With<Body>>,
    filter: Local<'s, String>,
    /// The last body's, so that a body that is gone does not pass the sliders on.
    last: Local<'s, (Group, String)>,
}

impl Bodies<'_, '_> {
    /// The group and the kind of the body that is tuned.
    pub fn identify(&mut self, tunings: &Tunings, body: Option<Entity>) -> (Group, String) {
        match body.map(|body| tunings.group_of(body).zip(tunings.kinds.of(body))) {
            Some(Some((group, kind))) => *self.last = (group, kind.to_string()),
            Some(None) => {}
            None => *self.last = (Group::Default, "No body yet".to_owned()),
        }
        self.last.clone()
    }

    /// Returns a body of the kind that the user chose.
    pub fn choose(&mut self, ui: &mut egui::Ui, kinds: &Kinds) -> Option<Entity> {
        let list = egui::ComboBox::from_id_salt("body")
            .selected_text(&self.last.1)
            .width(130.0)
            .truncate();
        let list =
            list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
                if kinds.iter().nth(12).is_some() {
                    ui.add(egui::TextEdit::singleline(&mut *self.filter).hint_text("Find by name"));
                } else {
                    self.filter.clear();
                }
                let (filter, mut chosen) = (self.filter.to_lowercase(), None);
                let listed = kinds.iter().filter(|(kind, _)| kind.to_lowercase().contains(&filter));
                for (kind, members) in listed.take(MOST_LISTED) {
                    if ui
                        .selectable_label(**kind == self.last.1, counted(kind, members.len()))
                        .clicked()
                    {
                        chosen = members.first().copied();
                        ui.close();
                    }
                }
                chosen
            });
        list.inner.flatten()
    }

    /// Names the bodies that the sliders change, and offers to leave the others out.
    pub fn affected(
        &self,
        ui: &mut egui::Ui,
        tunings: &mut Tunings,
        panel: &TuningPanel,
        body: Option<Entity>,
    ) {
        let (group, own_kind) = &*self.last;
        let (members, mut counts) = (tunings.members(group), BTreeMap::<_, usize>::new());
        for kind in members.iter().filter_map(|&body| tunings.kinds.of(body)) {
            *counts.entry((**kind != **own_kind, kind.clone())).or_default() += 1;
        }
        let mut names: Vec<_> =
            counts.iter().map(|((_, kind), &count)| counted(kind, count)).collect();
        if names.len() > MOST_NAMED {
            let others = names.split_off(MOST_NAMED - 1);
            names.push(format!("and {} other kinds", others.len()));
        }
        let text = match (group, names.join(", ")) {
            (Group::Default, names) if names.is_empty() => {
                "Tunes each body that has no tuning of its own".to_owned()
            }
            (_, names) if names.is_empty() => {
                format!("Tunes the next {own_kind}. None is here now")
            }
            (_, names) => format!("Tunes {names}"),
        };
        ui.label(text).on_hover_text(match group {
            Group::Default => "These share the default tuning, and so will new bodies.",
            Group::File(_) => "These follow one file.",
            Group::Kind(_) => {
                "Bodies of one name are one kind. A number at its end does not count."
            }
        });

        let is_apart = tunings.sheets().any(|(own, sheet)| own == group && sheet.can_rejoin());
        if is_apart && matches!(group, Group::Kind(_)) {
            ui.label("with its own tuning");
            let help = "Its own tuning goes out of use, in every level. Its file is kept under another name.";
            if ui.small_button("Use the default again").on_hover_text(help).clicked() {
                tunings.edit(group, panel, |sheet, _| sheet.rejoin());
            }
        }

        let Some(body) = body else { return };
        let name =
            self.names.get(body).map(|name| name.trim()).ok().filter(|name| name != own_kind);
        let is_shared = match group {
            Group::Default => counts.len() > 1,
            Group::Kind(_) => members.len() > 1 && name.is_some(),
            Group::File(_) => false,
        };
        let help = format!(
            "Gives {} a tuning of its own.",
            name.filter(|_| *group != Group::Default).unwrap_or(own_kind)
        );
        if is_shared && ui.small_button("Tune it alone").on_hover_text(help).clicked() {
            if let Some(name) = name.filter(|_| *group != Group::Default) {
                let is_namesake =
                    |&other: &Entity| self.names.get(other).is_ok_and(|own| own.trim() == name);
                tunings.kinds.set_apart(name, members.into_iter().filter(is_namesake));
            }
            tunings.set_apart(body, panel);
        }
    }

    /// Says which other groups have something unsaved, so that none is forgotten out of sight.
    pub fn unsaved_elsewhere(
        &self,
        ui: &mut egui::Ui,
        tunings: &mut Tunings,
        panel: &mut TuningPanel,
    ) {
        let waiting = tunings.sheets().filter_map(|(group, sheet)| {
            let is_waiting =
                sheet.unloaded.is_some() || !tunings.notebook.offers(&sheet.file()).is_empty();
            (is_waiting || sheet.is_unsaved()).then(|| (group.clone(), sheet.is_unsaved()))
        });
        for (group, is_unsaved) in waiting.collect::<Vec<_>>() {
            let members = tunings.members(&group);
            let body = members
                .iter()
                .copied()
                .find(|&body| tunings.group_of(body).as_ref() == Some(&group));
            let name = match &group {
                Group::Default => "The default tuning".to_owned(),
                Group::File(path) => path.display().to_string(),
                Group::Kind(kind) => kind.to_string(),
            };
            let is_shown = group == self.last.0;
            match body {
                None if is_unsaved && !(is_shown && group == Group::Default) => {
                    tunings.edit(&group, panel, |sheet, _| {
                        notices::orphan(ui, &name, group == Group::Default, sheet);
                        let action = (!is_shown).then(|| super::toolbar::news(ui, sheet)).flatten();
                        action.into_iter().for_each(|action| action.apply(ui.ctx(), sheet));
                    });
                }
                // No body leads to it, as when the player had a tuning of its own in an earlier run.
                None if !is_shown && (!members.is_empty() || group == Group::Default) => {
                    ui.strong(name);
                    tunings
                        .edit(&group, panel, |sheet, notebook| notices::show(ui, sheet, notebook));
                }
                Some(body) if !is_shown => {
                    let text =
                        egui::RichText::new(format!("{name} has changes that are not kept yet"));
                    let link = egui::Button::new(text.color(ui.visuals().warn_fg_color)).wrap();
                    if ui.add(link).on_hover_text("Shows its sliders.").clicked() {
                        panel.body = Some(body);
                    }
                }
                _ => {}
            }
        }
    }
}

fn counted(kind: &str, count: usize) -> String {
    if count == 1 { kind.to_owned() } else { format!("{count} × {kind}") }
}
