//! What players are remembered for after a match.

use ledgehop_core::PlayerId;
use serde::{Deserialize, Serialize};

const MOST_AWARDS: usize = 4;

/// What one player has done in this match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AwardCounts {
    /// Dashes that hit a player.
    pub shoves: u16,
    /// Landings on a player's head.
    pub stomps: u16,
    /// Hits with something thrown.
    pub hits: u16,
    /// Players caught by their traps.
    pub catches: u16,
    /// Players blown about as a ghost.
    pub gusts: u16,
    /// Dashes, whether they hit or not.
    pub dashes: u16,
    /// How often they were hit.
    pub knocks: u16,
    /// How often they were hurt.
    pub falls: u16,
}

/// An award goes to the one player who did something most often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Award {
    /// For catches with traps.
    Trapper,
    /// For shoves.
    Bully,
    /// For hits with something thrown.
    DeadEye,
    /// For stomps.
    Pogo,
    /// For blowing others about as a ghost.
    Poltergeist,
    /// For being hit.
    Punchbag,
    /// For being hurt.
    Daredevil,
    /// For dashes.
    Blur,
}

impl AwardCounts {
    /// Each award with the count that wins it, the most prized first.
    fn by_award(self) -> [(Award, u16); 8] {
        [
            (Award::Trapper, self.catches),
            (Award::Bully, self.shoves),
            (Award::DeadEye, self.hits),
            (Award::Pogo, self.stomps),
            (Award::Poltergeist, self.gusts),
            (Award::Punchbag, self.knocks),
            (Award::Daredevil, self.falls),
            (Award::Blur, self.dashes),
        ]
    }
}

/// Gives out the awards. A player gets at most one, so that more players get one.
pub(super) fn awards(players: &[(PlayerId, AwardCounts)]) -> Vec<(Award, PlayerId)> {
    let mut awards = Vec::<(Award, PlayerId)>::new();
    for (at, (award, _)) in AwardCounts::default().by_award().into_iter().enumerate() {
        let count = |(_, counts): &(PlayerId, AwardCounts)| counts.by_award()[at].1;
        let most = players.iter().map(count).max().unwrap_or(0);
        let best = Vec::from_iter(players.iter().filter(|player| count(player) == most));
        if let [&(player, _)] = best[..]
            && most > 0
            && awards.iter().all(|&(_, winner)| winner != player)
        {
            awards.push((award, player));
        }
    }
    awards.truncate(MOST_AWARDS);
    awards
}
