//! Values that are written the same way as flags and in the server's TOML file.

use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, TypedValueParser};
use ledgehop_proto::web::WebLink;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Error, IntoDeserializer};

use crate::cli::Pick;

/// Checks the link that was given to `flag`, and gives it in its usual form.
pub(super) fn parse_link(flag: &str, link: &str) -> Result<String, crate::Error> {
    let link: WebLink =
        link.parse().map_err(|why| crate::Error::Setting(format!("{flag}: {why}")))?;
    Ok(link.to_string())
}

/// `path`, with the home folder in place of a leading `~`. Only a shell does that by itself.
pub(super) fn with_home(path: PathBuf) -> PathBuf {
    let rest = path.to_str().and_then(|text| text.strip_prefix('~'));
    let rest = rest.filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
    let Some((rest, home)) = rest.zip(std::env::home_dir()) else { return path };
    let mut whole = home.into_os_string();
    whole.push(rest);
    whole.into()
}

pub(super) fn path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(with_home)
}

/// Reads one of an enum's names, in either case.
pub(super) fn named<'de, D: serde::Deserializer<'de>, T: DeserializeOwned>(
    reader: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(String::deserialize(reader)?.to_lowercase().into_deserializer()).map(Some)
}

/// Reads a list, or its only item.
pub(super) fn one_or_more<'de, D: serde::Deserializer<'de>, T: DeserializeOwned>(
    reader: D,
) -> Result<Option<Vec<T>>, D::Error> {
    let items = match toml::Value::deserialize(reader)? {
        toml::Value::Array(items) => items,
        item => vec![item],
    };
    let read =
        |item: toml::Value| item.try_into().map_err(|error| D::Error::custom(error.message()));
    items.into_iter().map(read).collect::<Result<_, _>>().map(Some)
}

/// Reads a table of values by name, or `"NAME=VALUE"` as the flag has it, or a list of those.
pub(super) fn picks<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<Vec<Pick>, D::Error> {
    let word = |value: toml::Value| match value {
        toml::Value::String(word) => word,
        toml::Value::Boolean(is_on) => if is_on { "on" } else { "off" }.into(),
        other => other.to_string(),
    };
    match toml::Value::deserialize(reader)? {
        toml::Value::Table(table) => {
            Ok(table.into_iter().map(|(name, value)| Pick(name, word(value))).collect())
        }
        other => {
            let typed = one_or_more::<_, String>(other)
                .map_err(|error| D::Error::custom(error.message()))?;
            typed.iter().flatten().map(|text| text.parse().map_err(D::Error::custom)).collect()
        }
    }
}

pub(super) fn within<'de, D: serde::Deserializer<'de>, const LEAST: u16, const MOST: u16>(
    reader: D,
) -> Result<Option<u16>, D::Error> {
    let value = u16::try_from(i64::deserialize(reader)?)
        .ok()
        .filter(|value| (LEAST..=MOST).contains(value));
    value.map(Some).ok_or_else(|| Error::custom(format!("it must be from {LEAST} to {MOST}")))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct PortRange(pub(super) RangeInclusive<u16>);

impl FromStr for PortRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if (1..=last).contains(&first) => Ok(Self(first..=last)),
            _ => Err("give two ports from 1 to 65535, the lower first, as in 7401-7420"),
        }
    }
}

impl TryFrom<String> for PortRange {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct PortAndAddress {
    pub(super) port: u16,
    pub(super) ip: Option<IpAddr>,
}

impl FromStr for PortAndAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let whole = |address: SocketAddr| Self { port: address.port(), ip: Some(address.ip()) };
        let bare = text.parse().map(|port| Self { port, ip: None });
        bare.or_else(|_| text.parse().map(whole))
            .map_err(|_| "give a port, or an IP address and a port")
    }
}

impl TryFrom<toml::Value> for PortAndAddress {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}
