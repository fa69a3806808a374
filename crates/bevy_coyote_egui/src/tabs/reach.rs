//! The reach check's controls and its verdict.

use bevy_coyote::Zone;
use bevy_coyote_reach::Verdict;
use bevy_egui::egui;

use crate::{
    lab::reach::{Progress, ReachCheck},
    world::reach::{REACHED, UNREACHED},
};

pub(crate) fn show(ui: &mut egui::Ui, check: &mut ReachCheck) {
    let switch = ui.checkbox(&mut check.is_on, "Check what can be reached");
    if switch
        .on_hover_text(
            "Searches from where the character stands now, again whenever a slider moves.",
        )
        .changed()
    {
        check.restart();
    }
    if !check.is_on {
        return;
    }
    ui.horizontal(|ui| {
        if ui.button("Start from here").clicked() {
            check.restart();
        }
        let has_route = check.answer.as_ref().is_some_and(|answer| answer.route.is_some());
        let button = egui::Button::selectable(check.route_shown_at.is_some(), "Show route");
        if ui.add_enabled(has_route, button.frame_when_inactive(true)).clicked() {
            check.route_shown_at =
                check.route_shown_at.is_none().then(|| ui.input(|input| input.time));
        }
    });
    ui.add(egui::Slider::new(&mut check.tolerance, 0..=6).text("ticks of tolerance"))
        .on_hover_text(
            "Keeps only jumps that still work when they are pressed this early or late.",
        );
    ui.horizontal(|ui| {
        ui.colored_label(REACHED, "Solid: reached.");
        ui.colored_label(UNREACHED, "Hatched: not reached.");
    });
}

pub(crate) fn verdict(ui: &mut egui::Ui, check: &ReachCheck) {
    ui.separator();
    if let Some(fault) = &check.fault {
        ui.colored_label(ui.visuals().error_fg_color, fault);
    }
    let progress = check.progress();
    match (progress, check.start()) {
        (Some(Progress { percent, .. }), _) => {
            ui.label(format!("Searching: {percent} % of the floor so far"));
        }
        (_, None) => _ = ui.label("Waiting for a character that stands on a floor"),
        _ => {}
    }
    let early = progress.and_then(|progress| progress.verdict);
    match early {
        Some(Verdict::NoRoute) => {
            _ = ui.colored_label(UNREACHED, "No route so far. Looking closer.")
        }
        Some(verdict) => say(ui, verdict),
        None => {}
    }
    let Some(answer) = &check.answer else { return };
    let (count, all) = (
        answer.count(),
        answer.reach.footholds().iter().filter(|foothold| !foothold.is_walled_off).count(),
    );
    let pickups: Vec<bool> = answer
        .reach
        .zones()
        .filter(|found| found.zone == Zone::Pickup)
        .map(|found| found.is_reached)
        .collect();
    let pickups = match pickups.len() {
        0 => String::new(),
        all => format!(
            ", and {} of {all} pickups",
            pickups.iter().filter(|&&is_reached| is_reached).count()
        ),
    };
    let change = match count as i64 - check.first_count.unwrap_or(count) as i64 {
        0 => String::new(),
        change => format!(" ({change:+} since the first check)"),
    };
    ui.add_enabled_ui(progress.is_none(), |ui| {
        if early.is_none() {
            say(ui, answer.reach.verdict());
        }
        ui.label(format!("It reaches {count} of {all} footholds{change}{pickups}."));
        caveats(ui, &check.notes);
    });
}

fn say(ui: &mut egui::Ui, verdict: Verdict) {
    let (color, words) = match verdict {
        Verdict::Completable => (REACHED, "The goal can be reached."),
        Verdict::NoRoute => (
            UNREACHED,
            "No route found. Doors, enemies, crates and the game's own moves are not modelled.",
        ),
        Verdict::OutOfBudget => (ui.visuals().warn_fg_color, "The search ran out of budget."),
        _ => (ui.visuals().text_color(), "There is no goal."),
    };
    ui.colored_label(color, words);
}

fn caveats(ui: &mut egui::Ui, notes: &[(String, bool)]) {
    const MOST_MET: usize = 4;
    for (text, _) in notes.iter().filter(|(_, is_met)| *is_met).take(MOST_MET) {
        ui.colored_label(ui.visuals().warn_fg_color, format!("The route meets {text}"));
    }
    if !notes.is_empty() {
        let heading = egui::CollapsingHeader::new(format!("Left out or unsure: {}", notes.len()));
        heading.id_salt("caveats").show(ui, |ui| {
            for (text, _) in notes {
                ui.label(text);
            }
        });
    }
}
