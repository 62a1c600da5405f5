//! The scores: for the window's tables, and between rounds.

use ledgehop_core::{PlayerId, Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Kind, Player, Round, Stage, State, TrapsVerdict};
use ledgehop_gfx::{Align, Canvas, Color, Scores};

use super::sheets::{CROWN, Sheets};
use super::words::{points, seconds};
use crate::clock::clock;

const MOST_ROWS: usize = 6;

pub(super) fn scores(scene: &Scene<Platformer>, finished: bool) -> Scores {
    let game = scene.game();
    let state = scene.confirmed();
    // The drawn state is a moment behind the room, so the match may not have ended in it yet.
    let results = state.results.as_ref().filter(|_| finished && state.round.is_none());
    let standings =
        results.map_or_else(|| game.overall_standings(state), |results| results.standings.clone());
    let kind = if results.is_some() || state.round.is_some() { game.kind } else { Kind::Free };
    let is_party = game.is_party && kind != Kind::Free;
    let title = match (kind, results) {
        _ if is_party => "Crowns".into(),
        (Kind::Free, _) => "Coins".into(),
        (Kind::Brawl, _) => "Rounds won".into(),
        (Kind::Traps, _) => "Points for finishing and for trapping".into(),
        (Kind::Race, _) => "Points by finishing order, then time".into(),
        (Kind::Tag, _) => "The least time as it wins".into(),
        (Kind::Coop, Some(end)) if end.escaped => {
            format!("Everyone got out! {} in {}", points(end.total), clock(end.ticks.into(), false))
        }
        (Kind::Coop, Some(end)) => format!(
            "No way out this time. {} in {}",
            points(end.total),
            clock(end.ticks.into(), false)
        ),
        (Kind::Coop, None) => "Everyone must reach the exit".into(),
    };
    let shown = |score: u32| {
        if kind == Kind::Tag && !is_party { seconds(score) } else { score.to_string() }
    };
    Scores::new(title, standings.iter().map(|standing| (standing.player, shown(standing.score))))
}

/// Who played the round. Those who waited take their seats as it ends, before its table shows.
#[derive(Default)]
pub(super) struct Entrants {
    /// Tells the round that was last seen being played from any other.
    go_at: Option<Tick>,
    players: Vec<PlayerId>,
}

impl Entrants {
    pub(super) fn observe(&mut self, state: &State) {
        if let Some(round) = state.round.as_ref().filter(|round| round.stage != Stage::Over) {
            self.go_at = Some(round.go_at);
            self.players = state.players.iter().map(|player| player.id).collect();
        }
    }

    /// Of a round that was never seen, anyone may have been one.
    fn include(&self, player: PlayerId, round: &Round) -> bool {
        self.go_at != Some(round.go_at) || self.players.contains(&player)
    }
}

/// How the round that is over went.
fn verdict(scene: &Scene<Platformer>, round: &Round, canvas: &Canvas) -> (String, Color) {
    let state = scene.confirmed();
    let named = |id, words: &str| (format!("{} {words}", canvas.name_of(id)), canvas.color_of(id));
    let plain = |words: &str| (words.into(), Color::WHITE);
    match (&state.party, scene.game().kind) {
        (Some(party), _) if round.is_last => match party.winners[..] {
            [] => plain("No crown this time"),
            [winner] => named(winner, "takes the crown!"),
            _ => plain("The crown is shared!"),
        },
        (_, Kind::Brawl) => {
            round.survivor.map_or(plain("Nobody is left!"), |id| named(id, "survives!"))
        }
        (_, Kind::Traps) => match TrapsVerdict::of(state) {
            TrapsVerdict::Nobody => plain("Too hard! No points"),
            TrapsVerdict::Everybody => plain("Too easy! No points"),
            TrapsVerdict::Some => plain("Points!"),
        },
        _ => (format!("After round {}", round.number), Color::GOLD),
    }
}

/// What `player` did in that round.
fn deeds(kind: Kind, player: &Player) -> String {
    match (kind, player.progress.finished, player.progress.catches) {
        (Kind::Traps, Some(_), 0) => "made it".into(),
        (Kind::Traps, Some(_), catches) => format!("made it, caught {catches}"),
        (Kind::Traps, None, catches @ 1..) => format!("caught {catches}"),
        (_, finished, _) => finished.map(|ticks| clock(ticks.into(), true)).unwrap_or_default(),
    }
}

/// The table between rounds. It waits for the server, since a prediction could name the wrong winner.
pub(super) fn draw_standings(
    scene: &Scene<Platformer>,
    entrants: &Entrants,
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let game = scene.game();
    let state = scene.confirmed();
    let Some(round) = state.round.as_ref().filter(|round| round.stage == Stage::Over) else {
        return;
    };
    if round.is_last && state.party.is_none() {
        return;
    }
    let hud = canvas.hud();
    let [width, height] = hud.size();
    let top = (height * 0.3).floor();
    let (headline, color) = verdict(scene, round, canvas);
    hud.large_text(&headline, [width / 2.0, top - 28.0], Align::Centre, color, 2);
    if game.kind == Kind::Brawl && !round.is_last {
        return;
    }
    let mut rows = game.standings(state);
    rows.retain(|standing| entrants.include(standing.player, round));
    rows.truncate(MOST_ROWS);
    let left = width / 2.0 - 120.0;
    hud.panel([left - 8.0, top, 256.0, 8.0 + 14.0 * rows.len() as f32]);
    for (at, standing) in rows.iter().enumerate() {
        let Some(player) = state.player(standing.player) else { continue };
        let y = top + 4.0 + 14.0 * at as f32;
        hud.text(&canvas.name_of(player.id), [left, y], Align::Left, canvas.color_of(player.id));
        hud.text(&deeds(game.kind, player), [left + 180.0, y], Align::Right, Color::MUTED);
        let score = if game.kind == Kind::Tag {
            seconds(standing.score)
        } else {
            standing.score.to_string()
        };
        hud.text(&score, [left + 222.0, y], Align::Right, Color::WHITE);
        if round.is_last
            && state.party.as_ref().is_some_and(|party| party.winners.contains(&player.id))
        {
            hud.sprite(sheets.party(CROWN), [left + 234.0, y + 3.0]);
        }
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::{Config, Event, Frame, Game, Signals};

    use ledgehop_core::TICKS_PER_SECOND;

    use super::*;

    #[test]
    fn the_table_after_a_round_leaves_out_whoever_was_seated_as_it_ended() {
        let level = Platformer::read_level("orchard").unwrap();
        let game = Platformer::load(&Config::new("tag", "orchard", level)).unwrap();
        let join = |slot: u8| Event::Join { player: PlayerId(u32::from(slot) + 1), slot };
        let mut state = game.start(1);
        let mut entrants = Entrants::default();
        let mut events = vec![join(0), join(1), Event::Start];
        for tick in 1..50 * TICKS_PER_SECOND {
            let frame = Frame::new(tick, Vec::new(), std::mem::take(&mut events));
            game.step(&mut state, &frame, &mut Signals::default());
            entrants.observe(&state);
            if state.round.as_ref().unwrap().stage == Stage::Over && state.players.len() == 2 {
                events.push(join(2));
            }
        }
        let round = state.round.as_ref().unwrap();
        let listed = state.players.iter().map(|player| entrants.include(player.id, round));
        assert_eq!(Vec::from_iter(listed), [true, true, false]);
        assert!(Entrants::default().include(PlayerId(1), round));
    }
}
