//! The plain protocol: one MessagePack map in, and one out. `docs/protocol.md` describes it.

use std::collections::BTreeMap;

use rmpv::Value;
use serde::Serialize;

use super::join::{Info, JoinRequest, Profile, Welcome};
use crate::clock::STEP_S;
use crate::{ClientId, Command, Layout, Pointer, Refusal, Route, Tick, limits, pack};

/// A request's keys and values. Unknown keys are never looked at.
#[derive(Debug)]
pub struct Fields {
    /// Its `type`.
    pub kind: String,
    values: BTreeMap<String, Value>,
}

/// What a plain client asks on its own port.
#[derive(Debug)]
pub enum PlainRequest {
    Input { buttons: Vec<String>, axes: Vec<(String, f32)>, pointer: Option<[f32; 2]> },
    Poll,
    Chat { to: Route, text: String },
    Command(Command),
    Level,
    Reset { seed: u64 },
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

    pub fn text(&self, key: &str) -> Result<Option<String>, Refusal> {
        self.optional(key, "a string", text)
    }

    pub fn bytes(&self, key: &str) -> Result<Vec<u8>, Refusal> {
        self.required(key, "bytes", |value| value.as_slice().map(<[u8]>::to_vec))
    }

    /// Refuses any protocol but ours, naming both.
    pub fn check_protocol(&self) -> Result<(), Refusal> {
        let theirs = self.required("protocol", "an integer", |value| {
            value.as_f64().filter(|_| value.is_i64() || value.is_u64())
        })?;
        if theirs == f64::from(super::PROTOCOL) {
            return Ok(());
        }
        let message = format!(
            "the server speaks protocol {}, and the client speaks protocol {theirs}",
            super::PROTOCOL
        );
        Err(Refusal::new("wrong_protocol", message))
    }

    /// The refusal for a `type` that this port does not serve.
    pub fn out_of_place(&self, port: &str, served: &str) -> Refusal {
        let kind: String = self.kind.chars().take(limits::LABEL_BYTES).collect();
        Refusal::bad_request(format!("{port} takes {served}, not {kind:?}"))
    }

    pub fn join(&self) -> Result<JoinRequest, Refusal> {
        self.check_protocol()?;
        let token = self.text("token")?;
        let name = match token {
            Some(_) => self.text("name")?.unwrap_or_default(),
            None => self.required("name", "a string", text)?,
        };
        let flag = |key| {
            self.optional(key, "true or false", Value::as_bool).map(Option::unwrap_or_default)
        };
        let mut profile =
            Profile { bot: true, chat_only: flag("chat_only")?, ..Profile::new(&name) };
        profile.players = if flag("spectate")? { Vec::new() } else { vec![self.layout()?] };
        let games = Vec::from_iter(self.text("game")?);
        Ok(JoinRequest { games, profile, token, ..JoinRequest::default() })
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

/// A map of `type` and the fields of `body`.
pub fn tagged(kind: &str, body: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Tagged<'a, T> {
        #[serde(rename = "type")]
        kind: &'a str,
        #[serde(flatten)]
        body: T,
    }
    pack::encode(&Tagged { kind, body })
}

pub fn error(refusal: &Refusal) -> Vec<u8> {
    tagged("error", refusal)
}

pub fn info(info: &Info) -> Vec<u8> {
    tagged("info", info)
}

pub fn map<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub fn welcome(welcome: &Welcome, port: u16) -> Vec<u8> {
    let clock = [("time", welcome.time), ("step_size", STEP_S), ("speed", welcome.speed)];
    pack::encode(&map([
        ("type", "welcome".into()),
        ("port", port.into()),
        ("token", welcome.token.as_str().into()),
        ("player", welcome.players.first().map_or(Value::Nil, |player| player.0.into())),
        ("client", welcome.client.0.into()),
        ("game", welcome.game.as_str().into()),
        ("clock", map(clock.map(|(key, value)| (key, value.into())))),
    ]))
}

pub fn ok() -> Vec<u8> {
    tagged("ok", &())
}

/// A map whose values are already encoded, so that a world is encoded once for everyone.
fn spliced(kind: &str, entries: &[(&str, &[u8])]) -> Vec<u8> {
    const FIXMAP: u8 = 0x80;
    let mut bytes =
        [vec![FIXMAP | (entries.len() as u8 + 1)], pack::encode("type"), pack::encode(kind)]
            .concat();
    for (key, value) in entries {
        bytes.extend(pack::encode(key));
        bytes.extend_from_slice(value);
    }
    bytes
}

pub fn state(tick: Tick, world: &[u8], events: &[impl AsRef<[u8]>]) -> Vec<u8> {
    const ARRAY32: u8 = 0xDD;
    let mut list = [&[ARRAY32][..], &(events.len() as u32).to_be_bytes()].concat();
    events.iter().for_each(|event| list.extend_from_slice(event.as_ref()));
    spliced("state", &[("tick", &pack::encode(&tick)), ("world", world), ("events", &list)])
}

pub fn level(name: &str, level: &[u8]) -> Vec<u8> {
    spliced("level", &[("name", &pack::encode(name)), ("level", level)])
}

/// A game's signal as an event: an enum's variant becomes its `type`.
pub fn signal_event(signal: &[u8]) -> Vec<u8> {
    let entries = match pack::decode(signal).unwrap_or(Value::Nil) {
        Value::Map(entries) if entries.iter().any(|(key, _)| key.as_str() == Some("type")) => {
            entries
        }
        name @ Value::String(_) => vec![("type".into(), name)],
        Value::Map(mut entries) if entries.len() == 1 => match entries.remove(0) {
            (name, Value::Map(fields)) => [vec![("type".into(), name)], fields].concat(),
            (name, value) => vec![("type".into(), name), ("value".into(), value)],
        },
        value => vec![("type".into(), "signal".into()), ("value".into(), value)],
    };
    pack::encode(&Value::Map(entries))
}
