//! The widgets that can be declared.

use ledgehop_platform::page;

use super::dialogue::{Dialogue, DialogueResponse};
use super::focus::WidgetId;
use super::input::UiInput;
use super::meters::{draw_bar, draw_icons};
use super::row::{LEFT_ARROW, Row, RowValue, WIDTH};
use super::state::UiState;
use crate::controls::edit;
use crate::draw::{AVATARS, Align, Color, Hud, Image, Sprite};

const MOST_NOTE_LINES: usize = 8;
const LEAST_OVERLAY_ROOM: f32 = 84.0;

/// Immediate-mode widgets that work by keys, mouse, gamepad and touch. Declare them on every frame
/// that they should be there, and each says whether it has just been used.
///
/// [`Ui::button_at`], [`Ui::region`], [`Ui::bar`] and [`Ui::icons`] go where you put them, and
/// [`Ui::dialogue`] places itself. The others are rows, which the window draws on one panel in the
/// middle of the screen. While there are rows, the arrows, Enter, Space and the gamepad work them and
/// not the game. A click that hits a widget never reaches the game.
///
/// ```no_run
/// # fn draw(is_shopping: &mut bool, ropes: &mut u32, canvas: &ledgehop_gfx::Canvas) {
/// let ui = canvas.ui();
/// *is_shopping |= ui.button_at([4.0, 4.0, 48.0, 16.0], "Shop");
/// if *is_shopping {
///     ui.title("Shop");
///     if ui.button("Buy a rope") {
///         *ropes += 1;
///     }
///     *is_shopping = !ui.button("Leave");
/// }
/// # }
/// ```
#[derive(Clone, Copy)]
pub struct Ui<'a> {
    pub(crate) hud: &'a Hud,
    pub(crate) state: &'a UiState,
    /// False while the widgets are declared only to take an event.
    pub(crate) draws: bool,
}

/// What has happened to a [`Ui::region`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// It has just been clicked or tapped, or chosen with a key or a gamepad.
    pub is_pressed: bool,
    /// It has the focus, or the mouse is over it.
    pub is_highlighted: bool,
}

