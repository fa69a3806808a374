use bevy::prelude::*;

use crate::{
    Abilities, Ability, CarriedBy, Character, CharacterState, Facing, Intent, JumpKind,
    ModifierStack, Modifiers, Rules, Solids,
    character::{Action, JumpPhase, Stopwatch},
    moves::{Mover, wall_jump},
    parallel,
    tuning::rule_book::RuleBook,
    view::{BodyQuery, BodyView},
};

/// What a character has that a plain body does not.
pub(crate) struct CharacterView<'a> {
    pub character: &'a mut CharacterState,
    pub facing: &'a mut Facing,
    pub intent: &'a Intent,
    pub abilities: Abilities,
}

/// Starts and cuts jumps, after any launch and the other moves.
#[inline]
pub(crate) fn jump(
    body: &mut BodyView,
    controls: Option<CharacterView>,
    modifiers: &Modifiers,
    rules: &Rules,
    solids: &Solids,
) {
    let launch = body.state.launch.take_if(|_| !body.is_frozen);
    let Some(CharacterView { character, facing, intent, abilities }) = controls else {
        return launch.map_or((), |launch| launch.throw(body, None, rules));
    };
    let mover = &mut Mover { body, character, facing, intent, abilities, modifiers, rules, solids };
    note_presses(mover.character, intent);
    limit_momentum(mover.body);
    if mover.body.is_frozen {
        return mover.cling();
    }
    count_ticks(mover.character, mover.body.grounded.is_grounded());
    if let Some(launch) = launch {
        launch.throw(mover.body, Some(mover.character), rules);
    }

    read_direction(mover);
    cut(mover);
    mover.update_moves();
    if mover.character.since_jump_press.is_within(rules.buffer_ticks)
        && !mover.character.is_locked()
    {
        use_press(mover);
    }
    mover.body.state.is_dashing = mover.character.is_dashing();
    mover.body.state.is_towed = matches!(mover.character.action, Action::Ledge(_));
}

fn use_press(mover: &mut Mover) {
    let is_on_one_way = mover.body.grounded.floor().is_some_and(|floor| floor.is_one_way);
    let is_on_ladder = mover.character.action == Action::Ladder;
    if mover.holds_down() && (is_on_one_way || is_on_ladder) {
        if is_on_ladder {
            mover.let_go(mover.own_velocity());
        }
        mover.leave_floor();
        mover.character.switch_to(Action::None);
        mover.body.state.is_dropping = true;
    } else if let Some(kind) = available_jump(mover) {
        start(mover, kind);
    } else {
        return;
    }
    mover.character.since_jump_press = Stopwatch::NEVER;
}

fn available_jump(mover: &Mover) -> Option<JumpKind> {
    let (character, rules) = (&*mover.character, mover.rules);
    let has_air_jump =
        mover.can(character.air_jumps_used < rules.tuning.jump.air_jumps, Ability::AirJump);
    match character.action {
        Action::Ladder => Some(JumpKind::Ladder),
        Action::Ledge(grip) => grip.is_hanging().then_some(JumpKind::Ledge),
        _ if character.since_floor.is_within(0) => Some(JumpKind::Ground),
        _ if character.since_floor.is_within(rules.coyote_ticks) => Some(JumpKind::Coyote),
        _ if wall_jump::is_available(mover) => Some(JumpKind::Wall),
        Action::Dash { .. } => None,
        Action::None => has_air_jump.then_some(JumpKind::Air),
    }
}

fn start(mover: &mut Mover, kind: JumpKind) {
    let rules = mover.rules;
    let run_speed = if kind == JumpKind::Ledge { 0.0 } else { mover.own_velocity().x.abs() };
    let run_share = (run_speed / rules.tuning.run.speed).min(1.0);
    let mut launch_speed =
        rules.launch_speed + (rules.running_launch_speed - rules.launch_speed) * run_share;
    mover.leave_floor();
    mover.character.switch_to(Action::None);
    match kind {
        JumpKind::Wall => launch_speed = wall_jump::kick(mover),
        JumpKind::Ledge => mover.let_go(Vec2::ZERO),
        JumpKind::Ladder => {
            mover.let_go(mover.own_velocity());
            mover.character.has_left_ladder = true;
        }
        JumpKind::Air => {
            mover.character.air_jumps_used += 1;
            mover.body.state.momentum.y = 0.0;
        }
        _ => {}
    }
    launch_speed *= mover.modifiers.jump_speed;
    let carried = &mut mover.body.state.momentum.y;
    *carried = carried.max(*carried * rules.tuning.ground.keep_sinking);

    // A body that something else has thrown faster keeps that speed, and is not cut.
    let rise = launch_speed + mover.body.state.momentum.y;
    if rise >= mover.body.velocity.y {
        mover.body.velocity.y = rise;
        mover.character.jump = JumpPhase::Held { launch_speed, ticks: 0 };
    }
    (mover.character.is_fast_falling, mover.character.is_wall_sliding) = (false, false);
    mover.body.state.events.jumped = Some(kind);
}

