//! Which rulings the user should look at. A weight of 0 counts only in a level with no solids.

use super::{
    Clue, Firmness, Judge, NameKind, Owner, Role, Words,
    judge::Case,
    vocabulary::{FORMS, Topic},
};
use crate::{Doubt, Ignored, draft::TileSource};

/// The weight of an object that is only a picture.
pub(crate) const PICTURE: u8 = 15;

pub(super) fn weigh(clue: Clue, case: &Case, judge: &Judge) -> Clue {
    let doubt = match clue.role {
        _ if clue.doubt.is_some() || clue.firmness >= Firmness::Exact => clue.doubt,
        _ if contradicts_layer(&clue, case) => Some((Doubt::Guess, 60)),
        Some(role) => of_match(role, &clue, case),
        None if clue.ignored == Ignored::UnknownSlope => Some((Doubt::Unmatched, 75)),
        None if clue.ignored == Ignored::Water => Some((Doubt::Unmatched, 40)),
        None if clue.is_unmatched() => of_unmatched(case, judge),
        None => None,
    };
    Clue { doubt, ..clue }
}

/// Whether it has no role, and yet may be part of the play, as an enemy is.
pub(super) fn is_left_out(clue: &Clue, case: &Case) -> bool {
    let is_open = clue.role.is_none() && clue.ignored != Ignored::Art;
    match case.thing.object.filter(|object| is_open && !object.is_text) {
        Some(object) => match topic_of(case) {
            Some(topic) => topic != Topic::Backdrop,
            None => object.tile.is_none() || case.names().next().is_some(),
        },
        None => is_open && matches!(clue.ignored, Ignored::Water | Ignored::UnknownSlope),
    }
}

fn topic_of(case: &Case) -> Option<Topic> {
    case.names().chain(case.context.names()).find_map(|name| Words::of(name).topic())
}

/// Whether a word in a thing's own name keeps it from blocking or hurting, as its layer would.
fn contradicts_layer(clue: &Clue, case: &Case) -> bool {
    let is_own_word = clue
        .source
        .as_ref()
        .is_some_and(|source| source.owner != Owner::Layer && source.kind != NameKind::Property);
    let says = |role: Role| case.context.readings[0].says(role) && clue.role != Some(role);
    let is_a_kind_of_solid =
        clue.refines_solid() && clue.is_from(Owner::Tile) || clue.role.is_some_and(Role::is_solid);
    let is_text = case.thing.object.is_some_and(|object| object.is_text);
    let is_firm = case.context.siblings.is_declared || case.thing.stamp.is_none();
    (is_own_word && is_firm && !is_text && !case.is_point())
        && (says(Role::Solid) && !is_a_kind_of_solid || says(Role::Hazard))
}

fn of_match(role: Role, clue: &Clue, case: &Case) -> Option<(Doubt, u8)> {
    let siblings = &case.context.siblings;
    if role == Role::Water {
        // It may be there to swim in, to drown in, or to look at.
        return (!clue.is_from_a(NameKind::Class)).then_some((Doubt::Guess, 50));
    }
    if !clue.is_from(Owner::Layer) {
        if role == Role::Solid && case.code().is_some() {
            return Some((Doubt::MixedValues, 65));
        }
        let is_number = clue.source.as_ref().is_some_and(|source| source.name.ends_with("=1"));
        return (siblings.has_codes && is_number).then_some((Doubt::MixedValues, 55));
    }
    let is_value = case.context.source() == Some(TileSource::IntGrid) || siblings.are_markers;
    let number = case.thing.stamp.map(|stamp| &stamp.number);
    let is_rarer = siblings.commonest.as_ref().is_some_and(|commonest| Some(commonest) != number);
    let has_other_class =
        case.class().is_some_and(|class| !Words::of(class).has_nothing_but(FORMS));
    match role {
        Role::Pickup if siblings.is_declared || case.names().next().is_some() => None,
        Role::Pickup | Role::Checkpoint if !siblings.is_declared => Some((Doubt::LayerName, 25)),
        _ if case.code().is_some() => Some((Doubt::MixedValues, 80)),
        _ if is_value && is_rarer || siblings.is_partly_marked => Some((Doubt::MixedValues, 65)),
        _ if has_other_class => Some((Doubt::LayerName, 55)),
        _ if !siblings.is_declared => Some((Doubt::LayerName, 35)),
        _ => has_odd_name(case).then_some((Doubt::LayerName, 25)),
    }
}

/// Whether an object's name is no word for a part of a level, so that its game may look for it.
pub(super) fn has_odd_name(case: &Case) -> bool {
    let is_odd = |words: Words| {
        !words.has_nothing_but(FORMS) && words.topic().is_none_or(|topic| topic == Topic::Creature)
    };
    case.thing.object.is_some()
        && case.context.siblings.is_declared
        && case.names().next().map(Words::of).is_some_and(is_odd)
}

fn of_unmatched(case: &Case, judge: &Judge) -> Option<(Doubt, u8)> {
    let (own, topic) = (case.names().find_map(|name| Words::of(name).topic()), topic_of(case));
    let (is_named, siblings) = (case.names().next().is_some(), &case.context.siblings);
    let has_shapes = case.thing.stamp.is_some_and(|stamp| !stamp.shapes.is_empty());
    let is_int_grid = case.context.source() == Some(TileSource::IntGrid);
    let weight = match (case.thing.object, topic) {
        (None, _) if case.code().is_some() && siblings.marked.is_some() => {
            return Some((Doubt::MixedValues, 80));
        }
        (Some(object), _) if object.is_text => return None,
        (Some(_), Some(Topic::Creature | Topic::Backdrop)) => return None,
        // Values and shapes are no pictures, whatever they are called.
        (None, Some(Topic::Creature | Topic::Backdrop)) if !has_shapes && !is_int_grid => 0,
        (_, Some(Topic::Obstacle)) if own.is_some() || siblings.marked.is_none() => 75,
        (None, _) => match case.context.source()? {
            TileSource::IntGrid => 60,
            TileSource::Rules => 0,
            TileSource::Painted if case.context.layer.is_hidden => 60,
            TileSource::Painted if has_shapes || is_named || case.code().is_some() => 45,
            TileSource::Painted if siblings.marked.is_some() => 0,
            TileSource::Painted => 30,
        },
        (Some(object), _) => {
            let (min, max) = object.figure.bounds();
            let is_large = ((max - min) / judge.survey.draft.tile_size).max_element() > 2.0;
            match () {
                () if object.tile.is_some() && (has_shapes || case.code().is_some()) => 45,
                () if object.tile.is_some() && !is_named => PICTURE,
                () if case.is_point() => 10,
                () if !is_named => 60,
                () if is_large && object.tile.is_none() => 50,
                () => 20,
            }
        }
    };
    Some((Doubt::Unmatched, weight))
}
