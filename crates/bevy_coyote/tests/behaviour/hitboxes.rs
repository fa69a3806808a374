//! Sensors and queries that meet other sensors, solids, and great numbers of bodies.

use bevy::ecs::system::RunSystemOnce;

use crate::harness::*;

const SPIKES: Layers = Layers(1 << 2);

fn area(game: &Game, width: f32, height: f32) -> Sensor {
    game.view.sensor(width, height)
}

fn attach(game: &mut Game, owner: Entity, sensor: Sensor, x: f32, y: f32) -> Entity {
    let place = Transform::from_translation(game.view.vector(x, y).extend(0.0));
    game.spawn((sensor, place, ChildOf(owner)))
}

fn entered(game: &Game, sensor: Entity) -> Vec<(Entity, Option<UVec2>, Vec2)> {
    let own = game.messages::<Entered>().iter().filter(|entry| entry.sensor == sensor);
    own.map(|entry| {
        (
            entry.body,
            entry.cell.map(|cell| game.cell_back(entry.body, cell)),
            game.view.direction_back(entry.normal),
        )
    })
    .collect()
}

#[test]
fn a_sword_bounces_its_owner_on_spikes_and_ignores_its_own_hurtbox() {
    for falls in CardinalDir::ALL {
        fn pogo(
            mut hits: MessageReader<Entered>,
            swords: Query<&ChildOf>,
            hero: Single<&Body>,
            mut commands: Commands,
        ) {
            for hit in hits.read().filter(|hit| hit.normal == hero.falls.vector()) {
                if let Ok(sword) = swords.get(hit.sensor) {
                    commands.entity(sword.parent()).queue(Launch::height(40.0));
                }
            }
        }
        let mut game = Game::falling(falls);
        game.app.add_systems(FixedUpdate, pogo.after(PlatformerSystems::Tick));
        game.floor();
        let spikes = game.zone(Zone::Hazard, [-20.0, 0.0, 20.0, 4.0]);
        game.edit::<Sensor>(spikes).layers = SPIKES;
        let coin = game.zone(Zone::Pickup, [-20.0, 10.0, 20.0, 20.0]);
        let hero = game.character(0.0, 60.0);
        let blade = area(&game, 8.0, 24.0).detecting(SPIKES).with_sensors();
        let sword = attach(&mut game, hero, blade, 0.0, -20.0);
        let hurtbox = game.view.sensor(12.0, 24.0).on_layers(SPIKES);
        attach(&mut game, hero, hurtbox, 0.0, 0.0);

        let lowest = game.trace(3.0, |game| game.feet(hero)).into_iter().fold(f32::MAX, f32::min);
        assert!(lowest > 10.0, "{lowest}");
        let hits = entered(&game, sword);
        assert!(hits.len() > 3 && hits.iter().all(|hit| *hit == (spikes, None, Vec2::NEG_Y)));
        assert!(entered(&game, spikes).is_empty());
        assert!(entered(&game, coin).iter().all(|hit| hit.0 == hero));
    }
}

#[test]
fn a_hitbox_names_each_cell_that_it_meets_and_not_the_floor_that_it_touches() {
    every_way(|mut game| {
        let hero = game.standing_character();
        let wall = game.grid(40.0, 0.0, 1, "#\n#\n#");
        let blade = area(&game, 20.0, 24.0).with_solids();
        let sword = attach(&mut game, hero, blade, 16.0, 0.0);
        game.steer(hero, 1.0, 0.0);
        game.play(0.5);
        let mut hits = entered(&game, sword);
        hits.sort_by_key(|hit| hit.1.map(|cell| cell.y));
        assert_eq!(hits, [0, 1].map(|row| (wall, Some(uvec2(0, row)), Vec2::X)));
        let sensed = game.get::<Sensed>(sword);
        assert_eq!((&sensed[..], sensed.cells().len()), (&[wall][..], 2));

        game.set_cell(wall, uvec2(0, 0), None);
        game.tick(1);
        let [exit] = game.messages::<Exited>() else { panic!("one exit") };
        assert_eq!((exit.body, exit.cell), (wall, Some(game.cell(wall, uvec2(0, 0)))));
        assert_eq!(game.get::<Sensed>(sword).cells(), [(wall, game.cell(wall, uvec2(0, 1)))]);
        game.world().despawn(wall);
        game.tick(1);
        assert_eq!(game.messages::<Exited>().len(), 2);
        assert_eq!(game.get::<Sensed>(sword), &Sensed::default());
    });
}

#[test]
fn a_sensor_meets_a_fast_solid_a_crate_once_and_a_slope_by_its_shape() {
    every_way(|mut game| {
        game.floor();
        let sensor = area(&game, 2.0, 2.0).with_solids();
        let [gate, beside, over] = [(0.0, 100.0), (200.0, 8.0), (403.0, 13.0)]
            .map(|(x, y)| game.spawn((sensor, game.view.at(x, y))));
        let dart = game.shuttle([-1030.0, 99.0, -1028.0, 101.0], 40_000.0, 0.0, 20_000.0);
        let held = game.spawn((Crate, game.view.body(16.0, 16.0), game.view.at(200.0, 8.0)));
        game.grid(400.0, 0.0, 1, "/");
        game.play(0.5);
        assert_eq!(entered(&game, gate), [(dart, None, Vec2::NEG_X)]);
        assert!(game.get::<Sensed>(gate).is_empty());
        assert_eq!(
            (entered(&game, beside).len(), &game.get::<Sensed>(beside)[..]),
            (1, &[held][..])
        );
        assert!(entered(&game, over).is_empty());
    });
}

