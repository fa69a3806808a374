use bevy::prelude::*;

use crate::{
    body::{
        carry::CarriedBy, events::JumpKind, launch::Launch, modifier_stack::ModifierStack,
        modifiers::Modifiers, view::BodyView,
    },
    character::{
        Character, Facing,
        abilities::{Abilities, Ability},
        button::ActionButton,
        dispatch::Call,
        intent::Intent,
        mover::{Mover, act::JumpOffer},
        state::CharacterState,
        stopwatch::Stopwatch,
    },
    geometry::cardinal::CardinalDir,
    solid::index::Solids,
    tick::{body_query::BodyQuery, parallel},
    tuning::{jump_phase::JumpPhase, rule_book::RuleBook, rules::Rules},
};

/// What a character has that a plain body does not.
pub(crate) struct CharacterView<'a> {
    pub character: &'a mut CharacterState,
    pub facing: &'a mut Facing,
    pub intent: &'a Intent,
    pub abilities: Abilities,
}

impl<'a> CharacterView<'a> {
    #[inline]
    pub fn mover<'b>(
        self,
        body: &'a mut BodyView<'b>,
        modifiers: &'a Modifiers,
        rules: &'a Rules,
        solids: &'a Solids,
    ) -> Mover<'a, 'b> {
        let Self { character, facing, intent, abilities } = self;
        Mover {
            body,
            character,
            facing,
            intent,
            abilities,
            modifiers,
            rules,
            solids,
            turn: default(),
        }
    }
}

/// Starts and cuts jumps, after any launch and the moves.
#[inline(always)]
pub(crate) fn jump(
    body: &mut BodyView,
    controls: Option<CharacterView>,
    modifiers: &Modifiers,
    rules: &Rules,
    solids: &Solids,
) {
    let launch = body.state.launch.take_if(|_| !body.is_frozen);
    let Some(controls) = controls else {
        return launch.map_or((), |launch| launch.throw(body, rules));
    };
    let mover = &mut controls.mover(body, modifiers, rules, solids);
    if let Some(old) = mover.body.state.events.turned_from {
        turn_with_gravity(mover, old);
    }
    mover.character.presses.note(mover.intent, &rules.tuning.moves);
    limit_momentum(mover.body);
    if mover.body.is_frozen {
        cling(mover);
    } else {
        mover.character.count_tick(mover.is_grounded());
        if let Some(launch) = launch {
            throw(mover, launch);
        }
        read_direction(mover);
        cut(mover);
        mover.update_moves();
        if mover.has_press(ActionButton::JUMP) {
            use_press(mover);
        }
        mover.body.state.is_steered = mover.character.effects.is_steered();
        mover.body.state.is_towed = mover.character.effects.is_towed();
    }
    mover.character.felt = default();
}

/// Ends what the character was doing in its old frame. After a half turn, it faces the same way in
/// the world as before.
#[cold]
fn turn_with_gravity(mover: &mut Mover, old: CardinalDir) {
    mover.character.interrupt();
    mover.face(mover.falls().to_body(old.to_world(vec2(mover.facing(), 0.0))).x);
}

/// Keeps a frozen character on what it holds, as that moves.
#[cold]
fn cling(mover: &mut Mover) {
    let mut velocity = None;
    mover.call_moves(&mut Call::WhileFrozen(&mut velocity));
    mover.body.state.is_towed = velocity.is_some();
    mover.body.state.momentum = velocity.unwrap_or(mover.body.state.momentum);
}

#[cold]
fn throw(mover: &mut Mover, launch: Launch) {
    launch.throw(mover.body, mover.rules);
    mover.body.state.walls = [false; 2];
    let character = &mut *mover.character;
    character.interrupt();
    character.since_launch = Stopwatch::NOW;
    character.control_lock = character.control_lock.max(mover.rules.ticks_in(launch.lock_time));
    if launch.refills {
        character.refill();
    }
}

