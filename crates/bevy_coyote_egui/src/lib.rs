//! A panel that tunes [`bevy_coyote`] while the game runs. It draws each jump before you make it,
//! and rewinds to retune one that you missed.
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

mod cameras;
mod focus;
mod keep;
mod lab;
mod panel;
mod panel_ui;
mod plugin;
mod slider;
mod tabs;
mod widget;
mod world;

use bevy_egui::EguiSchedule;
pub use bevy_egui::{self, egui};
pub use lab::Lab;
pub use panel::{PanelDrawing, TuningPanel};
pub use panel_ui::TuningPanelUi;
pub use plugin::TuningPanelPlugin;
pub use widget::TuningWidget;
