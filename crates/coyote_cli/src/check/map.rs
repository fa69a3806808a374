//! `coyote check --map`

use bevy_coyote::Zone;
use bevy_coyote_reach::{Foothold, LockCause};

use super::{Outcome, text::headline};
use crate::svg::{Picture, Style, outline};

const REACHED: Style = Style::line("reached", "#12a150", 4, "none");
const UNREACHED: Style = Style::line("not reached", "#e5484d", 4, "3 4");
const LOST: Style = Style::line("lost", "#f08c00", 9, "2 2");
const GAINED: Style = Style::line("gained", "#15aabf", 9, "10 3");
const ROUTE: Style = Style::line("route", "#1c63b8", 2, "none");
const MISS: Style = Style::line("closest miss", "#7048e8", 2, "7 4");
const LOCKED: Style = Style::line("soft lock", "#9c36b5", 9, "none");
const NO_RETURN: Style = Style::line("point of no return", "#9c36b5", 2, "none");
const OBSTACLE: Style = Style::line("obstacle", "#c5301c", 3, "6 3");

pub(super) fn draw(outcome: &Outcome) -> Picture {
    let Outcome { job, reached, analysis, change, .. } = outcome;
    let mut picture = Picture::of(job.scene);
    picture.heading = format!("{}: {}", picture.heading, headline(outcome));
    let lines = |surfaces: &[Foothold]| {
        surfaces.iter().map(|surface| vec![surface.from, surface.to]).collect()
    };
    if let Some(change) = change {
        picture.draw(LOST, lines(&change.lost.surfaces), "");
        picture.draw(GAINED, lines(&change.gained.surfaces), "");
    }
    for lock in analysis.found_locks() {
        // A door that is opened loses the whole world, which would hide the other locks.
        let floors = lock.surfaces.iter().filter(|_| !matches!(lock.cause, LockCause::Used(_)));
        picture.draw(LOCKED, lines(&floors.copied().collect::<Vec<_>>()), "");
        picture.draw(
            NO_RETURN,
            vec![outline(outcome.body_at(lock.point_of_no_return))],
            &outcome.lock_words(lock),
        );
    }
    let margin = 0.1 * job.scene.level.tile_size.y;
    for (style, are_reached) in [(REACHED, true), (UNREACHED, false)] {
        picture.draw(
            style,
            lines(&reached.surfaces(|foothold| foothold.is_reached == are_reached)),
            "",
        );
        let zones = reached.zones.iter().filter(|mark| mark.is_reached == are_reached);
        let zones = zones.filter(|mark| mark.zone == Zone::Goal || !are_reached);
        picture.draw(style, zones.map(|mark| outline(mark.bounds.inflate(margin))).collect(), "");
    }
    for obstacle in analysis.obstacles.iter().flatten() {
        let area = outcome.obstacle_area(obstacle).inflate(3.0 * margin);
        picture.draw(OBSTACLE, vec![outline(area)], &outcome.obstacle_words(obstacle));
    }
    if let Some(route) = reached.best_route() {
        let style = if reached.route.is_some() { ROUTE } else { MISS };
        let end = route.path.last().map(|&end| outline(outcome.body_at(end)));
        picture.draw(style, reached.path_segments().into_iter().chain(end).collect(), "");
    }
    picture
}
