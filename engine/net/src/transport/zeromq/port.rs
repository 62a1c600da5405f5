//! The loop of a port's thread. It is the same for the lobby's port, a client's own and a shared one.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use ledgehop_core::{Lane, Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{Addressee, too_fast};
use ledgehop_proto::wire::tag::Tag;
use ledgehop_proto::wire::zmtp::Broken;

use super::client::PortClient;
use super::mailbox::{MailReceiver, Mailbox, ToPort};
use super::socket::{ConnectionId, Purpose, ReturnAddress, SocketEvent, StreamSocket};
use super::tagged::TaggedClients;
use super::wait::{wait, watch_udp};
use crate::limits;
use crate::sockets::{DatagramReader, GATHER_FOR, GATHERING_CLIENTS, bind_udp};
use crate::transport::entrance::Entrance;
use crate::transport::placement::Placer;
use crate::transport::reply::ReplyPath;
use crate::transport::visitor::Visitor;

/// Datagrams that a shared port reads in one go, so that a flood leaves time for everything else.
const DATAGRAMS_AT_ONCE: usize = 256;

/// Whom a port serves.
pub(super) enum PortRole {
    Lobby(Placer),
    Dedicated(Box<PortClient>),
    Shared(Placer, TaggedClients),
}

/// A port that has no role or thread yet.
pub(super) struct BoundPort {
    pub(super) address: SocketAddr,
    pub(super) tcp: StreamSocket,
    pub(super) udp: Option<Arc<UdpSocket>>,
    pub(super) mailbox: Mailbox,
    mail: MailReceiver,
}

impl BoundPort {
    pub(super) fn bind(
        context: &zmq::Context,
        wanted: SocketAddr,
        purpose: Purpose,
        with_udp: bool,
    ) -> io::Result<Self> {
        let (tcp, port) = StreamSocket::bind(context, wanted, purpose)?;
        let address = SocketAddr::new(wanted.ip(), port);
        let udp = with_udp.then(|| bind_udp(address)).transpose()?.map(Arc::new);
        let (mailbox, mail) = Mailbox::open(context)?;
        Ok(Self { address, tcp, udp, mailbox, mail })
    }

    pub(super) fn serve(
        self,
        role: PortRole,
        entrance: Entrance,
        thread: thread::Builder,
    ) -> io::Result<JoinHandle<()>> {
        let Self { tcp, udp, mailbox, mail, .. } = self;
        let port = Port { tcp, udp, role, entrance, mailbox, visitors: BTreeMap::new() };
        thread.spawn(move || port.run(&mail))
    }
}

struct Port {
    tcp: StreamSocket,
    udp: Option<Arc<UdpSocket>>,
    role: PortRole,
    entrance: Entrance,
    /// The way to this port's own thread.
    mailbox: Mailbox,
    /// The connections that have asked something of the lobby.
    visitors: BTreeMap<ConnectionId, Visitor>,
}

impl Port {
    /// Serves until the mailbox is closed.
    fn run(mut self, mail: &MailReceiver) {
        const TCP: usize = 0;
        const MAIL: usize = 1;
        const UDP: usize = 2;
        let (Ok(tcp), Ok(signal)) = (self.tcp.watch(), mail.watch()) else { return };
        let mut items = vec![tcp, signal];
        items.extend(self.udp.as_deref().map(watch_udp));
        let mut has_mail = true;
        let mut timeout = None;
        let mut is_gathering = false;
        // Only a shared port needs its buffers.
        let mut reader = LazyCell::new(DatagramReader::new as fn() -> _);
        while !has_mail || mail.drain(|message| self.carry_out(message)) {
            if has_mail || timeout.is_some() || items[TCP].is_readable() {
                for event in self.tcp.read() {
                    self.take(event);
                }
                timeout = self.tcp.patience();
            }
            if is_gathering || items.get(UDP).is_some_and(|udp| !udp.get_revents().is_empty()) {
                is_gathering = self.read_datagrams(&mut reader);
            }
            if is_gathering {
                wait(&mut items[..UDP], Some(timeout.unwrap_or(GATHER_FOR).min(GATHER_FOR)));
            } else {
                wait(&mut items, timeout);
            }
            has_mail = items[MAIL].is_readable();
        }
    }

