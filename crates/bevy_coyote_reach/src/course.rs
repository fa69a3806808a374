use bevy_coyote::{Actor, PlacedZone, Rules, Simulation, Solids, Zone, Zones};

/// A character at its start, and all that is around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Course {
    /// Shuttles and solids that turn run on from where they are. All else stands still.
    pub solids: Solids,
    /// Hazards are avoided, and springs, water and gravity act. Goals, checkpoints, pickups, springs
    /// and gravity zones are looked for.
    pub zones: Zones,
    /// Its abilities and modifiers hold throughout.
    pub actor: Actor,
    /// Its tuning and its tick.
    pub rules: Rules,
}

impl Course {
    /// A course in which this actor starts among these solids and zones.
    pub fn new(solids: Solids, zones: Zones, actor: Actor, rules: Rules) -> Self {
        Self { solids, zones, actor, rules }
    }

    pub(crate) fn still_hazards(&self) -> impl Iterator<Item = &PlacedZone> {
        self.zones.placed().filter(|placed| placed.zone == Zone::Hazard && !placed.is_moving())
    }

    pub(crate) fn simulation(&self) -> Simulation {
        Simulation::of(self.rules.clone(), self.solids.clone(), self.zones.clone())
    }
}

/// The budget and the tolerance of a [`Search`](crate::Search), and when it stops.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// Keeps only jumps that still arrive when they are pressed up to this many ticks early or
    /// late.
    ///
    /// Each press is moved by itself, over the same steering. After the flight, the character may
    /// steer to where it would have landed, as a player does.
    pub tolerance: u32,
    /// How many ticks it may simulate. A few million take a second.
    pub budget: u64,
    /// Ends at the first goal, and leaves the rest of the map unknown.
    pub stops_at_goal: bool,
}

impl SearchOptions {
    /// The most ticks of tolerance. More counts as this.
    pub const MAX_TOLERANCE: u32 = 60;
}

impl SearchOptions {
    /// The default options, with the default budget for each ten rooms.
    pub fn for_rooms(count: usize) -> Self {
        const ROOMS_A_BUDGET: usize = 10;
        let usual = Self::default();
        Self { budget: usual.budget * count.div_ceil(ROOMS_A_BUDGET).max(1) as u64, ..usual }
    }
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { tolerance: 0, budget: 100_000_000, stops_at_goal: false }
    }
}
