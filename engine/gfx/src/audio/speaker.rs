//! Playing sounds and music by name, at the player's volumes.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use ledgehop_core::{LoadError, limits};
use ledgehop_platform::time::now;
use ledgehop_sim::embedded;

use super::crossfade::{Crossfade, DEFAULT_FADE_S, FadeTarget};
use super::library::{SoundLibrary, SoundSource};
use crate::devices::{AudioOutput, Tone, clip_from_file};

/// The sound that loops when no view asks for other music.
const DEFAULT_MUSIC: &str = "music";
/// How much of a frame may go to generating a piece of music.
const GENERATING_BUDGET_S: f64 = 0.003;

pub(crate) struct Speaker {
    output: AudioOutput,
    library: RefCell<SoundLibrary>,
    wanted_music: Cell<FadeTarget>,
    crossfade: Crossfade,
    effects_volume: f32,
}

impl Speaker {
    /// `None` if there is nothing to play, or no device to play it on.
    pub(crate) fn open(sounds: Vec<(&'static str, SoundSource)>) -> Option<Self> {
        if sounds.is_empty() {
            return None;
        }
        let output = AudioOutput::open()?;
        tracing::debug!("sound is on, with {} clips", sounds.len());
        Some(Self::new(output, sounds))
    }

    fn new(output: AudioOutput, sounds: Vec<(&'static str, SoundSource)>) -> Self {
        let speaker = Self {
            output,
            library: RefCell::new(SoundLibrary::new(sounds)),
            wanted_music: Cell::default(),
            crossfade: Crossfade::default(),
            effects_volume: 0.0,
        };
        speaker.request_default_music();
        speaker
    }

    /// The files of the sounds that reload.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        self.library.borrow().files.iter().map(|(_, path)| path.clone()).collect()
    }

    /// Has every sound that came from `path` play what that file holds now.
    pub(crate) fn reload(&mut self, path: &Path) -> Result<(), LoadError> {
        let library = self.library.get_mut();
        for (id, _) in library.files.clone().into_iter().filter(|(_, file)| file == path) {
            let clip = clip_from_file(&embedded::read(path, limits::LEVEL_BYTES)?);
            let clip = clip.ok_or("it is not a WAV, FLAC or MP3 file")?;
            if let Some(old) = library.clip(id) {
                self.output.set_loop_volume(old, 0.0);
            }
            library.replace(id, clip);
        }
        Ok(())
    }

    pub(crate) fn play(&self, name: &str, tone: Tone) {
        let volume = tone.volume * self.effects_volume;
        let mut library = self.library.borrow_mut();
        let Some(id) = library.find(name).filter(|_| volume > 0.0) else { return };
        library.load(id, &|| true);
        if let Some(clip) = library.clip(id) {
            self.output.play(clip, Tone { volume, ..tone });
        }
    }

    /// No name, or a name that no sound has, asks for silence. Only the last request before
    /// [`Speaker::update`] counts.
    pub(crate) fn request_music(&self, name: Option<&str>, volume: f32, fade_s: f32) {
        let piece = name.and_then(|name| self.library.borrow().find(name));
        self.wanted_music.set(FadeTarget { piece, volume, fade_s });
    }

    pub(crate) fn request_default_music(&self) {
        self.request_music(Some(DEFAULT_MUSIC), 1.0, DEFAULT_FADE_S);
    }

    /// Moves the music on by one frame of `seconds`. Each volume is a gain, from 0 to 1.
    pub(crate) fn update(&mut self, seconds: f32, effects_volume: f32, music_volume: f32) {
        self.output.reopen_if_lost();
        self.effects_volume = effects_volume;
        let library = self.library.get_mut();
        let wanted = self.wanted_music.get();
        let deadline = now() + GENERATING_BUDGET_S;
        // The old piece plays on until the new one has been generated.
        if wanted.piece.is_none_or(|id| library.load(id, &|| now() < deadline)) {
            self.crossfade.set_target(wanted);
        }
        for (id, gain) in self.crossfade.advance(seconds) {
            if let Some(clip) = library.clip(id) {
                self.output.set_loop_volume(clip, gain * music_volume);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter::{empty, repeat_n, repeat_with};
    use std::rc::Rc;

    use super::*;

    fn generated(blocks: impl Iterator<Item = Vec<f32>> + 'static) -> SoundSource {
        SoundSource::Generated { sample_rate: 22_050, blocks: Box::new(blocks) }
    }

    fn constant(level: f32) -> SoundSource {
        generated(repeat_n(vec![level; 2000], 2))
    }

    /// The output, in thousandths, once any fade is over. On a busy machine, each block of a piece
    /// can take a frame of its own.
    fn settled(speaker: &mut Speaker, music_volume: f32) -> f32 {
        for _ in 0..4 {
            speaker.update(1.0, 1.0, music_volume);
        }
        (speaker.output.mix(6000)[11_999].atanh() * 1000.0).round()
    }

    #[test]
    fn the_default_music_loops_until_other_music_or_silence_is_requested() {
        let sounds = vec![
            ("boss", constant(0.5)),
            ("music", constant(0.1)),
            ("boss", constant(-0.2)),
            ("empty", generated(empty())),
            ("damaged", SoundSource::File(b"RIFF")),
        ];
        let mut speaker = Speaker::new(AudioOutput::without_device(), sounds);
        assert_eq!(settled(&mut speaker, 1.0), 100.0);
        speaker.request_music(Some("boss"), 1.0, 1.0);
        assert_eq!([1.0, 0.0, 0.5].map(|it| settled(&mut speaker, it)), [-200.0, 0.0, -100.0]);
        for silent in [None, Some("missing"), Some("empty"), Some("damaged")] {
            speaker.request_music(silent, 1.0, 1.0);
            assert_eq!(settled(&mut speaker, 1.0), 0.0, "{silent:?}");
            speaker.request_default_music();
            assert_eq!(settled(&mut speaker, 1.0), 100.0);
        }
    }

    #[test]
    fn the_old_piece_plays_on_while_the_new_one_is_generated_a_little_on_each_frame() {
        let is_finished = Rc::new(Cell::new(false));
        let has_finished = is_finished.clone();
        let blocks = repeat_with(|| vec![0.3]).take_while(move |_| !has_finished.get());
        let sounds = vec![("music", constant(0.1)), ("long", generated(blocks))];
        let mut speaker = Speaker::new(AudioOutput::without_device(), sounds);
        settled(&mut speaker, 1.0);
        speaker.request_music(Some("long"), 1.0, 1.0);
        assert_eq!(settled(&mut speaker, 1.0), 100.0);
        is_finished.set(true);
        assert_eq!(settled(&mut speaker, 1.0), 300.0);
    }

    #[test]
    fn an_effect_is_generated_once_when_it_is_first_played_and_has_the_effects_volume() {
        let blocks_made = Rc::new(Cell::new(0));
        let counter = blocks_made.clone();
        let blocks = repeat_n(vec![0.2; 10], 3).inspect(move |_| counter.update(|it| it + 1));
        let sounds = vec![("beep", generated(blocks))];
        let mut speaker = Speaker::new(AudioOutput::without_device(), sounds);
        speaker.update(1.0, 0.5, 1.0);
        assert_eq!(blocks_made.get(), 0);
        for _ in 0..2 {
            speaker.play("beep", Tone::PLAIN);
            let stereo = speaker.output.mix(100);
            // The device's rate is twice the sound's, so 30 samples last for 60.
            assert_eq!([0, 58, 60].map(|at| (stereo[2 * at] * 100.0).round()), [10.0, 10.0, 0.0]);
            assert_eq!(blocks_made.get(), 3);
        }
    }
}
