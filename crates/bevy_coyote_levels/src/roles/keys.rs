//! The names by which a mapping picks out things in one layer, as in `"Walls/Grass"`.

use std::sync::Arc;

use super::{Clue, Firmness, Judge, NameKind, Owner, Role, judge::Case, suspicion::has_odd_name};
use crate::{Ignored, draft::TileSource, error::quoted};

/// All in a layer that has no class and no role of its own, but for the shapes of its tiles.
const THE_REST: &str = "*";
const THE_SHAPES: &str = "*shapes";

/// `pipe#` for "pipe 12", so that one line does for things that are numbered.
pub(super) fn numbered(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_number = stem.len() < name.len() && !stem.is_empty() && !stem.ends_with('=');
    has_number.then(|| format!("{}#", stem.trim_end()))
}

/// The name that decides this thing and those like it, and as little else as it can.
pub(super) fn key_for(clue: &Clue, case: &Case, judge: &Judge) -> String {
    let (object, context) = (case.thing.object, case.context);
    let layer = if judge.survey.has_namesake(context.layer) {
        context.path()
    } else {
        context.layer.name().to_owned()
    };
    let in_layer = |name: &str| format!("{layer}/{name}");
    // A bare name also matches layers and properties, and may turn the last guesses off.
    let of_own = |name: &str| {
        let is_clear = object.is_some() && !judge.rules.may_guess && !judge.survey.is_shared(name);
        if is_clear { name.to_owned() } else { in_layer(name) }
    };
    let of_name = |name: &str| match object {
        Some(_) => of_own(&numbered(name).unwrap_or_else(|| name.to_owned())),
        None => in_layer(name),
    };
    match &clue.source {
        _ if clue.role.is_none() && clue.ignored == Ignored::UnknownSlope => {
            let has_code = case.labels().any(|label| label.properties.get("slope").is_some());
            return in_layer(if has_code {
                "slope"
            } else {
                case.names().next().unwrap_or_default()
            });
        }
        Some(source) if source.owner != Owner::Layer => {
            return match source.kind {
                NameKind::Class if source.owner == Owner::Object => of_own(&source.name),
                NameKind::Name if source.owner == Owner::Object => of_name(&source.name),
                _ => in_layer(&source.name),
            };
        }
        _ => {}
    }
    let is_int_grid = context.source() == Some(TileSource::IntGrid);
    let is_singled_out = clue.role.is_some_and(Role::is_solid) && has_odd_name(case);
    let name = case.names().next();
    let name = name.filter(|_| object.is_none() || !clue.is_from(Owner::Layer) || is_singled_out);
    let number = case.thing.stamp.map(|stamp| stamp.number.as_str());
    let number = number.filter(|_| is_int_grid || context.siblings.are_markers);
    match (case.class(), name, case.code().or(number)) {
        (Some(class), ..) if object.is_some_and(|object| object.label.class == class) => {
            of_own(class)
        }
        (Some(class), ..) => in_layer(class),
        (_, Some(name), _) => of_name(name),
        (.., code) => in_layer(code.unwrap_or(the_rest(case))),
    }
}

/// What the mapping says of this thing in this layer. That comes before all else.
pub(super) fn answer(clue: &Clue, case: &Case, judge: &Judge) -> Option<(Clue, String)> {
    judge.rules.mapping.has_layer_names.then_some(())?;
    let mut names = names_of(clue, case);
    // What has a role by one of its names is not picked out by another, such as a shared class.
    if let Some(own) =
        clue.source.as_ref().filter(|own| own.owner != Owner::Layer && clue.role.is_some())
    {
        let number = case.thing.stamp.map(|stamp| &stamp.number);
        let forms = [numbered(&own.name), own.name.split_once('=').map(|(key, _)| key.to_owned())];
        let is_own =
            |name: &String| *name == own.name || forms.iter().flatten().any(|form| form == name);
        names.retain(|name| is_own(name) || name.contains('=') || Some(name) == number);
    }
    keys_in_layer(&names, case).find_map(|key| {
        let role = judge.rules.look_up(&key)?;
        let clue = Clue::none(format!("{} is in the mapping", quoted(&key)));
        Some((Clue { role, firmness: Firmness::Mapped, ..clue }, key))
    })
}

pub(super) fn own_roles(clue: &Clue, case: &Case, judge: &Judge) -> Arc<[String]> {
    if judge.rules.mapping.names_with_own_roles().next().is_none() {
        return Arc::default();
    }
    let names = names_of(clue, case);
    let in_layer = keys_in_layer(&names, case);
    let wider = case.context.names().chain(case.labels().map(|label| label.alias.as_str()));
    let all = in_layer.chain(names.iter().cloned()).chain(wider.map(str::to_owned));
    let mut roles: Vec<_> = all.flat_map(|name| judge.rules.own_roles_of(&name)).cloned().collect();
    roles.sort();
    roles.dedup();
    roles.into()
}

/// Each name after its layer's, with and then without that layer's groups.
fn keys_in_layer(names: &[String], case: &Case) -> impl Iterator<Item = String> {
    let layer = case.context.layer;
    let path = (layer.labels.len() > 1).then(|| case.context.path());
    let layers = path.into_iter().chain([layer.name().to_owned()]);
    layers.flat_map(move |layer| names.iter().map(move |name| format!("{layer}/{name}")))
}

/// The most particular first.
fn names_of(clue: &Clue, case: &Case) -> Vec<String> {
    let mut names: Vec<_> = case.thing.stamp.iter().map(|stamp| stamp.number.clone()).collect();
    let properties = || case.labels().flat_map(|label| label.properties.iter());
    names.extend(properties().map(|(name, value)| format!("{name}={value}")));
    let own = clue.source.as_ref().filter(|source| source.owner != Owner::Layer);
    names.extend(own.map(|source| source.name.clone()));
    names.extend(case.names().map(str::to_owned).chain(case.names().filter_map(numbered)));
    let set = properties().filter(|(_, value)| value.as_bool() != Some(false));
    names.extend(set.map(|(name, _)| name.to_owned()));

    let is_unnamed = case.thing.object.is_none() || case.names().next().is_none();
    if case.class().is_none() && own.is_none() && (is_unnamed || clue.is_from(Owner::Layer)) {
        names.push(the_rest(case).to_owned());
    }
    names.retain(|name| !name.is_empty());
    names
}

fn the_rest(case: &Case) -> &'static str {
    if case.thing.shape.is_some() { THE_SHAPES } else { THE_REST }
}
