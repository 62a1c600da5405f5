//! By default, each client is given a port and a thread of its own.

use std::collections::BTreeSet;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ledgehop_core::{Refusal, RefusalCode, Seconds};

use super::client::{DatagramPath, PortClient};
use super::mailbox::{Mailbox, ToPort};
use super::outlet::PortOutlet;
use super::port::{BoundPort, PortRole};
use super::socket::Purpose;
use crate::ServerSettings;
use crate::system::{lock, now};
use crate::transport::entrance::Entrance;
use crate::transport::ingress::ClientIngress;
use crate::transport::placement::{Placement, Placer};

/// Far more than is touched. glibc keeps 40 MB of ended threads' stacks by this size, each with some
/// 16 KB in memory, so larger ones leave less behind. At 2 MB one could be given a huge page.
const STACK_BYTES: usize = 1536 * 1024;
/// With no range given, this many ports above the lobby's are tried.
const DEFAULT_RANGE: u16 = 1024;
const ANY_PORT_TRIES: usize = 16;
/// A port that was just closed stays busy for a moment. This is how long that is waited for.
const RELEASE_S: Seconds = 0.05;

/// The dedicated ports that are open, and their threads.
#[derive(Default)]
struct Usage {
    open: BTreeSet<u16>,
    last_closed_at: Option<Seconds>,
    threads: Vec<JoinHandle<()>>,
}

/// Keeps a port's number in use until it is dropped.
struct PortLease {
    port: u16,
    opener: Arc<PortOpener>,
}

impl Drop for PortLease {
    fn drop(&mut self) {
        let mut usage = lock(&self.opener.usage);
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
    usage: Mutex<Usage>,
}

impl PortOpener {
    pub(super) fn new(
        context: zmq::Context,
        lobby: SocketAddr,
        settings: &ServerSettings,
        entrance: Entrance,
    ) -> Arc<Self> {
        let above = || lobby.port().saturating_add(1)..=lobby.port().saturating_add(DEFAULT_RANGE);
        let range = settings.client_ports.clone().or_else(|| (settings.port != 0).then(above));
        Arc::new(Self { context, ip: lobby.ip(), range, entrance, usage: Mutex::default() })
    }

    /// Places each client on a new port. Finding one may be slow, so the lobby's thread does it.
    pub(super) fn placer(self: Arc<Self>, lobby: Mailbox) -> Placer {
        Arc::new(move |placement| {
            let opener = self.clone();
            lobby.post(ToPort::Run(Box::new(move || opener.place(placement))));
        })
    }

    /// Waits for the ports' threads. Every port must have been closed.
    pub(super) fn join_threads(&self) {
        let threads = std::mem::take(&mut lock(&self.usage).threads);
        for thread in threads {
            thread.join().ok();
        }
    }

    fn place(self: Arc<Self>, placement: Placement) {
        let bound = match self.bind_free_port(placement.uses_datagrams()) {
            Ok(bound) => bound,
            Err(refusal) => return placement.refuse(refusal),
        };
        let port = bound.address.port();
        lock(&self.usage).open.insert(port);
        let lease = PortLease { port, opener: self };
        placement.move_to(port, None, |ingress| start(bound, lease, ingress));
    }

    fn bind_free_port(&self, with_udp: bool) -> Result<BoundPort, Refusal> {
        use io::ErrorKind::{AddrInUse, PermissionDenied};
        loop {
            let candidates = self.candidates();
            for &port in &candidates {
                let wanted = SocketAddr::new(self.ip, port);
                match BoundPort::bind(&self.context, wanted, Purpose::Dedicated, with_udp) {
                    Ok(bound) => return Ok(bound),
                    Err(error) if matches!(error.kind(), AddrInUse | PermissionDenied) => {}
                    Err(error) => {
                        let why = format!("the server cannot open another port: {error}");
                        return Err(RefusalCode::Full.because(why));
                    }
                }
            }
            let is_releasing =
                lock(&self.usage).last_closed_at.is_some_and(|at| now() < at + RELEASE_S);
            if candidates.is_empty() || !is_releasing {
                return Err(RefusalCode::Full.because("the server has no free client port"));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn candidates(&self) -> Vec<u16> {
        let Some(range) = self.range.clone() else { return vec![0; ANY_PORT_TRIES] };
        let open = lock(&self.usage).open.clone();
        range.filter(|port| !open.contains(port)).collect()
    }
}

fn start(bound: BoundPort, lease: PortLease, ingress: ClientIngress) -> io::Result<PortOutlet> {
    let client = ingress.id();
    let mailbox = bound.mailbox.clone();
    let datagrams = bound.udp.clone().map(DatagramPath::new);
    let role = PortRole::Dedicated(PortClient::new(ingress, datagrams.clone()));
    let builder = thread::Builder::new().name(format!("client-{client}")).stack_size(STACK_BYTES);
    let started = bound.serve(role, lease.opener.entrance.clone(), builder);
    let thread =
        started.map_err(|error| io::Error::other(format!("cannot start a thread: {error}")))?;
    lock(&lease.opener.usage).threads.push(thread);
    tracing::debug!(client = client.0, port = lease.port, "port opened");
    Ok(PortOutlet::new(mailbox, None, datagrams, lease))
}
