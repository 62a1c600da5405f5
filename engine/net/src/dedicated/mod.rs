//! The dedicated server as a program.

mod admin;
mod flags;
#[cfg(feature = "fleet")]
mod fleet;
mod invite;
mod memory;
mod rooms;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use admin::{AdminSocket, Operator};
use flags::{ServerFlags, ServerTool};
use invite::LinkKeeper;
use ledgehop_platform::development::{self, Order};
use ledgehop_platform::logging::start_logging;
use ledgehop_platform::process::print;
use rooms::RoomsServer;

use crate::bans::Bans;
use crate::cli::{Failure, ProgramInfo, interrupts, parse_flags, reload_embedded_files};
use crate::server::{Listeners, RestartFile, ServerControl, ServerOwner};
use crate::system::now;
use crate::transport::default_transport;
use crate::{Error, Server, ServerSettings};

const SUPERVISE_EVERY: Duration = Duration::from_secs(1);

/// A server of any kind, for as long as it is kept.
enum Running {
    OneRoom(Server),
    ManyRooms(RoomsServer),
    #[cfg(feature = "fleet")]
    FrontDoor(fleet::FrontDoor),
}

impl Running {
    fn start(
        flags: &ServerFlags,
        program: ProgramInfo,
        bans: Arc<Bans>,
        restart_file: Option<RestartFile>,
    ) -> Result<Self, Error> {
        let ServerFlags { listen, play, web, invite, many_rooms, fleet, operation, .. } = flags;
        let web = web.settings()?;
        many_rooms.check()?;
        fleet.check()?;
        let (rules, room) = play.settings(program)?;
        let mut settings =
            ServerSettings { room, web, relay: invite.settings()?, ..listen.settings() };
        operation.apply_to(&mut settings);
        let offer = many_rooms.offer(rules, program, &settings);
        if invite.is_wanted() && (offer.is_some() || fleet.front_door.is_some()) {
            let why =
                "--invite is for a server of one room, since many rooms need each player's address";
            return Err(Error::Setting(why.into()));
        }
        settings.one_port |= fleet.front_door.is_some() || offer.is_some();
        if fleet.front_door.is_none() {
            let games = offer.as_ref().map_or(std::slice::from_ref(&rules), |offer| &offer.games);
            let state = flags.state_folder(program.title);
            flags.saves.apply_to(&mut settings, state.as_deref(), games)?;
        }
        match (&fleet.front_door, offer) {
            (None, None) => {
                let owner = ServerOwner::Operator(bans, restart_file);
                Server::open(&*default_transport(), rules, &settings, owner).map(Self::OneRoom)
            }
            (None, Some(offer)) => {
                RoomsServer::start(offer, &settings, many_rooms.link()?, bans, restart_file)
                    .map(Self::ManyRooms)
            }
            #[cfg(feature = "fleet")]
            (Some(url), None) => {
                let allocator = fleet::Allocator::new(url, fleet, program)?;
                fleet::FrontDoor::start(rules, &settings, allocator, bans).map(Self::FrontDoor)
            }
            #[cfg(not(feature = "fleet"))]
            (Some(_), None) => Err(Error::missing_feature("--front-door", "fleet")),
            (Some(_), Some(_)) => {
                Err(Error::Setting("a --front-door holds no --rooms of its own".into()))
            }
        }
    }

    fn parts(&self) -> (&Listeners, Arc<dyn ServerControl>) {
        match self {
            Self::OneRoom(server) => (&server.listeners, server.room.clone()),
            Self::ManyRooms(server) => (&server.listeners, server.rooms.clone()),
            #[cfg(feature = "fleet")]
            Self::FrontDoor(door) => (&door.listeners, door.control.clone()),
        }
    }

    fn print_addresses(&self) {
        let (listeners, _) = self.parts();
        print(format_args!("listening on {}", listeners.socket_address()));
        if let Some(address) = listeners.web_address {
            print(format_args!("web on http://{address}/"));
        }
        if let Some(address) = listeners.metrics_address() {
            tracing::info!("metrics are at http://{address}/metrics");
        }
    }

