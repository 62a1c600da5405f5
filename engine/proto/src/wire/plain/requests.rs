//! What a plain client may ask.

use std::collections::BTreeMap;

use ledgehop_sim::text::cut;
use ledgehop_sim::{ClientId, Layout, Picks, Pointer, Route, limits, pack};
use rmpv::Value;

use crate::rooms::NewRoom;
use crate::wire::join::{JoinRequest, PROTOCOL};
use crate::{Command, Profile, Refusal, RefusalCode};

/// A request's keys and values. Unknown keys are never looked at.
#[derive(Debug)]
pub struct Fields {
    /// Its `type`.
    pub(crate) kind: String,
    values: BTreeMap<String, Value>,
}

/// What a plain client asks on its own port.
#[derive(Debug)]
pub enum PlainRequest {
    /// Sets its player's controller, and waits for the next state.
    Input {
        /// The names of the buttons that are down.
        buttons: Vec<String>,
        /// How far each named axis is pushed.
        axes: Vec<(String, f32)>,
        /// Where the pointer is, in tiles.
        pointer: Option<[f32; 2]>,
    },
    /// Waits for the next state.
    Poll,
    /// Says something.
    Chat {
        /// To whom.
        to: Route,
        /// What.
        text: String,
    },
    /// Asks the room to do something.
    Command(Command),
    /// Asks for the level.
    Level,
    /// Starts the level afresh.
    Reset {
        /// For the game's randomness.
        seed: u64,
    },
    /// Gives up its seat.
    Leave,
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn texts(value: &Value) -> Option<Vec<String>> {
    value.as_array()?.iter().map(text).collect()
}

fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite())
}

impl Fields {
    /// Reads one MessagePack map with a `type`.
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let unreadable =
            |why: &str| Refusal::bad_request(format!("a request is one MessagePack map: {why}"));
        let Value::Map(entries) = pack::decode(bytes).map_err(|why| unreadable(&why))? else {
            return Err(unreadable("this is not a map"));
        };
        let values =
            entries.into_iter().filter_map(|(key, value)| Some((text(&key)?, value))).collect();
        let fields = Self { kind: String::new(), values };
        Ok(Self { kind: fields.required("type", "a string", text)?, ..fields })
    }

    /// A nil counts as absent.
    fn optional<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let value = self.values.get(key).filter(|value| !value.is_nil());
        let wrong = || Refusal::bad_request(format!("`{key}` must be {expected}"));
        value.map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    fn required<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<T, Refusal> {
        let missing = || Refusal::bad_request(format!("`{key}` is missing; it must be {expected}"));
        self.optional(key, expected, read)?.ok_or_else(missing)
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<String>, Refusal> {
        self.optional(key, "a string", text)
    }

    pub(crate) fn bytes(&self, key: &str) -> Result<Vec<u8>, Refusal> {
        self.required(key, "bytes", |value| value.as_slice().map(<[u8]>::to_vec))
    }

    /// Refuses any protocol but ours, naming both.
    pub(crate) fn check_protocol(&self) -> Result<(), Refusal> {
        let theirs = self.required("protocol", "an integer", |value| {
            value.as_f64().filter(|_| value.is_i64() || value.is_u64())
        })?;
        if theirs == f64::from(PROTOCOL) {
            return Ok(());
        }
        let message = format!(
            "the server speaks protocol {PROTOCOL}, and the client speaks protocol {theirs}"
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
        let games = Vec::from_iter(self.text("game")?);
        Ok(JoinRequest { games, token, ..JoinRequest::new(profile) })
    }

    /// It as a `create`.
    pub fn new_room(&self) -> Result<NewRoom, Refusal> {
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
        let word = |value: &Value| text(value).or_else(|| Some(value.as_i64()?.to_string()));
        let read = |map: &Value| {
            map.as_map()?.iter().map(|(name, value)| text(name).zip(word(value))).collect()
        };
        self.optional(key, "a map from names to strings or integers", read)
            .map(Option::unwrap_or_default)
    }

    fn flag(&self, key: &str) -> Result<bool, Refusal> {
        self.optional(key, "true or false", Value::as_bool).map(Option::unwrap_or_default)
    }

    fn layout(&self) -> Result<Option<Layout>, Refusal> {
        self.optional("layout", "a map of `buttons`, `axes` and `pointer`", |value| {
            let names =
                |key: &str| if value[key].is_nil() { Some(Vec::new()) } else { texts(&value[key]) };
            let pointer = match value["pointer"].as_str() {
                None | Some("none") => Pointer::None,
                Some("own") => Pointer::Own,
                Some("shared") => Pointer::Shared,
                Some(_) => return None,
            };
            let mut layout = Layout::default().with_pointer(pointer);
            layout.buttons = names("buttons")?;
            layout.axes = names("axes")?;
            value.is_map().then_some(layout)
        })
    }

    /// It as a request on a client's own port.
    pub fn request(&self) -> Result<PlainRequest, Refusal> {
        Ok(match self.kind.as_str() {
            "input" => PlainRequest::Input {
                buttons: self.required("buttons", "a list of strings", texts)?,
                axes: self
                    .optional("axes", "a map from names to numbers", |value| {
                        value
                            .as_map()?
                            .iter()
                            .map(|(name, value)| text(name).zip(number(value)))
                            .collect()
                    })?
                    .unwrap_or_default(),
                pointer: self.optional("pointer", "two numbers", |value| {
                    match value.as_array()?.as_slice() {
                        [x, y] => Some([number(x)?, number(y)?]),
                        _ => None,
                    }
                })?,
            },
            "poll" => PlainRequest::Poll,
            "chat" => {
                let to =
                    self.optional("to", "a client's id or a group's name", |value| {
                        match value.as_u64() {
                            Some(id) => Some(Route::Client(ClientId(id.try_into().ok()?))),
                            None => text(value).map(Route::Group),
                        }
                    })?;
                PlainRequest::Chat {
                    to: to.unwrap_or(Route::Everyone),
                    text: self.required("text", "a string", text)?,
                }
            }
            "command" => {
                let line = self.required("text", "a string", text)?;
                PlainRequest::Command(line.parse().map_err(Refusal::bad_request)?)
            }
            "level" => PlainRequest::Level,
            "reset" => {
                let integer =
                    |value: &Value| value.as_u64().or(value.as_i64().map(|seed| seed as u64));
                PlainRequest::Reset {
                    seed: self.optional("seed", "an integer", integer)?.unwrap_or(0),
                }
            }
            "leave" => PlainRequest::Leave,
            _ => {
                return Err(self.out_of_place(
                    "a dedicated port",
                    "input, poll, chat, command, level, reset and leave",
                ));
            }
        })
    }
}
