//! One WebSocket at the server, and the data channel that it may set up.

use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use ledgehop_core::Lane;
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{REQUEST_BURST, REQUESTS_PER_S};
use ledgehop_proto::token_bucket::TokenBucket;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::DataChannel;
use super::context::{ChannelRoute, ListenerContext};
use super::packets::ChannelOutput;
use super::socket::{self, WebOutlet};
use super::source_limit::SourceLimit;
use super::strangers::StrangerSlot;
use crate::limits;
use crate::system::now;
use crate::transport::visitor::Visitor;

/// A connection that sends too fast is not read for this long.
const FLOOD_REST: Duration = Duration::from_millis(2);
const OFFERS_PER_S: f64 = 0.1;
const OFFER_BURST: f64 = 3.0;
/// A channel that takes more of the thread's time than this is closed, so that the others get theirs.
const WORK_MS_PER_S: f64 = 50.0;
const WORK_BURST_MS: f64 = 500.0;

/// An HTTP connection that has become a WebSocket.
pub(super) struct Upgraded {
    pub(super) ip: IpAddr,
    /// Where the peer might reach the server's UDP port.
    pub(super) datagram_addresses: Vec<SocketAddr>,
    pub(super) slot: StrangerSlot,
}

pub(super) async fn serve(
    connection: impl AsyncRead + AsyncWrite + Unpin,
    upgraded: Upgraded,
    context: Rc<ListenerContext>,
) {
    let socket = WebSocketStream::from_raw_socket(connection, Role::Server, Some(socket::config()));
    let (sink, stream) = socket.await.split();
    let (outlet, to_write, to_send) = WebOutlet::new();
    let (messages, closing) = (outlet.messages.clone(), outlet.closing.clone());
    // Any page that is open on this machine could be the one at the other end.
    let identity = Identity::ip(upgraded.ip).trusted(false);
    let peer = Peer {
        visitor: Visitor::new(&context.entrance, identity, outlet),
        ip: upgraded.ip,
        datagram_addresses: upgraded.datagram_addresses,
        messages,
        channel: None,
        source_limit: SourceLimit::default(),
        message_budget: TokenBucket::new(REQUESTS_PER_S, REQUEST_BURST),
        offer_budget: TokenBucket::new(OFFERS_PER_S, OFFER_BURST),

        work_budget: TokenBucket::new(WORK_MS_PER_S, WORK_BURST_MS),
        context,
    };
    tokio::select! {
        () = socket::write(sink, to_write, &closing) => {}
        _ = peer.run(stream, to_send, upgraded.slot) => {}
    }
}

struct Peer {
    visitor: Visitor,
    ip: IpAddr,
    datagram_addresses: Vec<SocketAddr>,
    messages: mpsc::Sender<Message>,
    channel: Option<DataChannel>,
    source_limit: SourceLimit,
    message_budget: TokenBucket,
    offer_budget: TokenBucket,

    work_budget: TokenBucket,
    context: Rc<ListenerContext>,
}

impl Peer {
    /// Ends, with `None`, when the connection should close.
    async fn run(
        mut self,
        mut stream: impl Stream<Item = Result<Message, Error>> + Unpin,
        mut to_send: mpsc::Receiver<Vec<u8>>,
        slot: StrangerSlot,
    ) -> Option<()> {
        let first = timeout(limits::WEB_JOIN_TIME, self.greet(&mut stream, slot)).await.ok()??;
        let _player = self.context.players.subscribe();
        let (route, mut packets) = self.context.add_route(self.ip);
        self.take(first).await?;
        loop {
            self.drain_channel();
            tokio::select! {
                message = stream.next() => self.take(message?.ok()?).await?,
                Some(datagram) = to_send.recv() => self.with_channel(|it| it.send(Lane::Udp, &datagram)),
                Some((source, packet)) = packets.recv() => self.take_packet(source, &packet, &route),
                () = DataChannel::sleep(self.channel.as_ref()) => self.with_channel(DataChannel::wake),
            }
        }
    }

    /// Serves the handshake, and gives the first message that comes after it.
    async fn greet(
        &mut self,
        stream: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
        slot: StrangerSlot,
    ) -> Option<Message> {
        loop {
            let message = tokio::select! {
                message = stream.next() => message?.ok()?,
                () = slot.revoked() => {
                    // A player whose welcome is still on its way is no stranger.
                    if self.visitor.is_admitted() {
                        continue;
                    }
                    return None;
                }
            };
            if self.visitor.is_admitted() {
                return Some(message);
            }
            // A channel costs too much to set up for a stranger.
            if message.is_text() {
                return None;
            }
            self.take(message).await?;
        }
    }

    async fn take(&mut self, message: Message) -> Option<()> {
        match message {
            Message::Binary(bytes) => self.visitor.receive(Lane::ZeroMq, &bytes),
            Message::Text(offer) => self.answer(&offer)?,
            _ => {}
        }
        if !self.message_budget.spend(now()) {
            sleep(FLOOD_REST).await;
        }
        Some(())
    }

    /// An offer that cannot be used costs only the channel, and too many cost the connection.
    fn answer(&mut self, offer: &str) -> Option<()> {
        if !self.offer_budget.spend(now()) {
            return None;
        }
        self.source_limit.sources.clear();
        self.channel = None;
        match DataChannel::answer(offer, &self.datagram_addresses) {
            Some((channel, answer)) => {
                self.channel = Some(channel);
                self.messages.try_send(Message::text(answer)).ok();
            }
            None => tracing::debug!("a WebRTC offer was refused, so play stays on the WebSocket"),
        }
        Some(())
    }

    fn with_channel(&mut self, act: impl FnOnce(&mut DataChannel)) {
        if let Some(channel) = &mut self.channel {
            act(channel);
        }
    }

    fn take_packet(&mut self, source: SocketAddr, packet: &[u8], route: &ChannelRoute) {
        let Some(channel) = &mut self.channel else { return };
        match self.source_limit.pass(source, || channel.receive(source, packet)) {
            Some(true) => route.source.set(Some(source)),
            Some(false) => {}
            None => self.channel = None,
        }
    }

    fn drain_channel(&mut self) {
        let started = now();
        while let Some(output) = self.channel.as_mut().and_then(DataChannel::poll) {
            match output {
                ChannelOutput::Message(datagram) => self.visitor.receive(Lane::Udp, &datagram),
                ChannelOutput::Transmit(to, packet) if self.source_limit.sources.contains(&to) => {
                    self.context.send_packet(to, &packet);
                }
                _ => {}
            }
        }
        let ended = now();
        if !self.work_budget.overdraw(ended, (ended - started) * 1000.0) {
            self.channel = None;
        }
    }
}
