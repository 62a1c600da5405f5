//! Plays, seeks in and verifies a replay.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::format::{self, Chunk, Header, Kind, ReplayError, SEGMENT_TICKS, SceneChunk, Segment};
use crate::codec::{self, Baselines, Tree};
use crate::ids::LAST_TICK;
use crate::rng::scramble;
use crate::rules::Loaded;
use crate::scene::{Between, Moment, Stage};
use crate::world::World;
use crate::{Blob, Config, Member, Room, Rules, Signal, printable};

/// A recorded match. Positions in it count recorded ticks from 0, leaving out times when the
/// server was empty.
pub struct Replay {
    file: Vec<u8>,
    rules: Rules,
    recorded_version: u32,
    cut: bool,
    scenes: Vec<Config>,
    entries: Vec<Entry>,
    /// The game last loaded, and which of `scenes` it is for.
    loaded: Option<(usize, Arc<dyn Loaded>)>,
    current: Option<Decoded>,
    room: Room,
}

struct Entry {
    chunk: Chunk,
    scene: usize,
    /// Whether it is the first of its scene.
    opens: bool,
    position: u64,
    ticks: u64,
    members: Arc<Vec<Member>>,
}

struct Decoded {
    entry: usize,
    game: Arc<dyn Loaded>,
    segment: Segment,
    /// The keyframe, and then the world after each tick.
    moments: Vec<Moment>,
}

/// The result of simulating a replay again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// How many ticks were checked.
    pub ticks: u64,
    /// A checksum of every state in it.
    pub checksum: u64,
}

impl Replay {
    /// Opens a file's bytes, if one of `games` made it. A cut file opens up to the cut.
    ///
    /// # Errors
    /// If it is not a replay, is damaged or empty, or needs another game or a later release.
    pub fn open(file: Vec<u8>, games: &[Rules]) -> Result<Self, ReplayError> {
        let (chunks, cut) = format::read_chunks(&file)?;
        let header: Header = chunks.first().ok_or(ReplayError::Empty)?.decode(&file)?;
        let lacking = || {
            ReplayError::Unplayable(format!(
                "this program lacks the game {}",
                printable(&header.game)
            ))
        };
        let rules = *games.iter().find(|rules| rules.name == header.game).ok_or_else(lacking)?;
        let (mut parts, mut scenes, mut entries) =
            (BTreeMap::new(), Vec::<Config>::new(), Vec::<Entry>::new());
        let (mut position, mut members, mut opens) = (0, Arc::default(), true);
        for chunk in chunks {
            match chunk.kind {
                Some(Kind::Part) => {
                    let part = Blob::new(&file[chunk.content]);
                    parts.insert(part.digest(), part);
                }
                Some(Kind::Scene) => {
                    let scene: SceneChunk = chunk.decode(&file)?;
                    let found = scene
                        .parts
                        .iter()
                        .map(|(digest, _)| parts.get(digest).cloned())
                        .collect::<Option<_>>();
                    let parts =
                        found.ok_or_else(|| chunk.damaged("a part of its level is missing"))?;
                    let config = Config { mode: scene.mode, level: scene.level, parts };
                    // A reset keeps the level, which need not be loaded again.
                    scenes.extend((scenes.last() != Some(&config)).then_some(config));
                    opens = true;
                }
                Some(Kind::Segment) => {
                    let segment: Segment = chunk.decode(&file)?;
                    let ticks = segment.states.len() as u64;
                    if scenes.is_empty() || ticks > SEGMENT_TICKS as u64 || segment.tick > LAST_TICK
                    {
                        return Err(chunk.damaged("a segment is out of place"));
                    }
                    if !segment.members.iter().flatten().all(Member::is_within_limits) {
                        return Err(chunk.damaged("a player is past the limits"));
                    }
                    members = segment.members.map_or(members, Arc::new);
                    let (scene, members) = (scenes.len() - 1, members.clone());
                    entries.push(Entry {
                        chunk,
                        scene,
                        opens: std::mem::take(&mut opens),
                        position,
                        ticks,
                        members,
                    });
                    position += ticks;
                }
                // A later release may add kinds of chunk.
                Some(Kind::Header) | None => {}
            }
        }
        if position == 0 {
            return Err(ReplayError::Empty);
        }
        let (recorded_version, room) = (header.rules_version, Room::default());
        Ok(Self {
            file,
            rules,
            recorded_version,
            cut,
            scenes,
            entries,
            loaded: None,
            current: None,
            room,
        })
    }

