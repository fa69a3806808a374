//! `coyote check`

mod analysis;
mod caveats;
mod change;
mod goal;
mod job;
mod json;
mod lowest;
mod map;
mod outputs;
mod report;
mod rows;
mod text;
mod together;
mod words;

use std::{io::Write, path::PathBuf};

use bevy_coyote::{Tuning, parse::suggest, tuning::TuningKey};
use bevy_coyote_levels::{WorldFile, WorldRoom};
use bevy_coyote_reach::{ReachMap, SearchOptions, Verdict};

use crate::{
    failure::{Failure, Result, printable, tell},
    files,
    project::{Project, is_tiled_world},
    setup::Options,
};
use analysis::Analysis;
use caveats::Met;
use change::Change;
use goal::Goal;
use job::Job;
use lowest::Lowest;

/// Searches for a route from the spawn to a goal, and for all else that can be reached
///
/// A route is played back before it is reported. "No route found" is no proof that there is none.
/// Rooms that join are checked as one world, with its keys, doors, ways and unlocks. In any other
/// project, every level that has a spawn is checked, unless --level, --spawn or --goal is given.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tiled maps and worlds, LDtk projects, or folders of them
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
    /// Looks for places and choices after which no goal can be reached
    #[arg(long)]
    soft_locks: bool,
    /// Finds which of all the moves each pickup and goal needs, and not only which unlocks
    #[arg(long)]
    needs: bool,
    /// Writes all that was found, with soft locks and a map to pan and zoom, as one page
    #[arg(long, visible_alias = "html", value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Writes the route, and beside it one into each soft lock and sequence break. With several
    /// levels, each one's name is added to the file's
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
    /// How many ticks one search may simulate [default: 100000000, for each ten rooms]
    #[arg(long, value_name = "TICKS")]
    budget: Option<u64>,
    #[command(flatten)]
    pub options: Options,
}

const EXAMPLES: &str = "\
Examples:
  coyote check cave.tmx --replay route.replay --map cave.svg
  coyote check castle.world --soft-locks --report castle.html
  coyote check levels --tuning new.toml --against old.toml
  coyote check world.ldtk --level Vault --goal Chest --without dash
  coyote check cave.tmx --tolerance 2 --lowest jump.height

Exit status: 0 completable, or no goal; 1 no route found; 2 bad input, or with --strict,\n\
unsure or no goal at all; 3 out of budget; 4 a soft lock, with --soft-locks;\n\
5 reached without what it is meant to need";

/// All that was learnt of one level or world.
struct Outcome<'a> {
    job: Job<'a>,
    reached: ReachMap,
    analysis: Analysis<'a>,
    /// The caveats that the route meets.
    met: Vec<Met<'a>>,
    change: Option<Change>,
    lowest: Option<Lowest>,
}

/// `status` is set before anything is printed, so that a closed pipe cannot hide a failure.
pub fn run(args: &Args, out: &mut impl Write, status: &mut u8) -> Result<()> {
    let key = args.lowest_key()?;
    let projects = open(args)?;
    let old = args
        .against
        .as_deref()
        .map(|old| args.options.read_tuning(old))
        .transpose()?
        .map(|old| args.options.turn_moves_on(old));
    let mut jobs = jobs(args, &projects)?;
    let count = jobs.len();
    for (index, job) in jobs.iter_mut().enumerate() {
        job.scene.tell_warnings();
        job.number = (index + 1, count);
    }
    let outcomes = together::map(jobs, |job| {
        let before = || old.as_ref().map(|old| job.search(old));
        let (now, before) = together::join(|| Analysis::of(args, &job), before);
        let (reached, analysis) = now?;
        let change = before.map(|before| Change::between(&before, &reached));
        let lowest = key.map(|key| Lowest::find(&job, key, &reached));
        let met = caveats::met_by_route(&job, &reached);
        Ok(Outcome { job, reached, analysis, met, change, lowest })
    })?;

    let verdicts = outcomes.iter().map(|outcome| outcome.reached.verdict);
    let verdict = verdicts.max_by_key(|verdict| {
        [Verdict::Completable, Verdict::OutOfBudget, Verdict::NoRoute]
            .iter()
            .position(|v| v == verdict)
    });
    let failures: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.failures(args)).collect();
    *status = [1, 4, 5, 3].into_iter().find(|status| failures.contains(status)).unwrap_or(0);
    let strictness = args.options.be_strict(outcomes.iter().map(|outcome| outcome.job.scene));
    outputs::write_files(args, &outcomes)?;
    strictness.and(print(args, &outcomes, verdict, out))?;
    outcomes.iter().try_for_each(Outcome::refuse_lost_goal)?;
    if args.options.strict && verdict == Some(Verdict::NoGoal) {
        return Err(Failure::BadInput("--strict found no goal, so nothing was checked".to_owned()));
    }
    Ok(())
}

