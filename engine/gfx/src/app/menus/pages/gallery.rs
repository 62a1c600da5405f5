//! Choosing a mode and a level from their pictures. Nothing changes until one is chosen.

use ledgehop_core::{Command, Mode, Phase, Rules};

use crate::app::couch::places;
use crate::app::destination::Place;
use crate::app::menus::context::Context;
use crate::app::menus::navigation::{Action, Next, PageId, Purpose};
use crate::titles::titled;
use crate::{Color, Ui};

const IN_TURN: &str = "Each in turn";

/// What is being played, or would be.
struct Selection {
    rules: Rules,
    mode: Mode,
    /// `None` while the levels are played in turn.
    level: Option<String>,
}

/// A game that has only one mode goes by its own name.
fn name_of(rules: &Rules, mode: Mode) -> &'static str {
    if rules.modes().len() == 1 { rules.name() } else { mode.name }
}

fn current(purpose: Purpose, cx: &Context) -> Selection {
    let (rules, mode, level) = match purpose {
        Purpose::Setup => {
            (cx.launch.rules, cx.launch.room.mode.clone(), cx.launch.room.level.clone())
        }
        Purpose::NewRoom => {
            let room = &cx.launch.new_room;
            let rules = cx.program.view_setup(room.game.as_deref().unwrap_or_default()).rules;
            (rules, room.mode.clone(), room.level.clone())
        }
        Purpose::Room | Purpose::Vote => {
            let status = cx.room.snapshot().status().clone();
            let level = Some(status.level).filter(|_| !status.tours);
            (cx.room.rules().unwrap_or(cx.program.games[0]), Some(status.mode), level)
        }
    };
    let modes = rules.modes();
    let mode = *modes.iter().find(|it| Some(it.name) == mode.as_deref()).unwrap_or(&modes[0]);
    let first = mode.levels.first().filter(|_| !mode.tours).map(|&level| level.into());
    Selection { rules, mode, level: level.or(first) }
}

/// The mode's own levels, and any file that the room has besides.
fn levels_of(purpose: Purpose, mode: Mode, cx: &Context) -> Vec<String> {
    let mut levels = Vec::from_iter(mode.levels.iter().map(|&level| level.to_owned()));
    if matches!(purpose, Purpose::Room | Purpose::Vote) && current(purpose, cx).mode == mode {
        levels = cx.room.snapshot().status().levels.clone();
    }
    levels
}

/// Adds the rows that lead to the pages of modes and levels, if there are several. Gives the mode.
pub(super) fn mode_and_level(purpose: Purpose, ui: Ui, cx: &mut Context) -> Mode {
    let Selection { rules, mode, level } = current(purpose, cx);
    if modes_for(purpose, cx).len() > 1
        && ui.submenu("Mode", &ui.hud.translate(&titled(name_of(&rules, mode))))
    {
        cx.nav.go(Next::Open(PageId::Modes(purpose)));
    }
    let shown =
        level.map_or(IN_TURN.into(), |it| titled(it.rsplit(['/', '\\']).next().unwrap_or(&it)));
    if levels_of(purpose, mode, cx).len() > 1 && ui.submenu("Level", &ui.hud.translate(&shown)) {
        cx.nav.go(Next::Open(PageId::Levels(purpose, mode.name)));
    }
    mode
}

/// Another game takes a new room, which neither a vote nor a controller can make.
fn modes_for(purpose: Purpose, cx: &Context) -> Vec<(Rules, Mode)> {
    let game = current(purpose, cx).rules.name();
    let games = cx.program.games.iter().filter(|rules| {
        purpose != Purpose::Vote && !cx.room.is_controller() || rules.name() == game
    });
    games.flat_map(|&rules| rules.modes().iter().map(move |&mode| (rules, mode))).collect()
}

/// A button for `name`, with its card if it has one. `line` stands in for the card's own.
fn card(
    label: &str,
    name: &str,
    line: Option<&str>,
    is_current: bool,
    ui: Ui,
    cx: &Context,
) -> bool {
    if is_current && ui.has_just_opened() {
        ui.focus_next_row();
    }
    match cx.program.cards.iter().zip(cx.pictures).find(|(card, _)| card.name == name) {
        Some((card, picture)) => {
            ui.card(&ui.hud.translate(label), picture, &ui.hud.translate(line.unwrap_or(card.line)))
        }
        None => ui.entry(&ui.hud.translate(label), &ui.hud.translate(line.unwrap_or_default())),
    }
}

