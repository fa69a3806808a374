//! Playing on from an earlier moment, or from another place.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::{MovedByPanel, egui};

use crate::harness::Panel;

#[derive(Resource, Default)]
struct Moves(usize);

fn count_moves(panel: &mut Panel) {
    panel.world().init_resource::<Moves>();
    panel.world().add_observer(|_: On<MovedByPanel>, mut moves: ResMut<Moves>| moves.0 += 1);
}

#[test]
fn from_a_rewound_moment_the_same_presses_give_the_same_bits() {
    const AGAIN: &str = "16 right\n25 right jump\n60 right\n30 left";
    let mut panel = Panel::new();
    count_moves(&mut panel);
    let lift = || Shuttle::new(vec2(60.0, 20.0), 47.0).eased();
    let near = panel.block([150.0, 0.0, 260.0, 8.0]).insert(lift()).id();
    let far = panel.block([3150.0, 0.0, 3260.0, 8.0]).insert(lift()).id();
    let plank = panel.block([300.0, 30.0, 400.0, 36.0]).insert(Turning::swinging(0.3, 0.6)).id();
    let load = panel.world().spawn((Crate, Body::new(24.0, 24.0), Position(vec2(40.0, -4.0)))).id();
    let state = |panel: &mut Panel| {
        let places =
            [near, far, load].map(|entity| panel.world().get::<Position>(entity).unwrap().0);
        (places, panel.world().get::<Turning>(plank).unwrap().angle)
    };
    panel.play("20\n9 right");
    let first = (panel.play(AGAIN), state(&mut panel));

    panel.click("Rewind");
    panel.click("Last jump");
    assert!(panel.paints("Paused, 2.05 s back"));
    panel.click("Play from here");
    assert_eq!(panel.world().resource::<Moves>().0, 1);
    assert_eq!(panel.lab().recorded_path().len(), 31);
    assert_eq!((panel.play(AGAIN), state(&mut panel)), first);
    assert!(!panel.paints("Paused"));
}

#[test]
fn with_a_player_it_waits_for_the_first_press() {
    let mut panel = Panel::new();
    panel.play("30\n20 right jump\n40");
    let player = panel.player;
    panel.world().entity_mut(player).insert(PlayerControls::default());
    panel.world().init_resource::<ButtonInput<KeyCode>>();
    panel.click("Rewind");
    panel.click("Last jump");
    panel.click("Play from here");
    let frames = |panel: &mut Panel| (0..5).for_each(|_| panel.ui.state_mut().update());
    frames(&mut panel);
    assert!(panel.paints("Move or jump to play on") && panel.position() == Vec2::ZERO);
    panel.world().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Space);
    frames(&mut panel);
    assert!(panel.position().y > 20.0 && !panel.world().resource::<Time<Virtual>>().is_paused());
}

#[test]
fn a_pause_of_the_games_own_gets_no_sign() {
    let mut panel = Panel::new();
    panel.world().resource_mut::<Time<Virtual>>().pause();
    panel.ui.run();
    assert!(!panel.paints("Paused"));
}

#[test]
fn a_click_puts_the_player_anywhere_once() {
    let mut panel = Panel::new();
    count_moves(&mut panel);
    panel.click("Place");
    panel.click_in_world(vec2(300.0, 200.0));
    panel.click_in_world(vec2(100.0, 200.0));
    assert!(panel.position().distance(vec2(300.0, 200.0)) < 0.01);
    assert_eq!(panel.world().resource::<Moves>().0, 1);
}

#[test]
fn a_player_that_is_lost_in_the_sky_has_a_marker_and_a_way_back() {
    let mut panel = Panel::new();
    panel.play("20 right\n20");
    let stood_at = panel.position();
    panel.type_in("Gravity", "-2000");
    panel.play("700");
    assert!(panel.position().y > 2000.0 && panel.paints("tiles out of view"));
    panel.click("Bring it back");
    panel.play("20");
    assert_eq!((panel.position(), panel.tuning().body.gravity), (stood_at, 2200.0));
    assert!(!panel.paints("out of view"));
}

#[test]
fn the_ghost_has_the_bodys_sprite() {
    let mut panel = Panel::new();
    panel.ui.state_mut().init_asset::<Image>();
    let (image, player) = (panel.world().add_asset(Image::default()), panel.player);
    let sprite = Sprite { image, ..Sprite::sized(vec2(40.0, 50.0)) };
    panel.world().entity_mut(player).with_child((sprite, Transform::from_xyz(0.0, 9.0, 0.0)));
    panel.play("30\n20 right jump\n40");
    panel.click("Rewind");
    panel.click("Last jump");
    panel.ui.state_mut().update();
    panel.ui.run();
    let shapes = panel.ui.output().shapes.iter().map(|clipped| &clipped.shape);
    let pictures: Vec<_> = shapes
        .filter(|shape| shape.texture_id() != default())
        .map(|shape| shape.visual_bounding_rect())
        .collect();
    let at_start = egui::Rect::from_min_size(egui::pos2(620.0, 966.0), egui::vec2(40.0, 50.0));
    assert!(
        pictures.len() == 2
            && pictures[0].min.distance(at_start.min) + pictures[0].max.distance(at_start.max)
                < 0.1,
        "{pictures:?}"
    );
}
