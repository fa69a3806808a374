use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};

use crate::{
    body::{Body, carry::CarriedBy, pushable::Crate, soft_push::SoftPush},
    character::{button::ActionButton, definition::Move},
    ecs::{
        controls::{self, KeyboardCaptured},
        messages::{self, Crushed, Dashed, Dropped, Jumped, Landed, MoveUsed},
        pause, platforms,
        problem::{self, Problem},
        progress::{self, Collected, Opened, Respawned},
        query, reflect,
        rooms::{self, InRoom, RoomEntered},
        sensors, solids,
        transform::{self, pixels, reparent, rewrites, show},
        tunings,
    },
    position::Stride,
    progress::used::Progress,
    sense::sensor::{Entered, Exited},
    solid::{Solid, index::Solids, moving::Moving, shuttle::Shuttle, turning::Turning},
    tick,
    tuning::{DefaultTuning, move_set::MoveSet, rule_book},
};

/// Moves every [`Body`] on a fixed tick.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// App::new()
///     .add_plugins((MinimalPlugins, PlatformerPlugin::default()))
///     .insert_resource(DefaultTuning(Preset::Arcade.tuning()));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "PhysicsPlugins")]
pub struct PlatformerPlugin {
    schedule: InternedScheduleLabel,
    interpolates: bool,
    pixel_size: Option<f32>,
    moves: MoveSet,
}

/// The parts of a tick, in the order that they run.
///
/// `Gravity`, `Clamp`, `Integrate`, `FloorResolve`, `Jump` and `Friction` make a cycle. A tick
/// enters it at `Jump`, so that a press moves the body in the tick that reads it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "PhysicsSet")]
pub enum PlatformerSystems {
    /// Fills each [`Intent`](crate::Intent) from its [`PlayerControls`](crate::PlayerControls). It
    /// runs once a frame, in `RunFixedMainLoop`, before any tick.
    ReadControls,
    /// Holds every set from `Input` to `Messages`. Give it a run condition to pause.
    Tick,
    /// For the game's systems that write [`Intent`](crate::Intent), or a force to
    /// [`Acceleration`](crate::Acceleration).
    Input,
    /// For the game's systems that move [`Moving`](crate::Moving) solids, or turn them.
    MoveSolids,
    /// Moves shuttles, turns and indexes solids, and settles bodies that were spawned, teleported
    /// or given another gravity.
    Prepare,
    /// Starts and cuts jumps, and every other move.
    Jump,
    /// Friction, the clean stop, and then the run input.
    Friction,
    /// velocity += (gravity + [`Acceleration`](crate::Acceleration)) × dt
    Gravity,
    /// Terminal velocity.
    Clamp,
    /// position += velocity × dt
    Integrate,
    /// Sweeps each body against floors, walls and ceilings, and sets [`Grounded`](crate::Grounded).
    FloorResolve,
    /// Updates each [`Sensor`](crate::Sensor), sets off springs, and tells characters which zones
    /// they are in. Then [pickups, doors, ways and checkpoints](crate::progress) act.
    Sensors,
    /// Writes [`Jumped`], [`Landed`] and the other messages.
    Messages,
    /// Writes `Transform`s. It runs once a frame, in `RunFixedMainLoop`, so a camera in `Update`
    /// can follow. Without interpolation, it runs after `Tick` instead.
    Interpolate,
}

impl Default for PlatformerPlugin {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl PlatformerPlugin {
    /// Ticks in this schedule, which must advance `Time` by a fixed amount.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), interpolates: true, pixel_size: None, moves: default() }
    }

    /// Shows each tick as it is. Use it with a schedule that `Time<Fixed>` does not drive.
    #[must_use]
    pub fn without_interpolation(self) -> Self {
        Self { interpolates: false, ..self }
    }

    /// Draws bodies and moving solids with their edges on whole pixels of this size, in the game's
    /// units. Only `Transform`s change: the simulation keeps its fractions.
    ///
    /// A body moves pixel for pixel with what it stands on, holds on to or is carried by. A size
    /// that is not a positive number is logged as an error, and changes nothing.
    ///
    /// ```
    /// # use bevy_coyote::prelude::*;
    /// let plugin = PlatformerPlugin::default().with_pixel_snapping(1.0);
    /// ```
    #[must_use]
    #[doc(alias = "pixel_perfect")]
    pub fn with_pixel_snapping(self, pixel_size: f32) -> Self {
        Self { pixel_size: Some(pixel_size), ..self }
    }

