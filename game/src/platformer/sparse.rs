//! Leaves out of a state what is not in use.

/// Play that uses nothing newer then has the first release's form, so its replays verify and it costs
/// no more bytes.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
