//! `coyote check --map`

use bevy::prelude::*;
use bevy_coyote::Zone;
use bevy_coyote_reach::Foothold;

use super::{Outcome, text::headline};
use crate::svg::{Picture, Style, outline};

const REACHED: Style = Style::line("reached", "#12a150", 4, "none");
const UNREACHED: Style = Style::line("not reached", "#e5484d", 4, "3 4");
const LOST: Style = Style::line("lost", "#f08c00", 9, "2 2");
const GAINED: Style = Style::line("gained", "#15aabf", 9, "10 3");
const ROUTE: Style = Style::line("route", "#1c63b8", 2, "none");
const MISS: Style = Style::line("closest miss", "#7048e8", 2, "7 4");

pub(super) fn draw(outcome: &Outcome) -> Picture {
    let Outcome { job, reach, change, .. } = outcome;
    let mut picture = Picture::of(job.level);
    picture.heading = format!("{}: {}", picture.heading, headline(outcome));
    let lines = |surfaces: &[Foothold]| {
        surfaces.iter().map(|surface| vec![surface.from, surface.to]).collect()
    };
    if let Some(change) = change {
        picture.draw(LOST, lines(&change.lost.surfaces), "");
        picture.draw(GAINED, lines(&change.gained.surfaces), "");
    }
    for (style, are_reached) in [(REACHED, true), (UNREACHED, false)] {
        let surfaces =
            Foothold::join(reach.footholds(), |foothold| foothold.is_reached == are_reached);
        picture.draw(style, lines(&surfaces), "");
        let zones =
            reach.zones().filter(|found| found.is_destination() && found.is_reached == are_reached);

        picture.draw(
            style,
            zones
                .filter(|found| found.zone == Zone::Goal || !are_reached)
                .map(|found| outline(found.bounds.inflate(0.1 * job.level.tile_size.y)))
                .collect(),
            "",
        );
    }
    let route = reach
        .route()
        .map(|route| (ROUTE, route))
        .or_else(|| Some((MISS, reach.closest_miss()?.route)));
    if let Some((style, route)) = route {
        let end = route
            .path
            .last()
            .map(|&end| outline(Rect::from_center_size(end, job.setup.body.world_size())));
        picture.draw(style, [route.path].into_iter().chain(end).collect(), "");
    }
    picture
}