    /// Adds a game's own move, and its buttons. It is on in every tuning that does not turn it off.
    ///
    /// # Panics
    ///
    /// If [`MoveSet::with`] gives an error, such as for a name that is taken.
    #[must_use]
    #[track_caller]
    pub fn with_move<M: Move>(self) -> Self {
        match self.moves.with::<M>() {
            Ok(moves) => Self { moves, ..self },
            Err(error) => panic!("cannot add the move {}: {error}", std::any::type_name::<M>()),
        }
    }

    /// Adds a game's own button, so that replays can name it.
    ///
    /// # Panics
    ///
    /// If [`MoveSet::with_button`] gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_button(self, button: ActionButton) -> Self {
        match self.moves.with_button(button) {
            Ok(moves) => Self { moves, ..self },
            Err(error) => panic!("cannot add a button: {error}"),
        }
    }

    /// Replaces the game's own moves and buttons with this set. Use it to share one set with the game's
    /// tests and tools.
    #[must_use]
    pub fn with_moves(self, moves: MoveSet) -> Self {
        Self { moves, ..self }
    }

    /// The schedule that it ticks in.
    pub fn schedule(&self) -> InternedScheduleLabel {
        self.schedule
    }

    fn add_tick(&self, app: &mut App) {
        use PlatformerSystems::*;
        let before = (Input, MoveSolids, Prepare);
        let cycle = (Jump, Friction, Gravity, Clamp, Integrate, FloorResolve);
        let after = (Sensors, Messages);
        let sets = (before.chain(), cycle.chain(), after.chain()).chain().in_set(Tick);

        // To run a system costs more than a small game's bodies do, so most have a condition.
        // The index comes first, so that a query in `Input` sees the same world after a rollback.
        let begin = (
            tick::carry::rollback::restore_holds
                .run_if(any_with_component::<tick::carry::rollback::LostHold>),
            pause::note_tick,
            progress::follow_progress.run_if(resource_changed::<Progress>),
            reparent::keep_places_if_needed(),
            tunings::add_game_moves.run_if(tunings::has_game_moves),
            rule_book::derive_rules,
            platforms::note_angles.run_if(any_with_component::<Turning>),
            solids::fit_solids_to_crates.run_if(any_with_component::<Crate>),
            solids::index_still_solids,
            solids::index_moving_solids.run_if(solids::any_mobile),
            sensors::list_sensors.run_if(resource_exists::<query::IsQueried>),
        );
        let prepare = (
            problem::check_bodies,
            reparent::keep_places_if_needed(),
            (platforms::advance_turnings, platforms::note_angles)
                .chain()
                .run_if(any_with_component::<Turning>),
            transform::follow_transforms::<()>.pipe(show::read_transforms),
            (platforms::start_ridden_shuttles, platforms::advance_shuttles)
                .chain()
                .run_if(any_with_component::<Shuttle>),
            // Again, for the children of the shuttles that have just moved.
            transform::follow_transforms::<(With<ChildOf>, Without<Body>)>
                .map(drop)
                .run_if(any_match_filter::<(With<Stride>, With<ChildOf>, Without<Body>)>),
            solids::extend_strides.run_if(any_with_component::<Moving>),
            (solids::fit_solids_to_crates, solids::index_still_solids)
                .chain()
                .run_if(solids::any_stale),
            solids::index_moving_solids.run_if(solids::any_mobile),
            tick::carry::release::system,
            tick::solver::settle::system.run_if(any_match_filter::<(With<Solid>, With<Body>)>),
            tick::prepare::system,
            tick::carry::turn_loads.run_if(any_with_component::<CarriedBy>),
            controls::keep_screen_directions.run_if(any_with_component::<controls::PlayerControls>),
        );
        let resolve = (
            tick::soft_push::system.run_if(any_with_component::<SoftPush>),
            tick::solver::system.run_if(any_match_filter::<(With<Solid>, With<Body>)>),
            tick::floor_resolve::system,
            tick::carry::system.run_if(any_with_component::<CarriedBy>),
        );
        let sense = (
            (
                sensors::check_sensors,
                sensors::list_sensors,
                sensors::find_crossings,
                sensors::report_crossings,
                sensors::apply_zones,
            )
                .chain()
                .run_if(sensors::any_now_or_before),
            rooms::track_rooms.run_if(any_with_component::<InRoom>),
            progress::interact.run_if(any_match_filter::<progress::IsVisitor>),
        );
        app.configure_sets(self.schedule, sets).add_systems(
            self.schedule,
            (
                pause::assume_skipped.before(Tick),
                begin.chain().in_set(Tick).before(Input),
                prepare.chain().in_set(Prepare),
                tick::jump::system.in_set(Jump),
                (
                    tick::friction::system,
                    tick::push::system.run_if(|solids: Res<Solids>| solids.has_bodies()),
                )
                    .chain()
                    .in_set(Friction),
                tick::gravity::system.in_set(Gravity),
                tick::clamp::system.in_set(Clamp),
                tick::integrate::system.in_set(Integrate),
                resolve.chain().in_set(FloorResolve),
                sense.chain().in_set(Sensors),
                (messages::write_messages, messages::update_movement_states, controls::forget_taps)
                    .in_set(Messages),
            ),
        );
    }

    fn add_frame(&self, app: &mut App) {
        use {PlatformerSystems::*, RunFixedMainLoopSystems::*};
        // A frame may run no tick or several, so presses are latched before any of them.
        app.configure_sets(RunFixedMainLoop, ReadControls.in_set(BeforeFixedMainLoop))
            .add_systems(RunFixedMainLoop, controls::read_controls.in_set(ReadControls))
            .add_systems(
                RunFixedMainLoop,
                tunings::add_game_moves.run_if(tunings::has_game_moves).in_set(BeforeFixedMainLoop),
            )
            .add_systems(Last, progress::follow_progress.run_if(resource_changed::<Progress>))
            .add_systems(Last, controls::forget_taps.run_if(pause::is_paused));
    }

    fn add_drawing(&self, app: &mut App) {
        use PlatformerSystems::*;
        let (schedule, set) = if self.interpolates {
            let set = Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
            (RunFixedMainLoop.intern(), set)
        } else {
            (self.schedule, Interpolate.after(Tick))
        };
        let snap = ((|| true).pipe(show::read_transforms), pixels::snap_to_pixels).chain();
        let snap = snap.run_if(resource_exists::<pixels::PixelGrid>);
        let turn = platforms::write_rotations.run_if(any_with_component::<Turning>);
        let draw = (reparent::keep_places_if_needed(), snap, turn, show::write_transforms);
        app.insert_resource(show::Interpolates(self.interpolates))
            .configure_sets(schedule, set)
            .add_systems(schedule, draw.chain().in_set(Interpolate))
            .add_systems(Last, rewrites::report);
        match self.pixel_size {
            Some(size) if size.is_normal() && size > 0.0 => {
                app.insert_resource(pixels::PixelGrid::new(size));
            }
            Some(size) => error!("the size of a pixel must be a positive number, not {size}"),
            None => {}
        }
    }
}

