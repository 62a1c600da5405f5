//! How the window's own screens look.

use ledgehop_core::Setting;

use super::color::Color;

/// The look of the menus, the overlays and the [`Hud`](crate::Hud), for [`App::theme`](crate::App::theme).
/// Start from [`Theme::default`], and set what you want. On the HUD, [`Color`]'s constants stand for
/// its colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theme {
    /// A TrueType or OpenType file. What it lacks comes from the engine's font, or the system's.
    pub font: Option<&'static [u8]>,
    /// For [`Color::WHITE`].
    pub text: Color,
    /// For [`Color::MUTED`].
    pub muted: Color,
    /// For [`Color::GOLD`].
    pub accent: Color,
    /// For [`Color::GREEN`].
    pub good: Color,
    /// For [`Color::RED`].
    pub bad: Color,
    /// For [`Color::INK`].
    pub ink: Color,
    /// The line around a panel that has no image.
    pub edge: Color,
    /// An image for panels. Its middle third is stretched, both across and down.
    pub panel: Option<&'static [u8]>,
    /// An image of eight square faces in a row.
    pub avatars: Option<&'static [u8]>,
    /// Players' colours by slot, or by team. Any further ones are [`Color::of_slot`].
    pub players: &'static [Color],
    /// The game's choice whose value picks a player's colour and shape, wherever it
    /// [is shown](ledgehop_core::RoomStatus::shows).
    pub team: Option<Setting>,
    /// The window's own phrases in English, each with what to say instead in any language. Both may have one `{}`, for the part
    /// that varies: `("Starting in {}", "Launch in {}")`.
    pub words: &'static [(&'static str, &'static str)],
    /// Set it if your views fit a [`Hud`](crate::Hud) as small as 200 by 200. Their text is then as large on
    /// a phone as that of the menus.
    pub is_responsive: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            font: None,
            text: Color::WHITE,
            muted: Color::MUTED,
            accent: Color::GOLD,
            good: Color::GREEN,
            bad: Color::RED,
            ink: Color::INK,
            edge: Color::rgb(0x6C6092),
            panel: None,
            avatars: None,
            players: &[],
            team: None,
            words: &[],
            is_responsive: false,
        }
    }
}

impl Theme {
    /// What `color` stands for, as faint as it is.
    pub(crate) fn shade(&self, color: Color) -> Color {
        let Color([red, green, blue, alpha]) = color;
        let themed = match Color([red, green, blue, 255]) {
            Color::WHITE => self.text,
            Color::MUTED => self.muted,
            Color::GOLD => self.accent,
            Color::GREEN => self.good,
            Color::RED => self.bad,
            Color::INK => self.ink,
            _ => return color,
        };
        themed.faded(f32::from(alpha) / 255.0)
    }

    /// The colour of the team or the slot with this number.
    pub(crate) fn player(&self, number: u8) -> Color {
        self.players.get(usize::from(number)).copied().unwrap_or(Color::of_slot(number))
    }

    /// One of the window's own phrases, in the game's words.
    pub(crate) fn reword(&self, phrase: &str) -> String {
        let fitting = |&(usual, own): &(&str, &str)| match usual.split_once("{}") {
            Some((start, end)) => {
                Some(own.replacen("{}", phrase.strip_prefix(start)?.strip_suffix(end)?, 1))
            }
            None => (usual == phrase).then(|| own.into()),
        };
        self.words.iter().find_map(fitting).unwrap_or_else(|| phrase.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_and_colours_become_the_themes_own() {
        let words = &[("Results", "Tally"), ("Starting in {}", "{} to launch")];
        let theme = Theme { words, accent: Color::rgb(0x010203), ..Theme::default() };
        let said = ["Results", "Results!", "Starting in 3"].map(|phrase| theme.reword(phrase));
        assert_eq!(said, ["Tally", "Results!", "3 to launch"]);
        let others = Color::rgb(0x123456);
        assert_eq!(
            [Color::GOLD.faded(0.2), others].map(|it| theme.shade(it)),
            [Color([1, 2, 3, 51]), others]
        );
    }
}
