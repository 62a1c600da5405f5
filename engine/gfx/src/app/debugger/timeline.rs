//! The bar below the game: the last minute's inputs, signals and corrections, and the transport's buttons.

use ledgehop_core::{Input, PlayerId, TICKS_PER_SECOND, Tick};
use ledgehop_sim::pack;
use macroquad::input::{MouseButton, is_mouse_button_down};

use super::history::{Entry, History};
use super::transport::{Action, Status};
use super::widgets::{Area, BUTTON_HEIGHT, Widgets, take_row};
use crate::Color;
use crate::draw::LINE;

/// The track shows at least this long, so that a match that has just begun does not race across it.
const SHORTEST_TICKS: Tick = 10 * TICKS_PER_SECOND;
const LABEL_WIDTH: f32 = 58.0;
/// The players whose inputs are shown share the height of this many rows.
const INPUT_ROWS: f32 = 2.0;
const MOST_PLAYERS: usize = 8;

/// Draws the bar, and gives what its buttons or its track have been asked for.
pub(super) fn draw(
    widgets: &Widgets,
    area: Area,
    history: &History,
    status: &Status,
) -> Option<Action> {
    widgets.backdrop(area);
    let mut area = [area[0] + 4.0, area[1] + 3.0, area[2] - 8.0, area[3] - 3.0];
    let pressed = buttons(widgets, take_row(&mut area, BUTTON_HEIGHT + 3.0), status);
    let scrubbed =
        track(widgets, take_row(&mut area, (INPUT_ROWS + 2.0) * LINE + 3.0), history, status);
    let described = history.entries.at(status.cursor).map(|entry| describe(entry, status));
    for (text, color) in [(described, Color::WHITE), (status.message.clone(), Color::GOLD)] {
        let [left, top, width, _] = take_row(&mut area, LINE + 1.0);
        widgets.text(&text.unwrap_or_default(), [left, top], width, color);
    }
    pressed.or(scrubbed)
}

fn buttons(widgets: &Widgets, [left, top, ..]: Area, status: &Status) -> Option<Action> {
    let mark = match (status.is_looping, status.marked) {
        (true, _) => "F8 Stop the loop",
        (false, Some(_)) => "F8 Mark the end",
        (false, None) => "F8 Mark a stretch",
    };
    let buttons = [
        (Action::PlayOrPause, if status.is_running { "F5 Pause" } else { "F5 Resume" }, true),
        (Action::StepBack, "F6 Back", true),
        (Action::StepOn, "F7 Step", true),
        (Action::Mark, mark, true),
        (Action::SaveTest, "F9 Save as a test", status.is_looping),
        (Action::Rewind, "Rewind to here", status.can_rewind),
    ];
    let corner = &mut [left, top];
    let shown = buttons.into_iter().filter(|&(.., is_shown)| is_shown);
    let pressed = shown.filter(|(_, label, _)| widgets.button(corner, label, false));
    pressed.map(|(action, ..)| action).fold(None, |_, action| Some(action))
}

/// What has happened in the ticks that one column of the track covers.
#[derive(Clone, Default)]
struct Column {
    is_held: [bool; MOST_PLAYERS],
    has_signal: bool,
    is_corrected: bool,
}

fn track(widgets: &Widgets, area: Area, history: &History, status: &Status) -> Option<Action> {
    let hud = widgets.hud;
    let [first, newest] = history.entries.span()?;
    let ticks = (newest - first).max(SHORTEST_TICKS);
    let [left, top, width, height] =
        [area[0] + LABEL_WIDTH, area[1], (area[2] - LABEL_WIDTH).max(1.0), area[3] - 3.0];
    let x_of =
        |tick: Tick| ((tick.clamp(first, newest) - first) as f32 / ticks as f32 * width).floor();
    hud.rect([left, top, x_of(newest) + 1.0, height], Color::WHITE.faded(0.07));

    let inputs = &history.entries.at(newest)?.moment.world.inputs;
    let players = Vec::from_iter(inputs.iter().map(|&(player, _)| player).take(MOST_PLAYERS));
    let input_height = (INPUT_ROWS * LINE / players.len().max(1) as f32).floor();
    let [signals_top, corrections_top] = [0.0, 1.0].map(|row| top + (INPUT_ROWS + row) * LINE);
    for (x, column) in (0u16..).zip(columns(history, &players, x_of)) {
        let mark = |top, height: f32, color| {
            hud.rect([left + f32::from(x), top, 1.0, height - 1.0], color)
        };
        for row in (0..MOST_PLAYERS as u8).filter(|&row| column.is_held[usize::from(row)]) {
            mark(top + f32::from(row) * input_height, input_height, Color::of_slot(row));
        }
        if column.has_signal {
            mark(signals_top, LINE, Color::GOLD);
        }
        if column.is_corrected {
            mark(corrections_top, LINE, Color::RED);
        }
    }
    for (label, top) in
        [("Inputs", top), ("Signals", signals_top), ("Corrections", corrections_top)]
    {
        widgets.text(label, [area[0], top], LABEL_WIDTH, Color::MUTED);
    }
    if let Some([from, to]) = status.marked.map(|ends| ends.map(x_of)) {
        hud.rect([left + from, top, to - from + 1.0, height], Color::GREEN.faded(0.3));
    }
    hud.rect([left + x_of(status.cursor), top - 2.0, 1.0, height + 4.0], Color::WHITE);

    let whole = [left, top, width, height];
    let is_dragged = is_mouse_button_down(MouseButton::Left) && hud.is_pointed_at(whole);
    let pointed = ((hud.pointed()[0] - left) / width * ticks as f32).round() as Tick;
    (widgets.is_clicked(whole) || is_dragged).then_some(Action::View(first + pointed))
}

fn columns(history: &History, players: &[PlayerId], x_of: impl Fn(Tick) -> f32) -> Vec<Column> {
    let mut columns = Vec::<Column>::new();
    for Entry { moment, signals, misprediction } in history.between(0, Tick::MAX) {
        let x = x_of(moment.world.tick) as usize;
        columns.resize(x + 1, Column::default());
        let column = &mut columns[x];
        for (player, input) in &moment.world.inputs {
            if let Some(row) = players.iter().position(|shown| shown == player) {
                column.is_held[row] |= Input::default().with_pointer(input.pointer()) != *input;
            }
        }
        column.has_signal |= !signals.is_empty();
        column.is_corrected |= misprediction.is_some();
    }
    columns
}

/// The tick, what each player holds on it, and its signals.
fn describe(entry: &Entry, status: &Status) -> String {
    let mut parts = vec![format!("Tick {}", status.cursor)];
    for (player, input) in entry.moment.world.inputs.iter().filter(|(_, it)| it.buttons != 0) {
        let names = (0..).zip(&status.buttons).filter(|(bit, _)| input.buttons >> bit & 1 == 1);
        let names = Vec::from_iter(names.map(|(_, name)| name.as_str())).join(" ");
        parts.push(format!("player {player} holds {names}"));
    }
    let words =
        |data: &[u8]| pack::decode::<serde_json::Value>(data).unwrap_or_default().to_string();
    parts.extend(entry.signals.iter().map(|signal| words(&signal.data).replace('"', "")));
    parts.join(",  ")
}
