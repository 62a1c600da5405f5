//! What both ends of a WebSocket share.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Sink, SinkExt};
use ledgehop_core::Lane;
use ledgehop_core::limits::MESSAGE_BYTES;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::limits;
use crate::transport::ends::Outlet;

/// How long a closing socket is still read. Closing one with unread data resets it, which may lose
/// the goodbye.
pub(super) const LINGER: Duration = Duration::from_millis(100);
const BUFFER_BYTES: usize = 4096;

/// The way to a WebSocket's task, from any thread. What does not fit is dropped.
pub(super) struct WebOutlet {
    pub(super) messages: mpsc::Sender<Message>,
    datagrams: mpsc::Sender<Vec<u8>>,
    pub(super) closing: Arc<Notify>,
}

impl WebOutlet {
    /// Also gives the queues of messages and of datagrams.
    pub(super) fn new() -> (Self, mpsc::Receiver<Message>, mpsc::Receiver<Vec<u8>>) {
        let (messages, to_write) = mpsc::channel(limits::PORT_QUEUE);
        let (datagrams, to_send) = mpsc::channel(limits::WAITING_DATAGRAMS);
        (Self { messages, datagrams, closing: Arc::default() }, to_write, to_send)
    }
}

impl Outlet for WebOutlet {
    fn send(&self, lane: Lane, message: &[u8]) {
        if lane == Lane::Udp {
            self.datagrams.try_send(message.into()).ok();
        } else {
            self.messages.try_send(Message::binary(message.to_vec())).ok();
        }
    }

    fn close(&self) {
        self.closing.notify_one();
    }
}

pub(in crate::transport) fn runtime() -> io::Result<Runtime> {
    runtime_builder().build()
}

pub(super) fn runtime_builder() -> Builder {
    let mut builder = Builder::new_current_thread();
    builder.max_blocking_threads(2).enable_all();
    builder
}

pub(super) fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(2 * MESSAGE_BYTES)
        .max_frame_size(Some(MESSAGE_BYTES))
        .max_message_size(Some(MESSAGE_BYTES))
}

/// A client's end, with TLS if the request's URL asks for that.
pub(in crate::transport) async fn open_websocket<R: IntoClientRequest + Unpin>(
    request: R,
    tcp: TcpStream,
) -> Result<WebSocketStream<impl AsyncRead + AsyncWrite + Unpin + use<R>>, Error> {
    tcp.set_nodelay(true).ok();
    #[cfg(feature = "https")]
    let opening = {
        // rustls panics if a game's other dependencies give it a second provider and none is chosen.
        rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
        tokio_tungstenite::client_async_tls_with_config(request, tcp, Some(config()), None)
    };
    #[cfg(not(feature = "https"))]
    let opening = tokio_tungstenite::client_async_with_config(request, tcp, Some(config()));
    Ok(opening.await?.0)
}

/// Sends what is queued, until `closing` is notified or the peer stops reading.
pub(super) async fn write(
    mut sink: impl Sink<Message> + Unpin,
    mut queue: mpsc::Receiver<Message>,
    closing: &Notify,
) {
    let patience = Duration::from_millis(limits::UNREAD_MS as u64);
    loop {
        let message = tokio::select! {
            biased;
            Some(message) = queue.recv() => message,
            () = closing.notified() => break,
        };
        if !matches!(timeout(patience, sink.send(message)).await, Ok(Ok(()))) {
            return;
        }
    }
    timeout(LINGER, sink.close()).await.ok();
    sleep(LINGER).await;
}
