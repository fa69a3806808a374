//! The cost of a tick in a large world, and of entering a room:
//! `cargo bench -p bevy_coyote_levels --no-default-features --bench world`

use std::{fs, path::Path, time::Instant};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::prelude::*;
use bevy_coyote_levels::*;

const SIZE: UVec2 = uvec2(60, 34);
/// An hour of play.
const TICKS: usize = 64 * 3600;

struct Run {
    app: App,
    hero: Entity,
    way: f32,
    plain: Vec<f64>,
    entering: Vec<f64>,
}

#[derive(Resource, Default)]
struct HasSpawned(bool);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut runs = Vec::new();
    for count in [10, 1000] {
        let folder = tempfile::tempdir()?;
        write_world(folder.path(), count)?;
        let start = Instant::now();
        let world = WorldFile::open(folder.path().join("a.world"))?;
        println!("{count} rooms are read in {:.0} ms", 1e3 * start.elapsed().as_secs_f64());
        runs.push(Run::new(world));
    }
    // In turns, so that both see the same machine.
    for _ in 0..TICKS {
        runs.iter_mut().for_each(Run::frame);
    }
    for (run, count) in runs.iter_mut().zip([10, 1000]) {
        let mean = run.plain.iter().sum::<f64>() / run.plain.len() as f64;
        let ([plain, _], [entering, worst]) =
            (median_and_most(&mut run.plain), median_and_most(&mut run.entering));
        let times = run.entering.len();
        println!("{count} rooms: a frame takes {plain:.1} µs, or {mean:.1} µs on average");
        println!("  with a new room, {entering:.0} µs, and {worst:.0} µs at most of {times}");
    }

    let large = &mut runs[1];
    let far = vec2(5.5, -200.9) * SIZE.as_vec2() * 16.0;
    Teleport::to(far).apply(large.app.world_mut().entity_mut(large.hero));
    large.entering.clear();
    large.frame();
    println!(
        "a teleport to rooms that must catch up with that hour takes {:.0?} µs",
        large.entering
    );
    Ok(())
}

impl Run {
    fn new(world: WorldFile) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin))
            .add_plugins((PlatformerPlugin::default(), LevelPlugin::default()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<HasSpawned>()
            .add_observer(|_: On<RoomSpawned>, mut has: ResMut<HasSpawned>| has.0 = true);
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let file = app.world_mut().add_asset(world);
        app.world_mut().spawn(WorldRoot::new(file));
        let hero =
            app.world_mut().spawn((Character, Body::new(12.0, 16.0), Explorer::default())).id();
        (0..10).for_each(|_| app.update());
        Self { app, hero, way: 1.0, plain: Vec::new(), entering: Vec::new() }
    }

    /// The hero runs to and fro through the first ten rooms.
    fn frame(&mut self) {
        let (mut hero, width) = (self.app.world_mut().entity_mut(self.hero), 16.0 * SIZE.x as f32);
        let rooms_along = hero.get::<Position>().map_or(0.0, |position| position.x / width);
        if !(0.5..9.5).contains(&rooms_along) {
            self.way = (1.0 - rooms_along).signum();
        }
        let way = self.way * Vec2::X;
        hero.get_mut::<Intent>().into_iter().for_each(|mut intent| intent.set_movement(way));
        self.app.world_mut().resource_mut::<HasSpawned>().0 = false;
        let start = Instant::now();
        self.app.update();
        let micros = 1e6 * start.elapsed().as_secs_f64();
        let has_spawned = self.app.world().resource::<HasSpawned>().0;
        if has_spawned { &mut self.entering } else { &mut self.plain }.push(micros);
    }
}

fn median_and_most(times: &mut [f64]) -> [f64; 2] {
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() - 1]]
}

/// Rows of ten rooms, with gaps between the rows, so that as many rooms are near in either world.
fn write_world(folder: &Path, count: u32) -> std::io::Result<()> {
    let mut maps = Vec::new();
    for index in 0..count {
        let place = uvec2(index % 10, 4 * (index / 10)) * SIZE * 16;
        maps.push(format!(
            r#"{{ "fileName": "{index}.tmx", "x": {}, "y": {} }}"#,
            place.x, place.y
        ));
        fs::write(folder.join(format!("{index}.tmx")), room(index))?;
    }
    fs::write(folder.join("a.world"), format!(r#"{{ "maps": [{}] }}"#, maps.join(",")))
}

/// Noise over a corridor, with 30 coins, 10 hazards, 3 lifts and a door.
fn room(seed: u32) -> String {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let cell = |index: u32| match index / SIZE.x {
        30..33 => "0",
        33 => "1",
        _ => ["1", "1", "0", "0", "0"][random.usize(..5)],
    };
    let cells = (0..SIZE.element_product()).map(cell).collect::<Vec<_>>().join(",");
    let lift = r#"<property name="move_x" value="64"/><property name="move_speed" value="40"/>"#;
    let kinds = [
        ("coin", "", 30),
        ("hazard", "", 10),
        ("solid", lift, 3),
        ("solid", r#"<property name="needs" value="coin"/>"#, 1),
    ];
    let mut objects = r#"<object id="99" type="spawn" x="200" y="528"/>"#.to_owned();
    for (id, (class, properties, _)) in
        (1..).zip(kinds.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.2)))
    {
        let (x, y) = (random.u32(..850), random.u32(..400));
        objects += &format!(
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="16" height="16"><properties>{properties}</properties></object>"#
        );
    }
    let UVec2 { x, y } = SIZE;
    format!(
        r#"<map width="{x}" height="{y}" tilewidth="16" tileheight="16"><layer name="Collision" width="{x}" height="{y}">
        <data encoding="csv">{cells}</data></layer><objectgroup>{objects}</objectgroup></map>"#
    )
}
