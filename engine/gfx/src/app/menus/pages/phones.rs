//! The page that makes this the screen for phones that are controllers.

use ledgehop_core::Command;
use ledgehop_net::Client;
use ledgehop_platform::IS_BROWSER;

use crate::app::launch::PHONES_AUDIENCE;
use crate::app::links::controller_link;
use crate::app::menus::context::Context;
use crate::app::menus::navigation::Next;
use crate::titles::sentence;
use crate::{Color, Ui};

const TITLE: &str = "Phones as controllers";

pub(super) fn phones(ui: Ui, cx: &mut Context) -> &'static str {
    ui.phrase(
        "This screen shows the game. Everyone scans its code, and plays with their phone.",
        Color::WHITE,
    );
    let Some(client) = cx.room.client.as_deref() else { return TITLE };
    let link = controller_link(client, cx.launch);
    let to_open = Client::server(client).filter(|_| link.is_err());
    match (&link, to_open) {
        (Ok(_), _) => {}
        (Err(why), None) => {
            ui.phrase(&sentence(why), Color::RED);
            return TITLE;
        }
        _ if IS_BROWSER => ui
            .note(&format!("Over the internet, it uses {}.", cx.launch.relays.settings.describe())),
        _ => ui.note("Anyone on the same network, such as your Wi-Fi, can open it."),
    }
    if ui.button("Show the code") {
        match to_open.map_or(Ok(()), |server| server.invite(PHONES_AUDIENCE)) {
            Ok(()) => {
                cx.room.command(Command::BecomeScreen(true));
                cx.nav.go(Next::Close);
            }
            Err(error) => cx.nav.set_error(sentence(&error.to_string())),
        }
    }
    TITLE
}
