//! Pickups, doors, ways, checkpoints and rooms.

use bevy_coyote::progress::*;

use crate::harness::*;

fn explorer(game: &mut Game) -> Entity {
    game.log::<Collected>().log::<Opened>().log::<Respawned>().log::<RoomEntered>();
    let hero = game.character(0.0, 0.0);
    game.insert(hero, (Inventory::default(), Respawn::default(), InRoom::default()));
    game.steer(hero, 1.0, 0.0);
    hero
}

fn zone(game: &mut Game, x: f32, kind: impl Bundle) -> Entity {
    game.spawn((game.view.sensor(8.0, 8.0), game.view.at(x, 4.0), kind))
}

fn door(game: &mut Game, x: f32, door: Door) -> Entity {
    game.spawn((game.view.block([x, 0.0, x + 8.0, 200.0]), door))
}

#[test]
fn a_key_that_is_spent_opens_one_door_and_a_switch_opens_all() {
    for (spends, end) in [(true, 144.0), (false, 244.0)] {
        every_way(|mut game| {
            game.floor();
            let hero = explorer(&mut game);
            let key = zone(&mut game, 40.0, Gives::new(["Red key"]));
            let mut lock = Door::needing(["red_key"]);
            lock.spends = spends;
            let first = door(&mut game, 100.0, lock.clone());
            door(&mut game, 150.0, lock);
            door(&mut game, 250.0, Door::needing(["red_key", "red_key"]));
            game.play(2.5);
            assert_near(game.position(hero).x, end, 0.01);
            assert_eq!(game.get::<Inventory>(hero).count("red key"), u32::from(!spends));
            assert_eq!(
                game.messages::<Collected>().iter().map(|one| one.pickup).collect::<Vec<_>>(),
                [key]
            );
            assert_eq!(game.messages::<Opened>()[0].door, first);
        });
    }
}

#[test]
fn a_body_with_no_inventory_takes_and_opens_nothing() {
    let mut game = Game::new();
    let hero = game.standing_character();
    let coin = zone(&mut game, 40.0, Gives::new(["coin"]));
    door(&mut game, 100.0, Door::default());
    game.steer(hero, 1.0, 0.0);
    game.play(1.5);
    assert_eq!(game.position(hero).x, 94.0);
    assert!(game.world().get::<Used>(coin).is_none());
}

#[test]
fn an_unlock_gives_its_move_and_a_door_can_need_that() {
    let mut game = Game::new();
    game.floor();
    game.enable(&["dash"]);
    let hero = explorer(&mut game);
    game.insert(hero, Abilities::NONE);
    door(&mut game, 30.0, Door::needing(["dash"]).spending());
    game.play(0.5);
    assert_eq!(game.position(hero).x, 24.0);
    zone(&mut game, 24.0, Gives::new(["Dash"]));
    game.play(0.5);
    assert!(game.position(hero).x > 60.0);
    assert_eq!(*game.get::<Abilities>(hero), Abilities::NONE.with(Ability::Dash));
}

#[test]
fn what_is_used_stays_so_for_a_new_entity_until_it_is_forgotten() {
    let mut game = Game::new();
    game.floor();
    let hero = explorer(&mut game);
    let gate = |game: &mut Game| {
        game.spawn((game.view.block([30.0, 0.0, 38.0, 99.0]), Door::default(), SaveId::new("gate")))
    };
    let old = gate(&mut game);
    game.play(0.6);
    game.world().despawn(old);
    game.world().entity_mut(hero).remove::<Inventory>();
    gate(&mut game);
    game.steer(hero, -1.0, 0.0);
    game.play(1.2);
    assert!(game.position(hero).x < 0.0);
    game.world().resource_mut::<Progress>().forget("gate");
    game.steer(hero, 1.0, 0.0);
    game.play(2.0);
    assert_eq!(game.position(hero).x, 24.0);
}

#[test]
fn a_hazard_leads_back_to_the_last_checkpoint_and_what_lies_beyond_it_is_not_taken() {
    every_frame(|mut game| {
        game.floor();
        let hero = explorer(&mut game);
        zone(&mut game, 30.0, Gives::new(["near"]));
        zone(&mut game, 60.0, Zone::Checkpoint);
        zone(&mut game, 90.0, Zone::Hazard);
        zone(&mut game, 120.0, Gives::new(["far"]));
        game.tick(1);
        game.tuning().body.max_fall_speed = f32::INFINITY;
        game.set_velocity(hero, 12_000.0, 0.0);
        game.tick(1);
        assert_eq!((game.position(hero), game.velocity(hero)), (vec2(60.0, STANDING), Vec2::ZERO));
        assert_eq!(game.get::<Inventory>(hero).iter().collect::<Vec<_>>(), [("near", 1)]);
        assert_eq!(game.messages::<Respawned>().len(), 1);
    });
}

#[test]
fn two_ways_that_lead_to_each_other_are_taken_once() {
    let mut game = Game::new();
    game.floor();
    let hero = explorer(&mut game);
    for (x, to) in [(40.0, 960.0), (1000.0, -960.0)] {
        zone(&mut game, x, Zone::way(Rect::from_center_size(vec2(to, 0.0), Vec2::splat(8.0))));
    }
    game.until(|game| game.position(hero).x == 1000.0);
    game.steer(hero, 0.0, 0.0);
    game.play(0.5);
    assert_eq!(game.position(hero), vec2(1000.0, STANDING));
}

