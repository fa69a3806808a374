//! Casts, boxes that notice bodies, and what those mean.

pub(crate) mod cast;
pub(crate) mod caveat;
pub(crate) mod placed_zone;
pub(crate) mod polygon;
pub(crate) mod sensor;
pub(crate) mod touch_solids;
pub(crate) mod zone;
pub(crate) mod zones;
