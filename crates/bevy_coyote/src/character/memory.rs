//! What a move remembers, kept as plain words inside the character.

use bevy::prelude::*;

use crate::{
    character::{definition::Move, effects::MoveId, stopwatch::Stopwatch},
    tuning::move_set::MoveSet,
};

/// What a [`Move`] remembers for each character. It is kept in
/// [`CharacterState`](crate::CharacterState), so it is saved and rolled back with that.
///
/// `()`, `bool`, `u32`, `i32`, `f32`, `Vec2` and [`Stopwatch`] have this trait, and so do options,
/// arrays and tuples of them. For a struct, list its fields:
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::moves::*};
/// #[derive(Clone, Copy, Default, PartialEq)]
/// struct Rope {
///     anchor: Vec2,
///     length: f32,
/// }
///
/// impl MoveMemory for Rope {
///     fn fields(&mut self, fields: &mut MemoryFields) {
///         fields.add(&mut self.anchor).add(&mut self.length);
///     }
/// }
/// ```
pub trait MoveMemory: Copy + Default + PartialEq + 'static {
    /// Adds every field, always in the same order. A field that is left out is forgotten.
    fn fields(&mut self, fields: &mut MemoryFields);
}

/// Reads or writes the fields of a [`MoveMemory`].
#[derive(Debug)]
pub struct MemoryFields {
    words: [u32; MoveSet::MAX_MEMORY_WORDS],
    count: usize,
    is_loading: bool,
}

impl MemoryFields {
    /// Adds one field.
    pub fn add(&mut self, field: &mut impl MoveMemory) -> &mut Self {
        field.fields(self);
        self
    }

    fn saving(mut memory: impl MoveMemory) -> Self {
        let mut fields = Self { words: default(), count: 0, is_loading: false };
        memory.fields(&mut fields);
        fields
    }

    fn swap(&mut self, own: u32) -> u32 {
        self.count += 1;
        match self.words.get_mut(self.count - 1) {
            Some(word) if self.is_loading => return *word,
            Some(word) => *word = own,
            None => {}
        }
        own
    }

    fn saved(&self) -> &[u32] {
        &self.words[..self.count.min(self.words.len())]
    }
}

/// The words that a move takes in a [`GameMemory`], with its header.
pub(crate) fn words_of<M: Move>() -> usize {
    let count = MemoryFields::saving(M::Memory::default()).count;
    count + usize::from(count > 0)
}

/// For each word, a number that is the same for values of about the same size.
pub(crate) fn magnitudes(memory: impl MoveMemory) -> impl Iterator<Item = u32> {
    const LONGEST_COUNT: u32 = 255;
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let MemoryFields { words, count, .. } = MemoryFields::saving(memory);
    words.into_iter().take(count).map(|word| match word >> FRACTION_BITS {
        0 => word.min(LONGEST_COUNT).leading_zeros(),
        sign_and_exponent => sign_and_exponent,
    })
}

macro_rules! one_word {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl MoveMemory for $type {
            fn fields(&mut self, fields: &mut MemoryFields) {
                *self = $from(fields.swap($to(*self)));
            }
        }
    )*};
}

one_word! {
    u32: u32::from, u32::from;
    i32: i32::cast_unsigned, u32::cast_signed;
    f32: f32::to_bits, f32::from_bits;
    bool: u32::from, |word| word != 0;
    Stopwatch: |Stopwatch(ticks)| ticks, Stopwatch;
}

macro_rules! tuples {
    ($(($($place:tt $type:ident),*))*) => {$(
        impl<$($type: MoveMemory),*> MoveMemory for ($($type,)*) {
            fn fields(&mut self, _fields: &mut MemoryFields) {
                $(_fields.add(&mut self.$place);)*
            }
        }
    )*};
}

tuples! { () (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D) }

impl MoveMemory for Vec2 {
    fn fields(&mut self, fields: &mut MemoryFields) {
        fields.add(&mut self.x).add(&mut self.y);
    }
}

impl<T: MoveMemory> MoveMemory for Option<T> {
    fn fields(&mut self, fields: &mut MemoryFields) {
        let (mut is_some, mut value) = (self.is_some(), self.unwrap_or_default());
        fields.add(&mut is_some).add(&mut value);
        *self = is_some.then_some(value);
    }
}

impl<T: MoveMemory, const N: usize> MoveMemory for [T; N]
where
    Self: Default,
{
    fn fields(&mut self, fields: &mut MemoryFields) {
        self.iter_mut().for_each(|item| item.fields(fields));
    }
}

/// The memory of the game's moves. Each that is not at its default has a header, which is its id
/// and its length, and then its words. They are in the order of their ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GameMemory([u32; MoveSet::MAX_MEMORY_WORDS]);

impl GameMemory {
    pub fn load<M: Move>(&self) -> M::Memory {
        let mut memory = M::Memory::default();
        let place = self.place_of(const { MoveId::of(M::NAME) });
        if let Some(saved) = self.0[place].get(1..) {
            let mut fields = MemoryFields { words: default(), count: 0, is_loading: true };
            fields.words[..saved.len()].copy_from_slice(saved);
            memory.fields(&mut fields);
        }
        memory
    }

    pub fn store<M: Move>(&mut self, memory: M::Memory) {
        let (id, fields) = (const { MoveId::of(M::NAME) }, MemoryFields::saving(memory));
        let (place, end) = (self.place_of(id), self.entries().last().map_or(0, |last| last.end));
        let header = [id.0 | fields.saved().len() as u32];
        let is_kept = memory != M::Memory::default() && fields.count > 0;
        let entry = header.iter().chain(fields.saved()).filter(|_| is_kept);
        let mut words = self.0[..place.start].iter().chain(entry).chain(&self.0[place.end..end]);
        let new = std::array::from_fn(|_| words.next().copied().unwrap_or(0));
        // Only what is left of another tuning's moves can overfill it.
        self.0 = if words.next().is_none() { new } else { default() };
    }

    /// Where a move's entry is, or would go.
    fn place_of(&self, id: MoveId) -> std::ops::Range<usize> {
        let mut end = 0;
        for entry in self.entries() {
            match (self.0[entry.start] & !0xff).cmp(&id.0) {
                std::cmp::Ordering::Less => end = entry.end,
                std::cmp::Ordering::Equal => return entry,
                std::cmp::Ordering::Greater => break,
            }
        }
        end..end
    }

    fn entries(&self) -> impl Iterator<Item = std::ops::Range<usize>> + '_ {
        let at = |start: usize| {
            let length = (self.0.get(start)? & 0xff) as usize;
            (length > 0).then(|| start..self.0.len().min(start + 1 + length))
        };
        std::iter::successors(at(0), move |entry| at(entry.end))
    }
}
