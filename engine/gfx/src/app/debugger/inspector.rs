//! The State tab: the predicted state beside the confirmed one, with what was just corrected in red.

use ledgehop_core::{Body, Stage, TICKS_PER_SECOND, Tick};
use ledgehop_sim::codec::Value;
use ledgehop_sim::moment::Moment;
use ledgehop_sim::world::World;
use macroquad::input::KeyCode;

use super::history::History;
use super::state_tree::{Row, TreeSettings, path_of, summary};
use super::widgets::{Area, BUTTON_HEIGHT, Widgets, take_row, visible_rows};
use crate::Color;
use crate::controls::{WindowEvent, edit};
use crate::draw::LINE;

/// Numbers that changed more often than this could not be read.
const REFRESH_S: f64 = 0.1;
/// A corrected field stays marked for this long.
const MARKED_TICKS: Tick = TICKS_PER_SECOND / 2;
const MOST_MARKED: usize = 256;
const SEARCH_CHARS: usize = 64;
const INDENT: f32 = 7.0;

/// The states as they were last read.
struct Reading {
    time: f64,
    shown: (Tick, Value),
    confirmed: Option<(Tick, Value)>,
    /// The paths of the fields in the latest correction.
    corrected: Vec<String>,
}

fn read(world: &World) -> (Tick, Value) {
    (world.tick, world.state_value().unwrap_or_else(|error| Value::Text(error.to_string())))
}

#[derive(Default)]
pub(super) struct Inspector {
    pub(super) is_typing: bool,
    reading: Option<Reading>,
    /// A body that has been clicked, until it has been looked for.
    sought: Option<Body>,
    /// The path of the row that was last found or picked.
    selected: String,
}

impl Inspector {
    pub(super) fn find(&mut self, body: Body) {
        self.sought = Some(body);
        self.reading = None;
    }

    /// Whether the search box has taken the event. A key that comes up is left for the game.
    pub(super) fn type_in(&mut self, event: WindowEvent, settings: &mut TreeSettings) -> bool {
        edit(&mut settings.search, event, SEARCH_CHARS);
        match event {
            WindowEvent::KeyDown(KeyCode::Escape | KeyCode::Enter, _)
            | WindowEvent::Mouse(_, true) => {
                self.is_typing = false;
            }
            _ => {}
        }
        matches!(event, WindowEvent::KeyDown(..) | WindowEvent::Typed(_) | WindowEvent::Paste)
    }

    pub(super) fn refresh(
        &mut self,
        stage: &Stage,
        confirmed: Option<&Moment>,
        history: &History,
        time: f64,
    ) {
        if self.reading.as_ref().is_some_and(|reading| time - reading.time < REFRESH_S) {
            return;
        }
        let at = stage.predicted;
        let shown =
            if at.tick <= at.from.world.tick as f64 { &at.from.world } else { &at.to.world };
        let until = confirmed.map_or(shown.tick, |it| it.world.tick);
        let recent = history.between(until.saturating_sub(MARKED_TICKS), until);
        let latest =
            recent.filter_map(|it| Some((it.misprediction.as_ref()?, &it.moment.world))).last();
        let mut corrected = Vec::new();
        if let Some((predicted, decided)) = latest {
            read(predicted).1.for_each_difference(&read(decided).1, &mut |path, _, _| {
                corrected.push(path.into());
                corrected.len() < MOST_MARKED
            });
        }
        let confirmed = confirmed.map(|moment| read(&moment.world));
        self.reading = Some(Reading { time, shown: read(shown), confirmed, corrected });
    }

    pub(super) fn draw(
        &mut self,
        widgets: &Widgets,
        mut area: Area,
        settings: &mut TreeSettings,
        scroll: &mut usize,
    ) {
        self.draw_search(widgets, take_row(&mut area, BUTTON_HEIGHT), settings);
        take_row(&mut area, 3.0);
        let Some(reading) = &self.reading else { return };
        let found = self.sought.take().and_then(|body| path_of(&body, &reading.shown.1));
        if let Some(path) = &found {
            settings.reveal(path);
            self.selected.clone_from(path);
        }
        let headings = match &reading.confirmed {
            Some((tick, _)) => {
                [format!("Predicted {}", reading.shown.0), format!("Confirmed {tick}")]
            }
            None => [format!("Tick {}", reading.shown.0), String::new()],
        };
        let heading = take_row(&mut area, LINE + 2.0);
        reading.draw_values(widgets, heading, headings, [Color::MUTED; 2]);

        let rows = settings.rows(&reading.shown.1, reading.confirmed.as_ref().map(|it| &it.1));
        if let Some(at) = found.and_then(|path| rows.iter().position(|row| row.path == path)) {
            *scroll = at.saturating_sub(2);
        }
        for (at, place) in visible_rows(area, LINE, rows.len(), scroll) {
            let row = &rows[at];
            if row.path == self.selected {
                widgets.hud.rect(place, Color::GOLD.faded(0.2));
            }
            if widgets.is_clicked(place) {
                self.selected.clone_from(&row.path);
                if !settings.search.is_empty() || !settings.open.remove(&row.path) {
                    settings.reveal(&row.path);
                }
            }
            reading.draw_row(widgets, place, row, settings.open.contains(&row.path));
        }
    }

    fn draw_search(&mut self, widgets: &Widgets, area: Area, settings: &TreeSettings) {
        let [left, top, width, _] = area;
        widgets.hud.rect(area, Color::WHITE.faded(0.1));
        self.is_typing |= widgets.is_clicked(area);
        let (text, color) = match settings.search.as_str() {
            search if self.is_typing => (format!("{search}_"), Color::GOLD),
            "" => ("Click here to search, or click a body to find it".into(), Color::MUTED),
            search => (search.into(), Color::WHITE),
        };
        widgets.text(&text, [left + 4.0, top + 1.0], width - 8.0, color);
    }
}

impl Reading {
    /// Where the first column of values starts, and the width of each.
    fn columns(&self, [left, _, width, _]: Area) -> [f32; 2] {
        let each = if self.confirmed.is_some() { 0.28 } else { 0.5 } * width;
        [left + width * 0.44, each].map(f32::floor)
    }

    fn draw_values(&self, widgets: &Widgets, area: Area, texts: [String; 2], colors: [Color; 2]) {
        let [start, each] = self.columns(area);
        for ((text, color), left) in texts.iter().zip(colors).zip([start, start + each]) {
            widgets.text(text, [left, area[1]], each - 3.0, color);
        }
    }

    fn draw_row(&self, widgets: &Widgets, area: Area, row: &Row, is_open: bool) {
        let is_within = |path: &String| {
            path.strip_prefix(&row.path)
                .is_some_and(|it| it.is_empty() || it.starts_with(['.', '[']))
        };
        let color = if self.corrected.iter().any(is_within) { Color::RED } else { Color::WHITE };
        let left = area[0] + INDENT * f32::from(row.depth.saturating_sub(1));
        if row.can_open() {
            widgets.text(if is_open { "-" } else { "+" }, [left, area[1]], INDENT, Color::MUTED);
        }
        let room = self.columns(area)[0] - left - INDENT - 3.0;
        let label = widgets.hud.shorten_start(&row.label, room);
        widgets.text(&label, [left + INDENT, area[1]], room, color);
        let is_same = row.other.is_none_or(|other| other == row.value);
        let texts = [summary(row.value), row.other.map(summary).unwrap_or_default()];
        self.draw_values(
            widgets,
            area,
            texts,
            [color, if is_same { Color::MUTED } else { Color::GOLD }],
        );
    }
}
