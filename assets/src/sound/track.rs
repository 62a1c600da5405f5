//! Notes placed in time, and mixed into samples.

use std::ops::Range;

use super::note::{Note, SAMPLE_RATE};

/// Half a second, which is little enough to render within a frame.
const BLOCK_SAMPLES: usize = SAMPLE_RATE as usize / 2;

#[derive(Clone, Copy)]
struct Placement {
    /// An index into [`Track::notes`].
    note: usize,
    /// In samples. It is negative for the end of a note that has wrapped round a loop.
    start: isize,
    gain: f32,
}

#[derive(Default)]
pub(super) struct Track {
    /// Each different note, with its samples once they have been needed. Music repeats its notes,
    /// so most are mixed many times and rendered once.
    notes: Vec<(Note, Option<Vec<f32>>)>,
    placements: Vec<Placement>,
}

impl Track {
    /// `start` is in samples.
    pub(super) fn add(&mut self, note: Note, start: usize, gain: f32) {
        let note = self.notes.iter().rposition(|(known, _)| *known == note).unwrap_or_else(|| {
            self.notes.push((note, None));
            self.notes.len() - 1
        });
        self.placements.push(Placement { note, start: start as isize, gain });
    }

    /// All the samples, up to the end of the last note.
    pub(super) fn render(mut self) -> Vec<f32> {
        let end = self.placements.iter().map(|placement| self.end_of(placement)).max();
        self.mix(0..end.unwrap_or(0) as usize)
    }

    /// A loop of `length` samples, a block at a time. What passes the end wraps round to the start,
    /// so the loop has no seam.
    pub(super) fn into_loop(mut self, length: usize) -> impl Iterator<Item = Vec<f32>> {
        for at in 0..self.placements.len() {
            let placement = self.placements[at];
            let wrapped = Placement { start: placement.start - length as isize, ..placement };
            if self.end_of(&wrapped) > 0 {
                self.placements.push(wrapped);
            }
        }
        let starts = (0..length).step_by(BLOCK_SAMPLES);
        starts.map(move |start| self.mix(start..length.min(start + BLOCK_SAMPLES)))
    }

    fn end_of(&self, placement: &Placement) -> isize {
        placement.start + self.notes[placement.note].0.length as isize
    }

    fn mix(&mut self, range: Range<usize>) -> Vec<f32> {
        let mut mixed = vec![0.0; range.len()];
        for &Placement { note, start, gain } in &self.placements {
            let (note, samples) = &mut self.notes[note];
            let offset = start - range.start as isize;
            let (skipped, delay) = ((-offset).max(0) as usize, offset.max(0) as usize);
            if skipped < note.length && delay < mixed.len() {
                let samples = samples.get_or_insert_with(|| note.render());
                for (sum, sample) in mixed[delay..].iter_mut().zip(&samples[skipped..]) {
                    *sum += sample * gain;
                }
            }
        }
        mixed
    }
}
