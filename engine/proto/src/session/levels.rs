//! Gathering levels' files: from recent levels, from the cache, or from the server.

use ledgehop_sim::content::{Cache, SetupInfo};
use ledgehop_sim::{Blob, Config, limits};

use crate::wire::control::Fetch;

/// How much is kept of the files of levels before the last.
const RECENT_BYTES: usize = 1 << 20;

pub(super) struct LevelDownloads {
    cache: Option<Box<dyn Cache>>,
    /// The files of the last few levels, newest first, since a room comes back to them.
    recent: Vec<Blob>,
    /// The number of the setup that the server plays.
    setup: u32,
    /// That setup's level, until all of it is here.
    current: Option<Download>,
    /// The level that a person chose. A successor needs it while the rules are on another.
    chosen: Option<Download>,
}

impl LevelDownloads {
    pub(super) fn new(cache: Option<Box<dyn Cache>>) -> Self {
        Self { cache, recent: Vec::new(), setup: 0, current: None, chosen: None }
    }

    /// Starts on the level of a new setup. `last` holds the files of the level before it.
    pub(super) fn begin(&mut self, info: SetupInfo, last: &[Blob]) -> Result<(), String> {
        let mut bytes = 0;
        self.recent.retain(|part| {
            bytes += part.bytes().len();
            bytes <= RECENT_BYTES && last.iter().all(|it| it.digest() != part.digest())
        });
        self.recent.truncate(limits::LEVEL_PARTS);
        self.recent.splice(..0, last.iter().cloned());
        self.setup = info.number;
        self.current = Some(self.download(info)?);
        Ok(())
    }

    pub(super) fn cancel(&mut self) {
        self.current = None;
    }

    /// Notes which level a person chose, if it is not the current one. True if it has files to fetch.
    pub(super) fn set_chosen(&mut self, info: Option<&SetupInfo>) -> bool {
        if self.chosen.as_ref().map(|chosen| &chosen.info) == info {
            return false;
        }
        self.chosen = info.and_then(|info| self.download(info.clone()).ok());
        self.chosen.as_ref().is_some_and(|chosen| !chosen.missing().is_empty())
    }

    fn download(&mut self, info: SetupInfo) -> Result<Download, String> {
        let bytes = info.parts.iter().fold(0u64, |sum, &(_, length)| sum.saturating_add(length));
        if info.parts.len() > limits::LEVEL_PARTS || bytes > limits::LEVEL_BYTES as u64 {
            let (megabytes, files) = (limits::LEVEL_BYTES >> 20, limits::LEVEL_PARTS);
            return Err(format!("the server's level is over {megabytes} MB or {files} files"));
        }
        let find = |&(digest, length): &(_, u64)| {
            let of_chosen = self.chosen.iter().flat_map(|chosen| chosen.parts.iter().flatten());
            let held = self.recent.iter().chain(of_chosen).find(|blob| blob.digest() == digest);
            let blob = held.cloned().or_else(|| self.cache.as_mut()?.get(digest).map(Blob::new))?;
            (blob.digest() == digest && blob.bytes().len() as u64 == length).then_some(blob)
        };
        Ok(Download { parts: info.parts.iter().map(find).collect(), info })
    }

    /// The request for every file that is still missing.
    pub(super) fn fetch(&self) -> Fetch {
        let missing =
            |level: &Option<Download>| level.as_ref().map(Download::missing).unwrap_or_default();
        Fetch {
            setup: self.setup,
            parts: missing(&self.current),
            chosen_parts: missing(&self.chosen),
        }
    }

    /// Takes a file from the server, if a level needs it.
    pub(super) fn add(&mut self, blob: &Blob) {
        let mut is_needed = false;
        for level in self.current.iter_mut().chain(&mut self.chosen) {
            is_needed |= level.add(blob);
        }
        if let Some(cache) = self.cache.as_mut().filter(|_| is_needed) {
            cache.put(blob);
        }
    }

    /// The bytes of the current level that are here, and all that it has, while some are missing.
    pub(super) fn progress(&self) -> Option<(u64, u64)> {
        let Download { info, parts } = self.current.as_ref()?;
        let here = parts.iter().flatten().map(|part| part.bytes().len() as u64).sum();
        Some((here, info.parts.iter().map(|&(_, length)| length).sum()))
    }

    /// The number and the level of the current setup, once, when all of the level is here.
    pub(super) fn take_finished(&mut self) -> Option<(u32, Config)> {
        let config = self.current.as_ref()?.finished()?;
        self.current = None;
        Some((self.setup, config))
    }

    /// The level that a person chose, if it is not the current one and all of it is here.
    pub(super) fn chosen(&self) -> Option<Config> {
        self.chosen.as_ref()?.finished()
    }
}

struct Download {
    info: SetupInfo,
    parts: Vec<Option<Blob>>,
}

impl Download {
    fn missing(&self) -> Vec<u32> {
        (0..).zip(&self.parts).filter(|(_, part)| part.is_none()).map(|(at, _)| at).collect()
    }

    /// Takes a file, and says whether it was one that is needed.
    fn add(&mut self, blob: &Blob) -> bool {
        let mut needed = false;
        for (part, &listed) in self.parts.iter_mut().zip(&self.info.parts) {
            if part.is_none() && listed == (blob.digest(), blob.bytes().len() as u64) {
                *part = Some(blob.clone());
                needed = true;
            }
        }
        needed
    }

    fn finished(&self) -> Option<Config> {
        let parts = self.parts.iter().cloned().collect::<Option<_>>()?;
        let mut config = Config::default();
        config.mode.clone_from(&self.info.mode);
        config.level.clone_from(&self.info.level);
        config.parts = parts;
        Some(config)
    }
}
