//! One pass over a page, in which the view has its say.

use ledgehop_core::Session;
use ledgehop_net::Client;
use ledgehop_platform::IS_BROWSER;

use super::context::Context;
use super::page::{Action, Next, Page};
use crate::app::launch::Launch;
use crate::menu::{MenuHost, Way};
use crate::{Align, Color, Hud, Image, Screen};

pub(super) struct Pass<'a, 'b> {
    pub(super) context: Context<'a, 'b>,
    pub(super) page: &'b Page,
    /// The game whose view has its say.
    pub(super) game: &'static str,
    pub(super) draws: bool,
    pub(super) logo: Option<&'b Image>,
    /// The view's, or else the page's own.
    pub(super) title: Option<String>,
}

/// The height at which the title screen has its logo.
pub(super) fn logo_height(hud: &Hud) -> f32 {
    (hud.size()[1] * 0.24).floor()
}

impl Pass<'_, '_> {
    fn draw_logo(&self, hud: &Hud) {
        let [x, y] = [hud.size()[0] / 2.0, logo_height(hud)];
        match self.logo {
            Some(logo) => hud.sprite(logo.whole(), [x, y]),
            None => hud.large_text(
                self.context.program.title,
                [x, y - 24.0],
                Align::Centre,
                Color::GOLD,
                4,
            ),
        }
    }

    pub(super) fn add_ways_out(&mut self) {
        let context = &mut self.context;
        match self.page {
            Page::Title => {}
            Page::Pause => context.signpost("Leave to the title", Next::Act(Action::Leave)),
            Page::Refused(_) => context.signpost("To the title", Next::Act(Action::Leave)),
            _ => return context.signpost("Back", Next::Back),
        }
        context.offer_to_quit();
    }
}

impl MenuHost for Pass<'_, '_> {
    fn built_in(&mut self) {
        if let Some(hud) = self.hud().filter(|_| *self.page == Page::Title) {
            self.draw_logo(hud);
        }
        let context = &mut self.context;
        let title = match self.page {
            Page::Title => context.title(),
            Page::Setup(place) => context.setup(place),
            Page::Join => context.join(),
            Page::Online => context.online(),
            Page::NewRoom => context.new_room(),
            Page::Vote => context.call_vote(),
            Page::Refused(reason) => context.refused(reason),
            Page::Pause => context.pause(),
            Page::Room => context.room(),
            Page::Invite => context.invite(),
            Page::Players => context.players(),
            Page::Player(id) => context.player(*id),
            Page::Settings => context.settings(),
            Page::Keys => context.keys(),
            Page::Own(title) => title,
            Page::Modes(purpose) => context.modes(*purpose),
            Page::Levels(purpose, mode) => context.levels(*purpose, mode),
            Page::Matches => context.matches(),
            Page::Couch => context.couch(),
            Page::Guest(place) => context.guest(*place),
            Page::Maps if IS_BROWSER => "",
            Page::Maps => context.files(),
        };
        self.title.get_or_insert_with(|| title.into());
    }

    fn hide(&mut self, label: &str) {
        self.context.list.hidden.push(label.into());
    }

    fn title(&mut self, title: &str) {
        self.title = Some(title.into());
    }

    fn button(&mut self, label: &str) -> bool {
        self.context.list.button(label)
    }

    fn choice(&mut self, label: &str, current: usize, names: &[&str]) -> Option<usize> {
        let name = |&at: &usize| names.get(at).copied().unwrap_or_default().into();
        self.context.list.choice(label, &current, &Vec::from_iter(0..names.len()), name)
    }

    fn field(&mut self, label: &str, text: &mut String, most: usize) -> bool {
        self.context.list.field(label, text, most, false)
    }

    fn note(&mut self, text: &str) {
        self.context.list.quote(text, Color::MUTED);
    }

    fn go(&mut self, to: Way) {
        self.context.next = match to {
            Way::Open(Screen::Title) => Some(Next::Act(Action::Leave)),
            Way::Open(screen) => Page::linked(screen).map(Next::Open),
            Way::Back => Some(Next::Back),
            Way::Close => Some(Next::Close),
            Way::Lead(command) => return self.context.lead(command, self.game),
            Way::Play => {
                self.context.launch.players = self.context.launch.players.max(1);
                self.context.start(Launch::usual_place());
                return;
            }
        };
    }

    fn session(&mut self) -> Option<&mut Session> {
        self.context.client.as_deref_mut().map(Client::session_mut)
    }

    fn hud(&self) -> Option<&Hud> {
        self.draws.then(|| self.context.list.hud())
    }
}
