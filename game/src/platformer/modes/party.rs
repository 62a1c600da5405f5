//! Party: games of the other modes, each chosen by a vote and played for a crown.

use ledgehop_core::{Frame, LoadError, Mode, Rng, Setting, TICKS_PER_SECOND, Tick};
use serde::Serialize;

use super::{brawl, race};
use crate::platformer::game_mode::{
    GameMode, HudSpec, Icon, ModeList, ModeSetup, ModeSpec, Phrase, PlayRules, Scoring, TickContext,
};
use crate::platformer::standings::standings;
use crate::platformer::state::{CustomLevel, PartyState};
use crate::platformer::{Course, Cursor, Results, Round, Signal, Stage, State, match_flow};

const LISTING: Mode = Mode::matches("party", &["arena"]).counting_in();
/// The games in a party.
pub const GAMES: Setting = Setting::number("party-games", 1, 30, 14)
    .for_modes(&[LISTING.name])
    .shown_as("Party length", &[(6, "Short"), (14, "Normal"), (22, "Long")]);
const VOTING_TICKS: Tick = 12 * TICKS_PER_SECOND;
/// The winner of the vote is shown for this long before its level is asked for.
const SHOWING_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
/// If the level has not come after this long, the game is played on the level that is loaded.
const LOADING_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// A tie for the lead is played off in up to this many more games.
const MOST_DECIDERS: u8 = 2;
/// How many games a vote offers.
pub const OFFERS: usize = 3;
/// How many minigames there are for a state that does not say.
const UNSTATED_MINIGAME_COUNT: u8 = 15;
/// The number of the minigame on a custom level.
const CUSTOM_MINIGAME: u8 = u8::MAX;
/// How states and replays say that a custom level is raced on.
const CUSTOM_RACE: u8 = 1;
/// How states and replays say that a custom level is brawled on.
const CUSTOM_BRAWL: u8 = 4;

pub(super) const SPEC: ModeSpec = ModeSpec {
    options: &[GAMES],
    rules: PlayRules { scoring: Scoring::Crowns, ..PlayRules::DEFAULT },
    hud: HudSpec {
        how_to_win: "Vote for a game, and play it. Its winner gets a crown. The most crowns win the party.",
        scores_title: "Crowns",
        prize: Icon::Crown,
        ..HudSpec::DEFAULT
    },
    ..ModeSpec::new(LISTING, "Vote on games, and win crowns", Party::load)
};

/// A mode and a level that a party can vote for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Minigame<'a> {
    /// The mode's name.
    pub mode: &'static str,
    /// The level's name. If the level is not built in, the name may hold any text.
    pub level: &'a str,
    /// False for a player's own level, on which the party was opened.
    #[serde(skip)]
    pub is_built_in: bool,
}

struct Party {
    /// The mode that this level is for.
    inner: Box<dyn GameMode>,
    all_modes: ModeList,
    /// This level, if it is not built in.
    custom_level: Option<CustomLevel>,
}

impl GameMode for Party {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    fn inner(&self) -> Option<&dyn GameMode> {
        Some(&*self.inner)
    }

    fn start(&self, state: &mut State, _: u64) {
        state.custom_level.clone_from(&self.custom_level);
        state.minigame_count = Some(minigames(self.all_modes, None).count() as u8);
    }

    fn note_level(&self, state: &mut State) {
        if self.custom_level.is_some() {
            state.custom_level.clone_from(&self.custom_level);
        }
    }

    fn adopt(&self, course: &Course, state: &mut State, tick: Tick) -> bool {
        // A level that comes late may find that traps has begun on the one before.
        let is_awaited = state.round.as_ref().is_some_and(|round| {
            round.stage == Stage::Leaving || (round.stage == Stage::Building && round.number == 1)
        });
        if is_awaited {
            self.start_game(course, state, tick);
        }
        is_awaited
    }

    fn open_match(&self, state: &mut State, frame: &Frame) -> bool {
        state.party =
            Some(PartyState { games: frame.option(GAMES) as u8, ..PartyState::default() });
        self.call_vote(state, frame.tick);
        true
    }

    fn step(&self, cx: &mut TickContext) {
        self.inner.step(cx);
        let Some(round) = &cx.state.round else { return };
        let is_due = round.is_due(cx.tick);
        match round.stage {
            Stage::Voting => vote(is_due, cx),
            Stage::Leaving if is_due => self.start_game(cx.course, cx.state, cx.tick),
            Stage::Leaving if Tick::from(round.elapsed(cx.tick)) == SHOWING_TICKS => {
                self.ask_for_level(cx)
            }
            Stage::Over if is_due && round.is_last && has_another_game(cx.state) => {
                self.call_vote(cx.state, cx.tick)
            }
            _ => {}
        }
    }