impl<'a> Outcome<'a> {
    /// Each exit status that it calls for.
    fn failures(&self, args: &Args) -> impl Iterator<Item = u8> + use<> {
        let Analysis { locks, breaks, .. } = &self.analysis;
        let all = [
            (1, self.reached.verdict == Verdict::NoRoute),
            (3, self.reached.verdict == Verdict::OutOfBudget),
            (3, args.soft_locks && matches!(locks, Some(None))),
            (3, breaks.iter().any(|one| one.playthrough.is_none())),
            (4, args.soft_locks && !self.analysis.found_locks().is_empty()),
            (5, breaks.iter().any(|one| one.playthrough.is_some())),
        ];
        all.into_iter().filter_map(|(status, applies)| applies.then_some(status))
    }

    /// "No goal" passes, so it must not hide a goal in a room that could not be read.
    fn refuse_lost_goal(&self) -> Result<()> {
        let scene = self.job.scene;
        let is_lost = self.reached.verdict == Verdict::NoGoal && !scene.faults().is_empty();
        let cause = "there is no goal, unless it is in a room that could not be read";
        if is_lost { Err(Failure::in_file(&scene.project.path, cause)) } else { Ok(()) }
    }

    /// Each room of a world, and whether the character stands in it or passes through it.
    fn rooms(&self) -> Vec<(&'a WorldRoom, bool)> {
        let (reached, lift) = (&self.reached, 0.25 * self.job.setup.body.size.y);
        let floors = reached.footholds.iter().filter(|floor| floor.is_reached);
        let floors =
            floors.map(|floor| floor.from.midpoint(floor.to) - lift * floor.falls.vector());
        let zones =
            reached.zones.iter().filter(|mark| mark.is_reached).map(|mark| mark.bounds.center());
        let points = floors
            .chain(zones)
            .chain(reached.route.iter().flat_map(|route| route.path.iter().step_by(4).copied()));
        let ids: std::collections::BTreeSet<_> =
            points.filter_map(|at| Some(&self.job.scene.room_at(at)?.id)).collect();
        let rooms = self.job.scene.world.into_iter().flat_map(WorldFile::rooms);
        rooms.map(|room| (room, ids.contains(&room.id))).collect()
    }
}

/// In a folder, a world whose rooms join stands for its maps. Any other is only a way to see them.
fn open(args: &Args) -> Result<Vec<Project>> {
    let mut projects = Vec::new();
    for named in &args.paths {
        let paths = files::level_paths(std::slice::from_ref(named))?;
        let (worlds, maps): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_tiled_world(path));
        let mut worlds =
            worlds.into_iter().map(|path| args.options.open(path)).collect::<Result<Vec<_>>>()?;
        worlds.retain(|world| maps.is_empty() || world.is_joined());
        for map in maps.into_iter().filter(|map| !worlds.iter().any(|world| world.has_map(map))) {
            projects.push(args.options.open(map)?);
        }
        projects.extend(worlds);
    }
    Ok(projects)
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

fn jobs<'a>(args: &'a Args, files: &'a [Project]) -> Result<Vec<Job<'a>>> {
    let has_a_place = args.options.spawn.is_some() || args.goal.is_some();
    // A point is in the space of the first level, unless a world is asked for.
    let has_a_point =
        args.options.spawn.is_some() || matches!(args.goal, Some(Goal::Point(_) | Goal::Area(_)));
    let mut jobs = Vec::new();
    for file in files {
        if args.options.asks_for_world(file)
            || args.options.level.is_none() && !has_a_point && file.is_joined()
        {
            jobs.push(Job::new(args, file.whole())?);
            continue;
        }
        if args.options.level.is_some() || has_a_place {
            let scene = file.level(args.options.level.as_deref())?;
            jobs.push(Job::new(args, scene)?);
            if args.options.level.is_none() && file.levels.len() > 1 {
                let (title, count) = (scene.title(), file.levels.len());
                let cause = format!(
                    "only this first level of {count} is checked, as `--goal` or `--spawn` is given"
                );
                tell(
                    "warning",
                    format_args!("{title}: {cause}; `--level` picks another, and `--world` all"),
                );
            }
            continue;
        }
        // A project's rooms need not each have a spawn, but one must.
        let (playable, skipped): (Vec<_>, Vec<_>) =
            file.levels.iter().partition(|level| Job::is_playable(level));
        for level in if playable.is_empty() { &skipped[..1] } else { &playable } {
            jobs.push(Job::new(args, file.alone(level))?);
        }
        if !skipped.is_empty() {
            let names: Vec<_> = skipped.iter().map(|level| level.full_name()).collect();
            tell(
                "warning",
                format_args!(
                    "{}: not checked, for want of a spawn or of solids: {}",
                    file.path.display(),
                    names.join(", ")
                ),
            );
        }
    }
    Ok(jobs)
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
