//! The server's side of the handshake, and of an admitted client's lanes. A transport may run these
//! on any thread, so that strangers cost the simulation nothing.

mod addressee;
mod application;
mod guard;
mod throttle;

pub use addressee::Addressee;
pub use application::{Application, Berth};
pub use guard::{Checked, Guard, REQUEST_BURST, REQUESTS_PER_S, too_fast};
use ledgehop_sim::{Digest, Seconds, pack};
use throttle::Throttle;
pub use throttle::busy;

use crate::cipher::{Exchange, SharedKey};
use crate::host::Arrival;
use crate::wire::handshake::{self, Knock};
use crate::wire::plain::Fields;
use crate::{Identity, Refusal, RefusalCode};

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
}

/// One connection's handshake, so far.
#[derive(Default)]
pub struct Greeting(Option<SharedKey>);

/// What a message to the lobby comes to.
pub enum Asked {
    /// It is answered with these bytes.
    Answered(Vec<u8>),
    /// It asks about the room.
    Info,
    /// It asks to join, and has the password.
    Join(Box<Application>),
}

/// Checks passwords and rates, and says what each message asks of the room.
pub struct Lobby {
    policy: Policy,
    throttle: Throttle,
}

impl Lobby {
    /// A lobby that has had no visitors.
    pub fn new(policy: Policy) -> Self {
        Self { policy, throttle: Throttle::default() }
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
        now: Seconds,
        greeting: &mut Greeting,
        from: &Identity,
        body: &[u8],
        fresh_token: impl FnOnce() -> String,
    ) -> Result<Asked, Refusal> {
        let fields = Fields::decode(body)?;
        let arrival = |request, plain, owner| Arrival {
            request,
            identity: from.clone(),
            plain,
            owner,
            fresh_token: fresh_token(),
        };
        match fields.kind.as_str() {
            "info" => Ok(Asked::Info),
            "join" => {
                guard::check_plain_allowed(from, self.policy.allow_plain)?;
                let request = fields.join()?;
                self.throttle.spend_join(now, from)?;
                let given = fields.text("password")?.unwrap_or_default();
                let wanted = &self.policy.password;
                let is_right = wanted.is_empty() || is_same_secret(&given, wanted);
                self.try_password(now, from, || is_right.then_some(()))?;
                Ok(self.application(arrival(request, true, false), None))
            }
            "hello" => {
                fields.check_protocol()?;
                self.throttle.spend_join(now, from)?;
                let (exchange, ours) = Exchange::start(&self.policy.password, false);
                let key = exchange.finish(&fields.bytes("message")?);
                let key = key.ok_or_else(|| Refusal::bad_request("that is no SPAKE2 message"))?;
                greeting.0 = Some(key);
                Ok(Asked::Answered(handshake::step("hello", &ours, &[])))
            }
            "knock" => {
                let key = greeting.0.take();
                let key = key.ok_or_else(|| Refusal::bad_request("say hello first"))?;
                let message = fields.bytes("message")?;
                let (knock, answer, cipher) =
                    self.try_password(now, from, || key.answer(&message))?;
                let knock: Knock = pack::decode(&knock).map_err(Refusal::bad_request)?;
                let owner =
                    knock.owner_key.is_some_and(|key| is_same_secret(&key, &self.policy.owner_key));
                let keys = application::Keys { answer, cipher: cipher.into() };
                Ok(self.application(arrival(knock.request, false, owner), Some(keys)))
            }
            _ => Err(fields.out_of_place("the lobby port", "info and join")),
        }
    }

    fn application(&self, arrival: Arrival, keys: Option<application::Keys>) -> Asked {
        let Policy { allow_plain, unlimited, .. } = self.policy;
        Asked::Join(Box::new(Application { arrival, keys, allow_plain, unlimited }))
    }

    /// Tries a password, unless too many from this address have been wrong.
    fn try_password<T>(
        &mut self,
        now: Seconds,
        from: &Identity,
        attempt: impl FnOnce() -> Option<T>,
    ) -> Result<T, Refusal> {
        self.throttle.check_guesses(now, from)?;
        if let Some(proof) = attempt() {
            return Ok(proof);
        }
        if self.policy.password.is_empty() {
            let message = "this room has no password; join without one";
            return Err(RefusalCode::WrongPassword.because(message));
        }
        self.throttle.spend_guess(now, from)?;
        Err(RefusalCode::WrongPassword.because("the password is wrong or missing"))
    }
}

/// Comparing hashes takes a time that says nothing of the secret.
fn is_same_secret(given: &str, wanted: &str) -> bool {
    Digest::of(given.as_bytes()) == Digest::of(wanted.as_bytes())
}
