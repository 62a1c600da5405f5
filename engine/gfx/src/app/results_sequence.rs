//! What follows a match: the winner, then the deciding moment, then the table.

const WINNER_S: f64 = 2.5;
/// The deciding moment is replayed at this many ticks a second.
const HIGHLIGHT_PACE: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ResultsStep {
    Winner,
    /// The deciding moment, this many ticks after its start.
    Moment(f64),
    Table,
}

pub(super) struct ResultsSequence {
    since: f64,
    is_skipped: bool,
    has_moment: bool,
}

impl ResultsSequence {
    pub(super) fn new(since: f64) -> Self {
        Self { since, is_skipped: false, has_moment: true }
    }

    pub(super) fn skip(&mut self) {
        self.is_skipped = true;
    }

    pub(super) fn leave_out_the_moment(&mut self) {
        self.has_moment = false;
    }

    pub(super) fn step(&self, time: f64, highlight_ticks: f64) -> ResultsStep {
        match (time - self.since - WINNER_S) * HIGHLIGHT_PACE {
            _ if self.is_skipped => ResultsStep::Table,
            ..0.0 => ResultsStep::Winner,
            ticks if self.has_moment && ticks < highlight_ticks => ResultsStep::Moment(ticks),
            _ => ResultsStep::Table,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_comes_first_then_the_moment_once_then_the_table() {
        let mut sequence = ResultsSequence::new(10.0);
        let steps = [10.0, 13.5, 20.0].map(|time| sequence.step(time, 195.0));
        assert_eq!(steps, [ResultsStep::Winner, ResultsStep::Moment(50.0), ResultsStep::Table]);
        assert_eq!(sequence.step(13.5, 0.0), ResultsStep::Table);
        sequence.skip();
        assert_eq!(sequence.step(10.0, 195.0), ResultsStep::Table);
    }
}
