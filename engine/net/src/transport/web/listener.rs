//! A web listener's port and thread.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::{oneshot, watch};
use tokio::task::{LocalSet, spawn_local, yield_now};
use tokio::time::{sleep, timeout};

use super::context::ListenerContext;
use super::packets::PACKET_BYTES;
use super::{requests, socket};
use crate::settings::WebListenerSettings;
use crate::sockets::{
    GATHER_FOR, GATHERING_CLIENTS, bind_tcp, bind_udp, enlarge_receive_buffer, on_one_number,
};
use crate::system::JoinOnDrop;
use crate::transport::entrance::Entrance;

const ACCEPT_RETRY: Duration = Duration::from_millis(10);

/// Dropping the sender is the signal.
type Signal = oneshot::Sender<Infallible>;

/// Serves until it is dropped, and then waits briefly for its players' goodbyes to go.
pub(crate) struct WebListener {
    pub(crate) address: SocketAddr,
    accepting: Option<Signal>,
    /// This channel is disconnected once the port is free.
    port_held: crossbeam_channel::Receiver<Infallible>,
    _serving: Signal,
    _thread: JoinOnDrop,
}

impl WebListener {
    pub(crate) fn start(mut settings: WebListenerSettings, entrance: Entrance) -> io::Result<Self> {
        let (tcp, udp) = on_one_number(settings.address, || {
            let tcp = bind_tcp(settings.address)?;
            let udp = bind_udp(tcp.local_addr()?)?;
            Ok((tcp, udp))
        })?;
        let address = tcp.local_addr()?;
        settings.address = address;
        enlarge_receive_buffer(&udp);
        let players = watch::Sender::new(());
        let counted = players.clone();
        let gather = move || {
            if counted.receiver_count() >= GATHERING_CLIENTS {
                thread::sleep(GATHER_FOR);
            }
        };
        let runtime = socket::runtime_builder().on_thread_park(gather).build()?;
        let (tcp, udp) = {
            let _inside = runtime.enter();
            (TcpListener::from_std(tcp)?, UdpSocket::from_std(udp)?)
        };
        let (accepting, stop_accepting) = oneshot::channel();
        let (serving, stop_serving) = oneshot::channel();
        let (holding_port, port_held) = crossbeam_channel::bounded(0);
        let thread = thread::Builder::new().name("web".into()).spawn(move || {
            LocalSet::new().block_on(&runtime, async {
                let udp = Rc::new(udp);
                let context =
                    Rc::new(ListenerContext::new(settings, entrance.named("web"), players, &udp));
                tokio::select! {
                    () = accept(tcp, &context) => {}
                    () = receive(udp, &context) => {}
                    _ = stop_accepting => {}
                }
                drop(holding_port);
                stop_serving.await.ok();
                timeout(2 * socket::LINGER, context.players.closed()).await.ok();
            });
        })?;
        Ok(Self {
            address,
            accepting: Some(accepting),
            port_held,
            _serving: serving,
            _thread: thread.into(),
        })
    }

    /// Gives up the port, which a successor may want, and leaves the WebSockets open.
    pub(crate) fn stop_accepting(&mut self) {
        self.accepting = None;
        self.port_held.recv().ok();
    }
}

async fn accept(tcp: TcpListener, context: &Rc<ListenerContext>) {
    loop {
        match tcp.accept().await {
            Ok((stream, peer)) => {
                spawn_local(requests::serve(stream, peer.ip().to_canonical(), context.clone()));
                // Its request is read before the next newcomer can take it for an idle connection.
                yield_now().await;
            }
            Err(_) => sleep(ACCEPT_RETRY).await,
        }
    }
}

async fn receive(udp: Rc<UdpSocket>, context: &ListenerContext) {
    let mut buffer = [0; PACKET_BYTES];
    loop {
        if let Ok((length, source)) = udp.recv_from(&mut buffer).await {
            context.routes.deliver(source, &buffer[..length]);
        }
    }
}
