//! What a player has chosen, kept in `settings.toml` in the platform's config folder.

use ledgehop_core::{InputDelay, Picks};
use serde::{Deserialize, Serialize};

use crate::controls::Bindings;
use crate::draw::{AVATARS, TextSize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preferences {
    #[serde(deserialize_with = "short_name")]
    pub(crate) name: String,
    /// With 0, the room gives the player one that is free. The first avatar is then picked as 8.
    pub(crate) avatar: u8,
    /// A language's code. With none, the system's language is used.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) language: String,
    pub(crate) text_size: TextSize,
    /// With none, the system's setting is followed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reduce_motion: Option<bool>,
    /// Whether the sounds that matter are shown as text.
    pub(crate) captions: bool,
    #[serde(deserialize_with = "volume")]
    pub(crate) sound: u8,
    #[serde(deserialize_with = "volume")]
    pub(crate) music: u8,
    pub(crate) shake: bool,
    /// With none, the game's own input delay is used.
    #[serde(with = "input_delay", skip_serializing_if = "Option::is_none")]
    pub(crate) input_delay: Option<InputDelay>,
    /// Whether to stay on the relay, so that other players never learn this machine's address.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) relay_only: bool,
    /// Cleared once the player has run and jumped.
    pub(crate) show_controls: bool,
    /// The address that was last typed.
    pub(crate) address: String,
    /// The server of many rooms that was last played on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) server: String,
    /// What was last picked for a game's choices.
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub(crate) choices: Picks,
    /// The keys and mouse buttons that have been rebound.
    pub(crate) keys: Bindings,
    #[serde(skip_serializing_if = "Bindings::is_empty")]
    pub(crate) pads: Bindings,
    /// The second to fourth players at this machine.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) guests: Vec<Guest>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Guest {
    #[serde(deserialize_with = "short_name")]
    pub(crate) name: String,
    /// With none, the guest gets an avatar that is free.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) avatar: Option<u8>,
}

impl Preferences {
    /// The player at this place on the couch.
    pub(crate) fn player(&self, place: usize) -> Guest {
        match place.checked_sub(1) {
            Some(guest) => self.guests.get(guest).cloned().unwrap_or_default(),
            None => {
                Guest { name: self.name.clone(), avatar: (self.avatar != 0).then_some(self.avatar) }
            }
        }
    }

    pub(crate) fn pick_avatar(&mut self, avatar: u8) {
        self.avatar = if avatar == 0 { AVATARS } else { avatar };
    }

    pub(crate) fn set_player(&mut self, place: usize, player: Guest) {
        let Some(guest) = place.checked_sub(1) else {
            self.name = player.name;
            player.avatar.into_iter().for_each(|avatar| self.pick_avatar(avatar));
            return;
        };
        self.guests.resize(self.guests.len().max(place), Guest::default());
        self.guests[guest] = player;
    }
}

pub(crate) const LOUDEST: u8 = 10;

impl Default for Preferences {
    fn default() -> Self {
        Self {
            name: String::new(),
            avatar: 0,
            language: String::new(),
            text_size: TextSize::Normal,
            reduce_motion: None,
            captions: false,

            sound: 8,
            music: 6,
            shake: true,
            input_delay: None,
            relay_only: false,
            show_controls: true,
            address: String::new(),
            server: String::new(),
            choices: Picks::new(),
            keys: Bindings::default(),
            pads: Bindings::default(),
            guests: Vec::new(),
        }
    }
}

fn volume<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u8, D::Error> {
    let volume = u8::try_from(i64::deserialize(reader)?).ok().filter(|&volume| volume <= LOUDEST);
    volume.ok_or_else(|| serde::de::Error::custom(format!("a volume is from 0 to {LOUDEST}")))
}

/// A number, or text.
mod input_delay {
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use super::*;

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an input delay is \"auto\", or a number of ticks")]
    enum Written {
        Number(i64),
        Text(String),
    }

    pub(super) fn serialize<S: Serializer>(
        delay: &Option<InputDelay>,
        writer: S,
    ) -> Result<S::Ok, S::Error> {
        match delay {
            Some(InputDelay::Ticks(ticks)) => writer.serialize_u8(*ticks),
            other => other.map(|delay| delay.to_string()).serialize(writer),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        reader: D,
    ) -> Result<Option<InputDelay>, D::Error> {
        let text = match Written::deserialize(reader)? {
            Written::Number(ticks) => ticks.to_string(),
            Written::Text(text) => text,
        };
        text.parse().map(Some).map_err(D::Error::custom)
    }
}

fn short_name<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<String, D::Error> {
    parse_name(&String::deserialize(reader)?).map_err(serde::de::Error::custom)
}

