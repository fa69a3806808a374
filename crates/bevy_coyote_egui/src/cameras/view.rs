//! Chooses the picture of the world to draw over, and an egui context that reaches it.

use bevy::{camera::visibility::VisibilityClass, ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContext, EguiContextSettings, PrimaryEguiContext, egui};

use super::{
    area_of,
    layout::{Layout, Pane},
    lens::{Cameras, Lens, Route, Screen},
    screens::Screens,
    stretch,
};
use crate::{EguiSchedule, Lab, TuningPanel};

/// How many images deep a picture is followed.
const MOST_SCREENS: usize = 4;

/// It is worked out ahead of the egui pass. If [`TuningPanelUi`](crate::TuningPanelUi) read all that
/// this needs, it would clash with the other parameters of a game's system.
#[derive(Resource, Default)]
pub(crate) struct WorldView {
    pub route: Option<Route>,
    /// The body is drawn to an image, and where that is shown is not known.
    pub is_lost: bool,
    contexts: Vec<Context>,
    /// The camera that needs a context of its own, as the primary one does not reach its picture.
    borrower: Option<Entity>,
}

struct Context {
    egui: egui::Context,
    reaches_picture: bool,
    /// Whether its pass is open while other contexts run theirs.
    is_open: bool,
}

/// Marks a context that is there only for what the panel draws in the world.
#[derive(Component)]
pub(crate) struct Lent;

impl WorldView {
    /// The context to draw the world in, for a panel in `own`, and whether it can take widgets.
    pub fn context_for<'a>(&'a self, own: &'a egui::Context) -> Option<(&'a egui::Context, bool)> {
        let known = self.contexts.iter().find(|context| context.egui == *own);
        if known.is_none_or(|context| context.reaches_picture) {
            return Some((own, true));
        }
        // A context has no fonts before its first pass.
        let is_ready = |context: &&Context| context.egui.cumulative_pass_nr() > 0;
        let able = self.contexts.iter().filter(|context| context.reaches_picture).filter(is_ready);
        able.max_by_key(|context| context.is_open).map(|context| (&context.egui, context.is_open))
    }
}

/// One way to see the world.
struct Picture {
    route: Route,
    lens: Lens,
    pane: Pane,
}

#[derive(SystemParam)]
pub(crate) struct Pictures<'w, 's> {
    panel: Res<'w, TuningPanel>,
    lab: Res<'w, Lab>,
    layout: Layout<'w, 's>,
    screens: Screens<'w, 's>,
    cameras: Cameras<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    drawables: Query<'w, 's, (&'static VisibilityClass, Has<Sprite>)>,
    primary: Query<'w, 's, Entity, With<PrimaryEguiContext>>,
}

impl Pictures<'_, '_> {
    /// The active cameras that may be meant: the game's choice, or those that draw the body.
    fn sources(&self) -> Vec<Entity> {
        let cameras = self.layout.cameras.iter().filter(|(_, camera, _)| camera.is_active);
        let mut sources: Vec<Entity> = cameras.map(|(entity, ..)| entity).collect();
        narrow(&mut sources, |&camera| Some(camera) == self.panel.camera);
        if let Some(body) = self.lab.body {
            let mut parts: Vec<Entity> =
                self.children.iter_descendants(body).chain([body]).collect();
            narrow(&mut parts, |&part| {
                self.drawables
                    .get(part)
                    .is_ok_and(|(kinds, is_sprite)| is_sprite || !kinds.is_empty())
            });
            narrow(&mut sources, |&camera| {
                parts.iter().any(|&part| self.screens.sees(camera, part))
            });
        }
        sources
    }

    fn follow(&self, route: Route, found: &mut Vec<Picture>) {
        let last = route.last_camera();
        if let Some(pane) = self.layout.pane(last) {
            let lens = self.cameras.lens(&route, self.lab.body);
            return found.extend(lens.map(|lens| Picture { route, lens, pane }));
        }
        if route.screens.len() < MOST_SCREENS {
            let given = self.given_screen(last).map(|screen| vec![screen]);
            for screen in given.unwrap_or_else(|| self.screens.showing(last)) {
                let screens = route.screens.iter().copied().chain([screen]).collect();
                self.follow(Route { camera: route.camera, screens }, found);
            }
        }
    }

