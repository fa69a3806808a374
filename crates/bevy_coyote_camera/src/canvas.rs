//! A small picture, shown in the window at a whole-number scale.
//!
//! The camera draws on whole pixels, with one to spare on each side. The fraction that is left
//! moves the picture in the window, and that makes the scrolling smooth.

use bevy::{
    camera::{RenderTarget, ScalingMode, Viewport, visibility::RenderLayers},
    image::ImageSampler,
    prelude::*,
    render::render_resource::TextureFormat,
    window::PrimaryWindow,
};

const LARGEST: u32 = 4096;

/// Makes a 2D camera draw to a canvas of few pixels, which is shown in the primary window as large
/// as a whole number of screen pixels to each allows.
///
/// Until it is removed, it takes over the camera's projection, target and viewport. One more camera
/// is spawned, of order 0, which shows every canvas and Bevy's UI.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[require(Camera2d)]
#[non_exhaustive]
#[doc(alias = "pixel_perfect")]
pub struct PixelCanvas {
    /// Its width and height in pixels, each from 1 to 4,096.
    pub size: UVec2,
    /// The size of one of those pixels, in the game's units.
    pub pixel_size: f32,
    /// The part of the window that it is centred in, from (0, 0) at the bottom left to (1, 1).
    pub area: Rect,
    /// Whether it scrolls by screen pixels, and not by its own.
    pub is_smooth: bool,
}

impl PixelCanvas {
    /// The render layer that canvases are shown on. Keep your own things off it.
    pub const LAYER: usize = 29;

    /// A canvas of this many pixels. It uses the whole window, scrolls smoothly, and has a pixel for
    /// each unit.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: uvec2(width, height),
            pixel_size: 1.0,
            area: Rect::new(0.0, 0.0, 1.0, 1.0),
            is_smooth: true,
        }
    }

    /// Shows it in a part of the window, as for a split screen. See [`area`](Self::area).
    #[must_use]
    #[doc(alias = "SplitScreen")]
    pub fn in_area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// How much of the world it shows.
    pub fn world_size(&self) -> Vec2 {
        self.pixels().as_vec2() * self.pixel()
    }

    /// Where it is in a window of this size. Both are in physical pixels, from the bottom left.
    pub(crate) fn place_in(&self, window: UVec2) -> Rect {
        let (window, pixels) = (window.as_vec2(), self.pixels().as_vec2());
        let size =
            pixels * (self.area.size() * window / pixels + 1e-4).min_element().floor().max(1.0);
        let corner = (self.area.center() * window - 0.5 * size).round();
        Rect { min: corner, max: corner + size }
    }

    fn pixels(&self) -> UVec2 {
        self.size.clamp(UVec2::ONE, UVec2::splat(LARGEST))
    }

    fn pixel(&self) -> f32 {
        if self.pixel_size.is_normal() { self.pixel_size.abs() } else { 1.0 }
    }
}

/// The sprite that shows a camera's canvas.
#[derive(Component)]
pub(crate) struct Screen {
    camera: Entity,
    pixels: UVec2,
    /// The camera's own place, and the one that it has been given for this frame's picture.
    snapped: Option<[Vec2; 2]>,
    /// From the second of those to the first, in pixels.
    fraction: Vec2,
    before: Settings,
}

/// What a camera had before it had a canvas.
struct Settings {
    order: isize,
    viewport: Option<Viewport>,
    components: (RenderTarget, Projection, Msaa),
}

/// The camera that sees each [`Screen`].
#[derive(Component)]
pub(crate) struct Presenter;

pub(crate) fn tear_down(
    mut commands: Commands,
    screens: Query<(Entity, &Screen)>,
    canvases: Query<&PixelCanvas>,
    mut cameras: Query<&mut Camera>,
    presenters: Query<Entity, With<Presenter>>,
) {
    for (entity, screen) in &screens {
        if !canvases.get(screen.camera).is_ok_and(|canvas| canvas.pixels() == screen.pixels) {
            commands.entity(entity).despawn();
            if let Ok(mut camera) = cameras.get_mut(screen.camera) {
                let Settings { order, viewport, components } = &screen.before;
                (camera.order, camera.viewport) = (*order, viewport.clone());
                commands.entity(screen.camera).try_insert(components.clone());
            }
        }
    }
    presenters
        .iter()
        .filter(|_| canvases.is_empty())
        .for_each(|entity| commands.entity(entity).despawn());
}

