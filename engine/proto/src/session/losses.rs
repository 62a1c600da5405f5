//! Tells an update that was lost from one that is only late or repeated.

/// A bit for the newest update and each of the seven before it, set if it has not come.
#[derive(Default)]
pub(super) struct LossCounter(u8);

impl LossCounter {
    /// Takes an update that is `advance` after the newest. Returns whether it is one that had not
    /// come, and how many others are now too late to count.
    pub(super) fn note(&mut self, advance: i8) -> (bool, u64) {
        if advance <= 0 {
            let bit = 1u8.checked_shl(advance.unsigned_abs().into()).unwrap_or(0);
            let was_missing = self.0 & bit != 0;
            self.0 &= !bit;
            return (was_missing, 0);
        }
        let missing = self.0.count_ones() + advance as u32 - 1;
        let shift = advance.min(8);
        self.0 = (u16::from(self.0) << shift | ((1 << shift) - 2)) as u8;
        (true, (missing - self.0.count_ones()).into())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_never_comes_is_lost() {
        let mut gaps = super::LossCounter::default();
        let noted = [3, -1, -1, 0, 8, 127].map(|advance| gaps.note(advance));
        let new = (true, 0);
        let stale = (false, 0);
        assert_eq!(noted, [new, new, stale, stale, (true, 1), (true, 126)]);
    }
}
