//! The page for a room that has not let the player in, or has sent them away.

use ledgehop_core::{Refusal, RefusalCode};

use super::join_field::{BareWord, join_field};
use super::rows::PASSWORD_CHARS;
use crate::app::destination::Place;
use crate::app::launch::server_of;
use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::{Action, Next};
use crate::titles::sentence;
use crate::{Color, Screen, Ui};

pub(super) struct RefusedPage {
    reason: Refusal,
    /// What the player had given when the page opened. It is read on the first frame.
    given: Option<Given>,
}

struct Given {
    /// The room's code, as it is being corrected.
    code: String,
    has_password: bool,
}

impl RefusedPage {
    pub(super) fn new(reason: Refusal) -> Self {
        Self { reason, given: None }
    }
}

fn offer_another_try(code: Option<RefusalCode>, ui: Ui, cx: &mut Context) {
    let locked = code == Some(RefusalCode::WrongPassword)
        || (code == Some(RefusalCode::RateLimited) && !cx.launch.destination.password.is_empty());
    let entered =
        locked && ui.password("Password", &mut cx.launch.destination.password, PASSWORD_CHARS);
    if ui.button(if locked { "Join" } else { "Try again" }) || entered {
        cx.nav.go(Next::Act(Action::Launch(None)));
    }
    if code == Some(RefusalCode::Full)
        && cx.launch.destination.players > 0
        && ui.button("Watch instead")
    {
        cx.launch.destination.players = 0;
        cx.nav.go(Next::Act(Action::Launch(None)));
    }
}

impl Page for RefusedPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let given = self.given.get_or_insert_with(|| Given {
            code: cx.launch.destination.code().unwrap_or_default(),
            has_password: cx.launch.destination.has_password(),
        });
        let code = self.reason.kind();
        let why = match code {
            Some(RefusalCode::WrongPassword) if !given.has_password => {
                "this room has a password".into()
            }
            _ => self.reason.to_string(),
        };
        ui.phrase(&sentence(&why), Color::WHITE);
        match code {
            Some(RefusalCode::UnknownRoom) => {
                join_field(&mut given.code, BareWord::MistypedCode, ui, cx);
            }
            _ => offer_another_try(code, ui, cx),
        }
        if matches!(&cx.launch.destination.place, Place::Remote(at) if server_of(at) == cx.launch.server)
        {
            cx.nav.link_page(ui, "Other rooms", Screen::Online);
        }
        match code {
            Some(RefusalCode::WrongPassword) => "Password needed",
            Some(RefusalCode::Kicked | RefusalCode::BadServer | RefusalCode::Overflow) => {
                "Disconnected"
            }
            Some(RefusalCode::Ended) => "The room has ended",
            Some(RefusalCode::UnknownRoom) => "No such room",
            _ => "Cannot join",
        }
    }
}
