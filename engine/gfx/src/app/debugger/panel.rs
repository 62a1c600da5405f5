//! The panel beside the game, and its tabs.

use ledgehop_core::{Body, Stage};
use ledgehop_sim::moment::Moment;
use serde::{Deserialize, Serialize};

use super::costs::Costs;
use super::history::History;
use super::inspector::Inspector;
use super::shapes::LAYERS;
use super::sliders::Sliders;
use super::state_tree::TreeSettings;
use super::subject::Subject;
use super::widgets::{Area, BUTTON_HEIGHT, Widgets, take_row};
use crate::Color;
use crate::controls::WindowEvent;

const ROWS_IN_A_TURN: isize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Tab {
    #[default]
    State,
    Tuning,
    Cost,
    Shapes,
}

/// What a window keeps of its debugger when `dev` replaces it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::app) struct PanelSettings {
    pub(super) is_open: bool,
    tab: Tab,
    pub(super) hidden_layers: Vec<String>,
    tree: TreeSettings,
}

/// What is on the screen.
pub(super) struct Shown<'a> {
    pub(super) stage: &'a Stage<'a>,
    /// The newest world from the server, if the stage is a prediction beyond it.
    pub(super) confirmed: Option<&'a Moment>,
    pub(super) history: &'a History,
    pub(super) time: f64,
}

#[derive(Default)]
pub(super) struct Panel {
    pub(super) settings: PanelSettings,
    /// The first row that the tab shows.
    scroll: usize,
    inspector: Inspector,
    sliders: Sliders,
    costs: Costs,
}

impl Panel {
    pub(super) fn new(settings: PanelSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(super) fn is_typing(&self) -> bool {
        self.settings.tab == Tab::State && self.inspector.is_typing
    }

    /// Takes the wheel while the mouse is over the panel, and keys while the search is being typed.
    pub(super) fn handle(&mut self, event: WindowEvent, is_pointed_at: bool) -> bool {
        if let (WindowEvent::Wheel(turn), true) = (event, is_pointed_at) {
            self.scroll =
                self.scroll.saturating_add_signed(-ROWS_IN_A_TURN * turn.signum() as isize);
            return true;
        }
        self.is_typing() && self.inspector.type_in(event, &mut self.settings.tree)
    }

    /// Shows the part of the state that `body` stands for.
    pub(super) fn find(&mut self, body: Body) {
        self.settings.tab = Tab::State;
        self.inspector.find(body);
    }

    pub(super) fn draw(&mut self, widgets: &Widgets, area: Area, shown: &Shown, subject: &Subject) {
        widgets.backdrop(area);
        let mut area = [area[0] + 5.0, area[1] + 4.0, area[2] - 10.0, area[3] - 6.0];
        let [left, top, ..] = take_row(&mut area, BUTTON_HEIGHT + 5.0);
        let corner = &mut [left, top];
        for tab in [Tab::State, Tab::Tuning, Tab::Cost, Tab::Shapes] {
            if widgets.button(corner, &format!("{tab:?}"), tab == self.settings.tab) {
                (self.settings.tab, self.scroll) = (tab, 0);
            }
        }
        self.settings.is_open &= !widgets.button(corner, "F4 Close", false);
        let Shown { stage, confirmed, history, time } = *shown;
        match self.settings.tab {
            Tab::State => {
                self.inspector.refresh(stage, confirmed, history, time);
                self.inspector.draw(widgets, area, &mut self.settings.tree, &mut self.scroll);
            }
            Tab::Tuning => self.sliders.draw(widgets, area, subject, time, &mut self.scroll),
            Tab::Cost => {
                self.costs.measure(stage, history, time);
                self.costs.draw(widgets, area, &mut self.scroll);
            }
            Tab::Shapes => self.draw_layers(widgets, area),
        }
    }

    fn draw_layers(&mut self, widgets: &Widgets, mut area: Area) {
        widgets.paragraph(&mut area, "Click a layer to hide it or to show it.", Color::MUTED);
        let hidden = &mut self.settings.hidden_layers;
        for (_, name, color, content) in LAYERS {
            let row @ [left, top, width, _] = take_row(&mut area, BUTTON_HEIGHT);
            let is_shown = hidden.iter().all(|it| it != name);
            if widgets.is_clicked(row) {
                hidden.retain(|it| it != name);
                hidden.extend(is_shown.then(|| name.into()));
            }
            let opacity = if is_shown { 1.0 } else { 0.3 };
            widgets.hud.rect([left + 2.0, top + 4.0, 8.0, 8.0], color.faded(opacity));
            widgets.text(name, [left + 15.0, top + 1.0], width, Color::WHITE.faded(opacity));
            widgets.text(
                content,
                [left + 70.0, top + 1.0],
                width - 70.0,
                Color::MUTED.faded(opacity),
            );
        }
    }
}
