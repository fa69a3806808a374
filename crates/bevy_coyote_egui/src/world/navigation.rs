//! The navigation graph, and each character's path.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::Position;
use bevy_coyote_nav::{NavGraph, NavLink, NavLinkKind, NavStatus, Navigation, Navigator};
use bevy_egui::egui::{Color32, Stroke};

use super::{
    Canvas,
    overlays::{MOST_SHAPES, Overlays},
    reach::{REACHED, UNREACHED},
};

const FLIGHT: Color32 = Color32::from_rgb(110, 180, 255);
const RIDE: Color32 = Color32::from_rgb(220, 140, 255);
const PATH: Color32 = Color32::from_rgb(255, 225, 90);
/// Of a crowd, only this many paths are drawn, and only a few characters have room for a label.
const MOST_PATHS: usize = 200;
const MOST_LABELS: usize = 12;

#[derive(SystemParam)]
pub(crate) struct Navigators<'w, 's> {
    navigation: Option<Res<'w, Navigation>>,
    characters: Query<'w, 's, (&'static Navigator, &'static Position)>,
}

impl Navigators<'_, '_> {
    /// That of the body that is being tuned, or else the one that most characters use.
    pub fn graph(&self, body: Option<Entity>) -> Option<&NavGraph> {
        let navigation = self.navigation.as_ref()?;
        let own = body.and_then(|body| navigation.graph_of(self.characters.get(body).ok()?.0));
        own.or_else(|| navigation.graphs().max_by_key(|graph| graph.users()))
    }

    pub fn show(&self, canvas: &Canvas, shown: Overlays, body: Option<Entity>) {
        if let Some(graph) = self.graph(body).filter(|_| shown.graph) {
            show_graph(canvas, graph);
        }
        if shown.paths {
            self.show_paths(canvas);
        }
    }

    fn show_paths(&self, canvas: &Canvas) {
        let view = canvas.view();
        let is_seen = |(navigator, position): &(&Navigator, &Position)| {
            let mut points = navigator.path().iter().chain([&position.0]);
            navigator.status() != NavStatus::Idle && points.any(|point| view.contains(*point))
        };
        let seen: Vec<_> = self.characters.iter().filter(is_seen).take(MOST_PATHS).collect();
        for &(navigator, position) in &seen {
            let status = navigator.status();
            let is_lost = matches!(status, NavStatus::Unreachable | NavStatus::TargetLost);
            let color = if is_lost { UNREACHED } else { PATH };
            canvas.line(
                navigator.path().iter().copied(),
                Stroke::new(1.5, color),
                Some([5.0, 4.0]),
            );
            let decided = [position.0].into_iter().chain(navigator.trajectory());
            canvas.line(decided, Stroke::new(2.5, color), None);
            if status != NavStatus::Moving && seen.len() <= MOST_LABELS {
                canvas.label(position.0, format!("{status:?}"), color);
            }
        }
    }
}

fn show_graph(canvas: &Canvas, graph: &NavGraph) {
    let (view, strength) = (canvas.view(), if graph.is_complete() { 1.0 } else { 0.5 });
    let is_seen = |link: &NavLink| view.contains(link.from) || view.contains(link.to);
    for NavLink { from, to, kind, .. } in graph.links().filter(is_seen).take(MOST_SHAPES) {
        let (color, bulge) = match kind {
            NavLinkKind::Flight => (FLIGHT.gamma_multiply(0.6), 0.3 * (to.x - from.x).abs()),
            NavLinkKind::Ride => (RIDE, 0.0),
            _ => (REACHED, 0.0),
        };
        // The curve only tells a flight from a walk. It is not the flight's own arc.
        let parts = if bulge > 0.0 { 8 } else { 1 };
        let shares = (0..=parts).map(|part| part as f32 / parts as f32);
        let curve = shares
            .map(|share| from.lerp(to, share) + Vec2::Y * 2.0 * bulge * share * (1.0 - share));
        canvas.line(curve, Stroke::new(1.0, color.gamma_multiply(strength)), None);
    }
    let places = graph.places().filter(|place| view.contains(*place)).take(MOST_SHAPES);
    for place in places.filter_map(|place| canvas.to_screen(place)) {
        canvas.painter.circle_filled(place, 2.5, REACHED.gamma_multiply(strength));
    }
}
