//! What a plain client may ask.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ledgehop_sim::text::cut;
use ledgehop_sim::{ClientId, Input, Layout, Picks, Pointer, Route, limits, pack};
use rmpv::Value;

use super::values::{self, Mismatch, Reading, text, texts};
use crate::rooms::NewRoom;
use crate::wire::join::JoinRequest;
use crate::wire::versions::PLAIN_PROTOCOL;
use crate::{Command, Profile, Refusal, RefusalCode};

/// How msgpackr starts a map when it writes records, which are its own addition to MessagePack.
const RECORD: &[u8] = b"\xD4\x72";
/// A shorter secret could be guessed, as a name can.
const SECRET_BYTES: RangeInclusive<usize> = 16..=256;
/// A pointer is given in tiles, and kept in these.
const POINTER_UNITS_PER_TILE: f32 = 256.0;

/// A request's keys and values. Unknown keys are never looked at.
#[derive(Debug)]
pub struct Fields {
    /// Its `type`.
    pub(crate) kind: String,
    /// What errors put before a key, if this is a map inside a request.
    path: &'static str,
    values: BTreeMap<String, Value>,
}

/// What a plain client asks on its own port.
#[derive(Debug)]
pub enum PlainRequest {
    /// Sets its player's controller, and waits for the next state.
    Input(NamedInput),
    /// Waits for the next state.
    Poll,
    /// Says something.
    Chat {
        /// To whom.
        to: Route,
        /// What.
        text: String,
    },
    /// Says something to a client or a group that is named by digits, sent as bytes. That is how
    /// Perl writes both an id that it has printed and a group's name.
    ChatToDigits {
        /// The digits, as an id.
        id: ClientId,
        /// What.
        text: String,
    },
    /// Asks the room to do something.
    Command(Command),
    /// Asks for the level.
    Level,
    /// Asks for the level's files, and for a snapshot with each later state.
    Setup,
    /// Starts the level afresh.
    Reset {
        /// For the game's randomness.
        seed: u64,
    },
    /// Gives up its seat.
    Leave,
}

/// A controller, with its buttons and axes given by name.
#[derive(Debug, Default)]
pub struct NamedInput {
    /// The names of the buttons that are down.
    pub buttons: Vec<String>,
    /// How far each named axis is pushed.
    pub axes: Vec<(String, f32)>,
    /// Where the pointer is, in tiles.
    pub pointer: Option<[f32; 2]>,
}

impl NamedInput {
    /// The input for a game that has these `controls`.
    pub(crate) fn resolve(&self, controls: &Layout) -> Result<Input, Refusal> {
        let unknown = |what: &str, name: &str, known: &[String]| {
            let name = cut(name, limits::LABEL_BYTES);
            let known = known.join(", ");
            Refusal::bad_request(format!("this game has no {what} {name:?}; it has: {known}"))
        };
        let in_units = |point: [f32; 2]| point.map(|tiles| (tiles * POINTER_UNITS_PER_TILE) as i32);
        let mut input = Input::default().with_pointer(self.pointer.map(in_units));
        for name in &self.buttons {
            let button = controls.find_button(name);
            input =
                input.with(button.ok_or_else(|| unknown("button", name, &controls.buttons))?, true);
        }
        for (name, value) in &self.axes {
            let axis =
                controls.find_axis(name).ok_or_else(|| unknown("axis", name, &controls.axes))?;
            input = input.with_axis(axis, *value);
        }
        Ok(input)
    }
}

fn client_id(value: &Value) -> Reading<ClientId> {
    values::integer(value)?.try_into().map(ClientId).map_err(|_| values::OUT_OF_RANGE)
}

fn route(value: &Value) -> Reading<Route> {
    if values::is_text(value) {
        text(value).map(Route::Group)
    } else {
        client_id(value).map(Route::Client)
    }
}

fn point(value: &Value) -> Reading<[f32; 2]> {
    let coordinate = |item| values::single(item).map_err(Mismatch::nested);
    match values::list(value)?[..] {
        [x, y] => Ok([coordinate(x)?, coordinate(y)?]),
        _ => Err(Mismatch::Is("a list of another length")),
    }
}

