//! From touches to a gamepad's state.

use bevy::{input::touch::Touch, prelude::*, window::PrimaryWindow};

use crate::{controls::TouchControls, layout::Layout};

/// A thumb that means to go straight wanders by about this share of its tilt.
const STRAIGHT: f32 = 0.5;

/// The fingers that landed on the controls.
#[derive(Component, Default)]
pub(crate) struct Fingers {
    /// With the stick's centre.
    pub stick: Option<(u64, Vec2)>,
    buttons: Vec<u64>,
}

pub(crate) fn notice_device(
    mut commands: Commands,
    touches: Res<Touches>,
    keys: Res<ButtonInput<KeyCode>>,
    others: Query<&Gamepad, Without<TouchControls>>,
    mut all: Query<(Entity, &mut TouchControls, Has<Fingers>)>,
) {
    let is_elsewhere = keys.get_just_pressed().len() > 0
        || others.iter().any(|pad| pad.get_just_pressed().next().is_some());
    for (entity, mut controls, is_gamepad) in &mut all {
        let is_in_use = touches.any_just_pressed() || controls.is_in_use && !is_elsewhere;
        controls.reborrow().map_unchanged(|own| &mut own.is_in_use).set_if_neq(is_in_use);
        // Not before, or it would be the first gamepad of a player who has no touch screen.
        if is_in_use && !is_gamepad {
            commands.entity(entity).insert_if_new((Gamepad::default(), Fingers::default()));
        }
    }
}

pub(crate) fn press(
    touches: Res<Touches>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut all: Query<(&TouchControls, &mut Fingers, &mut Gamepad)>,
) {
    for (controls, mut fingers, mut pad) in &mut all {
        let layout = Layout::new(controls, &window);
        fingers.lift(&touches);
        touches.iter_just_pressed().for_each(|touch| fingers.land(touch, &layout));
        if !controls.is_enabled {
            *fingers = default();
        }

        let tilt = fingers.tilt(&touches, layout.stick.radius);
        pad.analog_mut().set(GamepadAxis::LeftStickX, tilt.x);
        pad.analog_mut().set(GamepadAxis::LeftStickY, tilt.y);

        // In a slow frame, a tap has ended already.
        let taps =
            touches.iter_just_pressed().filter(|tap| touches.get_pressed(tap.id()).is_none());
        let pressing = touches.iter().chain(taps).filter(|one| fingers.buttons.contains(&one.id()));
        let places = pressing.filter_map(|touch| layout.button_at(touch.position()));
        let held: Vec<_> = places.map(|place| controls.buttons[place].button).collect();
        let known: Vec<_> = pad.get_pressed().chain(&held).copied().collect();
        for button in known {
            let is_held = held.contains(&button);
            pad.analog_mut().set(button, f32::from(is_held));
            if is_held {
                pad.digital_mut().press(button)
            } else {
                pad.digital_mut().release(button)
            }
        }
    }
}

impl Fingers {
    /// A new finger may have the number of one that has just left.
    fn lift(&mut self, touches: &Touches) {
        let is_down = |id: u64| touches.get_pressed(id).is_some() && !touches.just_pressed(id);
        self.stick.take_if(|&mut (id, _)| !is_down(id));
        self.buttons.retain(|&id| is_down(id));
    }

    fn land(&mut self, touch: &Touch, layout: &Layout) {
        let start = touch.start_position();
        if !layout.area.contains(start) {
            return;
        }
        match layout.is_on_stick_side(start) {
            true => self.stick = self.stick.or(Some((touch.id(), start))),
            false => self.buttons.push(touch.id()),
        }
    }

    /// With y up. The centre trails a finger that goes beyond a full tilt, so that turning back is quick.
    fn tilt(&mut self, touches: &Touches, radius: f32) -> Vec2 {
        let Some((id, centre)) = &mut self.stick else { return Vec2::ZERO };
        let Some(finger) = touches.get_pressed(*id).map(Touch::position) else { return Vec2::ZERO };
        *centre = centre.clamp(finger - radius, finger + radius);
        let tilt = (finger - *centre) / radius * vec2(1.0, -1.0);
        Vec2::select(tilt.abs().cmplt(STRAIGHT * tilt.yx().abs()), Vec2::ZERO, tilt)
    }
}
