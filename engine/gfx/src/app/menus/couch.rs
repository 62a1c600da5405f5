//! The pages for the players at this machine.

use ledgehop_core::Command;
use ledgehop_core::limits::NAME_CHARS;

use super::context::Context;
use super::page::{Next, Page};
use crate::Color;
use crate::app::couch::{places, sit};
use crate::draw::AVATARS;
use crate::preferences::Guest;

impl Context<'_, '_> {
    /// The name and avatar that the room has for the player at `place`, if they are in it.
    pub(super) fn seated_at(&self, place: usize) -> Option<(String, u8)> {
        let session = self.client.as_ref()?.session();
        let (member, player) = session.room().player(*session.players().get(place)?)?;
        Some((player.name.clone(), player.avatar.unwrap_or(member.avatar) % AVATARS))
    }

    fn sit(&mut self, place: usize) {
        if let Some(client) = &mut self.client {
            sit(client.session_mut(), place, &self.preferences.value);
        }
    }

    pub(super) fn couch(&mut self) -> &'static str {
        let Some(rules) = self.rules() else { return "Share this screen" };
        let count = self.client.as_ref().map_or(0, |client| client.session().players().len());
        for place in 0..count {
            let mapping = self.program.view_setup(rules.name()).mapping(&self.preferences.value);
            let key = mapping.key(place, mapping.main_button()).map(|key| key.symbol());
            let label = format!("Player {}", place + 1);
            if let Some((name, _)) = self.seated_at(place) {
                if self.list.entry(&label, &name) {
                    self.next = Some(Next::Open(Page::Guest(place)));
                }
                continue;
            }
            let hint = format!("add, or press {}", key.unwrap_or_default());
            if self.list.entry(&label, &hint) {
                self.sit(place);
            }
        }
        self.list.note("A spare gamepad joins with its bottom button.", Color::MUTED);
        "Share this screen"
    }

    pub(super) fn guest(&mut self, place: usize) -> &'static str {
        let Some((name, avatar)) = self.seated_at(place) else {
            self.list.note("They have left.", Color::MUTED);
            return "Player";
        };
        let (_, typed) = self.drafts.guest_name.get_or_insert((place, name));
        self.list.field("Name", typed, NAME_CHARS, false);
        if let Some(avatar) = self.list.avatar("Avatar", avatar) {
            self.change_guest(place, |guest| guest.avatar = Some(avatar));
        }
        if self.client.as_ref().is_some_and(|client| places(client.session()).len() > 1) {
            self.order("Leave the game", Command::Rise(place as u8));
        }
        "Player"
    }

    pub(super) fn save_guest_name(&mut self) {
        let Some((place, name)) = self.drafts.guest_name.take() else { return };
        let is_leaving = matches!(self.next, Some(Next::Close));
        if self.seated_at(place).is_some_and(|(known, _)| known != name) && !is_leaving {
            self.change_guest(place, |guest| guest.name = name);
        }
    }

    fn change_guest(&mut self, place: usize, change: impl FnOnce(&mut Guest)) {
        let mut guest = self.preferences.value.player(place);
        guest.avatar = self.seated_at(place).map(|(_, avatar)| avatar);
        change(&mut guest);
        self.save(|saved| saved.set_player(place, guest));
        self.sit(place);
    }
}