impl Ui<'_> {
    /// A widget that you draw yourself, with this left, top, width and height on the HUD. Where two
    /// overlap, the later one gets a click.
    pub fn region(&self, area: [f32; 4]) -> Response {
        self.state.declared.borrow_mut().placed.push(area);
        let widget = WidgetId::Placed(area);
        let mut focus = self.state.focus.borrow_mut();
        let is_hovered = self.hud.is_pointed_at(area) && !self.hud.is_touch;
        Response {
            is_pressed: focus.take_inputs(widget).iter().any(UiInput::is_press),
            is_highlighted: focus.focused().map_or(is_hovered, |focused| focused == widget),
        }
    }

    /// A button with this left, top, width and height on the HUD. True when it is pressed. Its
    /// label may start with the name of a key and two spaces, which a touch screen leaves out.
    pub fn button_at(&self, area: [f32; 4], label: &str) -> bool {
        self.colored_button_at(area, label, Color::WHITE)
    }

    pub(crate) fn colored_button_at(&self, area: [f32; 4], label: &str, color: Color) -> bool {
        let Response { is_pressed, is_highlighted } = self.region(area);
        if self.draws {
            let hud = self.hud;
            let without_key = label.split_once("  ").filter(|_| hud.is_touch);
            let label = hud.reword(without_key.map_or(label, |(_, action)| action));
            let [left, top, width, height] = area;
            hud.rect(area, Color::INK.faded(0.8));
            hud.rect(area, Color::WHITE.faded(if is_highlighted { 0.25 } else { 0.1 }));
            hud.text(&label, [left + width / 2.0, top + height / 2.0 - 7.0], Align::Centre, color);
        }
        is_pressed
    }

    /// A dialogue box along the bottom of the screen. Text that is too long for the screen scrolls as
    /// it is revealed.
    pub fn dialogue(&self, dialogue: &Dialogue) -> DialogueResponse {
        let placed = dialogue.arrange(self.hud, self.button_height());
        if !placed.is_at_top {
            self.state.declared.borrow_mut().dialogue_height =
                self.hud.size()[1] - placed.area()[1];
        }
        let choices = placed.choice_areas();
        // Once only a choice can be made, the box itself must not be able to take the focus.
        let is_pressable = choices.is_empty() || !placed.is_revealed;
        let is_pressed = is_pressable && self.region(placed.area()).is_pressed;
        let responses = Vec::from_iter(choices.into_iter().map(|area| self.region(area)));
        let has_keys = self.state.focus.borrow().focused().is_some();
        if self.draws {
            let focused = responses.iter().position(|it| has_keys && it.is_highlighted);
            placed.draw(self.hud, focused);
        }
        let chosen = responses.iter().position(|it| it.is_pressed);
        DialogueResponse { chosen, is_pressed, is_revealed: placed.is_revealed }
    }

    /// The lowest that the chat and the hints may reach: the top of this frame's dialogue box, or
    /// else the bottom of the HUD. A box that nearly fills the HUD is overlapped.
    pub(crate) fn overlay_floor(&self) -> f32 {
        let height = self.hud.size()[1];
        (height - self.state.declared.borrow().dialogue_height).max(height.min(LEAST_OVERLAY_ROOM))
    }

    /// A bar with this left, top, width and height on the HUD, filled with `color` up to `fraction`,
    /// from 0 to 1. The label is on it, or above it if the bar is under 12 high.
    pub fn bar(&self, area: [f32; 4], label: &str, fraction: f32, color: Color) {
        if self.draws {
            draw_bar(self.hud, area, label, fraction, color);
        }
    }

    /// A row of `count` icons, such as hearts, with its top left corner at `at`. The first `value` of
    /// them are `full` and the rest `empty`, and a fraction fills part of one. The row wraps at the
    /// edge of the screen, and has at most 256 icons.
    pub fn icons(&self, at: [f32; 2], full: Sprite, empty: Sprite, value: f32, count: u32) {
        if self.draws {
            draw_icons(self.hud, at, [full, empty], value, count);
        }
    }

    /// The height of the window's own buttons, which is greater for a finger.
    pub fn button_height(&self) -> f32 {
        if self.hud.is_touch { 28.0 } else { 16.0 }
    }

    /// Buttons along the bottom of the screen, each with its label and colour. Gives the value of
    /// the one that is pressed.
    pub(crate) fn button_bar<T: Copy>(&self, buttons: &[(T, &str, Color)]) -> Option<T> {
        let [width, height] = self.hud.size();
        let count = buttons.len() as f32;
        let pitch = (width / count).min(104.0).floor();
        let start = ((width - pitch * count) / 2.0).floor() + 2.0;
        let top = height - self.button_height() - 4.0;
        let mut pressed = None;
        for (at, &(value, label, color)) in (0u8..).zip(buttons) {
            let area = [start + f32::from(at) * pitch, top, pitch - 4.0, self.button_height()];
            if self.colored_button_at(area, label, color) {
                pressed = Some(value);
            }
        }
        pressed
    }

    /// For this frame, lets the arrows, Enter, Space and the gamepad move among the placed widgets
    /// and press them, in place of playing.
    pub fn take_keys(&self) {
        self.state.declared.borrow_mut().takes_keys = true;
    }

    /// Whether the mouse or the last finger is over a widget.
    pub fn is_pointed_at(&self) -> bool {
        self.state.focus.borrow().widget_at(self.hud.pointed()).is_some()
    }

    /// Whether the rows are being declared for the first time since their panel or page opened.
    pub fn has_just_opened(&self) -> bool {
        self.state.focus.borrow().rows.is_empty()
    }

    /// Sets the heading above the rows.
    pub fn title(&self, title: &str) {
        self.state.declared.borrow_mut().panel.title = Some(title.into());
    }

    /// Sets the heading, unless one has been set.
    pub(crate) fn default_title(&self, title: &str) {
        self.state.declared.borrow_mut().panel.title.get_or_insert_with(|| title.into());
    }

    /// Sets the middle of the rows across the HUD, and the highest that their panel may start.
    pub(crate) fn place_rows(&self, middle: f32, top: f32) {
        self.state.declared.borrow_mut().panel.place = Some([middle, top]);
    }

    /// Leaves out any later row with this label, in the window's own words.
    pub fn hide(&self, label: &str) {
        self.state.declared.borrow_mut().hidden.push(label.into());
    }

    /// Moves the focus to the first row that can have it.
    pub(crate) fn focus_first(&self) {
        self.state.focus.borrow_mut().index = 0;
    }

    /// Gives the focus to the row that is declared next.
    pub(crate) fn focus_next_row(&self) {
        self.state.focus.borrow_mut().index = self.state.declared.borrow().panel.rows.len();
    }

    /// Keeps the focus on its row while entries above it come and go, or offers the first to come.
    pub(crate) fn follow_entries(&self, count: usize) {
        self.state.focus.borrow_mut().follow_entries(count);
    }

    /// Adds a row, and gives the inputs that are waiting for it.
    fn row(&self, label: &str, value: RowValue) -> Vec<UiInput> {
        let mut declared = self.state.declared.borrow_mut();
        // An entry's label may be a player's own text, which is neither hidden nor reworded.
        let is_phrase = !matches!(value, RowValue::Plain(_));
        if is_phrase && declared.hidden.iter().any(|hidden| hidden == label) {
            return Vec::new();
        }
        let widget = WidgetId::Row(declared.panel.rows.len());
        let label = if is_phrase { self.hud.reword(label) } else { label.into() };
        declared.panel.rows.push(Row { label, value });
        self.state.focus.borrow_mut().take_inputs(widget)
    }

    fn pressable_row(&self, label: &str, value: RowValue) -> bool {
        let is_pressed = self.row(label, value).iter().any(UiInput::is_press);
        self.state.declared.borrow_mut().has_acted |= is_pressed;
        is_pressed
    }

    /// Adds a row that is a button. True when it is pressed.
    pub fn button(&self, label: &str) -> bool {
        self.pressable_row(label, RowValue::None)
    }

    /// A button with a value on its right.
    pub(crate) fn entry(&self, label: &str, value: &str) -> bool {
        self.pressable_row(label, RowValue::Plain(value.into()))
    }

    /// A button that shows what has been chosen on the page that it opens.
    pub(crate) fn submenu(&self, label: &str, value: &str) -> bool {
        self.pressable_row(label, RowValue::Submenu(self.hud.reword(value)))
    }

    /// A button with a picture and a line of description.
    pub(crate) fn card(&self, label: &str, picture: &Image, line: &str) -> bool {
        self.pressable_row(label, RowValue::Card(picture.clone(), self.hud.reword(line)))
    }

    /// A row that steps through `count` values, and gives the new one when it changes.
    fn stepper(&self, label: &str, value: RowValue, current: usize, count: usize) -> Option<usize> {
        let step = |input: &UiInput| match input {
            UiInput::Click([x, _]) if LEFT_ARROW.contains(x) => count.checked_sub(1),
            UiInput::Left => count.checked_sub(1),
            _ => Some(1),
        };
        let steps = self.row(label, value).iter().filter_map(step).reduce(|a, b| a + b)?;
        self.state.declared.borrow_mut().has_acted = true;
        (current + steps).checked_rem(count)
    }

    /// Adds a row with a choice among `names`. Gives the index of the new one when it changes.
    pub fn choice(&self, label: &str, current: usize, names: &[&str]) -> Option<usize> {
        let name = |&at: &usize| names.get(at).copied().unwrap_or_default().into();
        self.select(label, &current, &Vec::from_iter(0..names.len()), name)
    }

    /// A choice among `options`. Gives the new one when it changes.
    pub(crate) fn select<T: Clone + PartialEq>(
        &self,
        label: &str,
        current: &T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) -> Option<T> {
        let at = options.iter().position(|option| option == current).unwrap_or(0);
        let value = RowValue::Choice(self.hud.reword(&name(current)));
        self.stepper(label, value, at, options.len()).map(|at| options[at].clone())
    }

    /// A choice among the numbers in a range.
    pub(crate) fn number(
        &self,
        label: &str,
        current: usize,
        range: std::ops::RangeInclusive<usize>,
    ) -> Option<usize> {
        self.select(label, &current, &Vec::from_iter(range), usize::to_string)
    }

    pub(crate) fn avatar(&self, label: &str, current: u8) -> Option<u8> {
        let value = RowValue::Avatar(current);
        self.stepper(label, value, current.into(), AVATARS.into()).map(|avatar| avatar as u8)
    }

    /// Adds a row with a box for up to `most` characters. True when Enter is pressed in it.
    pub fn field(&self, label: &str, text: &mut String, most: usize) -> bool {
        self.text_row(label, text, most, false)
    }

    /// A field that shows a dot for each character.
    pub(crate) fn password(&self, label: &str, text: &mut String, most: usize) -> bool {
        self.text_row(label, text, most, true)
    }

    fn text_row(&self, label: &str, text: &mut String, most: usize, is_secret: bool) -> bool {
        let shown = if is_secret { "•".repeat(text.chars().count()) } else { text.clone() };
        let inputs = self.row(label, RowValue::Field(shown));
        for input in &inputs {
            match *input {
                UiInput::Typing(event) => edit(text, event, most),
                UiInput::Click(_) if self.hud.is_touch => {
                    page::open_keyboard(text, most, is_secret)
                }
                _ => {}
            }
        }
        inputs.contains(&UiInput::Enter)
    }

    /// Adds up to eight lines of text among the rows.
    pub fn note(&self, text: &str) {
        self.quote(text, Color::MUTED);
    }

    /// A note that is one of the window's own phrases, which a theme may reword.
    pub(crate) fn phrase(&self, phrase: &str, color: Color) {
        self.quote(&self.hud.reword(phrase), color);
    }

    /// A note that is shown as it is, since it holds someone's own words.
    pub(crate) fn quote(&self, text: &str, color: Color) {
        let lines = self.hud.wrap(text, WIDTH - 16.0).into_iter().take(MOST_NOTE_LINES);
        let rows = lines.map(|label| Row { label, value: RowValue::Note(color) });
        self.state.declared.borrow_mut().panel.rows.extend(rows);
    }
}
