//! The rules that no single name can apply, as they depend on what is around it.

use super::{
    Clue, Firmness, Judge, NameKind, Owner, Role, Source, Words,
    judge::Case,
    vocabulary::{OTHER_THINGS, TRIGGERS, Topic},
};
use crate::{Doubt, Ignored, draft::TileSource, error::quoted, figure::to_rect};

/// Tiles that share this much with other collision are a picture of it.
const PICTURE_OF_PLATFORMS: f32 = 0.5;
const PICTURE_OF_GROUND: f32 = 0.7;
const LEAST_COVERED: f32 = 0.25;

/// A rule gives a new clue, or leaves the old one.
type Rule = fn(&Clue, &Case, &Judge) -> Option<Clue>;

const RULES: &[Rule] = &[
    platform,
    platform_by_property,
    last_resort,
    text_is_no_geometry,
    own_class_beats_layer,
    unmarked_are_art,
    picture_of_collision,
    parallax_is_art,
    layer_overrules_mark,
    one_spawn,
    one_kind_of_goal,
    water_holds_other_things,
    point_has_no_body,
];

pub(super) fn refine(clue: Clue, case: &Case, judge: &Judge) -> Clue {
    RULES.iter().fold(clue, |clue, rule| rule(&clue, case, judge).unwrap_or(clue))
}

/// Takes a role away from a thing that a name gave it to.
fn art(clue: &Clue, reason: impl ToString, weight: u8) -> Clue {
    clue.clone().replaced_by(Clue::ignored(Ignored::Art, reason).doubted(Doubt::Guess, weight))
}

/// Beside other solids, it is one-way in most games. Alone, it is the ground.
fn platform(clue: &Clue, case: &Case, judge: &Judge) -> Option<Clue> {
    let is_open = clue.is_unmatched()
        || clue.role == Some(Role::Solid)
            && clue.is_from(Owner::Layer)
            && clue.firmness < Firmness::Exact;
    if !is_open || case.is_point() || case.context.source() == Some(TileSource::Rules) {
        return None;
    }
    let is_platform = |name: &&str| Words::of(name).is_platform();
    // An object that has a class is what that says, whatever it is called.
    let own = case
        .class()
        .map_or_else(|| case.names().find(is_platform), |class| Some(class).filter(is_platform));
    let is_scenery =
        || case.context.names().any(|name| Words::of(name).topic() == Some(Topic::Backdrop));
    if clue.is_unmatched() && is_scenery() {
        return None;
    }
    let name = own.or_else(|| case.context.names().find(is_platform))?;
    let is_value = case.context.source() == Some(TileSource::IntGrid);
    let is_among_values = own.is_some() && is_value && case.context.siblings.commonest.is_some();
    let (role, why) = match () {
        () if own.is_none() && clue.is_from_a(NameKind::Property) => {
            (Role::Solid, "and its layer is marked as solid")
        }
        () if own.is_none() && case.context.siblings.is_thick => {
            (Role::Solid, "as its tiles are stacked")
        }
        () if judge.rules.may_guess && !is_among_values => {
            (Role::Solid, "as nothing else is solid")
        }
        () => (Role::OneWay, "as other things are solid"),
    };
    let (owner, kind) = match (own, case.thing.object) {
        (None, _) => (Owner::Layer, NameKind::Name),
        (_, Some(object)) if object.label.name == name => (Owner::Object, NameKind::Name),
        (_, Some(object)) if object.label.class == name => (Owner::Object, NameKind::Class),
        _ => (Owner::Tile, NameKind::Class),
    };
    let guess = Clue::new(role, format!("a guess from {}, {why}", quoted(name)));
    let source = Some(Source::new(owner, kind, name));
    Some(Clue { firmness: Firmness::Loose, source, ..guess.doubted(Doubt::Guess, 70) })
}