    /// Returns when it is time to stop.
    fn supervise(
        &self,
        interrupted: &AtomicBool,
        flags: &ServerFlags,
        mut link: Option<LinkKeeper>,
    ) -> Result<(), Failure> {
        let (_, control) = self.parts();
        let mut drain_ends = None;
        loop {
            if interrupted.load(Ordering::Relaxed) {
                if !flags.many_rooms.agones {
                    return Ok(());
                }
                control.drain();
            }
            match self {
                Self::OneRoom(server) if !server.is_running() => {
                    let why = "the simulation has stopped; the message above says why";
                    return Err(Failure::Failed(why.into()));
                }
                Self::OneRoom(server) if let Some(link) = &mut link => link.update(server),
                Self::ManyRooms(server) => server.rooms.supervise(),
                _ => {}
            }
            if control.is_draining() {
                if drain_ends.is_none() {
                    tracing::info!("draining");
                    drain_ends = Some(now() + flags.operation.drain_s());
                }
                if control.is_drained() || drain_ends.is_some_and(|ends| now() >= ends) {
                    return Ok(());
                }
            }
            let awaits_link = link.as_ref().is_some_and(|link| !link.has_link());
            std::thread::park_timeout(if awaits_link {
                SUPERVISE_EVERY / 10
            } else {
                SUPERVISE_EVERY
            });
            memory::release_unused();
        }
    }
}

pub(crate) fn run(program: ProgramInfo) -> Result<(), Failure> {
    let args = Vec::from_iter(std::env::args_os());
    let mut flags = parse_flags::<ServerFlags>(&args, program)?;
    if let Some(ServerTool::Admin { port, state, config, command }) = flags.tool.take() {
        flags.listen.port = port;
        flags.operation.state = state;
        flags.config = config;
        flags.fill_from_config()?;
        return admin::send_command(
            flags.state_folder(program.title).as_deref(),
            &command.join(" "),
        );
    }
    let config = flags.fill_from_config()?;
    reload_embedded_files();
    let _log =
        start_logging(flags.operation.log_format.unwrap_or_default(), flags.operation.verbose);
    serve(&flags, program).map_err(|mut failure| {
        let (Failure::Usage(message) | Failure::Failed(message)) = &mut failure;
        config.explain(message, &args);
        failure
    })
}

fn serve(flags: &ServerFlags, program: ProgramInfo) -> Result<(), Failure> {
    let state = flags.state_folder(program.title);
    let bans = state.as_ref().map(|folder| Bans::open(folder.join("bans.toml"))).transpose()?;
    let bans = Arc::new(bans.unwrap_or_default());
    let interrupted = interrupts();
    // Declared before the server, so that Agones is told last, after the clients' goodbyes.
    #[cfg(feature = "fleet")]
    let _sidecar;
    let restart_file = flags.operation.restart_file(state.as_deref());
    let running = Running::start(flags, program, bans.clone(), restart_file.clone())?;
    let link = match &running {
        Running::OneRoom(server) if flags.invite.is_wanted() => {
            Some(LinkKeeper::start(server, &flags.invite.settings()?.relays, state.as_deref())?)
        }
        _ => None,
    };
    if let Some(file) = restart_file {
        file.use_up();
    }
    #[cfg(feature = "fleet")]
    if let (Running::ManyRooms(server), true) = (&running, flags.many_rooms.agones) {
        _sidecar = fleet::Sidecar::start(server.rooms.clone())?;
    }
    let (_, control) = running.parts();
    let operator = Arc::new(Operator { control, bans });
    let _admin = match state.map(|folder| AdminSocket::open(&folder, operator.clone())) {
        Some(Err(error)) if flags.operation.state.is_none() => {
            tracing::warn!("`admin` cannot reach this server, so give it --state: {error}");
            None
        }
        opened => opened.transpose()?,
    };
    running.print_addresses();
    match development::launch() {
        Some(_) => stop_at_order(interrupted.clone())?,
        None => admin::start_console(operator)?,
    }
    running.supervise(&interrupted, flags, link)?;
    tracing::info!("stopping");
    Ok(())
}

/// Under `cargo ledgehop dev`, stdin brings orders and not the operator's commands.
fn stop_at_order(interrupted: Arc<AtomicBool>) -> Result<(), Error> {
    let supervisor = std::thread::current();
    let listening = development::listen(move |order| {
        if order == Order::Stop {
            interrupted.store(true, Ordering::Relaxed);
            supervisor.unpark();
        }
    });
    listening.map_err(Error::system("start a thread"))
}
