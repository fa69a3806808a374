//! Seeded levels. The `journeys` benchmark tries many more.

use bevy::ecs::system::RunSystemOnce;

use crate::{
    journeys::journeys,
    level::{all_moves, random_level},
    map::*,
};

#[test]
fn characters_get_to_what_the_search_reaches_about_as_fast_and_unharmed() {
    for (tuning, shuttles, seeds) in
        [(tuning("ladder.enabled = true"), 0, 0..4), (default(), 2, 4..6), (all_moves(), 0, 6..7)]
    {
        let all: Vec<_> = seeds
            .flat_map(|seed| journeys(&random_level(seed, uvec2(24, 14), shuttles, &tuning)))
            .collect();
        let reached: Vec<_> =
            all.iter().filter_map(|one| Some((one.ticks?, one.search_ticks))).collect();
        let (ticks, search_ticks) =
            reached.iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let missed: Vec<_> =
            all.iter().filter(|one| one.ticks.is_none()).map(|one| (one.to, one.status)).collect();
        assert!(all.len() > 30 && 100 * missed.len() <= all.len(), "{missed:?} of {}", all.len());
        assert!(10 * ticks <= 13 * search_ticks, "{ticks} against {search_ticks}");
        assert!(all.iter().all(|one| !one.is_dead));
    }
}

#[test]
fn a_graph_that_is_mended_reaches_what_a_new_one_does() {
    let (mut compared, mut different) = (0, Vec::new());
    for seed in 0..6 {
        let (course, mut random) =
            (random_level(seed, uvec2(30, 16), 0, &default()), fastrand::Rng::with_seed(seed));
        let mut edit =
            || (uvec2(random.u32(5..29), random.u32(1..10)), random.bool().then_some(Tile::SOLID));
        let edits: Vec<_> = (0..30).map(|_| edit()).collect();
        let mut games = [true, false].map(|is_mended| {
            let mut game = Game::new(default());
            let grid = game.add_course(&course.solids, &course.zones)[0].1;
            let walker = game.character(course.actor.position.0, Navigator::default());
            for (number, &(cell, tile)) in edits.iter().enumerate() {
                if is_mended && number % 10 == 0 {
                    game.survey();
                }
                let mut solid = game.world_mut().get_mut::<Solid>(grid).unwrap();
                solid.as_grid_mut().unwrap().set(cell, tile).unwrap();
                (0..u32::from(is_mended)).for_each(|_| game.update());
            }
            // With a lower jump, a new graph has its places closer together than the old one keeps them.
            game.world_mut().resource_mut::<DefaultTuning>().jump.power =
                JumpPower::Height(97.0 + 6.0 * seed as f32);
            game.survey();
            (game, walker)
        });
        for point in (1..15).flat_map(|y| (1..29).map(move |x| cell(x as f32, y as f32))) {
            let [mended, new] = games.each_mut().map(|(game, walker)| {
                let walker = *walker;
                let ask =
                    move |routes: NavRoutes| routes.to_point(walker, point).seconds().is_some();
                game.world_mut().run_system_once(ask).unwrap()
            });
            compared += usize::from(new);
            different.extend((mended != new).then_some((seed, point / TILE, new)));
        }
    }
    assert!(compared > 1000 && different.is_empty(), "{different:?}");
}