#[test]
fn a_spring_throws_a_body_and_not_one_whose_sensor_touches_it() {
    every_frame(|mut game| {
        let hero = game.standing_character();
        game.insert(hero, game.view.sensor(100.0, 24.0));
        let spring = game.zone(Zone::spring(50.0), [60.0, 0.0, 70.0, 8.0]);
        game.edit::<Sensor>(spring).detects_sensors = true;
        game.steer(hero, 1.0, 0.0);
        game.until(|game| !entered(game, spring).is_empty());
        game.tick(2);
        assert!(game.is_grounded(hero));
    });
}

#[test]
fn queries_find_sensors_and_can_pass_through_solids() {
    every_frame(|mut game| {
        game.floor();
        let wall = game.block([20.0, 0.0, 30.0, 50.0]);
        let wooden = game.spawn((
            Crate,
            game.view.body(16.0, 16.0),
            Sensor::body(),
            game.view.at(60.0, 8.0),
        ));
        let spikes =
            game.spawn((game.view.sensor(10.0, 10.0).on_layers(SPIKES), game.view.at(100.0, 5.0)));
        game.tick(1);
        let view = game.view;
        let ask = move |space: SpatialQuery| {
            let right = Dir2::new(view.direction(1.0, 0.0)).unwrap();
            let first = |filter| {
                let hit = space.cast_ray(view.point(0.0, 5.0), right, 500.0, filter);
                hit.map(|hit| (hit.entity, (100.0 * hit.distance).round() / 100.0))
            };
            let all = SpatialFilter::default().with_bodies().with_sensors();
            assert_eq!(first(all), Some((wall, 20.0)));
            assert_eq!(first(all.without_solids()), Some((wooden, 52.0)));
            assert_eq!(first(SpatialFilter::detecting(SPIKES)), None);
            assert_eq!(
                first(SpatialFilter::detecting(SPIKES).with_sensors()),
                Some((spikes, 95.0))
            );
            let found = space.overlaps(view.point(60.0, 5.0), view.size(100.0, 2.0), all);
            let found: Vec<_> = found.iter().map(|one| one.entity).collect();
            // Solids are listed by their places in the world, which turning it changes.
            let is_swapped = view.falls != CardinalDir::Down && found == [wall, wooden, spikes];
            assert!(found == [wooden, wall, spikes] || is_swapped);
        };
        game.world().run_system_once(ask).unwrap();
    });
}

/// Hundreds of still boxes of many sizes, one of them as wide as the level.
fn scatter(game: &mut Game, seed: u64) -> Vec<(Entity, Rect)> {
    let mut random = fastrand::Rng::with_seed(seed);
    game.tuning().body.gravity = 0.0;
    let boxes = (0..400).map(|index| {
        let centre = vec2(random.f32(), random.f32()) * 600.0;
        let width = if index == 0 { 2000.0 } else { 4.0 + 40.0 * random.f32() };
        let body = Body::new(width, 4.0 + 40.0 * random.f32());
        let entity = game.spawn((body, Sensor::body(), Position(centre)));
        (entity, Rect::from_center_size(centre, body.size))
    });
    boxes.collect()
}

fn overlapping(boxes: &[(Entity, Rect)], region: Rect) -> Vec<Entity> {
    let found = boxes.iter().filter(|(_, other)| !other.intersect(region).is_empty());
    sorted(found.map(|(entity, _)| *entity))
}

fn sorted(entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
    let mut entities: Vec<_> = entities.collect();
    entities.sort();
    entities
}

#[test]
fn each_sensor_in_a_crowd_notices_just_the_bodies_that_it_overlaps() {
    every_frame(|mut game| {
        let boxes = scatter(&mut game, 1);
        game.tick(2);
        for &(entity, region) in &boxes {
            let found = sorted(game.get::<Sensed>(entity).iter().copied().chain([entity]));
            assert_eq!(found, overlapping(&boxes, region));
        }
    });
}

#[test]
fn many_queries_in_one_system_answer_as_one_would_and_follow_the_bodies() {
    fn ask(
        In(rays): In<Vec<(Vec2, Dir2)>>,
        space: SpatialQuery,
    ) -> Vec<(Option<CastHit>, Vec<Entity>)> {
        let (filter, size) = (SpatialFilter::default().with_bodies(), Vec2::splat(5.0));
        let answers = rays.into_iter().map(|(from, way)| {
            let found = space.overlaps(from, size, filter).into_iter().map(|one| one.entity);
            (space.cast_box(from, size, way, 300.0, filter), sorted(found))
        });
        answers.collect()
    }
    let mut game = Game::new();
    let mut boxes = scatter(&mut game, 2);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2 {
        game.tick(1);
        let mut ray = |_| {
            (vec2(random.f32(), random.f32()) * 700.0, Rot2::radians(7.0 * random.f32()) * Dir2::X)
        };
        let rays: Vec<_> = (0..200).map(&mut ray).collect();
        let answers = game.world().run_system_cached_with(ask, rays.clone()).unwrap();
        for (ray, answer) in rays.into_iter().zip(answers) {
            assert_eq!(
                answer.1,
                overlapping(&boxes, Rect::from_center_size(ray.0, Vec2::splat(5.0)))
            );
            assert_eq!(game.world().run_system_cached_with(ask, vec![ray]).unwrap(), [answer]);
        }
        for (entity, region) in &mut boxes {
            *region = Rect::from_center_size(region.center().yx(), region.size());
            game.edit::<Position>(*entity).0 = region.center();
        }
    }
}
