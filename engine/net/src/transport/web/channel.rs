//! One end of a WebRTC connection. It has a data channel that neither orders nor resends, and between two
//! players a reliable one as well.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ledgehop_core::Lane;
use ledgehop_core::limits::MESSAGE_BYTES;
use ledgehop_proto::web::without_candidates;
use str0m::change::{SdpAnswer, SdpOffer, SdpPendingOffer};
use str0m::channel::{ChannelConfig, ChannelId, Reliability};
use str0m::ice::StunMessage;
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, Input, Output, Rtc, RtcConfig};

use super::packets::ChannelOutput;
use crate::limits;

/// With this much unacknowledged, the channel has backed off, and a datagram would only be late.
const BUFFERED_DATAGRAM_BYTES: usize = 2400;
const BUFFERED_PEER_BYTES: usize = 1 << 20;
const RELIABLE_LABEL: &str = "messages";
/// STUN starts with a byte below this, and DTLS does not.
const STUN_LIMIT: u8 = 4;
const NEVER: Duration = Duration::from_secs(3600);

pub(in crate::transport) struct DataChannel {
    rtc: Rtc,
    /// Where every packet is said to have arrived. Behind NAT, the real address is no candidate.
    local: SocketAddr,
    /// The lanes that it is to have.
    lanes: &'static [Lane],
    open: Vec<(Lane, ChannelId)>,
    offer: Option<SdpPendingOffer>,
    wake_at: Instant,
}

impl DataChannel {
    fn new(config: RtcConfig, addresses: &[SocketAddr], lanes: &'static [Lane]) -> Option<Self> {
        let mut rtc = config.clear_codecs().build(Instant::now());
        let mut local = None;
        for candidate in addresses.iter().filter_map(|&at| Candidate::host(at, "udp").ok()) {
            local.get_or_insert(candidate.addr());
            rtc.add_local_candidate(candidate);
        }
        Some(Self {
            rtc,
            local: local?,
            lanes,
            open: Vec::new(),
            offer: None,
            wake_at: Instant::now(),
        })
    }

    fn for_datagrams(config: RtcConfig, addresses: &[SocketAddr]) -> Option<Self> {
        let config = config.set_sctp_max_message_size(limits::SEALED_DATAGRAM_BYTES as u32);
        Self::new(config, addresses, &[Lane::Udp])
    }

    /// A server's end, and its answer. It is ICE-lite, so it only ever replies.
    pub(in crate::transport) fn answer(
        offer: &str,
        addresses: &[SocketAddr],
    ) -> Option<(Self, String)> {
        let offer = without_candidates(offer)?;
        let mut channel = Self::for_datagrams(RtcConfig::new().set_ice_lite(true), addresses)?;
        channel.accept_offer(&offer).map(|answer| (channel, answer))
    }

    /// The end of a server's client, and its offer.
    pub(in crate::transport) fn offer(local: SocketAddr) -> Option<(Self, String)> {
        let mut channel = Self::for_datagrams(RtcConfig::new(), &[local])?;
        channel.make_offer().map(|offer| (channel, offer))
    }

    /// Either end of a connection between two players.
    pub(in crate::transport) fn to_peer(local: SocketAddr) -> Option<Self> {
        let config = RtcConfig::new().set_sctp_max_message_size(MESSAGE_BYTES as u32);
        let config = config.set_sctp_max_buffered_amount(BUFFERED_PEER_BYTES);
        Self::new(config, &[local], &[Lane::Udp, Lane::ZeroMq])
    }

    pub(in crate::transport) fn make_offer(&mut self) -> Option<String> {
        let mut changes = self.rtc.sdp_api();
        for &lane in self.lanes {
            changes.add_channel_with_config(match lane {
                Lane::Udp => ChannelConfig {
                    label: "updates".into(),
                    ordered: false,
                    reliability: Reliability::MaxRetransmits { retransmits: 0 },
                    ..ChannelConfig::default()
                },
                _ => ChannelConfig { label: RELIABLE_LABEL.into(), ..ChannelConfig::default() },
            });
        }
        let (offer, pending) = changes.apply()?;
        self.offer = Some(pending);
        Some(offer.to_sdp_string())
    }

    /// Gives the answer.
    pub(in crate::transport) fn accept_offer(&mut self, offer: &str) -> Option<String> {
        let answer = self.rtc.sdp_api().accept_offer(SdpOffer::from_sdp_string(offer).ok()?);
        Some(answer.ok()?.to_sdp_string())
    }

    /// The candidate for its own socket.
    pub(in crate::transport) fn local_candidate(&self) -> Option<String> {
        Some(Candidate::host(self.local, "udp").ok()?.to_sdp_string())
    }

    /// Notes the address that its socket has beyond the router, and gives that as a candidate if it is new.
    pub(in crate::transport) fn add_public_address(
        &mut self,
        public: SocketAddr,
    ) -> Option<String> {
        let candidate = Candidate::server_reflexive(public, self.local, "udp").ok()?;
        self.rtc.add_local_candidate(candidate).map(Candidate::to_sdp_string)
    }

