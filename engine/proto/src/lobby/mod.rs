//! The server's side of the handshake, and of an admitted client's lanes. A transport may run these
//! on any thread, so that strangers cost the simulation nothing.

mod addressee;
mod guard;
mod pending;
mod throttle;

pub use addressee::Addressee;
pub use guard::{Checked, Guard, REQUEST_BURST, REQUESTS_PER_S, too_fast};
use ledgehop_sim::{Digest, Seconds, pack};
use pending::Keys;
pub use pending::{ClientPort, PendingJoin};
pub use throttle::busy;
pub(crate) use throttle::{LimitedAction, Throttle, at_limit, is_for_now};

use crate::cipher::{Exchange, SharedKey};
use crate::host::JoinAttempt;
use crate::refusal::unknown_room;
use crate::rooms::{Code, NewRoom, RoomChoice};
use crate::saves::{SaveHostId, SaveIdentity, Verifier};
use crate::token_bucket::TokenBucket;
use crate::wire::handshake::{self, ANY_ROOM, Knock, NEW_ROOM};
use crate::wire::join::JoinRequest;
use crate::wire::plain::Fields;
use crate::wire::versions::{NATIVE_PROTOCOL, check_native_protocol};
use crate::{Identity, Refusal, RefusalCode};

/// A handshake's cryptography runs on a thread that also reads players' input, so a crowd is let in at a
/// steady rate. The rest are told that the server is busy, and ask again.
const HANDSHAKES_PER_S: f64 = 400.0;
const HANDSHAKE_BURST: f64 = 100.0;

/// Who may come in.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// What a client must know; empty for nothing.
    pub password: String,
    /// Whether strangers may use the plain protocol.
    pub allow_plain: bool,
    /// Whether admitted clients may send at any rate, as `step_on_input` needs.
    pub unlimited: bool,
    /// What the program that runs the server shows to be its leader.
    pub owner_key: String,
    /// Set if the server keeps saves, and so asks clients who they are.
    pub save_host: Option<SaveHostId>,
}

/// What stands behind a lobby.
#[derive(Clone, Copy)]
pub enum Rooms<'a> {
    /// One room, with the policy's password.
    One,
    /// Many, each with its code.
    Many(&'a dyn Passwords),
    /// None: it is a fleet's front door.
    Elsewhere,
}

/// Knows the rooms of a server that has many.
pub trait Passwords {
    /// The password of the room with `code`, which may be empty, if there is such a room.
    fn password_of(&self, code: Code) -> Option<String>;
}

/// One connection's handshake so far.
#[derive(Default)]
pub struct HandshakeState(Option<Greeted>);

/// What a `hello` has settled.
struct Greeted {
    key: SharedKey,
    /// The password that the key was made from.
    password: String,
    save_verifier: Option<Verifier>,
}

/// What a message to the lobby comes to.
pub enum LobbyRequest {
    /// It is answered with these bytes.
    Answered(Vec<u8>),
    /// It asks about the room.
    Info,
    /// It asks to join, and has the password.
    Join(Box<PendingJoin>),
    /// It asks for the public rooms.
    List,
    /// It asks for a room to be made.
    Create(Box<NewRoom>),
    /// It asks a front door for a server.
    Directions(WantedRoom),
}

/// What a client wants a server for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WantedRoom {
    /// A seat in any public room.
    AnyRoom,
    /// The room with this code.
    Find(Code),
    /// To make a room.
    NewRoom,
}

/// One message, and who sent it to what.
#[derive(Clone, Copy)]
pub struct LobbyContext<'a> {
    /// When it came.
    pub now: Seconds,
    /// Who sent it.
    pub from: &'a Identity,
    /// What the lobby stands for.
    pub rooms: Rooms<'a>,
}

/// Checks passwords and rates, and says what each message asks of the room.
pub struct Lobby {
    policy: Policy,
    throttle: Throttle,
    handshakes: TokenBucket,
}

impl Lobby {
    /// A lobby that has had no visitors.
    pub fn new(policy: Policy) -> Self {
        let handshakes = TokenBucket::new(HANDSHAKES_PER_S, HANDSHAKE_BURST);
        Self { policy, throttle: Throttle::default(), handshakes }
    }

