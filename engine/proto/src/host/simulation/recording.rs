//! How the host records: all that happens in one file, or each match in its own.

use ledgehop_sim::{Event, Frame, Phase, Seconds};

use super::Host;
use super::output::Output;

/// Free play has no matches, and is cut into files of this long.
const LONGEST_FREE_PLAY_S: Seconds = 600.0;

impl Host {
    /// Starts or stops producing [`Output::Record`].
    pub fn set_recording(&mut self, recording: bool) {
        self.ticker.set_recording(recording.then_some(&self.rules));
        self.flush_recording(true);
    }

    /// From now on each match is recorded apart, and starts with an [`Output::NewRecording`].
    pub fn record_each_match(&mut self) {
        self.recording_since = Some(self.now);
    }

    /// Starts and ends the files of matches, before a tick runs.
    pub(super) fn cut_recording(&mut self, frame: &Frame) {
        let Some(since) = self.recording_since else { return };
        let is_free = self.current_match.status().phase == Phase::Free;
        let is_on = is_free || self.current_match.is_on();
        let starts = frame.events.iter().any(|event| matches!(event, Event::Start));
        let ends = frame.events.iter().any(|event| matches!(event, Event::End));
        let is_long = is_free && self.now - since > LONGEST_FREE_PLAY_S;
        if starts || is_long || !(is_on || ends) {
            self.end_recording();
        }
        if is_on && !self.ticker.is_recording() && self.roster.seats_taken() > 0 {
            self.recording_since = Some(self.now);
            self.outputs.push_back(Output::NewRecording);
            self.set_recording(true);
        }
    }

    fn end_recording(&mut self) {
        self.flush_recording(true);
        self.ticker.set_recording(None);
    }

    /// Hands over what is due for the disk. An empty room's file is whole.
    pub(super) fn keep_recording(&mut self) {
        if self.is_idle() && self.recording_since.is_some() {
            return self.end_recording();
        }
        self.flush_recording(self.is_idle());
    }

    pub(super) fn flush_recording(&mut self, all: bool) {
        let bytes = self.ticker.take_recording(self.now, all);
        if !bytes.is_empty() {
            self.outputs.push_back(Output::Record(bytes));
        }
    }
}
