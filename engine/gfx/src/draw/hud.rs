//! Text and panels over the world.

use std::cell::RefCell;

use macroquad::prelude::{
    Material, draw_rectangle, gl_use_material, screen_dpi_scale, screen_height, screen_width,
};

use super::layout_log::LayoutLog;
use super::material::precise_material;
use super::screen_layout::{FINGER, ScreenLayout, TextSize, TouchLayout};
use super::text::{TextRenderer, stays_in_line};
use super::{Color, Image, LINE, Sprite, Theme};
use crate::language::Translator;

/// Below this width, panels go above one another and not side by side.
const NARROW_WIDTH: f32 = 400.0;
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
    material: Option<Material>,
    /// `None` for English, which is what the code writes.
    pub(crate) translator: Option<Translator>,
    /// Screen units in one of its pixels.
    pub(crate) scale: f32,
    pub(crate) layout: ScreenLayout,
    /// Set with `--log-widgets`.
    log: Option<RefCell<LayoutLog>>,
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
    pub(crate) fn new(theme: Theme, logs_widgets: bool) -> Self {
        Self {
            font: TextRenderer::new(&theme),
            avatars: Image::load(theme.avatars.unwrap_or(include_bytes!("../../font/avatars.png"))),
            panel: theme.panel.map(Image::load),
            material: precise_material(),
            theme,
            scale: 1.0,
            translator: None,
            layout: ScreenLayout::default(),
            log: logs_widgets.then(RefCell::default),
            margins: [0.0; 2],
            pointer: [0.0; 2],
            is_touch: false,
        }
    }

    /// Fits it to the window, less the room that `touch` takes on a touch screen.
    pub(crate) fn begin_frame(&mut self, touch: TouchLayout, text_size: TextSize) {
        self.material.iter().for_each(gl_use_material);
        self.font.begin_frame();
        self.with_log(LayoutLog::begin_frame);
        self.fit(touch, text_size, self.theme.is_responsive);
    }

    /// Menus take the whole screen, and fit a HUD of any size.
    pub(crate) fn fit_menus(&mut self, text_size: TextSize) {
        self.fit(TouchLayout::Nothing, text_size, true);
    }

    fn fit(&mut self, touch: TouchLayout, text_size: TextSize, is_responsive: bool) {
        let [right, bottom] = self.margins;
        let has_controls = self.is_touch || touch == TouchLayout::Controller;
        let touch = if has_controls { touch } else { TouchLayout::Nothing };
        self.layout = ScreenLayout::new([screen_width() - right, screen_height() - bottom], touch);
        self.scale = self.layout.scale(text_size, is_responsive, self.is_touch, screen_dpi_scale());
    }

    fn with_log(&self, note: impl FnOnce(&mut LayoutLog)) {
        if let Some(log) = &self.log {
            note(&mut log.borrow_mut());
        }
    }

    /// Tells `--log-widgets` of a widget, by its English label.
    pub(crate) fn log_widget(&self, label: &str, area: Option<[f32; 4]>, is_focused: bool) {
        let area = area.map(|area| self.to_screen(area));
        self.with_log(|log| log.note_widget(label, area, is_focused, self.is_touch));
    }

    /// Its width and height. They are at least 480 by 270 in a window of that size or more. On a phone it
    /// is about 360 wide, and the touch controls are outside it. With [`Theme::is_responsive`], or if the
    /// player picks large text, each may be as little as 200.
    pub fn size(&self) -> [f32; 2] {
        let [.., width, height] = self.layout.viewport;
        [width, height].map(|length| (length / self.scale).floor())
    }

    /// Whether it is too narrow for panels in both corners.
    pub fn is_narrow(&self) -> bool {
        self.size()[0] < NARROW_WIDTH
    }

    /// The least width and height of something to press: 44 CSS pixels on a touch screen.
    pub fn least_button_side(&self) -> f32 {
        if self.is_touch { (FINGER / self.scale).ceil().max(16.0) } else { 16.0 }
    }

    /// Covers whatever has been drawn outside the viewport.
    pub(crate) fn cover_surroundings(&self) {
        let ScreenLayout { screen: [width, height], viewport: [left, _, across, down], .. } =
            self.layout;
        let right = left + across;
        for [x, y, w, h] in [
            [0.0, 0.0, left, height],
            [right, 0.0, width - right, height],
            [0.0, down, width, height - down],
        ] {
            draw_rectangle(x, y, w, h, self.theme.ink.native());
        }
    }

    /// Darkens all of the HUD by `opacity`, from 0 to 1, so that what is drawn next stands out.
    pub fn dim(&self, opacity: f32) {
        let [width, height] = self.size();
        self.rect([0.0, 0.0, width + 1.0, height + 1.0], Color::INK.faded(opacity));
        self.with_log(LayoutLog::cover_all);
    }

    fn to_screen(&self, area: [f32; 4]) -> [f32; 4] {
        let [left, top, width, height] = area.map(|length| length * self.scale);
        [left + self.layout.viewport[0], top + self.layout.viewport[1], width, height]
    }

    /// Where an area of the screen is on the HUD, which may be outside it.
    pub(crate) fn area_at(&self, [left, top, width, height]: [f32; 4]) -> [f32; 4] {
        let [left, top] = self.point_at([left, top]);
        [left, top, width / self.scale, height / self.scale]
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

    pub(crate) fn point_at(&self, on_screen: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (on_screen[axis] - self.layout.viewport[axis]) / self.scale)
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
    pub fn large_text(&self, text: &str, at: [f32; 2], align: Align, color: Color, times: u8) {
        let [left, top, width, height] = self.write(text, at, align, color, times);
        if !text.is_empty() {
            let letters = [left, top + height / 4.0, width, height * 7.0 / 12.0];
            self.with_log(|log| log.note_line(text, letters, self.layout.screen));
        }
    }

    /// Writes a line that belongs to the world, and so may be covered or off the screen.
    pub(crate) fn world_text(&self, text: &str, at: [f32; 2], color: Color) {
        self.write(text, at, Align::Centre, color, 1);
    }

    /// Gives the line's area on the screen.
    fn write(
        &self,
        text: &str,
        [x, y]: [f32; 2],
        align: Align,
        color: Color,
        times: u8,
    ) -> [f32; 4] {
        let [width, height] = [self.width(text), LINE].map(|length| length * f32::from(times));
        let shift = match align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        let area @ [left, top, ..] = self.to_screen([x - shift, y, width, height]);
        let density = screen_dpi_scale();
        let start = [left, top].map(|at| (at * density).round() / density);
        let letters = Vec::from_iter(text.chars().take(MOST_CHARACTERS));
        self.font.draw(&letters, start, self.scale * f32::from(times), self.theme.shade(color));
        area
    }

    /// Writes `text` in the middle of the HUD from `top` down, up to `times` as large. It is made smaller,
    /// and then wrapped, until it fits. Returns its height.
    pub fn headline(&self, text: &str, top: f32, color: Color, times: u8) -> f32 {
        let width = self.size()[0];
        let times = times.min(((width - 8.0) / self.width(text)) as u8).max(1);
        let lines = self.wrap(text, width - 8.0);
        let pitch = LINE * f32::from(times);
        for (row, line) in (0u8..=u8::MAX).zip(&lines) {
            self.large_text(
                line,
                [width / 2.0, top + pitch * f32::from(row)],
                Align::Centre,
                color,
                times,
            );
        }
        pitch * lines.len() as f32
    }

    /// Writes `text` wrapped to `width`, with the top of its first line at `at`. Returns its height.
    pub fn paragraph(
        &self,
        text: &str,
        [x, y]: [f32; 2],
        width: f32,
        align: Align,
        color: Color,
    ) -> f32 {
        let lines = self.wrap(text, width);
        for (row, line) in (0u8..=u8::MAX).zip(&lines) {
            self.text(line, [x, y + LINE * f32::from(row)], align, color);
        }
        LINE * lines.len() as f32
    }

    /// An English phrase in the game's [own words](Theme::words) and the player's
    /// [language](crate::App::language). One that is in no translation file stays as it is. Widgets do
    /// this to their labels, and the HUD's other methods write what they are given.
    pub fn translate(&self, phrase: &str) -> String {
        let phrase = self.theme.reword(phrase);
        let translated = match &self.translator {
            Some(translator) => translator.translate(&phrase),
            None => Some(phrase.clone()),
        };
        self.with_log(|log| log.note_phrase(&phrase, translated.as_deref()));
        translated.unwrap_or(phrase)
    }

    /// Writes an English phrase, [translated](Hud::translate).
    pub fn phrase(&self, phrase: &str, at: [f32; 2], align: Align, color: Color) {
        self.text(&self.translate(phrase), at, align, color);
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `width`.
    pub fn shorten(&self, text: &str, width: f32) -> String {
        let text = &one_line(text);
        if self.width(text) <= width {
            return text.clone();
        }
        self.with_log(|log| log.note_cut(text));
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
        let [left, top, width, height] = self.to_screen(area);
        draw_rectangle(left, top, width, height, self.theme.shade(color).native());
    }

    /// A panel to put text on: the theme's, or a dark one with cut corners.
    pub fn panel(&self, area: [f32; 4]) {
        let [left, top, width, height] = area.map(f32::round);
        self.with_log(|log| log.note_cover("a panel", self.to_screen(area)));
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
                piece.blit(self.to_screen([x, y, wide, tall]));
            }
        }
    }

    /// Wrapped text on a panel whose top centre is `at`. It is narrowed and moved sideways to stay on the
    /// HUD. Returns the panel's height.
    pub fn note(&self, text: &str, [x, y]: [f32; 2], width: f32, color: Color) -> f32 {
        let room = width.min(self.size()[0] - 16.0);
        let lines = self.wrap(text, room);
        let width = lines.iter().map(|line| self.width(line)).fold(0.0, f32::max) + 12.0;
        let height = lines.len() as f32 * LINE + 7.0;
        let x = x.min(self.size()[0] - width / 2.0).max(width / 2.0);
        self.panel([x - width / 2.0, y, width, height]);
        self.paragraph(text, [x, y + 3.0], room, Align::Centre, color);
        height
    }

    /// Draws a sprite at its own size, centred on `centre`.
    pub fn sprite(&self, sprite: Sprite, centre: [f32; 2]) {
        let [width, height] = sprite.size();
        let area =
            [(centre[0] - width / 2.0).round(), (centre[1] - height / 2.0).round(), width, height];
        sprite.blit(self.to_screen(area));
    }

    /// Draws a sprite over the rectangle with this left, top, width and height.
    pub fn picture(&self, sprite: Sprite, area: [f32; 4]) {
        sprite.blit(self.to_screen(area.map(f32::round)));
    }

    /// Whether the player is using their fingers.
    pub fn is_touch(&self) -> bool {
        self.is_touch
    }

    /// Draws a 12 by 12 face with its top left corner at `at`.
    pub(crate) fn avatar(&self, avatar: u8, [x, y]: [f32; 2]) {
        self.picture(self.face(avatar), [x, y, LINE, LINE]);
    }

    pub(crate) fn face(&self, avatar: u8) -> Sprite<'_> {
        let [width, height] = self.avatars.whole().size();
        let size = [width as u32 / u32::from(AVATARS), height as u32];
        self.avatars.cell(size, (avatar % AVATARS).into(), 0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kind_of_line_break_becomes_a_space() {
        assert_eq!(super::one_line("Bo\nAda:\r\u{85}\u{2028}hi"), "Bo Ada:   hi");
    }
}
