//! The tab of a following camera.

use bevy::prelude::*;
use bevy_coyote_camera::*;

use crate::harness::Panel;

fn with_camera() -> (Panel, Entity) {
    add_camera(Panel::new())
}

pub fn add_camera(mut panel: Panel) -> (Panel, Entity) {
    assert!(!panel.shows("Camera"));
    let follow = FollowCamera::body(panel.player);
    panel.ui.state_mut().add_plugins(FollowCameraPlugin::default());
    let world = panel.world();
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
    world
        .entity_mut(camera)
        .insert((follow, Projection::from(OrthographicProjection::default_2d())));
    panel.play("2");
    (panel, camera)
}

#[test]
fn its_sliders_change_it_and_what_is_saved_loads_again() {
    let (mut panel, camera) = with_camera();
    panel.click("Camera");
    panel.type_in("Look-ahead", "0.9");
    assert_eq!(panel.world().get::<CameraTuning>(camera).unwrap().look_ahead, 0.9);
    panel.click("Save camera");
    assert!(panel.shows("CameraTuningFile(assets.load(\"default.camera.toml\"))"));
    panel.type_in("Look-ahead", "0.1");
    panel.click("Reset camera");
    assert_eq!(panel.world().get::<CameraTuning>(camera).unwrap().look_ahead, 0.9);

    let file = CameraTuningFile(panel.world().load_asset("default.camera.toml"));
    let next = panel.world().spawn(file).id();
    let has_loaded = |_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        panel.play("1");
        panel.world().get::<CameraTuning>(next).unwrap().look_ahead == 0.9
    };
    assert!((0..3000).any(has_loaded));

    std::fs::write(panel.folder.path().join("default.camera.toml"), "[half done").unwrap();
    panel.click("Save camera");
    assert!(panel.shows("Cannot save"));
}

#[test]
fn it_follows_the_rewind_and_then_the_player_again() {
    let (mut panel, camera) = with_camera();
    panel.play("10 right jump\n200 right");
    let off = |panel: &mut Panel, point: Vec2| {
        (0..60).for_each(|_| panel.ui.state_mut().update());
        panel.world().get::<FollowCamera>(camera).unwrap().view().center().distance(point)
    };
    panel.click("Rewind");
    panel.click("Last jump");
    let then = panel.lab().rewound_position().unwrap();
    let distance = off(&mut panel, then);
    assert!(then.x < 50.0 && distance < 50.0, "{then} {distance}");
    panel.world().resource_mut::<Time<Virtual>>().unpause();
    panel.play("60");
    let now = panel.position();
    assert!(now.x > 700.0 && off(&mut panel, now) < 50.0);
}

#[test]
fn its_unsaved_changes_are_offered_back() {
    let (mut panel, _) = with_camera();
    panel.click("Camera");
    panel.type_in("Look-ahead", "0.9");
    let (mut panel, camera) = add_camera(panel.restart(|_| {}));
    panel.click("Camera");
    panel.click("Restore");
    assert_eq!(panel.world().get::<CameraTuning>(camera).unwrap().look_ahead, 0.9);
}
