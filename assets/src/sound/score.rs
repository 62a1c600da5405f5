//! Describing a looping piece of music as bars, and the parts that play them.

use super::note::{Note, Timbre, Vibrato, Waveform};
use super::pitch::hz;
use super::recipe::Recipe;
use super::track::Track;

pub(super) struct Score {
    pub(super) name: &'static str,
    /// The tempo. With a whole number of samples in a beat, equal notes can share their samples.
    pub(super) beat_samples: usize,
    /// How far into a beat its second quaver starts. 0.5 is even.
    pub(super) swing: f64,
    /// Sets the loudness. An effect's is measured, but music is handed over a block at a time, before
    /// the whole of it is known. A test gives the right value if this one is wrong.
    pub(super) gain: f32,
    /// Each is a name, a bass note and three voices, such as `F F2 A3 C4 F4`.
    pub(super) chords: &'static [&'static str],
    pub(super) sections: &'static [Section],
}

pub(super) struct Section {
    /// A line for each bar: the name of its chord, and then the tune in quavers. `-` holds the note
    /// before it in the bar, and `.` is a rest.
    pub(super) bars: &'static str,
    /// In groups, so that sections can share a group such as the bass or the drums.
    pub(super) parts: &'static [&'static [Part]],
}

#[derive(Clone, Copy)]
pub(super) struct Instrument {
    timbre: Timbre,
    decay: f64,
    vibrato: f64,
    swell: f64,
    /// What the written frequencies are multiplied by.
    transposition: f64,
}

/// `decay` is as in [`Note::decay`].
pub(super) const fn instrument(timbre: Timbre, decay: f64) -> Instrument {
    Instrument { timbre, decay, vibrato: 0.0, swell: 0.0, transposition: 1.0 }
}

impl Instrument {
    /// As in [`Vibrato::depth`].
    pub(super) const fn vibrato(self, depth: f64) -> Self {
        Self { vibrato: depth, ..self }
    }

    /// As in [`Note::swell`].
    pub(super) const fn swell(self, swell: f64) -> Self {
        Self { swell, ..self }
    }

    pub(super) const fn octave_up(self) -> Self {
        Self { transposition: self.transposition * 2.0, ..self }
    }

    fn play(&self, hz: f64, samples: f64) -> Recipe {
        Recipe::Single(Note {
            length: samples.round() as usize,
            hz: [hz * self.transposition; 2],
            decay: self.decay,
            swell: self.swell,
            waveform: Waveform::Tone(self.timbre, Vibrato { depth: self.vibrato, hz: 6.0 }),
        })
    }
}

#[derive(Clone, Copy)]
enum Role {
    Tune { instrument: Instrument, held: f64 },
    Backing { pattern: &'static str, instrument: Instrument, beats: f64 },
    Drum { pattern: &'static str, sound: &'static Recipe },
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    role: Role,
    gain: f32,
    echoes: &'static [(f64, f32)],
}

/// Plays the tune. Each note sounds for `held` times its written length.
pub(super) const fn tune(instrument: Instrument, held: f64, gain: f32) -> Part {
    Part { role: Role::Tune { instrument, held }, gain, echoes: &[] }
}

/// Plays notes of each bar's chord, each `beats` long. The pattern has a letter for each quaver, and
/// a word for each bar until it repeats.
///
/// | Letter | Plays |
/// |---|---|
/// | `r`, `f`, `o` | The root in the bass, and the fifth and the octave above it |
/// | `1`, `2`, `3` | One of the voices |
/// | `c` | All three voices |
/// | `.` | Nothing |
pub(super) const fn backing(
    pattern: &'static str,
    instrument: Instrument,
    beats: f64,
    gain: f32,
) -> Part {
    Part { role: Role::Backing { pattern, instrument, beats }, gain, echoes: &[] }
}

/// Plays a sound at each `x` of a pattern that is laid out as for [`backing`].
pub(super) const fn drum(pattern: &'static str, sound: &'static Recipe, gain: f32) -> Part {
    Part { role: Role::Drum { pattern, sound }, gain, echoes: &[] }
}

impl Part {
    /// Repeats every note. Each echo is a delay in beats, and a share of the part's gain.
    pub(super) const fn echoes(self, echoes: &'static [(f64, f32)]) -> Self {
        Self { echoes, ..self }
    }