fn platform_by_property(clue: &Clue, case: &Case, judge: &Judge) -> Option<Clue> {
    let source = case.tile.platform.clone()?;
    let role = if judge.rules.may_guess { Role::Solid } else { Role::OneWay };
    let guess = Clue::new(role, format!("a guess from {source}")).doubted(Doubt::Guess, 70);
    (clue.is_unmatched() || clue.role == Some(Role::Solid))
        .then_some(Clue { source: Some(source), ..guess })
}

fn last_resort(clue: &Clue, case: &Case, judge: &Judge) -> Option<Clue> {
    if !(judge.rules.may_guess && clue.is_unmatched() && case.thing.object.is_none()) {
        return None;
    }
    let reason = match case.context.source() {
        _ if case.thing.shape.is_some() => {
            "a guess from the tile's shape, as nothing else is solid"
        }
        Some(TileSource::IntGrid) if judge.survey.int_grids() == 1 => {
            "a guess, as this is the only IntGrid and nothing else is solid"
        }
        _ => return None,
    };
    Some(Clue::new(Role::Solid, reason).doubted(Doubt::Guess, 70))
}

fn text_is_no_geometry(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    let is_text = case.thing.object?.is_text && clue.firmness < Firmness::Exact;
    (is_text && clue.role.is_some()).then(|| clue.clone().replaced_by(Clue::none("it is text")))
}

fn own_class_beats_layer(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    let (role, _) = (clue.role?, case.thing.object?);
    let name = case.class().or(case.names().next())?;
    let is_inherited = clue.is_from(Owner::Layer);
    // An enemy may well have `solid = true`, and is still no wall.
    let is_described = clue.is_from_a(NameKind::Property) && role == Role::Solid;
    if !is_inherited && !is_described {
        return None;
    }
    let words = Words::of(name);
    let is_creature = words.topic() == Some(Topic::Creature) && role != Role::Hazard;
    let is_other = is_inherited
        && match role {
            Role::Spawn => return None,
            // A false goal makes a false verdict, so only a "door" or the like is trusted.
            Role::Goal | Role::Checkpoint => case.class().is_some() && !words.has_nothing_but(&[]),
            Role::Solid | Role::OneWay => words.has_any(TRIGGERS) || words.has_any(OTHER_THINGS),
            _ => words.has_any(OTHER_THINGS),
        };
    let reason = format!("{} is not what {} describes", quoted(name), clue.source.as_ref()?);
    let doubt = (!is_creature || is_inherited && role.is_solid()).then_some((Doubt::Guess, 45));
    (is_creature || is_other).then(|| Clue { doubt, ..Clue::none(reason) })
}

fn unmarked_are_art(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    let (marked, role) = (case.context.siblings.marked?, clue.role?);
    let is_picture = case.thing.stamp.is_some() && case.thing.shape.is_none();
    let is_same = role == marked || role == Role::OneWay && clue.firmness == Firmness::Loose;
    let reason = format!("others in its layer are marked as {}, and it is not", marked.name());
    let own = (is_picture && is_same && clue.is_from(Owner::Layer)).then(|| case.decide(&[]))?;
    Some(match case.code() {
        _ if own.role.is_some() && own.firmness > Firmness::Hint => own,
        Some(code) => {
            Clue::ignored(Ignored::Unmatched, format!("{} has no known meaning", quoted(code)))
        }
        None => art(clue, reason, if clue.firmness > Firmness::Loose { 45 } else { 15 }),
    })
}

fn picture_of_collision(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    const REASON: &str = "its layer lies over other collision";
    let [covered, hidden] = case.context.siblings.shares_with_collision;
    if case.context.source() == Some(TileSource::Rules) {
        let is_twin = clue.role == Some(Role::Solid) && covered == 1.0;
        return is_twin.then(|| clue.clone().replaced_by(Clue::ignored(Ignored::Art, REASON)));
    }
    let least = if clue.doubt.is_some() { PICTURE_OF_PLATFORMS } else { PICTURE_OF_GROUND };
    // Shapes are often drawn only along the surface of thick ground.
    let is_picture = covered >= least || hidden >= least && covered >= LEAST_COVERED;
    let is_loose = clue.role.is_some() && clue.firmness == Firmness::Loose;
    (is_loose && is_picture && clue.is_from(Owner::Layer)).then(|| art(clue, REASON, 40))
}

