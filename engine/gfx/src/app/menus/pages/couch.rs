//! The pages for the players at this machine.

use ledgehop_core::Command;
use ledgehop_core::limits::NAME_CHARS;

use crate::app::couch;
use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::{Next, PageId};
use crate::preferences::Guest;
use crate::{Color, Ui};

fn sit(place: usize, cx: &mut Context) {
    if let Some(session) = cx.room.session_mut() {
        couch::sit(session, place, &cx.preferences.value);
    }
}

pub(super) fn couch(ui: Ui, cx: &mut Context) -> &'static str {
    let Some(rules) = cx.room.rules() else { return "Share this screen" };
    for place in 0..cx.room.places() {
        let label = ui.hud.translate(&format!("Player {}", place + 1));
        if let Some((name, _)) = cx.room.seated_at(place) {
            if ui.entry(&label, &name) {
                cx.nav.go(Next::Open(PageId::Guest(place)));
            }
            continue;
        }
        let mapping = cx.program.view_setup(rules.name()).mapping(&cx.preferences.value);
        let key = mapping.key(place, mapping.main_button()).map(|key| key.symbol());
        if ui
            .entry(&label, &ui.hud.translate(&format!("add, or press {}", key.unwrap_or_default())))
        {
            sit(place, cx);
        }
    }
    ui.phrase("A spare gamepad joins with its bottom button.", Color::MUTED);
    "Share this screen"
}

pub(super) struct GuestPage {
    place: usize,
    /// The name that has been typed and saved. The room hears of it when the page is left.
    new_name: Option<String>,
}

impl GuestPage {
    pub(super) fn new(place: usize) -> Self {
        Self { place, new_name: None }
    }

    fn save(&self, cx: &mut Context, change: impl FnOnce(&mut Guest)) {
        let mut guest = cx.preferences.value.player(self.place);
        guest.avatar = cx.room.seated_at(self.place).map(|(_, avatar)| avatar);
        change(&mut guest);
        cx.save(|saved| saved.set_player(self.place, guest));
    }
}

impl Page for GuestPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let Some((name, avatar)) = cx.room.seated_at(self.place) else {
            ui.phrase("They have left.", Color::MUTED);
            return "Player";
        };
        let name = self.new_name.clone().unwrap_or(name);
        let mut typed = name.clone();
        ui.field("Name", &mut typed, NAME_CHARS);
        if typed != name {
            self.new_name = Some(typed.clone());
            self.save(cx, |guest| guest.name = typed);
        }
        if let Some(avatar) = ui.avatar("Avatar", avatar) {
            self.save(cx, |guest| guest.avatar = Some(avatar));
            sit(self.place, cx);
        }
        if cx.room.session().is_some_and(|session| couch::places(session).len() > 1) {
            cx.command_button(ui, "Leave the game", Command::Rise(self.place as u8));
        }
        "Player"
    }

    fn leave(&mut self, cx: &mut Context) {
        let is_leaving_the_game = matches!(cx.nav.next, Some(Next::Close));
        let is_seated = cx.room.seated_at(self.place).is_some();
        if self.new_name.take().is_some() && is_seated && !is_leaving_the_game {
            sit(self.place, cx);
        }
    }
}
