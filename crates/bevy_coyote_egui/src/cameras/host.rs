//! Keeps egui's primary context on a camera where it can be seen.
//!
//! bevy_egui gives it to the first camera, once, even if that camera draws to an image or is soon
//! despawned. A context that the game has placed itself is left alone.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiGlobalSettings, EguiManagedTextures, PrimaryEguiContext,
    render::{EguiCameraView, EguiViewTarget},
};

use super::{area_of, layout::Layout, view::Lent};

#[derive(Resource, Default)]
pub(crate) struct Host {
    /// The camera that has the context, unless the game has placed one.
    camera: Option<Entity>,
    window: Option<Entity>,
    /// Outlives its camera, so that fonts, styles and open tabs do too.
    kept: Option<Kept>,
    /// The primary contexts that are neither this module's nor bevy_egui's doing.
    games: Vec<Entity>,
}

struct Kept {
    /// What its textures are filed under.
    last_camera: Entity,
    components: (EguiContext, EguiContextSettings),
}

#[derive(SystemParam)]
pub(crate) struct Primaries<'w, 's> {
    commands: Commands<'w, 's>,
    host: ResMut<'w, Host>,
    contexts: Query<
        'w,
        's,
        (Entity, &'static EguiContext, &'static EguiContextSettings),
        With<PrimaryEguiContext>,
    >,
}

impl Primaries<'_, '_> {
    fn remove_from(&mut self, camera: Entity) {
        self.commands.entity(camera).remove_with_requires::<PrimaryEguiContext>();
    }
}

/// Notes the game's own primary context, and makes room for it: bevy_egui panics if there are two.
pub(crate) fn give_way(mut primaries: Primaries) {
    let ours = primaries.host.camera.filter(|&camera| primaries.contexts.contains(camera));
    let all = primaries.contexts.iter().map(|(camera, ..)| camera);
    primaries.host.games = all.filter(|&camera| Some(camera) != ours).collect();
    primaries.host.camera = ours.filter(|_| primaries.host.games.is_empty());
    if let Some(camera) = ours.filter(|_| !primaries.host.games.is_empty()) {
        primaries.remove_from(camera);
    }
}

/// Runs just after bevy_egui's own choice.
pub(crate) fn place(
    mut primaries: Primaries,
    settings: If<Res<EguiGlobalSettings>>,
    mut textures: If<ResMut<EguiManagedTextures>>,
    layout: Layout,
    has_context: Query<(), (With<EguiContext>, Without<Lent>, Without<PrimaryEguiContext>)>,
) {
    let all: Vec<Entity> = primaries.contexts.iter().map(|(camera, ..)| camera).collect();
    for camera in all {
        let host = &mut *primaries.host;
        if host.games.is_empty() && host.camera.is_none() && host.kept.is_none() {
            host.camera = Some(camera);
            host.window = layout.pane(camera).and_then(|pane| pane.window);
        } else if host.camera != Some(camera) && !host.games.contains(&camera) {
            primaries.remove_from(camera);
        }
    }
    if let Some(Ok((last_camera, context, settings))) =
        primaries.host.camera.map(|camera| primaries.contexts.get(camera))
    {
        let components = (context.clone(), settings.clone());
        primaries.host.kept = Some(Kept { last_camera, components });
    }
    if !settings.auto_create_primary_context || !primaries.host.games.is_empty() {
        return;
    }

    let (old, is_free) = (primaries.host.camera, |camera: &Entity| !has_context.contains(*camera));
    let any = || layout.cameras.iter().map(|(camera, ..)| camera).find(is_free);
    let Some(camera) = best_camera(&layout, is_free).or(old).or_else(any) else { return };
    let window = layout.pane(camera).map_or(primaries.host.window, |pane| pane.window);
    if (old, primaries.host.window) == (Some(camera), window) {
        return;
    }
    if let Some(old) = primaries.host.camera.take() {
        primaries.remove_from(old);
    }
    // bevy_egui looks up a context's window only when it is added, so that waits for a frame.
    if primaries.contexts.contains(camera) {
        return;
    }

    let host = &mut *primaries.host;
    let kept =
        host.kept.take().unwrap_or_else(|| Kept { last_camera: camera, components: default() });
    let moved: Vec<_> = textures.extract_if(|key, _| key.0 == kept.last_camera).collect();
    textures.extend(moved.into_iter().map(|((_, id), texture)| ((camera, id), texture)));
    (host.camera, host.window) = (Some(camera), window);
    primaries
        .commands
        .entity(camera)
        .remove::<Lent>()
        .insert((kept.components, PrimaryEguiContext));
}

/// In the render world, bevy_egui leaves a camera that has lost its context linked to the last
/// frame's view, and then panics on it.
pub(crate) fn unlink_old_hosts(
    mut commands: Commands,
    cameras: Query<(Entity, &EguiCameraView)>,
    views: Query<(), With<EguiViewTarget>>,
) {
    for (camera, _) in cameras.iter().filter(|(_, view)| !views.contains(view.0)) {
        commands.entity(camera).remove::<EguiCameraView>();
    }
}

/// In the primary window if it has one: the camera with the most room that nothing draws over. Of
/// several with about as much, as in a split screen, it is the one at the top right.
fn best_camera(layout: &Layout, is_free: impl Fn(&Entity) -> bool) -> Option<Entity> {
    const ABOUT_AS_MUCH: f32 = 0.8;
    let free = || layout.panes().filter(|pane| is_free(&pane.camera));
    let window = free().map(|pane| pane.window).min()?;
    let rooms = || {
        let panes = free().filter(move |pane| pane.window == window);
        panes.map(|pane| (pane.camera, layout.uncovered(pane)))
    };
    let most = rooms().map(|(_, room)| area_of(room)).fold(0.0, f32::max);
    let roomy = rooms().filter(|(_, room)| area_of(*room) >= ABOUT_AS_MUCH * most);
    // Of cameras with the same order, Bevy draws the later one last.
    let corner = |room: &Rect| (room.max.x as i32, -room.min.y as i32);
    roomy.max_by_key(|(camera, room)| (corner(room), camera.index())).map(|(camera, _)| camera)
}
