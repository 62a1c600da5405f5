//! One end of a WebRTC data channel that neither orders nor resends.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use str0m::change::{SdpAnswer, SdpOffer, SdpPendingOffer};
use str0m::channel::{ChannelConfig, ChannelId, Reliability};
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, Input, Output, Rtc, RtcConfig};

use super::packets::ChannelOutput;
use crate::limits;

/// With this much unacknowledged, the channel has backed off, and a datagram would only be late.
const BUFFERED_BYTES: usize = 2400;
const NEVER: Duration = Duration::from_secs(3600);

pub(super) struct DataChannel {
    rtc: Rtc,
    /// Where every packet is said to have arrived. Behind NAT, the real address is no candidate.
    local: SocketAddr,
    open: Option<ChannelId>,
    offer: Option<SdpPendingOffer>,
    wake_at: Instant,
}

impl DataChannel {
    fn new(config: RtcConfig, addresses: &[SocketAddr]) -> Option<Self> {
        let config = config.clear_codecs();
        let config = config.set_sctp_max_message_size(limits::SEALED_DATAGRAM_BYTES as u32);
        let mut rtc = config.build(Instant::now());
        let mut local = None;
        for candidate in addresses.iter().filter_map(|&at| Candidate::host(at, "udp").ok()) {
            local.get_or_insert(candidate.addr());
            rtc.add_local_candidate(candidate);
        }
        Some(Self { rtc, local: local?, open: None, offer: None, wake_at: Instant::now() })
    }

    /// A server's end, and its answer. It is ICE-lite, so it only ever replies.
    pub(super) fn answer(offer: &str, addresses: &[SocketAddr]) -> Option<(Self, String)> {
        let media = Vec::from_iter(offer.lines().filter(|line| line.starts_with("m=")));
        if offer.len() > limits::OFFER_BYTES
            || !matches!(media[..], [only] if only.starts_with("m=application "))
        {
            return None;
        }
        let lines = offer.split_inclusive('\n').filter(|line| !line.starts_with("a=candidate"));
        let offer = SdpOffer::from_sdp_string(&String::from_iter(lines)).ok()?;
        let mut channel = Self::new(RtcConfig::new().set_ice_lite(true), addresses)?;
        let answer = channel.rtc.sdp_api().accept_offer(offer).ok()?;
        Some((channel, answer.to_sdp_string()))
    }

    /// A client's end, and its offer.
    pub(super) fn offer(local: SocketAddr) -> Option<(Self, String)> {
        let mut channel = Self::new(RtcConfig::new(), &[local])?;
        let mut changes = channel.rtc.sdp_api();
        changes.add_channel_with_config(ChannelConfig {
            label: "updates".into(),
            ordered: false,
            reliability: Reliability::MaxRetransmits { retransmits: 0 },
            ..ChannelConfig::default()
        });
        let (offer, pending) = changes.apply()?;
        channel.offer = Some(pending);
        Some((channel, offer.to_sdp_string()))
    }

    pub(super) fn take_answer(&mut self, answer: &str) {
        if let Some((offer, answer)) =
            self.offer.take().zip(SdpAnswer::from_sdp_string(answer).ok())
        {
            self.rtc.sdp_api().accept_answer(offer, answer).ok();
        }
    }

    /// Takes a packet from the UDP socket. False if it is not this channel's.
    pub(super) fn receive(&mut self, source: SocketAddr, packet: &[u8]) -> bool {
        let Ok(received) = Receive::new(Protocol::Udp, source, self.local, packet) else {
            return false;
        };
        let input = Input::Receive(Instant::now(), received);
        self.rtc.accepts(&input) && self.rtc.handle_input(input).is_ok()
    }

    /// Sends a datagram, or drops it rather than queue it.
    pub(super) fn send(&mut self, datagram: &[u8]) {
        if let Some(mut channel) = self.open.and_then(|id| self.rtc.channel(id))
            && channel.buffered_amount() < BUFFERED_BYTES
        {
            channel.write(true, datagram).ok();
        }
    }

    /// Waits until the channel needs [`DataChannel::wake`]. With no channel, that is never.
    pub(super) async fn sleep(channel: Option<&Self>) {
        match channel {
            Some(channel) => tokio::time::sleep_until(channel.wake_at.into()).await,
            None => std::future::pending().await,
        }
    }

    pub(super) fn wake(&mut self) {
        if self.rtc.handle_input(Input::Timeout(Instant::now())).is_err() {
            self.rtc.disconnect();
        }
    }

    /// The channel's next output. After any other call, poll until this gives `None`.
    pub(super) fn poll(&mut self) -> Option<ChannelOutput> {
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
                    return Some(ChannelOutput::Datagram(message.data));
                }
                Ok(Output::Event(Event::ChannelOpen(id, _))) if self.open.is_none() => {
                    self.open = Some(id);
                }
                // One channel is all that anyone needs, and each costs memory.
                Ok(Output::Event(Event::ChannelOpen(..))) | Err(_) => self.rtc.disconnect(),
                Ok(Output::Event(_)) => {}
            }
        }
        None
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