    fn end_game(&self, cx: &mut TickContext) -> bool {
        crown(&*self.inner, cx);
        has_another_game(cx.state)
    }

    fn end_match(&self, state: &mut State, _: &mut Results) {
        state.party = None;
    }

    fn caption(&self, state: &State, round: &Round) -> Option<String> {
        let is_one_round = (self as &dyn GameMode).length().most_rounds(round.target) == 1;
        let party = state.party.as_ref().filter(|_| is_one_round)?;
        Some(format!("Game {} of {}", party.game, party.games.max(party.game)))
    }

    fn verdict(&self, state: &State, round: &Round) -> Option<Phrase> {
        let Some(party) = state.party.as_ref().filter(|_| round.is_last) else {
            return self.inner.verdict(state, round);
        };
        Some(match party.winners[..] {
            [] => Phrase::plain("No crown this time"),
            [winner] => Phrase::about(winner, "takes the crown!"),
            _ => Phrase::plain("The crown is shared!"),
        })
    }
}

impl Party {
    fn load(setup: ModeSetup) -> Result<Box<dyn GameMode>, LoadError> {
        let all_modes = setup.all_modes;
        let name = &setup.config.level;
        let has_level = |spec: &&ModeSpec| spec.listing.levels.iter().any(|level| level == name);
        let custom_level = (!all_modes.iter().any(has_level)).then(|| CustomLevel {
            name: name.clone(),
            mode: if setup.course.goals.is_empty() { CUSTOM_BRAWL } else { CUSTOM_RACE },
        });
        let inner = match &custom_level {
            Some(level) => mode_of(level),
            None => {
                let mut offered = all_modes.iter().copied().filter(|spec| spec.in_party.is_some());
                offered.find(has_level).unwrap_or(&brawl::SPEC)
            }
        };
        Ok(Box::new(Self { inner: (inner.load)(setup)?, all_modes, custom_level }))
    }

    fn call_vote(&self, state: &mut State, tick: Tick) {
        let last_mode = chosen_minigame(self.all_modes, state).map(|minigame| minigame.mode);
        let Some(party) = &mut state.party else { return };
        let mut candidates = Vec::from_iter(minigames(self.all_modes, state.custom_level.as_ref()));
        let count = state.minigame_count.unwrap_or(UNSTATED_MINIGAME_COUNT);
        candidates.retain(|&(number, minigame)| {
            (number < count || !minigame.is_built_in) && Some(minigame.mode) != last_mode
        });
        party.game = party.game.saturating_add(1);
        party.offers = pick_offers(candidates, &party.chosen, &mut state.rng);
        let deadline = Some(tick.saturating_add(VOTING_TICKS));
        state.round =
            Some(Round { stage: Stage::Voting, go_at: tick, deadline, ..Round::default() });
        for player in &mut state.players {
            player.cursor = Some(Cursor::on(OFFERS as u8 / 2));
        }
    }

    fn ask_for_level(&self, cx: &mut TickContext) {
        let Some(&number) = cx.state.party.as_ref().and_then(|party| party.chosen.last()) else {
            return;
        };
        match minigames(self.all_modes, None).nth(number.into()) {
            Some((_, minigame)) => cx.signals.change_level(minigame.level),
            None => cx.signals.return_to_chosen_level(),
        }
    }

    fn start_game(&self, course: &Course, state: &mut State, tick: Tick) {
        // A custom level that the host could not bring back is not offered again.
        if chosen_minigame(self.all_modes, state).is_some_and(|minigame| !minigame.is_built_in) {
            state.custom_level.clone_from(&self.custom_level);
        }
        let mode: &dyn GameMode = self;
        match_flow::start_game(mode, course, state, mode.length().target, tick);
    }
}

/// Every minigame that can be offered, with its number, in the order of the numbers.
fn minigames(
    all_modes: ModeList,
    custom_level: Option<&CustomLevel>,
) -> impl Iterator<Item = (u8, Minigame<'_>)> {
    let new = |spec: &ModeSpec, level, is_built_in| Minigame {
        mode: spec.listing.name,
        level,
        is_built_in,
    };
    let built_in = (0..CUSTOM_MINIGAME).map_while(move |number| {
        all_modes.iter().find_map(|spec| {
            let at = spec.in_party.as_ref()?.numbers.iter().position(|&it| it == number)?;
            Some((number, new(spec, spec.listing.levels.get(at)?, true)))
        })
    });
    built_in.chain(custom_level.map(|it| (CUSTOM_MINIGAME, new(mode_of(it), &it.name, false))))
}

