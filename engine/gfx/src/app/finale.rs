//! What follows a match: the winner, then the deciding moment, then the table.

const WINNER_S: f64 = 2.5;
/// The deciding moment is replayed at this many ticks a second.
const HIGHLIGHT_PACE: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Act {
    Winner,
    /// This many ticks into it.
    Moment(f64),
    Table,
}

pub(super) struct Finale {
    since: f64,
    is_skipped: bool,
}

impl Finale {
    pub(super) fn new(since: f64) -> Self {
        Self { since, is_skipped: false }
    }

    pub(super) fn skip(&mut self) {
        self.is_skipped = true;
    }

    pub(super) fn act(&self, time: f64, highlight_ticks: f64) -> Act {
        match (time - self.since - WINNER_S) * HIGHLIGHT_PACE {
            _ if self.is_skipped => Act::Table,
            ..0.0 => Act::Winner,
            ticks if ticks < highlight_ticks => Act::Moment(ticks),
            _ => Act::Table,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_comes_first_then_the_moment_once_then_the_table() {
        let mut finale = Finale::new(10.0);
        let acts = [10.0, 13.5, 20.0].map(|time| finale.act(time, 195.0));
        assert_eq!(acts, [Act::Winner, Act::Moment(50.0), Act::Table]);
        assert_eq!(finale.act(13.5, 0.0), Act::Table);
        finale.skip();
        assert_eq!(finale.act(10.0, 195.0), Act::Table);
    }
}
