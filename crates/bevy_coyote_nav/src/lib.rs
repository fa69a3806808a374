//! Characters that find their own way, with the same physics as the player.
//!
//! Add [`NavigationPlugin`], and give a [`Character`](bevy_coyote::Character) a [`Destination`]:
//!
//! ```
//! use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_nav::*};
//!
//! fn spawn(mut commands: Commands) {
//!     let player = commands.spawn((Character, PlayerControls::default(), Body::new(24.0, 32.0))).id();
//!     commands.spawn((
//!         Character,
//!         Body::new(24.0, 24.0),
//!         Transform::from_xyz(300.0, 0.0, 0.0),
//!         Destination::entity(player),
//!     ));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, PlatformerPlugin::default(), NavigationPlugin::default()))
//!     .add_systems(Startup, spawn);
//! ```
//!
//! It writes the character's [`Intent`](bevy_coyote::Intent), and nothing else. Its [`Navigator`]
//! has its [status](NavStatus) and its path, and [`Routes`] says whether it could get somewhere.
//!
//! # How it works
//!
//! A [`NavGraph`] has places to stay, about a tile apart, and links between them. Each link has
//! been played through the real rules. The graph is built a little in each tick, outwards from its
//! characters, and mended where the level or the tuning changes.
//!
//! The graph only chooses the way. Before each step or flight, a character plays it on a copy of
//! itself, from its real state and with the lifts where they will be. It goes only if the copy
//! arrives unharmed, and can stop there.

mod agent;
mod area;
mod destination;
mod ecs;
mod graph;
mod navigation;
mod navigator;
mod scene;
mod survey;
mod trial;

pub use {
    destination::Destination,
    ecs::{
        NavigationPlugin, NavigationSystems,
        routes::{Route, Routes},
    },
    navigation::{NavGraph, NavLink, NavLinkKind, Navigation},
    navigator::{NavStatus, Navigator},
};
