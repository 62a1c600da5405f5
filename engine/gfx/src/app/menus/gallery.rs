//! Choosing a mode and a level from their pictures. Nothing changes until one is chosen.

use ledgehop_core::{Command, Mode, Phase, Rules};

use super::context::Context;
use super::page::{Action, Next, Page, Purpose};
use crate::Color;
use crate::app::couch::places;
use crate::app::launch::Place;
use crate::app::titles::titled;

const IN_TURN: &str = "Each in turn";

/// What is being played, or would be.
struct Current {
    rules: Rules,
    mode: Mode,
    /// `None` while they are played in turn.
    level: Option<String>,
}

/// A game that has only one mode goes by its own name.
fn name_of(rules: &Rules, mode: Mode) -> &'static str {
    if rules.modes().len() == 1 { rules.name() } else { mode.name }
}

impl Context<'_, '_> {
    fn current(&mut self, purpose: Purpose) -> Current {
        let (rules, mode, level) = match purpose {
            Purpose::Setup => {
                (self.launch.rules, self.launch.room.mode.clone(), self.launch.room.level.clone())
            }
            Purpose::NewRoom => {
                let room = &self.drafts.new_room;
                let rules =
                    self.games.iter().find(|rules| Some(rules.name()) == room.game.as_deref());
                (*rules.unwrap_or(&self.games[0]), room.mode.clone(), room.level.clone())
            }
            Purpose::Room | Purpose::Vote => {
                let status = self.whereabouts().0.status().clone();
                let level = Some(status.level).filter(|_| !status.tours);
                (self.rules().unwrap_or(self.games[0]), Some(status.mode), level)
            }
        };
        let modes = rules.modes();
        let mode = *modes.iter().find(|it| Some(it.name) == mode.as_deref()).unwrap_or(&modes[0]);
        let first = mode.levels.first().filter(|_| !mode.tours).map(|&level| level.into());
        Current { rules, mode, level: level.or(first) }
    }

    /// The mode's own, and any file that the room has besides.
    fn levels_of(&mut self, purpose: Purpose, mode: Mode) -> Vec<String> {
        let mut levels = Vec::from_iter(mode.levels.iter().map(|&level| level.to_owned()));
        if matches!(purpose, Purpose::Room | Purpose::Vote) && self.current(purpose).mode == mode {
            levels = self.whereabouts().0.status().levels.clone();
        }
        levels
    }

    /// The rows that lead here, where there is anything to choose. Gives the mode.
    pub(super) fn offer_mode_and_level(&mut self, purpose: Purpose) -> Mode {
        let Current { rules, mode, level } = self.current(purpose);
        if self.modes_for(purpose).len() > 1
            && self.list.link("Mode", &titled(name_of(&rules, mode)))
        {
            self.next = Some(Next::Open(Page::Modes(purpose)));
        }
        let shown =
            level.map_or(IN_TURN.into(), |it| titled(it.rsplit(['/', '\\']).next().unwrap_or(&it)));
        if self.levels_of(purpose, mode).len() > 1 && self.list.link("Level", &shown) {
            self.next = Some(Next::Open(Page::Levels(purpose, mode.name)));
        }
        mode
    }

    /// A vote cannot change the game.
    fn modes_for(&mut self, purpose: Purpose) -> Vec<(Rules, Mode)> {
        let played = self.current(purpose).rules.name();
        let games =
            self.games.iter().filter(|rules| purpose != Purpose::Vote || rules.name() == played);
        games.flat_map(|&rules| rules.modes().iter().map(move |&mode| (rules, mode))).collect()
    }

    /// A button for `name`, with its card if it has one. `line` stands in for the card's own.
    fn card(&mut self, label: &str, name: &str, line: Option<&str>, is_current: bool) -> bool {
        if is_current {
            self.list.start_here();
        }
        match self.program.cards.iter().zip(self.pictures).find(|(card, _)| card.name == name) {
            Some((card, picture)) => self.list.card(label, picture, line.unwrap_or(card.line)),
            None => self.list.entry(label, line.unwrap_or_default()),
        }
    }

    fn warn_of_match(&mut self, purpose: Purpose) {
        if purpose == Purpose::Room && self.whereabouts().0.status().phase == Phase::Playing {
            self.list.note("Choosing one ends the match for everyone.", Color::GOLD);
        }
    }

