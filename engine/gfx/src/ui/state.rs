//! What the widgets keep between frames.

use std::cell::RefCell;

use ledgehop_platform::page;

use super::focus::{Area, Focus};
use super::input::UiInput;
use super::panel::{Panel, Scroll};
use super::row::Row;
use crate::controls::WindowEvent;
use crate::draw::Hud;

/// The state behind a [`Ui`](super::Ui). Give it events, declare the widgets, and then finish it.
#[derive(Default)]
pub(crate) struct UiState {
    pub(super) focus: RefCell<Focus>,
    pub(super) declared: RefCell<Declared>,
    scroll: RefCell<Scroll>,
}

/// What has been declared since the state was last finished.
#[derive(Default)]
pub(super) struct Declared {
    pub(super) panel: Panel,
    pub(super) placed: Vec<Area>,
    pub(super) takes_keys: bool,
    /// How much of the HUD's height a dialogue box, hints and bars cover, from the bottom.
    pub(super) bottom_taken: f32,
    pub(super) touch_wishes: TouchWishes,
    /// The labels of rows that are to be left out.
    pub(super) hidden: Vec<String>,
    /// Whether an input has moved the focus or worked a row.
    pub(super) has_acted: bool,
}

/// What a view has asked of the touch controls on this frame.
#[derive(Clone, Default)]
pub(crate) struct TouchWishes {
    pub(crate) is_hidden: bool,
    /// Buttons by name, each with the English label to show in place of its name.
    pub(crate) labels: Vec<(String, String)>,
}

impl UiState {
    pub(crate) fn touch_wishes(&self) -> TouchWishes {
        self.declared.borrow().touch_wishes.clone()
    }

    /// The labels that have been [hidden](super::Ui::hide) since the state was last finished.
    pub(crate) fn hidden(&self) -> Vec<String> {
        self.declared.borrow().hidden.clone()
    }

    /// Whether a widget has a use for the event, which nothing else should then get.
    pub(crate) fn handle(&self, event: WindowEvent, hud: &Hud) -> bool {
        let Some(input) = UiInput::of(event, hud) else { return false };
        let mut focus = self.focus.borrow_mut();
        match input {
            UiInput::Drag(distance) => {
                self.scroll.borrow_mut().drag(distance / hud.least_button_side())
            }
            UiInput::Click(_) if hud.is_touch && !focus.rows.is_empty() => page::close_keyboard(),
            UiInput::Click(_) | UiInput::OtherClick(_) | UiInput::Hover(_) => {}
            _ => self.scroll.borrow_mut().follow_focus(),
        }
        let before = focus.index;
        let is_used = focus.handle(input);
        self.declared.borrow_mut().has_acted |= focus.index != before;
        is_used
    }

    pub(crate) fn is_in_text_field(&self) -> bool {
        self.focus.borrow().is_in_text_field()
    }

    /// Ends a declaration of the widgets, and draws its rows if it is given a HUD. Returns whether
    /// the player did something that deserves a sound.
    pub(crate) fn finish(&self, hud: Option<&Hud>) -> bool {
        let Declared { panel, placed, takes_keys, has_acted, .. } = self.declared.take();
        let mut focus = self.focus.borrow_mut();
        focus.set_widgets(panel.rows.iter().map(Row::kind).collect(), placed, takes_keys);
        if let Some(hud) = hud.filter(|_| !panel.rows.is_empty()) {
            panel.draw(hud, &mut self.scroll.borrow_mut(), &mut focus);
        }
        has_acted
    }
}
