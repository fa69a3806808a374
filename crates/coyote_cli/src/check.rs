//! `coyote check`

mod caveats;
mod change;
mod goal;
mod job;
mod json;
mod lowest;
mod map;
mod text;

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
};

use bevy_coyote::{Tuning, parse::suggest, tuning::TuningKey};
use bevy_coyote_levels::LevelFile;
use bevy_coyote_reach::{Reach, SearchOptions, Verdict};

use crate::{
    failure::{Failure, Result, printable, tell},
    files,
    setup::{Options, tell_warnings},
};
use caveats::Met;
use change::Change;
use goal::Goal;
use job::Job;
use lowest::Lowest;

/// Searches for a route from the spawn to a goal, and for all else that can be reached
///
/// A route is played back before it is reported. "No route found" is no proof that there is none.
/// In a project, every level that has a spawn is checked, unless --level, --spawn or --goal is
/// given.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tiled maps, LDtk projects, or folders of them
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
    /// Writes the route. With several levels, each one's name is added to the file's
    #[arg(long, value_name = "OUT")]
    replay: Option<PathBuf>,
    /// Draws reached and unreached surfaces, and the route or the closest miss
    #[arg(long, value_name = "OUT.svg")]
    map: Option<PathBuf>,
    /// A goal in place of the level's: a centre X,Y, a box X,Y,W,H, or an object's class or name
    #[arg(long, value_name = "GOAL", value_parser = Goal::parse, allow_hyphen_values = true)]
    goal: Option<Goal>,
    /// Keeps only jumps that still work when pressed this many ticks early or late
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=SearchOptions::MAX_TOLERANCE as i64))]
    tolerance: u32,
    /// Lists what is lost and gained since this older tuning
    #[arg(long, value_name = "OLD.toml")]
    against: Option<PathBuf>,
    /// Finds the lowest value of a tuning key, such as jump.height, that completes the level
    #[arg(long, value_name = "KEY")]
    lowest: Option<String>,
    /// How many ticks one search may simulate
    #[arg(long, value_name = "TICKS", default_value_t = SearchOptions::default().budget)]
    budget: u64,
    #[command(flatten)]
    pub options: Options,
}

const EXAMPLES: &str = "\
Examples:
  coyote check cave.tmx --replay route.replay --map cave.svg
  coyote check levels --tuning new.toml --against old.toml
  coyote check world.ldtk --level Vault --goal Chest --without dash
  coyote check cave.tmx --tolerance 2 --lowest jump.height

Exit status: 0 completable, or no goal; 1 no route found; 2 bad input, or unsure with --strict;\n\
3 out of budget";

/// All that was learnt of one level.
struct Outcome<'a> {
    job: Job<'a>,
    reach: Reach,
    /// The caveats that the route meets.
    met: Vec<Met<'a>>,
    change: Option<Change>,
    lowest: Option<Lowest>,
}

/// `status` is set before anything is printed, so that a closed pipe cannot hide a failure.
pub fn run(args: &Args, out: &mut impl Write, status: &mut u8) -> Result<()> {
    let key = args.lowest_key()?;
    let files = files::level_paths(&args.paths)?
        .iter()
        .map(|path| args.options.open(path))
        .collect::<Result<Vec<_>>>()?;
    let old = args
        .against
        .as_deref()
        .map(|old| args.options.read_tuning(old))
        .transpose()?
        .map(|old| args.options.turn_moves_on(old));
    let jobs = jobs(args, &files)?;
    let (mut outcomes, count) = (Vec::new(), jobs.len());
    for (index, mut job) in jobs.into_iter().enumerate() {
        tell_warnings(job.file, job.level);
        job.number = (index + 1, count);
        let reach = job.search(&job.setup.tuning, false);
        let change = old.as_ref().map(|old| Change::between(&job.search(old, false), &reach));
        let lowest = key.map(|key| Lowest::find(&job, key, reach.verdict()));
        let met = caveats::met_by_route(&job, &reach);
        outcomes.push(Outcome { job, reach, met, change, lowest });
    }

    let verdicts = outcomes.iter().map(|outcome| outcome.reach.verdict());
    let verdict = verdicts.max_by_key(|verdict| {
        [Verdict::Completable, Verdict::OutOfBudget, Verdict::NoRoute]
            .iter()
            .position(|v| v == verdict)
    });
    *status = match verdict {
        Some(Verdict::NoRoute) => 1,
        Some(Verdict::OutOfBudget) => 3,
        _ => 0,
    };
    let levels = outcomes.iter().map(|outcome| (outcome.job.file, outcome.job.level));
    let strictness = args.options.be_strict(levels);
    write_files(args, &outcomes)?;
    strictness.and(print(args, &outcomes, verdict, out))
}

