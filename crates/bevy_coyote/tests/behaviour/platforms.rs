//! Shuttles that pause, ease, wait for a rider and go back; zones that move, and are polygons.

use crate::harness::*;

/// A deck with its top at 0, that goes 100 to the right in a second.
fn ferry(game: &mut Game, set_up: impl Fn(Shuttle) -> Shuttle) -> Entity {
    let shuttle = set_up(Shuttle::new(game.view.vector(100.0, 0.0), 100.0 * game.view.scale));
    game.spawn((game.view.block([-20.0, -8.0, 20.0, 0.0]), shuttle))
}

#[track_caller]
fn assert_after(game: &mut Game, seconds: f32, thing: Entity, x: f32) {
    game.play(seconds);
    assert_near(game.position(thing).x, x, 0.05);
}

#[test]
fn a_shuttle_pauses_at_each_end_and_a_loop_at_its_start() {
    every_way(|mut game| {
        let deck = ferry(&mut game, |shuttle| shuttle.pausing(0.5));
        assert_near(game.get::<Shuttle>(deck).period() as f32, 3.0, 1e-4);
        for x in [50.0, 100.0, 100.0, 50.0, 0.0, 0.0, 50.0] {
            assert_after(&mut game, 0.5, deck, x);
        }
        let circuit = ferry(&mut game, |shuttle| shuttle.looped().pausing(0.5));
        for x in [50.0, 100.0, 50.0, 0.0, 0.0, 50.0] {
            assert_after(&mut game, 0.5, circuit, x);
        }
    });
}

#[test]
fn an_eased_shuttle_takes_as_long_starts_gently_and_keeps_its_rider() {
    every_way(|mut game| {
        let (deck, hero) = (ferry(&mut game, Shuttle::eased), game.character(0.0, 0.0));
        for (seconds, x) in [(1.0 / 6.0, 200.0 / 27.0), (1.0 / 3.0, 50.0), (0.5, 100.0), (1.0, 0.0)]
        {
            assert_after(&mut game, seconds, deck, x);
            assert_near(game.position(hero).x, x, 0.05);
        }
    });
}

#[test]
fn a_shuttle_waits_for_a_character_makes_one_trip_and_waits_again() {
    every_way(|mut game| {
        let deck = ferry(&mut game, Shuttle::starting_when_stood_on);
        game.spawn((Crate, game.view.body(8.0, 8.0), game.view.at(14.0, 4.0)));
        assert_after(&mut game, 1.0, deck, 0.0);
        let hero = game.character(0.0, 0.0);
        game.tick(1);
        assert_after(&mut game, 0.5, deck, 50.0);
        game.world().despawn(hero);
        assert_after(&mut game, 1.0, deck, 50.0);
        assert_after(&mut game, 1.5, deck, 0.0);
        assert!(game.get::<Shuttle>(deck).is_waiting());
    });
}

#[test]
fn the_pieces_of_one_platform_start_together_and_another_platform_does_not() {
    every_frame(|mut game| {
        let pieces = [0; 3].map(|_| ferry(&mut game, Shuttle::starting_when_stood_on));
        game.insert(pieces[1], game.view.rectangle(4.0, 4.0));
        game.command(pieces[2], Teleport::to(game.view.point(0.0, -100.0)));
        game.character(0.0, 0.0);
        game.tick(31);
        assert_eq!(pieces.map(|piece| game.position(piece).x.round()), [50.0, 50.0, 0.0]);
    });
}

#[test]
fn a_shuttle_that_is_sent_back_brings_its_rider_and_waits_until_it_is_started() {
    every_way(|mut game| {
        let (deck, hero) = (ferry(&mut game, |shuttle| shuttle), game.character(0.0, 0.0));
        game.play(0.5);
        game.edit::<Shuttle>(deck).send_back();
        assert_after(&mut game, 1.0 / 3.0, hero, 50.0 / 3.0);
        assert_after(&mut game, 1.0, hero, 0.0);
        game.edit::<Shuttle>(deck).start();
        assert_after(&mut game, 2.5, hero, 50.0);
    });
}

#[test]
fn a_shuttle_that_is_reset_is_at_its_start_at_once_and_sweeps_nothing_on_the_way() {
    every_way(|mut game| {
        let (deck, hero) = (ferry(&mut game, |shuttle| shuttle), game.character(0.0, 0.0));
        game.play(1.0);
        let bystander =
            game.spawn((game.view.body(4.0, 4.0), game.view.at(60.0, -4.0), Modifiers::WEIGHTLESS));
        game.edit::<Shuttle>(deck).reset();
        assert_after(&mut game, 1.0 / 6.0, deck, 100.0 / 6.0);
        assert_near(game.position(hero).x, 100.0, 0.05);
        assert_near(game.position(bystander).x, 60.0, 0.01);
    });
}

#[test]
fn a_spring_that_moves_into_a_body_throws_it() {
    every_way(|mut game| {
        let hero = game.standing_character();
        let spring = game.zone(Zone::spring(100.0 * game.view.scale), [-60.0, 0.0, -50.0, 4.0]);
        game.insert(spring, Shuttle::new(game.view.vector(400.0, 0.0), 200.0 * game.view.scale));
        assert_near(game.peak(hero, 1.0), 100.0, 0.1);
    });
}

fn ramp(game: &mut Game, zone: Zone) -> Entity {
    let corners = [(0.0, 0.0), (100.0, 0.0), (100.0, 100.0)].map(|(x, y)| game.view.vector(x, y));
    game.spawn((zone, SensorPolygon::new(corners).unwrap(), game.view.at(0.0, 0.0)))
}

