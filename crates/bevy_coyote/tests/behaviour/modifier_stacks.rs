use crate::harness::*;

const BOOTS: Modifiers = Modifiers::NONE.with_run_speed(1.5);
const WATER: Modifiers = Modifiers::NONE.with_run_speed(0.5).with_jump_speed(0.5);

#[test]
fn leaving_water_does_not_cancel_a_power_up() {
    every_frame(|mut game| {
        let (character, lake) = (game.standing_character(), game.spawn(()));
        game.insert(character, ModifierStack::default());
        game.steer(character, 1.0, 0.0);
        let mut top_speed = |change: &dyn Fn(&mut ModifierStack)| {
            change(game.edit(character));
            game.play(1.0);
            game.velocity(character).x
        };
        assert_eq!(top_speed(&|stack| stack.set("boots", BOOTS)), 300.0);
        assert_eq!(top_speed(&|stack| stack.set(lake, WATER)), 150.0);
        assert_eq!(top_speed(&|stack| stack.set(lake, WATER)), 150.0, "a source counts once");
        assert_eq!(top_speed(&|stack| assert_eq!(stack.remove(lake), Some(WATER))), 300.0);
        assert_eq!(top_speed(&|stack| assert_eq!(stack.remove(lake), None)), 300.0);
    });
}

#[test]
fn a_stack_applies_with_the_bodys_own_modifiers_in_the_app_and_in_a_copy() {
    every_frame(|mut game| {
        let (stacked, plain) = (game.standing_character(), game.character(0.0, 0.0));
        let mut stack = ModifierStack::default();
        let water = WATER.with_gravity(0.5).with_max_fall_speed(0.1).with_drag(1.0);
        stack.set("water", water);
        game.insert(stacked, (BOOTS, stack));
        game.insert(plain, BOOTS * water);
        for character in [stacked, plain] {
            game.steer(character, 1.0, 0.0);
            game.hold_jump(character, true);
        }
        game.trace(1.0, |game| assert_eq!(game.position(stacked), game.position(plain)));
        let copy = Actor::from_entity(game.app.world().entity(stacked)).unwrap();
        assert_eq!(copy.modifiers, BOOTS * water);
    });
}

#[test]
fn modifiers_scale_braking_and_air_control() {
    every_way(|mut game| {
        let (sliding, usual) = (game.standing_character(), game.character(0.0, 0.0));
        let (drifting, steering) = (game.character(0.0, 900.0), game.character(0.0, 900.0));
        game.insert(sliding, Modifiers::NONE.with_braking(0.25));
        game.insert(drifting, Modifiers::NONE.with_air_control(0.5));
        for character in [sliding, usual] {
            game.set_velocity(character, 200.0, 0.0);
        }
        for character in [drifting, steering] {
            game.steer(character, 1.0, 0.0);
        }
        game.tick(2);
        let lost = |character| 200.0 - game.velocity(character).x;
        assert!(lost(usual) > 10.0 && game.velocity(steering).x > 10.0);
        assert_near(lost(sliding), 0.25 * lost(usual), 0.01);
        assert_near(game.velocity(drifting).x, 0.5 * game.velocity(steering).x, 0.01);
    });
}
