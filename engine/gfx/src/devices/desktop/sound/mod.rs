//! The sound device. With none the program is silent, and says nothing about it.

#[cfg(not(windows))]
mod miniaudio;
mod mixer;
#[cfg(windows)]
mod wasapi;

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use ledgehop_platform::time::now;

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

/// A device that has gone is looked for this often.
const REOPEN_EVERY_S: f64 = 1.0;

pub(crate) struct AudioOutput {
    mixer: Arc<Mutex<Mixer>>,
    /// Sound plays for as long as this is kept.
    device: Option<Box<dyn Any>>,
    /// Set by the device's thread when its stream has ended, as when headphones are unplugged.
    is_lost: Arc<AtomicBool>,
    opened_at: f64,
}

impl AudioOutput {
    pub(crate) fn open() -> Option<Self> {
        let mut output = may_have_device().then(Self::without_device)?;
        output.start();
        output.device.is_some().then_some(output)
    }

    pub(crate) fn without_device() -> Self {
        Self { mixer: Arc::default(), device: None, is_lost: Arc::default(), opened_at: 0.0 }
    }

    fn start(&mut self) {
        // Some systems let only one stream have a device, so the old one ends first.
        self.device = None;
        self.is_lost = Arc::default();
        self.opened_at = now();
        let mixer = self.mixer.clone();
        let fill = move |stereo: &mut [f32]| {
            if let Ok(mut mixer) = mixer.lock() {
                mixer.fill(stereo);
            }
        };
        self.device = start_device(fill, self.is_lost.clone()).map(|device| Box::new(device) as _);
        self.is_lost.fetch_or(self.device.is_none(), Ordering::Relaxed);
    }

    /// Call it on every frame.
    pub(crate) fn reopen_if_lost(&mut self) {
        if self.is_lost.load(Ordering::Relaxed) && now() - self.opened_at >= REOPEN_EVERY_S {
            self.start();
        }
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
