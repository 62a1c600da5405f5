//! A room at one tick, from which another host can go on.
//!
//! A successor makes one from what its session has been sent, a server that is restarted stores one,
//! and the debugger goes back in time with one. `docs/formats.md` gives the stored form.

use ledgehop_sim::codec;
use ledgehop_sim::ids::LAST_TICK;
use ledgehop_sim::rules::LevelChange;
use ledgehop_sim::setup::{LevelJob, Setup};
use ledgehop_sim::world::World;
use ledgehop_sim::{Blob, Config, Digest, Layout, LoadError, Pointer, Rules, Tick, printable};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::stored_form::StoredForm;
use crate::wire::succession::Handoff;

const FORM: StoredForm = StoredForm { magic: b"LHROOM", version: 1, name: "snapshot of a room" };

/// Loads the levels that a snapshot names. It is [`LevelJob::run`], unless rooms share their levels.
pub type LevelSource<'a> = &'a dyn Fn(LevelJob) -> Result<Setup, LoadError>;

/// Who is in a room and what it is doing, its level, and its world.
pub struct RoomSnapshot {
    pub(crate) handoff: Handoff,
    pub(crate) level: Setup,
    /// The level that a person chose, if the rules have moved on from it.
    pub(crate) chosen_level: Option<UnloadedLevel>,
    pub(crate) world: World,
    /// Why the world could not be carried over, so that the level has to start again.
    pub(crate) misfit: Option<String>,
}

/// A level, and the built-in name or the path that it was read by if that is known.
pub(crate) struct UnloadedLevel {
    pub(crate) config: Config,
    pub(crate) source: Option<String>,
}

impl UnloadedLevel {
    pub(crate) fn of(level: &Setup) -> Self {
        Self { config: level.config.clone(), source: level.source.clone() }
    }

    fn job(&self, rules: Rules) -> Result<LevelJob, String> {
        let mode = rules.mode(Some(&self.config.mode))?;
        Ok(match &self.source {
            Some(source) => LevelJob::new(rules, mode, Some(source.clone())),
            None => LevelJob::of_config(rules, mode, &self.config),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    game: String,
    /// The game's controls at the time, from which each player's were picked.
    controls: Layout,
    handoff: Handoff,
    level: StoredLevel,
    chosen_level: Option<StoredLevel>,
    tick: Tick,
    world: ByteBuf,
}

#[derive(Serialize, Deserialize)]
struct StoredLevel {
    mode: String,
    name: String,
    source: Option<String>,
    /// Whether a mode listed the source.
    was_listed: bool,
    digests: Vec<Digest>,
    /// Empty if the level can be read again from its source.
    parts: Vec<ByteBuf>,
}

fn digests(config: &Config) -> Vec<Digest> {
    config.level_parts().iter().map(Blob::digest).collect()
}

impl StoredLevel {
    fn of(UnloadedLevel { config, source }: &UnloadedLevel, rules: &Rules) -> Self {
        let parts = config.level_parts().iter().filter(|_| source.is_none());
        Self {
            mode: config.mode.clone(),
            name: config.level.clone(),
            source: source.clone(),
            was_listed: source.as_ref().is_some_and(|source| rules.lists_level(source)),
            digests: digests(config),
            parts: parts.map(|part| ByteBuf::from(part.bytes())).collect(),
        }
    }

    /// The level, unless these rules no longer have its mode or no longer list it.
    fn find_in(&self, rules: &Rules) -> Result<UnloadedLevel, String> {
        rules.mode(Some(&self.mode))?;
        if self.was_listed && !self.source.as_ref().is_some_and(|it| rules.lists_level(it)) {
            return Err(format!("{} has no level {:?} now", rules.name(), self.name));
        }
        let mut config = Config::default();
        config.mode.clone_from(&self.mode);
        config.level.clone_from(&self.name);
        config.parts = self.parts.iter().map(|part| Blob::new(&part[..])).collect();
        Ok(UnloadedLevel { config, source: self.source.clone() })
    }
}

impl RoomSnapshot {
    /// The level that a person chose. One that does not load is no reason to lose the room, so the
    /// level that is being played then stands in for it.
    pub(crate) fn load_chosen_level(&self, levels: LevelSource) -> Setup {
        let load = |level: &UnloadedLevel| levels(level.job(self.level.rules).ok()?).ok();
        self.chosen_level.as_ref().and_then(load).unwrap_or_else(|| self.level.clone())
    }

    /// Its stored form, which later rules can read.
    ///
    /// # Errors
    /// If the game's state cannot be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>, LoadError> {
        let rules = &self.level.rules;
        Ok(FORM.write(&Stored {
            game: rules.name().into(),
            controls: rules.controls(),
            handoff: self.handoff.clone(),
            level: StoredLevel::of(&UnloadedLevel::of(&self.level), rules),
            chosen_level: self.chosen_level.as_ref().map(|level| StoredLevel::of(level, rules)),
            tick: self.world.tick,
            world: codec::encode_marked(&self.world.to_marked_tree()?)?.into(),
        }))
    }

    /// Reads a stored snapshot under `rules`, which may have changed since. The level is read again, and
    /// the state is carried over by the names of its fields. If either no longer fits, a host that is
    /// restored from it says why, and starts the level again with the same players.
    ///
    /// # Errors
    /// If the bytes are damaged, newer or of another game, or if the level does not load.
    pub fn from_bytes(bytes: &[u8], rules: Rules, levels: LevelSource) -> Result<Self, LoadError> {
        let mut stored = FORM.read::<Stored>(bytes)?;
        if stored.tick > LAST_TICK {
            return Err(FORM.damaged().into());
        }
        if stored.game != rules.name() {
            let game = printable(&stored.game);
            return Err(format!("the room's snapshot is of {game}, not {}", rules.name()).into());
        }
        stored.renew_controls(&rules.controls());
        let found = stored.level.find_in(&rules);
        let level = match &found {
            Ok(level) => levels(level.job(rules)?)?,
            Err(_) => levels(LevelJob::new(rules, rules.mode(None)?, None))?,
        };
        let (world, misfit) = match found.and_then(|_| stored.world_on(&level)) {
            Ok(world) => (world, None),
            Err(why) => (World::start(&*level.game, 0, stored.tick), Some(printable(&why))),
        };
        let chosen_level = stored.chosen_level.and_then(|level| level.find_in(&rules).ok());
        Ok(Self { handoff: stored.handoff, level, chosen_level, world, misfit })
    }
}

impl Stored {
    /// A player could not have declared a control that the game did not have yet, so once the controls
    /// have changed everyone has all of them.
    fn renew_controls(&mut self, controls: &Layout) {
        let players = self.handoff.clients.iter_mut().flat_map(|(member, _)| &mut member.players);
        for player in players.filter(|_| self.controls != *controls) {
            let had_pointer = self.controls.pointer != Pointer::None;
            let pointer = if had_pointer { player.layout.pointer } else { controls.pointer };
            player.layout = controls.clone().with_pointer(pointer);
        }
    }

    fn world_on(&self, level: &Setup) -> Result<World, String> {
        let world = codec::decode_marked(&self.world)
            .and_then(|tree| World::from_marked_tree(&*level.game, &tree, self.tick));
        let mut world = world.map_err(|error| format!("the state no longer fits ({error})"))?;
        if digests(&level.config) != self.level.digests {
            let adopted = level.game.adopt(&*world.state, world.tick, LevelChange::Reload);
            world.state = adopted.ok_or("the level has changed")?;
        }
        Ok(world)
    }
}
