//! Brawl: the last one standing wins the round.

mod ghosts;

use ledgehop_core::physics::{Rect, Surface, TILE, Vec2};
use ledgehop_core::{Mode, Rng, Setting, TICKS_PER_SECOND, Tick};

use crate::platformer::game_mode::{
    Clock, Condition, GameMode, HudSpec, Icon, InParty, Lives, MatchLength, ModeSpec, Phrase,
    PlayRules, RoundEvent, Spawns, Tactic, TickContext,
};
use crate::platformer::ground;
use crate::platformer::{Course, ItemKind, Player, Round, Signal, Stage, State, damage, throwing};

const LEVELS: &[&str] =
    &["stump", "fangs", "turrets", "rafts", "geysers", "pistons", "viaduct", "gorge", "scales"];
const LISTING: Mode = Mode::matches("brawl", LEVELS).touring().counting_in();
/// The rounds that win a brawl.
pub const FIRST_TO: Setting =
    Setting::number("first-to", 1, 20, 5).for_modes(&[LISTING.name]).shown_as("Rounds to win", &[]);
const LENGTH: MatchLength = MatchLength {
    rounds: None,
    round_ticks: Some(29 * TICKS_PER_SECOND),
    ..MatchLength::ONE_ROUND
};
/// This far into a round, lava begins to rise.
const SUDDEN_DEATH_TICKS: u32 = 18 * TICKS_PER_SECOND as u32;
/// The lava fills the level in this long.
const FLOOD_TICKS: u32 = 10 * TICKS_PER_SECOND as u32;
const SUPPLY_TICKS: Tick = 5 * TICKS_PER_SECOND / 2;
const MOST_LOOSE: usize = 3;
const PLACES_TRIED: usize = 64;

pub(super) const SPEC: ModeSpec = ModeSpec {
    options: &[FIRST_TO],
    rules: PlayRules {
        has_damage: true,
        has_quick_rounds: true,
        lives: Lives::OnePerRound,
        spawns: Spawns::Shuffled,
        ..PlayRules::DEFAULT
    },
    length: MatchLength { target_option: Some(FIRST_TO), ..LENGTH },
    in_party: Some(InParty {
        numbers: &[0, 1, 2, 3, 4, 5, 15, 16, 17],
        length: MatchLength { target: 2, ..LENGTH },
    }),
    tactic: Tactic::Fight { climb_at: SUDDEN_DEATH_TICKS },
    hud: HudSpec {
        briefing: "Be the last one standing",
        how_to_win: "Knock the others off the level, or into lava or spikes. The last one standing wins the round.",
        score_label: "Rounds won",
        scores_title: "Rounds won",
        clock: Clock::SecondsUntil(SUDDEN_DEATH_TICKS),
        ..HudSpec::DEFAULT
    },
    ..ModeSpec::new(LISTING, "The last one standing wins", |_| Ok(Box::new(Brawl)))
};

struct Brawl;

impl GameMode for Brawl {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    fn step(&self, cx: &mut TickContext) {
        let TickContext { course, frame, tick, .. } = *cx;
        let is_running = cx.state.is_at(Stage::Running);
        if is_running || (cx.state.round.is_none() && cx.state.has_contact) {
            supply(course, cx.state, tick);
        }
        if is_running && cx.state.players.iter().any(|player| !frame.is_away(player.id)) {
            // Otherwise the round would go on until the lava reached a player who has dropped out.
            knock_out(cx, |player| frame.is_away(player.id));
        }
        if let Some(surface) = self.lava(course, cx.state, tick).filter(|_| is_running) {
            if self.lava(course, cx.state, tick.saturating_sub(1)).is_none() {
                cx.signals.emit(Signal::SuddenDeath);
            }
            knock_out(cx, |player| player.rect().centre().y > surface);
            cx.state.items.retain(|item| item.rect().min.y < surface);
        }
        ghosts::step(cx);
    }

