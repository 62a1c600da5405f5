//! A web listener's port and thread.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{sleep, timeout};

use super::channel::PACKET_BYTES;
use super::context::House;
use super::{requests, socket};
use crate::sockets::{bind_tcp, bind_udp, on_one_number};
use crate::transport::entrance::Entrance;
use crate::transport::site::Site;

const ACCEPT_RETRY: Duration = Duration::from_millis(10);

/// Dropping the sender is the signal.
type Signal = oneshot::Sender<Infallible>;

/// Serves until it is dropped, and then waits briefly for its players' goodbyes to go.
pub(crate) struct WebListener {
    address: SocketAddr,
    accepting: Option<Signal>,
    /// It is disconnected once the port is free.
    port_held: crossbeam::channel::Receiver<Infallible>,
    serving: Option<Signal>,
    thread: Option<JoinHandle<()>>,
}

impl WebListener {
    pub(crate) fn start(mut site: Site, entrance: Entrance) -> io::Result<Self> {
        let (tcp, udp) = on_one_number(site.address, || {
            let tcp = bind_tcp(site.address)?;
            let udp = bind_udp(tcp.local_addr()?)?;
            Ok((tcp, udp))
        })?;
        let address = tcp.local_addr()?;
        site.address = address;
        let runtime = socket::runtime()?;
        let (tcp, udp) = {
            let _inside = runtime.enter();
            (TcpListener::from_std(tcp)?, UdpSocket::from_std(udp)?)
        };
        let (accepting, stop_accepting) = oneshot::channel();
        let (serving, stop_serving) = oneshot::channel();
        let (holding_port, port_held) = crossbeam::channel::bounded(0);
        let thread = thread::Builder::new().name("web".into()).spawn(move || {
            LocalSet::new().block_on(&runtime, async {
                let udp = Rc::new(udp);
                let house = Rc::new(House::new(site, entrance.named("web"), &udp));
                tokio::select! {
                    () = accept(tcp, &house) => {}
                    () = receive(udp, &house) => {}
                    _ = stop_accepting => {}
                }
                drop(holding_port);
                stop_serving.await.ok();
                timeout(2 * socket::LINGER, house.players.closed()).await.ok();
            });
        })?;
        Ok(Self {
            address,
            accepting: Some(accepting),
            port_held,
            serving: Some(serving),
            thread: Some(thread),
        })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Gives up the port, which a successor may want, and leaves the WebSockets open.
    pub(crate) fn stop_accepting(&mut self) {
        self.accepting = None;
        self.port_held.recv().ok();
    }
}

impl Drop for WebListener {
    fn drop(&mut self) {
        self.accepting = None;
        self.serving = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

async fn accept(tcp: TcpListener, house: &Rc<House>) {
    loop {
        match tcp.accept().await {
            Ok((stream, peer)) => {
                spawn_local(requests::serve(stream, peer.ip().to_canonical(), house.clone()));
            }
            Err(_) => sleep(ACCEPT_RETRY).await,
        }
    }
}

async fn receive(udp: Rc<UdpSocket>, house: &House) {
    let mut buffer = [0; PACKET_BYTES];
    loop {
        if let Ok((length, source)) = udp.recv_from(&mut buffer).await {
            house.route(source, &buffer[..length]);
        }
    }
}
