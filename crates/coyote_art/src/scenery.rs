//! How a place looks: its backdrop, and the colours that it has in place of the palette's.

use crate::{Result, source::Frame, sprites::Palette};

pub const USUAL_BACKDROP: &str = "mesas";
/// The tiles whose names start so take the scenery's colours.
const ROCK: [&str; 5] = ["terrain", "rock", "slope", "gentle", "cave"];

pub struct Scenery {
    /// A folder in `art/backdrops`.
    pub backdrop: String,
    rock: Palette,
    sky: Palette,
    land: Palette,
}

impl Scenery {
    pub fn usual(palette: &Palette) -> Self {
        let [rock, sky, land] = [(); 3].map(|()| palette.clone());
        Self { backdrop: USUAL_BACKDROP.to_owned(), rock, sky, land }
    }

    /// `backdrop NAME` comes first. Then `@ rock`, `@ sky` and `@ land` each start some lines of a palette.
    pub fn read(text: &str, palette: &Palette) -> Result<Self> {
        let (mut scenery, mut parts) = (Self::usual(palette), text.split("\n@ "));
        let head = parts.next().unwrap_or_default();
        let backdrop = head.lines().find_map(|line| line.strip_prefix("backdrop "));
        scenery.backdrop = backdrop.ok_or("it names no `backdrop`")?.trim().to_owned();
        for part in parts {
            let (name, colours) = part.split_once('\n').unwrap_or((part, ""));
            match name.trim() {
                "rock" => scenery.rock.add(colours)?,
                "sky" => scenery.sky.add(colours)?,
                "land" => scenery.land.add(colours)?,
                other => return Err(format!("`{other}` is not rock, sky or land").into()),
            }
        }
        Ok(scenery)
    }

    pub fn palette_of_tile<'a>(&'a self, tile: &Frame, usual: &'a Palette) -> &'a Palette {
        if ROCK.iter().any(|start| tile.name.starts_with(start)) { &self.rock } else { usual }
    }

    pub fn palette_of_layer(&self, name: &str) -> &Palette {
        if ["far", "middle", "near"].contains(&name) { &self.land } else { &self.sky }
    }
}
