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
//!
//! # Features
//!
//! | feature | does |
//! |---|---|
//! | `bevy_ui`, on by default | finds a game that is drawn to an image in a UI node, and draws over the UI |
//! | `bevy_egui_0_40` | uses bevy_egui 0.40, as bevy-inspector-egui 0.37 does |

#[cfg(feature = "bevy_egui_0_40")]
pub extern crate bevy_egui_0_40 as bevy_egui;
#[cfg(feature = "bevy_egui_0_40")]
extern crate egui_plot_0_35 as egui_plot;

mod cameras;
mod changes;
mod focus;
mod keep;
mod lab;
mod panel;
mod panel_ui;
mod plugin;
mod presets;
mod slider;
mod tabs;
mod units;
#[cfg(target_family = "wasm")]
mod web;
mod widget;
mod window;
mod world;

#[cfg(not(feature = "bevy_egui_0_40"))]
pub use bevy_egui;
#[cfg(feature = "bevy_egui_0_40")]
use bevy_egui::EguiMultipassSchedule as EguiSchedule;
#[cfg(not(feature = "bevy_egui_0_40"))]
use bevy_egui::EguiSchedule;
pub use bevy_egui::egui;
pub use lab::Lab;
pub use panel::{MovedByPanel, PanelDrawing, TuningPanel};
pub use panel_ui::TuningPanelUi;
pub use plugin::TuningPanelPlugin;
pub use widget::TuningWidget;
