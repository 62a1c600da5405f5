//! Getting through lobbies: the client's side of the handshake, with several at once.

use std::collections::BTreeMap;

use ledgehop_sim::{Rng, Seconds, pack};

use super::actions::{Actions, LineId};
use crate::cipher::{Cipher, Exchange, Knocking};
use crate::rooms::RoomChoice;
use crate::saves::{self, SecretSource};
use crate::web::WebLink;
use crate::wire::handshake::{self, Admission, Knock, Verdict};
use crate::wire::plain::Fields;
use crate::wire::rooms::Directions;
use crate::wire::versions::{NATIVE_PROTOCOL, check_native_protocol};
use crate::{Address, Lane, LineEvent, Refusal, RefusalCode};

/// A lobby that has gone quiet is dialled afresh after this long.
const PATIENCE_S: Seconds = 4.0;
/// Each knock lets a false lobby test a password, so after a failed one the next waits this long.
const RETRY_S: Seconds = 0.25;
/// The most that is added to that at random, so that a crowd does not come back all at once.
const LONGEST_SPREAD_S: Seconds = 3.0;

enum Step {
    Connecting,
    Greeted(Exchange),
    Knocked(Knocking),
}

struct Dial {
    line: LineId,
    lobby: Address,
    step: Step,
    since: Seconds,
}

/// Why a lobby has not let a client in.
pub(super) enum JoinFailure {
    Refused(Refusal),
    Moved(Directions),
}

impl From<Refusal> for JoinFailure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// A lobby's reply, unless that is an error.
pub(super) fn read_reply(lobby: &Address, reply: &[u8]) -> Result<Fields, JoinFailure> {
    let fields = Fields::decode(reply).map_err(|_| nonsense_from(lobby))?;
    if fields.kind != "error" {
        return Ok(fields);
    }
    let refusal: Refusal = pack::decode(reply).map_err(|_| nonsense_from(lobby))?;
    let directions =
        pack::decode(reply).ok().filter(|_| refusal.kind() == Some(RefusalCode::Moved));
    Err(directions.map_or(refusal.into(), JoinFailure::Moved))
}

pub(super) fn nonsense_from(lobby: &Address) -> Refusal {
    RefusalCode::BadServer.because(format!("what answers at {lobby} is not a Ledgehop lobby"))
}

/// The lobby that a front door at `door` has named.
pub(super) fn follow(door: &Address, to: &Directions, by_web: bool) -> Result<Address, Refusal> {
    let link = to.link.as_ref().and_then(|link| link.parse::<WebLink>().ok());
    let socket = to.address.parse().ok().map(Address::Socket);
    let lobby = if by_web { link.map(|link| link.address()) } else { socket };
    // A server out on the internet has no business with what listens on this machine.
    let is_here = |it: &Address| matches!(it, Address::Socket(socket) if socket.ip().is_loopback());
    let is_allowed = |lobby: &Address| !is_here(lobby) || is_here(door);
    let message = "the front door has named no server that can be reached from here";
    lobby.filter(is_allowed).ok_or_else(|| RefusalCode::BadServer.because(message))
}

/// A way in. The line to the lobby is still open.
pub(super) struct Entry {
    pub(super) admission: Admission,
    pub(super) cipher: Cipher,
}

pub(super) struct Dialler {
    secret: Option<SecretSource>,
    dials: Vec<Dial>,
    /// Lobbies that are left alone for now, each until when.
    backing_off: BTreeMap<Address, Seconds>,
    /// The attempts in a row that a server has had no time for.
    put_off: u32,
    jitter: Rng,
}

impl Dialler {
    pub(super) fn new(secret: Option<SecretSource>, seed: u64) -> Self {
        let jitter = Rng::new(seed);
        Self { secret, dials: Vec::new(), backing_off: BTreeMap::new(), put_off: 0, jitter }
    }

    /// Whether a server may already have moved this client to a new port.
    pub(super) fn is_committed(&self) -> bool {
        self.dials.iter().any(|dial| matches!(dial.step, Step::Knocked(_)))
    }

    pub(super) fn lobby_on(&self, line: LineId) -> Option<&Address> {
        self.dials.iter().find(|dial| dial.line == line).map(|dial| &dial.lobby)
    }

    /// Keeps a dial going to each of `wanted`, and drops the others unless they are committed.
    pub(super) fn update(&mut self, now: Seconds, wanted: &[Address], actions: &mut Actions) {
        let is_done = |dial: &mut Dial| {
            let is_needed = matches!(dial.step, Step::Knocked(_)) || wanted.contains(&dial.lobby);
            !is_needed || now - dial.since > PATIENCE_S
        };
        for dial in self.dials.extract_if(.., is_done) {
            actions.hang_up(dial.line);
        }
        self.backing_off.retain(|_, until| now < *until);
        for lobby in wanted {
            let is_dialled = self.dials.iter().any(|dial| dial.lobby == *lobby);
            if !is_dialled && !self.backing_off.contains_key(lobby) {
                let line = actions.dial(lobby);
                let lobby = lobby.clone();
                self.dials.push(Dial { line, lobby, step: Step::Connecting, since: now });
            }
        }
    }

    pub(super) fn hang_up_all(&mut self, actions: &mut Actions) {
        self.put_off = 0;
        for dial in self.dials.drain(..) {
            actions.hang_up(dial.line);
        }
    }

