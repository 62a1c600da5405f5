//! A box in which someone speaks, and the player may choose an answer.

use super::focus::Area;
use crate::draw::{Align, Color, Hud, LINE, Sprite};

const CHARACTERS_PER_S: f64 = 45.0;
const WIDEST: f32 = 372.0;
/// Between the box and the edge of the screen, and between its edge and what it holds.
const MARGIN: f32 = 4.0;
const PADDING: f32 = 7.0;
const PORTRAIT_SIDE: f32 = 48.0;
const MOST_CHOICES: usize = 24;

/// What [`Ui::dialogue`](crate::Ui::dialogue) shows on one frame. It keeps nothing between frames, so
/// the page of text and the highlighted choice can be in the game's state, or in the view.
///
/// ```no_run
/// # use ledgehop_gfx::{Canvas, Dialogue};
/// # fn draw(canvas: &Canvas, seconds_open: f64, highlighted: usize, buy: impl Fn(usize)) {
/// let dialogue = Dialogue::new("Welcome! What will it be?")
///     .speaker("Mole")
///     .revealed_for(seconds_open)
///     .choices(&["A rope, for 5", "A bomb, for 8", "Nothing"], highlighted);
/// if let Some(choice) = canvas.ui().dialogue(&dialogue).chosen {
///     buy(choice);
/// }
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Dialogue<'a> {
    text: &'a str,
    speaker: &'a str,
    portrait: Option<Sprite<'a>>,
    seconds: f64,
    characters_per_s: f64,
    choices: Vec<&'a str>,
    highlighted: usize,
    is_at_top: bool,
}

/// What has happened to a [`Dialogue`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DialogueResponse {
    /// The choice that has just been clicked or tapped, counted from 0.
    pub chosen: Option<usize>,
    /// The box itself has just been clicked or tapped, which usually means "go on". A box that has
    /// choices can be pressed only until its text is revealed.
    pub is_pressed: bool,
    /// All of the text is showing.
    pub is_revealed: bool,
}

impl<'a> Dialogue<'a> {
    /// A box that shows all of `text` at once. It is wrapped, and `\n` starts a new line.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            speaker: "",
            portrait: None,
            seconds: f64::INFINITY,
            characters_per_s: CHARACTERS_PER_S,
            choices: Vec::new(),
            highlighted: 0,
            is_at_top: false,
        }
    }

    /// Puts a name above the text.
    #[must_use]
    pub fn speaker(self, speaker: &'a str) -> Self {
        Self { speaker, ..self }
    }

    /// Puts a picture beside the text, scaled to fit 48 by 48.
    #[must_use]
    pub fn portrait(self, portrait: Sprite<'a>) -> Self {
        Self { portrait: Some(portrait), ..self }
    }

    /// Shows only as much of the text as has been revealed after this long.
    #[must_use]
    pub fn revealed_for(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Sets how fast the text is revealed. By default it is 45 characters a second.
    #[must_use]
    pub fn characters_per_s(self, characters_per_s: f64) -> Self {
        Self { characters_per_s, ..self }
    }

    /// Lists up to 24 answers under the text, with the one at `highlighted` marked. The game's own
    /// buttons stay the game's, so its rules can move the mark. After
    /// [`Ui::take_keys`](crate::Ui::take_keys), the keys and gamepads move it and choose instead.
    #[must_use]
    pub fn choices(self, choices: &'a [impl AsRef<str>], highlighted: usize) -> Self {
        let choices = choices.iter().take(MOST_CHOICES).map(AsRef::as_ref).collect();
        Self { choices, highlighted, ..self }
    }

    /// Puts the box at the top of the screen, and not at the bottom.
    #[must_use]
    pub fn at_top(self) -> Self {
        Self { is_at_top: true, ..self }
    }

    /// Wraps the text, and places everything on `hud`.
    pub(super) fn arrange(&self, hud: &Hud, choice_height: f32) -> DialogueBox<'_> {
        let [hud_width, hud_height] = hud.size();
        let [room_across, room_down] = hud.size().map(|length| length - 2.0 * (MARGIN + PADDING));
        let width = room_across.min(WIDEST).floor();
        let indent = if self.portrait.is_some() { PORTRAIT_SIDE + PADDING } else { 0.0 };
        let lines = hud.wrap(self.text, width - indent);
        let heading = if self.speaker.is_empty() { 0.0 } else { LINE + 2.0 };
        let least_height = if self.portrait.is_some() { PORTRAIT_SIDE } else { 0.0 };
        let sizes = Sizes { heading, least_height, choice_height };
        let fit = sizes.fit(lines.len(), self.choices.len(), room_down);
        let height = fit.speech_height + fit.choices_height;
        let is_at_top = self.is_at_top;
        let top = match is_at_top {
            true => MARGIN + PADDING,
            false => hud_height - MARGIN - PADDING - height,
        };
        let inside = [((hud_width - width) / 2.0).floor(), top, width, height];
        let characters = (self.seconds * self.characters_per_s) as usize;
        let (lines, is_revealed) = reveal(lines, characters, fit.lines);
        DialogueBox { dialogue: self, inside, indent, sizes, fit, lines, is_revealed, is_at_top }
    }
}

