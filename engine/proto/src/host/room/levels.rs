//! The level that is being played, the levels that may be chosen, and loading the next.

use ledgehop_sim::rules::LevelChange;
use ledgehop_sim::setup::{LevelJob, Setup};
use ledgehop_sim::text::short_name;
use ledgehop_sim::{ClientId, Content, LoadError, Mode, RoomStatus, printable};

use super::bans::Authority;
use super::held::Asker;
use crate::host::event::{RoomEvent, RoomEvents};
use crate::host::output::Output;
use crate::{Refusal, RoomSettings};

/// Why a level is being loaded.
pub(super) enum LoadReason {
    Chosen {
        /// Whoever chose the level, while they can be answered.
        by: Option<Asker>,
        /// False if they chose only a mode.
        is_named: bool,
    },
    /// The file with this path was saved.
    Saved(String),
    /// The room has emptied, and is going back to its defaults.
    Defaults,
    /// The rules have asked for the level.
    Rules,
}

/// What an emptied room goes back to: its first level, or the last that the operator chose.
struct DefaultLevel {
    mode: Mode,
    source: Option<String>,
    is_named: bool,
}

impl DefaultLevel {
    fn of(level: &Setup, is_named: bool) -> Self {
        Self { mode: level.mode, source: level.source.clone(), is_named }
    }
}

pub(super) struct Levels {
    current: Setup,
    /// The level that a person chose, which the rules may have moved on from.
    chosen: Setup,
    /// Whether that person named the level, and so wants to stay on it.
    is_named: bool,
    default: DefaultLevel,
    /// The level that the operator named, which stays on the list in every mode.
    operators_level: Option<String>,
    loading: Option<LoadReason>,
    /// Why the level's last save was not loaded.
    error: Option<String>,
    /// Why no match can be played on the current level.
    objection: Option<String>,
}

impl Levels {
    /// `settings` are the operator's, and have been checked.
    pub(super) fn new(
        current: Setup,
        chosen: Setup,
        is_named: bool,
        settings: &RoomSettings,
    ) -> Self {
        let mode = current.rules.mode(settings.mode.as_deref()).unwrap_or(current.mode);
        let source = settings.level.clone().or(mode.levels.first().map(|&name| name.into()));
        let chosen_file = chosen.source.clone().filter(|it| !chosen.rules.lists_level(it));
        Self {
            operators_level: chosen_file.or(settings.level.clone()),
            objection: objection_to(&current),
            default: DefaultLevel { mode, source, is_named: settings.level.is_some() },
            current,
            chosen,
            is_named,
            loading: None,
            error: None,
        }
    }

    pub(super) fn current(&self) -> &Setup {
        &self.current
    }

    pub(super) fn default_mode(&self) -> Mode {
        self.default.mode
    }

    pub(super) fn objection(&self) -> Option<&String> {
        self.objection.as_ref()
    }

    /// The level that a person chose, if the rules have moved on from it.
    pub(super) fn left_behind(&self) -> Option<&Setup> {
        (!self.current.is(&self.chosen)).then_some(&self.chosen)
    }

    /// Fills in what clients are told of the levels.
    pub(super) fn describe(&self, status: &mut RoomStatus) {
        status.mode.clone_from(&self.current.config.mode);
        status.level.clone_from(&self.current.config.level);
        status.levels = self.sources().map(|source| short_name(source).into()).collect();
        status.tours = self.current.mode.tours && !self.is_named;
        status.level_error.clone_from(&self.error);
        status.objection.clone_from(&self.objection);
    }

    /// The built-in names and the path of the levels on offer.
    fn sources(&self) -> impl Iterator<Item = &str> {
        let built_in = self.current.mode.levels;
        let other = self.operators_level.as_deref().filter(|name| !built_in.contains(name));
        built_in.iter().copied().chain(other)
    }

    /// The source of the level on offer that is called `name`.
    pub(super) fn find(&self, name: &str) -> Result<String, Refusal> {
        let names = || Vec::from_iter(self.sources().map(short_name)).join(", ");
        let found = self.sources().find(|source| short_name(source) == name).map(String::from);
        found.ok_or_else(|| Refusal::bad_request(format!("choose a level from {}", names())))
    }

    pub(super) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Whether the level that is loading is one that the rules asked for.
    pub(super) fn is_moving_on(&self) -> bool {
        matches!(self.loading, Some(LoadReason::Rules))
    }

    /// Who is to be answered when the level has loaded.
    pub(super) fn chooser(&self) -> Option<Asker> {
        if let Some(LoadReason::Chosen { by, .. }) = self.loading { by } else { None }
    }

    /// Owes the plain client `id` no answer for the level, and gives the ticket of any that it did owe.
    pub(super) fn withdraw_plain_choice(&mut self, id: ClientId) -> Option<u64> {
        let Some(LoadReason::Chosen { by, .. }) = &mut self.loading else { return None };
        by.take_if(|asker| asker.plain_ticket(id).is_some())?.plain_ticket(id)
    }

    pub(super) fn load(&mut self, reason: LoadReason, job: LevelJob, events: &mut RoomEvents) {
        self.loading = Some(reason);
        events.push_back(RoomEvent::Output(Output::Load(Box::new(job))));
    }

    /// Loads a level that someone has named.
    pub(super) fn choose(&mut self, by: Asker, job: LevelJob, events: &mut RoomEvents) {
        self.load(LoadReason::Chosen { by: Some(by), is_named: true }, job, events);
    }

