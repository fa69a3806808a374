//! The real game, with no window.

mod camera;
mod files;
mod hollow;
mod layout;
mod mechanics;
mod menus;
mod panel;
mod runs;
mod saves;
mod worlds;

use std::{path::PathBuf, time::Duration};

use bevy::{
    ecs::query::{QueryFilter, ReadOnlyQueryData, ReleaseStateQueryData, SingleEntityQueryData},
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_coyote::{Replay, prelude::*};
use bevy_coyote_levels::LevelObject;

use crate::{
    assets::AssetFolder,
    campaign,
    cues::{Cue, Effect},
    game,
    journal::Journal,
    menu,
    player::Player,
    run::{Levels, Play, Run},
    save::Save,
};

const SECOND: usize = 64;

struct Game {
    app: App,
    /// The user's data folder.
    data: tempfile::TempDir,
}

/// Every cue so far.
#[derive(Resource, Default)]
struct Heard(Vec<Cue>);

impl Game {
    /// With nothing but what is in the executable.
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(prepare: impl FnOnce(&std::path::Path)) -> Self {
        Self::of(game::campaign, prepare)
    }

    fn of(levels: impl Plugin, prepare: impl FnOnce(&std::path::Path)) -> Self {
        let (mut app, data) = (App::new(), tempfile::tempdir().unwrap());
        std::fs::create_dir_all(data.path().join("assets/levels")).unwrap();
        prepare(data.path());
        let assets =
            AssetFolder(data.path().join("assets").canonicalize().unwrap()).serve(&mut app);
        app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, assets))
            .insert_resource(Save::open(data.path().join("save.toml")))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .insert_resource(Journal::at(data.path().join("hollow.save.json")))
            .add_plugins(levels)
            .init_resource::<Heard>()
            .add_systems(Last, |mut effects: MessageReader<Effect>, mut heard: ResMut<Heard>| {
                heard.0.extend(effects.read().map(|effect| effect.0));
            });
        app.update();
        Self { app, data }
    }

    fn in_level(name: &str) -> Self {
        let mut game = Self::new();
        game.start(name, None);
        game
    }

    /// Returns after the level's first frame.
    fn start(&mut self, name: &str, replay: Option<Replay>) {
        self.world().trigger(Play { level: campaign::find(name).unwrap(), replay });
        self.world().flush();
        self.wait_for(|game| game.count::<With<Player>>() == 1);
    }

    fn stored_replay(&mut self, name: &str) -> Replay {
        self.resource::<Levels>()[campaign::find(name).unwrap()].replay.clone().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.data.path().join(name)
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn run(&self) -> &Run {
        self.resource()
    }

    fn heard(&self, cue: Cue) -> usize {
        self.resource::<Heard>().0.iter().filter(|&&heard| heard == cue).count()
    }

    fn count<F: QueryFilter>(&mut self) -> usize {
        self.world().query_filtered::<(), F>().iter(self.app.world()).count()
    }

    fn player<D>(&mut self) -> D::Item<'_, 'static>
    where
        D: ReadOnlyQueryData + ReleaseStateQueryData + SingleEntityQueryData,
    {
        let world = self.app.world_mut();
        let player = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
        world.entity(player).components::<D>()
    }

    fn position(&mut self) -> Vec2 {
        self.player::<&Position>().0
    }

    /// From left to right.
    fn objects(&mut self, class: &str) -> Vec<(Entity, LevelObject)> {
        let mut all = self.world().query::<(Entity, &LevelObject)>();
        let found = all.iter(self.app.world()).filter(|(_, object)| object.class == class);
        let mut found: Vec<_> = found.map(|(entity, object)| (entity, object.clone())).collect();
        found.sort_by(|a, b| a.1.bounds.min.x.total_cmp(&b.1.bounds.min.x));
        found
    }

    /// Where an object is now.
    fn place_of(&mut self, entity: Entity) -> Vec2 {
        let entity = self.world().entity(entity);
        let still = || entity.get::<Transform>().unwrap().translation.xy();
        entity.get::<Position>().map_or_else(still, |position| position.0)
    }

    fn put(&mut self, place: Vec2) {
        let player = self.player::<Entity>();
        Teleport::to(place).apply(self.world().entity_mut(player));
    }

    fn put_at(&mut self, class: &str, offset: Vec2) -> Entity {
        let (entity, _) = self.objects(class).remove(0);
        let place = self.place_of(entity);
        self.put(place + offset);
        entity
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Returns how many frames it took.
    #[track_caller]
    fn until(&mut self, most: usize, is_done: impl Fn(&mut Self) -> bool) -> usize {
        let frames = (1..=most).find(|_| {
            self.app.update();
            is_done(self)
        });
        frames.expect("it never came to pass")
    }

    /// For what comes from another thread.
    #[track_caller]
    fn wait_for(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        self.until(20_000, |game| {
            is_done(game) || {
                std::thread::sleep(Duration::from_millis(2));
                false
            }
        });
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        let input =
            KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.world().write_message(input);
    }

    fn hold(&mut self, key: KeyCode, frames: usize) {
        self.key(key, ButtonState::Pressed);
        self.frames(frames);
        self.key(key, ButtonState::Released);
        self.frames(1);
    }

    fn tap(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.hold(key, 1));
    }

    fn finish_level(&mut self) {
        self.hold(KeyCode::ArrowRight, 2);
        self.put_at("goal", Vec2::ZERO);
        self.until(2 * SECOND, |game| game.world().contains_resource::<menu::Menu>());
    }
}
