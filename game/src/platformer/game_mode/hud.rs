//! How a mode tells the window what to show. The window decides where and how it is drawn.

use ledgehop_core::PlayerId;

/// The words and displays of a mode that do not depend on the state.
#[derive(Clone, Copy)]
pub struct HudSpec {
    /// What the countdown tells players to do.
    pub briefing: &'static str,
    /// How it is played and won, for the card before its first round. With none there is no card.
    pub how_to_win: &'static str,
    /// What the numbers beside the players' names are.
    pub score_label: &'static str,
    /// The title of the table of scores.
    pub scores_title: &'static str,
    /// What the clock shows.
    pub clock: Clock,
    /// The verb in "Ada knocked out Bo".
    pub knockout_verb: &'static str,
    /// Whether the goal is a doorway that players leave by, and not a flag.
    pub goal_is_exit: bool,
    /// What is shown over the winner of a match.
    pub prize: Icon,
}

impl HudSpec {
    /// A clock that counts down, a flag and a trophy.
    pub const DEFAULT: Self = Self {
        briefing: "",
        how_to_win: "",
        score_label: "Points",
        scores_title: "Points",
        clock: Clock::TimeLeft,
        knockout_verb: "knocked out",
        goal_is_exit: false,
        prize: Icon::Trophy,
    };
}

/// What the clock at the top of the screen shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// The time until the round ends.
    TimeLeft,
    /// The seconds until the round's clock reaches this many ticks, and then nothing.
    SecondsUntil(u32),
    /// The time that the round has taken.
    Elapsed,
    /// The time that the round has taken, in hundredths. Splits and finishes are announced, and each
    /// level's best run is kept and shown.
    Stopwatch,
}

/// A small picture beside a player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    /// A coin.
    Coin,
    /// The chequered flag.
    Flag,
    /// A flame.
    Flame,
    /// A full heart.
    Heart,
    /// An empty heart.
    EmptyHeart,
    /// A skull.
    Skull,
    /// A trophy.
    Trophy,
    /// A crown.
    Crown,
}

/// A line of text that may start with a player's name, which only the window knows.
pub struct Phrase {
    /// The player whose name comes first.
    pub subject: Option<PlayerId>,
    /// The rest of the line.
    pub words: &'static str,
}

impl Phrase {
    /// A line that names nobody.
    pub fn plain(words: &'static str) -> Self {
        Self { subject: None, words }
    }

    /// A line that starts with `player`'s name.
    pub fn about(player: PlayerId, words: &'static str) -> Self {
        Self { subject: Some(player), words }
    }
}

/// How a match went for a team.
pub struct TeamOutcome {
    /// Whether the team won.
    pub is_won: bool,
    /// The large text over the team.
    pub headline: &'static str,
    /// The sentence that starts the title of the table of scores.
    pub summary: &'static str,
}

/// A number of points, in words.
pub fn points(count: u32) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}
