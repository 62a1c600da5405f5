//! Records matches from the worlds that a client has had confirmed.

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::replay::Recorder;
use ledgehop_sim::signals::StepOutput;
use ledgehop_sim::world::World;
use ledgehop_sim::{Config, Room, Rules, Tick, limits};

use super::play::Play;

/// The rest of a longer match is left out.
const MOST_BYTES: usize = 24 << 20;
/// Across a gap of up to this many ticks the picture stands still, and a longer one is cut.
const LONGEST_HOLD_TICKS: Tick = 30;
const MOST_SIGNALS_IN_A_TICK: usize = 64;

#[derive(Default)]
pub(super) struct MatchRecorder {
    /// The last match's file, until it is taken.
    pub(super) finished: Option<Vec<u8>>,
    open: Option<MatchFile>,
}

struct MatchFile {
    recorder: Recorder,
    file: Vec<u8>,
    setup: SetupInfo,
    last: World,
    /// What the next tick is recorded as giving out.
    output: StepOutput,
}

impl MatchRecorder {
    pub(super) fn hear(&mut self, signal: &[u8]) {
        if let Some(MatchFile { output, .. }) = &mut self.open
            && output.emitted.len() < MOST_SIGNALS_IN_A_TICK
            && signal.len() <= limits::SMALL_PAYLOAD_BYTES
        {
            output.emitted.push(signal.into());
        }
    }

    /// Call it after each update, while its cues are still waiting to be heard.
    pub(super) fn follow(&mut self, rules: &Rules, play: &Play, room: &Room) {
        let moments = &play.confirmed.moments;
        let unseen = match &self.open {
            Some(open) => moments.partition_point(|moment| moment.world.tick <= open.last.tick),
            None => moments.len().saturating_sub(1),
        };
        for world in moments[unseen..].iter().map(|moment| &moment.world) {
            if !world.in_match {
                if let Some(open) = self.open.take() {
                    self.finished = Some(open.finish());
                }
                continue;
            }
            let open = self.open.get_or_insert_with(|| MatchFile::new(rules, world));
            let cues = play.confirmed.cues.iter().filter(|cue| cue.tick == world.tick);
            open.output.cues = cues.map(|cue| (cue.player, cue.data.clone())).collect();
            open.add(&play.config, world, room);
        }
    }
}

impl MatchFile {
    fn new(rules: &Rules, world: &World) -> Self {
        Self {
            recorder: Recorder::without_inputs(rules),
            file: Vec::new(),
            setup: SetupInfo::default(),
            last: world.clone(),
            output: StepOutput::default(),
        }
    }

    fn add(&mut self, config: &Config, world: &World, room: &Room) {
        let setup = SetupInfo::of(config, self.setup.number + 1);
        let has_moved = setup.mode != self.setup.mode || setup.parts != self.setup.parts;
        if has_moved {
            self.setup = setup;
        }
        let gap = world.tick - self.last.tick;
        if has_moved || gap > LONGEST_HOLD_TICKS || self.file.len() > MOST_BYTES {
            self.last = world.clone();
            return;
        }
        for tick in self.last.tick + 1..world.tick {
            self.write(World { tick, ..self.last.clone() }, &StepOutput::default(), config, room);
        }
        let output = std::mem::take(&mut self.output);
        self.write(world.clone(), &output, config, room);
    }

    fn write(&mut self, world: World, output: &StepOutput, config: &Config, room: &Room) {
        self.recorder.before_tick(0.0, &self.setup, &config.parts, &self.last);
        self.recorder.after_tick(&FrameDelta::default(), &world, output, room.members());
        self.file.extend(self.recorder.take_due(0.0));
        self.last = world;
    }

    fn finish(mut self) -> Vec<u8> {
        self.file.extend(self.recorder.take_all());
        self.file
    }
}
