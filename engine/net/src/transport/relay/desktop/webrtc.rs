//! The task of a WebRTC connection to another player, which has a UDP socket of its own.

use std::net::Ipv4Addr;
use std::pin::pin;

use futures_util::FutureExt;
use ledgehop_core::Lane;
use ledgehop_proto::relay::{DirectEvent, Signal, StunServer};
use tokio::net::UdpSocket;
use tokio::sync::mpsc::{Receiver, UnboundedReceiver};

use super::runner::Reporter;
use super::stun::BindingRequest;
use crate::address::network_address;
use crate::transport::web::{ChannelOutput, DataChannel, PACKET_BYTES, SourceLimit};

pub(super) async fn run(
    offers: bool,
    stun: Vec<StunServer>,
    signalled: UnboundedReceiver<Signal>,
    to_send: Receiver<(Lane, Vec<u8>)>,
    reporter: Reporter<DirectEvent>,
) {
    serve(offers, &stun, signalled, to_send, &reporter).await;
    reporter.report(DirectEvent::Closed).await;
}

/// Ends, with `None`, when the connection has failed or is no longer wanted.
async fn serve(
    offers: bool,
    stun: &[StunServer],
    mut signalled: UnboundedReceiver<Signal>,
    mut to_send: Receiver<(Lane, Vec<u8>)>,
    reporter: &Reporter<DirectEvent>,
) -> Option<()> {
    let udp =
        UdpSocket::bind((network_address().unwrap_or(Ipv4Addr::LOCALHOST.into()), 0)).await.ok()?;
    let mut channel = DataChannel::to_peer(udp.local_addr().ok()?)?;
    let description = match offers {
        true => channel.make_offer()?,
        false => match signalled.recv().await? {
            Signal::Description(offer) => channel.accept_offer(&offer)?,
            Signal::Candidate(_) => return None,
        },
    };
    let tell = async |signal| reporter.report(DirectEvent::Signal(signal)).await;
    tell(Signal::Description(description)).await;
    tell(Signal::Candidate(channel.local_candidate()?)).await;

    let request = BindingRequest::new();
    let mut asking = pin!(request.send(&udp, stun).fuse());
    let mut has_public_address = false;
    let mut limit = SourceLimit::default();
    let mut buffer = [0; PACKET_BYTES];
    // ICE asks for no timer until it has been given the time once.
    channel.wake();
    while channel.is_alive() {
        while let Some(output) = channel.poll() {
            match output {
                ChannelOutput::Transmit(to, packet) => _ = udp.try_send_to(&packet, to),
                ChannelOutput::Message(packet) => {
                    reporter.report(DirectEvent::Received(packet)).await
                }
                ChannelOutput::Opened => reporter.report(DirectEvent::Opened).await,
            }
        }
        tokio::select! {
            signal = signalled.recv() => match signal? {
                Signal::Description(answer) => channel.take_answer(&answer),
                Signal::Candidate(line) => channel.add_remote_candidate(&line),
            },
            Some((lane, packet)) = to_send.recv() => channel.send(lane, &packet),
            Ok((length, source)) = udp.recv_from(&mut buffer) => {
                let packet = &buffer[..length];
                match request.read_answer(packet) {
                    Some(public) if !std::mem::replace(&mut has_public_address, true) => {
                        if let Some(line) = channel.add_public_address(public) {
                            tell(Signal::Candidate(line)).await;
                        }
                    }
                    Some(_) => {}
                    None => _ = limit.pass(source, || channel.receive(source, packet))?,
                }
            }
            () = DataChannel::sleep(Some(&channel)) => channel.wake(),
            () = &mut asking => {}
        }
    }
    None
}
