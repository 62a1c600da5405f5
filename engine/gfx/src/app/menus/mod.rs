//! The menus, as a stack of pages.

mod list;
mod room;
mod settings;
mod start;

use ledgehop_core::{ClientId, Refusal, Rules};
use ledgehop_net::{Browser, Client, Stored};
use list::{Cursor, List};
use macroquad::input::{KeyCode, MouseButton};

use super::launch::{Launch, Place};
use super::window::Window;
use crate::controls::Event;
use crate::preferences::Preferences;
use crate::{Align, Color};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Page {
    Title,
    /// Choosing what to host or play offline.
    Setup(Place),
    Join,
    Pause,
    Room,
    Players,
    Player(ClientId),
    Settings,
    Keys,
    Refused(Refusal),
}

/// Something that ends the present room.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Launch,
    Leave,
}

#[derive(Default)]
pub(super) struct Menus {
    pages: Vec<(Page, Cursor)>,
    memory: Memory,
}

/// What pages keep between frames.
#[derive(Default)]
struct Memory {
    /// Why the last thing that was tried did not work.
    error: Option<String>,
    browser: Option<Result<Browser, String>>,
    /// Text that is being typed, and is saved when its page closes.
    name: Option<String>,
    address: Option<String>,
    /// Whose keys are shown, and for which game.
    keys_of: (usize, usize),
    /// The button that is waiting for a key.
    binding: Option<String>,
}

/// What a page can look at and ask for.
struct Context<'a, 'b> {
    list: List<'a>,
    memory: &'b mut Memory,
    preferences: &'b mut Stored<Preferences>,
    games: &'b [Rules],
    launch: &'b mut Launch,
    client: Option<&'b mut Client>,
    next: Option<Next>,
}

enum Next {
    Open(Page),
    Back,
    Close,
    Act(Action),
    Quit,
}

impl Context<'_, '_> {
    /// A button that leads somewhere.
    fn link(&mut self, label: &str, next: Next) {
        if self.list.button(label) {
            self.next = Some(next);
        }
    }

    fn save(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.memory.error =
            self.preferences.update(change).err().map(|error| format!("Not saved: {error}"));
    }
}

impl Menus {
    pub(super) fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub(super) fn is_at_title(&self) -> bool {
        matches!(self.pages.first(), Some((Page::Title, _)))
    }

    pub(super) fn is_at_pause(&self) -> bool {
        matches!(self.pages.first(), Some((Page::Pause, _)))
    }

    pub(super) fn open(&mut self, page: Page) {
        self.memory.error = None;
        self.pages.push((page, Cursor::default()));
    }

    /// After a failed start, the page that it was tried from stays, with the error.
    pub(super) fn go_to_title(&mut self, error: Option<String>) {
        let tried = self
            .pages
            .pop()
            .filter(|(page, _)| error.is_some() && matches!(page, Page::Setup(_) | Page::Join));
        self.pages = [(Page::Title, Cursor::default())].into_iter().chain(tried).collect();
        self.memory.error = error;
    }

    pub(super) fn show_refusal(&mut self, reason: &Refusal) {
        if !matches!(self.pages.first(), Some((Page::Refused(_), _))) {
            tracing::warn!("{reason}");
            self.pages = vec![(Page::Refused(reason.clone()), Cursor::default())];
        }
    }

    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        events: &[Event],
        launch: &mut Launch,
        mut client: Option<&mut Client>,
    ) -> Option<Action> {
        // The first pass lays out a page that has just opened, so that a quick key finds its row.
        for event in events.iter().flat_map(|&event| [None, Some(event)]) {
            if let Some(action) = self.pass(window, event, false, launch, client.as_deref_mut()) {
                return Some(action);
            }
        }
        self.pass(window, None, true, launch, client)
    }

    fn pass(
        &mut self,
        window: &mut Window,
        event: Option<Event>,
        draws: bool,
        launch: &mut Launch,
        client: Option<&mut Client>,
    ) -> Option<Action> {
        let is_root = self.pages.len() == 1;
        let (page, cursor) = self.pages.last_mut()?;
        let binding = self.memory.binding.is_some();
        let mut context = Context {
            list: List::new(&window.hud, cursor, event.filter(|_| !binding)),
            memory: &mut self.memory,
            preferences: &mut window.preferences,
            games: &window.program.games,
            launch,
            client,
            next: None,
        };
        match event {
            Some(event) if binding => context.bind(event),
            Some(
                Event::KeyDown(KeyCode::Escape, false) | Event::Mouse(MouseButton::Right, true),
            ) if !is_root || *page == Page::Pause => {
                context.next = Some(Next::Back);
            }
            _ => {}
        }
        let title = context.page(page);
        if let Some(error) = context.memory.error.clone() {
            context.list.note(&error, Color::RED);
        }
        if draws {
            let top = backdrop(page, window.program.title, window.logo.as_ref(), &window.hud);
            context.list.draw(&title, top, window.time);
        }
        if context.next.is_some() {
            context.save_typed_text();
        }
        let (acted, next) = (context.list.acted, context.next);
        context.list.finish();
        if acted {
            window.play("select");
        }
        self.follow(next?, window)
    }

    fn follow(&mut self, next: Next, window: &mut Window) -> Option<Action> {
        self.memory.browser = None;
        match next {
            Next::Open(page) => self.open(page),
            Next::Back => (self.memory.error, _) = (None, self.pages.pop()),
            Next::Close => self.pages.clear(),
            Next::Act(action) => return Some(action),
            Next::Quit => window.quit = true,
        }
        None
    }
}

impl Context<'_, '_> {
    /// Declares a page's rows, and returns its title.
    fn page(&mut self, page: &Page) -> String {
        let title = match page {
            Page::Title => self.title(),
            Page::Setup(place) => self.setup(place),
            Page::Join => self.join(),
            Page::Refused(reason) => self.refused(reason),
            Page::Pause => self.pause(),
            Page::Room => self.room(),
            Page::Players => self.players(),
            Page::Player(id) => self.player(*id),
            Page::Settings => self.settings(),
            Page::Keys => self.keys(),
        };
        if !matches!(page, Page::Title | Page::Pause | Page::Refused(_)) {
            self.link("Back", Next::Back);
        }
        title.into()
    }
}

/// Dims the game, shows the logo at the title, and returns where the page may start.
fn backdrop(page: &Page, title: &str, logo: Option<&crate::Image>, hud: &crate::Hud) -> f32 {
    let [width, height] = hud.size();
    if *page != Page::Title {
        hud.rect([0.0, 0.0, width + 1.0, height + 1.0], Color::INK.faded(0.45));
        return 4.0;
    }
    let middle = [width / 2.0, (height * 0.24).floor()];
    match logo {
        Some(logo) => hud.sprite(logo.whole(), middle),
        None => hud.large_text(title, [middle[0], middle[1] - 24.0], Align::Centre, Color::GOLD, 4),
    }
    middle[1] + 44.0
}
