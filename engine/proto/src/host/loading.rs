//! How the host changes its level: choosing one, having it loaded, and entering it.

use ledgehop_sim::rules::definition;
use ledgehop_sim::{Content, LoadError, Mode, Seconds, limits, printable, text};

use super::Host;
use super::bans::Authority;
use super::commands::refused;
use super::event::RoomEvent;
use super::levels::{Asker, Loading, Waiting};
use super::output::Output;
use super::setup::{Brought, LevelJob, Setup, short_name};
use crate::{Refusal, RefusalCode};

impl Host {
    pub(super) fn choose_mode(&mut self, asker: Asker, name: &str) -> Result<(), Refusal> {
        let mode = definition(&self.rules).mode(Some(name)).or_else(refused)?;
        let source = self.ticker.setup().source.clone();
        let own_level = source.filter(|source| self.levels.is_own(&self.rules, source));
        let why = Loading::Chosen { by: Some(asker), is_named: own_level.is_some() };
        self.load(why, mode, own_level, None);
        Ok(())
    }

    pub(super) fn choose_level(&mut self, asker: Asker, name: String) -> Result<(), Refusal> {
        let mode = self.ticker.setup().mode;
        let source = match self.listed_level(&name) {
            Err(_) if asker.authority() == Authority::Operator => name,
            // A client may only pick from the list. It must never name a path on the server.
            listed => listed?,
        };
        self.load(Loading::Chosen { by: Some(asker), is_named: true }, mode, Some(source), None);
        Ok(())
    }

    pub(super) fn bring_level(
        &mut self,
        asker: Asker,
        mode: &str,
        name: &str,
        file: Vec<u8>,
    ) -> Result<(), Refusal> {
        let is_their_room = asker.client().is_none_or(|id| self.roster.is_owner(id));
        if !is_their_room && !self.settings.allows_levels {
            let message = "this server takes no levels from players; it needs --allow-levels";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        text::check_length("a level's name", name, limits::NAME_CHARS).or_else(refused)?;
        let mode = definition(&self.rules).mode(Some(mode)).or_else(refused)?;
        let brought = Some(Brought { name: printable(name), file });
        let job = LevelJob { rules: self.rules, mode, source: None, content: None, brought };
        self.begin_loading(Loading::Chosen { by: Some(asker), is_named: true }, job);
        Ok(())
    }

    /// What the level on the room's list that is called `name` is read by.
    pub(super) fn listed_level(&self, name: &str) -> Result<String, Refusal> {
        let mode = self.ticker.setup().mode;
        self.levels.find(mode, name).ok_or_else(|| {
            let names = self.levels.names(mode).join(", ");
            Refusal::bad_request(format!("choose a level from {names}"))
        })
    }

    /// Takes a level that was read again because it was saved. If it is broken, the old one stays.
    pub fn reload(&mut self, source: String, read: Result<Content, String>) {
        if self.levels.is_loading() {
            return self.levels.hold_save(source, read);
        }
        let setup = self.ticker.setup();
        if setup.source.as_ref() != Some(&source) {
            return;
        }
        match read {
            Ok(content) if content.parts == setup.config.parts => self.note_reload(&source, Ok(())),
            Ok(content) => {
                self.load(Loading::Saved(source.clone()), setup.mode, Some(source), Some(content));
            }
            Err(error) => self.note_reload(&source, Err(error)),
        }
    }

    pub(super) fn load(
        &mut self,
        why: Loading,
        mode: Mode,
        source: Option<String>,
        content: Option<Content>,
    ) {
        self.begin_loading(
            why,
            LevelJob { rules: self.rules, mode, source, content, brought: None },
        );
    }

    pub(super) fn begin_loading(&mut self, why: Loading, job: LevelJob) {
        self.levels.begin(why);
        self.outputs.push_back(Output::Load(Box::new(job)));
    }

    /// Takes the result of an [`Output::Load`].
    pub fn take_level(&mut self, now: Seconds, loaded: Result<Setup, LoadError>) {
        self.note_time(now);
        let loaded = loaded.map_err(|error| error.to_string());
        let loading = self.levels.finish();
        let was_going_home = matches!(loading, Some(Loading::Home));
        match loading {
            Some(Loading::Chosen { by: asker, is_named }) => {
                let result = loaded.map(|setup| self.enter_chosen(setup));
                if result.is_ok() {
                    self.levels.is_named = is_named;
                }
                if result.is_ok() && asker.is_some_and(|it| it.authority() == Authority::Operator) {
                    self.home.settle_on(self.ticker.setup(), is_named);
                }
                if let Some(asker) = asker {
                    self.answer(asker, result.or_else(refused));
                }
            }
            Some(Loading::Home) => match loaded {
                Ok(setup) => self.enter_chosen(setup),
                Err(why) => tracing::warn!("the room keeps its level: {}", printable(&why)),
            },
            Some(Loading::Onward) => match loaded {
                Ok(setup) => {
                    self.enter(setup, true);
                    self.watch_level();
                }
                Err(why) => tracing::warn!("the room keeps its level: {}", printable(&why)),
            },
            Some(Loading::Saved(source)) => {
                let result = loaded.map(|setup| self.enter(setup, true));
                self.note_reload(&source, result);
            }
            None => {}
        }
        while let Some(waiting) = self.levels.release() {
            match waiting {
                Waiting::Command(asker, command) => self.take_command(asker, command),
                Waiting::Plain { client, ticket, request } => {
                    self.receive_plain(self.now, client, ticket, request);
                }
                Waiting::Save { source, read } => self.reload(source, read),
            }
        }
        // Whoever chose the level may have left while it loaded.
        if !was_going_home && !self.roster.has_people() {
            self.go_home();
        }
    }

    fn enter_chosen(&mut self, setup: Setup) {
        self.levels.departure = None;
        if let Some(source) = &setup.source {
            self.levels.add(setup.mode, source);
        }
        self.enter(setup, false);
        self.watch_level();
    }

    fn enter(&mut self, setup: Setup, carry_on: bool) {
        let carried_on = self.ticker.enter(setup, carry_on);
        self.current_match.set_level_error(None);
        self.state_objection();
        self.emit(RoomEvent::SetupChanged { info: self.ticker.info().clone(), is_loaded: true });
        if !carried_on {
            self.restart();
        }
    }

    pub(super) fn state_objection(&mut self) {
        let objection = self.game().objection().map(|why| printable(&why));
        if let Some(why) = &objection {
            tracing::warn!("{why}");
        }
        self.current_match.set_objection(objection);
    }

    fn note_reload(&mut self, source: &str, result: Result<(), String>) {
        let Err(error) = result else {
            tracing::info!("the level was reloaded");
            return self.current_match.set_level_error(None);
        };
        let mut error = printable(&error);
        tracing::warn!("the level was not reloaded: {error}");
        let folder = source.strip_suffix(short_name(source)).unwrap_or_default();
        if !folder.is_empty() {
            error = error.replace(folder, "");
        }
        self.current_match.set_level_error(Some(error));
    }
}
