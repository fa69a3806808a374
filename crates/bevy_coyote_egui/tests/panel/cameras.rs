//! The panel and its arcs, under the cameras of many kinds of game.

use bevy::{
    camera::{RenderTarget, Viewport, primitives::Aabb, visibility::RenderLayers},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::render_resource::TextureFormat,
    sprite::Anchor,
    window::WindowRef,
};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::{
    PanelDrawing, TuningPanelPlugin, TuningPanelUi,
    bevy_egui::*,
    egui::{
        Color32,
        accesskit::Role,
        epaint::{Primitive, WHITE_UV},
    },
};

use crate::{game::Game, tuning};

const WINDOW: Rect = Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
const LEFT: Rect = Rect { min: Vec2::ZERO, max: vec2(640.0, 720.0) };
const RIGHT: Rect = Rect { min: vec2(640.0, 0.0), max: WINDOW.max };
/// The player's feet, under a camera at the origin that fills the window.
const FEET: Vec2 = vec2(640.0, 376.0);
const OTHER_LAYER: RenderLayers = RenderLayers::layer(1);

fn game() -> Game {
    let mut game = Game::with_no_camera(TuningPanelPlugin::default());
    game.panel().drawing = PanelDrawing::Quiet;
    game
}

fn camera(order: isize) -> (Camera2d, Camera) {
    (Camera2d, Camera { order, clear_color: ClearColorConfig::None, ..default() })
}

