//! Handing out dedicated ports and threads, and taking them back.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam::channel::Sender;
use ledgehop_core::internal::Welcome;
use ledgehop_core::{ClientId, Lane, Refusal};

use super::ServerSettings;
use super::metrics::Metrics;
use super::port::{Port, Secure, Shared, ToPort};
use super::simulation::Inbound;
use crate::address::bind_udp;
use crate::gate::Gate;
use crate::secure::Cipher;
use crate::wait::{Inbox, Outbox, mailbox, now};
use crate::{Error, limits};

const DESCRIPTORS_PER_CLIENT: u64 = 6;
const SPARE_DESCRIPTORS: u64 = 32;
const STACK_BYTES: usize = 256 * 1024;
/// With no range given, this many ports above the lobby's are tried.
const DEFAULT_RANGE: u16 = 1024;
const ANY_PORT_TRIES: usize = 16;
/// A port that was just closed stays busy for a moment. This is how long that is waited for.
const RELEASE_S: f64 = 0.05;

/// Raises the limit on open files as far as the system lets it, and returns it.
pub(crate) fn raise_descriptor_limit() -> u64 {
    rlimit::increase_nofile_limit(1 << 14).unwrap_or(u64::MAX)
}

pub(super) fn make_room_for(players: usize) {
    let limit = raise_descriptor_limit();
    let fit = limit.saturating_sub(SPARE_DESCRIPTORS) / DESCRIPTORS_PER_CLIENT;
    if fit < players as u64 {
        tracing::warn!(
            "only {fit} of {players} players fit in the limit of {limit} open files; raise it with ulimit -n"
        );
    }
}

/// A port that is bound and has no thread yet.
pub(super) struct Sockets {
    pub(super) port: u16,
    gate: Gate,
    secure: Option<Arc<Secure>>,
    mailbox: (Outbox<ToPort>, Inbox<ToPort>),
}

struct Handle {
    /// Never reused, unlike the port.
    number: u64,
    port: u16,
    outbox: Outbox<ToPort>,
    secure: Option<Arc<Secure>>,
    thread: JoinHandle<()>,
}

pub(super) struct Ports {
    lobby: SocketAddr,
    range: Option<RangeInclusive<u16>>,
    shared: Shared,
    open: BTreeMap<ClientId, Handle>,
    finishing: Vec<JoinHandle<()>>,
    opened: u64,
    closed_at: f64,
    context: zmq::Context,
}

impl Ports {
    pub(super) fn new(
        context: zmq::Context,
        lobby: SocketAddr,
        settings: &ServerSettings,
        queue: Sender<Inbound>,
        metrics: Arc<Metrics>,
    ) -> Self {
        let above = || lobby.port().saturating_add(1)..=lobby.port().saturating_add(DEFAULT_RANGE);
        let shared = Shared {
            queue,
            metrics,
            allow_plain: settings.allow_plain,
            unlimited: settings.room.step_on_input,
        };
        let range = settings.client_ports.clone().or_else(|| (settings.port != 0).then(above));
        Self {
            lobby,
            range,
            shared,
            open: BTreeMap::new(),
            finishing: Vec::new(),
            opened: 0,
            closed_at: f64::MIN,
            context,
        }
    }

    pub(super) fn open(&mut self, cipher: Option<Arc<Cipher>>) -> Result<Sockets, Refusal> {
        loop {
            let candidates: Vec<u16> = match self.range.clone() {
                Some(range) => range
                    .filter(|&port| self.open.values().all(|handle| handle.port != port))
                    .collect(),
                None => vec![0; ANY_PORT_TRIES],
            };
            for &port in &candidates {
                match self.bind(port, cipher.clone()) {
                    Ok(sockets) => return Ok(sockets),
                    Err(error)
                        if matches!(
                            error.kind(),
                            io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied
                        ) => {}
                    Err(error) => {
                        return Err(Refusal::new(
                            "full",
                            format!("the server cannot open another port: {error}"),
                        ));
                    }
                }
            }
            if candidates.is_empty() || now() > self.closed_at + RELEASE_S {
                return Err(Refusal::new("full", "the server has no free client port"));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn bind(&self, port: u16, cipher: Option<Arc<Cipher>>) -> io::Result<Sockets> {
        let (gate, port) = Gate::bind(
            &self.context,
            SocketAddr::new(self.lobby.ip(), port),
            limits::PORT_CONNECTIONS,
        )?;
        let secure = |cipher| -> io::Result<_> {
            Ok(Arc::new(Secure {
                cipher,
                udp: bind_udp(SocketAddr::new(self.lobby.ip(), port))?,
                udp_peer: Mutex::new(None),
            }))
        };
        Ok(Sockets {
            port,
            gate,
            secure: cipher.map(secure).transpose()?,
            mailbox: mailbox(&self.context, limits::PORT_QUEUE)?,
        })
    }

    pub(super) fn serve(&mut self, sockets: Sockets, welcome: &Welcome) -> Result<(), Error> {
        let Sockets { port, gate, secure, mailbox: (outbox, inbox) } = sockets;
        self.opened += 1;
        let served = Port::new(welcome, self.opened, gate, secure.clone(), self.shared.clone());
        let builder = thread::Builder::new()
            .name(format!("client-{}", welcome.client))
            .stack_size(STACK_BYTES);
        let thread =
            builder.spawn(move || served.run(&inbox)).map_err(Error::system("start a thread"))?;
        self.open
            .insert(welcome.client, Handle { number: self.opened, port, outbox, secure, thread });
        tracing::debug!(client = welcome.client.0, port, "port opened");
        Ok(())
    }

    pub(super) fn is_current(&self, client: ClientId, number: u64) -> bool {
        self.open.get(&client).is_some_and(|handle| handle.number == number)
    }

    pub(super) fn close(&mut self, client: ClientId) {
        self.finishing.retain(|thread| !thread.is_finished());
        if let Some(handle) = self.open.remove(&client) {
            self.finishing.push(handle.thread);
            self.closed_at = now();
        }
    }

    pub(super) fn send(&self, client: ClientId, lane: Lane, bytes: Vec<u8>) {
        match (self.open.get(&client), lane) {
            (Some(handle), Lane::ZeroMq) => handle.outbox.send(ToPort::Packet(bytes)),
            // A datagram goes straight out, which saves waking the client's thread.
            (Some(Handle { secure: Some(secure), .. }), Lane::Udp) => {
                self.shared.metrics.count_sent(secure.send_datagram(&bytes))
            }
            _ => {}
        }
    }

    pub(super) fn reply(&self, client: ClientId, ticket: u64, bytes: Vec<u8>) {
        if let Some(handle) = self.open.get(&client) {
            handle.outbox.send(ToPort::Reply(ticket, bytes));
        }
    }
}

impl Drop for Ports {
    fn drop(&mut self) {
        let open = Vec::from_iter(
            std::mem::take(&mut self.open).into_values().map(|handle| handle.thread),
        );
        open.into_iter().chain(self.finishing.drain(..)).for_each(|thread| drop(thread.join()));
    }
}
