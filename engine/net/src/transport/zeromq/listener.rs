//! The lobby's port and thread, as a server holds them.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread;

use ledgehop_proto::Address;

use super::dedicated::PortOpener;
use super::mailbox::Mailbox;
use super::port::{BoundPort, PortRole};
use super::shared;
use super::socket::Purpose;
use super::tagged::TaggedClients;
use crate::ServerSettings;
use crate::sockets::{enlarge_receive_buffer, on_one_number};
use crate::system::JoinOnDrop;
use crate::transport::ends::Listener;
use crate::transport::entrance::Entrance;

pub(super) struct ZeroMqListener {
    address: SocketAddr,
    mailbox: Mailbox,
    thread: Option<JoinOnDrop>,
    /// `None` if clients share the lobby's port.
    dedicated: Option<Arc<PortOpener>>,
}

impl ZeroMqListener {
    pub(super) fn start(settings: &ServerSettings, entrance: Entrance) -> io::Result<Self> {
        let context = zmq::Context::new();
        let wanted = SocketAddr::new(settings.listen_ip(), settings.port);
        let port = on_one_number(wanted, || {
            BoundPort::bind(&context, wanted, Purpose::Lobby, settings.one_port)
        })?;
        let (address, mailbox) = (port.address, port.mailbox.clone());
        let (name, role, dedicated) = if let Some(udp) = &port.udp {
            enlarge_receive_buffer(udp);
            let placer = shared::placer(address.port(), udp.clone(), mailbox.clone());
            ("shared port", PortRole::Shared(placer, TaggedClients::default()), None)
        } else {
            let opener = PortOpener::new(context, address, settings, entrance.clone());
            ("lobby", PortRole::Lobby(opener.clone().placer(mailbox.clone())), Some(opener))
        };
        let thread = port.serve(role, entrance, thread::Builder::new().name(name.into()))?;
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
        if let Some(opener) = &self.dedicated {
            opener.join_threads();
        }
    }
}
