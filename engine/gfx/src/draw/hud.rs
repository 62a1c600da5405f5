//! Text and panels over the world.

use macroquad::prelude::{
    draw_poly, draw_rectangle, screen_dpi_scale, screen_height, screen_width,
};

use super::text::{TextRenderer, stays_in_line};
use super::{Color, Image, LINE, Sprite, Theme};

/// The HUD is at least this large, in its own pixels, unless the window is smaller still.
const LEAST_SIZE: [f32; 2] = [480.0, 270.0];
/// On a narrower screen than that, as on an upright phone, it is this wide, and a menu is this wide.
const NARROW_WIDTH: f32 = 360.0;
const NARROW_MENU_WIDTH: f32 = 284.0;
pub(crate) const AVATARS: u8 = 8;
/// Text from the network may be of any length, and more than this would not fit anyway.
const MOST_CHARACTERS: usize = 2000;

/// Which part of a line of text is at the given point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

/// The screen in the font's pixels, from its top left corner. A line of text is 12 high.
pub struct Hud {
    pub(crate) theme: Theme,
    font: TextRenderer,
    avatars: Image,
    panel: Option<Image>,
    /// Screen units in one of its pixels: always a whole number of real pixels.
    pub(crate) scale: f32,
    /// The screen units at the bottom that are kept for thumbs.
    thumb_area: f32,
    /// The screen units on the right and at the bottom that the debugger has.
    pub(crate) margins: [f32; 2],
    /// Where the mouse or the last finger is, in screen units.
    pub(crate) pointer: [f32; 2],
    /// Whether the player is using their fingers.
    pub(crate) is_touch: bool,
}

/// A line break in what a player wrote would let one line pass for two.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|letter| !stays_in_line(letter), " ")
}

impl Hud {
    pub(crate) fn new(theme: Theme) -> Self {
        Self {
            font: TextRenderer::new(&theme),
            avatars: Image::load(theme.avatars.unwrap_or(include_bytes!("../../font/avatars.png"))),
            panel: theme.panel.map(Image::load),
            theme,
            scale: 1.0,
            thumb_area: 0.0,
            margins: [0.0; 2],
            pointer: [0.0; 2],
            is_touch: false,
        }
    }

    /// Fits it to the window, less `thumb_area` at the bottom.
    pub(crate) fn begin_frame(&mut self, thumb_area: f32) {
        self.font.begin_frame();
        self.thumb_area = thumb_area;
        self.fit(NARROW_WIDTH);
    }

    /// Menus take the whole screen, and on a narrow one are drawn larger than the game.
    pub(crate) fn fit_menus(&mut self) {
        self.thumb_area = 0.0;
        self.fit(NARROW_MENU_WIDTH);
    }

    fn fit(&mut self, narrow_width: f32) {
        let [width, height] = self.viewport();
        let least_width = if width < LEAST_SIZE[0] { narrow_width } else { LEAST_SIZE[0] };
        let fit = (width / least_width).min(height / LEAST_SIZE[1]);
        let density = screen_dpi_scale();
        self.scale = (fit * density).floor().max(1.0) / density;
    }

    /// Its width and height, which are at least 480 by 270 in a window of that size or more. On an
    /// upright phone it is about 360 wide, and ends above the touch controls.
    pub fn size(&self) -> [f32; 2] {
        self.viewport().map(|length| (length / self.scale).floor())
    }

    /// The size of the part of the screen that the game is drawn on, in screen units.
    pub(crate) fn viewport(&self) -> [f32; 2] {
        let [right, bottom] = self.margins;
        [screen_width() - right, screen_height() - bottom - self.thumb_area]
    }

    pub(crate) fn has_thumb_area(&self) -> bool {
        self.thumb_area > 0.0
    }

    /// Covers whatever has been drawn where the thumbs go.
    pub(crate) fn draw_thumb_area(&self) {
        let top = screen_height() - self.thumb_area;
        draw_rectangle(0.0, top, screen_width(), self.thumb_area, self.theme.ink.native());
    }

    /// Where the mouse or the last finger is.
    pub(crate) fn pointed(&self) -> [f32; 2] {
        self.point_at(self.pointer)
    }

    /// Whether the mouse or the last finger is in the rectangle with this left, top, width and height.
    pub fn is_pointed_at(&self, [left, top, width, height]: [f32; 4]) -> bool {
        let [x, y] = self.pointed();
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    }

    pub(crate) fn disc(&self, centre: [f32; 2], radius: f32, color: Color) {
        let [x, y] = centre.map(|length| length * self.scale);
        draw_poly(x, y, 48, radius * self.scale, 0.0, self.theme.shade(color).native());
    }

    pub(crate) fn point_at(&self, on_screen: [f32; 2]) -> [f32; 2] {
        on_screen.map(|length| length / self.scale)
    }

