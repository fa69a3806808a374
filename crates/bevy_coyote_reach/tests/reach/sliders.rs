//! A search along an earlier route, and on any number of threads.

use crate::{goal::add_farthest_goal, level::*, scene::*};

fn routes(reach: &Reach) -> Vec<Option<Route>> {
    let to_floors = (0..reach.footholds().len()).map(|index| reach.route_to_foothold(index));
    to_floors.chain([reach.route()]).collect()
}

fn with_jump(course: &Course, height: f32) -> Course {
    let (mut course, mut tuning) = (course.clone(), course.rules.tuning().clone());
    tuning.jump.power = JumpPower::Height(height);
    course.rules = Rules::new(&tuning, course.rules.timestep());
    course
}

/// The first verdict, and about how many ticks that took.
fn first_verdict(search: &mut Search) -> (Verdict, u64) {
    let verdict = |slices: u64| {
        search.advance(500);
        Some((search.verdict_so_far()?, 500 * slices))
    };
    (1..).find_map(verdict).unwrap()
}

#[test]
fn an_earlier_route_gives_the_verdict_sooner_and_the_answer_of_a_fresh_search() {
    let (mut quick, mut slow) = (0, 0);
    for (seed, tuning, shuttles) in [(3, default(), 0), (4, default(), 2), (5, all_moves(), 1)] {
        let mut course = random_level(seed, uvec2(40, 14), shuttles, &tuning);
        let earlier = add_farthest_goal(&mut course);
        let course = with_jump(&course, 107.0);
        let mut fresh = Search::new(course.clone(), default());
        let mut along = Search::new(course.clone(), default()).along(&earlier);
        assert_eq!(along.verdict_so_far(), None);
        let (verdict, ticks) = first_verdict(&mut along);
        assert_eq!(verdict, Verdict::Completable);
        assert!(gets_to_a_goal(&course, &along.route_so_far().unwrap().replay.to_string()));
        (quick, slow) = (quick + ticks, slow + first_verdict(&mut fresh).1);
        let (along, fresh) = (along.finish(), fresh.finish());
        assert_eq!(along.ticks_simulated(), fresh.ticks_simulated());
        assert!(routes(&along) == routes(&fresh), "seed {seed}");
    }
    assert!(4 * quick < slow, "{quick} and {slow}");
}

#[test]
fn a_route_that_has_broken_is_not_believed() {
    let course = Sketch::new("").block([0.0, -32.0, 500.0, 100.0]).goal_on(0.0, 100.0).course();
    let earlier = Search::new(course.clone(), default()).finish().route().unwrap();
    let mut search = Search::new(with_jump(&course, 98.0), default()).along(&earlier);
    assert_eq!(first_verdict(&mut search).0, Verdict::NoRoute);
    assert_eq!(search.route_so_far(), None);
    assert_eq!(search.finish().verdict(), Verdict::NoRoute);
}

#[test]
fn a_route_from_another_level_or_with_no_path_does_no_harm() {
    let mut other = random_level(2, uvec2(24, 14), 0, &default());
    let foreign = add_farthest_goal(&mut other);
    let [mut empty, mut broken] = [foreign.clone(), foreign.clone()];
    empty.path.clear();
    broken.path.fill(Vec2::NAN);
    let course = Sketch::new("").goal_on(100.0, 0.0).course();
    let fresh = routes(&Search::new(course.clone(), default()).finish());
    for earlier in [foreign, empty, broken] {
        assert!(routes(&Search::new(course.clone(), default()).along(&earlier).finish()) == fresh);
    }
}

#[test]
fn a_route_that_the_search_itself_does_not_find_is_kept_with_its_footholds() {
    let mut course = random_level(3, uvec2(60, 14), 0, &default());
    let earlier = add_farthest_goal(&mut course);
    let mut options = SearchOptions::default();
    options.budget = 15_000;
    let fresh = Search::new(course.clone(), options.clone()).finish();
    let along = Search::new(course.clone(), options).along(&earlier).finish();
    assert_eq!([fresh.verdict(), along.verdict()], [Verdict::OutOfBudget, Verdict::Completable]);
    assert!(gets_to_a_goal(&course, &along.route().unwrap().replay.to_string()));
    let count = |reach: &Reach| routes(reach).iter().flatten().count();
    assert!(count(&along) > count(&fresh) + 1 && !along.is_complete());
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads: usize, tolerance: u32| {
        let mut options = SearchOptions::default();
        options.tolerance = tolerance;
        let mut tuning = all_moves();
        tuning.jump.power = JumpPower::Height(40.0);
        let course = random_level(7, uvec2(20, 14), 2, &tuning);
        let Course { solids, zones, actor, rules, .. } = course.clone();
        let game = Game::new(Simulation::of(rules, solids, zones), actor);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let reach = Search::new(course, options).finish();
            let mut checker = Checker::new(game, default());
            (
                routes(&reach),
                reach.ticks_simulated(),
                checker.footholds(),
                checker.ticks_simulated(),
            )
        })
    };
    for tolerance in [0, 1] {
        assert!(on(1, tolerance) == on(3, tolerance));
    }
}
