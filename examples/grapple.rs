//! A move of your own: hold F in the air to swing from the ceiling.
//!
//! This one file gives it sliders, a table in the tuning file, an arc, a ghost, a word in replays,
//! rollback, and a place in the reach check. tests/grapple.rs checks each.

#[expect(dead_code, reason = "this example brings its own `PlatformerPlugin`")]
mod outlines;

use bevy::prelude::*;
// Bevy's prelude has a `Move` too, so this one is imported by name.
use bevy_coyote::{
    CharacterState,
    moves::{Move, *},
    prelude::*,
};

pub(crate) const GRAPPLE: ActionButton = ActionButton::new("grapple");

/// The move is its tuning.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grapple {
    pub(crate) length: f32,
    pub(crate) steepness: f32,
    pub(crate) pump: f32,
}

impl Default for Grapple {
    fn default() -> Self {
        Self { length: 280.0, steepness: 1.0, pump: 500.0 }
    }
}

/// What it remembers of each character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rope {
    pub(crate) anchor: Vec2,
    length: f32,
}

impl MoveMemory for Rope {
    fn fields(&mut self, fields: &mut MemoryFields) {
        fields.add(&mut self.anchor).add(&mut self.length);
    }
}

impl Move for Grapple {
    const NAME: &str = "grapple";
    const HELP: &str = "Holding grapple in the air throws a rope up and ahead, and swings on it.";
    const BUTTONS: &[ActionButton] = &[GRAPPLE];
    const KEYS: &[MoveKey<Self>] = &[
        MoveKey::number("length", "Rope length", Unit::Distance, |rope: &mut Self| {
            &mut rope.length
        })
        .help("How far the rope can be thrown.")
        .usual(0.0..=20.0),
        MoveKey::number("steepness", "Aim", Unit::Factor, |rope: &mut Self| &mut rope.steepness)
            .help("How far the rope goes up for each unit that it goes ahead."),
        MoveKey::number("pump", "Pump", Unit::Acceleration, |rope: &mut Self| &mut rope.pump)
            .help("How hard left and right push a swing.")
            .usual(0.0..=60.0),
    ];
    type Memory = Option<Rope>;

    fn update(&self, mover: &mut Mover, rope: &mut Option<Rope>) {
        let may_swing = mover.is_held(GRAPPLE) && !mover.is_grounded();
        // A jump, a dash or a launch takes control away, and the rope goes with it.
        *rope = rope.filter(|_| may_swing && mover.has_control());
        if rope.is_none() && may_swing {
            *rope = self.aim(mover).filter(|_| mover.take_press(GRAPPLE));
            rope.inspect(|_| mover.announce());
        }
        let Some(Rope { anchor, length }) = *rope else { return };

        // It falls freely, and is then pulled back to within the rope's length.
        let pull = vec2(mover.input().x * self.pump, -mover.gravity());
        let free = mover.position() + (mover.velocity() + pull * mover.dt()) * mover.dt();
        let held = anchor + (free - anchor).clamp_length_max(length);
        mover.take_control();
        mover.fly_at((held - mover.position()) / mover.dt());
        mover.face(mover.input().x);
        mover.offer_jump(JumpKind::Custom);
        mover.show(MovementState::Custom);
    }

    fn search_hints(&self, mover: &Mover, rope: &Option<Rope>, hints: &mut SearchHints) {
        let rope = rope.filter(|_| mover.has_control());
        if rope.or_else(|| self.aim(mover)).is_some() && !mover.is_grounded() {
            hints.try_input(Trial::Hold(GRAPPLE), Effort::Coarse);
        }
        if let Some(rope) = rope {
            // Swings from different anchors go to different places.
            hints.keep_apart((rope.anchor.x / mover.size().x).floor().to_bits());
            hints.offers_jump = true;
        }
        hints.reach += 3.0 * self.length;
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        (range.flight, range.climbs) = (2.0 * self.length, true);
    }

    fn preview(&self, since_apex: Option<f32>, intent: &mut Intent) {
        intent.set_button(GRAPPLE, since_apex.is_some_and(|seconds| seconds < 0.6));
    }
}

impl Grapple {
    /// The rope that a throw would give. It catches only on what stands still.
    fn aim(&self, mover: &Mover) -> Option<Rope> {
        let direction = Dir2::from_xy(mover.facing(), self.steepness).ok()?;
        let hit = mover.cast_ray(mover.position(), direction, self.length)?;
        let is_still = mover.velocity_of(&hit) == Vec2::ZERO;
        is_still.then_some(Rope { anchor: hit.position, length: hit.distance })
    }
}

fn main() {
    let platformer = PlatformerPlugin::default().with_move::<Grapple>();
    outlines::with_platformer("Jump, and hold F to swing", platformer)
        .add_systems(Startup, setup)
        .add_systems(Update, draw_ropes)
        .add_systems(FixedUpdate, respawn.after(PlatformerSystems::Tick))
        .run();
}

const START: Vec2 = vec2(-300.0, -32.0);

fn setup(mut commands: Commands) {
    let controls =
        PlayerControls::default().with_button(GRAPPLE, &[KeyCode::KeyF], &[GamepadButton::East]);
    commands.spawn((Character, controls, Body::new(24.0, 32.0), Position(START)));
    for (width, x, y) in [(220.0, -350.0, -64.0), (260.0, 320.0, -64.0), (200.0, -20.0, 230.0)] {
        commands.spawn((Solid::rectangle(width, 32.0), Transform::from_xyz(x, y, 0.0)));
    }
}

fn draw_ropes(mut gizmos: Gizmos, characters: Query<(&CharacterState, &Transform)>) {
    for (character, transform) in &characters {
        if let Some(rope) = character.memory::<Grapple>() {
            gizmos.line_2d(transform.translation.xy(), rope.anchor, Color::WHITE);
        }
    }
}

fn respawn(mut commands: Commands, players: Query<(Entity, &Position), With<Character>>) {
    for (player, _) in players.iter().filter(|(_, position)| position.y < -400.0) {
        commands.entity(player).queue(Teleport::to(START));
    }
}
