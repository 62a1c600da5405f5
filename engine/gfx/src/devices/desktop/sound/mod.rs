//! Sound effects and music. With no device it is silent, and says nothing about it.

#[cfg(not(windows))]
mod miniaudio;
#[cfg(windows)]
mod wasapi;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

#[cfg(not(windows))]
use self::miniaudio::{decode, may_have_device, start_device};
#[cfg(windows)]
use self::wasapi::{decode, may_have_device, start_device};
use crate::devices::input::{MUSIC, Tone};

const MOST_VOICES: usize = 16;

struct Voice {
    samples: Arc<[f32]>,
    position: f64,
    pitch: f64,
    /// Left and right.
    gain: [f32; 2],
}

impl Voice {
    fn new(samples: &Arc<[f32]>, gain: [f32; 2]) -> Self {
        Self { samples: samples.clone(), position: 0.0, pitch: 1.0, gain }
    }

    fn next_sample(&mut self) -> f32 {
        let at = self.position as usize;
        let [before, after] = [at, at + 1].map(|at| self.samples.get(at).copied().unwrap_or(0.0));
        let sample = before + (after - before) * self.position.fract() as f32;
        self.position += self.pitch;
        sample
    }
}

#[derive(Default)]
struct Mixer {
    voices: Vec<Voice>,
    music: Option<Voice>,
    effects_volume: f32,
}

impl Mixer {
    fn fill(&mut self, stereo: &mut [f32]) {
        for frame in stereo.as_chunks_mut::<2>().0 {
            *frame = [0.0; 2];
            if let Some(music) = &mut self.music {
                music.position %= music.samples.len().max(1) as f64;
            }
            for voice in self.voices.iter_mut().chain(&mut self.music) {
                let sample = voice.next_sample();
                *frame = [0, 1].map(|side| frame[side] + sample * voice.gain[side]);
            }
            // Many sounds at once are squeezed, where clipping would crackle.
            *frame = frame.map(f32::tanh);
        }
        self.voices.retain(|voice| voice.position < voice.samples.len() as f64);
    }

    fn start(&mut self, samples: &Arc<[f32]>, Tone { volume, pan, pitch }: Tone) {
        let gain = [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * volume * self.effects_volume);
        // The same sound twice in one instant would only be louder.
        let mut starting = self.voices.iter().filter(|voice| voice.position == 0.0);
        let doubled = starting.any(|voice| Arc::ptr_eq(&voice.samples, samples));
        if volume > 0.0 && !doubled && self.voices.len() < MOST_VOICES {
            self.voices.push(Voice { pitch: pitch.into(), ..Voice::new(samples, gain) });
        }
    }
}

pub(crate) struct Speaker {
    clips: HashMap<&'static str, Arc<[f32]>>,
    mixer: Arc<Mutex<Mixer>>,
    _device: Box<dyn std::any::Any>,
}

impl Speaker {
    pub(crate) fn open(files: &[(&'static str, &'static [u8])]) -> Option<Self> {
        if files.is_empty() || !may_have_device() {
            return None;
        }
        let clips: HashMap<_, _> =
            files.iter().filter_map(|&(name, file)| Some((name, decode(file)?))).collect();
        let music = clips.get(MUSIC).map(|samples| Voice::new(samples, [0.0; 2]));
        let mixer = Arc::new(Mutex::new(Mixer { music, ..Mixer::default() }));
        let shared = mixer.clone();
        let device = start_device(move |stereo| {
            if let Ok(mut mixer) = shared.lock() {
                mixer.fill(stereo);
            }
        })?;
        tracing::debug!("sound is on, with {} clips", clips.len());
        Some(Self { clips, mixer, _device: Box::new(device) })
    }

    /// Each is a gain, from 0 to 1.
    pub(crate) fn set_volumes(&self, effects: f32, music: f32) {
        let Ok(mut mixer) = self.mixer.lock() else { return };
        mixer.effects_volume = effects;
        if let Some(voice) = &mut mixer.music {
            voice.gain = [music; 2];
        }
    }

    pub(crate) fn play(&self, name: &str, tone: Tone) {
        if let Some(samples) = self.clips.get(name)
            && let Ok(mut mixer) = self.mixer.lock()
        {
            mixer.start(samples, tone);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wav_file_is_resampled_panned_and_mixed_over_looping_music() {
        let header = b"RIFF\xF4\x07\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x22\x56\0\0\x44\xAC\0\0\x02\0\x10\0data\xD0\x07\0\0";
        let clip = decode(&[&header[..], &[0x00, 0x20].repeat(1000)].concat()).unwrap();
        assert!(
            clip.len().abs_diff(2000) < 8 && (clip[1000] - 0.25).abs() < 0.01,
            "{}",
            clip.len()
        );

        let music = Voice::new(&[0.1, 0.1, 0.1].into(), [1.0; 2]);
        let mut mixer = Mixer { music: Some(music), effects_volume: 1.0, ..Mixer::default() };
        mixer.start(&clip, Tone { pan: 1.0, ..Tone::PLAIN });
        let mut out = vec![0.0; 6000];
        mixer.fill(&mut out);
        let hundredths = [2000, 2001, 5998, 5999].map(|at| (out[at] * 100.0).round());
        assert_eq!((hundredths, mixer.voices.len()), ([10.0, 34.0, 10.0, 10.0], 0));
    }

    #[test]
    fn pitch_sets_the_pace_and_volume_the_height() {
        let mut mixer = Mixer { effects_volume: 1.0, ..Mixer::default() };
        mixer.start(&[0.0, 0.04, 0.08].into(), Tone { volume: 0.5, pan: 0.0, pitch: 0.5 });
        let mut out = [0.0; 8];
        mixer.fill(&mut out);
        assert_eq!([0, 2, 4, 6].map(|at| (out[at] * 100.0).round()), [0.0, 1.0, 2.0, 3.0]);
    }

    #[test]
    fn at_most_16_sounds_play_at_once() {
        let mut mixer = Mixer::default();
        for _ in 0..20 {
            mixer.start(&[0.1].into(), Tone::PLAIN);
        }
        assert_eq!(mixer.voices.len(), 16);
    }
}
