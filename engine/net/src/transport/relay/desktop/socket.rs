//! A WebSocket to a relay.

use futures_util::{SinkExt, StreamExt};
use ledgehop_proto::relay::{RelayUrl, SUBPROTOCOL, SocketEvent};
use ledgehop_sim::{printable, text};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message};

use super::runner::{Reporter, WAITING_MESSAGES, Waker};
use crate::Error;
use crate::transport::web::open_websocket;

const REASON_CHARS: usize = 100;

pub(in crate::transport::relay) fn check_relay(url: &RelayUrl) -> Result<(), Error> {
    if url.site().secure && !cfg!(feature = "https") {
        return Err(Error::missing_feature("a relay on https", "https"));
    }
    Ok(())
}

/// Dropping it closes it.
pub(in crate::transport::relay) struct Socket {
    frames: mpsc::Sender<Vec<u8>>,
    events: mpsc::Receiver<SocketEvent>,
}

impl Socket {
    pub(in crate::transport::relay) fn open(url: RelayUrl, waker: &Waker) -> Self {
        let (frames, to_write) = mpsc::channel(WAITING_MESSAGES);
        let (reporter, events) = waker.events();
        tokio::spawn(async move {
            let why = tokio::select! {
                result = run(&url, to_write, &reporter) => result.err().map(explain),
                () = reporter.abandoned() => return,
            };
            reporter.report(SocketEvent::Closed(why)).await;
        });
        Self { frames, events }
    }

    pub(in crate::transport::relay) fn send(&self, frame: Vec<u8>) {
        self.frames.try_send(frame).ok();
    }

    pub(in crate::transport::relay) fn poll(&mut self) -> Option<SocketEvent> {
        self.events.try_recv().ok()
    }
}

fn explain(error: tungstenite::Error) -> String {
    let words = match error {
        tungstenite::Error::Io(error) => error.to_string(),
        tungstenite::Error::Http(response) => format!("it answers {}", response.status()),
        other => other.to_string(),
    };
    printable(&text::cut(&words, REASON_CHARS))
}

async fn run(
    url: &RelayUrl,
    mut to_write: mpsc::Receiver<Vec<u8>>,
    reporter: &Reporter<SocketEvent>,
) -> Result<(), tungstenite::Error> {
    let request =
        ClientRequestBuilder::new(url.socket_url().parse()?).with_sub_protocol(SUBPROTOCOL);
    let tcp = TcpStream::connect((url.host(), url.site().port)).await?;
    let (mut sink, mut stream) = open_websocket(request, tcp).await?.split();
    let write = async {
        while let Some(frame) = to_write.recv().await {
            sink.send(Message::binary(frame)).await?;
        }
        Ok(())
    };
    let read = async {
        while let Some(message) = stream.next().await {
            if let Message::Binary(frame) = message? {
                reporter.report(SocketEvent::Received(frame.into())).await;
            }
        }
        Ok(())
    };
    tokio::select! {
        result = write => result,
        result = read => result,
    }
}