pub(crate) fn set_up(
    mut commands: Commands,
    mut canvases: Query<(
        Entity,
        Ref<PixelCanvas>,
        &mut Camera,
        (&RenderTarget, &Projection, Option<&Msaa>),
    )>,
    screens: Query<&Screen>,
    presenters: Query<(), With<Presenter>>,
    mut images: If<ResMut<Assets<Image>>>,
) {
    let layer = RenderLayers::layer(PixelCanvas::LAYER);
    if presenters.is_empty() && !canvases.is_empty() {
        let camera = Camera { clear_color: Color::BLACK.into(), ..default() };
        commands.spawn((
            Presenter,
            Name::new("Canvas camera"),
            Camera2d,
            camera,
            Msaa::Off,
            layer.clone(),
        ));
    }
    for (entity, canvas, mut camera, (target, projection, msaa)) in &mut canvases {
        let (is_new, drawn) =
            (screens.iter().all(|screen| screen.camera != entity), canvas.pixels() + 2);
        if is_new {
            let mut image =
                Image::new_target_texture(drawn.x, drawn.y, TextureFormat::Rgba8UnormSrgb, None);
            image.sampler = ImageSampler::nearest();
            let image = images.add(image);
            let screen = Screen {
                camera: entity,
                pixels: canvas.pixels(),
                snapped: None,
                fraction: Vec2::ZERO,
                before: Settings {
                    order: camera.order,
                    viewport: camera.viewport.clone(),
                    components: (
                        target.clone(),
                        projection.clone(),
                        msaa.copied().unwrap_or_default(),
                    ),
                },
            };
            commands.spawn((
                screen,
                Name::new("Canvas"),
                Sprite::from_image(image.clone()),
                layer.clone(),
            ));
            commands.entity(entity).try_insert((RenderTarget::Image(image.into()), Msaa::Off));
            camera.order = camera.order.min(-1);
        }
        if camera.viewport.is_some() {
            warn_once!("a PixelCanvas takes its place from its `area`, and not from a Viewport");
            camera.viewport = None;
        }
        if is_new || canvas.is_changed() {
            let Vec2 { x: width, y: height } = drawn.as_vec2() * canvas.pixel();
            let scaling_mode = ScalingMode::Fixed { width, height };
            let projection =
                OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
            commands.entity(entity).try_insert(Projection::from(projection));
        }
    }
}

pub(crate) fn snap(
    mut screens: Query<&mut Screen>,
    mut cameras: ParamSet<(TransformHelper, Query<(&PixelCanvas, &mut Transform)>)>,
) {
    for mut screen in &mut screens {
        let Ok(place) = cameras.p0().compute_global_transform(screen.camera) else { continue };
        if let Ok((canvas, mut transform)) = cameras.p1().get_mut(screen.camera) {
            let corner = place.translation().xy() / canvas.pixel() - 0.5 * screen.pixels.as_vec2();
            screen.fraction = corner - corner.round();
            let own = transform.translation.xy();
            transform.translation -= (screen.fraction * canvas.pixel()).extend(0.0);
            screen.snapped = Some([own, transform.translation.xy()]);
        }
    }
}

/// A game that moves its camera a little in each frame must find it where it left it.
pub(crate) fn unsnap(mut screens: Query<&mut Screen>, mut cameras: Query<&mut Transform>) {
    for mut screen in &mut screens {
        if let Some(([own, given], mut transform)) =
            screen.snapped.take().zip(cameras.get_mut(screen.camera).ok())
            && transform.translation.xy() == given
        {
            transform.translation = own.extend(transform.translation.z);
        }
    }
}

pub(crate) fn fit(
    mut screens: Query<(&Screen, &mut Sprite, &mut Transform, &mut Visibility)>,
    canvases: Query<(&PixelCanvas, &Camera)>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    for (screen, mut sprite, mut transform, mut visibility) in &mut screens {
        let Ok((canvas, camera)) = canvases.get(screen.camera) else { continue };
        let (place, pixels) = (canvas.place_in(window.physical_size()), screen.pixels.as_vec2());
        let steps = if canvas.is_smooth { place.width() / pixels.x } else { 1.0 };
        // An image's y is down.
        let corner =
            1.0 + (screen.fraction * steps).map(f32::round_ties_even) / steps * vec2(1.0, -1.0);
        sprite.rect = Some(Rect { min: corner, max: corner + pixels });
        sprite.custom_size = Some(place.size() / window.scale_factor());
        let centre = place.center() - 0.5 * window.physical_size().as_vec2();
        transform.translation = (centre / window.scale_factor()).extend(0.0);
        visibility.set_if_neq(if camera.is_active {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
