//! How a level reads a server's storage.

use alloc::{boxed::Box, rc::Rc};

use super::Masks;

/// A server's own storage of blocks, for a [`Level`](crate::Level). [`ChunkMap`](crate::ChunkMap) is a ready-made one.
/// A reference to one is one too, and so is a `Box`, an `Rc` or an `Arc`.
///
/// A section is lent by a call, so the section may borrow from whatever that call has fetched or locked. A level
/// borrows one section at a time, and calls nothing of yours meanwhile but the function that reads a state.
///
/// ```
/// use std::collections::HashMap;
/// use std::sync::RwLock;
/// use blockshapes_minecraft::v26_1::{Stone, VERSION};
/// use blockshapes_minecraft::{Body, ChunkReader, Chunks, Level, Masks};
///
/// struct Section { states: Vec<u16>, masks: Masks }
/// /// Each column has its sections from y = -64 up.
/// struct Columns(HashMap<[i32; 2], RwLock<Vec<Section>>>);
///
/// impl Chunks for Columns {
///     fn with_section(&self, [x, y, z]: [i32; 3], reader: impl ChunkReader) {
///         let Some(column) = self.0.get(&[x, z]) else { return };
///         if let Some(section) = column.read().unwrap().get((y + 4) as usize) {
///             reader.read(&section.masks, |[x, y, z]| {
///                 section.states[usize::from(y) << 8 | usize::from(z) << 4 | usize::from(x)].into()
///             });
///         }
///     }
///
///     fn is_loaded(&self, column: [i32; 2]) -> bool {
///         self.0.contains_key(&column)
///     }
/// }
///
/// let rock = Section { states: vec![Stone.state() as u16; 4096], masks: Masks::uniform(&VERSION, Stone.state()) };
/// let columns = Columns(HashMap::from([([0, 0], RwLock::new(vec![rock]))]));
/// let mut zombie = Body::new([8.0, -45.0, 8.0], 0.6, 1.95);
/// let moved = Level::new(&VERSION, &columns).move_body(&mut zombie, [0.0, -3.9, 0.0], &[])?;
/// assert_eq!((zombie.position[1], moved.fell), (-48.0, 3.0));
/// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
/// ```
pub trait Chunks {
    /// Calls [`reader.read`](ChunkReader::read) with the section at `position`, which is `cell >> 4` on each axis. If
    /// there is none, it drops the reader.
    ///
    /// A level may ask for the same section again. If another thread edits the world meanwhile, the level sees each
    /// section as it then is, and still does not panic.
    fn with_section(&self, position: [i32; 3], reader: impl ChunkReader);

    /// Is the column of sections at `[x >> 4, z >> 4]` loaded? It is asked only where a section is missing. A missing
    /// section of a loaded column is air, as the void and the sky are.
    fn is_loaded(&self, column: [i32; 2]) -> bool;
}

/// What a level wants done with a section of [`Chunks`]. It cannot be implemented elsewhere.
pub trait ChunkReader: Sealed {
    /// `masks` are those of the section's states, and `state_at` gives the state at `[x, y, z]`, each from 0 to 15.
    fn read(self, masks: &Masks, state_at: impl Fn([u8; 3]) -> u32);
}

pub trait Sealed {}

macro_rules! chunks_behind {
    ($($pointer:ty),*) => {$(
        impl<C: Chunks + ?Sized> Chunks for $pointer {
            #[inline]
            fn with_section(&self, position: [i32; 3], reader: impl ChunkReader) {
                (**self).with_section(position, reader);
            }

            #[inline]
            fn is_loaded(&self, column: [i32; 2]) -> bool {
                (**self).is_loaded(column)
            }
        }
    )*};
}

chunks_behind!(&C, Box<C>, Rc<C>);
#[cfg(target_has_atomic = "ptr")]
chunks_behind!(alloc::sync::Arc<C>);

/// A section that is lent.
#[derive(Clone, Copy)]
pub(super) struct Lent<'a> {
    pub(super) masks: &'a Masks,
    pub(super) state_at: &'a dyn Fn([u8; 3]) -> u32,
}

impl Lent<'_> {
    /// The state of a cell of this section. The version may lack it.
    #[inline]
    pub(super) fn state(&self, [x, y, z]: [i32; 3]) -> u32 {
        (self.state_at)([x as u8 % 16, y as u8 % 16, z as u8 % 16])
    }
}

/// A function, as a reader.
pub(super) struct Reader<F>(pub(super) F);

impl<F> Sealed for Reader<F> {}

impl<F: FnOnce(Lent<'_>)> ChunkReader for Reader<F> {
    #[inline]
    fn read(self, masks: &Masks, state_at: impl Fn([u8; 3]) -> u32) {
        self.0(Lent {
            masks,
            state_at: &state_at,
        });
    }
}
