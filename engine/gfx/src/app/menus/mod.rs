//! The menus, as a stack of pages.

mod context;
mod current_room;
mod navigation;
mod pages;
mod view_host;

use context::{Context, Page};
pub(super) use current_room::CurrentRoom;
use ledgehop_core::Refusal;
use ledgehop_platform::IS_BROWSER;
use macroquad::input::{KeyCode, MouseButton};
pub(super) use navigation::{Action, is_linkable};
use navigation::{Navigation, Next, PageId};
use view_host::{ViewHost, logo_height};

use super::destination::Place;
use super::launch::Launch;
use super::window::Window;
use crate::controls::WindowEvent;
use crate::ui::UiState;
use crate::{Color, Menu, Screen, Ui};

struct OpenPage {
    screen: Screen,
    page: Box<dyn Page>,
    ui: UiState,
    /// The labels that the view has hidden, here or on a page that led here.
    hidden: Vec<String>,
}

#[derive(Default)]
pub(super) struct Menus {
    stack: Vec<OpenPage>,
    nav: Navigation,
}

/// Why a page's rows are being declared.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    /// So that the next event finds its row, even on a page that has only just opened.
    Layout,
    Event(WindowEvent),
    Draw,
}

impl Menus {
    pub(super) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(super) fn is_in_text_field(&self) -> bool {
        self.stack.last().is_some_and(|open| open.ui.is_in_text_field())
    }

    /// How many pages are open.
    pub(super) fn depth(&self) -> usize {
        self.stack.len()
    }

    fn root(&self) -> Option<Screen> {
        self.stack.first().map(|open| open.screen)
    }

    pub(super) fn is_at(&self, screen: Screen) -> bool {
        self.stack.last().is_some_and(|open| open.screen == screen)
    }

    pub(super) fn is_at_pause(&self) -> bool {
        self.root() == Some(Screen::Pause)
    }

    fn push(&mut self, id: PageId) {
        self.nav.message = None;
        let screen = id.screen();
        self.stack.push(OpenPage {
            screen,
            page: pages::create(id),
            ui: UiState::default(),
            hidden: Vec::new(),
        });
    }

    /// Opens a page straight over the title, a refusal or the pause menu.
    pub(super) fn open(&mut self, screen: Screen) {
        self.stack.truncate(1);
        if !self.is_open() {
            self.push(PageId::Plain(Screen::Pause));
        }
        if screen != Screen::Pause {
            self.push(PageId::Plain(screen));
        }
    }

    /// After a failed start, the page that it was tried from stays, with the error.
    pub(super) fn go_to_title(&mut self, error: Option<String>) {
        let ways_in = [Screen::Offline, Screen::Host, Screen::Join, Screen::Online];
        let tried = self.stack.pop_if(|open| error.is_some() && ways_in.contains(&open.screen));
        self.stack.clear();
        self.push(PageId::Plain(Screen::Title));
        self.stack.extend(tried);
        self.nav.set_error(error);
    }

    pub(super) fn ask_for_consent(&mut self, place: Place) {
        self.push(PageId::Consent(place));
    }

    pub(super) fn show_message(&mut self, text: &str, color: Color) {
        self.nav.message = Some((text.into(), color));
    }

    pub(super) fn show_refusal(&mut self, reason: &Refusal) {
        if self.root() != Some(Screen::Refused) {
            self.stack.clear();
            self.show_refusal_on_top(reason);
        }
    }

    /// Shows why another room has refused, to a player who is still in theirs.
    pub(super) fn show_refusal_on_top(&mut self, reason: &Refusal) {
        tracing::warn!("{reason}");
        self.push(PageId::Refused(reason.clone()));
    }

