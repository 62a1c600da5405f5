//! Decoding and the sound device, at 44.1 kHz, everywhere but on Windows.

use std::path::Path;
use std::sync::Arc;

use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// A file's samples, in one channel.
pub(super) fn decode(file: &[u8]) -> Option<Arc<[f32]>> {
    let mut decoder = DecoderBuilder::new_f32()
        .channels(1)
        .sample_rate(SampleRate::Sr44100)
        .from_memory(file)
        .ok()?;
    let mut samples = Vec::new();
    let mut block = [0.0; 4096];
    while let Ok(count @ 1..) = decoder.read_pcm_frames_into(&mut block) {
        samples.extend_from_slice(&block[..count]);
    }
    Some(samples.into())
}

/// ALSA complains on stderr when it is asked for a device and has none, so it is not asked.
pub(super) fn may_have_device() -> bool {
    let variable = std::env::var_os;
    let has_server = variable("XDG_RUNTIME_DIR")
        .is_some_and(|folder| Path::new(&folder).join("pulse/native").exists());
    !cfg!(target_os = "linux")
        || has_server
        || variable("PULSE_SERVER").is_some()
        || Path::new("/dev/snd/controlC0").exists()
        || Path::new("/dev/snd/controlC1").exists()
}

/// Plays the stereo samples that `fill` gives, until the result is dropped.
pub(super) fn start_device(
    mut fill: impl FnMut(&mut [f32]) + Send + 'static,
    // miniaudio moves to another device by itself.
    _is_lost: Arc<std::sync::atomic::AtomicBool>,
) -> Option<impl Sized + 'static> {
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, stereo| fill(stereo))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}
