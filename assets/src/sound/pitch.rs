//! The frequencies of notes, in equal temperament.

/// The ratio of the frequencies of two neighbouring notes.
const SEMITONE: f64 = 1.059_463_094_359_295_3;
/// The frequency of C0, when A4 is 440 Hz.
const C0_HZ: f64 = 16.351_597_831_287_414;

/// The frequency of a note such as `A4`, `F#5` or `Bb3`. It panics on any other text, which in a
/// recipe is an error at compile time.
pub(super) const fn hz(name: &str) -> f64 {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter @ b'A'..=b'G', octave @ b'1'..=b'8'] => (letter, 0, octave),
        [letter @ b'A'..=b'G', b'#', octave @ b'1'..=b'8'] => (letter, 1, octave),
        [letter @ b'A'..=b'G', b'b', octave @ b'1'..=b'8'] => (letter, -1, octave),
        _ => panic!("a note is a letter, perhaps # or b, and an octave"),
    };
    let above_c = [9, 11, 0, 2, 4, 5, 7][(letter - b'A') as usize];
    let mut semitones = 12 * (octave - b'0') as i32 + above_c + accidental;
    let mut hz = C0_HZ;
    // `powi` cannot be called at compile time.
    while semitones > 0 {
        hz *= SEMITONE;
        semitones -= 1;
    }
    hz
}