    pub(super) fn close_refusal_on_top(&mut self) {
        self.stack.pop_if(|open| open.screen == Screen::Refused);
    }

    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        events: &[WindowEvent],
        launch: &mut Launch,
        mut room: CurrentRoom,
    ) -> Option<Action> {
        window.hud.fit_menus(window.preferences.value.text_size);
        let reasons = events.iter().flat_map(|&event| [Reason::Layout, Reason::Event(event)]);
        reasons.chain([Reason::Draw]).find_map(|reason| {
            self.declare_page(reason, window, launch, &mut room);
            self.navigate()
        })
    }

    /// Has the view and the top page declare their rows.
    fn declare_page(
        &mut self,
        reason: Reason,
        window: &mut Window,
        launch: &mut Launch,
        room: &mut CurrentRoom,
    ) {
        let can_go_back = self.stack.len() > 1 || self.is_at_pause();
        let [earlier @ .., OpenPage { screen, page, ui: state, hidden }] = &mut self.stack[..]
        else {
            return;
        };
        let screen = *screen;
        let (game, view) = window.views.current(&window.program);
        let ui = Ui { hud: &window.hud, state, draws: reason == Reason::Draw };
        let cx = &mut Context {
            nav: &mut self.nav,
            room,
            launch,
            preferences: &mut window.preferences,
            program: &window.program,
            pictures: &window.pictures,
            recent: &window.recent,
        };
        match reason {
            Reason::Event(event) if page.intercept(event, cx) => {}
            Reason::Event(
                WindowEvent::KeyDown(KeyCode::Escape, false)
                | WindowEvent::Mouse(MouseButton::Right, true),
            ) if can_go_back => cx.nav.go(Next::Back),
            Reason::Event(event) => _ = state.handle(event, ui.hud),
            Reason::Draw => draw_backdrop(screen, ui),
            Reason::Layout => {}
        }
        let host =
            &mut ViewHost { cx, screen, page: &mut **page, game, logo: window.logo.as_ref() };
        earlier
            .last()
            .into_iter()
            .flat_map(|parent| &parent.hidden)
            .for_each(|label| ui.hide(label));
        view.menu(screen, &mut Menu { ui, host });
        *hidden = state.hidden();
        add_ways_out(screen, can_go_back, ui, cx.nav);
        if let Screen::Own(title) = screen {
            ui.default_title(title);
        }
        if let Some((text, color)) = &cx.nav.message {
            ui.phrase(text, *color);
        }
        if cx.nav.next.is_some() {
            page.leave(cx);
        }
        if state.finish(ui.draws.then_some(ui.hud)) {
            window.play("select");
        }
    }

    fn navigate(&mut self) -> Option<Action> {
        // The title and a refusal have nothing behind them to go back to.
        let kept = usize::from(!self.is_at_pause());
        match self.nav.next.take()? {
            Next::Open(id) => self.push(id),
            Next::Back => {
                self.nav.message = None;
                self.stack.truncate(kept.max(self.stack.len() - 1));
            }
            Next::Chosen => {
                self.stack.retain(|open| !matches!(open.screen, Screen::Modes | Screen::Levels))
            }
            Next::Close => self.stack.truncate(kept),
            Next::Act(action) => return Some(action),
        }
        None
    }
}

fn add_ways_out(screen: Screen, can_go_back: bool, ui: Ui, nav: &mut Navigation) {
    match screen {
        Screen::Title => {}
        Screen::Consent => return nav.link(ui, "Do not use it", Next::Back),
        Screen::Pause => nav.link(ui, "Leave to the title", Next::Act(Action::Leave)),
        Screen::Refused if !can_go_back => nav.link(ui, "To the title", Next::Act(Action::Leave)),
        Screen::Unsaved => {
            nav.link(ui, "Back", Next::Back);
            return nav.link(ui, "Quit, and lose it", Next::Act(Action::Quit));
        }
        _ => return nav.link(ui, "Back", Next::Back),
    }
    // In a browser, the way to quit is to close the tab.
    if !IS_BROWSER && ui.button("Quit") {
        let ask = Next::Open(PageId::Plain(Screen::Unsaved));
        nav.go(if crate::UnsavedWork::exists() { ask } else { Next::Act(Action::Quit) });
    }
}

/// Dims the game. At the title it leaves the game bright, and puts the rows under the logo.
fn draw_backdrop(screen: Screen, ui: Ui) {
    match screen {
        Screen::Title => ui.place_rows(ui.hud.size()[0] / 2.0, 2.0 * logo_height(ui.hud)),
        _ => ui.hud.dim(0.45),
    }
}
