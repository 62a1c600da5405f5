//! A game with saves, in which players dig gems for themselves and for the room.

use std::collections::BTreeMap;

use ledgehop_core::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bank {
    pub(crate) gems: u32,
    /// Makes the save as large as a test likes.
    pub(crate) diary: String,
}

impl Save for Bank {}

/// Adds gems to a player's bank and to the room's, and replaces the player's diary with so many letters.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dig {
    pub(crate) player: PlayerId,
    pub(crate) gems: u32,
    pub(crate) letters: usize,
}

impl Call for Dig {
    const NAME: &str = "dig";
    type Reply = ();
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Banks {
    pub(crate) room: Bank,
    pub(crate) players: BTreeMap<PlayerId, Bank>,
}

pub(crate) struct Mine<const HAS_SECRETS: bool = false>;

impl<const HAS_SECRETS: bool> Game for Mine<HAS_SECRETS> {
    type State = Banks;
    type Signal = ();
    const NAME: &str = "mine";
    const MODES: &[Mode] = &[Mode::free("free", &[]), Mode::matches("shift", &[])];
    const SAVES: Saves = Saves::NONE.room::<Bank>().player::<Bank>();
    const SECRETS: Option<Secrets<Self>> = match HAS_SECRETS {
        true => Some(Secrets::new(
            |_, banks: &mut Banks, viewers| banks.players.retain(|id, _| viewers.contains(id)),
            |(), _| true,
        )),
        false => None,
    };

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Banks {
        Banks::default()
    }

    fn step(&self, banks: &mut Banks, frame: &Frame, signals: &mut Signals<()>) {
        if let Some(bank) = frame.room_save() {
            banks.room = bank;
        }
        // Holding down digs a gem on every tick, which clients predict.
        let holders = frame.inputs.iter().filter(|(_, input)| input.held(Button::DOWN));
        let mut digs =
            Vec::from_iter(holders.map(|&(player, _)| Dig { player, gems: 1, letters: 0 }));
        for event in &frame.events {
            match *event {
                Event::Join { player, .. } => {
                    banks.players.insert(player, frame.player_save(player).unwrap_or_default());
                }
                Event::Leave { player } => drop(banks.players.remove(&player)),
                Event::Call(ref request) => digs.extend(request.read()),
                _ => {}
            }
        }
        for Dig { player, gems, letters } in digs {
            let Some(bank) = banks.players.get_mut(&player) else { continue };
            *bank = Bank { gems: bank.gems + gems, diary: "x".repeat(letters) };
            banks.room.gems += gems;
            signals.save_player(player, bank);
            signals.save_room(&banks.room);
        }
    }
}
