//! The dedicated server as a program.

mod admin;
mod flags;
mod fleet;
mod memory;
mod rooms;
mod service;

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use admin::{AdminSocket, Operator};
use flags::{ServerFlags, ServerTool};
use fleet::{FrontDoor, Sidecar};
use ledgehop_core::Seconds;
use ledgehop_platform::logging::start_logging;
use rooms::RoomsServer;
use service::{ServerKind, Service};

use crate::bans::Bans;
use crate::cli::{Failure, ProgramInfo, interrupts, parse_flags};
use crate::server::{Listeners, ServerControl, ServerOwner};
use crate::system::now;
use crate::transport::default_transport;
use crate::{Error, Server};

const SUPERVISE_EVERY: Duration = Duration::from_secs(1);

/// A server of any kind, for as long as it is kept.
enum Running {
    OneRoom(Server),
    /// Agones is told last, when the clients have had their goodbyes.
    ManyRooms(RoomsServer, Option<Sidecar>),
    FrontDoor(FrontDoor),
}

impl Running {
    fn start(Service { rules, settings, kind }: Service, bans: Arc<Bans>) -> Result<Self, Error> {
        Ok(match kind {
            ServerKind::OneRoom => {
                let owner = ServerOwner::Operator(bans);
                Self::OneRoom(Server::open(&*default_transport(), rules, &settings, owner)?)
            }
            ServerKind::ManyRooms { offer, link, on_agones } => {
                let server = RoomsServer::start(offer, &settings, link, bans)?;
                let sidecar =
                    on_agones.then(|| Sidecar::start(server.rooms.clone())).transpose()?;
                Self::ManyRooms(server, sidecar)
            }
            ServerKind::FrontDoor(fleet) => {
                Self::FrontDoor(FrontDoor::start(rules, &settings, fleet, bans)?)
            }
        })
    }

    fn listeners(&self) -> &Listeners {
        match self {
            Self::OneRoom(server) => server.listeners(),
            Self::ManyRooms(server, _) => &server.listeners,
            Self::FrontDoor(door) => &door.listeners,
        }
    }

    fn control(&self) -> Arc<dyn ServerControl> {
        match self {
            Self::OneRoom(server) => server.control(),
            Self::ManyRooms(server, _) => server.rooms.clone(),
            Self::FrontDoor(door) => door.control.clone(),
        }
    }

    fn print_addresses(&self) {
        let listeners = self.listeners();
        // Nobody may be reading, which is no reason to stop.
        writeln!(std::io::stdout(), "listening on {}", listeners.socket_address()).ok();
        if let Some(address) = listeners.web_address {
            writeln!(std::io::stdout(), "web on http://{address}/").ok();
        }
        if let Some(address) = listeners.metrics_address() {
            tracing::info!("metrics are at http://{address}/metrics");
        }
    }

    /// Returns when it is time to stop.
    fn supervise(&self, interrupted: &AtomicBool, drain_s: Seconds) -> Result<(), Failure> {
        let control = self.control();
        let mut drain_ends = None;
        loop {
            match self {
                Self::ManyRooms(_, Some(_)) if interrupted.load(Ordering::Relaxed) => {
                    control.drain()
                }
                _ if interrupted.load(Ordering::Relaxed) => return Ok(()),
                Self::OneRoom(server) if !server.is_running() => {
                    let why = "the simulation has stopped; the message above says why";
                    return Err(Failure::Failed(why.into()));
                }
                _ => {}
            }
            if let Self::ManyRooms(server, _) = self {
                server.rooms.supervise();
            }
            if control.is_draining() {
                if drain_ends.is_none() {
                    tracing::info!("draining");
                    drain_ends = Some(now() + drain_s);
                }
                if control.is_drained() || drain_ends.is_some_and(|ends| now() >= ends) {
                    return Ok(());
                }
            }
            std::thread::park_timeout(SUPERVISE_EVERY);
            memory::release_unused();
        }
    }
}

pub(crate) fn run(program: ProgramInfo) -> Result<(), Failure> {
    let mut flags = parse_flags::<ServerFlags>(&Vec::from_iter(std::env::args_os()), program)?;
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
    let _log =
        start_logging(flags.operation.log_format.unwrap_or_default(), flags.operation.verbose);
    serve(&flags, program).map_err(|mut failure| {
        let (Failure::Usage(message) | Failure::Failed(message)) = &mut failure;
        config.hide_values(message);
        failure
    })
}

fn serve(flags: &ServerFlags, program: ProgramInfo) -> Result<(), Failure> {
    let service = Service::from_flags(flags, program)?;
    let state = flags.state_folder(program.title);
    let bans = state.as_ref().map(|folder| Bans::open(folder.join("bans.toml"))).transpose()?;
    let bans = Arc::new(bans.unwrap_or_default());
    let interrupted = interrupts();
    let running = Running::start(service, bans.clone())?;
    let operator = Arc::new(Operator { control: running.control(), bans });
    let _admin = match state.map(|folder| AdminSocket::open(&folder, operator.clone())) {
        Some(Err(error)) if flags.operation.state.is_none() => {
            tracing::warn!("`admin` cannot reach this server, so give it --state: {error}");
            None
        }
        opened => opened.transpose()?,
    };
    running.print_addresses();
    admin::start_console(operator)?;
    running.supervise(&interrupted, flags.operation.drain_s())?;
    tracing::info!("stopping");
    Ok(())
}
