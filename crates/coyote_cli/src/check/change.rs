//! What one tuning reaches and another does not.

use bevy_coyote_reach::{Places, ReachMap, Verdict};

pub struct Change {
    pub old_verdict: Verdict,
    /// An unfinished search cannot tell what is out of reach, and then both lists are empty.
    pub is_known: bool,
    pub lost: Places,
    pub gained: Places,
}

impl Change {
    pub fn between(old: &ReachMap, new: &ReachMap) -> Self {
        let both = old.beyond(new).zip(new.beyond(old));
        let (is_known, (lost, gained)) = (both.is_some(), both.unwrap_or_default());
        Self { old_verdict: old.verdict, is_known, lost, gained }
    }
}
