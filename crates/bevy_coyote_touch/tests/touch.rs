//! Fingers on a window of 800 × 400, in a real `App`.

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
        touch::TouchPhase::{self, *},
    },
    prelude::*,
    window::PrimaryWindow,
};
use bevy_coyote_touch::*;

use GamepadButton::{South, West};

const LEFT: Vec2 = vec2(150.0, 250.0);

struct Screen(App, Entity);

impl Screen {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((InputPlugin, TouchControlsPlugin::default()));
        app.world_mut()
            .spawn((Window { resolution: (800, 400).into(), ..default() }, PrimaryWindow));
        let controls =
            app.world_mut().spawn(TouchControls::default().with_button(West, "Dash")).id();
        app.update();
        Self(app, controls)
    }

    fn in_use() -> Self {
        let mut screen = Self::new();
        screen.controls().is_in_use = true;
        (0..2).for_each(|_| screen.0.update());
        screen
    }

    fn frame(&mut self, touches: &[(u64, TouchPhase, Vec2)]) -> &Gamepad {
        for &(id, phase, position) in touches {
            let touch =
                TouchInput { id, phase, position, window: Entity::PLACEHOLDER, force: None };
            self.0.world_mut().write_message(touch);
        }
        self.0.update();
        self.0.world().get(self.1).unwrap()
    }

    fn controls(&mut self) -> Mut<'_, TouchControls> {
        self.0.world_mut().get_mut(self.1).unwrap()
    }

    /// Where the button with this label is drawn.
    fn button(&mut self, label: &str) -> Option<Vec2> {
        let world = self.0.world_mut();
        let mut texts = world.query::<(&Text, &ChildOf)>();
        let node = texts.iter(world).find(|(text, _)| text.0 == label)?.1.parent();
        let scale = world.get_resource::<UiScale>().map_or(1.0, |scale| scale.0);
        match world.get::<Node>(node)? {
            &Node { left: Val::Px(x), top: Val::Px(y), width: Val::Px(width), .. } => {
                Some((vec2(x, y) + 0.5 * width) * scale)
            }
            _ => None,
        }
    }
}

#[test]
fn they_come_with_a_touch_and_go_with_a_key() {
    let mut screen = Screen::new();
    assert!(screen.button("Jump").is_none() && screen.0.world().get::<Gamepad>(screen.1).is_none());
    screen.frame(&[(0, Started, LEFT)]);
    assert_eq!(screen.frame(&[(0, Moved, LEFT + vec2(60.0, 0.0))]).left_stick(), Vec2::X);
    assert!(screen.button("Jump").is_some());

    screen.0.world_mut().write_message(KeyboardInput {
        key_code: KeyCode::Space,
        logical_key: Key::Space,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
    assert_eq!(screen.frame(&[(0, Canceled, LEFT)]).left_stick(), Vec2::ZERO);
    assert!(screen.button("Jump").is_none());
}

#[test]
fn one_thumb_runs_while_the_other_slides_from_jump_to_dash_at_any_ui_scale() {
    for scale in [1.0, 3.0] {
        let mut screen = Screen::in_use();
        screen.0.insert_resource(UiScale(scale));
        screen.frame(&[(0, Started, LEFT)]);
        let [jump, dash] = ["Jump", "Dash"].map(|label| screen.button(label).unwrap());
        let pad = screen.frame(&[(0, Moved, LEFT + vec2(-50.0, 12.0)), (1, Started, jump)]);
        assert!(pad.left_stick() == Vec2::NEG_X && pad.just_pressed(South));
        let pad = screen.frame(&[]);
        assert!(pad.pressed(South) && !pad.just_pressed(South) && pad.get(South) == Some(1.0));
        let pad = screen.frame(&[(1, Moved, dash)]);
        assert!(pad.just_released(South) && pad.just_pressed(West));
        assert_eq!(screen.frame(&[(1, Ended, dash)]).get_pressed().count(), 0);
    }
}

#[test]
fn the_stick_follows_a_long_drag_so_that_turning_back_is_quick() {
    let mut screen = Screen::in_use();
    screen.frame(&[(0, Started, LEFT)]);
    let far = screen.button("Jump").unwrap().with_y(LEFT.y + 38.0);
    assert_eq!(screen.frame(&[(0, Moved, far)]).left_stick(), vec2(1.0, -1.0));
    let pad = screen.frame(&[(0, Moved, far - vec2(76.0, 38.0))]);
    assert_eq!((pad.left_stick(), pad.get_pressed().count()), (Vec2::NEG_X, 0));
}

#[test]
fn a_tap_within_one_frame_is_a_press() {
    let mut screen = Screen::in_use();
    let jump = screen.button("Jump").unwrap();
    assert!(screen.frame(&[(0, Started, jump), (0, Ended, jump)]).just_pressed(South));
    assert!(!screen.frame(&[]).pressed(South));
}

#[test]
fn a_touch_that_starts_elsewhere_or_under_a_menu_presses_nothing() {
    let mut screen = Screen::in_use();
    screen.controls().area = Some(Rect::new(0.0, 0.0, 450.0, 400.0));
    screen.frame(&[(0, Started, vec2(700.0, 300.0))]);
    let jump = screen.button("Jump").unwrap();
    assert!(jump.x < 450.0 && !screen.frame(&[(0, Moved, jump)]).pressed(South));

    assert!(screen.frame(&[(1, Started, jump)]).pressed(South));
    screen.controls().is_enabled = false;
    assert!(!screen.frame(&[(2, Started, jump)]).pressed(South));
    screen.controls().is_enabled = true;
    assert!(!screen.frame(&[]).pressed(South));
}

#[test]
fn odd_settings_do_no_harm_and_despawning_takes_the_nodes() {
    let mut screen = Screen::in_use();
    for (size, area) in [(f32::NAN, Rect::EMPTY), (-5.0, Rect::new(900.0, 0.0, 950.0, 1.0))] {
        let mut controls = screen.controls();
        (controls.size, controls.area) = (size, Some(area));
        controls.buttons.extend(vec![TouchButton::new(West, "More"); 9]);
        assert_eq!(
            screen.frame(&[(0, Started, LEFT), (0, Moved, Vec2::ZERO)]).left_stick(),
            Vec2::ZERO
        );
    }
    let world = screen.0.world_mut();
    world.despawn(screen.1);
    assert_eq!(world.query::<&Node>().iter(world).count(), 0);
}
