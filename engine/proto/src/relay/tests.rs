use ledgehop_sim::{Rng, Seconds};

use super::*;
use crate::{Lane, LineEvent, Link, PeerKey};

const HOST: usize = 0;
const GUEST: usize = 1;
const STEP_S: Seconds = 0.01;

type Meddle = Box<dyn FnMut(Vec<u8>) -> Vec<Vec<u8>>>;

#[derive(Default)]
struct Faults {
    relays_down: Vec<RelayUrl>,
    has_no_direct_path: bool,
    is_direct_path_cut: bool,
    candidates: Vec<Signal>,
    /// What the relay does to each packet from one program to another.
    meddle: Option<Meddle>,
    /// All of those packets.
    seen: Vec<u8>,
}

impl Conditions for Faults {
    fn link(&self, from: Option<usize>, to: Option<usize>) -> Link {
        let is_cut = self.is_direct_path_cut && from.and(to).is_some();
        if is_cut { Link::down() } else { Link { delay: 0.01, ..Link::default() } }
    }

    fn is_up(&self, relay: &RelayUrl) -> bool {
        !self.relays_down.contains(relay)
    }

    fn can_go_direct(&self, _: usize, _: usize) -> bool {
        !self.has_no_direct_path
    }

    fn forward(&mut self, from: usize, to: usize, frame: Vec<u8>) -> Vec<Vec<u8>> {
        self.seen.extend(&frame);
        match &mut self.meddle {
            Some(meddle) if from != to => meddle(frame),
            _ => vec![frame],
        }
    }

    fn candidates(&mut self, _: usize) -> Vec<Signal> {
        self.candidates.clone()
    }
}

fn relays() -> [RelayUrl; 3] {
    ["a.example", "b.example", "c.example"].map(|host| host.parse().unwrap())
}

/// A host that listens, and whoever a test adds.
struct Room {
    network: SimulatedNetwork,
    faults: Faults,
    now: Seconds,
    accepted: Vec<(TunnelLine, PeerKey)>,
    events: Vec<(usize, LineEvent)>,
}

impl Room {
    fn open(faults: Faults) -> Self {
        let mut network = SimulatedNetwork::default();
        let host = network.add(HOST, 1);
        host.set_listening(true);
        host.open_room(0.0, &relays());
        let mut room = Self { network, faults, now: 0.0, accepted: Vec::new(), events: Vec::new() };
        room.run(0.5);
        room
    }

    fn at(&mut self, program: usize) -> &mut Endpoint {
        self.network.endpoints.get_mut(&program).unwrap()
    }

    /// The link as a friend is sent it.
    fn link(&mut self, program: usize) -> InviteLink {
        self.at(program).link().unwrap().to_string().parse().unwrap()
    }

    fn run(&mut self, seconds: Seconds) {
        for _ in 0..(seconds / STEP_S).round() as u32 {
            self.now += STEP_S;
            for (program, output) in self.network.step(self.now, &mut self.faults) {
                match output {
                    Output::Accepted(line, peer) => self.accepted.push((line, peer)),
                    Output::Line(_, event) => self.events.push((program, event)),
                    _ => {}
                }
            }
        }
    }

    fn apply(&mut self, program: usize, command: Command) {
        let now = self.now;
        self.at(program).apply(now, command);
    }

    /// Adds a program that holds `link`, and gives whoever answers at the room's key.
    fn look_up(&mut self, program: usize, link: &InviteLink) -> Option<PeerKey> {
        let guest = self.network.add(program, 1 + program as u64);
        guest.enter_room(self.now, &link.relays, link.credentials);
        guest.follow(None, true);
        self.run(3.0);
        self.at(program).follow(None, true)
    }

    /// Gives the guest's end of a line to the host, and the host's.
    fn dial(&mut self, program: usize) -> (TunnelLine, TunnelLine) {
        let link = self.link(HOST);
        let (host, now) = (self.look_up(program, &link).unwrap(), self.now);
        self.at(program).follow(Some(host), false);
        let line = self.at(program).dial(now, host).unwrap();
        self.run(0.2);
        (line, self.accepted.pop().unwrap().0)
    }

    fn admit(&mut self, program: usize) -> TunnelLine {
        let (line, accepted) = self.dial(program);
        self.apply(HOST, Command::Admit(accepted));
        self.run(1.0);
        line
    }

