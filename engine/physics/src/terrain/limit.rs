//! How large a terrain may be if it is to change.

use crate::geometry::Vec2;

/// The most cells in a terrain that changes, so that a late joiner's snapshot can hold them all.
pub const MAX_CHANGING_CELLS: usize = 1 << 20;

/// A terrain has too many cells to be changed or kept in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a terrain that can change has at most {MAX_CHANGING_CELLS} cells, and not {} by {}",
    .0.x, .0.y
)]
pub struct TooLarge(Vec2);

impl TooLarge {
    /// Checks a terrain's columns and rows.
    pub(super) fn check(size: Vec2) -> Result<(), Self> {
        let [columns, rows] = [size.x, size.y].map(|side| u64::from(side.cast_unsigned()).max(1));
        if columns * rows <= MAX_CHANGING_CELLS as u64 { Ok(()) } else { Err(Self(size)) }
    }
}
