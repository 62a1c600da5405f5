//! Lines of text: in the theme's font, or else the pixel font, or else the system's.

use std::cell::RefCell;

use macroquad::text::{TextParams, draw_text_ex, load_ttf_font_from_bytes};
use unicode_width::UnicodeWidthChar;

use super::color::Color;
use super::font::{LINE, PixelFont};
use super::frame_cache::FrameCache;
use super::image::Image;
use super::theme::Theme;
use crate::devices::SystemFonts;

/// The system draws text this many times as large, and it is then scaled.
const FINENESS: f32 = 3.0;
/// The system's text is measured in columns, so that a layout is the same whatever fonts there are.
const COLUMN: f32 = 5.5;
const LONGEST_RUN: usize = 48;

/// The system's text engine panics if one line holds paragraphs that run in two directions.
pub(super) fn stays_in_line(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}')
}

struct OwnFont {
    drawn: macroquad::text::Font,
    measured: fontdue::Font,
    /// The size at which its lines are as high as the HUD's, and how far down them letters stand.
    size: f32,
    baseline: f32,
}

impl OwnFont {
    fn load(file: &[u8]) -> Result<Self, String> {
        let measured = fontdue::Font::from_bytes(file, fontdue::FontSettings::default())?;
        let drawn = load_ttf_font_from_bytes(file).map_err(|error| error.to_string())?;
        let line = measured.horizontal_line_metrics(1.0).filter(|line| line.ascent > line.descent);
        let line = line.ok_or("it does not say how high its lines are")?;
        let size = LINE / (line.ascent - line.descent);
        Ok(Self { drawn, measured, size, baseline: line.ascent * size })
    }

    fn draw(&self, character: char, [x, top]: [f32; 2], pixel: f32, color: Color) {
        let font_size = (self.size * pixel).round().max(1.0) as u16;
        let font = Some(&self.drawn);
        let params = TextParams { font, font_size, color: color.native(), ..TextParams::default() };
        let baseline = (top + self.baseline * pixel).round();
        draw_text_ex(character.encode_utf8(&mut [0; 4]), x, baseline, params);
    }
}

/// Text that the system has drawn.
struct Run {
    image: Image,
    has_colours: bool,
}

impl Run {
    fn make(fonts: &mut SystemFonts, text: &str, room: f32) -> Option<Self> {
        let size = [room.max(1.0), LINE].map(|length| (length * FINENESS) as u16);
        let (width, rgba) = fonts.draw(text, size)?;
        let has_colours =
            rgba.as_chunks().0.iter().any(|&[red, _, blue, _]| red.abs_diff(blue) > 64);
        Some(Self { image: Image::from_pixels(width, size[1], &rgba).smoothed(), has_colours })
    }
}

#[derive(Default)]
struct Runs {
    fonts: SystemFonts,
    cache: FrameCache<Option<Run>>,
}

pub(super) struct TextRenderer {
    own: Option<OwnFont>,
    pixel: PixelFont,
    /// The text that the system has drawn.
    runs: RefCell<Runs>,
    ink: Color,
}

impl TextRenderer {
    pub(super) fn new(theme: &Theme) -> Self {
        let warn = |error: &String| tracing::warn!("the theme's font cannot be used: {error}");
        Self {
            own: theme.font.and_then(|file| OwnFont::load(file).inspect_err(warn).ok()),
            pixel: PixelFont::new(theme.ink),
            runs: RefCell::default(),
            ink: theme.ink,
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.runs.get_mut().cache.begin_frame();
    }

    fn own_for(&self, character: char) -> Option<&OwnFont> {
        self.own.as_ref().filter(|font| font.measured.has_glyph(character))
    }

    fn is_foreign(&self, character: char) -> bool {
        stays_in_line(character) && !self.pixel.has(character) && self.own_for(character).is_none()
    }

    /// How far `character` moves the pen.
    pub(super) fn advance(&self, character: char) -> f32 {
        match self.own_for(character) {
            Some(font) => font.measured.metrics(character, font.size).advance_width,
            None if self.is_foreign(character) => character.width().unwrap_or(0) as f32 * COLUMN,
            None => self.pixel.advance(character),
        }
    }

    /// Writes from `at` on the screen, where each of the font's pixels is `pixel` wide.
    pub(super) fn draw(
        &self,
        mut text: &[char],
        [mut pen, top]: [f32; 2],
        pixel: f32,
        color: Color,
    ) {
        while !text.is_empty() {
            let foreign = self.foreign_start(text);
            let (piece, rest) = text.split_at(foreign.max(1));
            let width = piece.iter().map(|&character| self.advance(character)).sum();
            if foreign == 0 || !self.draw_run(piece, width, [pen, top], pixel, color) {
                let pens =
                    (0u8..).map(|at| pen + f32::from(at) * width * pixel / piece.len() as f32);
                for (&character, pen) in piece.iter().zip(pens) {
                    self.draw_letter(character, [pen, top], pixel, color);
                }
            }
            pen += width * pixel;
            text = rest;
        }
    }

    /// How much of the start of `text` the system is to draw. Words go together, since in some
    /// scripts they run from right to left.
    fn foreign_start(&self, text: &[char]) -> usize {
        let is_foreign = |character: &char| self.is_foreign(*character);
        if !text.first().is_some_and(is_foreign) {
            return 0;
        }
        let run =
            text.iter().take(LONGEST_RUN).take_while(|&it| is_foreign(it) || *it == ' ').count();
        text[..run].iter().rposition(is_foreign).map_or(0, |last| last + 1)
    }

    fn draw_letter(&self, character: char, [x, y]: [f32; 2], pixel: f32, color: Color) {
        if character == ' ' {
            return;
        }
        if let Some(font) = self.own_for(character) {
            let shadow = [x + pixel / 2.0, y + pixel / 2.0];
            font.draw(character, shadow, pixel, self.outline_for(color));
            font.draw(character, [x, y], pixel, color);
            return;
        }
        let sprite = self.pixel.sprite(character).tint(color);
        let [width, height] = sprite.size();
        sprite.blit([x - pixel, y - pixel, width * pixel, height * pixel]);
    }

    fn outline_for(&self, color: Color) -> Color {
        self.ink.faded(f32::from(color.0[3]) / 255.0)
    }

    /// False if the system has no fonts, or this frame has no time for another run.
    fn draw_run(
        &self,
        text: &[char],
        room: f32,
        [x, y]: [f32; 2],
        pixel: f32,
        color: Color,
    ) -> bool {
        let Runs { fonts, cache } = &mut *self.runs.borrow_mut();
        let run = cache.get_or_make(text.iter().collect(), |text| Run::make(fonts, text, room));
        let Some(Some(Run { image, has_colours })) = run else { return false };
        let width = (image.whole().size()[0] / FINENESS).min(room);
        let left = x + (room - width) / 2.0 * pixel;
        let area = |[across, down]: [f32; 2]| {
            [left + across * pixel, y + down * pixel, width * pixel, LINE * pixel]
        };
        for side in [[-0.7, 0.0], [0.7, 0.0], [0.0, -0.7], [0.0, 0.7]] {
            image.whole().tint(self.outline_for(color)).blit(area(side));
        }
        let tint = if *has_colours { Color([255, 255, 255, color.0[3]]) } else { color };
        image.whole().tint(tint).blit(area([0.0; 2]));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_end_of_a_paragraph_is_left_to_the_system() {
        let text = "א\nあ\rא\u{1c}あ\u{85}א\u{2028}あ\u{2029}א";
        let line = String::from_iter(text.chars().filter(|&character| stays_in_line(character)));
        assert_eq!(line, "אあאあאあא");
    }
}