fn pointer_kind(value: &Value) -> Reading<Pointer> {
    // Languages write "no pointer" as false, 0 or an empty table.
    if !values::is_text(value) {
        return Ok(Pointer::None);
    }
    match text(value)?.as_str() {
        // The empty string is Perl's false.
        "none" | "" => Ok(Pointer::None),
        "own" => Ok(Pointer::Own),
        "shared" => Ok(Pointer::Shared),
        _ => Err(Mismatch::Is("another string")),
    }
}

impl Fields {
    /// Reads one MessagePack map with a `type`.
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let unreadable =
            |why: &str| Refusal::bad_request(format!("a request is one MessagePack map: {why}"));
        if bytes.starts_with(RECORD) {
            return Err(unreadable("this is a record of msgpackr's; set `useRecords: false`"));
        }
        let entries = match pack::decode(bytes).map_err(|why| unreadable(&why))? {
            Value::Map(entries) => entries,
            Value::Array(items) if items.is_empty() => Vec::new(),
            _ => return Err(unreadable("this is not a map")),
        };
        let fields = Self::new("", entries);
        Ok(Self { kind: fields.required("type", "a string", text)?, ..fields })
    }

    fn new(path: &'static str, entries: Vec<(Value, Value)>) -> Self {
        let named = entries.into_iter().filter_map(|(key, value)| Some((text(&key).ok()?, value)));
        Self { kind: String::new(), path, values: named.collect() }
    }

    fn optional<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&Value) -> Reading<T>,
    ) -> Result<Option<T>, Refusal> {
        let value = self.values.get(key).filter(|value| !values::is_absent(value));
        value.map(read).transpose().map_err(|found| {
            Refusal::bad_request(format!("`{}{key}` must be {expected}, but {found}", self.path))
        })
    }

    fn required<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&Value) -> Reading<T>,
    ) -> Result<T, Refusal> {
        let missing = || Refusal::bad_request(format!("`{key}` is missing; it must be {expected}"));
        self.optional(key, expected, read)?.ok_or_else(missing)
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<String>, Refusal> {
        self.optional(key, "a string", text)
    }

    pub(crate) fn bytes(&self, key: &str) -> Result<Vec<u8>, Refusal> {
        self.required(key, "bytes", |value| {
            value.as_slice().map(<[u8]>::to_vec).ok_or_else(|| Mismatch::of(value))
        })
    }

    /// The number of the native protocol that it states, if any.
    pub(crate) fn native_protocol(&self) -> Result<Option<u32>, Refusal> {
        let read = |value: &Value| values::integer(value)?.try_into().or(Err(values::OUT_OF_RANGE));
        self.optional("protocol", "an integer", read)
    }

    /// Refuses any version of the plain protocol but this server's, naming both.
    fn check_protocol(&self) -> Result<(), Refusal> {
        let theirs = self.required("protocol", "an integer", values::integer)?;
        if theirs == i128::from(PLAIN_PROTOCOL) {
            return Ok(());
        }
        let message = format!(
            "the server speaks protocol {PLAIN_PROTOCOL}, and the client speaks protocol {theirs}"
        );
        Err(RefusalCode::WrongProtocol.because(message))
    }

    /// The refusal for a `type` that this port does not serve.
    pub(crate) fn out_of_place(&self, port: &str, served: &str) -> Refusal {
        let kind = cut(&self.kind, limits::LABEL_BYTES);
        Refusal::bad_request(format!("{port} takes {served}, not {kind:?}"))
    }

    /// It as a `join`.
    pub fn join(&self) -> Result<JoinRequest, Refusal> {
        self.check_protocol()?;
        let token = self.text("token")?;
        let name = match token {
            Some(_) => self.text("name")?.unwrap_or_default(),
            None => self.required("name", "a string", text)?,
        };
        let mut profile =
            Profile { bot: true, chat_only: self.flag("chat_only")?, ..Profile::new(&name) };
        profile.players = if self.flag("spectate")? { Vec::new() } else { vec![self.layout()?] };
        profile.choices = self.picks("choices")?;
        let games = Vec::from_iter(self.text("game")?.map(|name| (name, None)));
        Ok(JoinRequest { games, token, ..JoinRequest::new(profile) })
    }

    /// The `secret` of a `join`, which names the player's save.
    pub(crate) fn save_secret(&self) -> Result<Option<String>, Refusal> {
        match self.text("secret")? {
            Some(secret) if !SECRET_BYTES.contains(&secret.len()) => {
                let (least, most) = SECRET_BYTES.into_inner();
                let message =
                    format!("`secret` must be a random string of {least} to {most} bytes");
                Err(Refusal::bad_request(message))
            }
            secret => Ok(secret),
        }
    }

    /// It as a `create`.
    pub(crate) fn new_room(&self) -> Result<NewRoom, Refusal> {
        self.check_protocol()?;
        Ok(NewRoom {
            public: self.flag("public")?,
            name: self.text("name")?,
            password: self.text("password")?,
            game: self.text("game")?,
            mode: self.text("mode")?,
            level: self.text("level")?,
        })
    }

    fn picks(&self, key: &str) -> Result<Picks, Refusal> {
        let read = |value: &Value| values::map(value, values::word);
        let picks = self.optional(key, "a map from names to strings or integers", read)?;
        Ok(picks.into_iter().flatten().collect())
    }

    fn flag(&self, key: &str) -> Result<bool, Refusal> {
        self.optional(key, "true or false", values::truth).map(Option::unwrap_or_default)
    }

    fn names(&self, key: &str) -> Result<Vec<String>, Refusal> {
        self.optional(key, "a list of strings", texts).map(Option::unwrap_or_default)
    }

    fn layout(&self) -> Result<Option<Layout>, Refusal> {
        let read = |value: &Value| {
            let entries = values::entries(value)?.into_iter().cloned().collect();
            Ok(Self::new("layout.", entries))
        };
        let expected = "a map of `buttons`, `axes` and `pointer`";
        let Some(fields) = self.optional("layout", expected, read)? else { return Ok(None) };
        let pointer = fields.optional("pointer", r#""none", "own" or "shared""#, pointer_kind)?;
        let mut layout = Layout::default().with_pointer(pointer.unwrap_or(Pointer::None));
        layout.buttons = fields.names("buttons")?;
        layout.axes = fields.names("axes")?;
        Ok(Some(layout))
    }

    fn input(&self) -> Result<PlainRequest, Refusal> {
        let axes = |value: &Value| values::map(value, values::single);
        Ok(PlainRequest::Input(NamedInput {
            buttons: self.required("buttons", "a list of strings", texts)?,
            axes: self.optional("axes", "a map from names to numbers", axes)?.unwrap_or_default(),
            pointer: self.optional("pointer", "two numbers", point)?,
        }))
    }

    fn chat(&self) -> Result<PlainRequest, Refusal> {
        let to = self.optional("to", "a client's id or a group's name", route)?;
        let text = self.required("text", "a string", text)?;
        if let Some(value @ Value::Binary(bytes)) = self.values.get("to")
            && let Ok(id) = client_id(value)
            && id.0.to_string().as_bytes() == bytes
        {
            return Ok(PlainRequest::ChatToDigits { id, text });
        }
        Ok(PlainRequest::Chat { to: to.unwrap_or(Route::Everyone), text })
    }

    /// It as a request on a client's own port.
    pub fn request(&self) -> Result<PlainRequest, Refusal> {
        Ok(match self.kind.as_str() {
            "input" => self.input()?,
            "poll" => PlainRequest::Poll,
            "chat" => self.chat()?,
            "command" => {
                let line = self.required("text", "a string", text)?;
                PlainRequest::Command(line.parse().map_err(Refusal::bad_request)?)
            }
            "level" => PlainRequest::Level,
            "setup" => PlainRequest::Setup,
            "reset" => {
                let seed = self.optional("seed", "an integer", values::integer)?;
                // A negative one wraps.
                PlainRequest::Reset { seed: seed.unwrap_or(0) as u64 }
            }
            "leave" => PlainRequest::Leave,
            _ => {
                let served = "input, poll, chat, command, level, setup, reset and leave";
                return Err(self.out_of_place("a dedicated port", served));
            }
        })
    }
}
