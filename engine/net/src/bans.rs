//! The addresses that the operator keeps out of a whole server.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Mutex;

use ipnet::IpNet;
use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_proto::Identity;
use serde::{Deserialize, Serialize};

use crate::system::lock;
use crate::{Error, Stored, limits};

/// An address, or all that start with a prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Prefix(IpNet);

impl Prefix {
    pub(crate) fn contains(self, ip: IpAddr) -> bool {
        self.0.contains(&ip.to_canonical())
    }

    fn is_loopback(self) -> bool {
        self.0.addr().is_loopback()
    }
}

impl From<IpAddr> for Prefix {
    fn from(ip: IpAddr) -> Self {
        Self(ip.to_canonical().into())
    }
}

impl TryFrom<String> for Prefix {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let whole = text.trim().parse::<IpAddr>().map(Self::from);
        let prefix = |_| text.trim().parse::<IpNet>().map(|prefix| Self(prefix.trunc()));
        whole.or_else(prefix).map_err(|_| "give an IP address, or a prefix such as 192.0.2.0/24")
    }
}

impl From<Prefix> for String {
    fn from(Prefix(prefix): Prefix) -> Self {
        let is_whole = prefix.prefix_len() == prefix.max_prefix_len();
        if is_whole { prefix.addr().to_string() } else { prefix.to_string() }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Saved {
    bans: BTreeSet<Prefix>,
}

#[derive(Default)]
pub(crate) struct Bans {
    active: Mutex<BTreeSet<Prefix>>,
    /// The file has a lock of its own, so that the lobby never waits for the disk.
    file: Option<Mutex<Stored<Saved>>>,
}

impl Bans {
    pub(crate) fn open(path: PathBuf) -> Result<Self, Error> {
        let file = Stored::<Saved>::open(path).checked()?;
        Ok(Self { active: Mutex::new(file.value.bans.clone()), file: Some(Mutex::new(file)) })
    }

    pub(crate) fn check(&self, from: &Identity) -> Result<(), Refusal> {
        let is_banned = |ip| lock(&self.active).iter().any(|prefix| prefix.contains(ip));
        if from.ip_address().is_some_and(is_banned) {
            return Err(RefusalCode::Banned.because("you are banned from this server"));
        }
        Ok(())
    }

    pub(crate) fn list(&self) -> Vec<Prefix> {
        lock(&self.active).iter().copied().collect()
    }

    /// The ban holds even if it cannot be saved. A ban on this machine itself is never saved.
    pub(crate) fn add(&self, prefix: Prefix) -> Result<(), String> {
        let mut active = lock(&self.active);
        if active.len() >= limits::SERVER_BANS {
            return Err(format!("there are {} bans already; lift some", active.len()));
        }
        active.insert(prefix);
        drop(active);
        if prefix.is_loopback() {
            return Ok(());
        }
        self.save(|bans| {
            bans.insert(prefix);
        })
    }

    /// Lifts one ban, or all.
    pub(crate) fn lift(&self, only: Option<Prefix>) -> Result<(), String> {
        if only.is_some_and(|prefix| !lock(&self.active).contains(&prefix)) {
            return Err("there is no such ban; `bans` lists them".into());
        }
        let lift =
            |bans: &mut BTreeSet<Prefix>| bans.retain(|ban| only.is_some_and(|it| it != *ban));
        lift(&mut lock(&self.active));
        self.save(lift)
    }

    fn save(&self, change: impl FnOnce(&mut BTreeSet<Prefix>)) -> Result<(), String> {
        let Some(file) = &self.file else { return Ok(()) };
        let saved = lock(file).update(|saved| change(&mut saved.bans));
        saved.map_err(|error| format!("it holds until the server stops, but is not saved: {error}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_address_in_a_list_is_named_with_its_own_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bans.toml");
        let text = "bans = [\n  \"192.0.2.7\",\n  \"192.0.2.300\",\n  \"192.0.2.9\",\n]";
        std::fs::write(&path, text).unwrap();
        let error = Bans::open(path).err().unwrap().to_string();
        assert!(error.contains("line 3 (") && error.contains("192.0.2.300"), "{error}");
    }

    #[test]
    fn the_sample_opens_whole_and_bans_what_it_lists() {
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/bans-v1.toml");
        let bans = Bans::open(sample.into()).unwrap();
        let is_banned = |ip: &str| bans.check(&Identity::ip(ip.parse().unwrap())).is_err();
        let banned = ["192.0.2.7", "::ffff:192.0.2.7", "198.51.100.255", "2001:db8:1::9"];
        assert_eq!(banned.map(is_banned), [true; 4]);
        assert_eq!(["192.0.2.8", "198.51.101.0", "2001:db8:2::9"].map(is_banned), [false; 3]);
    }
}
