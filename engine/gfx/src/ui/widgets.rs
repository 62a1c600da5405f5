//! The widgets that can be declared.

use ledgehop_platform::page;

use super::dialogue::{Dialogue, DialogueResponse};
use super::focus::WidgetId;
use super::input::UiInput;
use super::meters::{draw_bar, draw_icons};
use super::row::{self, Row, RowValue};
use super::state::UiState;
use crate::controls::edit;
use crate::draw::{AVATARS, Align, Color, Hud, Image, LINE, Sprite};

const MOST_NOTE_LINES: usize = 16;
const LEAST_OVERLAY_ROOM: f32 = 84.0;

/// Immediate-mode widgets that work by keys, mouse, gamepad and touch. Declare them on every frame
/// that they should be there, and each says whether it has just been used.
///
/// [`Ui::button_at`], [`Ui::region`], [`Ui::bar`] and [`Ui::icons`] go where you put them, and
/// [`Ui::dialogue`] places itself. The others are rows, which the window draws on one panel in the
/// middle of the screen. While there are rows, the arrows, Enter, Space and the gamepad work them and
/// not the game. A click that hits a widget never reaches the game. Labels are in English, and are
/// [translated](Hud::translate).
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
        self.named_region(area, "")
    }

    /// The same, with the name under which `--log-widgets` lists it.
    pub fn named_region(&self, area: [f32; 4], name: &str) -> Response {
        self.state.declared.borrow_mut().placed.push(area);
        let widget = WidgetId::Placed(area);
        let mut focus = self.state.focus.borrow_mut();
        let is_hovered = self.hud.is_pointed_at(area) && !self.hud.is_touch;
        self.hud.log_widget(name, Some(area), focus.focused() == Some(widget));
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

    /// A button's label as it is shown.
    fn button_text(&self, label: &str) -> String {
        match label.split_once("  ") {
            Some((_, action)) if self.hud.is_touch => self.hud.translate(action),
            // A theme may have reworded the whole label.
            Some((key, action)) if self.hud.theme.reword(label) == label => {
                // The other keys of these labels are named as they are printed on a keyboard.
                let key = if key == "Space" { self.hud.translate(key) } else { key.into() };
                format!("{key}  {}", self.hud.translate(action))
            }
            _ => self.hud.translate(label),
        }
    }

    /// The width of a [button](Ui::button_at) that has this label on one line, in the player's language.
    pub fn button_width(&self, label: &str) -> f32 {
        (self.hud.width(&self.button_text(label)) + 10.0).max(self.button_height())
    }

    pub(crate) fn colored_button_at(&self, area: [f32; 4], label: &str, color: Color) -> bool {
        let name = label.split_once("  ").map_or(label, |(_, action)| action);
        let Response { is_pressed, is_highlighted } = self.named_region(area, name);
        if self.draws {
            let hud = self.hud;
            let [left, top, width, height] = area;
            let text = self.button_text(label);
            let mut lines = hud.wrap(&text, width - 2.0);
            if LINE * lines.len() as f32 > height + 1.0 {
                lines = vec![hud.shorten(&text, width - 2.0)];
            }
            let inside = [left + 0.5, top + 0.5, width - 1.0, height - 1.0];
            hud.rect(inside, Color::INK.faded(0.8));
            hud.rect(inside, Color::WHITE.faded(if is_highlighted { 0.25 } else { 0.12 }));
            let at = [left + width / 2.0, top + (height - LINE * lines.len() as f32) / 2.0 - 1.0];
            hud.paragraph(&lines.join("\n"), at, width, Align::Centre, color);
        }
        is_pressed
    }

    /// Reserves this much height along the bottom of the HUD, above whatever has done so before on this
    /// frame, and gives its top. The chat and the window's hints go above it.
    pub fn reserve_bottom(&self, height: f32) -> f32 {
        let mut declared = self.state.declared.borrow_mut();
        declared.bottom_taken += height;
        self.hud.size()[1] - declared.bottom_taken
    }

    /// Shows text that is [translated](Hud::translate) already on a panel at the bottom of the HUD, above
    /// any other.
    pub fn hint(&self, text: &str, color: Color) {
        let width = self.hud.size()[0] - 20.0;
        let top = self.reserve_bottom(LINE * self.hud.wrap(text, width).len() as f32 + 9.0);
        if self.draws {
            self.hud.note(text, [self.hud.size()[0] / 2.0, top], width, color);
        }
    }

    /// For this frame, takes away the touch controls, so that cards or a shop have the whole screen.
    /// On any device it also hides the lobby, the window's hints, the room's codes and captions.
    pub fn hide_touch_controls(&self) {
        self.state.declared.borrow_mut().touch_wishes.is_hidden = true;
    }

    /// For this frame, has a touch screen show `label` on the game's button of this name.
    pub fn label_touch_button(&self, button: &str, label: &str) {
        self.state.declared.borrow_mut().touch_wishes.labels.push((button.into(), label.into()));
    }

    /// A dialogue box along the bottom of the screen. Text that is too long for the screen scrolls as
    /// it is revealed.
    pub fn dialogue(&self, dialogue: &Dialogue) -> DialogueResponse {
        let placed = dialogue.arrange(self.hud, self.button_height());
        if !placed.is_at_top {
            self.state.declared.borrow_mut().bottom_taken = self.hud.size()[1] - placed.area()[1];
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

    /// The lowest that the chat may reach. A dialogue box that nearly fills the HUD is overlapped.
    pub(crate) fn overlay_floor(&self) -> f32 {
        let height = self.hud.size()[1];
        (height - self.state.declared.borrow().bottom_taken).max(height.min(LEAST_OVERLAY_ROOM))
    }

    /// A bar with this left, top, width and height on the HUD, filled with `color` up to `fraction`,
    /// from 0 to 1. The label is on it, or above it if the bar is under 12 high.
    pub fn bar(&self, area: [f32; 4], label: &str, fraction: f32, color: Color) {
        if self.draws {
            draw_bar(self.hud, area, &self.hud.translate(label), fraction, color);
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
        self.hud.least_button_side()
    }

    /// Buttons along the bottom of the screen, each with its label and colour, in as many rows as they
    /// need. Gives the value of the one that is pressed.
    pub(crate) fn button_bar<T: Copy>(&self, buttons: &[(T, &str, Color)]) -> Option<T> {
        let width = self.hud.size()[0];
        let widest =
            buttons.iter().map(|(_, label, _)| self.button_width(label)).fold(0.0, f32::max) + 2.0;
        // A button for a finger is high enough for two lines.
        let least_width =
            if self.button_height() >= 2.0 * LINE - 1.0 { 0.65 * widest } else { widest };
        let rows = buttons.len().div_ceil(((width / least_width) as usize).max(1));
        let columns = buttons.len().div_ceil(rows.max(1));
        let pitch =
            [(width / columns as f32).min(widest.max(104.0)).floor(), self.button_height() + 2.0];
        let left = ((width - pitch[0] * columns as f32) / 2.0).floor() + 1.0;
        let top = self.reserve_bottom(pitch[1] * rows as f32 + 2.0);
        let mut pressed = None;
        for (at, &(value, label, color)) in buttons.iter().enumerate() {
            let [x, y] =
                [left + (at % columns) as f32 * pitch[0], top + (at / columns) as f32 * pitch[1]];
            if self.colored_button_at([x, y, pitch[0] - 2.0, self.button_height()], label, color) {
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

    /// An English phrase in the player's language, as [`Hud::translate`] gives it.
    pub fn translate(&self, phrase: &str) -> String {
        self.hud.translate(phrase)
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

    /// Leaves out any later row with this label in the window's own English, here and on the pages that
    /// this one opens.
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
        // These labels may be a player's own text, which is neither hidden nor translated.
        let is_phrase = !matches!(value, RowValue::Plain(_) | RowValue::Card(..));
        if is_phrase && declared.hidden.iter().any(|hidden| hidden == label) {
            return Vec::new();
        }
        let widget = WidgetId::Row(declared.panel.rows.len());
        let shown = if is_phrase { self.hud.translate(label) } else { label.into() };
        declared.panel.rows.push(Row { key: label.into(), label: shown, value });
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

    /// A button with a value on its right. Both are shown as they are, so they may hold a player's text.
    pub fn entry(&self, label: &str, value: &str) -> bool {
        self.pressable_row(label, RowValue::Plain(value.into()))
    }

    /// A button that shows what has been chosen on the page that it opens.
    pub(crate) fn submenu(&self, label: &str, value: &str) -> bool {
        self.pressable_row(label, RowValue::Submenu(value.into()))
    }

    /// A button with a picture in the proportion 16 to 9, and a line of description. The label and the
    /// line are shown as they are.
    pub fn card(&self, label: &str, picture: &Image, line: &str) -> bool {
        self.pressable_row(label, RowValue::Card(picture.clone(), line.into()))
    }

    /// A row that steps through `count` values, and gives the new one when it changes.
    fn stepper(&self, label: &str, value: RowValue, current: usize, count: usize) -> Option<usize> {
        let inputs = self.row(label, value);
        let left_arrow = self.state.declared.borrow().panel.rows.last()?.left_arrow(self.hud);
        let step = |input: &UiInput| match input {
            UiInput::Click([x, _]) if left_arrow.contains(x) => count.checked_sub(1),
            UiInput::Left => count.checked_sub(1),
            _ => Some(1),
        };
        let steps = inputs.iter().filter_map(step).reduce(|a, b| a + b)?;
        self.state.declared.borrow_mut().has_acted = true;
        (current + steps).checked_rem(count)
    }

    /// Adds a row with a choice among `names`. Gives the index of the new one when it changes.
    pub fn choice(&self, label: &str, current: usize, names: &[&str]) -> Option<usize> {
        let name = |&at: &usize| self.hud.translate(names.get(at).copied().unwrap_or_default());
        self.select(label, &current, &Vec::from_iter(0..names.len()), name)
    }

    /// A choice among `options`, whose names are shown as they are. Gives the new one when it changes.
    pub(crate) fn select<T: Clone + PartialEq>(
        &self,
        label: &str,
        current: &T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) -> Option<T> {
        let at = options.iter().position(|option| option == current).unwrap_or(0);
        let value = RowValue::Choice(name(current));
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

    /// Adds up to sixteen lines of text among the rows.
    pub fn note(&self, text: &str) {
        self.phrase(text, Color::MUTED);
    }

    /// A note in a colour of its own.
    pub(crate) fn phrase(&self, phrase: &str, color: Color) {
        self.quote(&self.hud.translate(phrase), color);
    }

    /// A note that is not translated, since it holds someone's own words.
    pub fn quote(&self, text: &str, color: Color) {
        let lines =
            self.hud.wrap(text, row::width(self.hud) - 16.0).into_iter().take(MOST_NOTE_LINES);
        let rows =
            lines.map(|label| Row { key: String::new(), label, value: RowValue::Note(color) });
        self.state.declared.borrow_mut().panel.rows.extend(rows);
    }
}
