//! Which frame of an animation shows at a given time.

/// The order of an animation's frames, and how often they are played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Playback {
    /// Whether it starts from its last frame.
    pub(super) is_reversed: bool,
    /// Whether every second pass goes the other way. The frame at each turn is shown only once.
    pub(super) is_ping_pong: bool,
    /// How many times it goes from one end to the other before it stops. With `None` it loops.
    pub(super) passes: Option<u16>,
}

/// An animation's frames in time, in any whole unit.
#[derive(Clone, Copy)]
pub(super) struct Timeline<'a> {
    /// At least one.
    pub(super) frames: u32,
    /// How long the first so many frames last together. Each lasts at least one unit.
    pub(super) length_of: &'a dyn Fn(u32) -> u64,
}

impl Playback {
    pub(super) const LOOP: Self = Self { is_reversed: false, is_ping_pong: false, passes: None };

    /// The same, but stopping where it would have looped.
    pub(super) const fn once(self) -> Self {
        match self.passes {
            Some(_) => self,
            None => Self { passes: Some(1 + self.is_ping_pong as u16), ..self },
        }
    }

    /// How long the first `count` frames of the first pass last.
    fn elapsed(self, Timeline { frames, length_of }: Timeline, count: u32) -> u64 {
        match self.is_reversed {
            true => length_of(frames) - length_of(frames - count),
            false => length_of(count),
        }
    }

    /// How long the first pass lasts, and then each even and each odd pass after it.
    fn pass_lengths(self, timeline: Timeline) -> [u64; 3] {
        let whole = self.elapsed(timeline, timeline.frames);
        if !self.is_ping_pong || timeline.frames == 1 {
            return [whole; 3];
        }
        [whole, self.elapsed(timeline, timeline.frames - 1), whole - self.elapsed(timeline, 1)]
    }

    /// How long it plays before it stops, or if it loops, how long it takes to play once.
    pub(super) fn length(self, timeline: Timeline) -> u64 {
        let [first, even, odd] = self.pass_lengths(timeline);
        let passes = u64::from(self.once().passes.unwrap_or(1).max(1));
        first + even * (passes / 2) + odd * ((passes - 1) / 2)
    }

    /// The frame that shows at `time`, counted from 0.
    pub(super) fn frame_at(self, timeline: Timeline, time: u64) -> u32 {
        let time = if self.passes.is_some() { time.min(self.length(timeline) - 1) } else { time };
        let [first, even, odd] = self.pass_lengths(timeline);
        let in_first_pass = match time.checked_sub(first).map(|later| later % (even + odd)) {
            None => time,
            Some(later) if later < even && self.is_ping_pong => even - 1 - later,
            Some(later) if later < even => later,
            Some(later) => first - odd + (later - even),
        };
        let [mut frame, mut after] = [0, timeline.frames];
        while after - frame > 1 {
            let middle = frame.midpoint(after);
            match self.elapsed(timeline, middle) <= in_first_pass {
                true => frame = middle,
                false => after = middle,
            }
        }
        if self.is_reversed { timeline.frames - 1 - frame } else { frame }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frame at each of twelve moments, for three frames of which the first lasts twice as long.
    fn played(is_reversed: bool, is_ping_pong: bool, passes: Option<u16>) -> String {
        let timeline = Timeline { frames: 3, length_of: &|count| [0, 2, 3, 4][count as usize] };
        let playback = Playback { is_reversed, is_ping_pong, passes };
        (0..12).map(|time| playback.frame_at(timeline, time).to_string()).collect()
    }

    #[test]
    fn each_direction_loops_with_its_frames_own_durations() {
        assert_eq!(played(false, false, None), "001200120012");
        assert_eq!(played(true, false, None), "210021002100");
        assert_eq!(played(false, true, None), "001210012100");
        assert_eq!(played(true, true, None), "210012100121");
    }

    #[test]
    fn a_repeat_count_is_of_passes_and_the_last_frame_stays() {
        assert_eq!(played(false, false, Some(2)), "001200122222");
        assert_eq!(played(true, false, Some(1)), "210000000000");
        assert_eq!(played(false, true, Some(1)), "001222222222");
        assert_eq!(played(false, true, Some(2)), "001210000000");
        assert_eq!(played(false, true, Some(3)), "001210012222");
    }

    #[test]
    fn one_frame_plays_back_and_forth_for_any_time() {
        let timeline = Timeline { frames: 1, length_of: &|count| 5 * u64::from(count) };
        let playback = Playback { is_ping_pong: true, ..Playback::LOOP };
        assert_eq!([0, 7, u64::MAX].map(|time| playback.frame_at(timeline, time)), [0; 3]);
    }
}
