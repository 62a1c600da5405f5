//! Who has been in the room. The room forgets a player at once, but the drawn state is a moment
//! behind it, and the highlight and the results are further behind still.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_core::{ClientId, PlayerId, Room, Setting};

use crate::draw::{AVATARS, Color, Theme};

/// Enough for the largest room to empty several times over.
const MOST_DEPARTED: usize = 1024;

/// Players who cannot tell colours apart can tell these.
const SHAPES: [char; 8] = ['●', '▲', '■', '◆', '★', '♥', '✚', '○'];

/// A player, as the room last listed them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KnownPlayer {
    pub(crate) id: PlayerId,
    pub(crate) client: ClientId,
    pub(crate) name: String,
    pub(crate) avatar: u8,
    pub(crate) slot: Option<u8>,
    /// Muted, for someone who has no seat.
    pub(crate) color: Color,
    /// That of their team, or else of their slot.
    pub(crate) shape: Option<char>,
}

impl KnownPlayer {
    /// `name` after the player's shape.
    pub(crate) fn with_shape(&self, name: &str) -> String {
        self.shape.map_or(name.into(), |shape| format!("{shape} {name}"))
    }
}

#[derive(Default)]
pub(crate) struct KnownPlayers {
    present: BTreeMap<PlayerId, KnownPlayer>,
    /// The players who had a seat and have left, the latest first.
    departed: VecDeque<KnownPlayer>,
}

impl KnownPlayers {
    /// Call it on every frame, before drawing. Players' colours follow the choice `team`, or else
    /// their avatars if those have colours.
    pub(crate) fn observe(
        &mut self,
        room: &Room,
        theme: &Theme,
        team: Option<Setting>,
        avatar_colors: &[Color],
    ) {
        let before = std::mem::take(&mut self.present);
        let mut unworn = avatar_colors.to_vec();
        for (member, player) in room.players() {
            let avatar = player.avatar.unwrap_or(member.avatar) % AVATARS;
            let color = |slot: u8| match (team, avatar_colors.get(usize::from(avatar))) {
                (Some(team), _) => theme.player(player.choice(team) as u8),
                (None, None) => theme.player(slot),
                // The second to wear an avatar is told apart by another colour.
                (None, Some(color)) => match unworn.iter().position(|it| it == color) {
                    Some(at) => unworn.swap_remove(at),
                    None => Color::of_slot(slot.saturating_add(AVATARS)),
                },
            };
            let side = |slot: u8| team.map_or(slot.into(), |team| player.choice(team) as usize);
            let known = KnownPlayer {
                shape: player.slot.map(|slot| SHAPES[side(slot) % SHAPES.len()]),
                id: player.id,
                client: member.id,
                name: player.name.clone(),
                avatar,
                slot: player.slot,
                color: player.slot.map_or(theme.muted, color),
            };
            self.present.insert(player.id, known);
        }
        // A replay can go back to before someone left.
        self.departed.retain(|known| !self.present.contains_key(&known.id));
        for known in before.into_values() {
            if known.slot.is_some() && !self.present.contains_key(&known.id) {
                self.departed.push_front(known);
            }
        }
        self.departed.truncate(MOST_DEPARTED);
    }

    /// A player who is in the room, or lately was.
    pub(crate) fn get(&self, id: PlayerId) -> Option<&KnownPlayer> {
        self.present.get(&id).or_else(|| self.departed.iter().find(|known| known.id == id))
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::Command;

    use super::*;
    use crate::fixture::{Chairs, join, room};

    #[test]
    fn a_player_keeps_their_name_avatar_and_slot_while_they_are_still_drawn() {
        let mut sim = room(0);
        let watcher = join(&mut sim, "Ada", 1);
        let leaver = join(&mut sim, "Bo", 5);
        sim.run(2.0);
        let id = sim.session(leaver).players()[0];
        let mut known_players = KnownPlayers::default();
        known_players.observe(sim.session(watcher).room(), &Theme::default(), None, &[]);

        sim.leave(leaver);
        sim.set_frame_rate(watcher, 250.0);
        let mut frames_drawn_after_leaving = 0;
        sim.run_with(1.0, |sim, _| {
            let session = sim.session(watcher);
            known_players.observe(session.room(), &Theme::default(), None, &[]);
            let has_left = session.room().player(id).is_none();
            let stage = session.stage().unwrap();
            if has_left && stage.scene::<Chairs>().unwrap().confirmed().contains(&id) {
                frames_drawn_after_leaving += 1;
            }
            let known = known_players.get(id).unwrap();
            assert_eq!((known.name.as_str(), known.avatar, known.slot), ("Bo", 5, Some(1)));
        });
        assert!(frames_drawn_after_leaving > 0);
    }

    #[test]
    fn a_player_has_the_colour_of_the_avatar_that_they_picked_unless_it_is_worn_already() {
        const COLORS: &[Color] = &[Color::RED, Color::GREEN, Color::GOLD];
        let mut sim = room(0);
        for avatar in [2, 1, 2] {
            join(&mut sim, "Ada", avatar);
        }
        sim.run(1.0);
        let mut known_players = KnownPlayers::default();
        known_players.observe(sim.room(), &Theme::default(), None, COLORS);
        let seen = known_players.present.values().map(|it| (it.avatar, it.color));
        let expected = [(2, Color::GOLD), (1, Color::GREEN), (2, Color::of_slot(10))];
        assert_eq!(Vec::from_iter(seen), expected);
    }

    #[test]
    fn only_the_latest_1024_to_leave_are_remembered() {
        let mut sim = room(0);
        join(&mut sim, "Ada", 1);
        let mut known_players = KnownPlayers::default();
        let mut leavers = Vec::new();
        for _ in 0..1025 {
            sim.command(Command::Computers(1)).unwrap();
            sim.run(0.1);
            known_players.observe(sim.room(), &Theme::default(), None, &[]);
            let (_, computer) = sim.room().players().find(|(member, _)| member.computer).unwrap();
            leavers.push(computer.id);
            sim.command(Command::Computers(0)).unwrap();
            sim.run(0.1);
            known_players.observe(sim.room(), &Theme::default(), None, &[]);
        }
        assert_eq!(known_players.get(leavers[0]), None);
        assert!(leavers[1..].iter().all(|&id| known_players.get(id).is_some()));
    }
}
