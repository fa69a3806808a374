//! The reach check's controls and its verdict.

use bevy_coyote::{Abilities, Zone};
use bevy_coyote_reach::Verdict;
use bevy_egui::egui;

use crate::{
    lab::reach::{HAS_THREADS, ReachCheck, survey::Answer},
    world::reach::{REACHED, STALE, UNREACHED},
};

pub(crate) fn show(ui: &mut egui::Ui, check: &mut ReachCheck, hides_map: &mut bool) {
    let switch = ui.checkbox(&mut check.is_on, "Check what can be reached");
    if switch.on_hover_text("Searches the level, and again whenever a slider moves.").changed() {
        check.restart(None);
        *hides_map = false;
    }
    if !check.is_on {
        return;
    }
    let toggle = |is_on: bool, name: &'static str| egui::Button::new(name).selected(is_on);
    ui.horizontal(|ui| {
        *hides_map ^= ui.add(toggle(!*hides_map, "Show map")).clicked();
        let has_route = check.answer.as_ref().is_some_and(|answer| answer.trip.is_some());
        if ui.add_enabled(has_route, toggle(check.shows_route, "Show route")).clicked() {
            let is_shown = !check.shows_route;
            check.select(None);
            (check.shows_route, check.is_followed) = (is_shown, is_shown);
        }
    });
    ui.horizontal(|ui| {
        if check.has_file {
            let file = ui.add(toggle(check.uses_file(), "Start from the spawn"));
            if file
                .on_hover_text("Checks the level's whole file, as `coyote check` does.")
                .clicked()
            {
                check.restart(Some(true));
            }
        }
        let here = ui.add(toggle(check.has_file && !check.uses_file(), "Start from here"));
        if here
            .on_hover_text("Checks what is in the game now, with what the character has.")
            .clicked()
        {
            check.restart(Some(false));
        }
    });
    ui.add(egui::Slider::new(&mut check.tolerance, 0..=6).text("ticks of tolerance"))
        .on_hover_text(
            "Keeps only jumps that still work when they are pressed this early or late.",
        );
    if !HAS_THREADS {
        ui.checkbox(&mut check.may_wait, "Check doors, unlocks and soft locks too")
            .on_hover_text("The page stands still while it does.");
    }
}

/// `live` has the moves that the character has now.
pub(crate) fn verdict(ui: &mut egui::Ui, check: &ReachCheck, live: Abilities) {
    ui.separator();
    if let Some(fault) = &check.fault {
        ui.colored_label(ui.visuals().error_fg_color, fault);
    }
    if check.is_waiting() {
        ui.label("Waiting for a character that stands on a floor");
    }
    if let Some(progress) = check.progress() {
        match (progress.verdict, &check.answer) {
            (Some(Verdict::NoRoute), _) => {
                ui.colored_label(UNREACHED, "No route so far. Looking closer.");
            }
            (Some(verdict), _) => say(ui, verdict),
            (None, Some(_)) => _ = ui.colored_label(STALE, "The last verdict is out of date."),
            (None, None) => {}
        }
        ui.label(format!("Searching: {} % so far", progress.percent));
    } else if let Some(answer) = &check.answer {
        say(ui, answer.map.verdict);
        ui.label(counts(answer));
        caveats(ui, answer, live);
    }
}

fn say(ui: &mut egui::Ui, verdict: Verdict) {
    let (color, words) = match verdict {
        Verdict::Completable => (REACHED, "The goal can be reached."),
        Verdict::NoRoute => (UNREACHED, "No route found. Enemies and crates are not modelled."),
        Verdict::OutOfBudget => (ui.visuals().warn_fg_color, "The search ran out of budget."),
        _ => (ui.visuals().text_color(), "There is no goal."),
    };
    ui.colored_label(color, words);
}

fn counts(answer: &Answer) -> String {
    let share =
        |all: Vec<bool>| format!("{} of {}", all.iter().filter(|&&is| is).count(), all.len());
    let floors = answer.surfaces.iter().filter(|surface| !surface.is_walled_off);
    let floors = share(floors.map(|surface| surface.is_reached).collect());
    let pickups = answer.map.zones.iter().filter(|mark| mark.zone == Zone::Pickup);
    match pickups.map(|mark| mark.is_reached).collect::<Vec<_>>() {
        none if none.is_empty() => format!("It reaches {floors} surfaces."),
        pickups => format!("It reaches {floors} surfaces, and {} pickups.", share(pickups)),
    }
}

fn caveats(ui: &mut egui::Ui, answer: &Answer, live: Abilities) {
    const MOST_MET: usize = 4;
    let mut warn = |text: String| _ = ui.colored_label(ui.visuals().warn_fg_color, text);
    let lacking: Vec<_> = answer.level.simulation.moves_of(&answer.level.actor);
    let lacking: Vec<_> = lacking
        .iter()
        .map(|own| own.name)
        .filter(|name| {
            answer.rules.tuning().moves().abilities().any(|ability| ability == *name)
                && !live.has_move(name)
        })
        .collect();
    if !lacking.is_empty() {
        warn(format!(
            "The level starts with moves that the character lacks now: {}",
            lacking.join(", ")
        ));
    }
    if answer.ignores_progress() {
        warn("Doors stay shut, ways lead nowhere, and pickups unlock nothing.".to_owned());
    }
    for (text, _) in answer.notes.iter().filter(|(_, is_met)| *is_met).take(MOST_MET) {
        warn(format!("The route meets {text}"));
    }
    if !answer.notes.is_empty() {
        let heading =
            egui::CollapsingHeader::new(format!("Left out or unsure: {}", answer.notes.len()));
        heading.id_salt("caveats").show(ui, |ui| {
            for (text, _) in &answer.notes {
                ui.label(text);
            }
        });
    }
}
