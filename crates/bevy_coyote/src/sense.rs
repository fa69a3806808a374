//! Casts, boxes that notice bodies, and what those mean.

pub(crate) mod cast;
pub(crate) mod sensor;
pub(crate) mod touch_solids;
pub(crate) mod zone;
