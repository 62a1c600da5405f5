//! Captions for sounds, for players who cannot hear them.

use crate::draw::Color;
use crate::ui::Ui;

const SHOWN_S: f64 = 1.5;
const MOST_SHOWN: usize = 2;

pub(crate) struct Captions {
    /// The names of the sounds that matter, each with its caption.
    texts: Vec<(&'static str, &'static str)>,
    /// The latest captions, each with an arrow toward a sound that is off the screen, and when it came.
    shown: Vec<(&'static str, &'static str, f64)>,
}

impl Captions {
    pub(crate) fn new(texts: Vec<(&'static str, &'static str)>) -> Self {
        Self { texts, shown: Vec::new() }
    }

    /// `place` is from -1 to 1, across and down, for a sound on the screen.
    pub(super) fn hear(&mut self, sound: &str, [across, down]: [f32; 2], time: f64) {
        let Some(&(_, text)) = self.texts.iter().find(|(name, _)| *name == sound) else { return };
        let arrow = match (across, down) {
            (..-1.0, _) => "←",
            (1.0.., _) => "→",
            (_, ..-1.0) => "↑",
            (_, 1.0..) => "↓",
            _ => "",
        };
        self.shown.retain(|&(shown, ..)| shown != text);
        self.shown.truncate(MOST_SHOWN - 1);
        self.shown.insert(0, (text, arrow, time));
    }

    pub(crate) fn draw(&self, ui: Ui, time: f64) {
        for (text, arrow, _) in self.shown.iter().filter(|(.., at)| time - at < SHOWN_S) {
            ui.hint(format!("[{}] {arrow}", ui.hud.translate(text)).trim_end(), Color::GOLD);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sounds_that_matter_get_a_caption_and_one_off_the_screen_gets_an_arrow() {
        let mut captions = Captions::new(vec![("boom", "Explosion"), ("alarm", "Alarm")]);
        for (sound, across) in [("boom", 0.0), ("jump", 0.0), ("alarm", 0.5), ("boom", -1.2)] {
            captions.hear(sound, [across, 0.0], 1.0);
        }
        assert_eq!(captions.shown, [("Explosion", "←", 1.0), ("Alarm", "", 1.0)]);
    }
}
