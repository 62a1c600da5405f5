//! Decoding and the sound device, at 44.1 kHz, on Windows.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rodio::source::UniformSourceIterator;
use rodio::{ChannelCount, Decoder, DeviceSinkBuilder, SampleRate, Source};

const RATE: SampleRate = SampleRate::new(44_100).unwrap();
const MONO: ChannelCount = ChannelCount::MIN;
const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// Six milliseconds.
const BLOCK_SAMPLES: usize = 512;

/// A file's samples, in one channel.
pub(super) fn decode(file: &[u8]) -> Option<Arc<[f32]>> {
    let decoder = Decoder::new(Cursor::new(file.to_vec())).ok()?;
    Some(UniformSourceIterator::new(decoder, MONO, RATE).collect())
}

pub(super) fn may_have_device() -> bool {
    true
}

/// Plays the stereo samples that `fill` gives, until the result is dropped. The stream ends when
/// the device changes, and `is_lost` is then set.
pub(super) fn start_device(
    fill: impl FnMut(&mut [f32]) + Send + 'static,
    is_lost: Arc<AtomicBool>,
) -> Option<impl Sized + 'static> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let builder = builder.with_error_callback(move |_| is_lost.store(true, Ordering::Relaxed));
    let mut device = builder.open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    device.mixer().add(Blocks { fill, block: [0.0; BLOCK_SAMPLES], taken: BLOCK_SAMPLES });
    Some(device)
}

/// rodio asks for one sample at a time.
struct Blocks<F> {
    fill: F,
    block: [f32; BLOCK_SAMPLES],
    taken: usize,
}

impl<F: FnMut(&mut [f32])> Iterator for Blocks<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == BLOCK_SAMPLES {
            (self.fill)(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block[self.taken - 1])
    }
}

impl<F: FnMut(&mut [f32])> Source for Blocks<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
