//! A program's sounds by name. Those that code generates are made when they are first needed.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use ledgehop_sim::embedded;

use crate::devices::{Clip, clip_from_file, clip_from_samples};

/// The rates that every browser takes.
pub(crate) const SAMPLE_RATES: RangeInclusive<u32> = 8000..=96_000;

/// Where a sound's samples come from.
pub(crate) enum SoundSource {
    File(&'static [u8]),
    Generated { sample_rate: u32, blocks: Box<dyn Iterator<Item = Vec<f32>>> },
}

/// A sound's place in the [`SoundLibrary`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SoundId(pub(super) usize);

enum LoadState {
    Generating {
        sample_rate: u32,
        blocks: Box<dyn Iterator<Item = Vec<f32>>>,
        samples: Vec<f32>,
    },
    /// `None` if the sound is empty or cannot be decoded.
    Loaded(Option<Clip>),
}

pub(super) struct SoundLibrary {
    sounds: Vec<(&'static str, LoadState)>,
    /// While the game is in development, the file that each sound was built in from.
    pub(super) files: Vec<(SoundId, PathBuf)>,
}

impl SoundLibrary {
    pub(super) fn new(sources: Vec<(&'static str, SoundSource)>) -> Self {
        let file_of = |(at, (name, source)): (usize, &(&str, SoundSource))| match source {
            SoundSource::File(file) => Some((SoundId(at), embedded::path_of(file, name)?)),
            SoundSource::Generated { .. } => None,
        };
        let files = sources.iter().enumerate().filter_map(file_of).collect();
        let start = |(name, source)| match source {
            SoundSource::File(file) => (name, LoadState::Loaded(clip_from_file(file))),
            SoundSource::Generated { sample_rate, blocks } => {
                (name, LoadState::Generating { sample_rate, blocks, samples: Vec::new() })
            }
        };
        Self { sounds: sources.into_iter().map(start).collect(), files }
    }

    pub(super) fn replace(&mut self, id: SoundId, clip: Clip) {
        self.sounds[id.0].1 = LoadState::Loaded(Some(clip));
    }

    /// Of two sounds with one name, this finds the one that was added later.
    pub(super) fn find(&self, name: &str) -> Option<SoundId> {
        self.sounds.iter().rposition(|(known, _)| *known == name).map(SoundId)
    }

    /// Generates one block of a sound, and then more while `has_time` says so. Returns whether the
    /// sound is complete.
    pub(super) fn load(&mut self, id: SoundId, has_time: &dyn Fn() -> bool) -> bool {
        let state = &mut self.sounds[id.0].1;
        let LoadState::Generating { sample_rate, blocks, samples } = state else { return true };
        for block in blocks {
            samples.extend_from_slice(&block);
            if !has_time() {
                return false;
            }
        }
        let clip = (!samples.is_empty()).then(|| clip_from_samples(samples, *sample_rate));
        *state = LoadState::Loaded(clip);
        true
    }

    pub(super) fn clip(&self, id: SoundId) -> Option<&Clip> {
        match &self.sounds[id.0].1 {
            LoadState::Loaded(clip) => clip.as_ref(),
            LoadState::Generating { .. } => None,
        }
    }
}
