//! Has a local player hear each of their cues once, whether prediction or the server has it first.

use ledgehop_sim::{PlayerId, Signal, Tick};

use super::Notice;

/// A correction may move a cue by this much and leave it the same cue.
const SLACK_TICKS: Tick = 24;
const MOST_HEARD: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cue {
    pub(super) tick: Tick,
    pub(super) player: PlayerId,
    pub(super) data: Vec<u8>,
}

impl Cue {
    pub(super) fn all_at(tick: Tick, cues: Vec<(PlayerId, Vec<u8>)>) -> impl Iterator<Item = Self> {
        cues.into_iter().map(move |(player, data)| Self { tick, player, data })
    }

    pub(super) fn into_notice(self) -> Notice {
        Notice::Signal(Signal { player: Some(self.player), data: self.data })
    }

    fn is_near(&self, other: &Self) -> bool {
        self.player == other.player && self.tick.abs_diff(other.tick) <= SLACK_TICKS
    }
}

/// The cues that have been heard from a prediction, and that the server has yet to confirm.
#[derive(Default)]
pub(super) struct PlayedCues(Vec<Cue>);

impl PlayedCues {
    /// Which cues are to be played, of those newly `confirmed` and all that are `predicted` after the
    /// tick `settled`.
    pub(super) fn sift(
        &mut self,
        confirmed: Vec<Cue>,
        predicted: Vec<Cue>,
        settled: Tick,
        is_same_kind: impl Fn([&[u8]; 2]) -> bool,
    ) -> Vec<Cue> {
        let mut unheard =
            Vec::from_iter(confirmed.into_iter().chain(predicted.iter().cloned()).take(MOST_HEARD));
        unheard.retain(|cue| !self.take(cue, |[ours, theirs]| ours == theirs));
        // A correction may also change what a cue says, such as where a hit was.
        unheard.retain(|cue| !self.take(cue, &is_same_kind));
        self.0.retain(|cue| cue.tick + SLACK_TICKS > settled);
        self.0.extend(predicted);
        self.0.truncate(MOST_HEARD);
        unheard
    }

    fn take(&mut self, cue: &Cue, is_same: impl Fn([&[u8]; 2]) -> bool) -> bool {
        let is_alike = |heard: &Cue| heard.is_near(cue) && is_same([&heard.data, &cue.data]);
        let alike = self.0.iter().enumerate().filter(|(_, heard)| is_alike(heard));
        let nearest = alike.min_by_key(|(_, it)| it.tick.abs_diff(cue.tick)).map(|(at, _)| at);
        let Some(at) = nearest else { return false };
        self.0.remove(at);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Brief = (Tick, &'static str);

    /// What is played, when each frame has these confirmed and predicted cues. A kind is a first letter.
    fn played(frames: &[(&[Brief], &[Brief], Tick)]) -> Vec<String> {
        let cue = |&(tick, text): &Brief| Cue { tick, player: PlayerId(1), data: text.into() };
        let cues = |briefs: &[Brief]| briefs.iter().map(cue).collect();
        let mut heard = PlayedCues::default();
        let played = frames.iter().flat_map(|&(confirmed, predicted, settled)| {
            heard.sift(cues(confirmed), cues(predicted), settled, |[a, b]| a[0] == b[0])
        });
        played.map(|cue| String::from_utf8(cue.data).unwrap()).collect()
    }

    #[test]
    fn a_cue_that_a_correction_moves_or_changes_is_heard_once() {
        let frames: [(&[Brief], &[Brief], Tick); 4] = [
            (&[], &[(20, "hit 1")], 10),
            (&[], &[], 12),
            (&[], &[(26, "hit 2")], 14),
            (&[(27, "hit 3")], &[], 28),
        ];
        assert_eq!(played(&frames), ["hit 1"]);
    }

    #[test]
    fn a_cue_that_prediction_missed_is_heard_and_so_is_a_second_of_a_kind() {
        let frames: [(&[Brief], &[Brief], Tick); 3] = [
            (&[], &[(20, "coin")], 10),
            (&[(11, "hit")], &[(20, "coin"), (22, "coin")], 12),
            (&[(20, "coin"), (22, "coin"), (23, "coin")], &[], 24),
        ];
        assert_eq!(played(&frames), ["coin", "hit", "coin", "coin"]);
    }
}
