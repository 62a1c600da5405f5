//! The mode and level being played, and changing them.

use std::sync::Arc;

use super::client::Link;
use super::{Host, Output};
use crate::rules::Loaded;
use crate::wire::control::{Down, SceneInfo};
use crate::wire::plain;
use crate::wire::stream::LEVEL;
use crate::world::World;
use crate::{
    Blob, ClientId, Config, Content, Event, LoadError, Mode, Phase, Rules, Tick, limits, printable,
};

pub(super) struct Scene {
    pub(super) info: SceneInfo,
    pub(super) mode: Mode,
    pub(super) parts: Vec<Blob>,
    pub(super) game: Arc<dyn Loaded>,
    pub(super) world: World,
    /// What the level was read by: a built-in name or a path.
    pub(super) source: Option<String>,
    /// The reply to a plain `level` request, once one has come.
    pub(super) description: Option<Vec<u8>>,
}

/// A level's name without its folder, which is nobody else's business.
pub(super) fn short_name(source: &str) -> &str {
    source.rsplit(['/', '\\']).next().unwrap_or(source)
}

impl Scene {
    pub(super) fn read(
        rules: &Rules,
        mode: Mode,
        source: Option<&str>,
        seed: u64,
        tick: Tick,
    ) -> Result<(Self, Output), LoadError> {
        let source = source.or(mode.levels.first().copied());
        let content =
            source.map(|source| rules.read_level(source)).transpose()?.unwrap_or_default();
        let level = source.unwrap_or_default();
        let (config, watch) = prepare(mode, level, content)?;
        let game = (rules.load)(&config)?;
        let world = World::start(&*game, seed, tick);
        Ok((Self::new(config, mode, game, world, source.map(String::from)), watch))
    }

    pub(super) fn new(
        config: Config,
        mode: Mode,
        game: Arc<dyn Loaded>,
        world: World,
        source: Option<String>,
    ) -> Self {
        let parts =
            config.parts.iter().map(|part| (part.digest(), part.bytes().len() as u64)).collect();
        let info = SceneInfo { number: 1, mode: config.mode, level: config.level, parts };
        Self { info, mode, parts: config.parts, game, world, source, description: None }
    }

    pub(super) fn resting_phase(&self) -> Phase {
        if self.mode.has_matches { Phase::Lobby } else { Phase::Free }
    }
}

fn prepare(mode: Mode, source: &str, content: Content) -> Result<(Config, Output), LoadError> {
    let bytes: usize = content.parts.iter().map(|part| part.bytes().len()).sum();
    if bytes > limits::LEVEL_BYTES || content.parts.len() > limits::LEVEL_PARTS {
        let (megabytes, files) = (limits::LEVEL_BYTES >> 20, limits::LEVEL_PARTS);
        return Err(format!(
            "a level has at most {megabytes} MB in {files} files, images included"
        )
        .into());
    }
    for note in &content.notes {
        tracing::info!("level {}: {}", printable(short_name(source)), printable(note));
    }
    let config = Config::new(mode.name, short_name(source), content.clone());
    Ok((config, Output::Watch { level: source.into(), sources: content.sources }))
}

impl Host {
    /// Loads another mode or level, which ends any match.
    pub(super) fn change_scene(
        &mut self,
        mode: Mode,
        source: Option<&str>,
    ) -> Result<(), LoadError> {
        let (scene, watch) = Scene::read(&self.rules, mode, source, self.rng.bits(), self.tick())?;
        self.outputs.push_back(watch);
        self.enter(scene);
        self.restart();
        Ok(())
    }

    /// Takes a level that was read again because it was saved. If it is broken, the old one stays.
    pub fn reload(&mut self, source: &str, read: Result<Content, String>) {
        if self.scene.source.as_deref() != Some(source) {
            return;
        }
        let outcome =
            read.map_err(LoadError::from).and_then(|content| self.swap_level(source, content));
        let error = outcome.err().map(|error| printable(&error.to_string()));
        match &error {
            Some(error) => tracing::warn!("the level was not reloaded: {error}"),
            None => tracing::info!("the level was reloaded"),
        }
        let folder = source.strip_suffix(short_name(source)).filter(|folder| !folder.is_empty());
        self.status.level_error =
            error.map(|error| folder.map_or(error.clone(), |folder| error.replace(folder, "")));
        self.roster_changed = true;
    }

    fn swap_level(&mut self, source: &str, content: Content) -> Result<(), LoadError> {
        let (config, _) = prepare(self.scene.mode, source, content)?;
        if config.parts == self.scene.parts {
            return Ok(());
        }
        let game = (self.rules.load)(&config)?;
        let old = &self.scene.world;
        let adopted = game.adopt(&*old.state, old.tick).map(|state| World { state, ..old.clone() });
        let fresh = adopted.is_none();
        let world = adopted.unwrap_or_else(|| World::start(&*game, self.rng.bits(), old.tick));
        self.enter(Scene::new(config, self.scene.mode, game, world, Some(source.into())));
        if fresh {
            self.restart();
        }
        Ok(())
    }

    /// Starts the same level afresh from `seed`.
    pub(super) fn reset(&mut self, seed: u64) {
        self.scene.world = World::start(&*self.scene.game, seed, self.tick());
        self.renumber_scene(self.scene.info.number);
        self.restart();
        for client in self.clients.values_mut() {
            client.seats.iter_mut().for_each(|seat| seat.release());
        }
        self.rng = crate::Rng::new(seed);
        if self.scene.mode.has_matches {
            self.start_match();
        }
    }

    fn enter(&mut self, scene: Scene) {
        let previous = std::mem::replace(&mut self.scene, scene).info.number;
        self.status.level_error = None;
        self.renumber_scene(previous);
        let info = &self.scene.info;
        let fields = [("name", info.level.as_str().into()), ("mode", info.mode.as_str().into())];
        self.tell_plain(|_| true, || plain::tagged("level", &plain::map(fields.clone())));
    }

    fn renumber_scene(&mut self, previous: u32) {
        self.scene.info.number = previous.wrapping_add(1);
        self.history.clear();
        self.roster_changed = true;
        for client in self.clients.values_mut() {
            match &mut client.link {
                Link::Computer(pilot) => *pilot = None,
                Link::Native(native) => native.stream.cancel(LEVEL),
                Link::Absent | Link::Plain(_) => {}
            }
        }
        self.tell_followers(&Down::Scene(self.scene.info.clone()));
    }

    /// Brings everyone into a world that has just started.
    fn restart(&mut self) {
        self.pending.retain(|event| matches!(event, Event::Message(_) | Event::Call(_)));
        let players = self.clients.values().flat_map(|client| &client.member.players);
        let joins = players
            .filter_map(|player| Some(Event::Join { player: player.id, slot: player.slot? }));
        self.pending.splice(0..0, joins);
        self.status.phase = self.scene.resting_phase();
        self.clear_readiness();
        self.fill_seats();
        self.resume();
    }

    pub(super) fn send_parts(&mut self, id: ClientId, scene: u32, mut parts: Vec<u32>) {
        let Some(Link::Native(native)) = self.clients.get_mut(&id).map(|client| &mut client.link)
        else {
            return;
        };
        if scene == self.scene.info.number {
            parts.sort_unstable();
            parts.dedup();
            native.stream.cancel(LEVEL);
            for part in parts.into_iter().filter_map(|at| self.scene.parts.get(at as usize)) {
                native.stream.push(LEVEL, part.shared());
            }
        }
    }
}