    /// What the part plays in a bar, each with the quaver on which it starts.
    fn sounds_in(&self, bar: &Bar, score: &Score) -> Vec<(usize, Recipe)> {
        let mut sounds = Vec::new();
        for (quaver, &step) in bar.tune.iter().enumerate() {
            match self.role {
                Role::Tune { instrument, held } if !matches!(step, "-" | ".") => {
                    let holds = bar.tune[quaver + 1..].iter().take_while(|it| **it == "-").count();
                    let written = score.start_of(quaver + 1 + holds) - score.start_of(quaver);
                    sounds.push((quaver, instrument.play(hz(step), written as f64 * held)));
                }
                Role::Backing { pattern, instrument, beats } => {
                    for &hz in bar.chord_notes(bar.letter(pattern, quaver)) {
                        sounds
                            .push((quaver, instrument.play(hz, beats * score.beat_samples as f64)));
                    }
                }
                Role::Drum { pattern, sound } if bar.letter(pattern, quaver) == b'x' => {
                    sounds.push((quaver, *sound));
                }
                Role::Tune { .. } | Role::Drum { .. } => {}
            }
        }
        sounds
    }
}

struct Bar {
    /// Counted from the start of its section.
    number: usize,
    /// The frequencies of the root, the fifth, the octave and the three voices.
    chord: [f64; 6],
    tune: Vec<&'static str>,
}

impl Bar {
    fn parse(number: usize, line: &'static str, chords: &[&'static str]) -> Self {
        let words = |text: &'static str| Vec::from_iter(text.split_ascii_whitespace());
        let mut tune = words(line);
        let name = tune.remove(0);
        let chord = chords.iter().map(|chord| words(chord)).find(|chord| chord[0] == name);
        let chord = chord.expect("a score lists the chord of every bar");
        let [root, low, middle, high] = [1, 2, 3, 4].map(|at| hz(chord[at]));
        Self { number, chord: [root, root * 1.5, root * 2.0, low, middle, high], tune }
    }

    fn letter(&self, pattern: &str, quaver: usize) -> u8 {
        let word_length = self.tune.len() + 1;
        assert!((pattern.len() + 1).is_multiple_of(word_length), "a pattern fills whole bars");
        pattern.as_bytes()[(self.number * word_length + quaver) % (pattern.len() + 1)]
    }

    fn chord_notes(&self, letter: u8) -> &[f64] {
        match b"rfo123".iter().position(|&known| known == letter) {
            Some(at) => &self.chord[at..=at],
            None if letter == b'c' => &self.chord[3..],
            None => &[],
        }
    }
}

impl Score {
    /// The loop, a block at a time. A mistake in the score is a panic, and the tests render them all.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Vec<f32>> + use<> {
        let mut track = Track::default();
        let mut bar_start = 0;
        for section in self.sections {
            for (number, line) in section.bars.trim_ascii().lines().enumerate() {
                let bar = Bar::parse(number, line, self.chords);
                for part in section.parts.iter().copied().flatten() {
                    for (quaver, sound) in part.sounds_in(&bar, self) {
                        let start = bar_start + self.start_of(quaver);
                        for (beats, share) in [(0.0, 1.0)].iter().chain(part.echoes) {
                            let delay = (beats * self.beat_samples as f64) as usize;
                            sound.add_to(&mut track, start + delay, self.gain * part.gain * share);
                        }
                    }
                }
                bar_start += self.start_of(bar.tune.len());
            }
        }
        track.into_loop(bar_start)
    }

    /// In samples from the start of a bar.
    fn start_of(&self, quaver: usize) -> usize {
        let offbeat = (self.swing * self.beat_samples as f64).round() as usize;
        quaver / 2 * self.beat_samples + quaver % 2 * offbeat
    }
}
