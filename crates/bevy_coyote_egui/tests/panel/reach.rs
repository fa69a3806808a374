//! The reach check in the panel, on solids that come from no level file.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::egui;

use crate::harness::Panel;

pub fn with_a_goal_on_a_ledge() -> Panel {
    let mut panel = Panel::new();
    panel.remove_floor();
    panel.block([-100.0, -48.0, 200.0, -16.0]);
    panel.block([200.0, -48.0, 400.0, 74.0]);
    panel.world().spawn((
        Sensor::rectangle(20.0, 20.0),
        Zone::Goal,
        Transform::from_xyz(380.0, 84.0, 0.0),
    ));
    panel.play("2");
    panel.click("Reach");
    panel.click("Check what can be reached");
    panel
}

#[test]
fn the_verdict_follows_the_sliders_and_the_solids() {
    let mut panel = with_a_goal_on_a_ledge();
    panel.until_it_says("The goal can be reached");
    panel.type_in("Jump height", "60");
    panel.until_it_says("No route found");
    panel.until_it_says("6.2 tiles of floor at 300,74");
    panel.block([150.0, -16.0, 200.0, 30.0]);
    panel.play("1");
    panel.until_it_says("The goal can be reached");
    let world = panel.world();
    world.query_filtered::<&mut Transform, With<Zone>>().single_mut(world).unwrap().translation.y =
        400.0;
    panel.play("1");
    panel.until_it_says("No route found");
}

#[test]
fn the_verdict_comes_while_the_search_goes_on() {
    let mut panel = with_a_goal_on_a_ledge();
    // Shelves just out of reach keep the search busy, long after it has found the goal.
    for left in (1..40).map(|index| -100.0 - 120.0 * index as f32) {
        panel.block([left, -48.0, left + 120.0, -16.0]);
        panel.block([left, 90.0, left + 20.0, 100.0]);
    }
    panel.play("1");
    panel.until_it_says("The goal can be reached");
    panel.type_in("Jump height", "60");
    let is_early = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(1));
        panel.ui.run_steps(1);
        assert!(!panel.shows("No route found"), "the search ended first");
        panel.shows("No route so far")
    });
    assert!(is_early && panel.shows("Searching") && !panel.shows("The goal can be reached"));
    panel.until_it_says("No route found");
}

#[test]
fn only_the_last_of_many_quick_changes_is_answered() {
    let mut panel = with_a_goal_on_a_ledge();
    for height in ["20", "200", "30", "300", "40"] {
        panel.type_in("Jump height", height);
    }
    panel.until_it_says("No route found");
    panel.ui.run_steps(5);
    assert!(panel.shows("No route found") && !panel.shows("Searching"));
}

#[test]
fn the_button_shows_the_route_up_to_the_goal() {
    let mut panel = with_a_goal_on_a_ledge();
    panel.until_it_says("The goal can be reached");
    let is_near_the_goal = |shape: &egui::Shape| matches!(shape, egui::Shape::LineSegment { points, .. } if points[0].distance(egui::pos2(640.0 + 350.0, 1000.0 - 85.0)) < 40.0);
    let is_drawn =
        |panel: &Panel| panel.ui.output().shapes.iter().any(|shape| is_near_the_goal(&shape.shape));
    assert!(!is_drawn(&panel));
    panel.click("Show route");
    assert!(is_drawn(&panel));
}

#[test]
fn the_verdict_says_which_caveats_its_route_meets() {
    use bevy_coyote::{Caveat, Caveats};
    let mut panel = with_a_goal_on_a_ledge();
    let door = Caveat::new("the door", vec![Rect::new(-5.0, 0.0, 5.0, 900.0)]);
    let bat = Caveat::new("the bat", vec![Rect::new(0.0, 900.0, 9.0, 909.0)]);
    panel.world().spawn((Caveats(vec![door, bat]), Transform::from_xyz(300.0, 0.0, 0.0)));
    panel.play("1");
    panel.click("Start from here");
    panel.until_it_says("The route meets the door");
    assert!(panel.shows("Left out or unsure: 2") && !panel.shows("The route meets the bat"));
}
