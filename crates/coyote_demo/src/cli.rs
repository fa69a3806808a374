//! The command line.

use std::path::{Path, PathBuf};

use crate::{assets::AssetFolder, campaign, own_level::OwnLevel, playback, run::Play};

/// Plays a short desert platformer, or a level of your own, with the tuning panel beside it.
#[derive(clap::Parser, Default)]
#[command(version)]
pub struct Cli {
    /// A Tiled map or world, or an LDtk project, to play in plain shapes, in place of the game
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// The level to start in: 1 to 5, playground, hollow, or a level or room of the file
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// A TOML file of your game's own names and slope codes
    #[arg(long, value_name = "FILE", requires = "file")]
    mapping: Option<PathBuf>,
    /// Plays these presses. Without --level, a replay that is named after a level plays in it
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Writes your presses as a replay, when you finish the level that you start in
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub struct Start {
    pub own_level: Option<OwnLevel>,
    pub play: Play,
    pub record: Option<PathBuf>,
    /// Whether nothing was asked for.
    pub has_title: bool,
}

impl Cli {
    pub fn resolve(self, folder: &AssetFolder) -> Result<Start, String> {
        let has_title = [&self.file, &self.replay, &self.record].iter().all(|path| path.is_none())
            && self.level.is_none();
        let replay = self.replay.as_deref().map(playback::open).transpose()?;
        let named_after = |path: &Path| campaign::find(path.file_stem()?.to_str()?).ok();
        let of_the_game = self.file.as_deref().and_then(|file| {
            let is_it = |name: &&str| folder.has_at(&campaign::file_of(name), file);
            // A room of the world can be picked only if that is played as any file is.
            let picks_room =
                self.level.is_some() && file.extension().is_some_and(|end| end == "world");
            campaign::names().iter().position(is_it).filter(|_| !picks_room)
        });

        let (own_level, level) = match (of_the_game, self.file, self.level) {
            (Some(level), ..) => (None, level),
            (None, Some(file), name) => {
                let mut own =
                    OwnLevel::open(file, self.mapping).map_err(|error| error.to_string())?;
                let level = own
                    .find(name.as_deref(), replay.as_ref())
                    .map_err(|error| error.to_string())?;
                (Some(own), level)
            }
            (None, None, Some(name)) => (None, campaign::find(&name)?),
            (None, None, None) => (None, self.replay.as_deref().and_then(named_after).unwrap_or(0)),
        };
        Ok(Start { own_level, play: Play { level, replay }, record: self.record, has_title })
    }
}
