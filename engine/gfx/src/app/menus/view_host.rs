//! Does what a view asks of its [`Menu`](crate::Menu).

use ledgehop_core::{Command, Session};
use ledgehop_net::RoomChoice;
use ledgehop_platform::{IS_BROWSER, page};

use super::context::{Context, Page};
use super::navigation::{Action, Next, PageId, is_linkable};
use crate::app::destination::Place;
use crate::menu::{MenuHost, MenuRequest};
use crate::{Color, Hud, Image, Screen, Ui};

pub(super) struct ViewHost<'a, 'b, 'room> {
    pub(super) cx: &'a mut Context<'b, 'room>,
    pub(super) screen: Screen,
    pub(super) page: &'a mut dyn Page,
    /// The game that the view draws.
    pub(super) game: &'static str,
    pub(super) logo: Option<&'a Image>,
}

/// The height at which the title screen has its logo.
pub(super) fn logo_height(hud: &Hud) -> f32 {
    let height = hud.size()[1];
    (height * if hud.is_touch { 0.12 } else { 0.2 }).floor()
}

impl ViewHost<'_, '_, '_> {
    fn draw_logo(&self, hud: &Hud) {
        let [x, y] = [hud.size()[0] / 2.0, logo_height(hud)];
        match self.logo {
            Some(logo) => {
                let [width, height] = logo.whole().size();
                let share = (2.0 * (x - 4.0) / width).min(2.0 * (y - 2.0) / height).min(1.0);
                let [width, height] = [width * share, height * share];
                hud.picture(logo.whole(), [x - width / 2.0, y - height / 2.0, width, height]);
            }
            None => _ = hud.headline(self.cx.program.title, (y - 24.0).max(0.0), Color::GOLD, 4),
        }
    }

    /// Gives a command in this room if the player leads it, and otherwise in a new one.
    fn lead(&mut self, command: Command) {
        let Context { nav, room, launch, program, .. } = self.cx;
        if room.is_leader() && room.places() > 0 {
            room.command(command);
            return nav.go(Next::Close);
        }
        launch.aim_at_own_room(program.view_setup(self.game).rules, None, room.client.as_deref());
        nav.go(Next::Act(Action::Launch(Some(command))));
    }
}

impl MenuHost for ViewHost<'_, '_, '_> {
    fn built_in(&mut self, ui: Ui) {
        if ui.draws && self.screen == Screen::Title {
            self.draw_logo(ui.hud);
        }
        ui.default_title(self.page.show(ui, self.cx));
    }

    fn request(&mut self, request: MenuRequest) {
        let nav = &mut *self.cx.nav;
        match request {
            MenuRequest::Open(Screen::Title) => nav.go(Next::Act(Action::Leave)),
            MenuRequest::Open(Screen::Maps) if IS_BROWSER => page::pick_file(),
            MenuRequest::Open(screen) => {
                nav.next = is_linkable(screen).then_some(Next::Open(PageId::Plain(screen)))
            }
            MenuRequest::Back => nav.go(Next::Back),
            MenuRequest::Close => nav.go(Next::Close),
            MenuRequest::Lead(command) => self.lead(command),
            MenuRequest::Play => {
                self.cx.launch.destination.players = self.cx.launch.destination.players.max(1);
                self.cx.start(Place::ThisMachine, RoomChoice::Any);
            }
        }
    }

    fn session(&mut self) -> Option<&mut Session> {
        self.cx.room.session_mut()
    }
}
