//! How the host keeps the room's options and its players' choices, and tells the rules of them.

use ledgehop_sim::rules::definition;
use ledgehop_sim::seating::{Seat, Seating};
use ledgehop_sim::setting::{check_pick, complete};
use ledgehop_sim::{ClientId, PlayerInfo};

use super::Host;
use super::client::{Client, Presence};
use super::event::RoomEvent;
use crate::Refusal;

impl Host {
    /// An option and its value in their usual spelling, if it could be set now.
    pub(super) fn check_option(
        &self,
        name: &str,
        value: &str,
    ) -> Result<(String, String), Refusal> {
        let pick = check_pick(self.rules.options(), "option", name, value);
        let pick = pick.map_err(Refusal::bad_request)?;
        if self.current_match.is_on() {
            return Err(Refusal::bad_request("options cannot change during a match"));
        }
        Ok(pick)
    }

    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let (name, value) = self.check_option(name, value)?;
        let mut options = self.current_match.status().options.clone();
        options.insert(name, value);
        self.current_match.set_options(options);
        Ok(())
    }

    pub(super) fn choose(
        &mut self,
        id: ClientId,
        local: u8,
        name: &str,
        value: &str,
    ) -> Result<(), Refusal> {
        let pick = check_pick(self.rules.choices(), "choice", name, value);
        let (name, value) = pick.map_err(Refusal::bad_request)?;
        let player = self.roster.get(id).and_then(|it| it.player_at(local));
        let player = player.ok_or_else(|| Refusal::bad_request("only a player can choose"))?;
        if self.current_match.is_on() && player.slot.is_some() {
            return Err(Refusal::bad_request("choices cannot change during a match"));
        }
        let player = player.id;
        self.roster.choose(id, player, name.clone(), value.clone());
        self.emit(RoomEvent::Chose { player, name, value });
        Ok(())
    }

    /// The room as the rules should know it, if their world has it otherwise.
    pub(super) fn news_for_rules(&self) -> Option<Seating> {
        let known = self.ticker.world().seating.as_deref();
        let may_differ = self.is_seating_stale || known.is_none() || self.has_unpublished_changes();
        if !definition(&self.rules).knows_room || !may_differ {
            return None;
        }
        let seat = |client: &Client, player: &PlayerInfo| {
            let choices = complete(self.rules.choices(), &player.choices, player.slot?);
            Some(Seat {
                id: player.id,
                client: client.id(),
                choices,
                is_away: client.presence == Presence::Away,
            })
        };
        let seats = self
            .roster
            .clients()
            .flat_map(|it| it.member.players.iter().filter_map(move |player| seat(it, player)));
        let options = self.current_match.status().options.clone();
        let seating = Seating { leader: self.roster.leader(), options, seats: seats.collect() };
        (known != Some(&seating)).then_some(seating)
    }

    fn has_unpublished_changes(&self) -> bool {
        self.roster.has_changed() || self.current_match.has_changed()
    }
}
