//! What a verdict does not account for.

use bevy::prelude::*;
use bevy_coyote_levels::{Finding, FindingUnit, Ignored, LevelCategory, Role};
use bevy_coyote_reach::Reach;

use super::job::Job;

/// A caveat, and the first place where the route meets it.
pub struct Met<'a> {
    pub category: &'a LevelCategory,
    pub at: Vec2,
}

pub fn met_by_route<'a>(job: &Job<'a>, reach: &Reach) -> Vec<Met<'a>> {
    let Some(route) = reach.route() else { return Vec::new() };
    let (body, turns) = (
        job.setup.body,
        job.level.objects.iter().any(|o| o.role.and_then(Role::gravity).is_some()),
    );
    let size = if turns { Vec2::splat(body.size.max_element()) } else { body.world_size() };
    let met = job.level.caveats().filter_map(|category| {
        Some(Met { category, at: category.to_caveat().first_met(&route.path, size)?.center() })
    });
    met.collect()
}

/// The other levels of the project that have a goal.
pub fn levels_with_goals(job: &Job) -> Vec<String> {
    let levels = job.file.levels().iter();
    let with_goals = levels.filter(|level| level.objects_with(Role::Goal).next().is_some());
    with_goals.map(|level| level.full_name()).collect()
}

/// What the level has that the search knows nothing of.
pub fn not_modelled(job: &Job) -> Vec<String> {
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for Finding { layer, unit, subject, ignored, count, .. } in &job.level.findings {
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
    let is_tiles = |category: &&LevelCategory| {
        category.unit == FindingUnit::Tile && category.ignored == Some(Ignored::Unmatched)
    };
    for category in job.level.unsure().iter().filter(is_tiles) {
        *counts.entry(format!("tiles in \"{}\"", category.layer)).or_default() += category.count;
    }
    let tuning = &job.setup.tuning;
    let unused = [
        (Role::Ladder, tuning.ladder.enabled, "ladders, which the tuning has off"),
        (Role::Water, tuning.swim.enabled, "water, as the tuning has swimming off"),
    ];
    let has = |role: Role| job.level.findings.iter().any(|finding| finding.role == Some(role));
    let unused = unused.into_iter().filter(|&(role, is_on, _)| has(role) && !is_on);
    let counted = counts.into_iter().map(|(name, count)| format!("{count} {name}"));
    counted.chain(unused.map(|(.., words)| words.to_owned())).collect()
}
