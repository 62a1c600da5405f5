//! The lobby's port and thread. It also opens the dedicated ports, which may take a while.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use ledgehop_core::Refusal;
use ledgehop_proto::lobby::Greeting;
use ledgehop_proto::{Address, Identity};

use super::dedicated::{Ledger, Ports};
use super::socket::{ConnectionId, Sender, SocketEvent, StreamSocket, readable};
use super::wait::{Inbox, Outbox, mailbox, wait};
use crate::queue::{Applicant, Caller, Inbound, Opened, Queue, Turn};
use crate::system::lock;
use crate::transport::ends::Listener;
use crate::transport::entrance::Entrance;
use crate::{ServerSettings, limits};

/// Each holds a [`Turn`], so the mailbox never overflows. A lost `OpenPort` would stop every join.
enum ToLobby {
    Answer(Sender, Vec<u8>, Turn),
    OpenPort(Box<Applicant>, Queue),
}

/// Emptying it tells the thread to finish.
type SharedOutbox = Arc<Mutex<Option<Outbox<ToLobby>>>>;

/// The lobby, as the server holds it.
pub(super) struct LobbyThread {
    address: SocketAddr,
    outbox: SharedOutbox,
    thread: Option<JoinHandle<()>>,
    ledger: Ledger,
}

impl LobbyThread {
    pub(super) fn start(settings: &ServerSettings, entrance: Entrance) -> io::Result<Self> {
        let context = zmq::Context::new();
        let wanted = SocketAddr::new(settings.listen_ip(), settings.port);
        let (tcp, port) = StreamSocket::bind(&context, wanted, limits::LOBBY_CONNECTIONS)?;
        let address = SocketAddr::new(wanted.ip(), port);
        let (outbox, inbox) = mailbox(&context, limits::EVENT_QUEUE)?;
        let outbox = Arc::new(Mutex::new(Some(outbox)));
        let ledger = Ledger::default();
        let lobby = Lobby {
            tcp,
            ports: Ports::new(context, address, settings, entrance.clone(), ledger.clone()),
            entrance,
            greetings: BTreeMap::new(),
            outbox: outbox.clone(),
        };
        let thread =
            thread::Builder::new().name("lobby".into()).spawn(move || lobby.run(&inbox))?;
        Ok(Self { address, outbox, thread: Some(thread), ledger })
    }
}

impl Listener for LobbyThread {
    fn address(&self) -> Address {
        Address::Socket(self.address)
    }

    fn stop_accepting(&mut self) {
        *lock(&self.outbox) = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

impl Drop for LobbyThread {
    fn drop(&mut self) {
        self.stop_accepting();
        self.ledger.join_threads();
    }
}

/// The sender of one request.
struct Requester {
    from: Sender,
    outbox: SharedOutbox,
}

impl Requester {
    fn post(&self, message: ToLobby) {
        if let Some(outbox) = &*lock(&self.outbox) {
            outbox.send(message);
        }
    }
}

impl Caller for Requester {
    fn answer(&self, reply: Vec<u8>, turn: Turn) {
        self.post(ToLobby::Answer(self.from.clone(), reply, turn));
    }

    fn open_lanes(self: Arc<Self>, applicant: Box<Applicant>, queue: &Queue) -> Option<Opened> {
        self.post(ToLobby::OpenPort(applicant, queue.clone()));
        None
    }
}

struct Lobby {
    tcp: StreamSocket,
    ports: Ports,
    entrance: Entrance,
    greetings: BTreeMap<ConnectionId, Greeting>,
    outbox: SharedOutbox,
}

impl Lobby {
    fn run(mut self, inbox: &Inbox<ToLobby>) {
        let Ok(tcp) = self.tcp.watch() else { return };
        let Ok(bell) = inbox.watch() else { return };
        let mut items = [tcp, bell];
        while inbox.drain(|message| self.carry_out(message)) {
            for event in self.tcp.read() {
                self.take(event);
            }
            wait(&mut items, self.tcp.patience());
        }
    }

    fn carry_out(&mut self, message: ToLobby) {
        match message {
            ToLobby::Answer(to, reply, _turn) => self.tcp.reply(&to, &reply),
            ToLobby::OpenPort(applicant, queue) => {
                let lanes = self.ports.open(applicant.application.cipher());
                // Every other join waits for this, so it waits for room and is never dropped.
                let opened = Box::new(Opened { applicant, lanes });
                queue.push(Inbound::Opened(opened));
            }
        }
    }

    fn take(&mut self, event: SocketEvent) {
        match event {
            SocketEvent::Message { from, body, in_budget } => {
                match readable(body, in_budget).and_then(|body| self.ask(&from, &body)) {
                    Ok(None) => {}
                    Ok(Some(reply)) => self.tcp.reply(&from, &reply),
                    Err(refusal) => self.tcp.reply(&from, &self.entrance.refuse(&refusal)),
                }
            }
            SocketEvent::Broke(address, why) => self.entrance.note_broken(address, why),
            SocketEvent::Closed(connection) => {
                self.greetings.remove(&connection);
            }
            SocketEvent::Opened(_) => {}
        }
    }

    fn ask(&mut self, from: &Sender, body: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
        let greeting = self.greetings.entry(from.connection.clone()).or_default();
        let caller =
            || Arc::new(Requester { from: from.clone(), outbox: self.outbox.clone() }) as _;
        self.entrance.ask(greeting, &Identity::ip(from.address), body, caller)
    }
}
