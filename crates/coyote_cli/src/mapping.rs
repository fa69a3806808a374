//! `coyote mapping`

use std::{io::Write, path::PathBuf};

use bevy_coyote::moves::MoveSet;
use bevy_coyote_levels::{Mapping, MappingText};

use crate::{
    failure::{Failure, Result, tell},
    files,
    project::Project,
};

/// Prints a mapping to start from, with the names that are unsure first
///
/// Each name is "auto", which changes nothing until you write a role in its place. If there is a
/// mapping already, all of it is kept, and the names that it lacks are added.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tiled maps and worlds, LDtk projects, or folders of them. Every level is read
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// The mapping to add to [default: the levels' `mapping`]
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  coyote mapping world.ldtk > names.toml
  coyote mapping levels --mapping names.toml > more-names.toml";

pub fn run(args: &Args, moves: &MoveSet, out: &mut impl Write) -> Result<()> {
    let given = args.mapping.as_ref().map(Mapping::open).transpose()?;
    let files = files::level_paths(&args.paths)?
        .iter()
        .map(|path| Project::open(path, given.as_ref(), moves, false))
        .collect::<Result<Vec<_>>>()?;
    let is_in_a_world = |map: &Project| files.iter().any(|world| world.has_map(&map.path));
    let files: Vec<_> = files.iter().filter(|file| !is_in_a_world(file)).collect();
    let levels =
        || files.iter().flat_map(|&file| file.levels.iter().map(move |level| (file, &**level)));
    levels().for_each(|(file, level)| file.alone(level).tell_warnings());

    let named = || levels().filter_map(|(_, level)| level.mapping_file.as_ref());
    let old = args.mapping.as_ref().or(named().next());
    if let Some((old, other)) = old.zip(named().find(|&path| Some(path) != old)) {
        let (old, other) = (old.display(), other.display());
        tell("warning", format_args!("this adds to {old}, but some levels use {other}"));
    }
    let mut text = match old {
        Some(path) => MappingText::from_toml(files::read(path, Mapping::MAX_FILE_BYTES)?)
            .map_err(|error| Failure::unparsed(path, &error))?,
        None => MappingText::default(),
    };
    text.list(levels().map(|(_, level)| level));
    Ok(write!(out, "{text}")?)
}
