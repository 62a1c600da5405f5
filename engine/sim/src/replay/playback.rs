//! Plays, seeks in and verifies a replay.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::format::{self, Chunk, Header, Kind, ReplayError, SEGMENT_TICKS, Segment};
use crate::codec::{self, Baselines, Tree};
use crate::content::SetupInfo;
use crate::ids::LAST_TICK;
use crate::moment::{Between, Moment};
use crate::rng::scramble;
use crate::rules::Loaded;
use crate::scene::Stage;
use crate::world::World;
use crate::{Blob, Config, Member, Room, Rules, Signal, printable, room};

/// A recorded match. Positions in it count recorded ticks from 0, leaving out times when the
/// server was empty.
pub struct Replay {
    file: Vec<u8>,
    rules: Rules,
    header: Header,
    cut: bool,
    setups: Vec<Config>,
    entries: Vec<Entry>,
    current: Option<Decoded>,
    room: Room,
}

struct Entry {
    chunk: Chunk,
    setup: usize,
    /// Whether it is the first of its setup.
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
        let rules = *games.iter().find(|rules| rules.name() == header.game).ok_or_else(lacking)?;
        let mut parts = BTreeMap::new();
        let mut setups = Vec::<Config>::new();
        let mut entries = Vec::<Entry>::new();
        let mut position = 0;
        let mut members = Arc::default();
        let mut opens = true;
        for chunk in chunks {
            match chunk.kind {
                Some(Kind::Part) => {
                    let part = Blob::new(&file[chunk.content]);
                    parts.insert(part.digest(), part);
                }
                Some(Kind::Setup) => {
                    let setup: SetupInfo = chunk.decode(&file)?;
                    let found = setup
                        .parts
                        .iter()
                        .map(|(digest, _)| parts.get(digest).cloned())
                        .collect::<Option<_>>();
                    let parts =
                        found.ok_or_else(|| chunk.damaged("a part of its level is missing"))?;
                    let config = Config { mode: setup.mode, level: setup.level, parts };
                    // A reset keeps the level, which need not be loaded again.
                    if setups.last() != Some(&config) {
                        setups.push(config);
                    }
                    opens = true;
                }
                Some(Kind::Segment) => {
                    let segment: Segment = chunk.decode(&file)?;
                    let ticks = segment.states.len() as u64;
                    if setups.is_empty() || ticks > SEGMENT_TICKS as u64 || segment.tick > LAST_TICK
                    {
                        return Err(chunk.damaged("a segment is out of place"));
                    }
                    if !segment.members.iter().flatten().all(room::is_within_limits) {
                        return Err(chunk.damaged("a player is past the limits"));
                    }
                    if let Some(listed) = segment.members {
                        members = Arc::new(listed);
                    }
                    let setup = setups.len() - 1;
                    let members = members.clone();
                    entries.push(Entry { chunk, setup, opens, position, ticks, members });
                    opens = false;
                    position += ticks;
                }
                // A later release may add kinds of chunk.
                Some(Kind::Header) | None => {}
            }
        }
        if position == 0 {
            return Err(ReplayError::Empty);
        }
        let room = Room::default();
        Ok(Self { file, rules, header, cut, setups, entries, current: None, room })
    }

    /// The name of its game.
    pub fn game(&self) -> &'static str {
        self.rules.name()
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
        let entry = &self.entries[entry];
        let current = self.current.as_ref().ok_or(ReplayError::Empty)?;
        let tick = current.segment.tick as f64 + position - entry.position as f64;
        let between = Between::find(&current.moments, tick).ok_or(ReplayError::Empty)?;
        Ok((Stage::still(&current.game, &self.setups[entry.setup], between), &self.room))
    }

    /// The signals of the ticks that end after `from`, up to `to`.
    ///
    /// # Errors
    /// If that part of the file is damaged.
    pub fn signals(&mut self, from: f64, to: f64) -> Result<Vec<Signal>, ReplayError> {
        let wanted = from as u64..to as u64;
        let mut signals = Vec::new();
        let first = self.entry_at(wanted.start);
        let last = self.entry_at(wanted.end.max(wanted.start));
        for entry in &self.entries[first..=last] {
            let segment: Segment = entry.chunk.decode(&self.file)?;
            for (at, signal) in segment.signals {
                if wanted.contains(&entry.position.saturating_add(at as u64)) {
                    signals.push(signal);
                }
            }
        }
        Ok(signals)
    }

    /// Simulates the match again from its inputs, and checks every tick against what was stored.
    ///
    /// # Errors
    /// [`ReplayError::Differs`] with the tick and the field, or if the file is damaged or has no inputs.
    pub fn verify(&mut self) -> Result<Verified, ReplayError> {
        if self.header.lacks_inputs {
            return Err(ReplayError::NoInputs);
        }
        let mut checksum = 0u64;
        let mut carried = None;
        for index in 0..self.entries.len() {
            self.decode(index)?;
            let entry = &self.entries[index];
            let current = self.current.as_ref().ok_or(ReplayError::Empty)?;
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
        let then = self.header.rules_version;
        let now = self.rules.version;
        let cause = if then == now {
            "the rules differ from those it was recorded with, or are not deterministic".into()
        } else {
            format!(
                "the rules differ: it was recorded with version {then}, and this is version {now}"
            )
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
        let config = &self.setups[entry.setup];
        let unplayable = |why: String| ReplayError::Unplayable(printable(&why));
        let game = match &self.current {
            Some(current) if self.entries[current.entry].setup == entry.setup => {
                current.game.clone()
            }
            _ => self.rules.load(config).map_err(|error| unplayable(error.to_string()))?,
        };
        let segment: Segment = entry.chunk.decode(&self.file)?;
        let mut recent = None::<Tree>;
        let mut older = None::<Tree>;
        let mut moments = Vec::new();
        let follows_keys = format::follows_keys(&self.file);
        let states = [&segment.keyframe].into_iter().chain(&segment.states);
        for (tick, bytes) in (segment.tick..).zip(states) {
            let from = Baselines {
                recent: recent.as_ref(),
                older: older.as_ref(),
                gaps: (1, 1),
                follows_keys,
            };
            let tree = codec::decode(bytes, from).map_err(|error| entry.chunk.damaged(error))?;
            let unreadable = |error| unplayable(format!("its state no longer fits: {error}"));
            let world = World::from_tree(&*game, &tree, tick).map_err(unreadable)?;
            moments.push(Moment::new(&*game, world));
            older = recent.replace(tree);
        }
        let room = &mut self.room;
        room.members = entry.members.iter().map(|member| (member.id, member.clone())).collect();
        room.status.mode = config.mode.clone();
        room.status.level = config.level.clone();
        let seating = moments.last().and_then(|last| last.world.seating.as_ref());
        room.status.options = seating.map(|seating| seating.options.clone()).unwrap_or_default();
        self.current = Some(Decoded { entry: index, game, segment, moments });
        Ok(())
    }
}
