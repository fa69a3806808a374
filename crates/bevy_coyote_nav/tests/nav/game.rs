//! A real `App` that runs one tick on each update. The benchmarks use it too.

pub use {
    bevy::{prelude::*, time::TimeUpdateStrategy},
    bevy_coyote::{prelude::*, *},
    bevy_coyote_nav::*,
};

pub const TILE: f32 = 32.0;

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

/// It has touched a hazard, or been crushed.
#[derive(Component)]
pub struct Dead;

fn kill(
    mut commands: Commands,
    (mut entered, mut crushed): (MessageReader<Entered>, MessageReader<Crushed>),
    zones: Query<&Zone>,
) {
    let hurt = entered.read().filter(|touch| zones.get(touch.sensor) == Ok(&Zone::Hazard));
    for body in hurt.map(|touch| touch.body).chain(crushed.read().map(|crush| crush.entity)) {
        commands.entity(body).try_insert(Dead);
    }
}

impl Game {
    pub fn new(tuning: Tuning) -> Self {
        Self::with(tuning, default())
    }

    pub fn with(tuning: Tuning, navigation: NavigationPlugin) -> Self {
        let (mut app, core) =
            (App::new(), PlatformerPlugin::default().with_moves(tuning.moves().clone()));
        app.add_plugins((MinimalPlugins, core, navigation))
            .insert_resource(DefaultTuning(tuning))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .add_systems(FixedUpdate, kill.after(PlatformerSystems::Tick))
            .update();
        Self(app)
    }

    pub fn spawn(&mut self, at: Vec2, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn((Transform::from_translation(at.extend(0.0)), bundle)).id()
    }

    pub fn character(&mut self, at: Vec2, bundle: impl Bundle) -> Entity {
        self.spawn(at, (Character, Body::new(24.0, 32.0), bundle))
    }

    pub fn add_course(&mut self, solids: &Solids, zones: &Zones) -> Vec<(Entity, Entity)> {
        for PlacedZone { zone, position, size, .. } in zones.placed() {
            self.spawn(*position, (Sensor::rectangle(size.x, size.y), *zone));
        }
        let spawn = |placed: PlacedSolid| {
            let solid = self.spawn(placed.position, placed.solid.clone());
            placed.shuttle.inspect(|&shuttle| self.insert(solid, shuttle.clone()));
            (placed.entity, solid)
        };
        solids.iter().map(spawn).collect()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.world().get(entity).unwrap()
    }

    pub fn at(&self, entity: Entity) -> Vec2 {
        self.get::<Position>(entity).0
    }

    pub fn status(&self, entity: Entity) -> NavStatus {
        self.get::<Navigator>(entity).status()
    }

    pub fn is_dead(&self, entity: Entity) -> bool {
        self.world().get::<Dead>(entity).is_some()
    }

    pub fn navigation(&self) -> &Navigation {
        self.world().resource()
    }

    /// Runs until every graph is complete, and returns the ticks that took.
    pub fn survey(&mut self) -> u32 {
        let mut calm = 0;
        let ticks = (0..100_000).find(|_| {
            self.update();
            calm = if self.navigation().graphs().all(NavGraph::is_complete) { calm + 1 } else { 0 };
            calm > 10
        });
        ticks.unwrap() - 10
    }
}