    /// The name of its game.
    pub fn game(&self) -> &'static str {
        self.rules.name
    }

    /// Its length.
    pub fn ticks(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.position + entry.ticks)
    }

    /// Whether the file ends in mid-write.
    pub fn is_cut(&self) -> bool {
        self.cut
    }

    /// What to draw at `position`, which may be anywhere and fall between ticks.
    ///
    /// # Errors
    /// If that part of the file is damaged, or its level cannot be loaded.
    pub fn seek(&mut self, position: f64) -> Result<(Stage<'_>, &Room), ReplayError> {
        let position = position.clamp(0.0, self.ticks() as f64);
        let entry = self.entry_at(position as u64);
        self.decode(entry)?;
        let (entry, current) =
            (&self.entries[entry], self.current.as_ref().ok_or(ReplayError::Empty)?);
        let tick = current.segment.tick as f64 + position - entry.position as f64;
        let between = Between::find(&current.moments, tick).ok_or(ReplayError::Empty)?;
        Ok((Stage::still(&current.game, &self.scenes[entry.scene], between), &self.room))
    }

    /// The signals of the ticks that end after `from`, up to `to`.
    ///
    /// # Errors
    /// If that part of the file is damaged.
    pub fn signals(&mut self, from: f64, to: f64) -> Result<Vec<Signal>, ReplayError> {
        let (wanted, mut signals) = (from as u64..to as u64, Vec::new());
        for entry in
            &self.entries[self.entry_at(wanted.start)..=self.entry_at(wanted.end.max(wanted.start))]
        {
            let segment: Segment = entry.chunk.decode(&self.file)?;
            let in_range = |(at, _): &(usize, Signal)| {
                wanted.contains(&entry.position.saturating_add(*at as u64))
            };
            signals.extend(segment.signals.into_iter().filter(in_range).map(|(_, signal)| signal));
        }
        Ok(signals)
    }

    /// Simulates the match again from its inputs, and checks every tick against what was stored.
    ///
    /// # Errors
    /// [`ReplayError::Differs`] with the tick and the field, or if the file is damaged.
    pub fn verify(&mut self) -> Result<Verified, ReplayError> {
        let (mut checksum, mut carried) = (0u64, None);
        for index in 0..self.entries.len() {
            self.decode(index)?;
            let (entry, current) =
                (&self.entries[index], self.current.as_ref().ok_or(ReplayError::Empty)?);
            let tree = |world: &World| world.to_tree().map_err(|error| entry.chunk.damaged(error));
            let mut world = carried
                .take()
                .filter(|_| !entry.opens)
                .unwrap_or_else(|| current.moments[0].world.clone());
            for (at, stored) in current.moments[1..].iter().enumerate() {
                let delta = current.segment.frames.iter().find(|(place, _)| *place == at);
                let frame = delta
                    .map(|(_, delta)| delta.clone())
                    .unwrap_or_default()
                    .apply(&world.inputs, stored.world.tick);
                world.step(&*current.game, &frame, true);
                let simulated = tree(&world)?;
                if let Some(field) =
                    World::difference(&simulated, &tree(&stored.world)?, "in the replay")
                {
                    return Err(self.differs(world.tick, &field));
                }
                checksum = scramble(checksum ^ simulated.checksum());
            }
            carried = Some(world);
        }
        Ok(Verified { ticks: self.ticks(), checksum })
    }

    fn differs(&self, tick: u64, field: &str) -> ReplayError {
        let (then, now) = (self.recorded_version, self.rules.version);
        let cause = match then == now {
            true => {
                "the rules differ from those it was recorded with, or are not deterministic".into()
            }
            false => format!(
                "the rules differ: it was recorded with version {then}, and this is version {now}"
            ),
        };
        ReplayError::Differs(format!("{cause}. It still plays. At tick {tick}, {field}"))
    }

    fn entry_at(&self, position: u64) -> usize {
        self.entries.partition_point(|entry| entry.position <= position).saturating_sub(1)
    }

    fn decode(&mut self, index: usize) -> Result<(), ReplayError> {
        if self.current.as_ref().is_some_and(|current| current.entry == index) {
            return Ok(());
        }
        let entry = &self.entries[index];
        let config = &self.scenes[entry.scene];
        let game = match self.loaded.take().filter(|(scene, _)| *scene == entry.scene) {
            Some((_, game)) => game,
            None => (self.rules.load)(config)
                .map_err(|error| ReplayError::Unplayable(printable(&error.to_string())))?,
        };
        self.loaded = Some((entry.scene, game.clone()));
        let segment: Segment = entry.chunk.decode(&self.file)?;
        let (mut recent, mut older, mut moments) = (None::<Tree>, None::<Tree>, Vec::new());
        for (tick, bytes) in
            (segment.tick..).zip([&segment.keyframe].into_iter().chain(&segment.states))
        {
            let from = Baselines { recent: recent.as_ref(), older: older.as_ref(), gaps: (1, 1) };
            let tree = codec::decode(bytes, from).map_err(|error| entry.chunk.damaged(error))?;
            let unreadable = |error| {
                ReplayError::Unplayable(printable(&format!("its state no longer fits: {error}")))
            };
            moments.push(Moment::new(
                &*game,
                World::from_tree(&*game, &tree, tick).map_err(unreadable)?,
            ));
            older = recent.replace(tree);
        }
        self.room.members =
            entry.members.iter().map(|member| (member.id, member.clone())).collect();
        (self.room.status.mode, self.room.status.level) =
            (config.mode.clone(), config.level.clone());
        self.current = Some(Decoded { entry: index, game, segment, moments });
        Ok(())
    }
}
