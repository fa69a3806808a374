use crate::{crates::assert_no_harm, harness::*};

fn soft(game: &mut Game, x: f32, push: SoftPush) -> Entity {
    let character = game.character(x, 0.0);
    game.insert(character, push);
    character
}

fn sorted_places(game: &Game, crowd: &[Entity]) -> Vec<f32> {
    let mut places: Vec<_> = crowd.iter().map(|&one| game.position(one).x).collect();
    places.sort_by(f32::total_cmp);
    places
}

#[test]
fn two_that_overlap_ease_apart_by_weight_and_then_rest() {
    every_way(|mut game| {
        game.floor();
        let light = soft(&mut game, -2.0, SoftPush::default());
        let heavy = soft(&mut game, 2.0, SoftPush::weighing(3.0));
        let other = game.character(0.0, 0.0);
        game.tick(1);
        assert!((-4.5..-2.1).contains(&game.position(light).x), "{}", game.position(light));
        game.play(1.0);
        assert_near(game.position(light).x, -8.0, 0.02);
        assert_near(game.position(heavy).x, 4.0, 0.02);
        assert_near(game.position(other).x, 0.0, 0.005);
        let rest = [light, heavy].map(|one| game.position(one));
        game.play(0.5);
        assert_eq!([light, heavy].map(|one| game.position(one)), rest);
    });
}

#[test]
fn a_crowd_that_chases_one_spot_stays_spread_out() {
    every_way(|mut game| {
        game.floor();
        let crowd = [0.0; 8].map(|x| soft(&mut game, x, SoftPush::default()));
        game.trace(4.0, |game| {
            for one in crowd {
                game.steer(one, -game.position(one).x.signum(), 0.0);
            }
        });
        let places = sorted_places(&game, &crowd);
        assert!(places.windows(2).all(|pair| pair[1] - pair[0] > 3.0), "{places:?}");
    });
}

#[test]
fn walls_win_over_a_crowd_with_no_room() {
    every_way(|mut game| {
        game.floor();
        game.block([-21.0, 0.0, -20.0, 100.0]);
        game.block([20.0, 0.0, 21.0, 100.0]);
        let weights = [1.0, 1e9, f32::INFINITY, 0.0, -1.0, f32::NAN, 1.0, 1.0];
        let crowd = weights.map(|weight| soft(&mut game, 1.0, SoftPush::weighing(weight)));
        game.trace(2.0, |game| {
            assert!(
                crowd
                    .iter()
                    .all(|&one| game.position(one).x.abs() < 14.005 && game.feet(one) < 0.005)
            );
        });
        assert_no_harm(&game);
    });
}

#[test]
fn one_that_is_frozen_or_minds_no_layer_is_not_moved() {
    for is_frozen in [true, false] {
        every_way(|mut game| {
            game.floor();
            let layers = if is_frozen { Layers::ALL } else { Layers::NONE };
            let firm = soft(&mut game, 0.0, SoftPush::default().giving_way_to(layers));
            if is_frozen {
                game.insert(firm, Frozen);
            }
            let other = soft(&mut game, 3.0, SoftPush::weighing(50.0));
            game.play(1.0);
            assert_near(game.position(firm).x, 0.0, 0.005);
            assert_near(game.position(other).x, 12.0, 0.02);
        });
    }
}

#[test]
fn one_that_walks_into_a_heavier_one_does_not_shake() {
    for push in [
        SoftPush::weighing(16.0),
        SoftPush::weighing(100.0),
        SoftPush::default().giving_way_to(Layers::NONE),
    ] {
        every_way(|mut game| {
            game.floor();
            let (walker, heavy) =
                (soft(&mut game, -31.0, SoftPush::default()), soft(&mut game, 0.0, push));
            game.steer(walker, 1.0, 0.0);
            game.play(1.0);
            let gaps = game.trace(1.0, |game| game.position(heavy).x - game.position(walker).x);
            assert!(
                gaps[0] > 10.0 && gaps.iter().all(|gap| (gap - gaps[0]).abs() < 0.01),
                "{gaps:?}"
            );
        });
    }
}
