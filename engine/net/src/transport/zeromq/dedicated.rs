//! Handing out dedicated ports and threads, and taking them back.

use std::collections::BTreeSet;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ledgehop_core::{Lane, Refusal, RefusalCode, Seconds};
use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::lobby::Berth;

use super::client::{Guest, Secure, ToGuest};
use super::port::Port;
use super::socket::StreamSocket;
use super::wait::{Inbox, Outbox, mailbox};
use crate::queue::{ClientLanes, IdleLanes, Pass};
use crate::sockets::bind_udp;
use crate::system::{lock, now};
use crate::transport::entrance::Entrance;
use crate::transport::ingress::Attendant;
use crate::{ServerSettings, limits};

/// Far more than is touched. glibc keeps 40 MB of ended threads' stacks by this size, each with some
/// 16 KB in memory, so larger ones leave less behind. At 2 MB one could be given a huge page.
const STACK_BYTES: usize = 1536 * 1024;
/// With no range given, this many ports above the lobby's are tried.
const DEFAULT_RANGE: u16 = 1024;
const ANY_PORT_TRIES: usize = 16;
/// A port that was just closed stays busy for a moment. This is how long that is waited for.
const RELEASE_S: Seconds = 0.05;

#[derive(Default)]
struct Entries {
    open: BTreeSet<u16>,
    closed_at: Option<Seconds>,
    threads: Vec<JoinHandle<()>>,
}

/// The ports that are in use, and their threads. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Ledger(Arc<Mutex<Entries>>);

impl Ledger {
    /// Waits for the threads of ports that have all been closed.
    pub(super) fn join_threads(&self) {
        let threads = std::mem::take(&mut lock(&self.0).threads);
        for thread in threads {
            thread.join().ok();
        }
    }
}

/// Keeps a port's number in the ledger until it is dropped.
struct Lease {
    port: u16,
    ledger: Ledger,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut entries = lock(&self.ledger.0);
        entries.open.remove(&self.port);
        entries.closed_at = Some(now());
        entries.threads.retain(|thread| !thread.is_finished());
    }
}

pub(super) struct Ports {
    context: zmq::Context,
    ip: IpAddr,
    range: Option<RangeInclusive<u16>>,
    entrance: Entrance,
    ledger: Ledger,
}

impl Ports {
    pub(super) fn new(
        context: zmq::Context,
        lobby: SocketAddr,
        settings: &ServerSettings,
        entrance: Entrance,
        ledger: Ledger,
    ) -> Self {
        let above = || lobby.port().saturating_add(1)..=lobby.port().saturating_add(DEFAULT_RANGE);
        let range = settings.client_ports.clone().or_else(|| (settings.port != 0).then(above));
        Self { context, ip: lobby.ip(), range, entrance, ledger }
    }

    pub(super) fn open(&self, cipher: Option<Arc<Cipher>>) -> Result<Box<dyn IdleLanes>, Refusal> {
        use io::ErrorKind::{AddrInUse, PermissionDenied};
        loop {
            let candidates = self.candidates();
            for &port in &candidates {
                match self.bind(port, cipher.clone()) {
                    Ok(bound) => return Ok(Box::new(bound)),
                    Err(error) if matches!(error.kind(), AddrInUse | PermissionDenied) => {}
                    Err(error) => {
                        let why = format!("the server cannot open another port: {error}");
                        return Err(RefusalCode::Full.because(why));
                    }
                }
            }
            let is_releasing =
                lock(&self.ledger.0).closed_at.is_some_and(|at| now() < at + RELEASE_S);
            if candidates.is_empty() || !is_releasing {
                return Err(RefusalCode::Full.because("the server has no free client port"));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn candidates(&self) -> Vec<u16> {
        let Some(range) = self.range.clone() else { return vec![0; ANY_PORT_TRIES] };
        let open = lock(&self.ledger.0).open.clone();
        range.filter(|port| !open.contains(port)).collect()
    }

    fn bind(&self, port: u16, cipher: Option<Arc<Cipher>>) -> io::Result<BoundPort> {
        let wanted = SocketAddr::new(self.ip, port);
        let (tcp, port) = StreamSocket::bind(&self.context, wanted, limits::PORT_CONNECTIONS)?;
        let secure = match cipher {
            Some(cipher) => {
                let udp = bind_udp((self.ip, port).into())?;
                Some(Arc::new(Secure::new(cipher, udp.into(), self.entrance.clone())))
            }
            None => None,
        };
        let (outbox, inbox) = mailbox(&self.context, limits::PORT_QUEUE)?;
        lock(&self.ledger.0).open.insert(port);
        let lease = Lease { port, ledger: self.ledger.clone() };
        let handle = PortHandle { outbox, secure, entrance: self.entrance.clone(), lease };
        Ok(BoundPort { tcp, inbox, handle })
    }
}

/// A port that has no thread yet.
struct BoundPort {
    tcp: StreamSocket,
    inbox: Inbox<ToGuest>,
    handle: PortHandle,
}

impl IdleLanes for BoundPort {
    fn berth(&self) -> Berth {
        Berth::Dedicated(self.handle.lease.port)
    }

    fn start(self: Box<Self>, pass: Pass) -> io::Result<Box<dyn ClientLanes>> {
        let Self { tcp, inbox, handle } = *self;
        let origin = pass.origin;
        let attendant = Attendant::new(pass, handle.entrance.clone());
        let port = Port::new(tcp, Guest::new(handle.secure.clone(), attendant));
        let builder = thread::Builder::new().name(format!("client-{}", origin.client));
        let thread = builder.stack_size(STACK_BYTES).spawn(move || port.run(&inbox))?;
        lock(&handle.lease.ledger.0).threads.push(thread);
        tracing::debug!(client = origin.client.0, port = handle.lease.port, "port opened");
        Ok(Box::new(handle))
    }
}

/// A port, as the simulation holds it.
struct PortHandle {
    outbox: Outbox<ToGuest>,
    secure: Option<Arc<Secure>>,
    entrance: Entrance,
    lease: Lease,
}

impl ClientLanes for PortHandle {
    fn send(&self, lane: Lane, packet: Vec<u8>) {
        match &self.secure {
            Some(secure) if lane == Lane::Udp => secure.send_datagram(&packet),
            _ => self.outbox.send(ToGuest::Packet(packet)),
        }
    }

    fn reply(&self, ticket: u64, reply: Vec<u8>) {
        self.outbox.send(ToGuest::Reply(ticket, reply));
    }
}
