//! A transport as a game maker would write one, on the public interface alone: messages between
//! names in one process, with no sockets and no datagrams.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex};

use ledgehop_core::Lane;
use ledgehop_net::ServerSettings;
use ledgehop_net::transport::{
    Address, Entrance, Identity, Line, LineEvent, Listener, Outlet, Transport, Visitor,
};

/// Everyone who is listening, by name.
#[derive(Clone, Default)]
pub(crate) struct Post(Arc<Mutex<BTreeMap<String, Entrance>>>);

impl Post {
    pub(crate) fn account(&self, name: &str) -> Arc<Account> {
        Arc::new(Account { name: name.into(), post: self.clone() })
    }
}

/// The transport of one program.
#[derive(Clone)]
pub(crate) struct Account {
    name: String,
    post: Post,
}

impl Transport for Account {
    fn listen(&self, _: &ServerSettings, entrance: Entrance) -> io::Result<Box<dyn Listener>> {
        self.post.0.lock().unwrap().insert(self.name.clone(), entrance);
        Ok(Box::new(self.clone()))
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let listeners = self.post.0.lock().unwrap();
        let entrance = listeners.get(&address.to_string()).ok_or(io::ErrorKind::NotFound)?;
        let inbox = Inbox::default();
        inbox.push(LineEvent::Opened);
        let visitor = Visitor::new(entrance, Identity::named(&self.name), inbox.clone());
        Ok(Box::new(Correspondence { visitor, inbox }))
    }
}

impl Listener for Account {
    fn address(&self) -> Address {
        Address::Named(self.name.clone())
    }

    fn stop_accepting(&mut self) {
        self.post.0.lock().unwrap().remove(&self.name);
    }
}

#[derive(Clone, Default)]
struct Inbox(Arc<Mutex<VecDeque<LineEvent>>>);

impl Inbox {
    fn push(&self, event: LineEvent) {
        self.0.lock().unwrap().push_back(event);
    }
}

impl Outlet for Inbox {
    fn send(&self, lane: Lane, message: &[u8]) {
        if lane != Lane::Udp {
            self.push(LineEvent::Received(lane, message.into()));
        }
    }

    fn close(&self) {
        self.push(LineEvent::Closed);
    }
}

struct Correspondence {
    visitor: Visitor,
    inbox: Inbox,
}

impl Line for Correspondence {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        if lane != Lane::Udp {
            self.visitor.receive(lane, message);
        }
    }

    fn poll(&mut self) -> Option<LineEvent> {
        self.inbox.0.lock().unwrap().pop_front()
    }
}
