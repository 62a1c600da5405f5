//! One port and one thread, for the lobby and every client.

mod desk;
mod lanes;
mod switchboard;

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use desk::Desk;
use ledgehop_proto::Address;
use switchboard::Switchboard;

use super::socket::StreamSocket;
use super::wait::unbounded_mailbox;
use crate::sockets::{bind_udp, on_one_number};
use crate::transport::ends::Listener;
use crate::transport::entrance::Entrance;
use crate::{ServerSettings, limits};

const UDP_BUFFER_BYTES: usize = 4 << 20;

/// The shared port, as the server holds it. Closing a ZeroMQ listener closes its connections too,
/// so the port is kept until the goodbyes have gone.
pub(super) struct SharedPort {
    address: SocketAddr,
    desk: Arc<Desk>,
    thread: Option<JoinHandle<()>>,
}

impl SharedPort {
    pub(super) fn start(settings: &ServerSettings, entrance: Entrance) -> io::Result<Self> {
        let context = zmq::Context::new();
        let (mut tcp, udp) = bind_both(&context, (settings.listen_ip(), settings.port).into())?;
        tcp.limit_strangers_only();
        // The system may allow less, which costs only some inputs when the machine is busy.
        socket2::SockRef::from(&udp).set_recv_buffer_size(UDP_BUFFER_BYTES).ok();
        let address = udp.local_addr()?;
        let (outbox, inbox) = unbounded_mailbox(&context)?;
        let desk = Arc::new(Desk::new(address.port(), udp, outbox, entrance));
        let switchboard = Switchboard::new(tcp, desk.clone(), settings.room.step_on_input);
        let builder = thread::Builder::new().name("shared port".into());
        let thread = builder.spawn(move || switchboard.run(&inbox))?;
        Ok(Self { address, desk, thread: Some(thread) })
    }
}

fn bind_both(context: &zmq::Context, wanted: SocketAddr) -> io::Result<(StreamSocket, UdpSocket)> {
    let bind = || {
        let (tcp, port) = StreamSocket::bind(context, wanted, limits::LOBBY_CONNECTIONS)?;
        Ok((tcp, bind_udp((wanted.ip(), port).into())?))
    };
    on_one_number(wanted, bind)
}

impl Listener for SharedPort {
    fn address(&self) -> Address {
        Address::Socket(self.address)
    }
}

impl Drop for SharedPort {
    fn drop(&mut self) {
        self.desk.close();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