    fn given_screen(&self, source: Entity) -> Option<Screen> {
        let (area, (_, crop)) = (self.panel.canvas_area?, self.screens.image_of(source)?);
        let (viewer, camera, _) = self.layout.cameras.get(self.primary.single().ok()?).ok()?;
        let scale = camera.target_scaling_factor()?;
        let from_image = stretch(crop, area.center() * scale, area.size() * scale);
        Some(Screen { viewer, entity: None, crop, from_image })
    }

    /// The picture that a person would watch the body in. `last` is the camera of the last frame.
    fn best(&self, sources: &[Entity], last: Option<Entity>) -> Option<Picture> {
        /// Another camera takes over only if the body is this share of the picture nearer its middle.
        const LOYALTY: f32 = 0.15;
        let mut pictures = Vec::new();
        for &camera in sources {
            self.follow(Route { camera, screens: Vec::new() }, &mut pictures);
        }
        let body = self.lab.body.and_then(|body| self.cameras.drawn_at(body));
        let off_centre = |Picture { lens, .. }: &Picture| {
            let place = body.and_then(|body| lens.to_pixels(body.xy()));
            place.map(|place| ((place - lens.area.center()) / lens.area.size()).abs().max_element())
        };

        narrow(&mut pictures, |picture| !self.layout.hides(picture.pane, picture.lens.area));
        // A minimap sees the body too, and may well keep it nearer the middle.
        let largest = pictures.iter().map(|picture| area_of(picture.lens.area)).fold(0.0, f32::max);
        narrow(&mut pictures, |picture| area_of(picture.lens.area) >= 0.25 * largest);
        narrow(&mut pictures, |picture| off_centre(picture).is_some_and(|share| share <= 0.5));
        let largest = pictures.iter().map(|picture| area_of(picture.lens.area)).fold(0.0, f32::max);
        narrow(&mut pictures, |picture| area_of(picture.lens.area) >= 0.5 * largest);

        let cost = |picture: &Picture| {
            let loyalty = if Some(picture.route.camera) == last { LOYALTY } else { 0.0 };
            off_centre(picture).unwrap_or_default() - loyalty
        };
        let rank = |picture: &Picture| (picture.pane.window, picture.pane.order);
        pictures.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)).then(rank(a).cmp(&rank(b))))
    }
}

/// Keeps the items that pass, unless none does.
fn narrow<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if items.iter().any(&passes) {
        items.retain(passes);
    }
}

pub(crate) fn choose(
    mut view: ResMut<WorldView>,
    pictures: Pictures,
    mut contexts: Query<(Entity, &mut EguiContext, &EguiContextSettings, Has<EguiSchedule>)>,
) {
    let sources = pictures.sources();
    let picture = pictures.best(&sources, view.route.as_ref().map(|route| route.camera));
    let reaches = |camera: Entity| {
        picture.as_ref().zip(pictures.layout.pane(camera)).is_some_and(|(picture, pane)| {
            pane.window == picture.pane.window
                && pane.order >= picture.pane.order
                && pane.rect.union(picture.lens.area) == pane.rect
        })
    };
    let listed = contexts.iter_mut().map(|(camera, mut context, settings, has_schedule)| Context {
        egui: context.bypass_change_detection().get_mut().clone(),
        reaches_picture: reaches(camera),
        is_open: !has_schedule && !settings.run_manually,
    });
    view.contexts = listed.collect();
    let is_out_of_reach = pictures.primary.single().is_ok_and(|camera| !reaches(camera));
    view.borrower = picture.as_ref().filter(|_| is_out_of_reach).map(|picture| picture.pane.camera);
    view.is_lost = picture.is_none()
        && sources.iter().any(|&camera| pictures.screens.image_of(camera).is_some());
    view.route = picture.map(|picture| picture.route);
}

pub(crate) fn lend_context(
    mut commands: Commands,
    view: Res<WorldView>,
    bare_cameras: Query<(), (With<Camera>, Without<EguiContext>)>,
) {
    if let Some(camera) = view.borrower.filter(|&camera| bare_cameras.contains(camera)) {
        commands.entity(camera).insert((EguiContext::default(), Lent));
    }
}
