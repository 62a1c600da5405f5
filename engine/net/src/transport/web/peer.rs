//! One WebSocket at the server.

use std::cell::RefCell;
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
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::DataChannel;
use super::context::ListenerContext;
use super::served_channel::ChannelTask;
use super::socket::{self, WebOutlet};
use super::strangers::StrangerSlot;
use crate::limits;
use crate::system::now;
use crate::transport::visitor::Visitor;

/// A connection that sends too fast is not read for this long.
const FLOOD_REST: Duration = Duration::from_millis(2);
const OFFERS_PER_S: f64 = 0.1;
const OFFER_BURST: usize = 3;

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
    let visitor = Rc::new(RefCell::new(Visitor::new(&context.entrance, identity, outlet)));
    let (answered, channels) = mpsc::channel(OFFER_BURST);
    let peer = Peer {
        visitor: visitor.clone(),
        datagram_addresses: upgraded.datagram_addresses,
        messages,
        answered,
        message_budget: TokenBucket::new(REQUESTS_PER_S, REQUEST_BURST),
        offer_budget: TokenBucket::new(OFFERS_PER_S, OFFER_BURST as f64),
    };
    let channel_task = ChannelTask { ip: upgraded.ip, visitor, context, channels, to_send };
    tokio::select! {
        () = socket::write(sink, to_write, &closing) => {}
        _ = peer.run(stream, channel_task, upgraded.slot) => {}
    }
}

struct Peer {
    visitor: Rc<RefCell<Visitor>>,
    datagram_addresses: Vec<SocketAddr>,
    messages: mpsc::Sender<Message>,
    /// The way to the task that serves this player's data channel.
    answered: mpsc::Sender<Box<DataChannel>>,
    message_budget: TokenBucket,
    offer_budget: TokenBucket,
}

impl Peer {
    /// Ends, with `None`, when the connection should close.
    async fn run(
        mut self,
        mut stream: impl Stream<Item = Result<Message, Error>> + Unpin,
        channel_task: ChannelTask,
        slot: StrangerSlot,
    ) -> Option<()> {
        let first = timeout(limits::WEB_JOIN_TIME, self.greet(&mut stream, slot)).await.ok()??;
        let _player = channel_task.context.players.subscribe();
        spawn_local(channel_task.run());
        self.take(first).await?;
        loop {
            self.take(stream.next().await?.ok()?).await?;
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
                    if self.visitor.borrow().is_admitted() {
                        continue;
                    }
                    return None;
                }
            };
            if self.visitor.borrow().is_admitted() {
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
            Message::Binary(bytes) => self.visitor.borrow_mut().receive(Lane::ZeroMq, &bytes),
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
        match DataChannel::answer(offer, &self.datagram_addresses) {
            Some((channel, answer)) => {
                self.answered.try_send(channel.into()).ok();
                self.messages.try_send(Message::text(answer)).ok();
            }
            None => tracing::debug!("a WebRTC offer was refused, so play stays on the WebSocket"),
        }
        Some(())
    }
}