    /// A browser's `.local` name is ignored. Its address is learnt when its own probe arrives.
    pub(in crate::transport) fn add_remote_candidate(&mut self, line: &str) {
        if let Ok(candidate) = Candidate::from_sdp_string(line) {
            self.rtc.add_remote_candidate(candidate);
        }
    }

    pub(in crate::transport) fn is_alive(&self) -> bool {
        self.rtc.is_alive()
    }

    pub(in crate::transport) fn take_answer(&mut self, answer: &str) {
        if let Some((offer, answer)) =
            self.offer.take().zip(SdpAnswer::from_sdp_string(answer).ok())
        {
            self.rtc.sdp_api().accept_answer(offer, answer).ok();
        }
    }

    /// Its ICE username, which the STUN requests for it carry.
    pub(in crate::transport) fn name(&mut self) -> String {
        self.rtc.direct_api().local_ice_credentials().ufrag
    }

    /// The [name](DataChannel::name) of the channel that a packet is for, if it is a STUN request.
    pub(in crate::transport) fn addressee(packet: &[u8]) -> Option<String> {
        let stun = packet.first().filter(|&&first| first < STUN_LIMIT);
        Some(stun.and_then(|_| StunMessage::parse(packet).ok())?.split_username()?.0.into())
    }

    /// Takes a packet from the UDP socket. False if it is not this channel's.
    pub(in crate::transport) fn receive(&mut self, source: SocketAddr, packet: &[u8]) -> bool {
        let Ok(received) = Receive::new(Protocol::Udp, source, self.local, packet) else {
            return false;
        };
        let input = Input::Receive(Instant::now(), received);
        self.rtc.accepts(&input) && self.rtc.handle_input(input).is_ok()
    }

    /// Sends a message, or drops it if too much is waiting.
    pub(in crate::transport) fn send(&mut self, lane: Lane, message: &[u8]) {
        let open = self.open.iter().find(|(open, _)| *open == lane);
        if let Some(mut channel) = open.and_then(|&(_, id)| self.rtc.channel(id))
            && (lane != Lane::Udp || channel.buffered_amount() < BUFFERED_DATAGRAM_BYTES)
        {
            channel.write(true, message).ok();
        }
    }

    /// When the channel next needs [`DataChannel::wake`].
    pub(in crate::transport) fn wake_at(&self) -> Instant {
        self.wake_at
    }

    /// Waits until the channel needs [`DataChannel::wake`]. With no channel, that is never.
    pub(in crate::transport) async fn sleep(channel: Option<&Self>) {
        match channel {
            Some(channel) => tokio::time::sleep_until(channel.wake_at.into()).await,
            None => std::future::pending().await,
        }
    }

    pub(in crate::transport) fn wake(&mut self) {
        if self.rtc.handle_input(Input::Timeout(Instant::now())).is_err() {
            self.rtc.disconnect();
        }
    }

    /// The channel's next output. After any other call, poll until this gives `None`.
    pub(in crate::transport) fn poll(&mut self) -> Option<ChannelOutput> {
        self.wake_at = Instant::now() + NEVER;
        while self.rtc.is_alive() {
            match self.rtc.poll_output() {
                Ok(Output::Timeout(at)) => {
                    self.wake_at = self.wake_at.min(at);
                    break;
                }
                Ok(Output::Transmit(packet)) => {
                    return Some(ChannelOutput::Transmit(
                        packet.destination,
                        packet.contents.into(),
                    ));
                }
                Ok(Output::Event(Event::ChannelData(message))) => {
                    return Some(ChannelOutput::Message(message.data));
                }
                Ok(Output::Event(Event::ChannelOpen(id, label))) => {
                    if self.note_open(id, &label) {
                        return Some(ChannelOutput::Opened);
                    }
                }
                Err(_) => self.rtc.disconnect(),
                Ok(Output::Event(_)) => {}
            }
        }
        None
    }

    /// True once every lane has its channel. Any further channel ends the connection, since each costs memory.
    fn note_open(&mut self, id: ChannelId, label: &str) -> bool {
        let lane = if label == RELIABLE_LABEL { Lane::ZeroMq } else { Lane::Udp };
        if !self.lanes.contains(&lane) || self.open.iter().any(|(open, _)| *open == lane) {
            self.rtc.disconnect();
            return false;
        }
        self.open.push((lane, id));
        self.open.len() == self.lanes.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offer_of_a_data_channel_is_answered_and_one_of_video_is_not() {
        let address = SocketAddr::from(([127, 0, 0, 1], 9));
        let (_, offer) = DataChannel::offer(address).unwrap();
        assert!(DataChannel::answer(&offer, &[address]).is_some());
        let video = offer.replace("m=application", "m=video");
        assert!(DataChannel::answer(&video, &[address]).is_none());
    }
}
