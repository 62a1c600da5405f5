//! What carries packets between a server and its clients.
//!
//! A transport gives a reliable, ordered lane of whole messages, an optional lane of datagrams, and
//! each peer's [`Identity`]. Everything above that is the same on every transport: the handshake,
//! encryption, limits, rejoining and host migration. [`ZeroMq`] is the default, except in a
//! browser.
//!
//! To add one, implement [`Transport`], and pass it to [`Server::start_on`](crate::Server::start_on),
//! [`Client::connect_on`](crate::Client::connect_on) or [`Client::host_on`](crate::Client::host_on).
//! A transport must carry messages of up to 64 KiB on the reliable lane and 1,200 bytes on the
//! other, and it bounds its own connections and buffers. One with no datagrams drops them.
//!
//! On the server, a transport makes a [`Visitor`] of each connection, and gives it what arrives.
//! Usually the client then plays on that connection, and is sent to through its [`Outlet`]. A
//! transport that moves clients to other ports, as [`ZeroMq`] does, uses [`Visitor::redirected`]
//! and completes a [`Placement`] for each.

mod applicant;
#[cfg(target_family = "wasm")]
mod browser;
mod egress;
mod ends;
mod entrance;
mod event_queue;
mod handler;
mod ingress;
#[cfg(any(not(feature = "web"), target_family = "wasm"))]
mod no_web_listener;
mod placement;
mod relay;
mod reply;
mod seam;
mod visitor;
#[cfg(all(feature = "web", not(target_family = "wasm")))]
mod web;
#[cfg(not(target_family = "wasm"))]
mod zeromq;

use std::sync::Arc;

pub(crate) use applicant::Applicant;
#[cfg(target_family = "wasm")]
pub(crate) use browser::transport_for_link;
pub(crate) use egress::{ClientEgress, answer_closed};
pub use ends::{Line, Listener, Outlet};
pub use entrance::Entrance;
pub(crate) use entrance::RelayHook;
pub(crate) use handler::{CheckedRequest, LobbyHandler, not_served};
pub(crate) use ingress::FromClient;
pub use ingress::{ClientIngress, Verified};
pub use ledgehop_proto::connection::LineEvent;
pub use ledgehop_proto::{Address, Identity};
#[cfg(any(not(feature = "web"), target_family = "wasm"))]
pub(crate) use no_web_listener::{Forwarding, WebListener};
pub(crate) use placement::Place;
pub use placement::{Placement, Placer};
pub(crate) use relay::Relay;
pub(crate) use reply::Responder;
pub use reply::{Reply, ReplyPath};
pub use seam::Transport;
pub use visitor::Visitor;
#[cfg(all(feature = "web", not(target_family = "wasm")))]
pub(crate) use web::{Forwarding, WebListener, transport_for_link};
#[cfg(not(target_family = "wasm"))]
pub use zeromq::ZeroMq;

#[cfg(not(any(feature = "web", target_family = "wasm")))]
pub(crate) fn transport_for_link(
    _: &ledgehop_proto::web::WebLink,
) -> Result<Arc<dyn Transport>, crate::Error> {
    Err(crate::Error::missing_feature("joining by a link", "web"))
}

/// ZeroMQ, or in a browser the web.
pub(crate) fn default_transport() -> Arc<dyn Transport> {
    #[cfg(target_family = "wasm")]
    return Arc::new(browser::Web);
    #[cfg(not(target_family = "wasm"))]
    Arc::new(ZeroMq::default())
}
