//! The differences between two tunings, and laying those over a third.

use std::collections::BTreeMap;

use bevy_coyote::{Tuning, tuning::TuningKey};

const TILE_SIZE: &str = "tile_size";
const AUTO: &str = "auto";

/// New values by the names of their keys. Each is a number, or `auto`.
pub(crate) type Changes = BTreeMap<String, String>;

/// The keys whose values differ.
pub(crate) fn differing(a: &Tuning, b: &Tuning) -> Vec<&'static TuningKey> {
    if a == b {
        return Vec::new();
    }
    let bits = |key: &TuningKey, tuning: &Tuning| key.get(tuning).map(f32::to_bits);
    b.keys().filter(|key| bits(key, a) != bits(key, b)).collect()
}

/// Gives one tuning the value that a key has in another, even if that is automatic.
pub(crate) fn copy(key: &TuningKey, from: &Tuning, to: &mut Tuning) {
    match key.get(from) {
        Some(value) => key.set_nearest(to, value),
        None => key.set_auto(to),
    }
}

pub(crate) fn between(old: &Tuning, new: &Tuning) -> Changes {
    let values = differing(old, new).into_iter().filter_map(|key| {
        let value = key.get(new).map(|value| value.to_string());
        Some((key.name().to_owned(), value.or(key.can_be_auto().then(|| AUTO.to_owned()))?))
    });
    let tile_size = Some(new.tile_size).filter(|&size| size != old.tile_size);
    values.chain(tile_size.map(|size| (TILE_SIZE.to_owned(), size.to_string()))).collect()
}

pub(crate) fn is_value(text: &str) -> bool {
    text == AUTO || text.parse::<f32>().is_ok()
}

/// It passes over a key that the tuning lacks, such as one of a move that the game no longer has.
pub(crate) fn apply(changes: &Changes, tuning: &mut Tuning) {
    for (name, text) in changes {
        match (tuning.key(name), text.parse::<f32>()) {
            (Some(key), Ok(value)) => key.set_nearest(tuning, value),
            (Some(key), _) if text == AUTO => key.set_auto(tuning),
            (None, Ok(size)) if name == TILE_SIZE && size > 0.0 && size.is_normal() => {
                tuning.tile_size = size
            }
            _ => {}
        }
    }
}

pub(crate) fn applied(changes: &Changes, tuning: &Tuning) -> Tuning {
    let mut tuning = tuning.clone();
    apply(changes, &mut tuning);
    tuning
}
