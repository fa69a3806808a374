//! Calls each move in turn: the built-in ones directly, and a game's own through a pointer.

use bevy::prelude::*;

use crate::{
    character::{
        definition::Move,
        effects::{Effects, MoveId},
        hints::{ActiveMove, SearchHints},
        memory::words_of,
        mover::Mover,
        moves::{built_ins_feel_walls, call_built_ins},
    },
    tuning::{Tuning, move_set::GameTable},
};

/// Which function of the moves to call.
pub(crate) enum Call<'a> {
    Update,
    Jumped(MoveId),
    WhileFrozen(&'a mut Option<Vec2>),
    Hints(&'a mut SearchHints),
    List(&'a mut Vec<ActiveMove>),
}

/// What the tick needs of a game's move, whose type it does not know.
pub(super) struct Hooks {
    pub call: fn(&GameTable, u16, &mut Mover, &mut Call),
    pub feels_walls: bool,
    pub memory_words: usize,
}

impl Hooks {
    pub fn of<M: Move>() -> Self {
        Self {
            call: call_game_move::<M>,
            feels_walls: M::FEELS_WALLS,
            memory_words: words_of::<M>(),
        }
    }

    pub fn in_table(table: &GameTable) -> Option<&'static Self> {
        table.kind.hooks.downcast_ref()
    }
}

/// Whether any move that is on asks for walls.
#[inline]
pub(crate) fn feels_walls(tuning: &Tuning) -> bool {
    let feels = |table| Hooks::in_table(table).is_some_and(|hooks| hooks.feels_walls);
    built_ins_feel_walls(tuning)
        || tuning.moves.tables.iter().any(|table| table.enabled && feels(table))
}

impl Mover<'_, '_> {
    /// Starts, continues and ends every move.
    #[inline]
    pub(crate) fn update_moves(&mut self) {
        self.character.effects = Effects { control: self.character.effects.control, ..default() };
        self.body.state.corner_nudge = 0.0;
        self.notice_new_size();
        self.call_moves(&mut Call::Update);
        // The move that has control may have been taken out of the tuning.
        self.end_lapsed_control();
        self.apply_size();
        self.remember_wall();
    }

    #[inline(always)]
    pub(crate) fn call_moves(&mut self, call: &mut Call) {
        call_built_ins(self, call);
        let tables = self.rules.tuning.moves.tables.iter();
        for (table, place) in tables.zip(0..u16::BITS) {
            if let Some(hooks) = Hooks::in_table(table) {
                (hooks.call)(table, 1 << place, self, call);
            }
        }
    }
}

fn call_game_move<M: Move>(table: &GameTable, refill_bit: u16, mover: &mut Mover, call: &mut Call) {
    let Some(values) = table.values::<M>() else { return };
    let old = mover.character.game.load::<M>();
    let mut memory = old;
    if mover.character.refills_due & refill_bit != 0 {
        mover.character.refills_due &= !refill_bit;
        M::refill(&mut memory);
    }
    let is_on = table.enabled && mover.abilities.has_game_move(M::NAME);
    call_move(values, is_on, &mut memory, mover, call);
    if memory != old {
        mover.character.game.store::<M>(memory);
    }
}

#[inline(always)]
pub(super) fn call_move<M: Move>(
    values: &M,
    is_on: bool,
    memory: &mut M::Memory,
    mover: &mut Mover,
    call: &mut Call,
) {
    let id = const { MoveId::of(M::NAME) };
    let has_control = mover.character.effects.is_controlled_by(id);
    if !is_on && !has_control && *memory == default() {
        return;
    }
    (mover.turn.id, mover.turn.name) = (id, M::NAME);
    match call {
        Call::Update => {
            if is_on {
                values.update(mover, memory)
            } else {
                values.wind_down(mover, memory)
            }
            mover.end_turn();
        }
        Call::Jumped(by) if *by == id => values.jumped(mover, memory),
        Call::WhileFrozen(velocity) if has_control => {
            **velocity = values.while_frozen(mover, memory)
        }
        Call::Hints(hints) if is_on => {
            hints.asked = id;
            if has_control {
                hints.keep_apart(u32::MAX);
            }
            values.search_hints(mover, memory, hints);
        }
        Call::List(list) if is_on => list.push(ActiveMove::of(values, mover)),
        _ => {}
    }
}
