//! Sections that a game can only lend from inside its locks.

use alloc::{boxed::Box, rc::Rc};

use super::SectionMask;
use super::sections::{SectionProvider, Sections};
use crate::Table;
use crate::query::Fault;
use crate::world::World;

/// A game's store of sections, for [`Table::sections_in`]. It lends a section by a call, so the section
/// may borrow from whatever that call has fetched or locked.
///
/// A reference to a store is a store, and so is a `Box`, an `Rc` or an `Arc`. For several layers, make
/// the store a view that says which mask it lends.
///
/// ```
/// # use blockshapes::{Aabb, SectionMask, SectionReader, SectionStore};
/// # use std::collections::HashMap;
/// # use std::sync::{Arc, Mutex, RwLock};
/// blockshapes::shapes! { mod blocks { block Air = empty; block Stone = cube; } }
/// use blocks::{COLLISION, Stone};
///
/// struct Chunk { states: Vec<u16>, mask: SectionMask }
/// struct Level(Mutex<HashMap<[i32; 3], Arc<RwLock<Chunk>>>>);
///
/// impl SectionStore for Level {
///     fn with_section(&self, position: [i32; 3], reader: impl SectionReader) {
///         let Some(shared) = self.0.lock().unwrap().get(&position).cloned() else { return };
///         let chunk = shared.read().unwrap();
///         reader.read(&chunk.mask, |[x, y, z]| {
///             chunk.states[usize::from(y) << 8 | usize::from(z) << 4 | usize::from(x)].into()
///         });
///     }
/// }
///
/// let rock = Chunk { states: vec![Stone.state() as u16; 4096], mask: SectionMask::uniform(&COLLISION, Stone.state()) };
/// let level = Level(Mutex::new(HashMap::from([([0, -1, 0], Arc::new(RwLock::new(rock)))])));
/// let player = Aabb::from_feet([0.5, 3.0, 0.5], 0.6, 1.8);
/// assert_eq!(COLLISION.sections_in(&level).slide(player, [0.0, -9.0, 0.0])?.delta[1], -3.0);
/// # Ok::<(), blockshapes::QueryError>(())
/// ```
pub trait SectionStore {
    /// Calls [`reader.read`](SectionReader::read) with the section at `position`, which is `cell >> 4`
    /// on each axis. If there is none, it drops the reader.
    ///
    /// A query borrows one section at a time, and may ask for the same one again. If another thread
    /// edits the world meanwhile, the query sees each section as it then is, and still does not panic.
    fn with_section(&self, position: [i32; 3], reader: impl SectionReader);
}

/// What a query wants done with a section of a [`SectionStore`]. It cannot be implemented elsewhere.
pub trait SectionReader: Sealed {
    /// `mask` is that of the section's states, made with the table that is being queried. `state_at`
    /// gives the state at `[x, y, z]`, each from 0 to 15. It must be right for every cell, though it is seldom asked
    /// of air or of cubes.
    fn read(self, mask: &SectionMask, state_at: impl Fn([u8; 3]) -> u32);
}

/// Other crates cannot name this trait, but the Minecraft package calls its methods through a [`SectionReader`].
pub trait Sealed: Sized {
    /// In place of reading a section, makes the queries that run into the section fail with
    /// [`NotLoaded`](crate::QueryError::NotLoaded).
    #[doc(hidden)]
    fn fail_as_not_loaded(self);

    /// In place of reading a section, makes the queries that run into the section fail with
    /// [`WrongMask`](crate::QueryError::WrongMask).
    #[doc(hidden)]
    fn fail_as_wrong_mask(self);
}

macro_rules! stores_behind {
    ($($pointer:ty),*) => {$(
        impl<S: SectionStore + ?Sized> SectionStore for $pointer {
            #[inline]
            fn with_section(&self, position: [i32; 3], reader: impl SectionReader) {
                (**self).with_section(position, reader);
            }
        }
    )*};
}

stores_behind!(&S, Box<S>, Rc<S>);
#[cfg(target_has_atomic = "ptr")]
stores_behind!(alloc::sync::Arc<S>);

/// How the [`Sections`] of [`Table::sections_in`] are found. It is public so that the world can be named.
#[derive(Clone, Copy)]
pub struct InStore<S>(S);

impl Table {
    /// [`Table::sections`], for a game that cannot return a section from a closure: one that fetches an
    /// `Arc` and then takes a lock inside it, say. The world is as fast, and has the same settings.
    #[inline]
    pub fn sections_in<S: SectionStore>(&self, store: S) -> World<'static, Sections<InStore<S>>> {
        Sections::world(self, InStore(store))
    }
}

struct Reader<R>(R);

impl<R: FnOnce(&SectionMask, &dyn Fn([u8; 3]) -> u32)> Sealed for Reader<R> {
    fn fail_as_not_loaded(self) {
        static NOT_LOADED: SectionMask = SectionMask::of_fault(Fault::NotLoaded);
        self.0(&NOT_LOADED, &|_| 0);
    }

    fn fail_as_wrong_mask(self) {
        static WRONG_MASK: SectionMask = SectionMask::of_fault(Fault::WrongMask);
        self.0(&WRONG_MASK, &|_| 0);
    }
}

impl<R: FnOnce(&SectionMask, &dyn Fn([u8; 3]) -> u32)> SectionReader for Reader<R> {
    #[inline(always)]
    fn read(self, mask: &SectionMask, state_at: impl Fn([u8; 3]) -> u32) {
        self.0(mask, &state_at);
    }
}

impl<S: SectionStore> SectionProvider for InStore<S> {
    #[inline(always)]
    fn view_section<R>(
        &self,
        position: [i32; 3],
        missing: &SectionMask,
        mut read: impl FnMut(&SectionMask, &dyn Fn([u8; 3]) -> u32) -> R,
    ) -> R {
        let mut outcome = None;
        let reader = Reader(
            #[inline(always)]
            |mask: &SectionMask, state_at: &dyn Fn([u8; 3]) -> u32| {
                outcome = Some(read(mask, state_at))
            },
        );
        self.0.with_section(position, reader);
        outcome.unwrap_or_else(|| read(missing, &|_| 0))
    }
}