fn camera_in(order: isize, area: Rect) -> (Camera2d, Camera) {
    let (physical_position, physical_size) = (area.min.as_uvec2(), area.size().as_uvec2());
    let viewport = Some(Viewport { physical_position, physical_size, ..default() });
    (Camera2d, Camera { order, viewport, ..default() })
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

impl Game {
    fn host(&mut self) -> Entity {
        let world = self.app.world_mut();
        world.query_filtered::<Entity, With<PrimaryEguiContext>>().single(world).unwrap()
    }

    /// The camera that draws the running jump, where that starts, and what it is clipped to.
    fn arc(&mut self) -> Option<(Entity, Vec2, Rect)> {
        let world = self.app.world_mut();
        let mut points = Vec::new();
        for (camera, output) in world.query::<(Entity, &EguiRenderOutput)>().iter(world) {
            for job in &output.paint_jobs {
                let (Primitive::Mesh(mesh), clip) = (&job.primitive, job.clip_rect) else {
                    continue;
                };
                let clip = Rect::new(clip.min.x, clip.min.y, clip.max.x, clip.max.y);
                // Its label is gold too, but text has a texture.
                let lines = mesh.vertices.iter().filter(|vertex| vertex.uv == WHITE_UV);
                let gold = lines.filter(|vertex| vertex.color == Color32::from_rgb(255, 214, 102));
                points.extend(gold.map(|vertex| (camera, vec2(vertex.pos.x, vertex.pos.y), clip)));
            }
        }
        points.into_iter().min_by(|a, b| a.1.x.total_cmp(&b.1.x))
    }

    #[track_caller]
    fn assert_arc(&mut self, camera: Entity, start: Vec2, clip: Rect) {
        self.frames(8);
        let arc = self.arc().expect("no arc is drawn");
        let is_clipped =
            arc.2.min.abs_diff_eq(clip.min, 0.1) && arc.2.max.abs_diff_eq(clip.max, 0.1);
        assert!(arc.0 == camera && arc.1.abs_diff_eq(start, 1.5) && is_clipped, "{arc:?}");
    }

    #[track_caller]
    fn assert_sliders_work(&mut self) {
        self.frames(8);
        let (before, slider) = (tuning(&self.app).body.gravity, self.gravitys(Role::Slider));
        self.drag(slider, slider + vec2(30.0, 0.0));
        assert!(tuning(&self.app).body.gravity > before + 1000.0);
        self.app.insert_resource(DefaultTuning::default());
    }

    /// The apex is 104 units high, and dragging it 20 higher must say so.
    #[track_caller]
    fn assert_handles_work(&mut self, pixels_a_unit: f32) {
        self.frames(8);
        let apex = self.find(|node| node.label() == Some("Apex")).unwrap();
        self.drag(apex, apex - vec2(0.0, 20.0 * pixels_a_unit));
        let JumpPower::Height(height) = tuning(&self.app).jump.power else { panic!() };
        assert!((height - 124.0).abs() < 0.1, "{height}");
    }

    /// A camera that draws to a 320 × 180 image, and one for the window that sees none of the game.
    fn canvas(&mut self, looks_at: Vec2) -> (Handle<Image>, Entity, Entity) {
        let image = Image::new_target_texture(320, 180, TextureFormat::Rgba8UnormSrgb, None);
        let image = self.app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let target = RenderTarget::Image(image.clone().into());
        let inner = self.spawn((camera(-1), target, at(looks_at.x, looks_at.y)));
        (image, inner, self.spawn((Camera2d, OTHER_LAYER)))
    }
}

#[test]
fn a_second_camera_is_no_trouble_whenever_it_is_spawned() {
    fn spawn(mut commands: Commands) {
        commands.spawn((camera(1), OTHER_LAYER, at(99.0, 99.0)));
    }
    for when in 0..4 {
        let mut game = game();
        game.spawn(Camera2d);
        match when {
            0 => game.app.world_mut().run_system_cached(spawn).unwrap(),
            1 => _ = game.app.add_systems(Startup, spawn),
            2 => _ = game.app.add_systems(Update, spawn.run_if(run_once)),
            _ => _ = game.app.add_systems(PostUpdate, spawn.run_if(run_once)),
        }
        game.assert_sliders_work();
        let top = game.host();
        assert_eq!(game.app.world().get::<Camera>(top).unwrap().order, 1);
        game.assert_arc(top, FEET, WINDOW);
    }
}

#[test]
fn two_plain_cameras_from_startup_share_one_panel() {
    let mut game = game();
    game.app
        .add_systems(Startup, |mut commands: Commands| commands.spawn_batch([Camera2d, Camera2d]));
    game.assert_sliders_work();
    let host = game.host();
    game.assert_arc(host, FEET, WINDOW);
}

#[test]
fn the_panel_follows_cameras_that_come_late_are_switched_and_go_and_keeps_its_style() {
    let mut game = game();
    game.frames(5);
    let first = game.spawn(Camera2d);
    game.assert_arc(first, FEET, WINDOW);
    let context = |game: &mut Game| {
        let host = game.host();
        game.app.world_mut().get_mut::<EguiContext>(host).unwrap().get_mut().clone()
    };
    context(&mut game).global_style_mut(|style| style.animation_time = 0.123);

    game.app.world_mut().get_mut::<Camera>(first).unwrap().is_active = false;
    let second = game.spawn((Camera2d, at(100.0, 0.0)));
    game.assert_sliders_work();
    game.assert_arc(second, FEET - vec2(100.0, 0.0), WINDOW);

    game.app.world_mut().get_mut::<Camera>(first).unwrap().is_active = true;
    game.app.world_mut().despawn(second);
    game.assert_arc(first, FEET, WINDOW);

    game.app.world_mut().despawn(first);
    game.frames(3);
    let third = game.spawn(Camera2d);
    game.assert_sliders_work();
    assert_eq!(context(&mut game).global_style().animation_time, 0.123);
    let textures = game.app.world().resource::<EguiManagedTextures>();
    assert_eq!(textures.keys().collect::<Vec<_>>(), [&(third, 0)], "its letters moved with it");
}

#[test]
fn a_backdrops_camera_and_one_that_is_painted_over_are_not_taken_for_the_games() {
    let mut game = game();
    game.spawn((camera(-2), at(5.0, 5.0)));
    game.spawn((camera(1), OTHER_LAYER));
    game.spawn((Camera2d, at(200.0, 0.0)));
    game.spawn((camera(-1), RenderLayers::layer(2)));
    game.frames(8);
    let top = game.host();
    game.assert_arc(top, FEET - vec2(200.0, 0.0), WINDOW);
}

#[test]
fn the_camera_is_found_by_the_layer_of_the_bodys_sprite_or_given_by_the_game() {
    let mut game = game();
    let plain = game.spawn(Camera2d);
    let top = game.spawn((camera(1), OTHER_LAYER, at(50.0, 0.0)));
    game.spawn((Sprite::default(), OTHER_LAYER, ChildOf(game.player)));
    game.assert_arc(top, FEET - vec2(50.0, 0.0), WINDOW);
    game.panel().camera = Some(plain);
    game.assert_arc(top, FEET, WINDOW);
}

#[test]
fn drawing_stays_inside_a_viewport_that_is_narrower_than_the_window() {
    let (mut game, area) = (game(), Rect::new(100.0, 50.0, 700.0, 450.0));
    game.spawn(camera_in(0, area));
    let top = game.spawn((camera(1), OTHER_LAYER));
    game.assert_arc(top, vec2(400.0, 266.0), area);
    assert!(game.area().unwrap().max.x > 1260.0);
    game.assert_handles_work(1.0);
}

#[test]
fn in_a_split_screen_the_panel_is_on_the_right_and_the_arcs_are_with_their_player() {
    let mut game = game();
    let (left, right) =
        (game.spawn(camera_in(0, LEFT)), game.spawn((camera_in(1, RIGHT), at(200.0, 0.0))));
    let friend = game.spawn((Character, Body::new(24.0, 32.0), at(200.0, 0.0)));
    game.assert_arc(left, vec2(320.0, 376.0), LEFT);
    game.assert_sliders_work();
    assert!(game.host() == right && game.area().unwrap().max.x > 1260.0);

    game.panel().body = Some(friend);
    game.assert_arc(right, vec2(960.0, 376.0), RIGHT);
    game.panel().body = None;
    game.assert_handles_work(1.0);
}

#[test]
fn a_minimap_gets_no_arcs_and_does_not_cover_the_panel() {
    let (mut game, map) = (game(), Rect::new(1060.0, 20.0, 1260.0, 120.0));
    let main = game.spawn((Camera2d, at(300.0, 0.0)));
    game.spawn(camera_in(1, map));
    game.assert_arc(main, FEET - vec2(300.0, 0.0), WINDOW);
    assert!(game.area().unwrap().intersect(map).is_empty());
    game.assert_sliders_work();
}

#[test]
fn a_game_in_a_second_window_gets_its_arcs_there() {
    let mut game = game();
    let window = game.spawn(Window::default());
    let world = game.spawn((Camera2d, RenderTarget::Window(WindowRef::Entity(window))));
    game.assert_arc(world, FEET, WINDOW);

    let menu = game.spawn((Camera2d, OTHER_LAYER));
    game.assert_sliders_work();
    game.assert_arc(world, FEET, WINDOW);
    assert_eq!(game.host(), menu);
    game.window = window;
    game.assert_handles_work(1.0);
}

#[test]
fn arcs_land_on_the_player_through_a_canvas_however_that_is_made_large() {
    let zoomed = Projection::Orthographic(OrthographicProjection {
        scale: 0.25,
        ..OrthographicProjection::default_2d()
    });
    let fit = SpriteImageMode::Scale(SpriteScalingMode::FitCenter);
    let sized = |width| Sprite::sized(vec2(width, 720.0));
    let quad = Aabb::from_min_max(vec3(-640.0, -360.0, 0.0), vec3(640.0, 360.0, 0.0));
    for way in 0..6 {
        let mut game = game();
        let (image, _, outer) = game.canvas(vec2(100.0, 30.0));
        let mut screen = game.app.world_mut().spawn(OTHER_LAYER);
        match way {
            0 => screen.insert((Sprite::from(image), Transform::from_scale(Vec3::splat(4.0)))),
            1 => screen.insert(Sprite { image, ..sized(1280.0) }),
            2 => screen.insert(Sprite { image, image_mode: fit.clone(), ..sized(2000.0) }),
            3 => screen.insert((
                Sprite { image, ..sized(1280.0) },
                Anchor::TOP_LEFT,
                at(-640.0, 360.0),
            )),
            4 => screen.insert((Mesh2d::default(), quad, Visibility::default())),
            _ => screen.insert(Sprite::from(image)),
        };
        if way == 5 {
            game.app.world_mut().entity_mut(outer).insert(zoomed.clone());
        }
        game.assert_arc(outer, vec2(640.0 - 400.0, 360.0 + 4.0 * 46.0), WINDOW);
        game.assert_sliders_work();
        game.assert_handles_work(4.0);
    }
}

#[test]
fn arcs_stay_inside_the_part_of_a_canvas_that_is_shown() {
    let mut game = game();
    let (image, _, outer) = game.canvas(Vec2::ZERO);
    let sprite = Sprite {
        image: image.clone(),
        rect: Some(Rect::new(60.0, 0.0, 320.0, 180.0)),
        ..default()
    };
    game.spawn((sprite, OTHER_LAYER, at(-200.0, 0.0).with_scale(Vec3::splat(2.0))));
    game.spawn((
        Sprite::from(image),
        OTHER_LAYER,
        Visibility::Hidden,
        Transform::from_scale(Vec3::splat(4.0)),
    ));
    game.assert_arc(outer, vec2(380.0, 392.0), Rect::new(180.0, 180.0, 700.0, 540.0));
}

#[cfg(feature = "bevy_ui")]
#[test]
fn arcs_land_on_the_player_through_a_canvas_in_the_ui() {
    for is_viewport in [false, true] {
        let ui = (bevy::ui::UiPlugin, bevy::text::TextPlugin);
        let mut game = Game::with_no_camera((TuningPanelPlugin::default(), ui));
        // The UI's systems for picking and text input lack their resources here, and are not needed.
        game.app.set_error_handler(bevy::ecs::error::trace).init_asset::<TextureAtlasLayout>();
        let (image, inner, outer) = game.canvas(Vec2::ZERO);
        let node =
            Node { left: px(100), top: px(40), width: px(640), height: px(360), ..default() };
        match is_viewport {
            true => game.spawn((node, ViewportNode::new(inner))),
            false => game.spawn((node, ImageNode::new(image))),
        };
        // A viewport node resizes its image, so there a unit is one pixel of the window.
        let feet = vec2(420.0, if is_viewport { 236.0 } else { 252.0 });
        game.frames(4);
        game.assert_arc(outer, feet, Rect::new(100.0, 40.0, 740.0, 400.0));
    }
}

#[test]
fn a_canvas_that_cannot_be_found_gets_no_arcs_until_the_game_says_where_it_is() {
    let mut game = game();
    let (_, _, outer) = game.canvas(Vec2::ZERO);
    let is_explained = |game: &mut Game| {
        game.find(|node| node.value().is_some_and(|text| text.contains("canvas_area"))).is_some()
    };
    // Another picture of the same shape, as Bevy 0.20 draws a sprite.
    let quad = Aabb::from_min_max(vec3(-640.0, -360.0, 0.0), vec3(640.0, 360.0, 0.0));
    game.spawn((Sprite::sized(vec2(1280.0, 720.0)), Mesh2d::default(), quad, OTHER_LAYER));
    game.frames(8);
    assert!(game.arc().is_none() && is_explained(&mut game));

    let area = Rect::new(0.0, 0.0, 640.0, 360.0);
    game.panel().canvas_area = Some(area);
    game.assert_arc(outer, vec2(320.0, 212.0), area);
    assert!(!is_explained(&mut game));
}

#[test]
fn a_primary_context_that_the_game_places_stays_where_it_is_put() {
    for is_automatic in [false, true] {
        for frames_before in [0, 5] {
            let mut game = game();
            game.app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context =
                is_automatic;
            game.spawn(camera(0));
            game.spawn((camera(2), OTHER_LAYER));
            game.frames(frames_before);
            let spawn = |mut commands: Commands| {
                _ = commands.spawn((camera(1), OTHER_LAYER, PrimaryEguiContext))
            };
            match frames_before {
                0 => game.app.add_systems(Startup, spawn),
                _ => game.app.add_systems(Update, spawn.run_if(run_once)),
            };
            game.assert_sliders_work();
            let host = game.host();
            assert_eq!(game.app.world().get::<Camera>(host).unwrap().order, 1);
            game.assert_arc(host, FEET, WINDOW);
        }
    }
}

#[test]
fn a_panel_in_a_tools_window_draws_over_the_game_in_the_other() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct ToolsPass;

    let mut game = game();
    let (world, window) = (game.spawn(Camera2d), game.spawn(Window::default()));
    let target = RenderTarget::Window(WindowRef::Entity(window));
    let tools = game.spawn((
        Camera2d,
        OTHER_LAYER,
        target,
        EguiContext::default(),
        EguiSchedule::new(ToolsPass),
    ));
    let show =
        move |mut contexts: EguiContexts, mut panel: TuningPanelUi, _: Query<&mut Sprite>| {
            egui::Window::new("Tools")
                .show(contexts.ctx_for_entity_mut(tools).unwrap(), |ui| panel.show(ui));
        };
    game.app.add_systems(ToolsPass, show);
    game.panel().is_visible = false;
    game.assert_arc(world, FEET, WINDOW);
    game.window = window;
    game.assert_sliders_work();
}