/// The heights that decide how much fits in a box.
#[derive(Clone, Copy)]
struct Sizes {
    /// The speaker's name.
    heading: f32,
    /// The portrait.
    least_height: f32,
    choice_height: f32,
}

#[derive(Clone, Copy)]
struct Fit {
    /// How many lines of text show at once.
    lines: usize,
    /// How many choices are in each column.
    rows: usize,
    speech_height: f32,
    choices_height: f32,
}

impl Sizes {
    /// Shares `room` between the text and the choices. Every choice shows, in several columns if need
    /// be, and the text keeps at least four of its lines.
    fn fit(self, lines: usize, choices: usize, room: f32) -> Fit {
        let speech = |lines: usize| (self.heading + lines as f32 * LINE).max(self.least_height);
        let most_rows = ((room - speech(lines.min(4)) - PADDING) / self.choice_height) as usize;
        let rows = choices.div_ceil(choices.div_ceil(most_rows.max(1)).max(1));
        let choices_height =
            if rows == 0 { 0.0 } else { PADDING + rows as f32 * self.choice_height };
        let lines = lines.min(((room - choices_height - self.heading) / LINE) as usize).max(1);
        Fit { lines, rows, speech_height: speech(lines), choices_height }
    }
}

/// The last `most_lines` lines of the first `characters` of a text, and whether that is all of it.
fn reveal(mut lines: Vec<String>, mut characters: usize, most_lines: usize) -> (Vec<String>, bool) {
    let mut is_whole = true;
    lines.retain_mut(|line| {
        let is_started = is_whole;
        if let Some((end, _)) = line.char_indices().nth(characters) {
            line.truncate(end);
            is_whole = false;
        }
        characters -= line.chars().count();
        is_started
    });
    lines.drain(..lines.len().saturating_sub(most_lines));
    (lines, is_whole)
}

/// A dialogue that has been placed on the HUD.
pub(super) struct DialogueBox<'a> {
    dialogue: &'a Dialogue<'a>,
    /// The area within the padding.
    inside: Area,
    /// How far the portrait pushes the text to the right.
    indent: f32,
    sizes: Sizes,
    fit: Fit,
    /// The part of the text that is showing.
    lines: Vec<String>,
    pub(super) is_revealed: bool,
    pub(super) is_at_top: bool,
}

