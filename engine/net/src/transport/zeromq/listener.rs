//! The lobby's port and thread, as a server holds them.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread;

use ledgehop_proto::Address;

use super::dedicated::{PortOpener, PortsInUse};
use super::mailbox::Mailbox;
use super::port::{Port, PortRole, ToPort};
use super::shared;
use super::socket::StreamSocket;
use super::tagged::TaggedClients;
use crate::sockets::{bind_udp, on_one_number};
use crate::system::JoinOnDrop;
use crate::transport::ends::Listener;
use crate::transport::entrance::Entrance;
use crate::{ServerSettings, limits};

const SHARED_UDP_BUFFER_BYTES: usize = 4 << 20;

pub(super) struct ZeroMqListener {
    address: SocketAddr,
    mailbox: Mailbox<ToPort>,
    thread: Option<JoinOnDrop>,
    /// `None` if clients share the lobby's port.
    dedicated: Option<PortsInUse>,
}

impl ZeroMqListener {
    pub(super) fn start(settings: &ServerSettings, entrance: Entrance) -> io::Result<Self> {
        let context = zmq::Context::new();
        let wanted = SocketAddr::new(settings.listen_ip(), settings.port);
        let (mut tcp, udp, address) = on_one_number(wanted, || {
            let (tcp, port) = StreamSocket::bind(&context, wanted, limits::LOBBY_CONNECTIONS)?;
            let address = SocketAddr::new(wanted.ip(), port);
            let udp = settings.one_port.then(|| bind_udp(address)).transpose()?;
            Ok((tcp, udp.map(Arc::new), address))
        })?;
        let (mailbox, mail) = Mailbox::open(&context)?;
        let (name, role, dedicated) = if let Some(udp) = &udp {
            tcp.limit_strangers_only();
            // The system may allow less, which costs only some inputs when the machine is busy.
            socket2::SockRef::from(&**udp).set_recv_buffer_size(SHARED_UDP_BUFFER_BYTES).ok();
            let placer = shared::placer(address.port(), udp.clone(), mailbox.clone());
            ("shared port", PortRole::Shared(placer, TaggedClients::default()), None)
        } else {
            let in_use = PortsInUse::default();
            let opener =
                PortOpener::new(context, address, settings, entrance.clone(), in_use.clone());
            ("lobby", PortRole::Lobby(opener.into_placer(mailbox.clone())), Some(in_use))
        };
        let visitors = BTreeMap::new();
        let port = Port { tcp, udp, role, entrance, mailbox: mailbox.clone(), visitors };
        let thread = thread::Builder::new().name(name.into()).spawn(move || port.run(&mail))?;
        Ok(Self { address, mailbox, thread: Some(thread.into()), dedicated })
    }

    fn close_port(&mut self) {
        self.mailbox.close();
        self.thread = None;
    }
}

impl Listener for ZeroMqListener {
    fn address(&self) -> Address {
        Address::Socket(self.address)
    }

    fn stop_accepting(&mut self) {
        // Closing a port closes its connections too, so a shared port is kept for the goodbyes.
        if self.dedicated.is_some() {
            self.close_port();
        }
    }
}

impl Drop for ZeroMqListener {
    fn drop(&mut self) {
        self.close_port();
        if let Some(in_use) = &self.dedicated {
            in_use.join_threads();
        }
    }
}