    pub(super) fn modes(&mut self, purpose: Purpose) -> &'static str {
        let current = self.current(purpose);
        self.warn_of_match(purpose);
        let has_company =
            self.whereabouts().0.members().filter(|member| !member.computer).count() > 1;
        for (rules, mode) in self.modes_for(purpose) {
            let name = name_of(&rules, mode);
            let is_same_game = rules.name() == current.rules.name();
            let parts = purpose == Purpose::Room && !is_same_game && has_company;
            let line = parts.then_some("Leaves this room, to play offline");
            if self.card(&titled(name), name, line, is_same_game && mode == current.mode) {
                self.choose_mode(purpose, rules, mode, has_company);
            }
        }
        "Mode"
    }

    fn choose_mode(&mut self, purpose: Purpose, rules: Rules, mode: Mode, has_company: bool) {
        let is_same_game = rules.name() == self.current(purpose).rules.name();
        let has_levels = mode.levels.len() > 1;
        self.next = Some(if has_levels {
            Next::Open(Page::Levels(purpose, mode.name))
        } else {
            Next::Chosen
        });
        match purpose {
            Purpose::Setup => self.set_up(rules, mode),
            Purpose::NewRoom => {
                let room = &mut self.drafts.new_room;
                room.game = Some(rules.name().into());
                room.mode = Some(mode.name.into());
                room.level = None;
            }
            Purpose::Vote => self.choose(purpose, Command::Mode(mode.name.into())),
            Purpose::Room if is_same_game && has_levels => {}
            Purpose::Room if is_same_game => self.choose(purpose, Command::Mode(mode.name.into())),
            // A room keeps its game, so another takes a new room.
            Purpose::Room => {
                self.launch.players =
                    self.client.as_ref().map_or(1, |it| places(it.session()).len().max(1));
                self.set_up(rules, mode);
                if has_company || matches!(self.launch.place, Place::Remote(_)) {
                    self.launch.place = Place::Offline;
                }
                self.next = Some(Next::Act(Action::Launch));
            }
        }
    }

    fn set_up(&mut self, rules: Rules, mode: Mode) {
        let launch = &mut *self.launch;
        if launch.rules.name() != rules.name() {
            launch.room.options.clear();
        }
        // One person alone needs someone to play a match against.
        if mode.has_matches
            && launch.players <= 1
            && launch.room.mode.is_none()
            && self.program.has_computers(&rules)
        {
            launch.room.computers = launch.room.computers.max(3);
        }
        launch.rules = rules;
        launch.room.mode = Some(mode.name.into());
        launch.room.level = None;
    }

    fn choose(&mut self, purpose: Purpose, command: Command) {
        self.command(if purpose == Purpose::Vote {
            Command::Propose(Box::new(command))
        } else {
            command
        });
        self.next = Some(Next::Close);
    }

    pub(super) fn levels(&mut self, purpose: Purpose, mode: &'static str) -> &'static str {
        let current = self.current(purpose);
        let Some(&mode) = current.rules.modes().iter().find(|it| it.name == mode) else {
            return "Level";
        };
        let is_played =
            |level: Option<&str>| mode == current.mode && current.level.as_deref() == level;
        self.warn_of_match(purpose);
        if mode.tours
            && self.card(IN_TURN, mode.name, Some("Another level for every round"), is_played(None))
        {
            self.choose_level(purpose, mode, None);
        }
        for level in self.levels_of(purpose, mode) {
            if self.card(&titled(&level), &level, None, is_played(Some(&level))) {
                self.choose_level(purpose, mode, Some(level));
            }
        }
        "Level"
    }

    fn choose_level(&mut self, purpose: Purpose, mode: Mode, level: Option<String>) {
        self.next = Some(Next::Chosen);
        let to_mode = Command::Mode(mode.name.into());
        match (purpose, level) {
            (Purpose::Setup, level) => self.launch.room.level = level,
            (Purpose::NewRoom, level) => self.drafts.new_room.level = level,
            (_, None) => self.choose(purpose, to_mode),
            (_, Some(level)) => {
                if self.current(purpose).mode != mode {
                    self.command(to_mode);
                }
                self.choose(purpose, Command::Level(level));
            }
        }
    }
}
