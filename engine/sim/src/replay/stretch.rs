//! A few seconds of a match, which can be played again under other rules.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::recorder::Recorder;
use crate::codec::{self, Baselines, CodecError};
use crate::content::SetupInfo;
use crate::frame_delta::FrameDelta;
use crate::ids::LAST_TICK;
use crate::rules::Loaded;
use crate::signals::StepOutput;
use crate::world::World;
use crate::{Config, Room, Rules, TICKS_PER_SECOND, Tick};

/// A world, and the frames of the ticks that follow it.
#[derive(Clone)]
pub struct Stretch {
    /// The world before the first frame.
    pub start: World,
    /// One for each tick.
    pub frames: Vec<FrameDelta>,
}

/// A [`Stretch`] as it is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedStretch {
    tick: Tick,
    start: ByteBuf,
    frames: Vec<FrameDelta>,
}

impl Stretch {
    /// The most ticks in a stretch.
    pub const MOST_TICKS: Tick = 60 * TICKS_PER_SECOND;

    /// Plays it under `game`, and calls `on_tick` with each frame, the world after it and its output.
    pub fn play(
        &self,
        game: &dyn Loaded,
        mut on_tick: impl FnMut(&FrameDelta, &World, &StepOutput),
    ) {
        let mut world = self.start.clone();
        for delta in &self.frames {
            let frame = delta.clone().apply(&world.inputs, world.tick + 1);
            let output = world.step(game, &frame, false);
            on_tick(delta, &world, &output);
        }
    }

    /// The replay file of what it comes to under `game`, which was loaded from `config`.
    pub fn record(
        &self,
        rules: &Rules,
        config: &Config,
        game: &dyn Loaded,
        room: &Room,
    ) -> Vec<u8> {
        let mut recorder = Recorder::new(rules);
        let setup = SetupInfo::of(config, 1);
        let mut before = self.start.clone();
        self.play(game, |delta, world, output| {
            recorder.before_tick(0.0, &setup, &config.parts, &before);
            recorder.after_tick(delta, world, output, room.members());
            before = world.clone();
        });
        recorder.take_all()
    }

    /// Packs it to be sent.
    pub fn pack(&self) -> Result<PackedStretch, CodecError> {
        let start = codec::encode(&self.start.to_tree()?, Baselines::default())?.into();
        Ok(PackedStretch { tick: self.start.tick, start, frames: self.frames.clone() })
    }
}

impl PackedStretch {
    /// The stretch of `game` that it holds.
    pub fn unpack(mut self, game: &dyn Loaded) -> Result<Stretch, CodecError> {
        let tree = codec::decode(&self.start, Baselines::default())?;
        self.frames.truncate(Stretch::MOST_TICKS as usize);
        let start = World::from_tree(game, &tree, self.tick.min(LAST_TICK))?;
        Ok(Stretch { start, frames: self.frames })
    }
}
