//! The server and the windows, and replacing them with another build's while their match goes on.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ledgehop_platform::development::{BuildNews, DevLaunch, Order};
use ledgehop_platform::process::print;

use super::child::Child;
use super::executables::Executables;
use super::flags::DevFlags;

/// A server may have a large level to load.
const START_PATIENCE: Duration = Duration::from_secs(60);
const ANSWER_PATIENCE: Duration = Duration::from_secs(2);
/// The last build's windows stay up for this long at most, while the new ones get into the match.
const READY_PATIENCE: Duration = Duration::from_secs(15);
const USAGE_STATUS: i32 = 2;
const FAILURE_STATUS: i32 = 1;

#[derive(Default)]
struct Window {
    /// `None` after a crash, until the next build.
    child: Option<Child>,
    memory: Option<String>,
    /// Whether the user has closed it. It then stays closed.
    is_closed: bool,
}

/// The fields are dropped in order, so the windows leave before their server stops.
pub(super) struct Running<'a> {
    flags: &'a DevFlags,
    server_flags: Vec<String>,
    /// What every program is told.
    launch: DevLaunch,
    windows: Vec<Window>,
    /// The last build's windows, and when they stopped.
    frozen: Option<(Vec<Child>, Instant)>,
    server: Option<Child>,
    executables: Option<Executables>,
    /// Whether any window has got into the match yet.
    has_played: bool,
}

impl<'a> Running<'a> {
    pub(super) fn new(flags: &'a DevFlags, server_flags: Vec<String>, launch: DevLaunch) -> Self {
        let windows = (0..flags.windows).map(|_| Window::default()).collect();
        Self {
            flags,
            server_flags,
            launch,
            windows,
            frozen: None,
            server: None,
            executables: None,
            has_played: false,
        }
    }

    /// Has the match go on under a new build. If its server does not start, the last build's goes on, and
    /// the inner result says why.
    pub(super) fn replace(&mut self, executables: Executables) -> Result<Result<(), String>> {
        self.freeze_windows();
        if let Some(server) = &mut self.server {
            server.send(&Order::Stop);
        }
        let started = self.start(&executables)?;
        self.executables = match (&started, self.executables.take()) {
            (Ok(()), _) => Some(executables),
            (Err(_), Some(last)) => self.start(&last)?.is_ok().then_some(last),
            (Err(_), None) => None,
        };
        Ok(started)
    }

    /// Starts a server and its windows, or else neither.
    fn start(&mut self, executables: &Executables) -> Result<Result<(), String>> {
        self.launch.sources.clone_from(&executables.sources);
        // A window takes longer to open than a server to restart, so it starts first if it can.
        let is_address_known = !self.launch.server.is_empty();
        if is_address_known {
            self.start_windows(executables)?;
        }
        self.server = None;
        let started = self.start_server(executables)?;
        match started {
            Ok(()) if is_address_known => {}
            Ok(()) => self.start_windows(executables)?,
            Err(_) => self.windows.iter_mut().for_each(|window| window.child = None),
        }
        Ok(started)
    }

    fn freeze_windows(&mut self) {
        self.send_to_windows(&Order::Freeze);
        let mut frozen = Vec::new();
        for window in &mut self.windows {
            let Some(mut child) = window.child.take() else { continue };
            child.wait_until(ANSWER_PATIENCE, |heard| heard.memory.is_some());
            window.memory = child.heard.memory.take().or(window.memory.take());
            frozen.push(child);
        }
        self.frozen = Some((frozen, Instant::now()));
    }

    fn start_server(&mut self, executables: &Executables) -> Result<Result<(), String>> {
        let mut server =
            Child::start("server".into(), &executables.server, &self.server_flags, &self.launch)?;
        let lines = 1 + usize::from(self.flags.web.is_some());
        let is_first = self.launch.server.is_empty();
        if !server.wait_until(START_PATIENCE, |heard| heard.addresses.len() >= lines) {
            if is_first && server.wait_for_exit() == Some(USAGE_STATUS) {
                bail!("the server does not start: {}", server.last_words());
            }
            return Ok(Err(format!("The server does not start.\n{}", server.last_words())));
        }
        if is_first {
            server.heard.addresses.iter().for_each(print);
        }
        let address = server.heard.addresses[0].rsplit(' ').next().unwrap_or_default();
        let mut address: SocketAddr = address.parse().context("the server has no address")?;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        self.launch.server = address.to_string();
        self.server = Some(server);
        Ok(Ok(()))
    }

