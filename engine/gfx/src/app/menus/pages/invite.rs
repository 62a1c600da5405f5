//! The one page for inviting: a link for friends, phones as controllers, and a shared keyboard.

use ledgehop_net::{Audience, Client, Invitation, Server};
use ledgehop_platform::{IS_BROWSER, page};
use ledgehop_proto::relay::InviteLink;

use super::rows::hide_address;
use crate::app::destination::Place;
use crate::app::links::guests_link;
use crate::app::menus::context::{Context, Page};
use crate::app::qr::Qr;
use crate::devices::copy;
use crate::titles::sentence;
use crate::ui::row_width;
use crate::{Color, Screen, Ui};

const PASSWORD_TOO: &str = "Friends need the room's password too.";

fn who_can_reach(audience: Audience) -> &'static str {
    match audience {
        Audience::Machine => "It can be opened only on this computer.",
        Audience::Internet => "Anyone who has it can open it, from anywhere.",
        _ => "Anyone on the same network, such as your Wi-Fi, can open it.",
    }
}

fn server<'a>(cx: &'a Context) -> Option<&'a Server> {
    cx.room.client.as_deref().and_then(Client::server)
}

fn code<'a>(cx: &'a Context) -> Option<&'a str> {
    cx.room.client.as_deref()?.code()
}

/// Says whose servers an invite over the internet uses, or is using.
fn name_relay(ui: Ui, cx: &mut Context) {
    hide_address(ui, cx);
    let mut settings = cx.launch.relays.settings.clone();
    let link =
        cx.room.client.as_deref().and_then(|it| it.invite_link()?.parse::<InviteLink>().ok());
    settings.relays = link.map_or(settings.relays, |link| link.relays);
    ui.phrase(&format!("Over the internet, it uses {}.", settings.describe()), Color::MUTED);
}

#[derive(Default)]
pub(super) struct InvitePage {
    qr: Option<Qr>,
    has_copied: bool,
}

impl InvitePage {
    fn ask_for(&mut self, audience: Audience, cx: &mut Context) {
        let result = server(cx).map(|server| server.invite(audience));
        cx.nav.set_error(result.and_then(Result::err).map(|error| sentence(&error.to_string())));
        self.has_copied = false;
    }

    fn show_link(&mut self, ui: Ui, link: &str, reach: &str, cx: &Context) {
        // Nobody types a relay's link, and the whole of it would fill the page.
        let shown = link.find("&room=").map_or(link.into(), |end| format!("{}…", &link[..end]));
        ui.quote(&shown, Color::GREEN);
        ui.phrase(reach, Color::MUTED);
        match (
            cx.launch.destination.has_password(),
            link.contains("key=") || InviteLink::is_meant(link),
        ) {
            (true, true) => ui.phrase("Whoever has the link needs no password.", Color::MUTED),
            (true, false) => ui.phrase(PASSWORD_TOO, Color::GOLD),
            (false, _) => {}
        }
        if ui.button(if self.has_copied { "Copied" } else { "Copy the link" }) {
            self.has_copied = copy(link);
        }
        if page::can_share() && ui.button("Send the link") {
            page::share(link);
        }
        if self.qr.as_ref().is_none_or(|qr| qr.text != link) {
            self.qr = Qr::new(link);
        }
        if let Some(qr) = self.qr.as_ref().filter(|_| ui.draws) {
            draw_beside_rows(qr, ui);
        }
    }

    /// The rows that widen or narrow an invitation to `present`.
    fn offer_others(&mut self, present: Option<Audience>, ui: Ui, cx: &mut Context) {
        // The focus stays on its row when these change, so a second Enter must not widen further.
        let choices: &[_] = match present {
            Some(_) if IS_BROWSER => &[(Audience::Machine, "Stop inviting")],
            None if IS_BROWSER => &[(Audience::Internet, "Invite over the internet")],
            _ => &[
                (Audience::Network, "Invite on this network"),
                (Audience::Internet, "Invite over the internet"),
                (Audience::Machine, "Only this computer"),
            ],
        };
        for &(choice, label) in choices.iter().filter(|(choice, _)| Some(*choice) != present) {
            if ui.button(label) {
                self.ask_for(choice, cx);
                ui.focus_first();
            }
        }
        name_relay(ui, cx);
    }
}

