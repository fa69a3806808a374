//! A panel that tunes [`bevy_coyote`] while the game runs. Start at [`TuningPanelPlugin`].
//!
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/links.md"))]
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/lab.md"))]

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
