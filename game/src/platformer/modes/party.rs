//! A party: games of different modes, each chosen by a vote and played for a crown.

use ledgehop_core::{Frame, Rng, Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::levels::CustomLevel;
use crate::platformer::options::GAMES;
use crate::platformer::{Cursor, Kind, Minigame, Party, Platformer, Round, Signal, Stage, State};

/// The rounds that win a brawl in a party.
const FIRST_TO: u32 = 2;
const VOTING_TICKS: Tick = 12 * TICKS_PER_SECOND;
/// The winner of the vote is shown for this long, and then its level has as long as it could need.
const SHOWING_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
const LOADING_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// A tie for the lead is played off in up to this many more games.
const MOST_DECIDERS: u8 = 2;
const OFFERS: usize = 3;

impl Party {
    /// The crowns that this game is for. The last of several is for two, so that more can still win.
    pub fn stakes(&self) -> u8 {
        if self.game == self.games && self.games > 2 { 2 } else { 1 }
    }
}

impl State {
    /// The one that a [`Party`] means by `number`.
    pub fn minigame(&self, number: u8) -> Option<Minigame<'_>> {
        minigames(self.custom_level.as_ref())
            .find(|&(it, _)| it == number)
            .map(|(_, minigame)| minigame)
    }

    /// What the party's last vote chose.
    pub fn chosen_minigame(&self) -> Option<Minigame<'_>> {
        self.minigame(*self.party.as_ref()?.chosen.last()?)
    }
}

/// Each with its number.
fn minigames(custom_level: Option<&CustomLevel>) -> impl Iterator<Item = (u8, Minigame<'_>)> {
    let own = custom_level.map(|level| (CustomLevel::NUMBER, level.minigame()));
    Minigame::built_in().zip(0..).map(|(minigame, number)| (number, minigame)).chain(own)
}

pub(super) fn start(state: &mut State, frame: &Frame) {
    state.party = Some(Party { games: frame.option(GAMES) as u8, ..Party::default() });
    call_vote(state, frame.tick);
}

pub(super) fn call_vote(state: &mut State, tick: Tick) {
    let last = state.chosen_minigame().map(|minigame| minigame.kind);
    let Some(party) = &mut state.party else { return };
    party.game = party.game.saturating_add(1);
    party.offers = offers(party, last, state.custom_level.as_ref(), &mut state.rng);
    let deadline = Some(tick.saturating_add(VOTING_TICKS));
    state.round = Some(Round { stage: Stage::Voting, go_at: tick, deadline, ..Round::default() });
    for player in &mut state.players {
        player.cursor = Some(Cursor::on(OFFERS as u8 / 2));
    }
}

/// One level for each mode but the last one played, and of those one that has been played least.
/// Among equals, someone's own comes first.
fn offers(party: &Party, last: Option<Kind>, own: Option<&CustomLevel>, rng: &mut Rng) -> Vec<u8> {
    let mut minigames = Vec::from_iter(minigames(own).filter(|(_, it)| Some(it.kind) != last));
    minigames.sort_by_cached_key(|(number, minigame)| {
        let plays = party.chosen.iter().filter(|&chosen| chosen == number).count();
        (plays, minigame.is_built_in, rng.bits())
    });
    let mut offers = Vec::<(u8, Minigame)>::new();
    for (number, minigame) in minigames {
        if offers.len() < OFFERS && offers.iter().all(|(_, offer)| offer.kind != minigame.kind) {
            offers.push((number, minigame));
        }
    }
    offers.into_iter().map(|(number, _)| number).collect()
}

pub(super) fn vote(state: &mut State, frame: &Frame, is_due: bool, signals: &mut Signals<Signal>) {
    let (Some(party), Some(round)) = (&mut state.party, &mut state.round) else { return };
    for player in &mut state.players {
        let Some(cursor) = &mut player.cursor else { continue };
        let presses = cursor.read(frame.input(player.id));
        if presses.step.x != 0 {
            cursor.browse(presses.step.x, party.offers.len(), |_| true);
            cursor.is_done = false;
            signals.cue(player.id, Signal::Point);
        } else if (presses.confirms || presses.step.y < 0) && !cursor.is_done {
            cursor.is_done = true;
            signals.cue(player.id, Signal::Place);
        }
    }
    let voters = state.players.iter().filter(|player| !player.is_idle);
    let cursors = Vec::from_iter(voters.filter_map(|player| player.cursor));
    if !is_due && cursors.iter().any(|cursor| !cursor.is_done) {
        return;
    }
    let votes = |place: u8| cursors.iter().filter(|cursor| cursor.choice == place).count();
    let offers = (0..=u8::MAX).zip(&party.offers);
    let winner = offers.max_by_key(|&(place, _)| (votes(place), state.rng.bits()));
    party.chosen.push(winner.map_or(0, |(_, &number)| number));
    round.stage = Stage::Leaving;
    round.go_at = frame.tick;
    round.deadline = Some(frame.tick.saturating_add(SHOWING_TICKS + LOADING_TICKS));
}

pub(super) fn leave(state: &State, tick: Tick, signals: &mut Signals<Signal>) {
    let is_time =
        state.round.as_ref().is_some_and(|it| Tick::from(it.elapsed(tick)) == SHOWING_TICKS);
    let chosen = state.party.as_ref().and_then(|party| party.chosen.last());
    let Some(&number) = chosen.filter(|_| is_time) else { return };
    match Minigame::built_in().nth(number.into()) {
        Some(minigame) => signals.change_level(minigame.level),
        None => signals.return_to_chosen_level(),
    }
}

pub(super) fn arrive(game: &Platformer, state: &mut State, tick: Tick) {
    // A level that the host could not bring back is not offered again.
    if state.chosen_minigame().is_some_and(|minigame| !minigame.is_built_in) {
        state.custom_level.clone_from(&game.custom_level);
    }
    game.start_game(state, FIRST_TO, tick);
}

/// Crowns whoever has won the game that has just ended. Nobody has, if all have done as well.
pub(super) fn crown(game: &Platformer, state: &mut State, signals: &mut Signals<Signal>) {
    let standings = game.standings(state);
    let (Some(party), Some(best), Some(worst)) =
        (&mut state.party, standings.first(), standings.last())
    else {
        return;
    };
    let is_won = match standings.len() {
        1 => best.score > 0 || game.kind == Kind::Tag,
        _ => best.score != worst.score,
    };
    party.winners.clear();
    for player in state.players.iter_mut().filter(|it| is_won && it.tally.score == best.score) {
        player.tally.crowns = player.tally.crowns.saturating_add(party.stakes());
        party.winners.push(player.id);
        signals.emit(Signal::Crowned { player: player.id, crowns: player.tally.crowns });
    }
}

/// Whether another game follows this one.
pub(super) fn goes_on(state: &State) -> bool {
    let Some(party) = &state.party else { return false };
    let most = state.players.iter().map(|player| player.tally.crowns).max();
    let leaders = state.players.iter().filter(|player| Some(player.tally.crowns) == most).count();
    let deciders = if leaders > 1 { MOST_DECIDERS } else { 0 };
    party.game < party.games.saturating_add(deciders)
}
