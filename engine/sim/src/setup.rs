//! A mode and a level, and loading them, which may be slow.

use std::path::PathBuf;
use std::sync::Arc;

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::rules::{Loaded, definition};
use ledgehop_sim::{Config, Content, LoadError, Mode, Rules, limits, printable};

use crate::RoomSettings;

/// A mode and a level, loaded. Clones share them.
#[derive(Clone)]
pub struct Setup {
    pub(super) config: Config,
    pub(super) mode: Mode,
    pub(super) game: Arc<dyn Loaded>,
    /// What the level was read by: a built-in name or a path.
    pub(super) source: Option<String>,
    /// The files that it was read from.
    pub(super) files: Vec<PathBuf>,
}

impl Setup {
    /// The files that its level was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(super) fn info(&self, number: u32) -> SetupInfo {
        SetupInfo::of(&self.config, number)
    }
}

/// A level's name without its folder, which is nobody else's business.
pub(crate) fn short_name(source: &str) -> &str {
    source.rsplit(['/', '\\']).next().unwrap_or(source)
}

/// The work of reading and loading a level. It needs nothing of the host.
#[derive(Clone, Debug)]
pub struct LevelJob {
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    /// If not the mode's first level.
    pub(super) source: Option<String>,
    /// The level, if it has been read already.
    pub(super) content: Option<Content>,
    /// A level that a client has sent, or that came with the room.
    pub(super) brought: Option<Brought>,
}

/// A level that has no source to be read by.
#[derive(Clone, Debug)]
pub(super) struct Brought {
    pub(super) name: String,
    /// What its client sent, unless the job has its content.
    pub(super) file: Vec<u8>,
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
    /// The level that a room starts on.
    ///
    /// # Errors
    /// If a setting is wrong.
    pub fn first(rules: Rules, settings: &RoomSettings) -> Result<Self, LoadError> {
        settings.check(&rules)?;
        let mode = definition(&rules).mode(settings.mode.as_deref())?;
        Ok(Self { rules, mode, source: settings.level.clone(), content: None, brought: None })
    }

    /// Loads the level of `setup` again.
    pub(super) fn repeating(rules: Rules, setup: &Setup) -> Self {
        let source = setup.source.clone();
        let mut job = Self { rules, mode: setup.mode, source, content: None, brought: None };
        if job.source.is_none() {
            let mut content = Content::default();
            content.parts.clone_from(&setup.config.parts);
            job.content = Some(content);
            job.brought = Some(Brought { name: setup.config.level.clone(), file: Vec::new() });
        }
        job
    }

    /// The game that it loads for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether other rooms may use its result, under its key.
    pub fn is_shared(&self) -> bool {
        self.brought.is_none()
    }

    /// What it loads.
    pub fn key(&self) -> LevelKey {
        let first = self.mode.levels.first().map(|&name| name.into());
        let source = self.source.clone().or(first);
        LevelKey { game: self.rules.name(), mode: self.mode.name, source }
    }

    /// The same job, for a level that has been read already, or with `None` has not.
    pub fn with(&self, content: Option<Content>) -> Self {
        Self {
            rules: self.rules,
            mode: self.mode,
            source: self.source.clone(),
            content,
            brought: None,
        }
    }

    /// Whether `setup`, which came of a job with the same key, will do for this one.
    pub fn is_met_by(&self, setup: &Setup) -> bool {
        self.content.as_ref().is_none_or(|content| content.parts == setup.config.parts)
    }

    /// Does the work.
    ///
    /// # Errors
    /// If the level cannot be read, is too large, or is not one that the game can play.
    pub fn run(self) -> Result<Setup, LoadError> {
        let source = self.key().source.filter(|_| self.is_shared());
        let Self { rules, mode, content, brought, .. } = self;
        let mut content = match (content, &source) {
            (Some(content), _) => content,
            _ if let Some(brought) = &brought => {
                (definition(&rules).read_brought_level)(&brought.file)?
            }
            (None, Some(source)) => rules.read_level(source)?,
            (None, None) => Content::default(),
        };
        check_size(&content)?;
        let brought_name = brought.as_ref().map(|brought| brought.name.as_str());
        let name = brought_name.unwrap_or(short_name(source.as_deref().unwrap_or_default()));
        for note in &content.notes {
            tracing::info!("level {}: {}", printable(name), printable(note));
        }
        let files = std::mem::take(&mut content.sources);
        let config = Config::new(mode.name, name, content);
        let game = definition(&rules).load(&config)?;
        Ok(Setup { config, mode, game, source, files })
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
