//! A host and a guest, between whom the relay and each one's WebRTC say whatever the input holds.

use ledgehop_core::Lane;
use ledgehop_proto::relay::{
    Command, Conditions, InviteLink, Output, RelayUrl, Signal, SimulatedNetwork, StunServer,
};

/// Each piece of the input starts with one of these.
pub(super) const PASS: u8 = 0;
pub(super) const INJECT: u8 = 1;
pub(super) const DAMAGE: u8 = 2;
pub(super) const CANDIDATE: u8 = 3;
pub(super) const DESCRIPTION: u8 = 4;
pub(super) const LINK: u8 = 5;

struct Hostile<'a> {
    /// What becomes of each frame that the relay sends, in order.
    frames: std::vec::IntoIter<(u8, &'a [u8])>,
    signals: Vec<Signal>,
}

impl Conditions for Hostile<'_> {
    fn forward(&mut self, _: usize, _: usize, mut frame: Vec<u8>) -> Vec<Vec<u8>> {
        match self.frames.next() {
            Some((INJECT, bytes)) => return vec![bytes.into(), frame],
            Some((DAMAGE, bytes)) => {
                frame.iter_mut().zip(bytes).for_each(|(byte, mask)| *byte ^= mask)
            }
            _ => {}
        }
        vec![frame]
    }

    fn candidates(&mut self, _: usize) -> Vec<Signal> {
        self.signals.clone()
    }
}

fn read_link(text: &str) {
    if let Ok(link) = text.parse::<InviteLink>() {
        let again = link.to_string().parse::<InviteLink>();
        assert!(again.is_ok_and(|again| again.credentials == link.credentials));
    }
    std::hint::black_box((text.parse::<RelayUrl>().is_ok(), text.parse::<StunServer>().is_ok()));
}

pub(super) fn read<'a>(pieces: impl Iterator<Item = &'a [u8]>) {
    let (mut frames, mut signals) = (Vec::new(), Vec::new());
    for (&kind, bytes) in pieces.filter_map(<[u8]>::split_first) {
        let text = || String::from_utf8_lossy(bytes).into_owned();
        match kind {
            CANDIDATE => signals.push(Signal::Candidate(text())),
            DESCRIPTION => {
                _ = std::hint::black_box(ledgehop_proto::web::without_candidates(&text()))
            }
            LINK => read_link(&text()),
            _ => frames.push((kind, bytes)),
        }
    }
    let hostile = &mut Hostile { frames: frames.into_iter(), signals };
    let mut network = SimulatedNetwork::default();
    let host = network.add(0, 1);
    host.set_listening(true);
    host.open_room(0.0, &["relay.example".parse().unwrap()]);
    let host = host.key();
    for now in (0..60).map(|step| f64::from(step) * 0.05) {
        if let Some(link) = network.endpoints[&0].link().filter(|_| network.endpoints.len() == 1) {
            let guest = network.add(1, 2);
            guest.enter_room(now, &link.relays, link.credentials);
            guest.follow(Some(host), true);
            guest.dial(now, host);
        }
        for (at, output) in network.step(now, hostile) {
            let endpoint = network.endpoints.get_mut(&at).unwrap();
            match output {
                Output::Accepted(line, _) => endpoint.apply(now, Command::Admit(line)),
                Output::Line(line, event) => {
                    if let ledgehop_proto::LineEvent::Received(_, message) = event {
                        assert_eq!(message, b"play", "the relay has forged a message");
                    }
                    endpoint.apply(now, Command::Send(line, Lane::ZeroMq, b"play".into()));
                }
                _ => {}
            }
        }
    }
}