    /// Sends the host numbered messages, 100 a second, and checks that each comes once and in order.
    #[track_caller]
    fn stream(&mut self, line: TunnelLine, count: u8, within_s: Seconds) {
        self.events.clear();
        let sent =
            Vec::from_iter((0..count).map(|number| vec![number; 1 + 40 * usize::from(number)]));
        for message in &sent {
            self.apply(GUEST, Command::Send(line, Lane::ZeroMq, message.clone()));
            self.run(STEP_S);
        }
        self.run(within_s);
        let expected = sent.into_iter().map(|it| (HOST, LineEvent::Received(Lane::ZeroMq, it)));
        assert!(self.events == Vec::from_iter(expected), "{} of {count} came", self.events.len());
    }
}

fn relay_only() -> Faults {
    Faults { has_no_direct_path: true, ..Faults::default() }
}

#[test]
fn an_endpoint_contacts_nobody_until_it_has_a_room() {
    let mut endpoint = Endpoint::new(|| [1; 32]);
    endpoint.set_listening(true);
    endpoint.update(9.0);
    assert!(endpoint.poll_output().is_none());
}

#[test]
fn a_link_names_the_first_two_relays_that_answer_and_play_moves_to_the_second() {
    let [a, b, c] = relays();
    let mut room = Room::open(Faults { relays_down: vec![a], ..relay_only() });
    assert_eq!(room.link(HOST).relays, [b.clone(), c]);
    let line = room.admit(GUEST);
    assert_eq!(room.network.sockets_of(GUEST), 1);
    room.faults.relays_down.push(b);
    room.stream(line, 50, 0.5);
    let (link, host) = (room.link(HOST), room.at(HOST).key());
    assert_eq!(room.look_up(2, &link), Some(host));
}

#[test]
fn a_relay_that_drops_repeats_and_damages_packets_loses_nothing_and_is_reported() {
    let mut room = Room::open(relay_only());
    let line = room.admit(GUEST);
    let mut rng = Rng::new(5);
    room.faults.meddle = Some(Box::new(move |mut frame| match rng.range(0..20) {
        0 => Vec::new(),
        1 => vec![frame.clone(), frame],
        2 => {
            let at = rng.range(0..frame.len() as i32) as usize;
            frame[at] ^= 1;
            vec![frame]
        }
        _ => vec![frame],
    }));
    room.stream(line, 100, 8.0);
    let now = room.now;
    assert_eq!(room.at(HOST).trouble(now).unwrap(), "the relay a.example is dropping packets");
}

#[test]
fn the_relay_reads_neither_messages_nor_addresses_nor_the_secret() {
    let candidate = "candidate:1 1 udp 9 192.0.2.77 5000 typ host";
    let mut room = Room::open(Faults {
        candidates: vec![Signal::Candidate(candidate.into())],
        ..relay_only()
    });
    let line = room.admit(GUEST);
    room.apply(GUEST, Command::Send(line, Lane::Udp, b"a datagram".into()));
    room.stream(line, 0, 0.0);
    room.run(0.2);
    assert_eq!((room.events.len(), room.network.probed.len()), (1, 2));
    let secret = room.link(HOST).credentials.secret;
    for hidden in [&b"a datagram"[..], b"192.0.2.77", &secret] {
        assert!(!room.faults.seen.windows(hidden.len()).any(|bytes| bytes == hidden));
    }
}

#[test]
fn a_direct_game_outlives_its_relay_and_a_relayed_one_its_direct_path() {
    let mut room = Room::open(Faults::default());
    let line = room.admit(GUEST);
    assert_eq!(room.at(HOST).guests(), PathCounts { direct: 1, relayed: 0 });
    room.faults.is_direct_path_cut = true;
    room.stream(line, 60, 0.1);
    assert!(!room.at(GUEST).is_direct());

    room.run(8.0);
    room.faults.is_direct_path_cut = false;
    room.run(20.0);
    room.faults.relays_down = relays().into();
    room.stream(line, 60, 0.1);
    let (host, now) = (room.at(HOST).key(), room.now);
    assert_eq!(room.at(GUEST).trouble(now).unwrap(), "the relay a.example cannot be reached");
    room.at(GUEST).dial(now, host).unwrap();
    room.run(0.1);
    assert_eq!(room.accepted.len(), 1);
}

