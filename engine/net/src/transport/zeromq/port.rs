//! One client's own port and thread.

use ledgehop_core::Refusal;

use super::client::{Guest, ToGuest};
use super::socket::{Sender, SocketEvent, StreamSocket, readable};
use super::wait::{Inbox, wait, watch_udp};
use crate::limits;

pub(super) struct Port {
    tcp: StreamSocket,
    guest: Guest,
}

impl Port {
    pub(super) fn new(tcp: StreamSocket, guest: Guest) -> Self {
        Self { tcp, guest }
    }

    pub(super) fn run(mut self, inbox: &Inbox<ToGuest>) {
        const TCP: usize = 0;
        const BELL: usize = 1;
        const UDP: usize = 2;
        let Ok(tcp) = self.tcp.watch() else { return };
        let Ok(bell) = inbox.watch() else { return };
        let secure = self.guest.secure();
        let mut items = vec![tcp, bell];
        if let Some(secure) = &secure {
            items.push(watch_udp(secure.socket()));
        }
        let mut buffer = [0; limits::SEALED_DATAGRAM_BYTES];
        let mut rung = true;
        let mut timeout = None;
        while !rung || inbox.drain(|message| self.guest.deliver(&self.tcp, message)) {
            if rung || timeout.is_some() || items[TCP].is_readable() {
                for event in self.tcp.read() {
                    self.take(event);
                }
                timeout = self.tcp.patience();
            }
            if let Some(secure) = &secure
                && !items[UDP].get_revents().is_empty()
                && let Ok((length, source)) = secure.socket().recv_from(&mut buffer)
            {
                self.guest.take_datagram(source, &buffer[..length]);
            }
            wait(&mut items, timeout);
            rung = items[BELL].is_readable();
        }
        self.guest.see_off(&self.tcp);
    }

    fn take(&mut self, event: SocketEvent) {
        match event {
            SocketEvent::Message { from, body, in_budget } => {
                let body = readable(body, in_budget || self.guest.attendant().is_unlimited());
                if let Err(refusal) = body.and_then(|body| self.serve(&from, &body)) {
                    self.tcp.reply(&from, &self.guest.attendant().entrance().refuse(&refusal));
                }
            }
            SocketEvent::Broke(address, why) => {
                self.guest.attendant().entrance().note_broken(address, why);
            }
            SocketEvent::Opened(_) | SocketEvent::Closed(_) => {}
        }
    }

    fn serve(&mut self, from: &Sender, body: &[u8]) -> Result<(), Refusal> {
        let checked = self.guest.check(from, body)?;
        self.tcp.set_trusted(&from.connection, true);
        self.guest.forward(from, checked)
    }
}
