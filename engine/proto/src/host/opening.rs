//! How a host starts: on an empty room, or on one that another has handed over.

use ledgehop_sim::clock::SPEEDS;
use ledgehop_sim::rules::definition;
use ledgehop_sim::setting::{complete, sound_picks};
use ledgehop_sim::world::World;
use ledgehop_sim::{LoadError, Rules, Seconds, Tick};

use super::seeds::Seeds;
use super::{
    Ballot, Bulletin, Calls, Hindsight, Home, Host, LevelJob, Levels, Match, Outputs, PlainClients,
    Relay, Replicator, RoomEvents, Roster, Setup, Strain, Succession, Ticker,
};
use crate::{Inheritance, RoomSettings};

/// What differs between one run of a host and the next.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// The time at which it starts.
    pub now: Seconds,
    /// A random number that names this host.
    pub id: u64,
    /// Another, which no client is told, for a game that has secrets.
    pub secret: u64,
    /// The tick that a new room starts at.
    pub first_tick: Tick,
    /// Whether a player runs it, so that another must take over when they go.
    pub by_player: bool,
}

impl Host {
    /// Opens an empty room.
    ///
    /// # Errors
    /// If a setting is wrong, or the level does not load.
    pub fn new(rules: Rules, settings: RoomSettings, opening: Opening) -> Result<Self, LoadError> {
        let setup = LevelJob::first(rules, &settings)?.run()?;
        Ok(Self::on(setup, rules, settings, opening))
    }

    /// The same, with the result of [`LevelJob::first`], which other rooms may share.
    pub fn on(setup: Setup, rules: Rules, settings: RoomSettings, opening: Opening) -> Self {
        let has_secrets = definition(&rules).has_secrets;
        let unstated = if has_secrets { opening.secret } else { opening.id };
        let mut seeds = Seeds::new(settings.seed.unwrap_or(unstated), has_secrets);
        let seed = settings.seed.unwrap_or_else(|| seeds.draw());
        let world = World::start(&*setup.game, seed, opening.first_tick);
        let mut host = Self::assemble(rules, settings, opening, setup, world, seeds);
        host.watch_level();
        host.state_objection();
        host
    }

    /// Goes on with another host's room. Everyone's seat is kept until they come back.
    ///
    /// # Errors
    /// If what that host handed over is damaged.
    pub fn inherit(inheritance: Inheritance, opening: Opening) -> Result<Self, LoadError> {
        let succession = Succession::inherited(&inheritance, opening.id, opening.now);
        let Inheritance { rules, handoff, config, game, world, .. } = inheritance;
        // It came over the network, so nothing in it may name a file or break a limit.
        let settings =
            RoomSettings { level: None, step_on_input: false, ..handoff.settings.clone() };
        settings.check(&rules)?;
        let mode = definition(&rules).mode(Some(&config.mode))?;
        let in_match = mode.has_matches && world.in_match;
        let ids_in_world = world.inputs.iter().map(|(id, _)| id.0.saturating_add(1)).max();
        let setup = Setup { config, mode, game, source: None, files: Vec::new() };
        let mut host =
            Self::assemble(rules, settings, opening, setup, world, Seeds::new(opening.id, false));
        host.room_id = handoff.room;
        host.state_objection();
        host.levels.is_named = !handoff.status.tours;
        host.succession = Some(succession);
        let max_players = host.current_match.status().max_players;
        host.roster.inherit(&handoff, max_players, opening.now, &mut host.events)?;
        host.roster.skip_ids_to(ids_in_world.unwrap_or(0));
        host.report();
        host.ticker.reconcile_players();
        host.current_match.set_computers(handoff.status.computers);
        host.current_match.set_options(complete(rules.options(), &handoff.status.options, 0));
        if in_match {
            host.current_match.start();
        }
        let speed = Some(handoff.status.speed).filter(|speed| SPEEDS.contains(speed));
        host.set_pace(handoff.status.paused, speed.unwrap_or(1.0))?;
        Ok(host)
    }

    fn assemble(
        rules: Rules,
        settings: RoomSettings,
        opening: Opening,
        setup: Setup,
        world: World,
        seeds: Seeds,
    ) -> Self {
        let RoomSettings { step_on_input, computers, .. } = settings;
        let mut current_match =
            Match::new(&settings.name, settings.seats(&rules), computers, step_on_input);
        current_match.rest(setup.mode);
        let options =
            complete(rules.options(), &sound_picks(rules.options(), &settings.options), 0);
        current_match.set_options(options.clone());
        // No client has the whole state to take over with.
        let can_migrate = opening.by_player && !definition(&rules).has_secrets;
        Self {
            room_id: opening.id,
            now: opening.now,
            roster: Roster::new(rules.controls(), rules.choices()),
            current_match,
            ballot: Ballot::default(),
            home: Home::new(&setup, &settings, options),
            recording_since: None,
            has_news: true,
            is_seating_stale: true,
            hindsight: Hindsight::new(definition(&rules).rewind_ticks),
            levels: Levels::new(settings.level.clone()),
            ticker: Ticker::new(rules.controls(), setup, world, seeds, step_on_input, opening.now),
            calls: Calls::default(),
            bulletin: Bulletin::default(),
            replicator: Replicator::new(&settings, opening.id),
            relay: Relay::new(&rules, &settings),
            strain: Strain::default(),
            plain_clients: PlainClients::new(step_on_input),
            succession: can_migrate.then(|| Succession::first(opening.id, opening.now)),
            events: RoomEvents::new(),
            outputs: Outputs::new(),
            rules,
            settings,
        }
    }
}
