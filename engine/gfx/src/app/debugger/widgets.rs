//! The debugger's part of the screen, and its small widgets.

use macroquad::prelude::{screen_dpi_scale, screen_height, screen_width};

use crate::draw::LINE;
use crate::ui::UiState;
use crate::{Align, Color, Hud, Ui};

/// A left, top, width and height, in the debugger's own pixels.
pub(super) type Area = [f32; 4];

const PANEL_WIDTH: f32 = 320.0;
const TIMELINE_HEIGHT: f32 = 104.0;
/// The debugger's text is as small as it can be while the window is still this tall in its pixels.
const LEAST_HEIGHT: f32 = 540.0;
pub(super) const BUTTON_HEIGHT: f32 = 16.0;
pub(super) const BACKGROUND: Color = Color::rgb(0x14101F);

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) panel: Area,
    pub(super) timeline: Area,
}

impl Layout {
    /// Screen units in one of the debugger's pixels. Its text is smaller than the game's.
    fn scale() -> f32 {
        let density = screen_dpi_scale();
        (screen_height() * density / LEAST_HEIGHT).floor().max(1.0) / density
    }

    fn now() -> Self {
        let [width, height] =
            [screen_width(), screen_height()].map(|it| (it / Self::scale()).ceil());
        let left = width - PANEL_WIDTH.min((width / 2.0).floor());
        Self {
            panel: [left, 0.0, width - left, height],
            timeline: [0.0, height - TIMELINE_HEIGHT, left, TIMELINE_HEIGHT],
        }
    }

    /// The screen units that the debugger takes on the right and at the bottom.
    pub(super) fn margins() -> [f32; 2] {
        let Self { panel, timeline } = Self::now();
        [panel[2], timeline[3]].map(|length| length * Self::scale())
    }

    /// Does `work` with the HUD at the debugger's scale.
    pub(super) fn with_scale<T>(hud: &mut Hud, work: impl FnOnce(&Hud, Self) -> T) -> T {
        let usual = std::mem::replace(&mut hud.scale, Self::scale());
        let result = work(hud, Self::now());
        hud.scale = usual;
        result
    }
}

pub(super) struct Widgets<'a> {
    pub(super) hud: &'a Hud,
    ui: Ui<'a>,
}

impl<'a> Widgets<'a> {
    pub(super) fn new(hud: &'a Hud, state: &'a UiState) -> Self {
        Self { hud, ui: Ui { hud, state, draws: true } }
    }

    /// Fills an area, and keeps the clicks in it from the game.
    pub(super) fn backdrop(&self, area: Area) {
        self.ui.region(area);
        self.hud.rect(area, BACKGROUND);
    }

    /// Whether the area has just been clicked. It is lit while the mouse is over it.
    pub(super) fn is_clicked(&self, area: Area) -> bool {
        let response = self.ui.region(area);
        if response.is_highlighted {
            self.hud.rect(area, Color::WHITE.faded(0.08));
        }
        response.is_pressed
    }

    /// A button as wide as its label, at `corner`, which then moves on to the right.
    pub(super) fn button(&self, corner: &mut [f32; 2], label: &str, is_lit: bool) -> bool {
        let width = self.hud.width(label) + 10.0;
        let area = [corner[0], corner[1], width, BUTTON_HEIGHT];
        corner[0] += width + 3.0;
        self.ui.colored_button_at(area, label, if is_lit { Color::GOLD } else { Color::WHITE })
    }

    /// One line, cut to `width`.
    pub(super) fn text(&self, text: &str, at: [f32; 2], width: f32, color: Color) {
        self.hud.text(&self.hud.shorten(text, width), at, Align::Left, color);
    }

    /// Wrapped text at the top of `area`, which then starts below it.
    pub(super) fn paragraph(&self, area: &mut Area, text: &str, color: Color) {
        for line in self.hud.wrap(text, area[2]) {
            let [left, top, ..] = take_row(area, LINE);
            self.hud.text(&line, [left, top], Align::Left, color);
        }
        take_row(area, 4.0);
    }
}

/// Cuts a row of this height off the top of `area`.
pub(super) fn take_row(area: &mut Area, height: f32) -> Area {
    let [left, top, width, rest] = *area;
    *area = [left, top + height, width, rest - height];
    [left, top, width, height]
}

/// Which of `count` rows fit in `area`, each with its place. `scroll` is the first, and is kept in range.
pub(super) fn visible_rows(
    [left, top, width, height]: Area,
    row_height: f32,
    count: usize,
    scroll: &mut usize,
) -> impl Iterator<Item = (usize, Area)> + use<> {
    let fitting = (height / row_height) as usize;
    *scroll = (*scroll).min(count.saturating_sub(fitting));
    let places =
        (0u16..).map(move |at| [left, top + f32::from(at) * row_height, width, row_height]);
    (*scroll..count).take(fitting).zip(places)
}