pub(crate) fn minigame(all_modes: ModeList, state: &State, number: u8) -> Option<Minigame<'_>> {
    let mut minigames = minigames(all_modes, state.custom_level.as_ref());
    minigames.find(|&(it, _)| it == number).map(|(_, minigame)| minigame)
}

pub(crate) fn chosen_minigame(all_modes: ModeList, state: &State) -> Option<Minigame<'_>> {
    minigame(all_modes, state, *state.party.as_ref()?.chosen.last()?)
}

fn mode_of(level: &CustomLevel) -> &'static ModeSpec {
    if level.mode == CUSTOM_RACE { &race::SPEC } else { &brawl::SPEC }
}

/// Picks at most one minigame of each mode, preferring those that have been `played` least. Among
/// equals, a custom level comes first.
fn pick_offers(mut candidates: Vec<(u8, Minigame)>, played: &[u8], rng: &mut Rng) -> Vec<u8> {
    candidates.sort_by_cached_key(|(number, minigame)| {
        let plays = played.iter().filter(|&chosen| chosen == number).count();
        (plays, minigame.is_built_in, rng.bits())
    });
    let mut offers = Vec::<(u8, Minigame)>::new();
    for (number, minigame) in candidates {
        if offers.len() < OFFERS && offers.iter().all(|(_, offer)| offer.mode != minigame.mode) {
            offers.push((number, minigame));
        }
    }
    offers.into_iter().map(|(number, _)| number).collect()
}

fn vote(is_due: bool, cx: &mut TickContext) {
    let (Some(party), Some(round)) = (&mut cx.state.party, &mut cx.state.round) else { return };
    for player in &mut cx.state.players {
        let Some(cursor) = &mut player.cursor else { continue };
        let presses = cursor.read(cx.frame, player.id);
        if let Some(choice) = presses.choice.filter(|&it| usize::from(it) < party.offers.len()) {
            cursor.choice = choice;
            cursor.is_done = true;
            cx.signals.cue(player.id, Signal::Place);
        } else if presses.step.x != 0 {
            cursor.browse(presses.step.x, party.offers.len(), |_| true);
            cursor.is_done = false;
            cx.signals.cue(player.id, Signal::Point);
        } else if (presses.confirms || presses.step.y < 0) && !cursor.is_done {
            cursor.is_done = true;
            cx.signals.cue(player.id, Signal::Place);
        }
    }
    let voters = cx.state.players.iter().filter(|player| !player.is_idle);
    let cursors =
        Vec::from_iter(voters.filter_map(|it| Some((it.cursor?, cx.frame.is_computer(it.id)))));
    if !is_due && cursors.iter().any(|(cursor, _)| !cursor.is_done) {
        return;
    }
    // People's votes are compared first, so computer players only break a tie.
    let votes = |place: u8| {
        let count = |of_computers| {
            cursors.iter().filter(|it| (it.0.choice, it.1) == (place, of_computers)).count()
        };
        [false, true].map(count)
    };
    let offers = (0..=u8::MAX).zip(&party.offers);
    let winner = offers.max_by_key(|&(place, _)| (votes(place), cx.state.rng.bits()));
    party.chosen.push(winner.map_or(0, |(_, &number)| number));
    round.stage = Stage::Leaving;
    round.go_at = cx.tick;
    round.deadline = Some(cx.tick.saturating_add(SHOWING_TICKS + LOADING_TICKS));
}

/// Crowns whoever has won the game that has just ended. If all did equally well, nobody is crowned.
fn crown(played: &dyn GameMode, cx: &mut TickContext) {
    let standings = standings(played, cx.state);
    let (Some(party), Some(best), Some(worst)) =
        (&mut cx.state.party, standings.first(), standings.last())
    else {
        return;
    };
    let is_won = match standings.len() {
        1 => best.score > 0 || played.rules().scoring == Scoring::LeastTime,
        _ => best.score != worst.score,
    };
    party.winners.clear();
    for player in cx.state.players.iter_mut().filter(|it| is_won && it.tally.score == best.score) {
        player.tally.crowns = player.tally.crowns.saturating_add(party.stakes());
        party.winners.push(player.id);
        cx.signals.emit(Signal::Crowned { player: player.id, crowns: player.tally.crowns });
    }
}

/// Whether another game follows this one.
fn has_another_game(state: &State) -> bool {
    let Some(party) = &state.party else { return false };
    let most = state.players.iter().map(|player| player.tally.crowns).max();
    let leaders = state.players.iter().filter(|player| Some(player.tally.crowns) == most).count();
    let deciders = if leaders > 1 { MOST_DECIDERS } else { 0 };
    party.game < party.games.saturating_add(deciders)
}
