//! A value that the clones of a map share until one of them changes it.
//!
//! A target with no atomic pointers has no `Arc`, and an `Rc` would keep the map from being `Send` and `Sync`. There a clone copies.

#[cfg(not(target_has_atomic = "ptr"))]
pub(super) use alloc::boxed::Box as Shared;
#[cfg(target_has_atomic = "ptr")]
pub(super) use alloc::sync::Arc as Shared;

/// The value, which is copied first if another map has it too.
#[inline]
pub(super) fn unshare<T: Clone>(shared: &mut Shared<T>) -> &mut T {
    #[cfg(target_has_atomic = "ptr")]
    return Shared::make_mut(shared);
    #[cfg(not(target_has_atomic = "ptr"))]
    return shared;
}
