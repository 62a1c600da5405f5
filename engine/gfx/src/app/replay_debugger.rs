//! The debugger, on a replay: it is fed from the file, and its requests move the playback.

use std::ops::Range;

use ledgehop_core::{Replay, ReplayError, TICKS_PER_SECOND};
use ledgehop_proto::DebugRequest;
use ledgehop_sim::replay::Stretch;

use super::debugger::{Debugger, PanelSettings};

/// After a jump to another part of the file, the timeline starts this far before it.
const LEAD_IN: u64 = 10 * TICKS_PER_SECOND;
/// Ticks that are read for the timeline on one frame.
const TICKS_AT_ONCE: u64 = 120;

/// Where a replay has got to.
#[derive(Default)]
pub(super) struct Playhead {
    pub(super) position: f64,
    pub(super) is_paused: bool,
}

pub(super) struct ReplayDebugger {
    pub(super) debugger: Debugger,
    /// The positions that the debugger has been given.
    fed: Range<u64>,
    /// The answer to its request for a stretch, until it has been given that.
    pub(super) stretch: Option<Result<Stretch, String>>,
}

impl ReplayDebugger {
    pub(super) fn new() -> Self {
        Self { debugger: Debugger::new(PanelSettings::default()), fed: 0..0, stretch: None }
    }

    /// Carries out the debugger's requests, and gives it the ticks up to the playhead.
    pub(super) fn update(
        &mut self,
        replay: &mut Replay,
        playhead: &mut Playhead,
    ) -> Result<(), ReplayError> {
        for request in self.debugger.take_requests() {
            self.carry_out(request, replay, playhead);
        }
        let reached = (playhead.position as u64).min(replay.ticks());
        if reached + 1 < self.fed.end || reached > self.fed.end + LEAD_IN {
            let start =
                if self.fed.contains(&reached) { reached } else { reached.saturating_sub(LEAD_IN) };
            self.fed = self.fed.start.min(start)..start;
        }
        for position in (self.fed.end..=reached).take(TICKS_AT_ONCE as usize) {
            let signals = replay.signals(position.saturating_sub(1) as f64, position as f64)?;
            let moment = replay.moment_at(position)?.clone();
            let (stage, _) = replay.seek(position as f64)?;
            self.debugger.follow(stage.config(), &[moment], None, &signals);
            self.fed.end = position + 1;
        }
        Ok(())
    }

    fn carry_out(&mut self, request: DebugRequest, replay: &mut Replay, playhead: &mut Playhead) {
        match request {
            DebugRequest::KeepHistory => {}
            DebugRequest::SetPaused(is_paused) => {
                *playhead = Playhead { position: playhead.position.floor(), is_paused };
            }
            DebugRequest::Step => playhead.position = playhead.position.floor() + 1.0,
            DebugRequest::Rewind { tick, is_paused } => {
                let position = replay.position_of(tick).map_or(playhead.position, |at| at as f64);
                *playhead = Playhead { position, is_paused };
            }
            DebugRequest::Stretch(from, to) => {
                let stretch = replay.position_of(from).and_then(|start| {
                    replay.stretch(start..start + (to - from)).map_err(|error| error.to_string())
                });
                self.stretch =
                    Some(stretch.map_err(|why| format!("No stretch can be played: {why}.")));
            }
        }
    }
}
