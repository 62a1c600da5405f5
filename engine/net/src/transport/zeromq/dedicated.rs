//! By default, each client is given a port and a thread of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ledgehop_core::{Refusal, RefusalCode, Seconds};

use super::client::{DatagramPath, PortClient};
use super::mailbox::{MailReceiver, Mailbox};
use super::outlet::PortOutlet;
use super::port::{Port, PortRole, ToPort};
use super::socket::StreamSocket;
use crate::sockets::bind_udp;
use crate::system::{lock, now};
use crate::transport::entrance::Entrance;
use crate::transport::ingress::ClientIngress;
use crate::transport::placement::{Placement, Placer};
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
struct Usage {
    open: BTreeSet<u16>,
    last_closed_at: Option<Seconds>,
    threads: Vec<JoinHandle<()>>,
}

/// The dedicated ports that are open, and their threads. Clones share the record.
#[derive(Clone, Default)]
pub(super) struct PortsInUse(Arc<Mutex<Usage>>);

impl PortsInUse {
    /// Waits for the ports' threads. Every port must have been closed.
    pub(super) fn join_threads(&self) {
        let threads = std::mem::take(&mut lock(&self.0).threads);
        for thread in threads {
            thread.join().ok();
        }
    }
}

/// Keeps a port's number in use until it is dropped.
struct PortLease {
    port: u16,
    in_use: PortsInUse,
}

impl Drop for PortLease {
    fn drop(&mut self) {
        let mut usage = lock(&self.in_use.0);
        usage.open.remove(&self.port);
        usage.last_closed_at = Some(now());
        usage.threads.retain(|thread| !thread.is_finished());
    }
}

pub(super) struct PortOpener {
    context: zmq::Context,
    ip: IpAddr,
    /// `None` lets the system pick any free port.
    range: Option<RangeInclusive<u16>>,
    entrance: Entrance,
    in_use: PortsInUse,
}

impl PortOpener {
    pub(super) fn new(
        context: zmq::Context,
        lobby: SocketAddr,
        settings: &ServerSettings,
        entrance: Entrance,
        in_use: PortsInUse,
    ) -> Self {
        let above = || lobby.port().saturating_add(1)..=lobby.port().saturating_add(DEFAULT_RANGE);
        let range = settings.client_ports.clone().or_else(|| (settings.port != 0).then(above));
        Self { context, ip: lobby.ip(), range, entrance, in_use }
    }

    /// Places each client on a new port. Finding one may be slow, so the lobby's thread does it.
    pub(super) fn into_placer(self, lobby: Mailbox<ToPort>) -> Placer {
        let opener = Arc::new(self);
        Arc::new(move |placement| {
            let opener = opener.clone();
            lobby.post(ToPort::Run(Box::new(move || opener.place(placement))));
        })
    }

    fn place(&self, placement: Placement) {
        match self.bind_free_port(placement.uses_datagrams()) {
            Ok(bound) => placement.move_to(bound.lease.port, None, |ingress| bound.start(ingress)),
            Err(refusal) => placement.refuse(refusal),
        }
    }

    fn bind_free_port(&self, with_udp: bool) -> Result<BoundPort, Refusal> {
        use io::ErrorKind::{AddrInUse, PermissionDenied};
        loop {
            let candidates = self.candidates();
            for &port in &candidates {
                match self.bind(port, with_udp) {
                    Ok(bound) => return Ok(bound),
                    Err(error) if matches!(error.kind(), AddrInUse | PermissionDenied) => {}
                    Err(error) => {
                        let why = format!("the server cannot open another port: {error}");
                        return Err(RefusalCode::Full.because(why));
                    }
                }
            }
            let is_releasing =
                lock(&self.in_use.0).last_closed_at.is_some_and(|at| now() < at + RELEASE_S);
            if candidates.is_empty() || !is_releasing {
                return Err(RefusalCode::Full.because("the server has no free client port"));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn candidates(&self) -> Vec<u16> {
        let Some(range) = self.range.clone() else { return vec![0; ANY_PORT_TRIES] };
        let open = lock(&self.in_use.0).open.clone();
        range.filter(|port| !open.contains(port)).collect()
    }

    fn bind(&self, port: u16, with_udp: bool) -> io::Result<BoundPort> {
        let wanted = SocketAddr::new(self.ip, port);
        let (tcp, port) = StreamSocket::bind(&self.context, wanted, limits::PORT_CONNECTIONS)?;
        let udp = with_udp.then(|| bind_udp((self.ip, port).into())).transpose()?.map(Arc::new);
        let (mailbox, mail) = Mailbox::open(&self.context)?;
        lock(&self.in_use.0).open.insert(port);
        let lease = PortLease { port, in_use: self.in_use.clone() };
        Ok(BoundPort { tcp, udp, mailbox, mail, lease, entrance: self.entrance.clone() })
    }
}

/// A port that has no client or thread yet.
struct BoundPort {
    tcp: StreamSocket,
    udp: Option<Arc<UdpSocket>>,
    mailbox: Mailbox<ToPort>,
    mail: MailReceiver<ToPort>,
    lease: PortLease,
    entrance: Entrance,
}

impl BoundPort {
    fn start(self, ingress: ClientIngress) -> io::Result<PortOutlet> {
        let Self { tcp, udp, mailbox, mail, lease, entrance } = self;
        let client = ingress.id();
        let datagrams = udp.clone().map(DatagramPath::new);
        let role = PortRole::Dedicated(PortClient::new(ingress, datagrams.clone()));
        let visitors = BTreeMap::new();
        let port = Port { tcp, udp, role, entrance, mailbox: mailbox.clone(), visitors };
        let builder = thread::Builder::new().name(format!("client-{client}"));
        let started = builder.stack_size(STACK_BYTES).spawn(move || port.run(&mail));
        let thread =
            started.map_err(|error| io::Error::other(format!("cannot start a thread: {error}")))?;
        lock(&lease.in_use.0).threads.push(thread);
        tracing::debug!(client = client.0, port = lease.port, "port opened");
        Ok(PortOutlet::new(mailbox, None, datagrams, lease))
    }
}
