//! Adding up the sounds that are playing, as stereo samples at 44.1 kHz.

use std::sync::Arc;

use crate::devices::input::Tone;

pub(super) const OUTPUT_RATE: u32 = 44_100;
const MOST_VOICES: usize = 16;
/// The share of the way to its volume that a loop's gain moves in one sample. That spreads a change
/// over about 10 ms, where a step would click.
const SMOOTHING: f32 = 100.0 / OUTPUT_RATE as f32;
/// A loop that is stopping is dropped below this gain.
const INAUDIBLE: f32 = 1e-4;

/// A sound's samples, in one channel.
#[derive(Clone)]
pub(crate) struct Clip {
    pub(super) samples: Arc<[f32]>,
    pub(super) sample_rate: u32,
}

/// A place in a clip, which moves on with each sample of the output.
struct Playhead {
    samples: Arc<[f32]>,
    position: f64,
    step: f64,
}

impl Playhead {
    fn new(clip: &Clip, pitch: f32) -> Self {
        let step = f64::from(pitch) * f64::from(clip.sample_rate) / f64::from(OUTPUT_RATE);
        Self { samples: clip.samples.clone(), position: 0.0, step }
    }

    fn is_in(&self, clip: &Clip) -> bool {
        Arc::ptr_eq(&self.samples, &clip.samples)
    }

    /// `past_end` stands for the samples after the clip's last.
    fn next_sample(&mut self, past_end: f32) -> f32 {
        let at = self.position as usize;
        let before = *self.samples.get(at).unwrap_or(&past_end);
        let after = *self.samples.get(at + 1).unwrap_or(&past_end);
        let sample = before + (after - before) * self.position.fract() as f32;
        self.position += self.step;
        sample
    }
}

/// A clip that plays once.
struct Voice {
    playhead: Playhead,
    /// Left and right.
    gain: [f32; 2],
}

/// A clip that repeats.
struct Loop {
    playhead: Playhead,
    volume: f32,
    /// Follows `volume` smoothly.
    gain: f32,
}

impl Loop {
    fn next_sample(&mut self) -> f32 {
        let Some(&first) = self.playhead.samples.first() else { return 0.0 };
        self.playhead.position %= self.playhead.samples.len() as f64;
        self.gain += (self.volume - self.gain) * SMOOTHING;
        self.playhead.next_sample(first) * self.gain
    }
}

#[derive(Default)]
pub(super) struct Mixer {
    voices: Vec<Voice>,
    loops: Vec<Loop>,
}

impl Mixer {
    pub(super) fn fill(&mut self, stereo: &mut [f32]) {
        for frame in stereo.as_chunks_mut::<2>().0 {
            *frame = [self.loops.iter_mut().map(Loop::next_sample).sum(); 2];
            for Voice { playhead, gain } in &mut self.voices {
                let sample = playhead.next_sample(0.0);
                *frame = [frame[0] + sample * gain[0], frame[1] + sample * gain[1]];
            }
            // Many sounds at once are squeezed, where clipping would crackle.
            *frame = frame.map(f32::tanh);
        }
        self.voices.retain(|it| it.playhead.position < it.playhead.samples.len() as f64);
        self.loops.retain(|it| it.volume > 0.0 || it.gain > INAUDIBLE);
    }

    pub(super) fn start(&mut self, clip: &Clip, Tone { volume, pan, pitch }: Tone) {
        let gain = [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * volume);
        // The same sound twice in one instant would only be louder.
        let mut starting = self.voices.iter().filter(|voice| voice.playhead.position == 0.0);
        let doubled = starting.any(|voice| voice.playhead.is_in(clip));
        if !doubled && self.voices.len() < MOST_VOICES {
            self.voices.push(Voice { playhead: Playhead::new(clip, pitch), gain });
        }
    }

    /// Starts `clip` looping unless it is looping already. A volume of 0 stops it.
    pub(super) fn set_loop_volume(&mut self, clip: &Clip, volume: f32) {
        match self.loops.iter_mut().find(|it| it.volume > 0.0 && it.playhead.is_in(clip)) {
            Some(playing) => playing.volume = volume,
            None if volume > 0.0 => {
                self.loops.push(Loop { playhead: Playhead::new(clip, 1.0), volume, gain: 0.0 });
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clip(samples: &[f32]) -> Clip {
        Clip { samples: samples.into(), sample_rate: OUTPUT_RATE }
    }

    #[test]
    fn a_sound_is_panned_and_mixed_over_looping_music() {
        let mut mixer = Mixer::default();
        mixer.set_loop_volume(&clip(&[0.1; 3]), 1.0);
        let mut out = vec![0.0; 6000];
        mixer.fill(&mut out);
        mixer.start(&clip(&[0.25; 2000]), Tone { pan: 1.0, ..Tone::PLAIN });
        mixer.fill(&mut out);
        let hundredths = [2000, 2001, 5998, 5999].map(|at| (out[at] * 100.0).round());
        assert_eq!((hundredths, mixer.voices.len()), ([10.0, 34.0, 10.0, 10.0], 0));
    }

    #[test]
    fn a_loop_starts_repeats_and_stops_without_a_click() {
        let music = Clip { sample_rate: OUTPUT_RATE / 2, ..clip(&[0.5; 100]) };
        let mut mixer = Mixer::default();
        let mut out = vec![0.0; 20_000];
        let (playing, stopping) = out.split_at_mut(10_000);
        mixer.set_loop_volume(&music, 1.0);
        mixer.fill(playing);
        mixer.set_loop_volume(&music, 0.0);
        mixer.fill(stopping);
        assert!(out[0] < 0.002 && out[9999] > 0.46 && mixer.loops.is_empty());
        assert!(out.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.002));
    }

    #[test]
    fn pitch_sets_the_pace_and_volume_the_height() {
        let mut mixer = Mixer::default();
        mixer.start(&clip(&[0.0, 0.04, 0.08]), Tone { volume: 0.5, pan: 0.0, pitch: 0.5 });
        let mut out = [0.0; 8];
        mixer.fill(&mut out);
        assert_eq!([0, 2, 4, 6].map(|at| (out[at] * 100.0).round()), [0.0, 1.0, 2.0, 3.0]);
    }

    #[test]
    fn at_most_16_sounds_play_at_once() {
        let mut mixer = Mixer::default();
        for _ in 0..20 {
            mixer.start(&clip(&[0.1]), Tone::PLAIN);
        }
        assert_eq!(mixer.voices.len(), 16);
    }
}