    fn carry_out(&mut self, message: ToPort) {
        match (message, &mut self.role) {
            (ToPort::Reply(to, reply), _) => self.tcp.reply(&to, reply.bytes()),
            (ToPort::Run(work), _) => work(),
            (ToPort::Packet(_, packet, _permit), PortRole::Dedicated(client)) => {
                client.send(&self.tcp, &packet);
            }
            (ToPort::Packet(Some(tag), packet, _permit), PortRole::Shared(_, clients)) => {
                if let Some(client) = clients.get(tag) {
                    client.send(&self.tcp, &packet);
                }
            }
            (ToPort::AddClient(tag, client), PortRole::Shared(_, clients)) => {
                clients.add(tag, client)
            }
            (ToPort::RemoveClient(tag), PortRole::Shared(_, clients)) => {
                clients.remove(tag, &mut self.tcp);
            }
            (ToPort::Packet(..) | ToPort::AddClient(..) | ToPort::RemoveClient(_), _) => {}
        }
    }

    fn take(&mut self, event: SocketEvent) {
        match event {
            SocketEvent::Message { from, body, in_budget } => {
                let body = body.map_err(|why| RefusalCode::BadRequest.because(why));
                match body.and_then(|body| self.route(&from, &body, in_budget)) {
                    Ok(None) => {}
                    Ok(Some(answer)) => self.tcp.reply(&from, &answer),
                    Err(refusal) => self.tcp.reply(&from, &self.entrance.refuse(&refusal)),
                }
            }
            SocketEvent::Broke(ip, why) => {
                let code = match why {
                    Broken::Endless => RefusalCode::BadRequest,
                    _ => RefusalCode::WrongProtocol,
                };
                self.entrance.report_broken(ip, &code.because(why.to_string()));
            }
            SocketEvent::Closed(connection) => {
                self.visitors.remove(&connection);
            }
            SocketEvent::Opened(_) => {}
        }
    }

    /// Gives a message to the lobby or to a client. It gives the answer, if there is one at once.
    fn route(
        &mut self,
        from: &ReturnAddress,
        body: &[u8],
        in_budget: bool,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let Self { tcp, role, entrance, mailbox, visitors, .. } = self;
        // Even where clients have no limit, each visitor keeps one for the lobby.
        if !in_budget && !entrance.is_unlimited() {
            return Err(too_fast());
        }
        let reply_path = || -> ReplyPath {
            let (mailbox, to) = (mailbox.clone(), from.clone());
            Box::new(move |reply| mailbox.post(ToPort::Reply(to, reply)))
        };
        let mut ask_lobby = |placer: &Placer| {
            let arrive = || Visitor::redirected(entrance, Identity::ip(from.ip), placer.clone());
            visitors.entry(from.connection.clone()).or_insert_with(arrive).request(body, reply_path)
        };
        let (client, body) = match role {
            PortRole::Lobby(placer) => return ask_lobby(placer),
            PortRole::Dedicated(client) => (Some(&mut **client), body),
            PortRole::Shared(placer, clients) => match Addressee::of(body)? {
                Addressee::Lobby => return ask_lobby(placer),
                Addressee::Native(tag, sealed) => (clients.get(tag), sealed),
                Addressee::Plain(token) => (clients.with_token(token), body),
            },
        };
        let unknown = "this needs the token from a welcome, and none such is here; join again";
        let client = client.ok_or_else(|| RefusalCode::BadToken.because(unknown))?;
        client.take_message(from, body, tcp, reply_path).map(|()| None)
    }

    /// Gives whether the next datagrams should be left to gather.
    fn read_datagrams(&mut self, reader: &mut LazyCell<DatagramReader>) -> bool {
        let Some(udp) = &self.udp else { return false };
        match &mut self.role {
            PortRole::Lobby(_) => {}
            // One client's datagrams come singly, so a second read would be a wasted system call.
            PortRole::Dedicated(client) => {
                let mut buffer = [0; limits::SEALED_DATAGRAM_BYTES];
                if let Ok((length, source)) = udp.recv_from(&mut buffer) {
                    client.take_datagram(source, &buffer[..length]);
                }
            }
            PortRole::Shared(_, clients) => {
                let mut count = 0;
                while count < DATAGRAMS_AT_ONCE {
                    let has_more = reader.read(udp, |source, datagram| {
                        count += 1;
                        if let Some((tag, sealed)) = Tag::take_off(Lane::Udp, datagram)
                            && let Some(client) = clients.get(tag)
                            && !client.take_datagram(source, sealed)
                            && let Some(challenge) = client.ingress.challenge(sealed)
                        {
                            udp.send_to(&challenge, source).ok();
                        }
                    });
                    if !has_more {
                        return count > 0 && clients.len() >= GATHERING_CLIENTS;
                    }
                }
            }
        }
        false
    }
}
