//! `coyote inspect`

mod json;

use std::{io::Write, path::PathBuf};

use bevy::prelude::*;
use bevy_coyote::Replay;
use bevy_coyote_levels::{Finding, Level, Role};

use crate::{
    failure::{Result, printable},
    files,
    project::Project,
    setup::{Options, Setup},
    svg::Picture,
    unsure,
};

/// Says what a level's tiles and objects are taken for, by which rule, and what is ignored
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled map or world, or an LDtk project
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
    /// Also draws the collision
    #[arg(long, visible_alias = "map", value_name = "OUT.svg")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

const EXAMPLES: &str = "\
Examples:
  coyote inspect cave.tmx --svg cave.svg
  coyote inspect world.ldtk --level Cave --mapping names.toml --json";

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let file = args.options.open(&args.path)?;
    let scene = file.level(args.options.level.as_deref())?;
    let (level, setup) = (scene.level, args.options.setup(scene, &Replay::default())?);
    // The text is of one room, but the warnings, the picture and `--strict` are of the world.
    let scene = if args.options.asks_for_world(&file) { file.whole() } else { scene };
    scene.tell_warnings();
    if let Some(path) = &args.svg {
        files::write(path, &Picture::of(scene).finish()?, &args.options.inputs(scene))?;
    }
    let printed = if args.json {
        writeln!(out, "{:#}", json::describe(&file, level, &setup))
    } else {
        let lines = [summary(&file, level, &setup), doubts(level), findings(level)].concat();
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    };
    args.options.be_strict([scene]).and(printed.map_err(Into::into))
}

fn doubts(level: &Level) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, category) in (1..).zip(level.unsure()).take(unsure::MOST_SHOWN) {
        lines.extend([
            format!("  {number:>2}  {category}"),
            format!("      {}", category.explanation()),
        ]);
    }
    if let Some(more @ 1..) = level.unsure().len().checked_sub(unsure::MOST_SHOWN) {
        lines.push(format!("      and {more} more, which --json lists"));
    }
    if !lines.is_empty() {
        lines.splice(..0, [String::new(), format!("unsure ({})", unsure::ADVICE)]);
    }
    lines
}

fn summary(file: &Project, level: &Level, setup: &Setup) -> Vec<String> {
    let (size, tile) = (level.size, level.tile_size);
    let places = |role: Role| {
        const MOST: usize = 5;
        let centres: Vec<Vec2> =
            level.objects_with(role).map(|object| object.bounds.center()).collect();
        let listed: Vec<_> =
            centres.iter().take(MOST).map(|at| format!("{},{}", at.x, at.y)).collect();
        match centres.len() {
            0 => "none".to_owned(),
            1..=MOST => listed.join("  "),
            count => format!("{}  and {} more", listed.join("  "), count - MOST),
        }
    };
    let mut lines = vec![
        format!("level       {}", level.full_name()),
        format!("size        {} x {}, in tiles of {} x {}", size.x, size.y, tile.x, tile.y),
        format!("solid area  {:.0}", level.solid_area()),
        format!("spawns      {}", places(Role::Spawn)),
        format!("goals       {}", places(Role::Goal)),
        format!("character   {}", setup.describe()),
    ];
    let moving = level.objects.iter().filter(|object| object.shuttle.is_some()).count();
    let turning = level.objects.iter().filter(|object| object.turning.is_some()).count();
    if moving + turning > 0 {
        lines.push(format!("objects     {moving} moving, {turning} turning"));
    }
    if !level.unused_names.is_empty() {
        lines.push(format!("unmatched   the mapping's {}", level.unused_names.join(", ")));
    }
    if file.levels.len() > 1 {
        let names: Vec<_> = file.levels.iter().map(|level| level.full_name()).collect();
        lines.push(format!("all levels  {}", names.join(", ")));
    }
    lines
}

fn findings(level: &Level) -> Vec<String> {
    let mut lines = Vec::new();
    for layer in level.findings.chunk_by(|a, b| a.layer == b.layer) {
        lines.extend([String::new(), format!("layer \"{}\"", layer[0].layer)]);
        let (ignored, matched): (Vec<_>, Vec<_>) =
            layer.iter().partition(|finding| finding.role.is_none());
        lines.extend(matched.into_iter().chain(ignored).map(describe));
    }
    lines
}

fn describe(finding: &Finding) -> String {
    let Finding { count, unit, subject, reason, .. } = finding;
    let role = finding.role.map_or("ignored", Role::name);
    let unit = unit.name();
    let plural = if *count == 1 { "" } else { "s" };
    let subject = if subject.is_empty() { String::new() } else { format!(" ({subject})") };
    format!("  {role:<10}  {count} {unit}{plural}{subject}: {reason}")
}