    fn verdict(&self, state: &State, round: &Round) -> Option<Phrase> {
        let Some(survivor) = round.survivor else { return Some(Phrase::plain("Nobody is left!")) };
        Some(match state.player(survivor).and_then(|player| player.team) {
            Some(0) => Phrase::plain("The red team survives!"),
            Some(_) => Phrase::plain("The blue team survives!"),
            None => Phrase::about(survivor, "survives!"),
        })
    }

    fn handle(&self, event: RoundEvent, cx: &mut TickContext) {
        let (RoundEvent::Ended, Some(at)) = (event, survivor(cx.state)) else { return };
        let player = &mut cx.state.players[at];
        player.tally.score = player.tally.score.saturating_add(1);
        cx.state.round.iter_mut().for_each(|round| round.survivor = Some(player.id));
    }

    fn is_decided(&self, state: &State) -> bool {
        let is_won = state.players.len() > 1 && survivor(state).is_some();
        is_won || !state.players.iter().any(Player::in_play)
    }

    fn condition(&self, state: &State, player: &Player, tick: Tick) -> Condition {
        Condition { is_ghost: ghosts::is_ghost(state, player, tick), ..Condition::default() }
    }

    fn lava(&self, course: &Course, state: &State, tick: Tick) -> Option<i32> {
        let is_fought = state.is_at(Stage::Running) || state.is_at(Stage::Over);
        let round = state.round.as_ref().filter(|_| is_fought)?;
        let risen = round.elapsed(tick).checked_sub(SUDDEN_DEATH_TICKS)?.min(FLOOD_TICKS);
        let height = i64::from(course.terrain.bounds().max.y + TILE);
        Some((height * i64::from(FLOOD_TICKS - risen) / i64::from(FLOOD_TICKS)) as i32)
    }

    fn badge(&self, _: &State, player: &Player) -> (Option<Icon>, String) {
        let score = player.tally.score;
        let trophy = (score > 0).then_some(Icon::Trophy);
        (player.hurt_at.map(|_| Icon::Skull).or(trophy), score.to_string())
    }
}

/// The place of a player who is standing, if none of their rivals is.
fn survivor(state: &State) -> Option<usize> {
    let at = state.players.iter().position(Player::in_play)?;
    let mut standing = state.players.iter().filter(|player| player.in_play());
    standing.all(|player| player.sides_with(&state.players[at])).then_some(at)
}

/// Knocks out each standing player for whom `is_out` holds.
fn knock_out(cx: &mut TickContext, is_out: impl Fn(&Player) -> bool) {
    for at in 0..cx.state.players.len() {
        if cx.state.players[at].in_play() && is_out(&cx.state.players[at]) {
            damage::hurt(at, None, cx);
        }
    }
}

/// Puts something to throw on a floor, now and then. Where the ground can break, things come
/// twice as often, and most are bombs.
fn supply(course: &Course, state: &mut State, tick: Tick) {
    let (period, pick): (Tick, fn(&mut Rng) -> ItemKind) = match course.has_breakable_ground {
        true => (SUPPLY_TICKS / 2, ItemKind::mostly_bombs),
        false => (SUPPLY_TICKS, ItemKind::any),
    };
    let loose = state.items.iter().filter(|item| item.thrown.is_none()).count();
    if !state.course_time(tick).is_multiple_of(period) || loose >= MOST_LOOSE {
        return;
    }
    let terrain = course.terrain_now(&state.terrain);
    let size = terrain.bounds().size() / TILE;
    for _ in 0..PLACES_TRIED {
        let column = state.rng.range(0..size.x);
        let row = state.rng.range(1..size.y);
        let feet = Vec2::new(column * TILE + TILE / 2, row * TILE);
        let is_floor = matches!(terrain.cell(column, row), Some(Surface::Solid | Surface::OneWay));
        if is_floor && ground::has_room(terrain, Rect::standing(feet, Vec2::new(TILE, TILE))) {
            let kind = pick(&mut state.rng);
            throwing::put(state, kind, feet, tick);
            return;
        }
    }
}
