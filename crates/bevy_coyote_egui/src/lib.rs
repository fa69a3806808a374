//! A panel that tunes [`bevy_coyote`] while the game runs.
//!
//! ```no_run
//! use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_egui::TuningPanelPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, PlatformerPlugin::default(), TuningPanelPlugin::default()))
//!     .run();
//! ```
//!
//! To put it in a window of your own, use [`TuningPanelUi`]. For only the sliders, over any
//! [`Tuning`](bevy_coyote::Tuning), use [`TuningWidget`].

mod focus;
mod panel;
mod plugin;
mod readouts;
mod slider;
mod widget;

pub use bevy_egui::{self, egui};
pub use panel::{TuningPanel, TuningPanelUi};
pub use plugin::TuningPanelPlugin;
pub use widget::TuningWidget;