#[test]
fn a_way_behind_a_shut_door_leads_nowhere_even_if_it_is_touched() {
    let mut game = Game::new();
    game.floor();
    let hero = explorer(&mut game);
    let way = Zone::way(Rect::from_center_size(vec2(900.0, 0.0), Vec2::splat(8.0)));
    let gate = door(&mut game, 100.0, Door::needing(["key"]));
    game.insert(gate, (Sensor::rectangle(12.0, 200.0), way));
    game.play(1.5);
    assert_eq!(game.position(hero).x, 94.0);
    zone(&mut game, 90.0, Gives::new(["key"]));
    game.until(|game| game.position(hero).x > 900.0);
}

#[test]
fn rooms_are_announced_and_a_body_that_falls_out_of_the_last_respawns() {
    let mut game = Game::new();
    game.block([-50.0, -16.0, 50.0, 0.0]);
    let rooms = [-16.0, -316.0]
        .map(|y| game.spawn((Room::new(900.0, 300.0), Transform::from_xyz(-50.0, y, 0.0))));
    let hero = explorer(&mut game);
    game.until(|game| !game.messages::<Respawned>().is_empty());
    assert!(game.messages::<Respawned>()[0].lost_at.y < -316.0 - STANDING);
    assert_eq!(game.position(hero), vec2(0.0, STANDING));
    game.tick(1);
    let entered: Vec<_> = game.messages::<RoomEntered>().iter().map(|one| one.room).collect();
    assert_eq!(entered, [rooms[0], rooms[1], rooms[0]]);
}

#[test]
fn a_simulation_and_an_app_agree_on_every_key_door_way_and_respawn() {
    let mut counts = [0; 3];
    for seed in 0..40 {
        let (mut random, mut game) = (fastrand::Rng::with_seed(seed), Game::new());
        let mut world = Simulation::new(Rules::new(&game.tuning().clone(), game.tick_length()));
        game.block([-400.0, -16.0, 400.0, 0.0]);
        world.solids.add(Solid::rectangle(800.0, 16.0), vec2(0.0, -8.0)).unwrap();
        game.spawn((Room::new(1000.0, 400.0), Transform::from_xyz(-500.0, -50.0, 0.0)));
        world.rooms.push(Rect::new(-500.0, -50.0, 500.0, 350.0));
        for number in 0..24 {
            let at = vec2(
                30.0 * (number - 12) as f32 + 15.0,
                random.choice([10.0, 10.0, 45.0]).unwrap(),
            );
            let (place, name) =
                (Transform::from_translation(at.extend(0.0)), [random.choice(["a", "b"]).unwrap()]);
            let mut thing = Interactable::default();
            thing.id = random.bool().then(|| SaveId::new(number.to_string()));
            let way = Zone::way(Rect::from_center_size(
                vec2(60.0 * random.i8(-3..3) as f32, 40.0),
                Vec2::ONE,
            ));
            let zones =
                [Zone::Pickup, Zone::Pickup, Zone::Pickup, Zone::Checkpoint, Zone::Hazard, way];
            let entity = if let Some(&zone) = zones.get(random.usize(..8)) {
                thing.gives = (zone == Zone::Pickup).then(|| Gives::new(name));
                let index = world.zones.add(zone, at, Vec2::splat(8.0)).unwrap();
                world.set_zone_interactable(index, thing.clone());
                game.spawn((Sensor::rectangle(8.0, 8.0), zone, place))
            } else {
                thing.door = Some(Door::needing(name).spending());
                let solid = world.solids.add(Solid::rectangle(6.0, 20.0), at).unwrap();
                world.set_solid_interactable(solid, thing.clone());
                game.spawn((Solid::rectangle(6.0, 20.0), place, Door::needing(name).spending()))
            };
            thing.gives.into_iter().for_each(|gives| game.insert(entity, gives));
            thing.id.into_iter().for_each(|id| game.insert(entity, id));
        }
        let heroes = [0.0, 30.0].map(|x| {
            let hero = game.character(x, 0.0);
            game.insert(hero, (Inventory::default(), Respawn::default()));
            let actor = Actor::character(Body::new(12.0, 24.0), vec2(x, STANDING));
            world.add(actor.with_inventory(default()).with_respawn(default()));
            hero
        });
        let mut start = None;
        for tick in 0..400 {
            for (hero, actor) in
                heroes.into_iter().zip(&mut world.actors).filter(|_| tick % 20 == 0)
            {
                actor.intent.set_movement(vec2(random.choice([-1.0, 1.0, 1.0]).unwrap(), 0.0));
                actor.intent.set_jump(random.bool());
                game.insert(hero, actor.intent.clone());
            }
            start.get_or_insert_with(|| world.snapshot());
            game.tick(1);
            for outcome in world.tick() {
                let all = [outcome.opened_door, outcome.took_way, outcome.respawned];
                counts.iter_mut().zip(all).for_each(|(count, has)| *count += usize::from(has));
            }
            for (&hero, actor) in heroes.iter().zip(&world.actors) {
                let own = (
                    game.get::<Position>(hero),
                    Some(game.get::<Inventory>(hero)),
                    Some(game.get::<Respawn>(hero)),
                );
                assert_eq!(
                    own,
                    (&actor.position, actor.inventory(), actor.respawn()),
                    "seed {seed}, tick {tick}"
                );
            }
        }
        assert_eq!(game.world().resource::<Progress>(), world.progress());
        world.restore(&start.unwrap());
        let shut = game.world().query::<&Solid>().iter(game.app.world()).count();
        assert_eq!((world.solids.len(), world.progress().iter().len()), (shut, 0));
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}
