//! The roles that `gives`, `needs` and `leads_to` imply.

use super::{Clue, Firmness, Judge, NameKind, Owner, Role, Source, Words, judge::Case};
use crate::{
    Doubt, Property,
    interaction::{destination, has_names},
};

/// A role's own class, and a mapping, still come first.
pub(super) fn refine(clue: Clue, case: &Case, judge: &Judge) -> Clue {
    let mapping = judge.rules.mapping;
    if !mapping.has_built_in_names && !case.names().any(|name| mapping.has_properties_for(name)) {
        return clue;
    }
    let has = |name: &str| has_names(property(case, name));
    let leads_to = |name: &str| case.thing.object.and(property(case, name)).and_then(destination);
    let because = |role: Role, name: &str| Clue {
        firmness: Firmness::Exact,
        source: case
            .class()
            .zip(case.thing.object)
            .map(|(class, _)| Source::new(Owner::Object, NameKind::Class, class)),
        ..Clue::new(role, format!("it has `{name}`"))
    };
    let may_be_a_door = |role: Role| role.is_solid() || matches!(role, Role::Goal | Role::Spawn);
    let is_a_teleporter = || {
        let words = ["teleport", "teleporter", "portal", "warp", "door", "doorway"];
        mapping.has_built_in_names && case.names().any(|name| Words::of(name).has_any(&words))
    };
    match clue.role {
        _ if clue.firmness >= Firmness::Exact => clue,
        _ if leads_to("leads_to").is_some() => because(Role::Way, "leads_to"),
        Some(role) if has("needs") && may_be_a_door(role) => {
            Clue { doubt: None, firmness: Firmness::Exact, ..clue }
        }
        _ if has("needs") && case.thing.object.is_some() => because(Role::Solid, "needs"),
        // "Spike boots" are a pickup, but spikes that give "damage" are not.
        Some(Role::Hazard) if has("gives") => Clue {
            reason: "it has `gives`, although its name is a hazard's".to_owned(),
            ..because(Role::Pickup, "")
        }
        .doubted(Doubt::Guess, 90),
        _ if has("gives") => because(Role::Pickup, "gives"),
        None if matches!(leads_to("destination"), Some(Property::Object(_)))
            && is_a_teleporter() =>
        {
            let reason = "a guess from its name and its `destination`".to_owned();
            Clue { reason, firmness: Firmness::Hint, ..because(Role::Way, "") }
                .doubted(Doubt::Guess, 65)
        }
        _ => clue,
    }
}

/// Whether it is a door or a way. A search of one level treats neither as it is in play.
pub(super) fn changes_routes(clue: &Clue, case: &Case) -> bool {
    clue.role.is_some_and(|role| role == Role::Way || has_names(property(case, "needs")))
}

fn property<'a>(case: &'a Case, name: &str) -> Option<&'a Property> {
    case.labels().find_map(|label| label.properties.get(name))
}
