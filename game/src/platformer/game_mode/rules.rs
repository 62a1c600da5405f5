//! The settings with which a mode changes the rules that all modes share.

use ledgehop_core::{Setting, TICKS_PER_SECOND, Tick};

use crate::platformer::state::{Player, State};

/// How players move, meet, fall and score.
#[derive(Clone, Copy)]
pub struct PlayRules {
    /// Whether reaching the goal finishes a player's round. A match then needs a level with a goal.
    pub has_goal: bool,
    /// Whether players shove and stomp each other when the option `contact` is `auto`.
    pub has_contact: bool,
    /// Whether the mode's own rules test if players touch, so that clients must predict them all.
    pub tests_touch: bool,
    /// Whether the players are one team, who share coins and can stand on each other's heads.
    pub is_team: bool,
    /// Whether a dash only goes sideways, and leaves no extra speed behind.
    pub has_flat_dash: bool,
    /// Whether each hit makes the next one throw a player further, and a near bomb knocks them out.
    pub has_damage: bool,
    /// Whether rounds follow each other quickly, with no table of scores between them.
    pub has_quick_rounds: bool,
    /// How often a player can be hurt.
    pub lives: Lives,
    /// Where players start a round.
    pub spawns: Spawns,
    /// What the players are ranked by.
    pub scoring: Scoring,
    /// A round stops waiting for a player who has pressed nothing for this many seconds.
    pub idle_after_s: Tick,
}

impl PlayRules {
    /// Players shove each other, respawn for ever, and the most points win.
    pub const DEFAULT: Self = Self {
        has_goal: false,
        has_contact: true,
        tests_touch: false,
        is_team: false,
        has_flat_dash: false,
        has_damage: false,
        has_quick_rounds: false,
        lives: Lives::Unlimited,
        spawns: Spawns::BySlot,
        scoring: Scoring::Points,
        idle_after_s: 10,
    };

    /// Whether `player` has no life left.
    pub(in crate::platformer) fn is_out(&self, state: &State, player: &Player) -> bool {
        self.lives != Lives::Unlimited && state.round.is_some() && player.tally.lives == 0
    }

    pub(in crate::platformer) fn heads_are_solid(&self, state: &State) -> bool {
        self.is_team && state.round.is_some()
    }
}

/// How often a player can be hurt in a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lives {
    /// They always respawn.
    Unlimited,
    /// They have this many lives for the whole match.
    PerMatch(u8),
    /// One hurt ends their round.
    OnePerRound,
}

impl Lives {
    /// What a player has before their first countdown.
    pub(in crate::platformer) fn at_start(self) -> u8 {
        if let Self::PerMatch(lives) = self { lives } else { 0 }
    }
}

/// Where players start a round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spawns {
    /// Each at the spawn of their slot.
    BySlot,
    /// All at the first spawn. They cannot hit each other until they have had time to spread out.
    Together,
    /// At spawns that are given out by chance, since one may be better than another.
    Shuffled,
}

/// What players are ranked by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// The highest score wins.
    Points,
    /// The score counts ticks, and the lowest wins.
    LeastTime,
    /// The most crowns win.
    Crowns,
}

impl Scoring {
    /// A score as players read it.
    pub fn show(self, score: u32) -> String {
        match self {
            Self::LeastTime => format!("{:.1} s", f64::from(score) / TICKS_PER_SECOND as f64),
            Self::Points | Self::Crowns => score.to_string(),
        }
    }
}

/// When rounds and matches end.
#[derive(Clone, Copy)]
pub struct MatchLength {
    /// The most rounds. With `None`, the limit follows from the target.
    pub rounds: Option<u8>,
    /// A round's time limit.
    pub round_ticks: Option<Tick>,
    /// The score that wins at once, or 0 if none does.
    pub target: u32,
    /// The room's option that sets the target instead.
    pub target_option: Option<Setting>,
    /// Whether, of players with the same score, the one whose rounds took less time is ahead.
    pub breaks_ties_by_time: bool,
}

impl MatchLength {
    /// One round, with no time limit.
    pub const ONE_ROUND: Self = Self {
        rounds: Some(1),
        round_ticks: None,
        target: 0,
        target_option: None,
        breaks_ties_by_time: false,
    };

    /// This many rounds, each with this time limit.
    pub const fn timed(rounds: u8, seconds: Tick) -> Self {
        let round_ticks = Some(seconds * TICKS_PER_SECOND);
        Self { rounds: Some(rounds), round_ticks, ..Self::ONE_ROUND }
    }

    /// The most rounds in a match to `target`. If the mode states no number, there are enough for four
    /// players to be one short of the target each, and for some draws.
    pub fn most_rounds(&self, target: u32) -> u8 {
        let enough = target.saturating_mul(4).saturating_add(2);
        self.rounds.unwrap_or(enough.try_into().unwrap_or(u8::MAX))
    }
}

/// What a computer player tries to do in a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    /// Stand still, in a match or not.
    SitOut,
    /// Collect coins and wander, as outside a match.
    Roam,
    /// Get to the goal, and stomp enemies on the way.
    ReachGoal,
    /// Get to the goal with no detours.
    Sprint,
    /// Chase the others while "it", and otherwise flee from whoever is.
    ChaseOrFlee,
    /// Fetch items and attack the others.
    Fight {
        /// The time on the round's clock at which to make for the highest ground instead.
        climb_at: u32,
    },
}
