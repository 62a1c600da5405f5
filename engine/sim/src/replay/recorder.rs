//! Writes a replay as the match goes.

use std::collections::BTreeSet;

use super::format::{self, Header, Kind, SEGMENT_TICKS, Segment};
use crate::clock::Seconds;
use crate::codec::{self, Baselines, CodecError, Tree};
use crate::content::SceneInfo;
use crate::signals::Said;
use crate::world::{FrameDelta, World};
use crate::{Blob, Digest, Frame, Member, Rules, Signal, pack};

/// A segment is written after this long, so a killed server loses less than a second.
const FLUSH_S: Seconds = 0.5;

#[derive(Default)]
pub struct Recorder {
    /// What is ready to be appended to the file.
    bytes: Vec<u8>,
    parts: BTreeSet<Digest>,
    scene: Option<u32>,
    members: Vec<Member>,
    open: Option<Open>,
}

struct Open {
    segment: Segment,
    since: Seconds,
    recent: Tree,
    older: Option<Tree>,
}

impl Recorder {
    pub fn new(rules: &Rules) -> Self {
        let mut bytes = format::preamble();
        let header = Header { game: rules.name.into(), rules_version: rules.version };
        format::write_chunk(&mut bytes, Kind::Header, &pack::encode(&header));
        Self { bytes, ..Self::default() }
    }

    pub fn before_tick(
        &mut self,
        now: Seconds,
        scene: &SceneInfo,
        parts: &[Blob],
        world: &World,
        frame: &Frame,
    ) {
        let goes_on = |open: &Open| {
            let ticks = open.segment.states.len();
            ticks < SEGMENT_TICKS && open.segment.tick + ticks as u64 == world.tick
        };
        if self.scene != Some(scene.number) || !self.open.as_ref().is_some_and(goes_on) {
            self.close_segment();
            self.write_scene(scene, parts);
            // A state that cannot be encoded cannot be sent either, and the host says so.
            self.open = open_segment(now, world).ok();
        }
        let delta = FrameDelta::between(&world.inputs, frame);
        if let Some(Open { segment, .. }) =
            self.open.as_mut().filter(|_| delta != FrameDelta::default())
        {
            segment.frames.push((segment.states.len(), delta));
        }
    }

    pub fn after_tick<'a>(
        &mut self,
        world: &World,
        said: &Said,
        members: impl Iterator<Item = &'a Member> + Clone,
    ) {
        let (Some(open), Ok(tree)) = (&mut self.open, world.to_tree()) else { return };
        let from =
            Baselines { recent: Some(&open.recent), older: open.older.as_ref(), gaps: (1, 1) };
        let Ok(state) = codec::encode(&tree, from) else { return };
        open.older = Some(std::mem::replace(&mut open.recent, tree));
        let segment = &mut open.segment;
        let cues = said.cues.iter().map(|(player, data)| (Some(*player), data));
        let signals = said.emitted.iter().map(|data| (None, data)).chain(cues);
        let at = segment.states.len();
        segment
            .signals
            .extend(signals.map(|(player, data)| (at, Signal { player, data: data.clone() })));
        segment.states.push(state.into());
        if !members.clone().eq(&self.members) {
            self.members = members.cloned().collect();
            segment.members = Some(self.members.clone());
        }
    }

    pub fn is_due(&self, now: Seconds) -> bool {
        !self.bytes.is_empty() || self.open.as_ref().is_some_and(|open| now - open.since >= FLUSH_S)
    }

    /// Everything recorded since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        self.close_segment();
        std::mem::take(&mut self.bytes)
    }

    fn write_scene(&mut self, scene: &SceneInfo, parts: &[Blob]) {
        if self.scene.replace(scene.number) != Some(scene.number) {
            for part in parts.iter().filter(|part| self.parts.insert(part.digest())) {
                format::write_chunk(&mut self.bytes, Kind::Part, part.bytes());
            }
            format::write_chunk(&mut self.bytes, Kind::Scene, &pack::encode(scene));
        }
    }

    fn close_segment(&mut self) {
        if let Some(open) = self.open.take() {
            format::write_chunk(&mut self.bytes, Kind::Segment, &pack::encode(&open.segment));
        }
    }
}

fn open_segment(now: Seconds, world: &World) -> Result<Open, CodecError> {
    let recent = world.to_tree()?;
    let keyframe = codec::encode(&recent, Baselines::default())?.into();
    Ok(Open {
        segment: Segment { tick: world.tick, keyframe, ..Segment::default() },
        since: now,
        recent,
        older: None,
    })
}
