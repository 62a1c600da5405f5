//! Runs of frames in a few bits each, for a client that steps the world itself.

use super::inputs::Difference;
use super::range::{Coder, Context, Reader, Writer};
use super::tree::CodecError;
use crate::frame::Inputs;
use crate::frame_delta::FrameDelta;
use crate::{Frame, Tick, limits, pack};

/// The most steps in a run.
pub const MOST_STEPS: usize = 64;
const MOST_EVENT_BYTES: usize = 2048;

/// A frame as it differs from the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// By the player's place in the new frame, in order.
    changes: Vec<(usize, Difference)>,
    /// The rest of the frame as MessagePack, or nothing if it has only inputs.
    events: Vec<u8>,
}

impl Step {
    /// As [`FrameDelta::between`]. `None` if its events are too large.
    pub fn between(before: &Inputs, frame: &Frame) -> Option<Self> {
        let events = FrameDelta::events_of(frame);
        let events =
            if events.is_empty() { Vec::new() } else { rmp_serde::to_vec(&events).ok()? };
        let mut changes = Vec::new();
        let before = FrameDelta::seated(before, &frame.events);
        for (at, (&(_, old), &(_, new))) in before.iter().zip(&frame.inputs).enumerate() {
            if old != new {
                changes.push((at, Difference::between(old, new)));
            }
        }
        (events.len() <= MOST_EVENT_BYTES).then_some(Self { changes, events })
    }

    /// The frame for `tick`, after one with the inputs `before`.
    pub fn apply(&self, before: &Inputs, tick: Tick) -> Result<Frame, CodecError> {
        let events = if self.events.is_empty() {
            Vec::new()
        } else {
            pack::decode(&self.events).map_err(serde::de::Error::custom)?
        };
        let mut frame = FrameDelta::of_events(events).apply(before, tick);
        for &(at, difference) in &self.changes {
            if let Some((_, input)) = frame.inputs.get_mut(at) {
                *input = difference.applied_to(*input);
            }
        }
        Ok(frame)
    }

    /// `None` if what is read is past a limit.
    fn code(&self, coder: &mut impl Coder) -> Option<Self> {
        let root = Context::ROOT;
        let mut coded = Self::default();
        let mut next_place = 0;
        while coder.bit(root.with(1), 25, coded.changes.len() < self.changes.len()) {
            let (at, difference) =
                self.changes.get(coded.changes.len()).copied().unwrap_or_default();
            let passed = coder.unsigned(root.with(2), at.saturating_sub(next_place) as u64);
            let at = next_place
                .checked_add(passed.try_into().ok()?)
                .filter(|&at| at < limits::PLAYERS)?;
            coded.changes.push((at, difference.code(coder, root.with(3))));
            next_place = at + 1;
        }
        if coder.bit(root.with(4), 2, !self.events.is_empty()) {
            let length = coder.unsigned(root.with(5), self.events.len() as u64);
            for at in 0..length.try_into().ok().filter(|&length| length <= MOST_EVENT_BYTES)? {
                let byte = self.events.get(at).copied().unwrap_or_default();
                coded.events.push(coder.unsigned(root.with(6), byte.into()) as u8);
            }
        }
        Some(coded)
    }
}

/// Codes up to [`MOST_STEPS`].
pub fn encode_steps(steps: &[&Step]) -> Vec<u8> {
    let mut writer = Writer::new();
    writer.unsigned(Context::ROOT.with(0), steps.len() as u64);
    for step in steps {
        step.code(&mut writer);
    }
    writer.finish()
}

/// The steps that [`encode_steps`] was given.
pub fn decode_steps(bytes: &[u8]) -> Result<Vec<Step>, CodecError> {
    let mut reader = Reader::new(bytes);
    let count = reader.unsigned(Context::ROOT.with(0), 0);
    let read = |_| Step::default().code(&mut reader).filter(|_| !reader.overran());
    let steps = (count <= MOST_STEPS as u64).then(|| (0..count).map(read).collect());
    steps.flatten().ok_or_else(|| serde::de::Error::custom("its steps are damaged"))
}

#[cfg(test)]
mod tests {
    use super::super::inputs::tests::any_input;
    use super::*;
    use crate::{Event, PlayerId, Rng};

    #[test]
    fn frames_arrive_whole_while_players_come_and_go() {
        let mut rng = Rng::new(2);
        let mut frames = vec![Frame::default()];
        for tick in 1..=MOST_STEPS as Tick {
            let mut inputs = frames[frames.len() - 1].inputs.clone();
            let player = PlayerId(rng.range(0..12) as u32);
            let event = match inputs.binary_search_by_key(&player, |&(id, _)| id) {
                Ok(at) => Event::Leave { player: inputs.remove(at).0 },
                Err(at) => {
                    inputs.insert(at, (player, any_input(&mut rng)));
                    Event::Join { player, slot: at as u8 }
                }
            };
            for (_, input) in inputs.iter_mut().step_by(rng.range(1..4) as usize) {
                *input = any_input(&mut rng);
            }
            frames.push(Frame::new(tick, inputs, vec![event]));
        }
        let step = |pair: &[Frame]| Step::between(&pair[0].inputs, &pair[1]).unwrap();
        let steps = Vec::from_iter(frames.windows(2).map(step));
        let read = decode_steps(&encode_steps(&Vec::from_iter(&steps))).unwrap();
        assert_eq!(read.len(), MOST_STEPS);
        for (step, pair) in read.iter().zip(frames.windows(2)) {
            let frame = step.apply(&pair[0].inputs, pair[1].tick).unwrap();
            assert_eq!((&frame.inputs, &frame.events), (&pair[1].inputs, &pair[1].events));
        }
    }

    #[test]
    fn quiet_ticks_are_nearly_free_and_a_long_run_is_refused() {
        let quiet = Step::default();
        assert!(encode_steps(&[&quiet; 16]).len() <= 3);
        assert!(decode_steps(&encode_steps(&[&quiet; MOST_STEPS + 1])).is_err());
    }
}
