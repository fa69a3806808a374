//! Adding a game's own moves and buttons, and checking them.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{
    character::{
        button::{ActionButton, DIRECTIONS, HOLD, TAP},
        definition::Move,
        dispatch::Hooks,
        effects::MoveId,
        memory::words_of,
    },
    symbol::Symbol,
    tuning::{
        Tuning,
        file::TOP_LEVEL_KEYS,
        key::{TuningKey, ValueError},
        move_key::MoveTable,
        move_set::{GameTable, MoveSet, TableKind},
        rules::illegal_values,
    },
};

const LONGEST_NAME: usize = 32;

/// Why a move or a button cannot be added to a [`MoveSet`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The name could not be written in a file.
    #[error(
        "`{}` is not a name: use up to {LONGEST_NAME} lower-case letters, digits and underscores, \
         and start with a letter",
        .0.escape_debug()
    )]
    BadName(&'static str),
    /// Another move, table, key or replay word has the name.
    #[error("the name `{0}` is taken; choose another")]
    NameTaken(&'static str),
    /// A default value is outside its key's legal range.
    #[error("the default value of a move is not legal: {0}")]
    BadDefault(ValueError),
    /// This move is one more than [`MoveSet::MAX_MOVES`].
    #[error("`{0}` is one move too many: a game may add {most}", most = MoveSet::MAX_MOVES)]
    TooManyMoves(&'static str),
    /// This button is one more than [`MoveSet::MAX_BUTTONS`].
    #[error("`{0}` is one button too many: a game may add {most}", most = MoveSet::MAX_BUTTONS)]
    TooManyButtons(&'static str),
    /// The moves' memory is more than [`MoveSet::MAX_MEMORY_WORDS`].
    #[error(
        "`{name}` has too much memory: it needs {needs} words, and {left} of {most} are left",
        most = MoveSet::MAX_MEMORY_WORDS
    )]
    #[non_exhaustive]
    TooMuchMemory {
        /// The move.
        name: &'static str,
        /// The words that it needs.
        needs: usize,
        /// The words that the moves before it have left.
        left: usize,
    },
}

impl MoveSet {
    /// The most moves that a game may add.
    pub const MAX_MOVES: usize = u16::BITS as usize;
    /// The most buttons that a game may add.
    pub const MAX_BUTTONS: usize = 8;
    /// The memory that a game's moves share. A number or a `bool` is one word, and an `Option` adds
    /// one. Each move that has any memory takes one more.
    pub const MAX_MEMORY_WORDS: usize = 32;

    /// This set with one more move, and that move's buttons. A move that it has is not added again.
    pub fn with<M: Move>(self) -> Result<Self, MoveError> {
        if self.tables.iter().any(|table| table.values::<M>().is_some()) {
            return Ok(self);
        }
        self.check_names::<M>()?;
        self.check_room::<M>()?;
        let mut set = M::BUTTONS.iter().copied().try_fold(self, Self::with_button)?;
        set.tables.push(GameTable::new(kind_of::<M>()));
        let unscaled = Tuning { moves: set, ..Tuning::default() };
        let illegal = illegal_values(&unscaled).next();
        illegal.map_or(Ok(unscaled.moves), |(_, error)| Err(MoveError::BadDefault(error)))
    }

    /// This set with one more button, unless it has that one.
    pub fn with_button(mut self, button: ActionButton) -> Result<Self, MoveError> {
        let name = check_name(button.name())?;
        if self.buttons().any(|known| known == button) {
            return Ok(self);
        }
        let is_replay_word =
            DIRECTIONS.contains(&name) || [TAP, HOLD].iter().any(|prefix| name.starts_with(prefix));
        if is_replay_word {
            return Err(MoveError::NameTaken(name));
        }
        if self.buttons.len() >= Self::MAX_BUTTONS {
            return Err(MoveError::TooManyButtons(name));
        }
        self.buttons.push(Symbol(name));
        Ok(self)
    }

    /// Every button: the built-in ones, and then the game's own.
    pub fn buttons(&self) -> impl Iterator<Item = ActionButton> + Clone + '_ {
        ActionButton::BUILT_IN.into_iter().chain(self.game_buttons())
    }

    #[inline]
    pub(crate) fn game_buttons(&self) -> impl Iterator<Item = ActionButton> + Clone + '_ {
        self.buttons.iter().map(|name| ActionButton::new(name.0))
    }

    fn check_names<M: Move>(&self) -> Result<(), MoveError> {
        let tables = TuningKey::all().iter().map(TuningKey::table);
        let mut taken = tables.chain(TOP_LEVEL_KEYS).chain(self.abilities());
        let id = MoveId::of(check_name(M::NAME)?);
        if taken.any(|name| MoveId::of(name) == id) {
            return Err(MoveError::NameTaken(M::NAME));
        }
        for (place, key) in M::KEYS.iter().enumerate() {
            let name = check_name(key.name)?;
            if name == "enabled" || M::KEYS[..place].iter().any(|other| other.name == name) {
                return Err(MoveError::NameTaken(name));
            }
        }
        Ok(())
    }

    fn check_room<M: Move>(&self) -> Result<(), MoveError> {
        let hooks = self.tables.iter().filter_map(Hooks::in_table);
        let used: usize = hooks.map(|hooks| hooks.memory_words).sum();
        let (needs, left) = (words_of::<M>(), Self::MAX_MEMORY_WORDS.saturating_sub(used));
        match () {
            () if self.tables.len() >= Self::MAX_MOVES => Err(MoveError::TooManyMoves(M::NAME)),
            () if needs > left => Err(MoveError::TooMuchMemory { name: M::NAME, needs, left }),
            () => Ok(()),
        }
    }
}

impl Tuning {
    /// Adds a game's own move, as [`Self::with_moves`] does for a set of them.
    pub fn with_move<M: Move>(self) -> Result<Self, MoveError> {
        let moves = self.moves.clone().with::<M>()?;
        Ok(self.with_moves(&moves))
    }

    /// The values of one of the game's own moves, if it has that move.
    pub fn get<M: Move>(&self) -> Option<&M> {
        self.moves.tables.iter().find_map(GameTable::values)
    }

    /// The values of one of the game's own moves, to change. `None` if it lacks that move.
    pub fn get_mut<M: Move>(&mut self) -> Option<&mut M> {
        self.moves.table_mut::<M>()?.values_mut()
    }
}

fn check_name(name: &'static str) -> Result<&'static str, MoveError> {
    let is_name = name.len() <= LONGEST_NAME
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
    if is_name { Ok(name) } else { Err(MoveError::BadName(name)) }
}

/// Made once for each type, as keys live for as long as the program.
fn kind_of<M: Move>() -> &'static TableKind {
    static KINDS: Mutex<BTreeMap<TypeId, &TableKind>> = Mutex::new(BTreeMap::new());
    let mut kinds = KINDS.lock().unwrap_or_else(PoisonError::into_inner);
    kinds.entry(TypeId::of::<M>()).or_insert_with(|| {
        let label = M::NAME[..1].to_uppercase() + &M::NAME[1..].replace('_', " ");
        let table = MoveTable { name: M::NAME, label: label.leak(), help: M::HELP, keys: M::KEYS };
        let keys = table.tuning_keys(
            |tuning| Some(&mut tuning.moves.table_mut::<M>()?.enabled),
            Tuning::get_mut::<M>,
        );
        let hooks: Box<dyn Any + Send + Sync> = Box::new(Hooks::of::<M>());
        let defaults = (Arc::new(M::default()) as _, M::TILE_SIZE);
        Box::leak(Box::new(TableKind { name: M::NAME, keys, defaults, hooks }))
    })
}