    fn start_windows(&mut self, executables: &Executables) -> Result<()> {
        let Some(program) = &executables.window else { return Ok(()) };
        for (index, window) in (0..).zip(&mut self.windows).filter(|(_, it)| !it.is_closed) {
            let (tile, memory) = ([index, self.flags.windows], window.memory.clone());
            let launch = DevLaunch { tile, memory, ..self.launch.clone() };
            let flags = self.flags.for_window(index, &launch.server);
            let mut child =
                Child::start(format!("window {}", index + 1), program, &flags, &launch)?;
            // New players get their seats in the order of their windows.
            if self.server.is_some() && launch.memory.is_none() {
                child.wait_until(ANSWER_PATIENCE, |heard| heard.is_ready);
            }
            window.child = Some(child);
        }
        Ok(())
    }

    fn send_to_windows(&mut self, order: &Order) {
        self.windows.iter_mut().flat_map(|it| &mut it.child).for_each(|child| child.send(order));
    }

    pub(super) fn show(&mut self, news: Option<BuildNews>) {
        self.send_to_windows(&Order::Show(news));
    }

    fn children(&mut self) -> impl Iterator<Item = &mut Child> {
        self.windows.iter_mut().flat_map(|window| &mut window.child).chain(&mut self.server)
    }

    /// Takes in what the programs have said. Gives a sentence on any that has just crashed.
    ///
    /// # Errors
    /// If the first windows do not open, which no change to the game would mend.
    pub(super) fn poll(&mut self) -> Result<Option<String>> {
        let mut crash = None;
        for window in &mut self.windows {
            let Some(child) = &mut window.child else { continue };
            let status = child.status();
            self.has_played |= child.heard.is_ready;
            match status.as_ref().map(ExitStatus::code) {
                None => continue,
                Some(Some(0)) => window.is_closed = true,
                Some(Some(USAGE_STATUS | FAILURE_STATUS)) if !self.has_played => {
                    bail!("a window does not open: {}", child.last_words());
                }
                Some(_) => crash = Some(format!("A window has stopped.\n{}", child.last_words())),
            }
            window.child = None;
        }
        if let Some(server) = self.server.take_if(|server| server.status().is_some()) {
            crash = Some(format!("The server has stopped.\n{}", server.last_words()));
        }
        Ok(crash)
    }

    /// Gives the last build's windows once the new ones are all showing the match. Drop them to close them.
    pub(super) fn take_replaced(&mut self) -> Option<Vec<Child>> {
        let is_ready = self.windows.iter().flat_map(|it| &it.child).all(|it| it.heard.is_ready);
        self.frozen
            .take_if(|(_, since)| is_ready || since.elapsed() > READY_PATIENCE)
            .map(|(windows, _)| windows)
    }

    /// Whether any program has reloaded a file by itself since the last call.
    pub(super) fn take_reloaded(&mut self) -> bool {
        self.children()
            .fold(false, |any, child| any | std::mem::take(&mut child.heard.has_reloaded))
    }

    /// The files that the programs reload by themselves.
    pub(super) fn watched(&mut self) -> Vec<PathBuf> {
        self.children().flat_map(|child| child.heard.watched.clone()).collect()
    }

    pub(super) fn sources(&self) -> &[PathBuf] {
        self.executables.as_ref().map_or(&[], |it| &it.sources)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.launch.folder
    }

    /// Whether there were windows, and the user has closed them all.
    pub(super) fn is_closed(&self) -> bool {
        !self.windows.is_empty() && self.windows.iter().all(|window| window.is_closed)
    }
}
