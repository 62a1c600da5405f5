//! A mode and a level, and loading them, which may be slow.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::rules::{LevelChange, Loaded};
use crate::text::short_name;
use crate::{Blob, Config, Content, LoadError, Mode, Rules, limits, printable};

/// A game that is loaded with a mode and a level. Clones share it.
#[derive(Clone)]
pub struct Setup {
    /// The game's rules.
    pub rules: Rules,
    /// The mode.
    pub mode: Mode,
    /// What the game was loaded from.
    pub config: Config,
    /// The loaded game.
    pub game: Arc<dyn Loaded>,
    /// The built-in name or the path that the level was read by, if it was read on this machine.
    pub source: Option<String>,
    files: Vec<PathBuf>,
}

impl Setup {
    /// The setup of a game that has been loaded already, from `config`.
    ///
    /// # Errors
    /// If the game has no such mode.
    pub fn new(rules: Rules, config: Config, game: Arc<dyn Loaded>) -> Result<Self, LoadError> {
        let mode = rules.mode(Some(&config.mode))?;
        Ok(Self { rules, mode, config, game, source: None, files: Vec::new() })
    }

    /// The files that its level was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether the two are clones of one setup.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.game, &other.game)
    }

    /// Whether this, which a room has moved to from `current`, is a newer copy of its `chosen` level.
    pub fn replaces(&self, chosen: &Self, current: &Self, change: LevelChange) -> bool {
        let is_saved = change != LevelChange::NewLevel && current.is(chosen);
        is_saved || self.source.is_some() && self.source == chosen.source
    }

    /// What has changed since `earlier`, which was read from the same files.
    pub fn change_since(&self, earlier: &Self) -> LevelChange {
        match self.config.level_parts() == earlier.config.level_parts() {
            true => LevelChange::Retune,
            false => LevelChange::Reload,
        }
    }

    /// What to read for the level that the rules have asked for by `name` while on this one.
    pub(crate) fn source_of_next(&self, name: &str) -> Result<String, &'static str> {
        if self.rules.lists_level(name) {
            return Ok(name.into());
        }
        // The name may have come from a map, so it must not lead out of that map's folder.
        let source = self.source.as_deref().ok_or("no mode lists it")?;
        if name.is_empty() || name.contains(['/', '\\', ':']) || name.starts_with('.') {
            return Err("a level's name holds no folder");
        }
        if source.contains(['.', '/', '\\']) {
            return Ok(Path::new(source).with_file_name(name).to_string_lossy().into());
        }
        if name.contains('.') { Err("a built-in level leads to no file") } else { Ok(name.into()) }
    }
}

/// The work of reading and loading a level. It can run on any thread.
#[derive(Clone, Debug)]
pub struct LevelJob {
    rules: Rules,
    mode: Mode,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    /// A built-in name or a path, unless the mode has no levels. The content may have been read.
    Source(Option<String>, Option<Content>),
    /// The name and the file of a level that a player has sent.
    Brought(String, Vec<u8>),
    /// The name and the parts of a level that has been played before.
    Parts(String, Vec<Blob>),
}

/// Names what a [`LevelJob`] loads.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct LevelKey {
    game: &'static str,
    mode: &'static str,
    /// What the level is read by, if the mode has levels.
    pub source: Option<String>,
}

impl LevelJob {
    /// Loads the level with this built-in name or path, or with `None` the mode's first.
    pub fn new(rules: Rules, mode: Mode, source: Option<String>) -> Self {
        let source = source.or(mode.levels.first().map(|&name| name.into()));
        Self { rules, mode, origin: Origin::Source(source, None) }
    }

    /// Loads a level that a player has sent.
    pub fn brought(rules: Rules, mode: Mode, name: String, file: Vec<u8>) -> Self {
        Self { rules, mode, origin: Origin::Brought(name, file) }
    }

    /// Loads a level whose files are known, and not where they came from.
    pub fn of_config(rules: Rules, mode: Mode, config: &Config) -> Self {
        Self { rules, mode, origin: Origin::Parts(config.level.clone(), config.parts.clone()) }
    }

    /// Loads the level of `setup` as it has just been `read`, unless nothing in it has changed.
    pub fn reloading(setup: &Setup, read: Content) -> Option<Self> {
        let job = Self::repeating(setup);
        match setup.source {
            Some(_) => (read.parts != setup.config.parts).then(|| job.with(Some(read))),
            // Only the tuning file has been read.
            None => (!setup.config.parts.ends_with(&read.parts)).then_some(job),
        }
    }

    /// Loads the level of `setup` again. If it came from a file, the file is read again.
    pub(crate) fn repeating(setup: &Setup) -> Self {
        let Setup { rules, mode, ref config, ref source, .. } = *setup;
        match source {
            Some(_) => Self::new(rules, mode, source.clone()),
            None => Self::of_config(rules, mode, config),
        }
    }

    /// The game that it loads for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether other rooms may use its result, under its key.
    pub fn is_shared(&self) -> bool {
        matches!(self.origin, Origin::Source(..))
    }

    /// What it loads.
    pub fn key(&self) -> LevelKey {
        let source =
            if let Origin::Source(source, _) = &self.origin { source.clone() } else { None };
        LevelKey { game: self.rules.name(), mode: self.mode.name, source }
    }

    /// The job with the same key, for a level that has been read already, or with `None` has not.
    pub fn with(&self, content: Option<Content>) -> Self {
        Self {
            rules: self.rules,
            mode: self.mode,
            origin: Origin::Source(self.key().source, content),
        }
    }

    /// Whether `setup`, which came of a job with the same key, will do for this one.
    pub fn is_met_by(&self, setup: &Setup) -> bool {
        !matches!(&self.origin, Origin::Source(_, Some(read)) if read.parts != setup.config.parts)
    }

    /// Does the work.
    ///
    /// # Errors
    /// If the level cannot be read, is too large, or is not one that the game can play.
    pub fn run(self) -> Result<Setup, LoadError> {
        let source = self.key().source;
        let Self { rules, mode, origin } = self;
        let source_name = short_name(source.as_deref().unwrap_or_default()).to_owned();
        let (name, mut content) = match origin {
            Origin::Source(_, Some(content)) => (source_name, content),
            Origin::Source(source, None) => (source_name, rules.read_content(source.as_deref())?),
            Origin::Brought(name, file) => (name, rules.tuned((rules.read_brought_level)(&file)?)?),
            Origin::Parts(name, parts) => {
                (name, rules.tuned(Content { parts, ..Content::default() })?)
            }
        };
        check_size(&content)?;
        for note in &content.notes {
            tracing::info!("level {}: {}", printable(&name), printable(note));
        }
        let files = std::mem::take(&mut content.sources);
        let config = Config::new(mode.name, &name, content);
        let game = rules.load(&config)?;
        Ok(Setup { rules, mode, config, game, source, files })
    }
}

fn check_size(content: &Content) -> Result<(), String> {
    let bytes: usize = content.parts.iter().map(|part| part.bytes().len()).sum();
    if bytes <= limits::LEVEL_BYTES && content.parts.len() <= limits::LEVEL_PARTS {
        return Ok(());
    }
    Err(format!(
        "a level has at most {} MB in {} files, images included",
        limits::LEVEL_BYTES >> 20,
        limits::LEVEL_PARTS
    ))
}
