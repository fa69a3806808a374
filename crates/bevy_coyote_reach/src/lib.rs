//! Finds where a [`bevy_coyote`] character can get to, and how. The [guide] describes the checks
//! that the panel and the `coyote` command make with it.
//!
//! ```
//! use {bevy::prelude::*, bevy_coyote::*, bevy_coyote_reach::*};
//!
//! let (mut solids, mut zones) = (Solids::default(), Zones::default());
//! solids.add(Solid::rectangle(200.0, 32.0), vec2(0.0, -16.0))?;
//! solids.add(Solid::rectangle(200.0, 32.0), vec2(350.0, -16.0))?;
//! zones.add(Zone::Goal, vec2(400.0, 16.0), vec2(32.0, 32.0))?;
//!
//! let hero = Actor::character(Body::new(24.0, 32.0), vec2(0.0, 16.0));
//! let rules = Rules::new(&Tuning::default(), Time::<Fixed>::default().timestep());
//! let reach = Search::new(Course::new(solids, zones, hero, rules), default()).finish();
//! assert_eq!(reach.verdict(), Verdict::Completable);
//! println!("{}", reach.route().unwrap().replay);
//! # Ok::<(), ShapeError>(())
//! ```
//!
//! It tries inputs through a real [`Simulation`](bevy_coyote::Simulation), and plays back each
//! route that it reports. So what it reaches can be reached. What it does not reach may still be,
//! by inputs finer than it tries or by things that it does not know of, such as enemies.
//!
//! A [`Search`] maps one [`Course`], in which nothing is collected or opened. A [`Checker`] takes a
//! whole [`Game`], with its rooms, keys, doors and unlocks, and also finds its soft locks.
//!
//! # How it searches
//!
//! A coarse pass spreads from the start. It keeps a state only if none before it was in the same
//! cell, doing the same thing, as high and as far along. Then each thing that is still out of reach
//! gets a closer look: the same search in finer cells, from the places near it, and only through
//! states that might yet get there. Whatever a look finds, the coarse pass goes on from. A look ends
//! early once it gets no nearer.
//!
//! It uses the threads of [`rayon`]'s pool, and gives the same result on any number of them. After a
//! small change, [`Search::along`] gets the verdict in a small part of the time.
//!
//! It knows only running and jumping. Each [move](bevy_coyote::moves::Move::search_hints) tells it
//! which other inputs to try, and which states to keep apart.
//!
//! A checker runs that search from each floor to the next, and keeps the results as a graph.
//! An edge only notes what it touched, so one graph serves every inventory. A route is planned
//! along the edges, and then each hop is searched for again from where the last one really ended.

mod atlas;
mod bisection;
mod catalogue;
mod checker;
mod course;
mod footholds;
mod game;
mod graph;
#[cfg(all(doc, not(doctest)))]
pub mod guide;
mod hints;
mod labels;
mod loadouts;
mod map;
mod open_air;
mod probe;
mod reach;
mod scale;
mod search;
mod state;
mod threads;
mod timeline;
mod track;
mod trail;
mod worker;

pub use {
    bisection::Bisection,
    checker::{
        Checker, Fix, JumpWindow, LockCause, Needs, Obstacle, Playthrough, RouteEvent, SoftLock,
        Terrain,
    },
    course::{Course, SearchOptions},
    footholds::Foothold,
    game::{Game, Thing},
    map::{DoorMark, Places, ReachMap, ZoneMark},
    reach::{Miss, Reach, Route, Verdict, ZoneReach},
    search::Search,
};