    /// Loads `mode` on its first level. A file that the operator named stays through a change of mode.
    pub(super) fn choose_mode(&mut self, by: Asker, mode: Mode, events: &mut RoomEvents) {
        let Setup { rules, source, .. } = &self.current;
        let file =
            source.clone().filter(|it| source == &self.operators_level && !rules.lists_level(it));
        let reason = LoadReason::Chosen { by: Some(by), is_named: file.is_some() };
        self.load(reason, LevelJob::new(*rules, mode, file), events);
    }

    /// The job that loads the level called `name`, if whoever asks may choose it.
    pub(super) fn job_for(&self, by: Asker, name: String) -> Result<LevelJob, Refusal> {
        let source = match self.find(&name) {
            Err(_) if by.authority() == Authority::Operator => name,
            // A client may only pick from the list. It must never name a path on the server.
            listed => listed?,
        };
        Ok(LevelJob::new(self.current.rules, self.current.mode, Some(source)))
    }

    /// Goes back to an empty room's level, unless another is loading.
    pub(super) fn restore_default(&mut self, events: &mut RoomEvents) {
        let DefaultLevel { mode, ref source, is_named } = self.default;
        self.is_named = is_named;
        // The rules may have come to this level from a visitor's, which must not be kept.
        let Setup { rules, mode: current_mode, source: current_source, .. } = &self.current;
        let is_there = current_mode.name == mode.name
            && current_source == source
            && self.current.is(&self.chosen);
        if !self.is_loading() && !is_there {
            self.load(LoadReason::Defaults, LevelJob::new(*rules, mode, source.clone()), events);
        }
    }

    /// Starts afresh on the chosen level, if the rules have moved on from it.
    pub(super) fn return_to_chosen(&mut self, events: &mut RoomEvents) {
        if !self.current.is(&self.chosen) {
            self.enter_chosen(self.chosen.clone(), events);
            self.watch(events);
        }
    }

    /// Starts afresh on the current level.
    pub(super) fn restart(&mut self, events: &mut RoomEvents) {
        self.enter_chosen(self.current.clone(), events);
    }

    /// Takes a level that was read again because it or the tuning file was saved. If it is broken, the
    /// old one stays.
    pub(super) fn reload(
        &mut self,
        source: String,
        read: Result<Content, String>,
        events: &mut RoomEvents,
    ) {
        if self.current.source.as_deref().unwrap_or_default() != source {
            return;
        }
        match read.map(|content| LevelJob::reloading(&self.current, content)) {
            Ok(Some(job)) => self.load(LoadReason::Saved(source), job, events),
            unchanged => self.note_reload(&source, unchanged.map(drop), events),
        }
    }

    /// Enters the level that has loaded. Gives why it was loaded, and whether that worked.
    pub(super) fn finish_loading(
        &mut self,
        loaded: Result<Setup, LoadError>,
        events: &mut RoomEvents,
    ) -> Option<(LoadReason, Result<(), String>)> {
        let reason = self.loading.take()?;
        let result = loaded.map_err(|error| error.to_string()).map(|level| match reason {
            LoadReason::Chosen { by, is_named } => {
                if by.is_some_and(|asker| asker.authority() == Authority::Operator) {
                    self.default = DefaultLevel::of(&level, is_named);
                }
                self.is_named = is_named;
                self.enter_chosen(level, events);
            }
            LoadReason::Defaults => self.enter_chosen(level, events),
            LoadReason::Saved(_) => {
                let change = level.change_since(&self.current);
                self.continue_on(level, change, events);
            }
            LoadReason::Rules => self.continue_on(level, LevelChange::NewLevel, events),
        });
        match (&reason, &result) {
            (LoadReason::Saved(source), _) => self.note_reload(source, result.clone(), events),
            (_, Ok(())) => self.watch(events),
            (LoadReason::Chosen { .. }, Err(_)) => {}
            (_, Err(why)) => tracing::warn!("the room keeps its level: {}", printable(why)),
        }
        Some((reason, result))
    }

    fn enter_chosen(&mut self, level: Setup, events: &mut RoomEvents) {
        if level.source.as_deref().is_some_and(|source| !level.mode.levels.contains(&source)) {
            self.operators_level.clone_from(&level.source);
        }
        self.chosen = level.clone();
        events.push_back(RoomEvent::LevelChosen(level.clone()));
        self.enter(level);
    }

    fn continue_on(&mut self, level: Setup, change: LevelChange, events: &mut RoomEvents) {
        if level.replaces(&self.chosen, &self.current, change) {
            self.chosen = level.clone();
        }
        events.push_back(RoomEvent::LevelContinued(level.clone(), change));
        self.enter(level);
    }

    fn enter(&mut self, level: Setup) {
        self.error = None;
        self.objection = objection_to(&level);
        self.current = level;
    }

    /// Asks to be told when the current level's files are saved.
    pub(super) fn watch(&self, events: &mut RoomEvents) {
        let level = self.current.source.clone().unwrap_or_default();
        let sources = self.current.files().into();
        events.push_back(RoomEvent::Output(Output::Watch { level, sources }));
    }

    fn note_reload(&mut self, source: &str, result: Result<(), String>, events: &mut RoomEvents) {
        let Err(error) = result else {
            tracing::info!("the level was reloaded");
            events.push_back(RoomEvent::Output(Output::Reloaded));
            self.error = None;
            return;
        };
        let error = printable(&error);
        tracing::warn!("the level was not reloaded: {error}");
        // Clients are shown the error, and have no business with the server's folders.
        let folder = source.strip_suffix(short_name(source)).filter(|folder| !folder.is_empty());
        self.error = Some(folder.map_or(error.clone(), |folder| error.replace(folder, "")));
    }
}

fn objection_to(level: &Setup) -> Option<String> {
    level.game.objection().map(|why| printable(&why)).inspect(|why| tracing::warn!("{why}"))
}
