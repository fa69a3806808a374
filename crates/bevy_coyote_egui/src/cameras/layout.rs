//! Which camera draws where, in which window, and over which other.

use bevy::{
    camera::{CameraOutputMode, RenderTarget},
    ecs::system::SystemParam,
    prelude::*,
    window::{PrimaryWindow, WindowRef},
};

use super::area_of;

/// An active camera that draws to a window.
#[derive(Clone, Copy)]
pub(crate) struct Pane {
    pub camera: Entity,
    /// `None` is the primary window, whether or not there is one.
    pub window: Option<Entity>,
    /// In the window's physical pixels.
    pub rect: Rect,
    pub order: isize,
    is_opaque: bool,
}

#[derive(SystemParam)]
pub(crate) struct Layout<'w, 's> {
    pub cameras: Query<'w, 's, (Entity, &'static Camera, &'static RenderTarget)>,
    windows: Query<'w, 's, (&'static Window, Has<PrimaryWindow>)>,
}

impl Layout<'_, '_> {
    pub fn panes(&self) -> impl Iterator<Item = Pane> {
        self.cameras.iter().filter_map(|(camera, ..)| self.pane(camera))
    }

    pub fn pane(&self, entity: Entity) -> Option<Pane> {
        let (_, camera, target) = self.cameras.get(entity).ok()?;
        let (window, found) = match target {
            RenderTarget::Window(WindowRef::Primary) => {
                (None, self.windows.iter().find(|(_, is_primary)| *is_primary))
            }
            RenderTarget::Window(WindowRef::Entity(entity)) => {
                let found = self.windows.get(*entity).ok()?;
                (Some(*entity).filter(|_| !found.1), Some(found))
            }
            _ => return None,
        };
        // A new camera does not know its size until the end of its first frame.
        let whole =
            found.map(|(window, _)| URect::from_corners(UVec2::ZERO, window.physical_size()));
        let rect = camera.physical_viewport_rect().or(whole)?.as_rect();
        let is_opaque = matches!(camera.output_mode, CameraOutputMode::Write { .. })
            && match camera.clear_color {
                ClearColorConfig::Default => true,
                ClearColorConfig::Custom(color) => color.is_fully_opaque(),
                ClearColorConfig::None => false,
            };
        camera.is_active.then_some(Pane {
            camera: entity,
            window,
            rect,
            order: camera.order,
            is_opaque,
        })
    }

    fn above(&self, pane: Pane) -> impl Iterator<Item = Pane> {
        // Of two cameras with the same order, which Bevy warns of, either may be on top.
        self.panes().filter(move |other| other.window == pane.window && other.order > pane.order)
    }

    /// A large box in a pane that no later camera draws over.
    pub fn uncovered(&self, pane: Pane) -> Rect {
        self.above(pane).map(|other| other.rect).fold(pane.rect, largest_beside)
    }

    /// Whether later cameras paint over all of `area`.
    pub fn hides(&self, pane: Pane, area: Rect) -> bool {
        let covers = self.above(pane).filter(|other| other.is_opaque).map(|other| other.rect);
        covers.fold(area, largest_beside).is_empty()
    }
}

/// The largest of the four strips of `rect` around `cover`.
fn largest_beside(rect: Rect, cover: Rect) -> Rect {
    let (Rect { min, max }, cover) = (rect, cover.intersect(rect));
    let strips = [
        Rect { min, max: max.with_y(cover.min.y) },
        Rect { min: min.with_y(cover.max.y), max },
        Rect { min: min.with_x(cover.max.x), max },
        Rect { min, max: max.with_x(cover.min.x) },
    ];
    let largest = strips.into_iter().max_by(|a, b| area_of(*a).total_cmp(&area_of(*b)));
    largest.filter(|_| !cover.is_empty()).unwrap_or(rect)
}