    /// Who it lets in.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Reads a message. `fresh_token` makes an unguessable token for a newcomer.
    ///
    /// # Errors
    /// What to answer, if it is malformed, too frequent or lacks the password.
    pub fn read(
        &mut self,
        context: LobbyContext,
        handshake_state: &mut HandshakeState,
        body: &[u8],
        fresh_token: impl FnOnce() -> String,
    ) -> Result<LobbyRequest, Refusal> {
        let LobbyContext { now, from, rooms } = context;
        let fields = &Fields::decode(body)?;
        let Self { policy, throttle, handshakes } = self;
        let mut reader = MessageReader { policy, throttle, now, from, rooms, fields };
        match (fields.kind.as_str(), rooms) {
            ("info", _) => Ok(LobbyRequest::Info),
            ("join", _) => reader.read_join(fresh_token()),
            ("hello", _) => reader.read_hello(handshake_state, handshakes),
            ("knock", _) => reader.read_knock(handshake_state, fresh_token()),
            ("create" | "rooms", Rooms::One) => Err(has_one_room(RefusalCode::BadRequest)),
            ("create", _) => reader.read_create(),
            ("rooms", _) => reader.spend(LimitedAction::Join).map(|()| LobbyRequest::List),
            (_, Rooms::One) => Err(fields.out_of_place("the lobby port", "info and join")),
            _ => Err(fields.out_of_place("the lobby port", "info, join, create and rooms")),
        }
    }

    /// Notes that a code which a front door was asked for is right.
    pub fn forgive_guess(&mut self, now: Seconds, from: &Identity, code: Code) {
        self.throttle.forgive_guess(now, from, code);
    }
}

/// The lobby while it reads one message.
struct MessageReader<'a> {
    policy: &'a Policy,
    throttle: &'a mut Throttle,
    now: Seconds,
    from: &'a Identity,
    rooms: Rooms<'a>,
    fields: &'a Fields,
}