pub(crate) fn parse_name(name: &str) -> Result<String, String> {
    let most = ledgehop_core::limits::NAME_CHARS;
    if name.chars().count() <= most {
        Ok(name.into())
    } else {
        Err(format!("a name has at most {most} characters"))
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_net::Stored;

    use super::*;
    use crate::Control;

    #[test]
    fn the_first_releases_settings_open_whole() {
        let stored = Stored::<Preferences>::open(
            concat!(env!("CARGO_MANIFEST_DIR"), "/samples/settings-v1.toml").into(),
        );
        let mut keys = Bindings::default();
        keys.bind(1, "up", Control::E);
        let name = "Žofie".into();
        let address = "den.local:7500".into();
        let expected = Preferences {
            name,
            avatar: 5,
            sound: 3,
            music: 0,
            shake: false,
            show_controls: false,
            address,
            keys,
            ..Preferences::default()
        };
        assert_eq!((stored.error().map(ToString::to_string), stored.value), (None, expected));
    }

    #[test]
    fn settings_with_choices_and_mouse_and_pad_bindings_open_whole() {
        let stored = Stored::<Preferences>::open(
            concat!(env!("CARGO_MANIFEST_DIR"), "/samples/settings-v1-pads.toml").into(),
        );
        let mut expected =
            Preferences { server: "den.local:7400".into(), ..Preferences::default() };
        expected.choices.insert("team".into(), "amber".into());
        expected.keys.bind(0, "fire", Control::MouseRight);
        expected.pads.bind(1, "aim x+", Control::LeftStickRight);
        assert_eq!((stored.error().map(ToString::to_string), stored.value), (None, expected));
    }

    #[test]
    fn settings_with_guests_open_whole() {
        let stored = Stored::<Preferences>::open(
            concat!(env!("CARGO_MANIFEST_DIR"), "/samples/settings-v1-guests.toml").into(),
        );
        let mut expected = Preferences::default();
        expected.set_player(2, Guest { name: "Žofie".into(), avatar: Some(6) });
        assert_eq!((stored.error().map(ToString::to_string), stored.value), (None, expected));
    }

    #[test]
    fn settings_for_accessibility_open_whole() {
        let stored = Stored::<Preferences>::open(
            concat!(env!("CARGO_MANIFEST_DIR"), "/samples/settings-v1-accessibility.toml").into(),
        );
        let mut expected = Preferences {
            name: "Zoë".into(),
            language: "de".into(),
            text_size: TextSize::Large,
            reduce_motion: Some(true),
            captions: true,
            ..Preferences::default()
        };
        expected.pick_avatar(0);
        expected.choices.insert("assist".into(), "on".into());
        assert_eq!((stored.error().map(ToString::to_string), stored.value), (None, expected));
    }

    #[test]
    fn settings_with_an_input_delay_open_whole() {
        for (sample, delay) in [("delay", InputDelay::Ticks(3)), ("delay-auto", InputDelay::Auto)] {
            let path = format!("{}/samples/settings-v1-{sample}.toml", env!("CARGO_MANIFEST_DIR"));
            let stored = Stored::<Preferences>::open(path.into());
            let expected = Preferences { input_delay: Some(delay), ..Preferences::default() };
            assert_eq!((stored.error().map(ToString::to_string), stored.value), (None, expected));
        }
    }

    #[test]
    fn an_input_delay_is_saved_and_a_wrong_one_is_explained() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let open = || Stored::<Preferences>::open(path.clone());
        for delay in [Some(InputDelay::Auto), Some(InputDelay::Ticks(3)), None] {
            open().update(|preferences| preferences.input_delay = delay).unwrap();
            assert_eq!(open().value.input_delay, delay);
        }
        for wrong in ["13", "-1", "1.5", "\"soon\""] {
            std::fs::write(&path, format!("input_delay = {wrong}")).unwrap();
            assert!(open().error().unwrap().to_string().contains("an input delay is"), "{wrong}");
        }
    }

    #[test]
    fn what_is_saved_is_read_back_and_a_wrong_key_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let mut stored = Stored::<Preferences>::open(path.clone());
        stored.update(|preferences| preferences.keys.bind(0, "jump", Control::LeftShift)).unwrap();
        assert_eq!(Stored::<Preferences>::open(path.clone()).value, stored.value);

        std::fs::write(&path, "[keys.player1]\njump = \"Spase\"").unwrap();
        let error = Stored::<Preferences>::open(path).error().unwrap().to_string();
        assert!(error.contains("line 2") && error.contains("Spase"), "{error}");
    }
}
