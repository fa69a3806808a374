//! Worlds that are drawn as text, and a game that plays them.

use std::path::PathBuf;

pub use bevy_coyote::progress::*;

pub use crate::{in_a_game::until, support::*};

pub const BODY: Body = Body::new(12.0, 16.0);

/// `#` is solid, `-` one-way, `H` a ladder, `/` and `\` slopes, `~` water and `o` a coin.
pub fn room(rows: &[impl AsRef<str>], things: &str) -> String {
    let slope = |id: u32, points: &str| {
        format!(
            r#"<tile id="{id}" type="solid"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>"#
        )
    };
    let plain = ["solid", "one_way", "ladder", "water", "coin"]
        .iter()
        .zip(0..)
        .map(|(class, id)| format!(r#"<tile id="{id}" type="{class}"/>"#));
    let tiles = tileset(
        &(plain.collect::<String>() + &slope(5, "0,16 16,0 16,16") + &slope(6, "0,0 16,16 0,16")),
    );
    let cells: Vec<_> = rows
        .iter()
        .flat_map(|row| row.as_ref().chars())
        .map(|symbol| " #-H~o/\\".find(symbol).unwrap().to_string())
        .collect();
    let (width, height, cells) = (rows[0].as_ref().len(), rows.len(), cells.join(","));
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">{tiles}
        <layer name="Tiles" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>{}</map>"#,
        objects("Things", things)
    )
}

/// A corridor of 20 × 4 tiles, with its floor's top at 48 in the editor.
pub fn corridor(things: &str) -> String {
    room(&[" ", " ", " ", "#"].map(|symbol| symbol.repeat(20)), things)
}

/// An object of 16 × 32 that stands on a corridor's floor.
pub fn thing(id: u32, class: &str, x: i32, entries: &[(&str, &str)]) -> String {
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="16" width="16" height="32">{}</object>"#,
        properties(entries)
    )
}

pub fn write_world(folder: &Folder, places: &[(impl AsRef<str>, i32, i32)]) -> PathBuf {
    let map = |(name, x, y): &(_, i32, i32)| json!({ "fileName": format!("{}.tmx", AsRef::<str>::as_ref(name)), "x": x, "y": y, "width": 320, "height": 64 });
    folder.write(
        "game.world",
        json!({ "type": "world", "maps": Value::from_iter(places.iter().map(map)) }).to_string(),
    )
}

/// Corridors in a row, named `r0`, `r1` and so on. The first has a spawn.
pub fn write_row(folder: &Folder, things: &[&str]) -> PathBuf {
    let places = things.iter().zip(0..).map(|(things, index)| {
        let spawn = if index == 0 { thing(99, "spawn", 16, &[]) } else { String::new() };
        folder.write(&format!("r{index}.tmx"), corridor(&(spawn + things)));
        (format!("r{index}"), 320 * index, -64)
    });
    write_world(folder, &places.collect::<Vec<_>>())
}

pub fn tuning() -> Tuning {
    Tuning::from_toml(
        "tile_size = 16\nladder.enabled = true\nswim.enabled = true\ndash.enabled = true",
    )
    .unwrap()
}

pub fn rules() -> Rules {
    Rules::new(&tuning(), Time::<Fixed>::default().timestep())
}

pub struct Game {
    pub app: App,
    pub hero: Entity,
}

impl Game {
    /// It has yet to run a frame.
    pub fn unloaded(folder: &Folder) -> Self {
        let mut app = crate::in_a_game::game(folder, default());
        app.insert_resource(DefaultTuning(tuning()));
        let root = WorldRoot::new(app.world().resource::<AssetServer>().load("game.world"));
        app.world_mut().spawn(root);
        let hero = app
            .world_mut()
            .spawn((Character, BODY, Explorer::with_range(4.0), Respawn::default()))
            .id();
        Self { app, hero }
    }

    pub fn new(folder: &Folder) -> Self {
        let mut game = Self::unloaded(folder);
        game.wait_for_rooms();
        game
    }

    pub fn wait_for_rooms(&mut self) {
        until(&mut self.app, |world| world.query::<&SpawnedRoom>().iter(world).next().is_some());
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.hero).unwrap()
    }

    pub fn position(&self) -> Vec2 {
        self.get::<Position>().0
    }

    pub fn rooms(&mut self) -> Vec<String> {
        let world = self.world();
        let mut names: Vec<_> =
            world.query::<&SpawnedRoom>().iter(world).map(|room| room.name.clone()).collect();
        names.sort();
        names
    }

    pub fn command(&mut self, command: impl Command<Out = ()>) {
        command.apply(self.world());
    }

    pub fn put(&mut self, x: f32) {
        Teleport::to(vec2(x, 24.0)).apply(self.app.world_mut().entity_mut(self.hero));
        self.app.update();
    }

    /// Runs until it is past `x`, or has stopped, and returns where it is.
    pub fn run_to(&mut self, x: f32) -> f32 {
        let way = (x - self.position().x).signum();
        for tick in 0..4000 {
            let (hero, from) = (self.hero, self.position());
            let push = if way * from.x < way * x { way } else { 0.0 };
            self.world().get_mut::<Intent>(hero).unwrap().set_movement(vec2(push, 0.0));
            self.app.update();
            if self.position() == from && tick > 3 {
                break;
            }
        }
        self.position().x
    }
}