#[test]
fn a_polygon_is_entered_by_its_shape_at_any_speed_and_found_by_it() {
    use bevy::ecs::system::RunSystemOnce;
    every_way(|mut game| {
        let zone = ramp(&mut game, Zone::Hazard);
        let mut body = |x, y, velocity| {
            game.spawn((
                game.view.body(4.0, 4.0),
                game.view.at(x, y),
                Velocity(velocity),
                Modifiers::WEIGHTLESS,
            ))
        };
        body(20.0, 30.0, Vec2::ZERO);
        let bullet = body(-50.0, 50.0, Vec2::ZERO);
        game.set_velocity(bullet, 1e5, 0.0);
        game.tick(2);
        let &[Entered { body, normal, .. }] = game.messages::<Entered>() else { panic!() };
        assert!(
            body == bullet
                && game.view.direction_back(normal).abs_diff_eq(vec2(-1.0, 1.0).normalize(), 1e-3)
        );
        assert_eq!(game.messages::<Exited>().len(), 1);

        let (view, filter) = (game.view, SpatialFilter::default().with_sensors());
        let ask = move |space: SpatialQuery| {
            let hit = space.cast_ray(
                view.point(-50.0, 50.0),
                Dir2::new(view.direction(1.0, 0.0)).unwrap(),
                1e3,
                filter,
            );
            let count = |x| space.overlaps(view.point(x, 50.0), Vec2::ZERO, filter).len();
            (
                hit.map(|hit| (hit.entity, (hit.distance / view.scale).round())),
                count(40.0),
                count(60.0),
            )
        };
        assert_eq!(game.world().run_system_once(ask).unwrap(), (Some((zone, 100.0)), 0, 1));
    });
}

#[test]
fn the_surface_of_a_polygon_of_water_is_where_its_edge_is() {
    every_frame(|mut game| {
        game.enable(&["swim"]);
        let (slanted, level) = (game.character(60.0, 20.0), game.character(560.0, 20.0));
        ramp(&mut game, Zone::Water);
        game.zone(Zone::Water, [500.0, 0.0, 600.0, 60.0]);
        for swimmer in [slanted, level] {
            game.steer(swimmer, 0.0, 1.0);
        }
        game.play(3.0);
        assert_eq!(game.state(slanted), MovementState::Swim);
        assert_near(game.feet(slanted), game.feet(level), 0.01);
    });
}

#[test]
fn a_bar_that_turns_meets_a_body_when_it_comes_round() {
    every_way(|mut game| {
        let turning = Turning::new(game.view.mirror);
        let bar = game.spawn((game.view.sensor(200.0, 2.0), turning, game.view.at(0.0, 0.0)));
        game.spawn((game.view.body(2.0, 2.0), game.view.at(50.0, 50.0), Modifiers::WEIGHTLESS));
        game.until(|game| !game.messages::<Entered>().is_empty());
        assert_near(game.get::<Turning>(bar).angle.abs(), 0.77, 0.02);
    });
}

#[test]
fn a_simulation_seeks_and_restores_its_zones_and_its_solids_that_turn() {
    let mut world =
        Simulation::new(Rules::new(&Tuning::default(), Game::at_rate(50.0).tick_length()));
    let mut saw = PlacedZone::new(Zone::Hazard, Vec2::ZERO, Vec2::ONE);
    saw.shuttle = Some(Shuttle::new(vec2(100.0, 0.0), 50.0));
    world.zones.add_placed(saw).unwrap();
    let plank = world
        .solids
        .add_moving(Solid::rectangle(9.0, 1.0), Vec2::ZERO, None, Some(Turning::new(1.0)))
        .unwrap();
    let assert_at = |world: &Simulation, seconds: f32| {
        assert_near(world.zones.iter().next().unwrap().1.center().x, 50.0 * seconds, 1e-3);
        assert_near(world.solids.find(plank).unwrap().turning.unwrap().angle, seconds, 1e-4);
        assert!(world.zones.any_in(Rect::from_center_size(vec2(50.0 * seconds, 0.0), Vec2::ONE)));
    };
    world.seek(50);
    let snapshot = world.snapshot();
    for ticks in [90, 10] {
        world.seek(ticks);
        assert_at(&world, ticks as f32 / 50.0);
    }
    world.restore(&snapshot);
    assert_at(&world, 1.0);
}

#[test]
fn a_phase_is_the_share_of_the_period_that_has_passed() {
    let tick = std::time::Duration::from_millis(10);
    let assert_phase = |phase: f32, ticks: u32, period: f32| {
        let miss = (phase - 0.01 * ticks as f32 / period).rem_euclid(1.0);
        assert!(miss.min(1.0 - miss) < 1e-3, "{phase} after {ticks} ticks");
    };
    let path = Shuttle::along([vec2(100.0, 0.0), vec2(100.0, 70.0)], 130.0);
    for mut shuttle in [path.clone(), path.clone().eased().pausing(0.7), path.looped().pausing(0.4)]
    {
        let mut position = Vec2::ZERO;
        for ticks in 0..1000 {
            assert_phase(shuttle.phase(), ticks, shuttle.period() as f32);
            position = shuttle.advance(position, tick);
        }
    }
    for mut turning in
        [Turning::new(2.0), Turning::new(-3.0).from_angle(1.0), Turning::swinging(0.5, -1.0)]
    {
        for ticks in 0..1000 {
            assert_phase(turning.phase(), ticks, turning.period());
            turning.advance(tick);
        }
    }
}