impl Plugin for PlatformerPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.moves.clone())
            .init_resource::<DefaultTuning>()
            .init_resource::<sensors::SensorBoxes>()
            .init_resource::<sensors::Crossings>()
            .init_resource::<Solids>()
            .init_resource::<KeyboardCaptured>()
            .init_resource::<rule_book::DefaultRules>()
            .init_resource::<solids::StaleSolids>()
            .init_resource::<controls::GamepadOrder>()
            .init_resource::<pause::TickSkipped>()
            .init_resource::<problem::BadShapes>()
            .init_resource::<reparent::NewParents>()
            .init_resource::<rewrites::Rewritten>()
            .init_resource::<Progress>()
            .add_message::<Collected>()
            .add_message::<Opened>()
            .add_message::<Respawned>()
            .add_message::<RoomEntered>()
            .add_message::<Jumped>()
            .add_message::<Landed>()
            .add_message::<Dashed>()
            .add_message::<MoveUsed>()
            .add_message::<Crushed>()
            .add_message::<Dropped>()
            .add_message::<Entered>()
            .add_message::<Exited>()
            .add_message::<Problem>()
            .add_observer(solids::mark_on_remove)
            .add_observer(solids::mark_on_add)
            .add_observer(transform::end_stride)
            .add_observer(reparent::note_parent)
            .add_observer(reparent::note_no_parent)
            .add_observer(platforms::forget_angle)
            .add_observer(sensors::exit_all)
            .add_observer(controls::release_controls);
        reflect::register(app);
        self.add_tick(app);
        self.add_frame(app);
        self.add_drawing(app);
        #[cfg(feature = "asset")]
        super::tuning_asset::register(app, &self.moves);
    }

    /// For an app that adds `AssetPlugin` after this plugin.
    #[cfg(feature = "asset")]
    fn finish(&self, app: &mut App) {
        super::tuning_asset::register(app, &self.moves);
    }
}
