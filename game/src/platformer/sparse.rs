//! Leaves out of a state what is not in use.

/// For `skip_serializing_if`. A field that is left out while it has its default costs no bytes, and
/// does not change the checksums of replays that were recorded before it was added.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
