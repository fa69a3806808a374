//! Characters that find their own way, with the same physics as the player. Start at [`Destination`].
//!
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/links.md"))]
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/navigation.md"))]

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
        routes::{NavRoute, NavRoutes},
    },
    navigation::{NavGraph, NavLink, NavLinkKind, Navigation},
    navigator::{NavStatus, Navigator},
};
