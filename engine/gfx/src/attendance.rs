//! Who has been in the room. The room forgets a player at once, but the drawn state is a moment
//! behind it, and the highlight and the results are further behind still.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ledgehop_core::{ClientId, PlayerId, Room, Setting};

/// Enough for the largest room to empty several times over.
const MOST_DEPARTED: usize = 1024;

/// A player, as the room last listed them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attendee {
    pub(crate) id: PlayerId,
    pub(crate) client: ClientId,
    pub(crate) name: String,
    pub(crate) avatar: u8,
    pub(crate) slot: Option<u8>,
    /// Picks their colour: their team, or else their slot.
    pub(crate) side: Option<u8>,
}

#[derive(Default)]
pub(crate) struct Attendance {
    present: BTreeMap<PlayerId, Attendee>,
    /// Those who had a seat, the latest to go first.
    departed: VecDeque<Attendee>,
    /// Those whose chat this player does not want.
    muted: BTreeSet<ClientId>,
    team: Option<Setting>,
}

impl Attendance {
    /// Has players' colours follow this choice.
    pub(crate) fn follow_team(&mut self, team: Option<Setting>) {
        self.team = team;
    }

    pub(crate) fn is_muted(&self, client: ClientId) -> bool {
        self.muted.contains(&client)
    }

    pub(crate) fn set_muted(&mut self, client: ClientId, is_muted: bool) {
        match is_muted {
            true => self.muted.insert(client),
            false => self.muted.remove(&client),
        };
    }

    /// Call it on every frame, before drawing.
    pub(crate) fn observe(&mut self, room: &Room) {
        let before = std::mem::take(&mut self.present);
        for (member, player) in room.players() {
            let attendee = Attendee {
                id: player.id,
                client: member.id,
                name: player.name.clone(),
                avatar: member.avatar,
                slot: player.slot,
                side: player
                    .slot
                    .map(|slot| self.team.map_or(slot, |team| player.choice(team) as u8)),
            };
            self.present.insert(player.id, attendee);
        }
        // A replay can go back to before someone left.
        self.departed.retain(|attendee| !self.present.contains_key(&attendee.id));
        for attendee in before.into_values() {
            if attendee.slot.is_some() && !self.present.contains_key(&attendee.id) {
                self.departed.push_front(attendee);
            }
        }
        self.departed.truncate(MOST_DEPARTED);
    }

    /// A player who is in the room, or lately was.
    pub(crate) fn get(&self, id: PlayerId) -> Option<&Attendee> {
        self.present.get(&id).or_else(|| self.departed.iter().find(|attendee| attendee.id == id))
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
        let mut attendance = Attendance::default();
        attendance.observe(sim.session(watcher).room());

        sim.leave(leaver);
        sim.set_frame_rate(watcher, 250.0);
        let mut frames_drawn_after_leaving = 0;
        sim.run_with(1.0, |sim, _| {
            let session = sim.session(watcher);
            attendance.observe(session.room());
            let has_left = session.room().player(id).is_none();
            let stage = session.stage().unwrap();
            if has_left && stage.scene::<Chairs>().unwrap().confirmed().contains(&id) {
                frames_drawn_after_leaving += 1;
            }
            let known = attendance.get(id).unwrap();
            assert_eq!((known.name.as_str(), known.avatar, known.slot), ("Bo", 5, Some(1)));
        });
        assert!(frames_drawn_after_leaving > 0);
    }

    #[test]
    fn only_the_latest_1024_to_leave_are_remembered() {
        let mut sim = room(0);
        join(&mut sim, "Ada", 1);
        let mut attendance = Attendance::default();
        let mut leavers = Vec::new();
        for _ in 0..1025 {
            sim.command(Command::Computers(1)).unwrap();
            sim.run(0.1);
            attendance.observe(sim.room());
            let (_, computer) = sim.room().players().find(|(member, _)| member.computer).unwrap();
            leavers.push(computer.id);
            sim.command(Command::Computers(0)).unwrap();
            sim.run(0.1);
            attendance.observe(sim.room());
        }
        assert_eq!(attendance.get(leavers[0]), None);
        assert!(leavers[1..].iter().all(|&id| attendance.get(id).is_some()));
    }
}
