use bevy::{
    camera::RenderTarget,
    window::{PrimaryWindow, WindowResolution},
};

use crate::*;

fn with_canvas(canvas: PixelCanvas, resolution: WindowResolution) -> Game {
    let mut game = Game::new();
    game.app.init_resource::<Assets<Image>>();
    let world = game.app.world_mut();
    world.spawn((Window { resolution, ..default() }, PrimaryWindow));
    world.entity_mut(game.camera).remove::<FollowCamera>().insert(canvas);
    game
}

#[test]
fn the_camera_draws_on_whole_pixels_and_the_picture_scrolls_by_the_screens() {
    for (size, window, factor, zoom) in [
        (uvec2(320, 180), uvec2(1280, 720), 1.0, 4.0),
        (uvec2(255, 143), uvec2(1501, 999), 1.5, 5.0),
    ] {
        let mut game = with_canvas(
            PixelCanvas::new(size.x, size.y),
            WindowResolution::from(window).with_scale_factor_override(factor),
        );
        let creep = |mut camera: Single<&mut Transform, With<PixelCanvas>>| {
            camera.translation += vec3(0.07, -0.03, 0.0)
        };
        game.app.add_systems(Update, creep);
        for frame in 1..100 {
            game.frame(0.01);
            let corner = game.centre() - 0.5 * size.as_vec2();
            assert!(corner.distance(corner.round()) < 1e-4);
            let world = game.app.world_mut();
            let (sprite, place) = world.query::<(&Sprite, &Transform)>().single(world).unwrap();
            let (crop, shown) = (sprite.rect.unwrap(), sprite.custom_size.unwrap() * factor);
            assert!(shown.distance(zoom * size.as_vec2()) < 1e-3);
            for whole in [
                crop.min * zoom,
                place.translation.xy() * factor + 0.5 * (window.as_vec2() - shown),
            ] {
                assert!(whole.distance(whole.round()) < 1e-3, "{whole}");
            }
            let seen = corner + (crop.min - 1.0) * vec2(1.0, -1.0) + 0.5 * size.as_vec2();
            assert!(seen.abs_diff_eq(frame as f32 * vec2(0.07, -0.03), 0.501 / zoom));
        }
    }
}

#[test]
fn a_split_screen_has_one_more_camera_which_goes_with_the_last_canvas() {
    let half =
        |left: f32| PixelCanvas::new(160, 180).in_area(Rect::new(left, 0.0, left + 0.5, 1.0));
    let mut game = with_canvas(half(0.0), uvec2(1280, 720).into());
    let second = game.app.world_mut().spawn((half(0.5), FollowCamera::body(game.hero))).id();
    game.play(0.1);
    let count = |game: &mut Game| {
        let world = game.app.world_mut();
        let in_window = world
            .query::<&RenderTarget>()
            .iter(world)
            .filter(|target| target.as_image().is_none())
            .count();
        let mut places: Vec<_> = world
            .query_filtered::<&Transform, With<Sprite>>()
            .iter(world)
            .map(|at| at.translation.x as i32)
            .collect();
        places.sort();
        (in_window, places)
    };
    assert_eq!(count(&mut game), (1, vec![-320, 320]));
    assert_eq!(game.edit::<FollowCamera>(second).view().size(), vec2(160.0, 180.0));
    game.app.world_mut().despawn(second);
    game.app.world_mut().entity_mut(game.camera).remove::<PixelCanvas>();
    game.play(0.1);
    assert_eq!(count(&mut game), (1, vec![]));
}

#[test]
fn a_camera_gets_its_own_settings_back() {
    let mut game = with_canvas(PixelCanvas::new(320, 180), uvec2(1280, 720).into());
    let camera = game.edit::<Camera>(game.camera);
    (camera.order, camera.viewport) = (3, Some(default()));
    let read = |game: &mut Game| {
        let Camera { order, viewport, .. } = game.edit::<Camera>(game.camera).clone();
        (order, viewport.is_some(), format!("{:?}", game.edit::<Projection>(game.camera)))
    };
    let own = read(&mut game);
    game.play(0.1);
    game.edit::<PixelCanvas>(game.camera).size.x = 100;
    game.play(0.1);
    assert!(matches!(read(&mut game), (-1, false, _)));
    game.app.world_mut().entity_mut(game.camera).remove::<PixelCanvas>();
    game.play(0.1);
    assert_eq!(read(&mut game), own);
}