    /// How wide `text` is.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().take(MOST_CHARACTERS).map(|character| self.font.advance(character)).sum()
    }

    /// Writes a line with a dark outline, its top at `at`.
    pub fn text(&self, text: &str, at: [f32; 2], align: Align, color: Color) {
        self.large_text(text, at, align, color, 1);
    }

    /// Writes a line `times` as large.
    pub fn large_text(&self, text: &str, [x, y]: [f32; 2], align: Align, color: Color, times: u8) {
        let pixel = self.scale * f32::from(times);
        let width = self.width(text) * self.scale * f32::from(times);
        let shift = match align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        let density = screen_dpi_scale();
        let start =
            [x * self.scale - shift, y * self.scale].map(|at| (at * density).round() / density);
        let letters = Vec::from_iter(text.chars().take(MOST_CHARACTERS));
        self.font.draw(&letters, start, pixel, self.theme.shade(color));
    }

    /// One of the window's own phrases, in the game's words.
    pub(crate) fn reword(&self, phrase: &str) -> String {
        self.theme.reword(phrase)
    }

    /// Writes one of the window's own phrases, in the game's words.
    pub(crate) fn phrase(&self, phrase: &str, at: [f32; 2], align: Align, color: Color) {
        self.text(&self.reword(phrase), at, align, color);
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `width`.
    pub fn shorten(&self, text: &str, width: f32) -> String {
        let text = &one_line(text);
        if self.width(text) <= width {
            return text.clone();
        }
        let mut used = self.font.advance('…');
        let fitting = text.chars().take_while(|&character| {
            used += self.font.advance(character);
            used <= width
        });
        fitting.chain(['…']).collect()
    }

    /// Like [`Hud::shorten`], but keeps the end, which is where someone is typing.
    pub(crate) fn shorten_start(&self, text: &str, width: f32) -> String {
        let backward = String::from_iter(text.chars().rev());
        self.shorten(&backward, width).chars().rev().collect()
    }

    /// `text` as lines of at most `width`, broken between words where it can be.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        let mut used = 0.0;
        for character in text.chars().take(MOST_CHARACTERS) {
            if character == '\n' || used + self.font.advance(character) > width {
                let breaks_here = character.is_whitespace();
                let space = line.rfind(' ').filter(|_| !breaks_here);
                let rest = space.map(|at| line.split_off(at + 1)).unwrap_or_default();
                used = self.width(&rest);
                lines.push(line.trim_end().into());
                line = rest;
                if breaks_here {
                    continue;
                }
            }
            used += self.font.advance(character);
            line.push(character);
        }
        lines.push(line);
        lines
    }

    /// Fills the rectangle with this left, top, width and height.
    pub fn rect(&self, area: [f32; 4], color: Color) {
        let [left, top, width, height] = area.map(|length| length * self.scale);
        draw_rectangle(left, top, width, height, self.theme.shade(color).native());
    }

    /// A panel to put text on: the theme's, or a dark one with cut corners.
    pub fn panel(&self, area: [f32; 4]) {
        let [left, top, width, height] = area.map(f32::round);
        if let Some(image) = &self.panel {
            self.stretch_middle(image, [left, top, width, height]);
            return;
        }
        let edge = self.theme.edge;
        self.rect([left + 1.0, top + 1.0, width - 2.0, height - 2.0], Color::INK.faded(0.88));
        for y in [top, top + height - 1.0] {
            self.rect([left + 1.0, y, width - 2.0, 1.0], edge);
        }
        for x in [left, left + width - 1.0] {
            self.rect([x, top + 1.0, 1.0, height - 2.0], edge);
        }
    }

    fn stretch_middle(&self, image: &Image, [left, top, width, height]: [f32; 4]) {
        let [cell_width, cell_height] = image.whole().size().map(|length| (length / 3.0).floor());
        let thirds = |start: f32, length: f32, cell: f32| {
            let end = cell.min(length / 2.0);
            [[start, end], [start + end, length - 2.0 * end], [start + length - end, end]]
        };
        for (row, [y, tall]) in (0..).zip(thirds(top, height, cell_height)) {
            for (column, [x, wide]) in (0..).zip(thirds(left, width, cell_width)) {
                let piece = image.cell([cell_width as u32, cell_height as u32], column, row);
                piece.blit([x, y, wide, tall].map(|length| length * self.scale));
            }
        }
    }

    /// Wrapped text on a panel whose top centre is `at`. Returns the panel's height.
    pub fn note(&self, text: &str, [x, y]: [f32; 2], width: f32, color: Color) -> f32 {
        let lines = self.wrap(text, width);
        let width = lines.iter().map(|line| self.width(line)).fold(0.0, f32::max) + 12.0;
        let height = lines.len() as f32 * LINE + 7.0;
        self.panel([x - width / 2.0, y, width, height]);
        for (row, line) in (0u8..=u8::MAX).zip(&lines) {
            self.text(line, [x, y + 3.0 + f32::from(row) * LINE], Align::Centre, color);
        }
        height
    }

    /// Draws a sprite at its own size, centred on `centre`.
    pub fn sprite(&self, sprite: Sprite, centre: [f32; 2]) {
        let [width, height] = sprite.size();
        let area =
            [(centre[0] - width / 2.0).round(), (centre[1] - height / 2.0).round(), width, height];
        sprite.blit(area.map(|length| length * self.scale));
    }

    /// Draws a sprite over the rectangle with this left, top, width and height.
    pub fn picture(&self, sprite: Sprite, area: [f32; 4]) {
        sprite.blit(area.map(|length| length.round() * self.scale));
    }

    /// Whether the player is using their fingers.
    pub fn is_touch(&self) -> bool {
        self.is_touch
    }

    /// Draws a 12 by 12 face with its top left corner at `at`.
    pub(crate) fn avatar(&self, avatar: u8, [x, y]: [f32; 2]) {
        let [width, height] = self.avatars.whole().size();
        let size = [width as u32 / u32::from(AVATARS), height as u32];
        let face = self.avatars.cell(size, (avatar % AVATARS).into(), 0);
        face.blit([x.round(), y.round(), LINE, LINE].map(|length| length * self.scale));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kind_of_line_break_becomes_a_space() {
        assert_eq!(super::one_line("Bo\nAda:\r\u{85}\u{2028}hi"), "Bo Ada:   hi");
    }
}
