//! The files that a check writes.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{Args, Outcome, map, report};
use crate::{
    failure::{Result, tell},
    files,
};

pub(super) fn write_files(args: &Args, outcomes: &[Outcome]) -> Result<()> {
    let inputs = outcomes.iter().flat_map(|outcome| args.options.inputs(outcome.job.scene));
    let inputs: Vec<&Path> = inputs.chain(args.against.as_deref()).collect();
    let name_of =
        |outcome: &Outcome| outcome.job.scene.name().replace(|c: char| !c.is_alphanumeric(), "_");
    // Some file systems take names that differ only in case for one.
    let mut uses = BTreeMap::<String, usize>::new();
    outcomes
        .iter()
        .for_each(|outcome| *uses.entry(name_of(outcome).to_lowercase()).or_default() += 1);
    for outcome in outcomes {
        let named = |path: &Path| {
            let level = name_of(outcome);
            let is_shared = uses[&level.to_lowercase()] > 1;
            let number =
                if is_shared { format!("-{}", outcome.job.number.0) } else { String::new() };
            if outcomes.len() == 1 {
                path.to_owned()
            } else {
                with_suffix(path, &format!("{level}{number}"))
            }
        };
        if let Some(path) = &args.map {
            files::write(&named(path), &map::draw(outcome).finish()?, &inputs)?;
        }
        let Some(path) = args.replay.as_deref().map(named) else { continue };
        match &outcome.reached.route {
            Some(route) => files::write(&path, &outcome.job.replay_text(route), &inputs)?,
            None => tell(
                "warning",
                format_args!("{} is not written, as there is no route", path.display()),
            ),
        }
        for (suffix, played) in outcome.analysis.replays() {
            files::write(
                &with_suffix(&path, &suffix),
                &outcome.job.replay_text(&played.route),
                &inputs,
            )?;
        }
    }
    args.report.iter().try_for_each(|path| files::write(path, &report::write(outcomes)?, &inputs))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