fn print(
    args: &Args,
    outcomes: &[Outcome],
    verdict: Option<Verdict>,
    out: &mut impl Write,
) -> Result<()> {
    if args.json {
        return Ok(writeln!(out, "{:#}", json::describe(outcomes, verdict))?);
    }
    let reports: Vec<_> = outcomes.iter().map(text::describe).collect();
    reports
        .join(&String::new())
        .iter()
        .try_for_each(|line| Ok(writeln!(out, "{}", printable(line))?))
}

fn jobs<'a>(args: &'a Args, files: &'a [LevelFile]) -> Result<Vec<Job<'a>>> {
    let has_a_place = args.options.spawn.is_some() || args.goal.is_some();
    let mut jobs = Vec::new();
    for file in files {
        if args.options.level.is_some() || has_a_place {
            let level = file.level(args.options.level.as_deref())?;
            jobs.push(Job::new(args, file, level)?);
            if args.options.level.is_none() && file.levels().len() > 1 {
                let (title, count) = (file.title_of(level), file.levels().len());
                let cause = format!(
                    "only this first level of {count} is checked, as `--goal` or `--spawn` is given"
                );
                tell("warning", format_args!("{title}: {cause}; `--level` picks another"));
            }
            continue;
        }
        // A project's rooms need not each have a spawn, but one must.
        let (playable, skipped): (Vec<_>, Vec<_>) =
            file.levels().iter().partition(|level| Job::is_playable(level));
        for level in if playable.is_empty() { &skipped[..1] } else { &playable } {
            jobs.push(Job::new(args, file, level)?);
        }
        if !skipped.is_empty() {
            let names: Vec<_> = skipped.iter().map(|level| level.full_name()).collect();
            tell(
                "warning",
                format_args!(
                    "{}: not checked, for want of a spawn or of solids: {}",
                    file.path().display(),
                    names.join(", ")
                ),
            );
        }
    }
    Ok(jobs)
}

fn write_files(args: &Args, outcomes: &[Outcome]) -> Result<()> {
    let inputs = outcomes
        .iter()
        .flat_map(|outcome| args.options.inputs(outcome.job.file, outcome.job.level));
    let inputs: Vec<&Path> = inputs.chain(args.against.as_deref()).collect();
    let name_of = |outcome: &Outcome| {
        outcome.job.level.full_name().replace(|c: char| !c.is_alphanumeric(), "_")
    };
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
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{level}{number}"));
            if outcomes.len() == 1 {
                path.to_owned()
            } else {
                path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
            }
        };
        if let Some(path) = &args.map {
            files::write(&named(path), &map::draw(outcome).finish()?, &inputs)?;
        }
        match (args.replay.as_deref().map(named), outcome.reach.route()) {
            (Some(path), Some(route)) => {
                files::write(&path, &outcome.job.replay_text(&route), &inputs)?
            }
            (Some(path), None) => tell(
                "warning",
                format_args!("{} is not written, as there is no route", path.display()),
            ),
            (None, _) => {}
        }
    }
    Ok(())
}

impl Args {
    fn lowest_key(&self) -> Result<Option<&'static TuningKey>> {
        let Some(name) = &self.lowest else { return Ok(None) };
        let tuning = Tuning::default().with_moves(&self.options.moves);
        let key = tuning.key(&name.trim().to_lowercase()).ok_or_else(|| {
            let hint = suggest(name, tuning.keys().map(TuningKey::name));
            Failure::BadInput(format!("in `--lowest {name}`, there is no such tuning key{hint}"))
        });
        key.map(Some)
    }
}
