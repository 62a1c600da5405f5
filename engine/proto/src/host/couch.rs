//! How players come and go on a client that stays.

use ledgehop_sim::{ClientId, PlayerInfo, Pointer, limits, text};

use super::Host;
use super::names::spare_name;
use crate::{Refusal, RefusalCode};

impl Host {
    pub(super) fn sit(
        &mut self,
        id: ClientId,
        local: u8,
        name: &str,
        avatar: u8,
    ) -> Result<(), Refusal> {
        text::check_length("a name", name, limits::NAME_CHARS).map_err(Refusal::bad_request)?;
        let known = self.roster.get(id).and_then(|client| client.player_at(local)).cloned();
        let is_new = known.is_none();
        let mut player = known.map_or_else(|| self.new_player(id, local), Ok)?;
        if !name.trim().is_empty() {
            player.name = name.trim().into();
        }
        player.avatar = Some(avatar);
        if is_new {
            self.say(&format!("{} joined", player.name));
        }
        self.roster.put_player(id, player, &mut self.events);
        self.report();
        self.fill_seats_between_matches();
        Ok(())
    }

    fn new_player(&self, id: ClientId, local: u8) -> Result<PlayerInfo, Refusal> {
        let place = self.roster.get(id).and_then(|client| {
            Some((client.own_players().nth(local.into())?, client.member.players.first()?))
        });
        let (player_id, neighbour) =
            place.ok_or_else(|| Refusal::bad_request("this client has no such place"))?;
        let seats = self.current_match.status().max_players;
        if self.roster.seats_taken() >= seats {
            return Err(RefusalCode::Full.because(format!("all {seats} seats are taken")));
        }
        let mut player = PlayerInfo::default();
        player.id = player_id;
        player.name = spare_name(self.roster.clients());
        player.layout = neighbour.layout.clone();
        if player.layout.pointer == Pointer::Own && local > 0 {
            player.layout.pointer = Pointer::None;
        }
        Ok(player)
    }

    pub(super) fn rise(&mut self, id: ClientId, local: u8) -> Result<(), Refusal> {
        let client = self.roster.get(id).filter(|it| it.record.has_couch && it.seats() > 1);
        let player = client.and_then(|client| client.player_at(local)).cloned();
        let player = player.ok_or_else(|| {
            Refusal::bad_request("only one of several players on a couch can leave it")
        })?;
        self.roster.take_player(id, player.id, &mut self.events);
        self.report();
        self.say(&format!("{} left", player.name));
        self.fill_seats_between_matches();
        Ok(())
    }
}
