//! The camera, through a real `App` with no renderer.

mod canvas;
mod files;
mod following;

use std::time::Duration;

use bevy::{camera::CameraProjection, time::TimeUpdateStrategy};
use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_camera::*};

const SIGHT: Vec2 = vec2(640.0, 480.0);

struct Game {
    app: App,
    hero: Entity,
    camera: Entity,
}

impl Game {
    /// The hero stands at the origin, on a long floor.
    fn new() -> Self {
        Self::falling(CardinalDir::Down)
    }

    fn falling(falls: CardinalDir) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            PlatformerPlugin::default(),
            FollowCameraPlugin::default(),
        ));
        let (world, size) = (app.world_mut(), falls.turn_size(vec2(20_000.0, 32.0)));
        world.spawn((
            Solid::rectangle(size.x, size.y),
            Transform::from_translation(32.0 * falls.vector().extend(0.0)),
        ));
        let hero = world.spawn((Character, Body::new(24.0, 32.0).falling(falls))).id();
        let mut projection = OrthographicProjection::default_2d();
        projection.update(SIGHT.x, SIGHT.y);
        let camera = world
            .spawn((Camera::default(), Projection::from(projection), FollowCamera::body(hero)))
            .id();
        let mut game = Self { app, hero, camera };
        game.play(0.1);
        game
    }

    fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> &mut C {
        self.app.world_mut().get_mut::<C>(entity).unwrap().into_inner()
    }

    fn follow(&mut self) -> &mut FollowCamera {
        self.edit(self.camera)
    }

    fn intent(&mut self) -> &mut Intent {
        self.edit(self.hero)
    }

    fn drawn(&self, entity: Entity) -> Vec2 {
        self.app.world().get::<Transform>(entity).unwrap().translation.xy()
    }

    fn centre(&self) -> Vec2 {
        self.drawn(self.camera)
    }

    /// From the middle of the picture.
    fn on_screen(&self) -> Vec2 {
        self.drawn(self.hero) - self.centre()
    }

    fn put(&mut self, body: Entity, place: Vec2) {
        Teleport::to(place).apply(self.app.world_mut().entity_mut(body));
    }

    fn frame(&mut self, seconds: f32) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)))
            .update();
    }

    fn trace<T>(&mut self, seconds: f32, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let frame = |_| {
            self.frame(1.0 / 64.0);
            read(self)
        };
        (0..(64.0 * seconds) as usize).map(frame).collect()
    }

    fn play(&mut self, seconds: f32) {
        self.trace(seconds, |_| ());
    }
}
