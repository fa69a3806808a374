//! An `inventory` that collects nothing.
//!
//! Bevy's crates list every `Reflect` type with `inventory`, even when the feature `reflect_auto_register` is
//! off and nothing reads the list. The linker must then keep all of their reflection code.

#![no_std]

#[macro_export]
macro_rules! collect {
    ($($ignored:tt)*) => {};
}

#[macro_export]
macro_rules! submit {
    ($($ignored:tt)*) => {};
}

/// Bevy writes `inventory::iter::<T>` as a value, which only a variant can be.
pub use Nothing::Empty as iter;

pub enum Nothing<T> {
    Empty,
    Never(core::marker::PhantomData<T>),
}

impl<T: 'static> IntoIterator for Nothing<T> {
    type Item = &'static T;
    type IntoIter = core::iter::Empty<&'static T>;

    fn into_iter(self) -> Self::IntoIter {
        core::iter::empty()
    }
}