    /// Takes an event on one of its lines. `knock` is what to ask of its lobby, if anything.
    /// Gives that lobby's last word, once it has said it.
    pub(super) fn handle(
        &mut self,
        now: Seconds,
        line: LineId,
        event: LineEvent,
        (password, choice): (&str, &RoomChoice),
        knock: Option<Knock>,
        actions: &mut Actions,
    ) -> Option<Result<Entry, JoinFailure>> {
        if matches!(event, LineEvent::Received(Lane::Udp, _)) {
            return None;
        }
        let at = self.dials.iter().position(|dial| dial.line == line)?;
        let Dial { lobby, step, .. } = self.dials.remove(at);
        let progress = match event {
            LineEvent::Opened => {
                let (exchange, message) = Exchange::start(password, true);
                let hello = handshake::hello(&message, !password.is_empty(), choice);
                Ok(Progress::Next(Step::Greeted(exchange), hello))
            }
            LineEvent::Received(_, reply) => {
                take_reply(step, &lobby, &reply, knock, self.secret.as_ref())
            }
            LineEvent::Closed => Ok(Progress::Abandoned),
        };
        let refusal = match progress {
            Ok(Progress::Next(step, request)) => {
                actions.send(line, Lane::ZeroMq, request);
                self.dials.push(Dial { line, lobby, step, since: now });
                return None;
            }
            Ok(Progress::Admitted(entry)) => return Some(Ok(*entry)),
            Ok(Progress::Abandoned) => None,
            Err(refusal) => Some(refusal),
        };
        actions.hang_up(line);
        self.backing_off.insert(lobby, now + RETRY_S);
        refusal.map(Err)
    }

    /// Leaves a busy server alone for a random time, whose range doubles with each attempt.
    pub(super) fn wait_for_turn(&mut self, lobby: Address, now: Seconds) {
        let spread_s = (RETRY_S * f64::from(1 << self.put_off.min(8))).min(LONGEST_SPREAD_S);
        self.put_off = self.put_off.saturating_add(1);
        let wait_s = RETRY_S + spread_s * self.jitter.fraction();
        self.back_off(lobby, now + wait_s);
    }

    /// Leaves a lobby alone until `time`.
    pub(super) fn back_off(&mut self, lobby: Address, time: Seconds) {
        self.backing_off.insert(lobby, time);
    }
}

enum Progress {
    /// The step that is reached by sending these bytes.
    Next(Step, Vec<u8>),
    Admitted(Box<Entry>),
    Abandoned,
}

fn take_reply(
    step: Step,
    lobby: &Address,
    reply: &[u8],
    knock: Option<Knock>,
    secret: Option<&SecretSource>,
) -> Result<Progress, JoinFailure> {
    let nonsense = || nonsense_from(lobby);
    let fields = match read_reply(lobby, reply) {
        Err(JoinFailure::Refused(refusal))
            if refusal.kind() == Some(RefusalCode::WrongProtocol) =>
        {
            // Lobbies began to state their number with protocol 2.
            let theirs = Fields::decode(reply)?.native_protocol()?.unwrap_or(1);
            check_native_protocol(theirs, NATIVE_PROTOCOL)?;
            return Err(refusal.into());
        }
        reply => reply?,
    };
    let message = fields.bytes("message").map_err(|_| nonsense())?;
    match step {
        Step::Connecting => Err(nonsense().into()),
        Step::Greeted(exchange) => {
            let Some(mut knock) = knock else { return Ok(Progress::Abandoned) };
            let key = exchange.finish(&message).ok_or_else(nonsense)?;
            if let Some((secret, challenge)) = secret.zip(fields.bytes("saves").ok()) {
                let proof = secret().and_then(|secret| saves::prove(&secret, &key, &challenge));
                knock.save_proof = proof.map(Into::into);
            }
            let (knocking, message) = key.knock(&pack::encode(&knock)).ok_or_else(nonsense)?;
            Ok(Progress::Next(Step::Knocked(knocking), handshake::step("knock", &message, &[])))
        }
        Step::Knocked(knocking) => {
            let cipher = knocking.finish(&message).ok_or_else(nonsense)?;
            let sealed = fields.bytes("sealed").map_err(|_| nonsense())?;
            let opened = cipher.open(Lane::ZeroMq, &sealed).ok_or_else(nonsense)?;
            let verdict: Verdict = pack::decode(&opened).map_err(|_| nonsense())?;
            Ok(Progress::Admitted(Box::new(Entry { admission: verdict?, cipher })))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::plain;

    #[test]
    fn clients_that_are_put_off_together_come_back_apart_and_ever_later() {
        let lobby = Address::Named("busy".into());
        let mut crowd = Vec::from_iter((0..100).map(|seed| Dialler::new(None, seed)));
        for longest_s in [0.5, 0.75, 1.25, 2.25, 3.25, 3.25] {
            let mut waits = Vec::from_iter(crowd.iter_mut().map(|dialler| {
                dialler.wait_for_turn(lobby.clone(), 0.0);
                dialler.backing_off[&lobby]
            }));
            waits.sort_by(f64::total_cmp);
            let range_s = longest_s - RETRY_S;
            assert!(waits[0] >= RETRY_S && waits[99] <= longest_s, "{waits:?}");
            assert!(waits[74] - waits[24] > range_s / 3.0, "{waits:?}");
        }
    }

    #[test]
    fn a_lobby_of_an_earlier_protocol_is_named_as_the_one_to_update() {
        let reply = plain::error(&RefusalCode::WrongProtocol.because("no"));
        let step = Step::Greeted(Exchange::start("", true).0);
        let Err(JoinFailure::Refused(refusal)) =
            take_reply(step, &Address::Named("old".into()), &reply, None, None)
        else {
            panic!("the client was not refused")
        };
        let message = "the server speaks protocol 1, and this client speaks protocol 2; \
                       the server must be updated";
        assert_eq!(refusal.message, message);
    }
}