fn parallax_is_art(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    const REASON: &str = "its layer scrolls at a speed of its own";
    match clue.role {
        _ if !case.context.layer.is_parallax => None,
        Some(_) if clue.is_from(Owner::Object) && clue.firmness > Firmness::Loose => None,
        Some(_) => Some(art(clue, REASON, 40)),
        None => Some(clue.clone().replaced_by(Clue::ignored(Ignored::Art, REASON))),
    }
}

/// Some games go by the layer, and others by the tile.
fn layer_overrules_mark(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    let is_vetoed =
        clue.role.is_none() && clue.ignored == Ignored::Art && clue.is_from(Owner::Layer);
    let own = is_vetoed.then(|| case.decide(&[]))?;
    let is_marked = own.is_from_a(NameKind::Property) || own.firmness == Firmness::Exact;
    let role = own.role.filter(|&role| is_marked && (role.is_solid() || role == Role::Hazard))?;
    Some(art(&own, format!("{}, though it is marked as {}", clue.reason, role.name()), 45))
}

fn one_spawn(clue: &Clue, case: &Case, judge: &Judge) -> Option<Clue> {
    if clue.role != Some(Role::Spawn) || clue.firmness == Firmness::Exact {
        return None;
    }
    let has_named = || !judge.survey.named().spawns.is_empty();
    let none = |reason: &str| Some(clue.clone().replaced_by(Clue::none(reason)));
    match case.thing.object {
        None if has_named() => none("an object is named as the spawn"),
        // A layer of spawn points holds coins and enemies too.
        Some(object) if clue.is_from(Owner::Layer) => {
            let is_anonymous = case.names().next().is_none() && object.tile.is_none();
            (!is_anonymous || has_named()).then(Clue::unmatched)
        }
        Some(_) if clue.firmness == Firmness::Hint && has_named() => {
            none("another object is named as the spawn")
        }
        _ => None,
    }
}

fn one_kind_of_goal(clue: &Clue, case: &Case, judge: &Judge) -> Option<Clue> {
    if clue.role != Some(Role::Goal) || clue.firmness == Firmness::Exact {
        return None;
    }
    let (named, draft) = (judge.survey.named(), judge.survey.draft);
    let bounds =
        case.thing.object.map(|object| to_rect(draft.bounds_of(case.context.layer, object)));
    let holds_spawn =
        |bounds: bevy::math::Rect| named.spawns.iter().any(|s| bounds.contains(s.center()));
    let (reason, weight) = match () {
        () if bounds.is_some_and(holds_spawn) => ("the spawn is in it, so it is the way in", 60),
        () if clue.firmness == Firmness::Hint && clue.doubt.is_some() && named.has_goal => {
            ("another object is named as the goal", 15)
        }
        () => return None,
    };
    Some(clue.clone().replaced_by(Clue::none(reason).doubted(Doubt::Guess, weight)))
}

/// Such as fish and boats.
fn water_holds_other_things(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    let is_anonymous = case.names().next().is_none() && case.thing.object?.tile.is_none();
    let is_other = case.thing.object.is_some() && clue.is_from(Owner::Layer) && !is_anonymous;
    (clue.role == Some(Role::Water) && is_other).then(|| Clue { role: None, ..clue.clone() })
}

/// A point that is called "flame" is where something starts.
fn point_has_no_body(clue: &Clue, case: &Case, _: &Judge) -> Option<Clue> {
    let is_weak = clue.role == Some(Role::Hazard) && clue.firmness == Firmness::Hint;
    (is_weak && case.is_point()).then(Clue::unmatched)
}
