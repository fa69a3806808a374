//! What is in view.

use super::*;
use crate::show::{
    View,
    camera::{Rig, Subject},
};

const SIGHT: Vec2 = vec2(320.0, 240.0);
const LEVEL: Vec2 = vec2(4000.0, 800.0);

/// Where the player is on screen, from its centre, at each of these uneven frames.
fn watch(rig: &mut Rig, frames: usize, subject: impl Fn(f32) -> Subject) -> Vec<Vec2> {
    let (mut dice, mut now) = (fastrand::Rng::with_seed(1), 0.0);
    let frame = |_| {
        let seconds = 0.004 + 0.03 * dice.f32();
        now += seconds;
        let subject = subject(now);
        subject.position - rig.follow(&subject, SIGHT, LEVEL, seconds) - 0.5 * SIGHT
    };
    (0..frames).map(frame).collect()
}

fn moving(from: Vec2, velocity: Vec2) -> impl Fn(f32) -> Subject {
    move |now| Subject { position: from + velocity * now, speed: velocity.x, is_airborne: false }
}

#[test]
fn a_runner_has_room_ahead_and_holds_still_on_screen() {
    for velocity in [vec2(130.0, 0.0), vec2(-130.0, 30.0)] {
        let seen = watch(&mut default(), 400, moving(vec2(2000.0, 300.0), velocity));
        assert!(seen[399].x * velocity.x.signum() < -30.0);
        assert!(seen[300..].windows(2).all(|pair| pair[0].distance(pair[1]) < 0.01));
    }
}

#[test]
fn one_who_stops_comes_to_the_centre() {
    let mut rig = Rig::default();
    watch(&mut rig, 50, moving(vec2(1000.0, 300.0), vec2(130.0, 0.0)));
    let seen = watch(&mut rig, 400, moving(vec2(1125.0, 300.0), Vec2::ZERO));
    assert!(seen[399].length() < 0.5);
}

#[test]
fn a_jump_does_not_move_it_and_a_long_fall_is_kept_in_view() {
    let flight = |launch: f32| {
        move |now: f32| Subject {
            position: vec2(1000.0, 600.0 + launch * now - 500.0 * now * now),
            speed: 0.0,
            is_airborne: true,
        }
    };
    let mut rig = Rig::default();
    let corners =
        [0.0, 0.1, 0.3, 0.6].map(|now| rig.follow(&flight(320.0)(now), SIGHT, LEVEL, 0.1));
    assert_eq!(corners, [corners[0]; 4]);
    assert!(watch(&mut default(), 45, flight(0.0)).iter().all(|seen| seen.y >= -0.31 * SIGHT.y));
}

#[test]
fn it_keeps_to_the_level() {
    for (place, corner) in [(vec2(5.0, -90.0), Vec2::ZERO), (LEVEL + 50.0, LEVEL - SIGHT)] {
        let subject = moving(place, Vec2::ZERO)(0.0);
        assert_eq!(Rig::default().follow(&subject, SIGHT, LEVEL, 0.01), corner);
    }
}

#[test]
fn any_window_has_whole_pixels_and_leaves_the_panel_its_side() {
    for (width, height, scale) in
        [(1280.0, 720.0, 1.0), (801.0, 599.0, 1.0), (3840.0, 2160.0, 1.5), (900.0, 2000.0, 1.25)]
    {
        let panel = Rect::new(width / scale - 340.0, 8.0, width / scale - 8.0, 500.0);
        let view = View::new(vec2(width, height), Some(panel), 16.0, scale);
        assert_eq!(view.per_unit.fract(), 0.0);
        assert!(view.free.x <= panel.min.x * scale && view.sight().min_element() >= 216.0);
    }
    let minimised = View::new(Vec2::ZERO, Some(Rect::new(-340.0, 8.0, -8.0, 500.0)), 16.0, 1.0);
    assert_eq!(minimised.sight(), Vec2::ONE);
}
