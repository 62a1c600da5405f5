//! Gathering a level's files: from recent levels, from the cache, or from the server.

use ledgehop_sim::content::Cache;
use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::{Blob, Config, limits};

/// Besides the last level's.
const RECENT_BYTES: usize = 1 << 20;

/// The files of the last few levels, newest first, since a room comes back to them.
#[derive(Default)]
pub(super) struct RecentParts(Vec<Blob>);

impl RecentParts {
    pub(super) fn keep(&mut self, last: &[Blob]) {
        let mut bytes = 0;
        self.0.retain(|part| {
            bytes += part.bytes().len();
            bytes <= RECENT_BYTES && last.iter().all(|it| it.digest() != part.digest())
        });
        self.0.truncate(limits::LEVEL_PARTS);
        self.0.splice(..0, last.iter().cloned());
    }

    pub(super) fn all(&self) -> &[Blob] {
        &self.0
    }
}

pub(super) struct Download {
    pub(super) info: SetupInfo,
    parts: Vec<Option<Blob>>,
}

impl Download {
    pub(super) fn new(
        info: SetupInfo,
        in_hand: &[Blob],
        mut cache: Option<&mut Box<dyn Cache>>,
    ) -> Result<Self, String> {
        let bytes = info.parts.iter().fold(0u64, |sum, &(_, length)| sum.saturating_add(length));
        if info.parts.len() > limits::LEVEL_PARTS || bytes > limits::LEVEL_BYTES as u64 {
            return Err(format!(
                "the server's level is over {} MB or {} files",
                limits::LEVEL_BYTES >> 20,
                limits::LEVEL_PARTS
            ));
        }
        let mut find = |digest, length| {
            let held = in_hand.iter().find(|blob| blob.digest() == digest).cloned();
            let blob = held.or_else(|| cache.as_mut()?.get(digest).map(Blob::new))?;
            (blob.digest() == digest && blob.bytes().len() as u64 == length).then_some(blob)
        };
        Ok(Self {
            parts: info.parts.iter().map(|&(digest, length)| find(digest, length)).collect(),
            info,
        })
    }

    pub(super) fn missing(&self) -> Vec<u32> {
        (0..).zip(&self.parts).filter(|(_, part)| part.is_none()).map(|(at, _)| at).collect()
    }

    /// Takes a file, and says whether it was one that is needed.
    pub(super) fn add(&mut self, blob: &Blob) -> bool {
        let mut needed = false;
        for (part, &listed) in self.parts.iter_mut().zip(&self.info.parts) {
            if part.is_none() && listed == (blob.digest(), blob.bytes().len() as u64) {
                *part = Some(blob.clone());
                needed = true;
            }
        }
        needed
    }

    /// The bytes that are here, and all that are needed.
    pub(super) fn progress(&self) -> (u64, u64) {
        let here = self.parts.iter().flatten().map(|part| part.bytes().len() as u64).sum();
        (here, self.info.parts.iter().map(|&(_, length)| length).sum())
    }

    pub(super) fn finished(&self) -> Option<Config> {
        let parts = self.parts.iter().cloned().collect::<Option<_>>()?;
        let mut config = Config::default();
        config.mode.clone_from(&self.info.mode);
        config.level.clone_from(&self.info.level);
        config.parts = parts;
        Some(config)
    }
}
