//! The plugin and its systems.

mod assign;
mod cache;
mod drive;
pub(crate) mod routes;
mod sight;
mod survey;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
use bevy_coyote::{PlatformerPlugin, PlatformerSystems};

use crate::{Destination, NavStatus, Navigation, Navigator};

/// Takes each character to its [`Destination`].
///
/// Add it after `PlatformerPlugin`, and it ticks in that plugin's schedule.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_nav::*};
/// App::new().add_plugins((MinimalPlugins, PlatformerPlugin::default(), NavigationPlugin::default()));
/// ```
#[derive(Clone, Debug)]
pub struct NavigationPlugin {
    schedule: Option<InternedScheduleLabel>,
    budget: u32,
}

/// The plugin's systems. They run in each tick between `PlatformerSystems::Input`, where a game can
/// set a [`Destination`], and `PlatformerSystems::MoveSolids`.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NavigationSystems;

#[derive(Resource)]
struct Budget(u32);

/// After the last character has gone, they run once more, to say that its graph is not used.
fn is_needed(characters: Query<(), With<Navigator>>, navigation: Res<Navigation>) -> bool {
    !characters.is_empty() || navigation.graphs().next().is_some()
}

impl Default for NavigationPlugin {
    fn default() -> Self {
        Self { schedule: None, budget: 2500 }
    }
}

impl NavigationPlugin {
    /// Ticks in this schedule. Use it if `PlatformerPlugin` is added later, with another schedule
    /// than `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: Some(schedule.intern()), ..default() }
    }

    /// Lets the graphs simulate about this many ticks of one character, in each tick of the game.
    /// The default is 2,500, and the least is 1. It counts ticks and not time, so that every
    /// machine gets the same result.
    #[must_use]
    pub fn with_budget(self, ticks: u32) -> Self {
        Self { budget: ticks.max(1), ..self }
    }
}

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        use PlatformerSystems::*;
        let of_core =
            app.get_added_plugins::<PlatformerPlugin>().first().map(|core| core.schedule());
        let schedule = self.schedule.or(of_core).unwrap_or(FixedUpdate.intern());
        let systems = (
            assign::read_level,
            assign::assign_graphs,
            survey::survey,
            drive::drive,
            survey::hear_reports,
        );
        app.insert_resource(Budget(self.budget))
            .init_resource::<Navigation>()
            .init_resource::<cache::Cache>()
            .register_type::<Destination>()
            .register_type::<Navigator>()
            .register_type::<NavStatus>()
            .configure_sets(
                schedule,
                NavigationSystems.in_set(Tick).after(Input).before(MoveSolids),
            )
            .add_systems(schedule, systems.chain().in_set(NavigationSystems).run_if(is_needed));
    }
}
