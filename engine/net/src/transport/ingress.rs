//! Takes an admitted client's messages to the simulation, on whichever thread they arrive.

use ledgehop_core::{Digest, Lane, Refusal};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{Checked, Guard};
use ledgehop_proto::wire::packet::ClientPacket;

use super::entrance::Entrance;
use crate::queue::{FromClient, Inbound, Origin, Pass, Queue};
use crate::system::now;

pub(super) struct Attendant {
    origin: Origin,
    guard: Guard,
    queue: Queue,
    entrance: Entrance,
}

impl Attendant {
    pub(super) fn new(Pass { origin, guard, queue }: Pass, entrance: Entrance) -> Self {
        Self { origin, guard, queue, entrance }
    }

    pub(super) fn entrance(&self) -> &Entrance {
        &self.entrance
    }

    pub(super) fn token(&self) -> Digest {
        self.guard.token()
    }

    pub(super) fn is_unlimited(&self) -> bool {
        self.guard.is_unlimited()
    }

    pub(super) fn check(
        &self,
        lane: Lane,
        from: &Identity,
        message: &[u8],
    ) -> Result<Checked, Refusal> {
        self.entrance.metrics().count_received(message.len());
        self.guard.check(lane, from, message)
    }

    pub(super) fn forward(&mut self, news: FromClient) -> Result<(), Refusal> {
        let at = now();
        self.guard.spend(at)?;
        let inbound = Inbound::Client { from: self.origin, at, news };
        self.queue.offer(inbound)
    }

    /// What cannot be passed on is dropped, and the client sends it again.
    pub(super) fn forward_packet(&mut self, lane: Lane, packet: Option<ClientPacket>) {
        if let Some(packet) = packet
            && let Err(refusal) = self.forward(FromClient::Packet(lane, packet))
        {
            self.entrance.metrics().count_refusal(&refusal);
        }
    }
}
