//! What a verdict does not account for.

use bevy::prelude::*;
use bevy_coyote::Zone;
use bevy_coyote_levels::{Finding, FindingUnit, Ignored, Level, LevelCategory, Role};
use bevy_coyote_reach::ReachMap;

use super::job::Job;

/// A caveat, and the first place where the route meets it.
pub struct Met<'a> {
    pub category: &'a LevelCategory,
    pub at: Vec2,
}

pub fn met_by_route<'a>(job: &Job<'a>, reached: &ReachMap) -> Vec<Met<'a>> {
    let turns =
        job.scene.objects().any(|(_, object)| object.role.and_then(Role::gravity).is_some());
    let body = job.setup.body;
    let size = if turns { Vec2::splat(body.size.max_element()) } else { body.world_size() };
    let strokes = reached.path_segments();
    let (mut met, ends) = (Vec::new(), ends_of_ways(job));
    for (corner, level) in job.scene.rooms() {
        let in_level =
            |path: &Vec<Vec2>| path.iter().map(|point| point - corner).collect::<Vec<_>>();
        // Doors, ways and unlocks have roles, and are played as they are.
        for category in level.caveats().filter(|one| one.role.is_none() || one.doubt.is_some()) {
            let caveat = category.to_caveat();
            let first = strokes.iter().find_map(|path| caveat.first_met(&in_level(path), size));
            let first = first.filter(|area| !ends.contains(&(corner + area.center()).round()));
            met.extend(first.map(|area| Met { category, at: corner + area.center() }));
        }
    }
    met
}

/// The centre of each place that a way leads to, rounded. An object there needs no role.
fn ends_of_ways(job: &Job) -> Vec<Vec2> {
    let ends = job.scene.objects().filter_map(|(corner, object)| match object.zone? {
        Zone::Way { to, .. } => Some(corner + object.bounds.center() + to.center()),
        _ => None,
    });
    ends.map(Vec2::round).collect()
}

/// The other levels of the project that have a goal.
pub fn levels_with_goals(job: &Job) -> Vec<String> {
    let levels = job.scene.project.levels.iter();
    let with_goals = levels.filter(|level| level.objects_with(Role::Goal).next().is_some());
    with_goals.map(|level| level.full_name()).collect()
}

/// What the level has that the search knows nothing of.
pub fn not_modelled(job: &Job) -> Vec<String> {
    let findings = || job.scene.levels().flat_map(|level| &level.findings);
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for Finding { layer, unit, subject, ignored, count, .. } in findings() {
        let name = match (unit, ignored) {
            (FindingUnit::Object, Some(_)) if !subject.is_empty() => subject.clone(),
            (FindingUnit::Object, Some(why)) if *why != Ignored::Art => {
                format!("unnamed in \"{layer}\"")
            }
            (FindingUnit::Tile, Some(Ignored::Water | Ignored::UnknownSlope)) => {
                format!("{subject} tiles")
            }
            _ => continue,
        };
        *counts.entry(name).or_default() += count;
    }
    let ends = ends_of_ways(job);
    for (corner, object) in job.scene.objects().filter(|(_, object)| object.role.is_none()) {
        if ends.contains(&(corner + object.bounds.center()).round()) {
            let name =
                [&object.class, &object.name].into_iter().find(|name| counts.contains_key(*name));
            name.and_then(|name| counts.get_mut(name))
                .into_iter()
                .for_each(|count| *count = count.saturating_sub(1));
        }
    }
    counts.retain(|_, count| *count > 0);
    let is_tiles = |category: &&LevelCategory| {
        category.unit == FindingUnit::Tile && category.ignored == Some(Ignored::Unmatched)
    };
    for category in job.scene.levels().flat_map(Level::unsure).filter(is_tiles) {
        *counts.entry(format!("tiles in \"{}\"", category.layer)).or_default() += category.count;
    }
    let tuning = &job.setup.tuning;
    let unused = [
        (Role::Ladder, tuning.ladder.enabled, "ladders, which the tuning has off"),
        (Role::Water, tuning.swim.enabled, "water, as the tuning has swimming off"),
    ];
    let has = |role: Role| findings().any(|finding| finding.role == Some(role));
    let unused = unused.into_iter().filter(|&(role, is_on, _)| has(role) && !is_on);
    let counted = counts.into_iter().map(|(name, count)| format!("{count} {name}"));
    counted.chain(unused.map(|(.., words)| words.to_owned())).collect()
}