impl MessageReader<'_> {
    fn read_join(&mut self, token: String) -> Result<LobbyRequest, Refusal> {
        guard::check_plain_allowed(self.from, self.policy.allow_plain)?;
        let mut request = self.fields.join()?;
        self.spend(LimitedAction::Join)?;
        let mut is_by_token = false;
        // To a server of one room, `code` is an unknown key like any other.
        if !matches!(self.rooms, Rooms::One) {
            let named = self.fields.text("code")?;
            let on_token = request.token.as_deref().and_then(Code::on_token);
            is_by_token = named.is_none() && request.token.is_some();
            let code = named.or(on_token.map(|code| code.to_string()));
            request.room_choice = code.map_or(RoomChoice::Any, RoomChoice::Code);
        }
        let choice = request.room_choice.clone();
        if matches!(self.rooms, Rooms::Elsewhere) {
            return self.direct(&choice);
        }
        let wanted = match self.password_for(&choice) {
            Err(refusal) if is_by_token && refusal.kind() == Some(RefusalCode::UnknownRoom) => {
                return Err(RefusalCode::BadToken.because("its room has ended; join without one"));
            }
            found => found?,
        };
        self.check_password(&wanted)?;
        let identity = match self.policy.save_host {
            Some(host) => {
                self.fields.save_secret()?.map(|it| SaveIdentity::of_plain_secret(host, &it))
            }
            None => None,
        };
        Ok(LobbyRequest::Join(self.pending_join(request, token, None, identity).into()))
    }

    fn read_create(&mut self) -> Result<LobbyRequest, Refusal> {
        guard::check_plain_allowed(self.from, self.policy.allow_plain)?;
        let room = self.fields.new_room()?;
        self.spend(LimitedAction::Join)?;
        if matches!(self.rooms, Rooms::Elsewhere) {
            return self.direct(&RoomChoice::New(room));
        }
        self.check_password(&self.policy.password)?;
        Ok(LobbyRequest::Create(Box::new(room)))
    }

    fn read_hello(
        &mut self,
        handshake_state: &mut HandshakeState,
        handshakes: &mut TokenBucket,
    ) -> Result<LobbyRequest, Refusal> {
        let theirs = self.fields.native_protocol()?.unwrap_or_default();
        if let Err(refusal) = check_native_protocol(NATIVE_PROTOCOL, theirs) {
            return Ok(LobbyRequest::Answered(handshake::wrong_protocol(&refusal)));
        }
        self.spend(LimitedAction::Join)?;
        if !handshakes.spend(self.now) {
            return Err(busy());
        }
        let choice = self.fields.text("room")?.map(|room| match room.as_str() {
            ANY_ROOM => RoomChoice::Any,
            NEW_ROOM => RoomChoice::New(NewRoom::default()),
            _ => RoomChoice::Code(room),
        });
        let password = match (choice, self.rooms) {
            (Some(choice), Rooms::Elsewhere) => return self.direct(&choice),
            (choice, _) => self.password_for(&choice.unwrap_or_default())?,
        };
        let (exchange, ours) = Exchange::start(&password, false);
        let key = exchange.finish(&self.fields.bytes("message")?);
        let key = key.ok_or_else(|| Refusal::bad_request("that is no SPAKE2 message"))?;
        let save_verifier = self.policy.save_host.and_then(Verifier::new);
        let challenge = save_verifier.as_ref().map(Verifier::challenge);
        handshake_state.0 = Some(Greeted { key, password, save_verifier });
        Ok(LobbyRequest::Answered(handshake::hello_reply(&ours, challenge.as_deref())))
    }

    fn read_knock(
        &mut self,
        handshake_state: &mut HandshakeState,
        token: String,
    ) -> Result<LobbyRequest, Refusal> {
        let greeted = handshake_state.0.take();
        let Greeted { key, password: shown, save_verifier } =
            greeted.ok_or_else(|| Refusal::bad_request("say hello first"))?;
        let message = self.fields.bytes("message")?;
        let (knock, answer, cipher) = self.try_password(&shown, || key.answer(&message))?;
        let knock: Knock = pack::decode(&knock).map_err(Refusal::bad_request)?;
        let choice = knock.request.room_choice.clone();
        if matches!(self.rooms, Rooms::Elsewhere) {
            return self.direct(&choice);
        }
        let wanted = self.password_for(&choice)?;
        self.try_password(&wanted, || is_same_secret(&shown, &wanted).then_some(()))?;
        let is_owner =
            knock.owner_key.is_some_and(|key| is_same_secret(&key, &self.policy.owner_key));
        let keys = Keys { answer, cipher: cipher.into(), is_owner };
        let proved = save_verifier.zip(knock.save_proof);
        let identity = proved.and_then(|(verifier, proof)| verifier.verify(&key, &proof));
        Ok(LobbyRequest::Join(self.pending_join(knock.request, token, Some(keys), identity).into()))
    }

    fn pending_join(
        &self,
        request: JoinRequest,
        token: String,
        keys: Option<Keys>,
        save_identity: Option<SaveIdentity>,
    ) -> PendingJoin {
        let attempt = JoinAttempt {
            request,
            identity: self.from.clone(),
            plain: keys.is_none(),
            owner: keys.as_ref().is_some_and(|keys| keys.is_owner),
            fresh_token: token,
            save_identity,
        };
        let Policy { allow_plain, unlimited, .. } = *self.policy;
        PendingJoin { attempt, keys, allow_plain, unlimited, room_link: None }
    }

    /// A front door cannot wait to see if a code is right, so each counts as a guess until then.
    fn direct(&mut self, choice: &RoomChoice) -> Result<LobbyRequest, Refusal> {
        let wanted_room = match choice {
            RoomChoice::Any => self.spend(LimitedAction::HoldSeat).map(|()| WantedRoom::AnyRoom)?,
            RoomChoice::New(_) => {
                self.spend(LimitedAction::MakeRoom).map(|()| WantedRoom::NewRoom)?
            }
            RoomChoice::Code(code) => {
                let code = code.parse()?;
                self.throttle.guess(self.now, self.from, code).map(|()| WantedRoom::Find(code))?
            }
        };
        Ok(LobbyRequest::Directions(wanted_room))
    }

    fn spend(&mut self, action: LimitedAction) -> Result<(), Refusal> {
        self.throttle.spend(self.now, self.from, action)
    }

    /// What a client must know to get the room of its choice, unless it has guessed too often.
    fn password_for(&mut self, choice: &RoomChoice) -> Result<String, Refusal> {
        match (choice, self.rooms) {
            (RoomChoice::Code(_), Rooms::One) => Err(has_one_room(RefusalCode::UnknownRoom)),
            (RoomChoice::New(_), Rooms::One) => Err(has_one_room(RefusalCode::BadRequest)),
            (RoomChoice::Code(code), Rooms::Many(rooms)) => {
                let code = code.parse()?;
                self.throttle.guess(self.now, self.from, code)?;
                let password = rooms.password_of(code).ok_or_else(unknown_room)?;
                self.throttle.forgive_guess(self.now, self.from, code);
                Ok(password)
            }
            _ => Ok(self.policy.password.clone()),
        }
    }

    fn check_password(&mut self, wanted: &str) -> Result<(), Refusal> {
        let given = self.fields.text("password")?.unwrap_or_default();
        let is_right = wanted.is_empty() || is_same_secret(&given, wanted);
        self.try_password(wanted, || is_right.then_some(()))
    }

    /// Tries a password, unless too many from this address have been wrong.
    fn try_password<T>(
        &mut self,
        wanted: &str,
        attempt: impl FnOnce() -> Option<T>,
    ) -> Result<T, Refusal> {
        self.throttle.check(self.now, self.from, LimitedAction::WrongPassword)?;
        if let Some(proof) = attempt() {
            return Ok(proof);
        }
        if wanted.is_empty() {
            let message = "this room has no password; join without one";
            return Err(RefusalCode::WrongPassword.because(message));
        }
        self.spend(LimitedAction::WrongPassword)?;
        Err(RefusalCode::WrongPassword.because("the password is wrong or missing"))
    }
}