#[test]
fn addresses_are_shared_only_with_a_guest_who_is_let_in_and_willing_and_only_a_few() {
    let candidate =
        |port| Signal::Candidate(format!("candidate:1 1 udp 9 192.0.2.7 {port} typ host"));
    let mut room = Room::open(Faults {
        candidates: (1020..1100).map(candidate).collect(),
        ..Faults::default()
    });
    let (_, accepted) = room.dial(GUEST);
    room.run(2.0);
    assert_eq!(room.network.probed, []);

    room.at(GUEST).allow_direct(false);
    room.run(0.1);
    room.apply(HOST, Command::Admit(accepted));
    room.run(2.0);
    assert_eq!(room.network.probed, []);

    room.at(GUEST).allow_direct(true);
    room.run(1.0);
    assert!(room.at(GUEST).is_direct());
    assert_eq!(room.network.probed.len(), 2 * 8);
}

#[test]
fn a_wrong_secret_gets_no_answer() {
    let mut room = Room::open(Faults::default());
    let mut link = room.link(HOST);
    link.credentials.secret[0] ^= 1;
    assert_eq!(room.look_up(GUEST, &link), None);
}

#[test]
fn someone_who_holds_only_the_link_cannot_answer_at_it_and_a_successor_can() {
    let mut room = Room::open(Faults::default());
    let (link, host) = (room.link(HOST), room.at(HOST).key());
    room.admit(GUEST);
    room.admit(2);
    let successor = room.at(2).key();
    room.apply(HOST, Command::NameSuccessors(vec![successor]));
    room.run(0.2);

    room.at(GUEST).set_listening(true);
    assert_eq!(room.look_up(3, &link), Some(host));
    room.network.remove(HOST);
    assert_eq!(room.look_up(4, &link), None);
    room.at(2).set_listening(true);
    assert_eq!(room.look_up(5, &link), Some(successor));
}

#[test]
fn a_ban_replaces_the_link_for_those_who_are_in_the_room_and_for_nobody_else() {
    let mut room = Room::open(Faults::default());
    let old = room.link(HOST);
    let line = room.admit(GUEST);
    room.admit(2);
    // The same pest, who has shown the old secret under another key and waits outside.
    room.dial(3);
    let (host, pest) = (room.at(HOST).key(), room.at(2).key());
    room.apply(HOST, Command::NameSuccessors(vec![pest]));
    room.run(0.2);
    room.apply(HOST, Command::Ban(pest));
    room.run(3.0);

    let new = room.link(HOST);
    assert!(new != old && room.link(GUEST) == new && room.link(2) == old && room.link(3) == old);
    for pest in [2, 3] {
        let now = room.now;
        room.at(pest).dial(now, host);
    }
    assert_eq!((room.look_up(4, &old), room.look_up(5, &new)), (None, Some(host)));
    assert!(room.accepted.is_empty());
    room.stream(line, 5, 0.1);
}

#[test]
fn a_crowd_of_fresh_keys_is_let_through_at_one_rate_and_does_not_disturb_a_guest() {
    let mut room = Room::open(relay_only());
    let line = room.admit(GUEST);
    let (link, host) = (room.link(HOST), room.at(HOST).key());
    for program in 2..102 {
        let stranger = room.network.add(program, 1 + program as u64);
        stranger.enter_room(room.now, &link.relays, link.credentials);
        stranger.dial(room.now, host);
    }
    room.run(2.0);
    assert!((50..=60).contains(&room.accepted.len()), "{}", room.accepted.len());
    room.run(4.0);
    room.network.endpoints.retain(|&program, _| program <= GUEST);
    room.stream(line, 5, 0.1);
}

#[test]
fn a_peer_that_reads_nothing_loses_its_tunnel_before_it_costs_three_megabytes() {
    let mut room = Room::open(relay_only());
    let (_, accepted) = room.dial(GUEST);
    room.network.remove(GUEST);
    room.events.clear();
    for _ in 0..48 {
        room.apply(HOST, Command::Send(accepted, Lane::ZeroMq, vec![0; 1 << 16]));
        room.run(STEP_S);
    }
    assert_eq!(room.events, [(HOST, LineEvent::Closed)]);
}
