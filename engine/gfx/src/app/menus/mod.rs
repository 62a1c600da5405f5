//! The menus, as a stack of pages.

mod context;
mod couch;
mod cursor;
mod files;
mod gallery;
mod invite;
mod list;
mod listing;
mod matches;
mod online;
mod page;
mod pass;
mod qr;
mod room;
mod row;
mod settings;
mod start;
mod vote;

use context::{Context, Drafts};
pub(super) use cursor::Cursor;
use ledgehop_core::Refusal;
use ledgehop_net::Client;
pub(super) use list::List;
use macroquad::input::{KeyCode, MouseButton};
use page::Next;
pub(super) use page::{Action, Page};
use pass::{Pass, logo_height};
use qr::Qr;
pub(super) use row::WIDTH as MENU_WIDTH;

use super::launch::Launch;
use super::window::Window;
use crate::controls::{WindowEvent, as_menu_key};
use crate::{Color, Menu};

#[derive(Default)]
pub(super) struct Menus {
    pages: Vec<(Page, Cursor)>,
    drafts: Drafts,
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
        self.drafts.error = None;
        self.pages.push((page, Cursor::default()));
    }

    /// After a failed start, the page that it was tried from stays, with the error.
    pub(super) fn go_to_title(&mut self, error: Option<String>) {
        let tried = self.pages.pop().filter(|(page, _)| {
            error.is_some() && matches!(page, Page::Setup(_) | Page::Join | Page::Online)
        });
        self.pages = [(Page::Title, Cursor::default())].into_iter().chain(tried).collect();
        self.drafts.error = error;
        self.drafts.binding = None;
    }

    pub(super) fn show_error(&mut self, error: &str) {
        self.drafts.error = Some(error.into());
    }

    pub(super) fn show_refusal(&mut self, reason: &Refusal) {
        if !matches!(self.pages.first(), Some((Page::Refused(_), _))) {
            tracing::warn!("{reason}");
            self.pages = vec![(Page::Refused(reason.clone()), Cursor::default())];
            self.drafts.binding = None;
        }
    }

    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        events: &[WindowEvent],
        launch: &mut Launch,
        mut client: Option<&mut Client>,
    ) -> Option<Action> {
        window.hud.fit_menus();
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
        event: Option<WindowEvent>,
        draws: bool,
        launch: &mut Launch,
        client: Option<&mut Client>,
    ) -> Option<Action> {
        let is_root = self.pages.len() == 1;
        let (page, cursor) = self.pages.last_mut()?;
        let page = &*page;
        let binding = self.drafts.binding.is_some();
        let event = if binding { event } else { event.map(as_menu_key) };
        if window.view.is_none() {
            window.view(window.program.games[0].name());
        }
        let (game, view) = window.view.as_mut()?;
        let mut context = Context {
            list: List::new(&window.hud, cursor, event.filter(|_| !binding)),
            drafts: &mut self.drafts,
            preferences: &mut window.preferences,
            known_players: &mut window.known_players,
            program: &window.program,
            pictures: &window.pictures,
            recent: &window.recent,
            to_watch: &mut window.to_watch,
            to_mend: &mut window.to_mend,
            games: &window.program.games,
            launch,
            client,
            next: None,
            shows_qr: false,
        };
        match event {
            Some(event) if binding => context.bind(event),
            Some(
                WindowEvent::KeyDown(KeyCode::Escape, false)
                | WindowEvent::Mouse(MouseButton::Right, true),
            ) if !is_root || *page == Page::Pause => {
                context.next = Some(Next::Back);
            }
            _ => {}
        }
        let top = if draws { backdrop(page, &window.hud) } else { 0.0 };
        let mut pass = Pass { context, page, game, draws, logo: window.logo.as_ref(), title: None };
        view.menu(page.screen(), &mut Menu(&mut pass));
        pass.add_ways_out();
        let Pass { mut context, title, .. } = pass;
        let title =
            title.unwrap_or_else(|| if let Page::Own(title) = page { title } else { "" }.into());
        if let Some(error) = context.drafts.error.clone() {
            context.list.note(&error, Color::RED);
        }
        if draws {
            let qr = context.drafts.qr.as_ref().filter(|_| context.shows_qr);
            let corner = place_beside(qr, top, &window.hud);
            context.list.draw(&title, corner, window.time);
        }
        if context.next.is_some() {
            context.save_typed_text();
        }
        let acted = context.list.acted;
        let next = context.next;
        context.list.finish();
        if acted {
            window.play("select");
        }
        self.follow(next?, window)
    }

    fn follow(&mut self, next: Next, window: &mut Window) -> Option<Action> {
        self.drafts.browser = None;
        self.drafts.room_list = None;
        self.drafts.has_copied = false;
        self.drafts.recordings = None;
        self.drafts.proposed = None;
        self.drafts.server = None;
        // Nothing is behind the title or a refusal to go back to.
        let kept = usize::from(!self.is_at_pause());
        match next {
            Next::Open(page) => self.open(page),
            Next::Back => {
                self.drafts.error = None;
                self.pages.truncate(kept.max(self.pages.len() - 1));
            }
            Next::Chosen => {
                self.pages.retain(|(page, _)| !matches!(page, Page::Modes(_) | Page::Levels(..)))
            }
            Next::Close => self.pages.truncate(kept),
            Next::Act(action) => return Some(action),
            Next::Quit => window.quit = true,
        }
        None
    }
}

/// Dims the game, except at the title, and returns where the page may start.
fn backdrop(page: &Page, hud: &crate::Hud) -> f32 {
    if *page == Page::Title {
        return logo_height(hud) + 44.0;
    }
    let [width, height] = hud.size();
    hud.rect([0.0, 0.0, width + 1.0, height + 1.0], Color::INK.faded(0.45));
    4.0
}

/// Draws any QR code, beside the rows or else above them. Gives their middle and their highest top.
fn place_beside(qr: Option<&Qr>, top: f32, hud: &crate::Hud) -> [f32; 2] {
    const GAP: f32 = 12.0;
    let [width, height] = hud.size();
    let Some(qr) = qr else { return [width / 2.0, top] };
    let spare = width - MENU_WIDTH - GAP - qr.size();
    if spare < GAP {
        qr.draw(hud, [((width - qr.size()) / 2.0).floor(), top + GAP]);
        return [width / 2.0, top + qr.size() + 2.0 * GAP];
    }
    qr.draw(hud, [width - spare / 2.0 - qr.size(), (height - qr.size()) / 2.0].map(f32::floor));
    [(spare + MENU_WIDTH) / 2.0, top]
}