fn has_one_room(code: RefusalCode) -> Refusal {
    code.because("this server has one room, and no codes; join it without one")
}

/// Comparing hashes takes a time that says nothing of the secret.
fn is_same_secret(given: &str, wanted: &str) -> bool {
    Digest::of(given.as_bytes()) == Digest::of(wanted.as_bytes())
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;
    use crate::wire::plain;

    /// Who a plain client with this secret is, to a server whose saves have the id `host`.
    fn identity_of(secret: &str, host: Option<&str>) -> Result<Option<SaveIdentity>, String> {
        let from = Identity::ip(Ipv4Addr::LOCALHOST.into());
        let context = LobbyContext { now: 0.0, from: &from, rooms: Rooms::One };
        let fields = [("protocol", 1.into()), ("name", "Ada".into()), ("secret", secret.into())];
        let join = plain::tagged("join", &plain::map(fields));
        let save_host = host.map(|name| SaveHostId(Digest::of(name.as_bytes())));
        let mut lobby = Lobby::new(Policy { save_host, ..Policy::default() });
        match lobby.read(context, &mut HandshakeState::default(), &join, String::new) {
            Ok(LobbyRequest::Join(pending)) => Ok(pending.attempt().save_identity),
            Ok(_) => panic!("a join was taken for something else"),
            Err(refusal) => Err(refusal.message),
        }
    }

    #[test]
    fn a_plain_client_is_known_by_a_secret_that_is_long_enough() {
        let known = |secret, host| identity_of(secret, Some(host)).unwrap().unwrap();
        let ada = known("sixteen letters!", "den");
        assert_eq!(ada, known("sixteen letters!", "den"));
        assert_ne!(ada, known("sixteen letters?", "den"));
        assert_ne!(ada, known("sixteen letters!", "loft"));
        let why = "`secret` must be a random string of 16 to 256 bytes";
        assert_eq!(identity_of("Ada", Some("den")), Err(why.into()));
        assert_eq!(identity_of("Ada", None), Ok(None));
    }

    #[test]
    fn a_crowd_is_let_in_at_a_steady_rate() {
        let from = Identity::ip(Ipv4Addr::LOCALHOST.into());
        let hello = handshake::hello(&Exchange::start("", true).1, false, &RoomChoice::Any);
        let mut lobby = Lobby::new(Policy::default());
        let mut greeted_at = |now| {
            let context = LobbyContext { now, from: &from, rooms: Rooms::One };
            let mut ask =
                || lobby.read(context, &mut HandshakeState::default(), &hello, String::new);
            (0..150).filter(|_| ask().inspect_err(|why| assert_eq!(*why, busy())).is_ok()).count()
        };
        assert_eq!([greeted_at(0.0), greeted_at(0.125)], [100, 50]);
    }

    fn reply_to_hello(protocol: u32) -> Refusal {
        let from = Identity::ip(Ipv4Addr::LOCALHOST.into());
        let context = LobbyContext { now: 0.0, from: &from, rooms: Rooms::One };
        let hello = plain::tagged("hello", &plain::map([("protocol", protocol.into())]));
        let asked = Lobby::new(Policy::default()).read(
            context,
            &mut HandshakeState::default(),
            &hello,
            String::new,
        );
        let Ok(LobbyRequest::Answered(reply)) = asked else { panic!("the lobby gave no reply") };
        pack::decode(&reply).unwrap()
    }

    #[test]
    fn a_client_of_another_protocol_is_told_who_should_update() {
        let start = "the server speaks protocol 2, and this client speaks protocol";
        let refusals = [(1, "update this client"), (3, "the server must be updated")];
        for (protocol, remedy) in refusals {
            let message = format!("{start} {protocol}; {remedy}");
            assert_eq!(reply_to_hello(protocol), RefusalCode::WrongProtocol.because(message));
        }
    }
}
