//! Writes a replay as the match goes.

use std::collections::BTreeSet;

use super::format::{self, Header, Kind, SEGMENT_TICKS, Segment};
use crate::clock::Seconds;
use crate::codec::{self, Baselines, CodecError, Tree};
use crate::content::SetupInfo;
use crate::frame_delta::FrameDelta;
use crate::signals::StepOutput;
use crate::world::World;
use crate::{Blob, Digest, Member, Rules, Signal, pack};

/// A segment that is slow to fill is written after this long, so that a killed server loses less
/// than a second. At normal speed one fills in half a second.
const FLUSH_S: Seconds = 0.75;

/// Turns ticks into the bytes of a replay file.
#[derive(Default)]
pub struct Recorder {
    /// What is ready to be appended to the file.
    bytes: Vec<u8>,
    parts: BTreeSet<Digest>,
    setup: Option<u32>,
    members: Vec<Member>,
    open: Option<OpenSegment>,
}

struct OpenSegment {
    segment: Segment,
    since: Seconds,
    recent: Tree,
    older: Option<Tree>,
}

impl Recorder {
    /// Begins a file.
    pub fn new(rules: &Rules) -> Self {
        Self::begin(rules, false)
    }

    /// Begins a file that will be given no frames.
    pub fn without_inputs(rules: &Rules) -> Self {
        Self::begin(rules, true)
    }

    fn begin(rules: &Rules, lacks_inputs: bool) -> Self {
        let mut bytes = format::preamble();
        let rules_version = rules.version;
        let header = Header { game: rules.name().into(), rules_version, lacks_inputs };
        format::write_chunk(&mut bytes, Kind::Header, &pack::encode(&header));
        Self { bytes, ..Self::default() }
    }

    /// Notes the world that is about to be stepped.
    pub fn before_tick(&mut self, now: Seconds, setup: &SetupInfo, parts: &[Blob], world: &World) {
        let goes_on =
            |open: &OpenSegment| open.segment.tick + open.segment.states.len() as u64 == world.tick;
        if self.setup != Some(setup.number) || !self.open.as_ref().is_some_and(goes_on) {
            self.close_segment();
            self.write_setup(setup, parts);
            // A state that cannot be encoded cannot be sent either, and the host says so.
            self.open = open_segment(now, world).ok();
        }
    }

    /// Notes the frame of that step, what came of it, and who is in the room.
    pub fn after_tick<'a>(
        &mut self,
        delta: &FrameDelta,
        world: &World,
        output: &StepOutput,
        members: impl Iterator<Item = &'a Member> + Clone,
    ) {
        let Some(open) = &mut self.open else { return };
        let Ok(tree) = world.to_tree_after(Some(&open.recent)) else { return };
        let from = Baselines {
            recent: Some(&open.recent),
            older: open.older.as_ref(),
            gaps: (1, 1),
            follows_keys: true,
        };
        let Ok(state) = codec::encode(&tree, from) else { return };
        open.older = Some(std::mem::replace(&mut open.recent, tree));
        let segment = &mut open.segment;
        if *delta != FrameDelta::default() {
            segment.frames.push((segment.states.len(), delta.clone()));
        }
        segment.signals.extend(Signal::all_in(output).map(|signal| (segment.states.len(), signal)));
        segment.states.push(state.into());
        if !members.clone().eq(&self.members) {
            self.members = members.cloned().collect();
            segment.members = Some(self.members.clone());
        }
        if segment.states.len() == SEGMENT_TICKS {
            self.close_segment();
        }
    }

    /// What should be written by `now`. A segment that is still filling is left to fill.
    pub fn take_due(&mut self, now: Seconds) -> Vec<u8> {
        if self.open.as_ref().is_some_and(|open| now - open.since >= FLUSH_S) {
            self.close_segment();
        }
        std::mem::take(&mut self.bytes)
    }

    /// Everything that has not been written.
    pub fn take_all(&mut self) -> Vec<u8> {
        self.close_segment();
        std::mem::take(&mut self.bytes)
    }

    fn write_setup(&mut self, setup: &SetupInfo, parts: &[Blob]) {
        if self.setup == Some(setup.number) {
            return;
        }
        self.setup = Some(setup.number);
        for part in parts {
            if self.parts.insert(part.digest()) {
                format::write_chunk(&mut self.bytes, Kind::Part, part.bytes());
            }
        }
        format::write_chunk(&mut self.bytes, Kind::Setup, &pack::encode(setup));
    }

    fn close_segment(&mut self) {
        if let Some(open) = self.open.take() {
            format::write_chunk(&mut self.bytes, Kind::Segment, &pack::encode(&open.segment));
        }
    }
}

fn open_segment(now: Seconds, world: &World) -> Result<OpenSegment, CodecError> {
    let recent = world.to_tree()?;
    let keyframe = codec::encode(&recent, Baselines::default())?.into();
    Ok(OpenSegment {
        segment: Segment { tick: world.tick, keyframe, ..Segment::default() },
        since: now,
        recent,
        older: None,
    })
}
