//! Who belongs in a table of scores. Seats change hands as a match ends, so neither the room nor
//! the state says afterward who played it.

use std::collections::BTreeSet;

use ledgehop_core::{Phase, PlayerId, Room};

use crate::Scores;
use crate::world::{KnownPlayer, KnownPlayers};

/// Who played the match that is on, or else the last one.
#[derive(Default)]
pub(super) struct MatchPlayers {
    is_match_on: bool,
    /// Everyone who had a seat at some time in the match.
    played: BTreeSet<PlayerId>,
    /// Those who had a seat when the match was last seen going on.
    finishers: Vec<PlayerId>,
    /// The rows that were last settled.
    rows: Vec<(PlayerId, String)>,
}

impl MatchPlayers {
    /// Call it on every frame, once `known_players` has seen the room.
    pub(super) fn observe(&mut self, room: &Room, known_players: &KnownPlayers) {
        if room.status().phase != Phase::Playing {
            self.is_match_on = false;
            return;
        }
        if !self.is_match_on {
            *self = Self { is_match_on: true, ..Self::default() };
        }
        let seated = room.players().filter(|(_, player)| player.slot.is_some());
        self.finishers = seated.map(|(_, player)| player.id).collect();
        self.played.extend(&self.finishers);
        // This bounds it, however long the match is.
        self.played.retain(|&id| known_players.get(id).is_some());
    }

    pub(super) fn finishers(&self) -> &[PlayerId] {
        &self.finishers
    }

    /// Takes what the view says on each frame. Once the match is `finished`, newcomers are left
    /// out, and a finisher whom the game forgets on leaving keeps their place and score.
    pub(super) fn settle(&mut self, mut scores: Scores, finished: bool, room: &Room) -> Scores {
        if finished {
            scores.rows.retain(|(id, _)| self.played.contains(id));
            for (place, (id, score)) in self.rows.iter().enumerate() {
                let has_left = self.finishers.contains(id) && room.player(*id).is_none();
                if has_left && scores.rows.iter().all(|(listed, _)| listed != id) {
                    scores.rows.insert(place.min(scores.rows.len()), (*id, score.clone()));
                }
            }
        }
        self.rows.clone_from(&scores.rows);
        scores
    }
}

/// Everyone in `scores`, and then whoever else is among `players`.
pub(super) fn ranked<'a>(
    scores: &'a Scores,
    players: &[PlayerId],
    known_players: &'a KnownPlayers,
) -> Vec<(&'a KnownPlayer, &'a str)> {
    let scored = scores.rows.iter().map(|(id, score)| (*id, score.as_str()));
    let is_unscored = |id: &PlayerId| scores.rows.iter().all(|(scored, _)| scored != id);
    let unscored = players.iter().copied().filter(is_unscored).map(|id| (id, ""));
    scored.chain(unscored).filter_map(|(id, score)| Some((known_players.get(id)?, score))).collect()
}

#[cfg(test)]
mod tests {
    use ledgehop_core::Command;
    use ledgehop_core::testkit::{Peer, Simulation};

    use super::*;
    use crate::Theme;
    use crate::fixture::{Chairs, join, room};

    /// Ada's window, with a view that ranks whoever is in the state, the newest first.
    struct Onlooker {
        sim: Simulation<Chairs>,
        ada: Peer,
        known_players: KnownPlayers,
        match_players: MatchPlayers,
        scores: Scores,
    }

    impl Onlooker {
        /// A match between Ada and Bo, with any computer player that fits.
        fn in_match(computers: usize) -> (Self, Peer) {
            let mut sim = room(0);
            let ada = join(&mut sim, "Ada", 1);
            let bo = join(&mut sim, "Bo", 2);
            sim.command(Command::Computers(computers)).unwrap();
            sim.run(2.0);
            let mut onlooker = Self {
                sim,
                ada,
                known_players: KnownPlayers::default(),
                match_players: MatchPlayers::default(),
                scores: Scores::default(),
            };
            onlooker.command(Command::Start);
            (onlooker, bo)
        }

        fn command(&mut self, command: Command) {
            self.sim.command(command).unwrap();
            self.watch();
        }

        fn watch(&mut self) {
            self.sim.run_with(1.0, |sim, _| {
                let session = sim.session(self.ada);
                let room = session.room().clone();
                self.known_players.observe(&room, &Theme::default(), None, &[]);
                self.match_players.observe(&room, &self.known_players);
                let stage = session.stage().unwrap();
                let seated = stage.scene::<Chairs>().unwrap().confirmed();
                let scores = Scores::new("", seated.iter().map(|&id| (id, "1".into())));
                let finished = room.status().phase == Phase::Results;
                self.scores = self.match_players.settle(scores, finished, &room);
            });
        }

        fn results(&self, scores: &Scores) -> Vec<String> {
            let rows = ranked(scores, self.match_players.finishers(), &self.known_players);
            rows.into_iter().map(|(player, score)| format!("{} {score}", player.name)).collect()
        }
    }

    #[test]
    fn a_computer_player_that_takes_a_freed_seat_at_the_end_is_not_ranked() {
        let (mut onlooker, bo) = Onlooker::in_match(2);
        onlooker.sim.leave(bo);
        onlooker.watch();
        onlooker.command(Command::End);
        assert_eq!(onlooker.sim.server_state().len(), 3);
        assert_eq!(onlooker.results(&onlooker.scores), ["Bolt 1", "Ada 1"]);
    }

    #[test]
    fn someone_who_waited_is_ranked_only_from_the_next_match() {
        let (mut onlooker, _) = Onlooker::in_match(0);
        join(&mut onlooker.sim, "Cy", 3);
        onlooker.watch();
        onlooker.command(Command::End);
        assert_eq!(onlooker.sim.server_state().len(), 3);
        assert_eq!(onlooker.results(&onlooker.scores), ["Bo 1", "Ada 1"]);
        assert_eq!(onlooker.results(&Scores::default()), ["Ada ", "Bo "]);

        onlooker.command(Command::Start);
        onlooker.command(Command::End);
        assert_eq!(onlooker.results(&onlooker.scores), ["Cy 1", "Bo 1", "Ada 1"]);
    }

    #[test]
    fn a_computer_player_that_gives_up_its_seat_at_the_end_is_still_ranked() {
        let (mut onlooker, _) = Onlooker::in_match(1);
        join(&mut onlooker.sim, "Cy", 3);
        onlooker.watch();
        onlooker.command(Command::End);
        assert!(onlooker.sim.room().members().all(|member| !member.computer));
        assert_eq!(onlooker.results(&onlooker.scores), ["Bolt 1", "Bo 1", "Ada 1"]);
    }

    #[test]
    fn a_winner_who_leaves_during_the_results_is_still_the_winner() {
        let (mut onlooker, bo) = Onlooker::in_match(0);
        onlooker.command(Command::End);
        onlooker.sim.leave(bo);
        onlooker.watch();
        assert_eq!(onlooker.sim.server_state().len(), 1);
        assert_eq!(onlooker.results(&onlooker.scores), ["Bo 1", "Ada 1"]);
    }
}
