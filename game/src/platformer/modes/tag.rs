//! Tag: the least time as "it" wins.

use ledgehop_core::physics::TILE;
use ledgehop_core::{Frame, Mode, PlayerId, Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::controllers::HASTES;
use crate::platformer::game_mode::{
    Condition, GameMode, HudSpec, Icon, InParty, MatchLength, ModeSpec, Phrase, PlayRules,
    RoundEvent, Scoring, Spawns, Tactic, TickContext,
};
use crate::platformer::{Player, Round, Signal, Stage, State};

const LISTING: Mode = Mode::matches("tag", &["orchard", "geode", "ramparts"]).counting_in();
const ROUND_SECONDS: Tick = 45;
const FROZEN_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// The chaser speeds up this often.
const HASTE_TICKS: Tick = 4 * TICKS_PER_SECOND;
/// How far off a tag that the chaser saw may really be. A runner who turns round gets this far
/// from where they were predicted in the time that a 150 ms link hides.
const CLAIM_REACH: i32 = 6 * TILE;
/// A tag is claimed for this long: an update can reveal one anywhere in the ticks being predicted.
const CLAIM_TICKS: Tick = 20;

pub(super) const SPEC: ModeSpec = ModeSpec {
    rules: PlayRules {
        tests_touch: true,
        spawns: Spawns::Shuffled,
        scoring: Scoring::LeastTime,
        ..PlayRules::DEFAULT
    },
    length: MatchLength::timed(2, ROUND_SECONDS),
    in_party: Some(InParty { numbers: &[9, 10, 11], length: MatchLength::timed(1, ROUND_SECONDS) }),
    tactic: Tactic::ChaseOrFlee,
    hud: HudSpec {
        how_to_win: "The player with the flame is the chaser, and passes it on by touching someone. The least time as the chaser wins.",
        scores_title: "The least time as the chaser wins",
        score_label: "Time as chaser",
        ..HudSpec::DEFAULT
    },
    ..ModeSpec::new(LISTING, "Keep away from the chaser", |_| Ok(Box::new(Tag)))
};

struct Tag;

impl GameMode for Tag {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    fn step(&self, cx: &mut TickContext) {
        let TickContext { ref mut state, frame, tick, ref mut signals, .. } = *cx;
        let Some(round) = state.round.as_mut().filter(|round| round.is_under_way()) else { return };
        let hastes = tick.saturating_sub(round.frozen_until) / HASTE_TICKS;
        round.haste = hastes.min(HASTES.len() as Tick - 1) as u8;
        let players = &mut state.players;
        let is_anyone_here = players.iter().any(|player| !frame.is_away(player.id));
        let can_be_it = |player: &Player| !is_anyone_here || !frame.is_away(player.id);
        match players.iter().position(|player| Some(player.id) == round.it && can_be_it(player)) {
            Some(it) if round.stage == Stage::Running && tick >= round.frozen_until => {
                chase(round, players, it, frame, signals)
            }
            Some(_) => {}
            None => {
                // Whoever has been "it" for the least time is next, with ties broken by chance.
                let able = players.iter().filter(|player| can_be_it(player));
                let next = able.min_by_key(|it| (it.tally.score, state.rng.bits()));
                round.it = next.map(|player| player.id);
                round.frozen_until = tick.max(round.go_at).saturating_add(FROZEN_TICKS);
            }
        }
    }

    fn handle(&self, event: RoundEvent, cx: &mut TickContext) {
        let has_teams = cx.state.players.iter().any(|player| player.team.is_some());
        if let (RoundEvent::Joined(at), false) = (event, has_teams) {
            // Coming late must not be the way to win. A team's score is shared with a newcomer anyway.
            let worst = cx.state.players.iter().map(|other| other.tally.score).max();
            cx.state.players[at].tally.score = worst.unwrap_or(0);
        }
    }

    fn condition(&self, state: &State, player: &Player, tick: Tick) -> Condition {
        let round = state.round.as_ref().filter(|round| round.it == Some(player.id));
        round.map_or_else(Condition::default, |round| Condition {
            haste: Some(round.haste),
            is_frozen: tick < round.frozen_until,
            is_chaser: true,
            is_ghost: false,
        })
    }

    /// Whom `player` has just seen themselves tag.
    fn claim(&self, state: &State, tick: Tick, player: PlayerId) -> Option<u32> {
        let Round { it, last_tag, .. } = *state.round.as_ref()?;
        let (by, at) = last_tag?;
        (by == player && tick.saturating_sub(at) < CLAIM_TICKS).then_some(it?.0)
    }

    fn briefing(&self, state: &State, viewer: Option<PlayerId>) -> Phrase {
        let team_of = |id| state.player(id).and_then(|player| player.team);
        let is_teammate = |id| team_of(id).is_some() && team_of(id) == viewer.and_then(team_of);
        match state.it() {
            Some(it) if viewer == Some(it) => Phrase::plain("You are the chaser. Touch someone!"),
            Some(it) if is_teammate(it) => Phrase::about(it, "is the chaser, and on your team"),
            Some(it) => Phrase::about(it, "is the chaser. Keep away!"),
            None => Phrase::plain(SPEC.summary),
        }
    }

    fn badge(&self, state: &State, player: &Player) -> (Option<Icon>, String) {
        let is_it = state.it() == Some(player.id);
        (is_it.then_some(Icon::Flame), SPEC.rules.scoring.show(player.tally.score))
    }
}

/// Counts a tick against the player at `it`, and passes "it" on to a runner whom they touch.
fn chase(
    round: &mut Round,
    players: &mut [Player],
    it: usize,
    frame: &Frame,
    signals: &mut Signals<Signal>,
) {
    for (at, player) in players.iter_mut().enumerate() {
        // A player who is away cannot be tagged, so their time runs too, or dropping out would win.
        if at == it || frame.is_away(player.id) && player.team.is_none() {
            player.tally.score = player.tally.score.saturating_add(1);
        }
    }
    let it = &players[it];
    let claim = frame.input(it.id).claim();
    let is_caught = |runner: &&Player| {
        let is_near = (runner.body.position - it.body.position).length() <= CLAIM_REACH;
        let is_claimed = claim != 0 && claim == runner.id.0 && is_near;
        let is_touched = is_claimed || runner.rect().overlaps(it.rect());
        let is_runner = !runner.sides_with(it) && runner.in_play() && !frame.is_away(runner.id);
        is_touched && is_runner && it.in_play()
    };
    if let Some(runner) = players.iter().find(is_caught) {
        round.it = Some(runner.id);
        round.frozen_until = frame.tick.saturating_add(FROZEN_TICKS);
        round.last_tag = Some((it.id, frame.tick));
        signals.emit(Signal::Tagged { by: it.id, player: runner.id });
        signals.highlight();
    }
}