fn use_press(mover: &mut Mover) {
    let is_on_one_way = mover.grounded().floor().is_some_and(|floor| floor.is_one_way);
    let offer = available_jump(mover);
    if mover.holds_down() && (is_on_one_way || mover.is_holding_on() && offer.is_some()) {
        if mover.is_holding_on() {
            mover.let_go(release_velocity(mover));
        }
        mover.leave_floor();
        mover.character.switch_to(None);
        mover.drop_through(true);
    } else if let Some(offer) = offer {
        start(mover, offer);
    } else {
        return;
    }
    mover.take_press(ActionButton::JUMP);
}

fn available_jump(mover: &Mover) -> Option<JumpOffer> {
    let (character, rules) = (&*mover.character, mover.rules);
    let owner = character.effects.control.map(|control| control.owner);
    let owners_jump = mover.turn.owners_jump.filter(|offer| offer.by == owner);
    let has_air_jump = character.air_jumps_used < rules.tuning.jump.air_jumps
        && mover.abilities.has(Ability::AirJump);
    let plain = |kind| Some(JumpOffer { by: None, kind, speed: None });
    match () {
        () if owners_jump.is_some() || mover.is_holding_on() => owners_jump,
        () if character.since_floor.is_within(0) => plain(JumpKind::Ground),
        () if character.since_floor.is_within(rules.coyote_ticks) => plain(JumpKind::Coyote),
        () if mover.turn.others_jump.is_some() => mover.turn.others_jump,
        () => plain(JumpKind::Air).filter(|_| has_air_jump && !mover.is_controlled()),
    }
}

/// The velocity that a character has by itself, as it leaves what it holds or stands on.
fn release_velocity(mover: &Mover) -> Vec2 {
    if mover.character.effects.is_towed() { Vec2::ZERO } else { mover.own_velocity() }
}

fn start(mover: &mut Mover, offer: JumpOffer) {
    let rules = mover.rules;
    let run_share = (release_velocity(mover).x.abs() / rules.tuning.run.speed).min(1.0);
    let usual = rules.launch_speed + (rules.running_launch_speed - rules.launch_speed) * run_share;
    let launch_speed = offer.speed.unwrap_or(usual) * mover.modifiers.jump_speed;
    mover.leave_floor();
    if mover.is_holding_on() {
        mover.let_go(release_velocity(mover));
    }
    mover.character.switch_to(None);
    mover.character.effects.end_fall();
    match offer.by {
        Some(id) => mover.call_moves(&mut Call::Jumped(id)),
        None if offer.kind == JumpKind::Air => {
            mover.character.air_jumps_used += 1;
            mover.body.state.momentum.y = 0.0;
        }
        None => {}
    }
    let carried = &mut mover.body.state.momentum.y;
    *carried = carried.max(*carried * rules.tuning.ground.keep_sinking);

    // A body that something else has thrown faster keeps that speed, and is not cut.
    let rise = launch_speed + mover.body.state.momentum.y;
    if rise >= mover.body.velocity.y {
        mover.body.velocity.y = rise;
        mover.character.jump = JumpPhase::Held { launch_speed, ticks: 0 };
    }
    mover.body.state.events.jumped = Some(offer.kind);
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
fn read_direction(mover: &mut Mover) {
    let (character, auto_run) = (&mut *mover.character, mover.rules.tuning.run.auto_run);
    character.input = match mover.intent.movement() {
        _ if character.is_locked() => Vec2::ZERO,
        held if auto_run != 0.0 => held.with_x(auto_run),
        held => held,
    };
    if character.steering_lock == 0 && !character.effects.is_steered() {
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
    parallel::for_each_costly(
        &mut bodies,
        #[inline(always)]
        |(mut body, controls, modifiers)| {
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
                body.with_view(
                    #[inline(always)]
                    |body| jump(body, Some(controls), modifiers, rules, &solids),
                );
                facing.set_if_neq(new_facing);
            } else if body.state.launch.is_some() {
                body.with_view(|body| jump(body, None, modifiers, rules, &solids));
            }
        },
    );
}
