//! The debugger: shapes over the game, a panel beside it, and a timeline below it.
//!
//! It shows only what its window has been sent. Whatever it wants of the room is a [`DebugRequest`],
//! which a room's screen sends to the host and a replay's screen carries out itself.

mod costs;
mod history;
mod inspector;
mod panel;
mod saved_test;
mod shapes;
mod sliders;
mod state_tree;
mod stretch_loop;
mod subject;
mod timeline;
mod transport;
mod tuning_text;
mod widgets;

use history::History;
use ledgehop_core::{Body, Config, Signal, Stage};
use ledgehop_proto::DebugRequest;
use ledgehop_sim::moment::Moment;
use ledgehop_sim::replay::Stretch;
use macroquad::input::{KeyCode, MouseButton};
use panel::Panel;
pub(super) use panel::PanelSettings;
pub(super) use subject::Subject;
use transport::{Action, Transport};
use widgets::{Layout, Widgets};

use super::window::{DrawRequest, Window};
use crate::controls::WindowEvent;
use crate::ui::UiState;
use crate::world::{Camera, ViewMode};

pub(super) struct Debugger {
    history: History,
    transport: Transport,
    panel: Panel,
    ui: UiState,
    /// What keys and buttons have asked for since the last frame.
    actions: Vec<Action>,
    /// The bodies as they were last drawn and the camera that drew them, for a click to pick from.
    bodies: Vec<Body>,
    camera: Camera,
}

impl Debugger {
    pub(super) fn new(settings: PanelSettings) -> Self {
        Self {
            history: History::default(),
            transport: Transport::default(),
            panel: Panel::new(settings),
            ui: UiState::default(),
            actions: Vec::new(),
            bodies: Vec::new(),
            camera: Camera::default(),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.panel.settings.is_open
    }

    pub(super) fn is_typing(&self) -> bool {
        self.is_open() && self.panel.is_typing()
    }

    pub(super) fn settings(&self) -> &PanelSettings {
        &self.panel.settings
    }

    /// Whether the debugger has a use for the event, which nothing else should then get.
    pub(super) fn handle(&mut self, event: WindowEvent, window: &mut Window) -> bool {
        if let WindowEvent::KeyDown(key, is_repeat) = event {
            if key == KeyCode::F4 {
                self.panel.settings.is_open ^= !is_repeat;
                return true;
            }
            if let Some(action) = Action::of_key(key) {
                self.panel.settings.is_open = true;
                self.actions.extend((!is_repeat || action.repeats()).then_some(action));
                return true;
            }
        }
        if !self.is_open() {
            return false;
        }
        let is_taken = Layout::with_scale(&mut window.hud, |hud, layout| {
            self.panel.handle(event, hud.is_pointed_at(layout.panel)) || self.ui.handle(event, hud)
        });
        is_taken || event == WindowEvent::Mouse(MouseButton::Left, true) && self.pick(window)
    }

    /// Finds the smallest body under the pointer in the state. False if there is none.
    fn pick(&mut self, window: &Window) -> bool {
        let point = self.camera.to_world(window.hud.pointer);
        let is_hit = |body: &&Body| {
            (0..2).all(|axis| (point[axis] - body.position[axis]).abs() <= body.size[axis] / 2.0)
        };
        let area = |body: &&Body| body.size[0] * body.size[1];
        let hit = self.bodies.iter().filter(is_hit).min_by(|a, b| area(a).total_cmp(&area(b)));
        hit.inspect(|body| self.panel.find(**body)).is_some()
    }

    /// Takes the newest confirmed moments, the one that is being predicted, and the signals that have
    /// come since the last call.
    pub(super) fn follow(
        &mut self,
        config: &Config,
        confirmed: &[Moment],
        predicted: Option<&Moment>,
        signals: &[Signal],
    ) {
        self.history.follow(config, confirmed, predicted, signals);
    }

    /// What the debugger has asked of the room since the last call.
    pub(super) fn take_requests(&mut self) -> Vec<DebugRequest> {
        self.transport.take_requests()
    }

    /// Takes the answer to a request for a stretch.
    pub(super) fn take_stretch(&mut self, stretch: Result<Stretch, String>, subject: &Subject) {
        self.transport.begin_loop(stretch, subject, &self.history);
    }

    /// Keeps room on the screen for the panel and the timeline, from the next frame on.
    pub(super) fn reserve_room(&self, window: &mut Window) {
        if self.is_open() {
            window.reserve(Layout::margins());
        }
    }

    /// Draws the game, as it is or as it was, with the debugger around it.
    pub(super) fn draw(&mut self, subject: &Subject, signals: &[Signal], window: &mut Window) {
        for action in self.actions.drain(..) {
            self.transport.perform(action, subject, &self.history);
        }
        self.transport.update(subject, &self.history, window.passed);
        let past = self.transport.past(&self.history);
        let live = subject.live;
        let still = past.as_ref().map(|it| Stage::still(live.stage.game, live.stage.config, it.at));
        let (request, signals) = match still.as_ref().zip(past.as_ref()) {
            Some((stage, past)) => {
                (DrawRequest { stage, mode: ViewMode::Watching, ..live }, &past.signals[..])
            }
            None => (live, signals),
        };
        window.draw(request, signals);
        window.paint(request, |_, canvas| {
            shapes::draw(request.stage, &self.panel.settings.hidden_layers, canvas);
            self.transport.draw_paths(canvas);
        });
        self.bodies = request.stage.bodies().into();
        self.camera.clone_from(&window.camera);

        let (time, ui) = (window.time, &self.ui);
        let confirmed = still.is_none().then_some(subject.confirmed).flatten();
        Layout::with_scale(&mut window.hud, |hud, layout| {
            let widgets = Widgets::new(hud, ui);
            let shown =
                panel::Shown { stage: request.stage, confirmed, history: &self.history, time };
            self.panel.draw(&widgets, layout.panel, &shown, subject);
            let status = self.transport.status(subject, &self.history);
            self.actions.extend(timeline::draw(&widgets, layout.timeline, &self.history, &status));
        });
        self.ui.finish(None);
    }
}