fn warn_of_match(purpose: Purpose, ui: Ui, cx: &Context) {
    if purpose == Purpose::Room && cx.room.snapshot().status().phase == Phase::Playing {
        ui.phrase("Choosing one ends the match for everyone.", Color::GOLD);
    }
}

pub(super) fn modes(purpose: Purpose, ui: Ui, cx: &mut Context) -> &'static str {
    let played = current(purpose, cx);
    warn_of_match(purpose, ui, cx);
    let has_company = cx.room.snapshot().members().filter(|member| !member.computer).count() > 1;
    for (rules, mode) in modes_for(purpose, cx) {
        let name = name_of(&rules, mode);
        let is_same_game = rules.name() == played.rules.name();
        let leaves_room = purpose == Purpose::Room && !is_same_game && has_company;
        let line = leaves_room.then_some("Leaves this room, to play offline");
        if card(&titled(name), name, line, is_same_game && mode == played.mode, ui, cx) {
            choose_mode(purpose, rules, mode, has_company, cx);
        }
    }
    "Mode"
}

fn choose_mode(purpose: Purpose, rules: Rules, mode: Mode, has_company: bool, cx: &mut Context) {
    let is_same_game = rules.name() == current(purpose, cx).rules.name();
    let has_levels = mode.levels.len() > 1;
    let levels = Next::Open(PageId::Levels(purpose, mode.name));
    cx.nav.go(if has_levels { levels } else { Next::Chosen });
    match purpose {
        Purpose::Setup => set_up(rules, mode, cx),
        Purpose::NewRoom => {
            let room = &mut cx.launch.new_room;
            room.game = Some(rules.name().into());
            room.mode = Some(mode.name.into());
            room.level = None;
        }
        Purpose::Vote => choose(purpose, Command::Mode(mode.name.into()), cx),
        Purpose::Room if is_same_game && has_levels => {}
        Purpose::Room if is_same_game => choose(purpose, Command::Mode(mode.name.into()), cx),
        // A room keeps its game, so another takes a new room.
        Purpose::Room => {
            cx.launch.destination.players =
                cx.room.session().map_or(1, |it| places(it).len().max(1));
            set_up(rules, mode, cx);
            if has_company || matches!(cx.launch.destination.place, Place::Remote(_)) {
                cx.launch.destination.place = Place::Offline;
            }
            cx.nav.go(Next::Act(Action::Launch(None)));
        }
    }
}

fn set_up(rules: Rules, mode: Mode, cx: &mut Context) {
    let launch = &mut *cx.launch;
    if launch.rules.name() != rules.name() {
        launch.room.options.clear();
    }
    // One person alone needs someone to play a match against.
    if mode.has_matches
        && launch.destination.players <= 1
        && launch.room.mode.is_none()
        && cx.program.has_computers(&rules)
    {
        launch.room.computers = launch.room.computers.max(3);
    }
    launch.rules = rules;
    launch.room.mode = Some(mode.name.into());
    launch.room.level = None;
}

fn choose(purpose: Purpose, command: Command, cx: &mut Context) {
    let is_vote = purpose == Purpose::Vote;
    cx.room.command(if is_vote { Command::Propose(Box::new(command)) } else { command });
    cx.nav.go(Next::Close);
}

pub(super) fn levels(
    purpose: Purpose,
    mode: &'static str,
    ui: Ui,
    cx: &mut Context,
) -> &'static str {
    let played = current(purpose, cx);
    let Some(&mode) = played.rules.modes().iter().find(|it| it.name == mode) else {
        return "Level";
    };
    let is_played = |level: Option<&str>| mode == played.mode && played.level.as_deref() == level;
    warn_of_match(purpose, ui, cx);
    if mode.tours
        && card(IN_TURN, mode.name, Some("Another level for every round"), is_played(None), ui, cx)
    {
        choose_level(purpose, mode, None, cx);
    }
    for level in levels_of(purpose, mode, cx) {
        if card(&titled(&level), &level, None, is_played(Some(&level)), ui, cx) {
            choose_level(purpose, mode, Some(level), cx);
        }
    }
    "Level"
}

fn choose_level(purpose: Purpose, mode: Mode, level: Option<String>, cx: &mut Context) {
    cx.nav.go(Next::Chosen);
    let to_mode = Command::Mode(mode.name.into());
    match (purpose, level) {
        (Purpose::Setup, level) => cx.launch.room.level = level,
        (Purpose::NewRoom, level) => cx.launch.new_room.level = level,
        (_, None) => choose(purpose, to_mode, cx),
        (_, Some(level)) => {
            if current(purpose, cx).mode != mode {
                cx.room.command(to_mode);
            }
            choose(purpose, Command::Level(level), cx);
        }
    }
}