impl Page for InvitePage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        self.link_for_friends(ui, cx);
        if !cx.room.is_private() || server(cx).is_some() {
            cx.nav.link_page(ui, "Phones as controllers", Screen::Phones);
        }
        if cx.program.has_couch && cx.room.places() > 1 {
            cx.nav.link_page(ui, "Share this screen", Screen::Couch);
        }
        if !IS_BROWSER || server(cx).is_none() {
            cx.nav.link_page(
                ui,
                if IS_BROWSER { "Host a room" } else { "Host on LAN" },
                Screen::Host,
            );
        }
        "Invite"
    }
}

impl InvitePage {
    fn link_for_friends(&mut self, ui: Ui, cx: &mut Context) {
        let Some(server) = server(cx) else {
            if let Some(code) = code(cx).map(String::from) {
                ui.phrase(&format!("The room's code is {code}"), Color::GOLD);
                let hint = format!(
                    "Friends pick Join a room and then Play online, on {}, and type it.",
                    cx.launch.server
                );
                ui.phrase(&hint, Color::MUTED);
            }
            if let Some(link) = cx.room.client.as_deref().and_then(Client::invite_link) {
                self.show_link(ui, &link, who_can_reach(Audience::Internet), cx);
                name_relay(ui, cx);
            } else if let Some(link) =
                cx.room.client.as_deref().and_then(|it| guests_link(it, cx.launch))
            {
                self.show_link(
                    ui,
                    &link,
                    "Anyone who can reach this room as you do can open it.",
                    cx,
                );
            } else if cx.launch.destination.has_password() {
                ui.phrase(PASSWORD_TOO, Color::GOLD);
            } else if code(cx).is_none() {
                ui.note("This room has no link. To get one, host a room of your own.");
            }
            return;
        };
        let audience = match server.invitation() {
            Some(Invitation::Open { link, audience, no_browsers, .. }) => {
                self.show_link(ui, &link, who_can_reach(audience), cx);
                if let Some(advice) = no_browsers {
                    ui.phrase(
                        &format!("It opens only in the game. {}", sentence(&advice)),
                        Color::GOLD,
                    );
                }
                Some(audience)
            }
            Some(Invitation::Refused(why)) => {
                ui.phrase(&format!("{} Still trying.", sentence(&why)), Color::RED);
                Some(Audience::Internet)
            }
            Some(_) => {
                return ui.note("Making a link…");
            }
            None if IS_BROWSER || cx.nav.message.is_some() => None,
            None => {
                let is_on_lan = cx.launch.destination.place == Place::HostOnLan;
                self.ask_for(if is_on_lan { Audience::Network } else { Audience::Machine }, cx);
                None
            }
        };
        self.offer_others(audience, ui, cx);
    }
}

/// Draws a QR code and moves the rows aside for it, or on an upright screen below it.
fn draw_beside_rows(qr: &Qr, ui: Ui) {
    const GAP: f32 = 6.0;
    const TOP: f32 = 4.0;
    let [width, height] = ui.hud.size();
    let size =
        qr.size_within(if height < width { width - row_width(ui.hud) - 2.0 * GAP } else { width });
    let spare = width - row_width(ui.hud) - GAP - size;
    if spare < GAP && height < width {
        return;
    }
    if spare < GAP {
        qr.draw(ui.hud, [((width - size) / 2.0).floor(), TOP + GAP], size);
        ui.place_rows(width / 2.0, TOP + size + 2.0 * GAP);
    } else {
        let corner = [width - spare / 2.0 - size, (height - size) / 2.0];
        qr.draw(ui.hud, corner.map(f32::floor), size);
        ui.place_rows((spare + row_width(ui.hud)) / 2.0, TOP);
    }
}
