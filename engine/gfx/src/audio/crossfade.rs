//! How loud each piece of music is while one gives way to another.

use std::f32::consts::FRAC_PI_2;

use super::library::SoundId;

/// How long a change of music takes unless a view says otherwise.
pub(crate) const DEFAULT_FADE_S: f32 = 1.0;

/// What should be heard once the fade is over.
#[derive(Clone, Copy, Default)]
pub(super) struct FadeTarget {
    /// `None` is silence.
    pub(super) piece: Option<SoundId>,
    /// A gain, from 0 to 1.
    pub(super) volume: f32,
    /// The time to go from silence to full volume, or back.
    pub(super) fade_s: f32,
}

struct FadingPiece {
    piece: SoundId,
    /// From 0 to a right angle. The gain is its sine, so that the power of a rising piece and a
    /// falling piece adds up to a constant, and the music does not dip halfway.
    angle: f32,
}

#[derive(Default)]
pub(super) struct Crossfade {
    target: FadeTarget,
    pieces: Vec<FadingPiece>,
}

impl Crossfade {
    /// A piece that is still fading out turns round from where it is.
    pub(super) fn set_target(&mut self, target: FadeTarget) {
        self.target = target;
    }

    /// Gives the gain of every piece that is playing after `seconds` more. A piece that has faded
    /// out is given one last time, with a gain of 0.
    pub(super) fn advance(&mut self, seconds: f32) -> impl Iterator<Item = (SoundId, f32)> {
        let FadeTarget { piece: wanted, volume, fade_s } = self.target;
        self.pieces.retain(|fading| fading.angle > 0.0);
        if let Some(piece) = wanted
            && !self.pieces.iter().any(|fading| fading.piece == piece)
        {
            self.pieces.push(FadingPiece { piece, angle: 0.0 });
        }
        let step = FRAC_PI_2 * if seconds < fade_s { seconds / fade_s } else { 1.0 };
        for FadingPiece { piece, angle } in &mut self.pieces {
            let goal = if wanted == Some(*piece) { volume.asin() } else { 0.0 };
            *angle = goal.clamp(*angle - step, *angle + step);
        }
        self.pieces.iter().map(|fading| (fading.piece, fading.angle.sin()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(piece: Option<usize>, fade_s: f32) -> FadeTarget {
        FadeTarget { piece: piece.map(SoundId), volume: 1.0, fade_s }
    }

    fn percents(crossfade: &mut Crossfade, seconds: f32) -> Vec<(usize, f32)> {
        crossfade.advance(seconds).map(|(id, gain)| (id.0, (gain * 100.0).round())).collect()
    }

    fn playing(piece: usize) -> Crossfade {
        let mut crossfade = Crossfade::default();
        crossfade.set_target(target(Some(piece), 0.0));
        assert_eq!(percents(&mut crossfade, 0.0), [(piece, 100.0)]);
        crossfade
    }

    #[test]
    fn one_piece_gives_way_to_another_at_constant_power_and_then_stops() {
        let mut crossfade = playing(0);
        crossfade.set_target(target(Some(1), 3.0));
        assert_eq!(percents(&mut crossfade, 1.0), [(0, 87.0), (1, 50.0)]);
        assert_eq!(percents(&mut crossfade, 0.5), [(0, 71.0), (1, 71.0)]);
        assert_eq!(percents(&mut crossfade, 1.6), [(0, 0.0), (1, 100.0)]);
        assert_eq!(percents(&mut crossfade, 0.1), [(1, 100.0)]);
    }

    #[test]
    fn a_fade_that_is_interrupted_goes_on_from_where_it_was() {
        let mut crossfade = playing(0);
        crossfade.set_target(target(Some(1), 3.0));
        percents(&mut crossfade, 2.0);
        crossfade.set_target(target(Some(2), 3.0));
        assert_eq!(percents(&mut crossfade, 0.5), [(0, 26.0), (1, 71.0), (2, 26.0)]);
        crossfade.set_target(target(Some(0), 3.0));
        assert_eq!(percents(&mut crossfade, 1.0), [(0, 71.0), (1, 26.0), (2, 0.0)]);
    }

    #[test]
    fn a_piece_fades_to_a_lower_volume_and_to_silence() {
        let mut crossfade = playing(0);
        crossfade.set_target(FadeTarget { volume: 0.5, ..target(Some(0), 3.0) });
        assert_eq!(percents(&mut crossfade, 1.0), [(0, 87.0)]);
        assert_eq!(percents(&mut crossfade, 9.0), [(0, 50.0)]);
        crossfade.set_target(target(None, 3.0));
        assert_eq!(percents(&mut crossfade, 0.5), [(0, 26.0)]);
        assert_eq!(percents(&mut crossfade, 0.6), [(0, 0.0)]);
        assert_eq!(percents(&mut crossfade, 0.1), []);
    }
}
