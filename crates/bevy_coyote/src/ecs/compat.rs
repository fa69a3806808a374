//! All that differs between Bevy 0.19 and 0.20: how an observer names its components.

use bevy::prelude::*;

#[cfg(not(bevy_0_20))]
pub(crate) type OnAdd<'w, 't, B> = On<'w, 't, Add, B>;
#[cfg(not(bevy_0_20))]
pub(crate) type OnInsert<'w, 't, B> = On<'w, 't, Insert, B>;
#[cfg(not(bevy_0_20))]
pub(crate) type OnRemove<'w, 't, B> = On<'w, 't, Remove, B>;

#[cfg(bevy_0_20)]
pub(crate) type OnAdd<'w, 't, B> = On<'w, 't, Add<B>>;
#[cfg(bevy_0_20)]
pub(crate) type OnInsert<'w, 't, B> = On<'w, 't, Insert<B>>;
#[cfg(bevy_0_20)]
pub(crate) type OnRemove<'w, 't, B> = On<'w, 't, Remove<B>>;
