//! Plays, seeks in and verifies a replay.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::format::{self, Chunk, Header, Kind, ReplayError, SEGMENT_TICKS, Segment};
use super::stretch::Stretch;
use crate::codec::{self, Baselines, Tree};
use crate::content::SetupInfo;
use crate::frame_delta::FrameDelta;
use crate::ids::LAST_TICK;
use crate::moment::{Between, Moment};
use crate::rng::scramble;
use crate::rules::Loaded;
use crate::scene::Stage;
use crate::setup::LevelJob;
use crate::world::World;
use crate::{Blob, Config, Member, Room, Rules, Signal, Tick, printable, room};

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
    /// The logical clock's tick at that position.
    first_tick: Tick,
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

impl Decoded {
    /// The frame that follows the moment at this place.
    fn frame_after(&self, at: usize) -> FrameDelta {
        let found = self.segment.frames.iter().find(|(place, _)| *place == at);
        found.map(|(_, delta)| delta.clone()).unwrap_or_default()
    }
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
                    let first_tick = segment.tick;
                    entries.push(Entry {
                        chunk,
                        setup,
                        opens,
                        position,
                        first_tick,
                        ticks,
                        members,
                    });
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

    /// The rules of its game.
    pub fn rules(&self) -> Rules {
        self.rules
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

    /// The position at which the logical clock reads `tick`. If it does so twice, that is the later.
    ///
    /// # Errors
    /// A sentence that says which ticks it holds.
    pub fn position_of(&self, tick: Tick) -> Result<u64, String> {
        let holds =
            |entry: &&Entry| (entry.first_tick..=entry.first_tick + entry.ticks).contains(&tick);
        let found = self.entries.iter().rfind(holds);
        found.map(|entry| entry.position + (tick - entry.first_tick)).ok_or_else(|| {
            let first = self.entries.iter().map(|entry| entry.first_tick).min().unwrap_or(0);
            let last = self.entries.iter().map(|it| it.first_tick + it.ticks).max().unwrap_or(0);
            let gaps =
                if last - first > self.ticks() { ", but for when nobody played" } else { "" };
            format!("it has no tick {tick}; it holds ticks {first} to {last}{gaps}")
        })
    }

    /// The world at `position`, with its bodies.
    ///
    /// # Errors
    /// As for [`Replay::seek`].
    pub fn moment_at(&mut self, position: u64) -> Result<&Moment, ReplayError> {
        let index = self.entry_at(position);
        self.decode(index)?;
        let at = (position - self.entries[index].position) as usize;
        self.current.as_ref().and_then(|current| current.moments.get(at)).ok_or(ReplayError::Empty)
    }

    /// The world at the start of `positions`, and the frames from there. It ends early where the level
    /// changes or the clock skips.
    ///
    /// # Errors
    /// If the file is damaged there, or has no inputs.
    pub fn stretch(&mut self, positions: Range<u64>) -> Result<Stretch, ReplayError> {
        if self.header.lacks_inputs {
            return Err(ReplayError::NoInputs);
        }
        let mut start = None;
        let mut frames = Vec::new();
        let end = positions.end.min(self.ticks());
        for position in (positions.start..end).take(Stretch::MOST_TICKS as usize) {
            let index = self.entry_at(position);
            let at = (position - self.entries[index].position) as usize;
            if start.is_some() && at == 0 && self.entries[index].opens {
                break;
            }
            self.decode(index)?;
            let current = self.current.as_ref().ok_or(ReplayError::Empty)?;
            start.get_or_insert_with(|| current.moments[at].world.clone());
            frames.push(current.frame_after(at));
        }
        Ok(Stretch { start: start.ok_or(ReplayError::Empty)?, frames })
    }

    /// From now on it uses this program's tuning file and built-in levels, and not the copies that
    /// were recorded. [`Replay::verify`] then notices a change to those too.
    ///
    /// # Errors
    /// If one of them does not load.
    pub fn use_current_files(&mut self) -> Result<(), ReplayError> {
        let unplayable = |why: String| ReplayError::Unplayable(printable(&why));
        for config in &mut self.setups {
            let mode = self.rules.mode(Some(&config.mode)).map_err(unplayable)?;
            let job = match self.rules.lists_level(&config.level) {
                true => LevelJob::new(self.rules, mode, Some(config.level.clone())),
                false => LevelJob::of_config(self.rules, mode, config),
            };
            *config = job.run().map_err(|error| unplayable(error.to_string()))?.config;
        }
        self.current = None;
        Ok(())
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
                let frame = current.frame_after(at).apply(&world.inputs, stored.world.tick);
                world.step(&*current.game, &frame, true);
                let simulated = tree(&world)?;
                if let Some(field) = World::difference(
                    &*current.game,
                    &simulated,
                    &tree(&stored.world)?,
                    "in the replay",
                ) {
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
            // The states are stored, so a replay still plays once its tuning file no longer fits.
            _ => (self.rules.load(config))
                .or_else(|error| self.rules.load(&config.without_tuning()).or(Err(error)))
                .map_err(|error| unplayable(error.to_string()))?,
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
