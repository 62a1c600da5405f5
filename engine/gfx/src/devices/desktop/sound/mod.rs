//! The sound device. With none the program is silent, and says nothing about it.

#[cfg(not(windows))]
mod miniaudio;
mod mixer;
#[cfg(windows)]
mod wasapi;

use std::sync::{Arc, Mutex};

#[cfg(not(windows))]
use self::miniaudio::{decode, may_have_device, start_device};
pub(crate) use self::mixer::Clip;
use self::mixer::{Mixer, OUTPUT_RATE};
#[cfg(windows)]
use self::wasapi::{decode, may_have_device, start_device};
use crate::devices::input::Tone;

pub(crate) fn clip_from_file(file: &[u8]) -> Option<Clip> {
    Some(Clip { samples: decode(file)?, sample_rate: OUTPUT_RATE })
}

pub(crate) fn clip_from_samples(samples: &[f32], sample_rate: u32) -> Clip {
    Clip { samples: samples.into(), sample_rate }
}

pub(crate) struct AudioOutput {
    mixer: Arc<Mutex<Mixer>>,
    _device: Box<dyn std::any::Any>,
}

impl AudioOutput {
    pub(crate) fn open() -> Option<Self> {
        if !may_have_device() {
            return None;
        }
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        let shared = mixer.clone();
        let device = start_device(move |stereo| {
            if let Ok(mut mixer) = shared.lock() {
                mixer.fill(stereo);
            }
        })?;
        Some(Self { mixer, _device: Box::new(device) })
    }

    pub(crate) fn play(&self, clip: &Clip, tone: Tone) {
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.start(clip, tone);
        }
    }

    /// Starts `clip` looping unless it is looping already. A volume of 0 stops it.
    pub(crate) fn set_loop_volume(&self, clip: &Clip, volume: f32) {
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.set_loop_volume(clip, volume);
        }
    }
}

#[cfg(test)]
impl AudioOutput {
    pub(crate) fn without_device() -> Self {
        Self { mixer: Arc::default(), _device: Box::new(()) }
    }

    /// The next `count` pairs of samples that a device would get.
    pub(crate) fn mix(&self, count: usize) -> Vec<f32> {
        let mut stereo = vec![0.0; 2 * count];
        self.mixer.lock().unwrap().fill(&mut stereo);
        stereo
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wav_file_is_resampled_to_the_rate_of_the_output() {
        let header = b"RIFF\xF4\x07\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x22\x56\0\0\x44\xAC\0\0\x02\0\x10\0data\xD0\x07\0\0";
        let file = [&header[..], &[0x00, 0x20].repeat(1000)].concat();
        let Clip { samples, sample_rate } = clip_from_file(&file).unwrap();
        assert_eq!(sample_rate, 44_100);
        assert!(samples.len().abs_diff(2000) < 8, "{}", samples.len());
        assert!((samples[1000] - 0.25).abs() < 0.01);
    }
}