/// Shortens a jump whose button is let go, and ends one that is past its apex.
#[inline]
fn cut(mover: &mut Mover) {
    let (tuning, rise) = (&mover.rules.tuning.jump, &mut mover.body.velocity.y);
    mover.character.jump = match mover.character.jump {
        JumpPhase::Held { launch_speed, .. } if !mover.intent.jump_held() => {
            if tuning.cut < 1.0 {
                *rise = rise.min(launch_speed * tuning.cut + mover.body.state.momentum.y);
            }
            if *rise > 0.0 { JumpPhase::Released } else { JumpPhase::None }
        }
        JumpPhase::Held { launch_speed, ticks } if *rise > -launch_speed * tuning.apex_zone => {
            JumpPhase::Held { launch_speed, ticks: ticks.saturating_add(1) }
        }
        JumpPhase::Released if *rise > 0.0 => JumpPhase::Released,
        _ => JumpPhase::None,
    };
}

/// If the game has slowed the body, the speed kept from a floor must not bring it back up.
#[inline]
fn limit_momentum(body: &mut BodyView) {
    let speed = body.velocity.x;
    if speed != body.state.last_speed {
        body.state.momentum.x = body.state.momentum.x.max(speed.min(0.0)).min(speed.max(0.0));
    }
}

#[inline]
fn note_presses(character: &mut CharacterState, intent: &Intent) {
    let note = |since: &mut Stopwatch, is_pressed: bool| {
        if is_pressed { *since = Stopwatch::NOW } else { since.tick() }
    };
    note(&mut character.since_jump_press, intent.jump_pressed());
    note(&mut character.since_dash_press, intent.dash_pressed());
}

#[inline]
fn count_ticks(character: &mut CharacterState, is_grounded: bool) {
    character.since_floor.tick();
    character.since_wall.tick();
    character.since_dash.tick();
    character.since_launch.tick();
    character.steering_lock = character.steering_lock.saturating_sub(1);
    character.control_lock = character.control_lock.saturating_sub(1);
    if is_grounded {
        (character.since_floor, character.jump, character.steering_lock) =
            (Stopwatch::NOW, JumpPhase::None, 0);
        character.refill();
    }
}

#[inline]
fn read_direction(mover: &mut Mover) {
    let (character, auto_run) = (&mut *mover.character, mover.rules.tuning.run.auto_run);
    character.input = match mover.intent.movement() {
        _ if character.is_locked() => Vec2::ZERO,
        held if auto_run != 0.0 => held.with_x(auto_run),
        held => held,
    };
    if character.steering_lock == 0 && !character.is_dashing() {
        mover.facing.turn_to(character.input.x);
    }
}

type CharacterQuery = (
    &'static Character,
    &'static mut CharacterState,
    &'static mut Facing,
    &'static Intent,
    Option<&'static Abilities>,
);

pub(crate) fn system(
    book: RuleBook,
    solids: Res<Solids>,
    mut bodies: Query<
        (BodyQuery, Option<CharacterQuery>, (Option<&Modifiers>, Option<&ModifierStack>)),
        Without<CarriedBy>,
    >,
) {
    parallel::for_each(&mut bodies, |(mut body, controls, modifiers)| {
        let (rules, modifiers) =
            (book.of(body.own_rules), &Modifiers::of(modifiers.0, modifiers.1));
        if let Some((_, mut character, mut facing, intent, abilities)) = controls {
            let (mut new_facing, abilities) = (*facing, abilities.copied().unwrap_or_default());
            let controls = CharacterView {
                character: &mut character,
                facing: &mut new_facing,
                intent,
                abilities,
            };
            body.with_view(|body| jump(body, Some(controls), modifiers, rules, &solids));
            facing.set_if_neq(new_facing);
        } else if body.state.launch.is_some() {
            body.with_view(|body| jump(body, None, modifiers, rules, &solids));
        }
    });
}
