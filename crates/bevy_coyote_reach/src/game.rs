use bevy::prelude::*;
use bevy_coyote::{
    Abilities, Actor, Simulation, Zone,
    progress::{Door, Gives, SaveId},
};

/// A character at its start, in a level or a whole world.
///
/// Unlike in a [`Course`](crate::Course), it collects pickups, opens doors, takes ways, and comes
/// back to its last checkpoint when it dies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Its solids, zones, rooms and rules, before any tick. Its own actors are left out.
    pub simulation: Simulation,
    /// With the moves that it has at the start.
    pub actor: Actor,
    /// The moves that stay locked, even if a pickup gives them.
    pub locked: Abilities,
}

impl Game {
    /// A game in which this actor starts in this simulation.
    pub fn new(simulation: Simulation, actor: Actor) -> Self {
        Self { simulation, actor, locked: Abilities::NONE }
    }
}

/// A door, or a zone that a character may want to get to. Results name one by its index in
/// [`Checker::things`](crate::Checker::things).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// What it is, with its index among the game's zones. A plain door has none.
    pub zone: Option<(Zone, usize)>,
    /// The box around it, at the start.
    pub bounds: Rect,
    /// Its name in a saved game. One is made up for a pickup or a door that has none.
    pub id: Option<SaveId>,
    /// What it gives.
    pub gives: Option<Gives>,
    /// What it needs, if it is a door. A chest is a door and a pickup.
    pub door: Option<Door>,
    /// The door that must be opened first, for a goal or a way that needs something.
    pub behind: Option<usize>,
    /// Whether it is a door, or gives a move or something that a door needs.
    pub changes_routes: bool,
}

impl Thing {
    /// The area that it leads to, if it is a way.
    pub fn leads_to(&self) -> Option<Rect> {
        let Some((Zone::Way { to, .. }, _)) = self.zone else { return None };
        Some(Rect { min: self.bounds.center() + to.min, max: self.bounds.center() + to.max })
    }

    /// Whether it can take a body further than its own moves do.
    pub(crate) fn is_carrier(&self) -> bool {
        matches!(
            self.zone,
            Some((Zone::Spring { .. } | Zone::Way { .. } | Zone::Gravity { .. }, _))
        )
    }

    /// Whether its zone is this one.
    pub fn is(&self, zone: Zone) -> bool {
        self.zone.is_some_and(|(own, _)| own == zone)
    }
}
