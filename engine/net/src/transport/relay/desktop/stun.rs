//! Asking STUN servers which address a socket has beyond its router. str0m gathers no addresses itself.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::join_all;
use ledgehop_proto::relay::StunServer;
use stun_types::attribute::XorMappedAddress;
use stun_types::message::{BINDING, Message, MessageWriteVec, TransactionId};
use stun_types::prelude::*;
use tokio::net::{UdpSocket, lookup_host};
use tokio::time::sleep;

/// The waits after each try, since a request or its answer may be lost.
const PAUSES_MS: [u64; 4] = [250, 500, 1000, 0];

pub(super) struct BindingRequest {
    transaction: TransactionId,
    bytes: Vec<u8>,
}

impl BindingRequest {
    pub(super) fn new() -> Self {
        let request = Message::builder_request(BINDING, MessageWriteVec::new());
        Self { transaction: request.transaction_id(), bytes: request.finish() }
    }

    /// Sends it to each server a few times. The answers come on `udp`.
    pub(super) async fn send(&self, udp: &UdpSocket, servers: &[StunServer]) {
        let ask = async |server: &StunServer| {
            let address = lookup_host(server.to_string()).await.ok()?.find(SocketAddr::is_ipv4)?;
            for pause_ms in PAUSES_MS {
                udp.send_to(&self.bytes, address).await.ok()?;
                sleep(Duration::from_millis(pause_ms)).await;
            }
            Some(())
        };
        join_all(servers.iter().map(ask)).await;
    }

    /// The address in `packet`, if that answers this request.
    pub(super) fn read_answer(&self, packet: &[u8]) -> Option<SocketAddr> {
        let answer = Message::from_bytes(packet).ok()?;
        let is_ours = answer.is_response() && answer.transaction_id() == self.transaction;
        let mapped = answer.attribute::<XorMappedAddress>().ok().filter(|_| is_ours)?;
        Some(mapped.addr(self.transaction))
    }
}
