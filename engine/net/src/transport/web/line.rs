//! A program's own line to a link, which does what the page's `lines.js` does.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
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
use crate::transport::event_queue::EventQueue;

/// A channel that has brought nothing for this long is set up afresh.
const CHANNEL_PATIENCE: Duration = Duration::from_secs(15);

pub(super) struct WebLine {
    outlet: WebOutlet,
    events: EventQueue,
}

impl WebLine {
    pub(super) fn open(link: WebLink) -> io::Result<Self> {
        let runtime = socket::runtime()?;
        let (outlet, to_write, to_send) = WebOutlet::new();
        let (offers, hung_up) = (outlet.messages.clone(), outlet.closing.clone());
        let (report, events) = EventQueue::new();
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
        Ok(Self { outlet, events })
    }
}

async fn connect(
    link: &WebLink,
) -> Result<(WebSocketStream<impl AsyncRead + AsyncWrite + Unpin + use<>>, UdpSocket, IpAddr), Error>
{
    let tcp = TcpStream::connect((link.host.as_str(), link.port)).await?;

    let server_ip = tcp.peer_addr()?.ip();
    let udp = UdpSocket::bind((tcp.local_addr()?.ip(), 0)).await?;
    Ok((socket::open_websocket(link.socket_url(), tcp).await?, udp, server_ip))
}

impl Line for WebLine {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        self.outlet.send(lane, message);
    }

    fn poll(&mut self) -> Option<LineEvent> {
        self.events.poll()
    }

    fn wait(&mut self, timeout: Duration) {
        self.events.wait(timeout);
    }

    fn close(self: Box<Self>) {
        self.outlet.close();
        self.events.wait_for_end(socket::LINGER);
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
            channel.send(Lane::Udp, datagram);
        }
    }

    fn drain_channel(&mut self) {
        while let Some(output) = self.channel.as_mut().and_then(DataChannel::poll) {
            match output {
                ChannelOutput::Message(datagram) => {
                    self.alive_at = Some(Instant::now());
                    self.report.try_send(LineEvent::Received(Lane::Udp, datagram)).ok();
                }
                ChannelOutput::Transmit(to, packet) if to.ip() == self.server_ip => {
                    self.udp.try_send_to(&packet, to).ok();
                }
                _ => {}
            }
        }
    }
}