impl DialogueBox<'_> {
    pub(super) fn area(&self) -> Area {
        let [left, top, width, height] = self.inside;
        [left - PADDING, top - PADDING, width + 2.0 * PADDING, height + 2.0 * PADDING]
    }

    pub(super) fn choice_areas(&self) -> Vec<Area> {
        let [left, top, width, _] = self.inside;
        let (count, rows) = (self.dialogue.choices.len(), self.fit.rows.max(1));
        let [width, height] =
            [(width / count.div_ceil(rows) as f32).floor(), self.sizes.choice_height];
        let top = top + self.fit.speech_height + PADDING;
        let area = |at: usize| {
            [left + (at / rows) as f32 * width, top + (at % rows) as f32 * height, width, height]
        };
        (0..count).map(area).collect()
    }

    /// Draws it. `focused` is the choice that the keys are on, if the widgets have the keys.
    pub(super) fn draw(&self, hud: &Hud, focused: Option<usize>) {
        let Dialogue { speaker, portrait, ref choices, highlighted, .. } = *self.dialogue;
        let [left, top, width, height] = self.inside;
        hud.panel(self.area());
        if let Some(portrait) = portrait {
            draw_portrait(hud, portrait, [left, top]);
        }
        let text_left = left + self.indent;
        let name = hud.shorten(speaker, width - self.indent);
        hud.text(&name, [text_left, top - 1.0], Align::Left, Color::GOLD);
        for (row, line) in self.lines.iter().enumerate() {
            let y = top - 1.0 + self.sizes.heading + row as f32 * LINE;
            hud.text(line, [text_left, y], Align::Left, Color::WHITE);
        }
        if self.is_revealed && choices.is_empty() {
            let corner = [left + width + PADDING - 1.0, top + height + PADDING - LINE - 2.0];
            hud.text("↓", corner, Align::Right, Color::GOLD);
        }
        for (at, (label, area)) in choices.iter().zip(self.choice_areas()).enumerate() {
            draw_choice(hud, label, area, at == focused.unwrap_or(highlighted));
        }
    }
}

fn draw_portrait(hud: &Hud, portrait: Sprite, [left, top]: [f32; 2]) {
    let [width, height] = portrait.size();
    let fitting = PORTRAIT_SIDE / width.max(height);
    // Pixel art stays even when it is enlarged by a whole number.
    let scale = if fitting >= 1.0 { fitting.floor() } else { fitting };
    let [width, height] = [width, height].map(|length| length * scale);
    let [x, y] = [width, height].map(|length| (PORTRAIT_SIDE - length) / 2.0);
    hud.rect([left, top, PORTRAIT_SIDE, PORTRAIT_SIDE], Color::WHITE.faded(0.08));
    hud.picture(portrait, [left + x, top + y, width, height]);
}

fn draw_choice(hud: &Hud, label: &str, area: Area, is_highlighted: bool) {
    let [left, top, width, height] = area;
    let is_hovered = !hud.is_touch && hud.is_pointed_at(area);
    let brightness = 0.05 + 0.12 * f32::from(is_highlighted) + 0.06 * f32::from(is_hovered);
    hud.rect([left, top, width - 1.0, height - 1.0], Color::WHITE.faded(brightness));
    let y = top + (height - LINE) / 2.0 - 1.0;
    if is_highlighted {
        hud.text("→", [left + 3.0, y], Align::Left, Color::GOLD);
    }
    let color = if is_highlighted { Color::GOLD } else { Color::WHITE };
    hud.text(&hud.shorten(label, width - 17.0), [left + 14.0, y], Align::Left, color);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_revealed_by_characters_in_its_final_lines_and_scrolls_when_it_does_not_fit() {
        let after = |characters| {
            let lines = ["Zoë", "", "digs", "on"].map(String::from).into();
            let (lines, is_whole) = reveal(lines, characters, 3);
            (lines.join("|"), is_whole)
        };
        let expected = [
            ("", false),
            ("Zo", false),
            ("Zoë||di", false),
            ("|digs|o", false),
            ("|digs|on", true),
        ];
        assert_eq!(
            [0, 2, 5, 8, 9].map(after),
            expected.map(|(text, is_whole)| (text.into(), is_whole))
        );
    }

    #[test]
    fn every_choice_and_some_of_the_text_fit_on_the_smallest_screen() {
        let sizes = Sizes { heading: 14.0, least_height: PORTRAIT_SIDE, choice_height: 28.0 };
        for (lines, choices) in [(1, 0), (60, 0), (2, 5), (60, 6), (3, MOST_CHOICES)] {
            let fit = sizes.fit(lines, choices, 216.0);
            assert!(fit.speech_height + fit.choices_height <= 216.0, "{lines}, {choices}");
            assert!(fit.lines >= lines.min(4) && (fit.rows > 0) == (choices > 0));
        }
        assert_eq!([5, 6].map(|choices| sizes.fit(2, choices, 216.0).rows), [5, 3]);
    }
}
