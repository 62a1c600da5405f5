//! A program's own line to a link, which does what the page's `lines.js` does.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use futures_util::{Stream, StreamExt};
use ledgehop_core::{Lane, RefusalCode};
use ledgehop_proto::connection::LineEvent;
use ledgehop_proto::web::WebLink;
use ledgehop_proto::wire::plain;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, UdpSocket};
use tokio::sync::mpsc;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::DataChannel;
use super::packets::{ChannelOutput, PACKET_BYTES};
use super::socket::{self, WebOutlet};
use crate::transport::ends::{Line, Outlet};

/// Events that may wait for the program. The server sends again what matters.
const WAITING_EVENTS: usize = 1024;
/// A channel that has brought nothing for this long is set up afresh.
const CHANNEL_PATIENCE: Duration = Duration::from_secs(15);

pub(super) struct WebLine {
    outlet: WebOutlet,
    events: Receiver<LineEvent>,
    /// An event that a wait has taken.
    next: Option<LineEvent>,
}

impl WebLine {
    pub(super) fn open(link: WebLink) -> io::Result<Self> {
        let runtime = socket::runtime()?;
        let (outlet, to_write, to_send) = WebOutlet::new();
        let (offers, hung_up) = (outlet.messages.clone(), outlet.closing.clone());
        let (report, events) = crossbeam_channel::bounded(WAITING_EVENTS);
        let run = async move {
            let connected = tokio::select! {
                connected = connect(&link) => connected,
                () = hung_up.notified() => return,
            };
            // No retry mends a certificate, so the player is told, as if by the lobby.
            if let Err(Error::Io(error)) = &connected
                && error.kind() == io::ErrorKind::InvalidData
            {
                let why = format!("{} has no secure connection to offer: {error}", link.host);
                let refusal = plain::error(&RefusalCode::BadServer.because(why));
                report.try_send(LineEvent::Received(Lane::ZeroMq, refusal)).ok();
            }
            if let Ok((socket, udp, server_ip)) = connected {
                report.try_send(LineEvent::Opened).ok();
                let (sink, stream) = socket.split();
                let report = report.clone();
                let reader =
                    Reader { udp, server_ip, offers, report, channel: None, alive_at: None };
                tokio::select! {
                    () = socket::write(sink, to_write, &hung_up) => {}
                    _ = reader.run(stream, to_send) => {}
                }
            }
            report.try_send(LineEvent::Closed).ok();
        };
        let builder = thread::Builder::new().name("web line".into());
        builder.spawn(move || runtime.block_on(run))?;
        Ok(Self { outlet, events, next: None })
    }
}

async fn connect(
    link: &WebLink,
) -> Result<(WebSocketStream<impl AsyncRead + AsyncWrite + Unpin + use<>>, UdpSocket, IpAddr), Error>
{
    let tcp = TcpStream::connect((link.host.as_str(), link.port)).await?;
    tcp.set_nodelay(true).ok();
    let server_ip = tcp.peer_addr()?.ip();
    let udp = UdpSocket::bind((tcp.local_addr()?.ip(), 0)).await?;
    let (url, config) = (link.socket_url(), Some(socket::config()));
    #[cfg(feature = "https")]
    let opening = {
        // rustls panics if a game's other dependencies give it a second provider and none is chosen.
        rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
        tokio_tungstenite::client_async_tls_with_config(url, tcp, config, None)
    };
    #[cfg(not(feature = "https"))]
    let opening = tokio_tungstenite::client_async_with_config(url, tcp, config);
    Ok((opening.await?.0, udp, server_ip))
}

impl Line for WebLine {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        self.outlet.send(lane, message);
    }

    fn poll(&mut self) -> Option<LineEvent> {
        self.next.take().or_else(|| self.events.try_recv().ok())
    }

    fn wait(&mut self, timeout: Duration) {
        let deadline = Instant::now() + timeout;
        self.next = self.next.take().or_else(|| self.events.recv_deadline(deadline).ok());
        // A line whose thread has ended would otherwise not wait at all.
        if self.next.is_none() {
            thread::sleep(deadline.saturating_duration_since(Instant::now()));
        }
    }

    fn close(self: Box<Self>) {
        self.outlet.close();
        let deadline = Instant::now() + socket::LINGER;
        while self.events.recv_deadline(deadline).is_ok() && Instant::now() < deadline {}
    }
}

impl Drop for WebLine {
    fn drop(&mut self) {
        self.outlet.close();
    }
}

struct Reader {
    udp: UdpSocket,
    /// Packets go nowhere else, whatever addresses the server names.
    server_ip: IpAddr,
    offers: mpsc::Sender<Message>,
    report: Sender<LineEvent>,
    channel: Option<DataChannel>,
    /// When the channel was set up, or last brought something.
    alive_at: Option<Instant>,
}

impl Reader {
    /// Ends, with `None`, when the WebSocket does.
    async fn run(
        mut self,
        mut stream: impl Stream<Item = Result<Message, Error>> + Unpin,
        mut to_send: mpsc::Receiver<Vec<u8>>,
    ) -> Option<()> {
        let mut buffer = [0; PACKET_BYTES];
        loop {
            tokio::select! {
                message = stream.next() => self.take(message?.ok()?),
                Some(datagram) = to_send.recv() => self.send(&datagram),
                Ok((length, source)) = self.udp.recv_from(&mut buffer) => {
                    self.take_packet(source, &buffer[..length]);
                }
                () = DataChannel::sleep(self.channel.as_ref()) => self.channel.as_mut()?.wake(),
            }
            self.drain_channel();
        }
    }

    fn take(&mut self, message: Message) {
        match (message, &mut self.channel) {
            (Message::Binary(bytes), _) => {
                self.report.try_send(LineEvent::Received(Lane::ZeroMq, bytes.into())).ok();
            }
            (Message::Text(answer), Some(channel)) => channel.take_answer(&answer),
            _ => {}
        }
    }

    fn take_packet(&mut self, source: SocketAddr, packet: &[u8]) {
        if let Some(channel) = &mut self.channel {
            channel.receive(source, packet);
        }
    }

    fn send(&mut self, datagram: &[u8]) {
        if self.alive_at.is_none_or(|at| at.elapsed() > CHANNEL_PATIENCE) {
            self.alive_at = Some(Instant::now());
            if let Some((channel, offer)) = self.udp.local_addr().ok().and_then(DataChannel::offer)
            {
                self.channel = Some(channel);
                self.offers.try_send(Message::text(offer)).ok();
            }
        } else if let Some(channel) = &mut self.channel {
            channel.send(datagram);
        }
    }

    fn drain_channel(&mut self) {
        while let Some(output) = self.channel.as_mut().and_then(DataChannel::poll) {
            match output {
                ChannelOutput::Datagram(datagram) => {
                    self.alive_at = Some(Instant::now());
                    self.report.try_send(LineEvent::Received(Lane::Udp, datagram)).ok();
                }
                ChannelOutput::Transmit(to, packet) if to.ip() == self.server_ip => {
                    self.udp.try_send_to(&packet, to).ok();
                }
                ChannelOutput::Transmit(..) => {}
            }
        }
    }
}
