//! A level as the engine carries it: files known by their hashes.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The BLAKE3 hash of some bytes. It prints as 64 hex digits, so it is safe as a file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "serde_bytes")] [u8; 32]);

impl Digest {
    /// Hashes `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    /// The hash whose own bytes these are.
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The hash's own bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl std::str::FromStr for Digest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let hash = blake3::Hash::from_hex(text).or(Err("64 hex digits are wanted"))?;
        Ok(Self(hash.into()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// One file of a level. Cloning it is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Blob {
    digest: Digest,
    bytes: Arc<[u8]>,
}

impl Blob {
    /// Wraps and hashes `bytes`.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { digest: Digest::of(&bytes), bytes }
    }

    /// Its hash.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its content, without a copy.
    pub fn shared_bytes(&self) -> Arc<[u8]> {
        self.bytes.clone()
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.bytes.len())
    }
}

/// A level that a game has read. Clients download the parts they lack, and replays store them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Content {
    /// Its files, in whatever order and format the game likes.
    pub parts: Vec<Blob>,
    /// The files it was read from. The server reads it again when one of them changes.
    pub sources: Vec<PathBuf>,
    /// Guesses and warnings for the server's log.
    pub notes: Vec<String>,
}

/// What a game is loaded from. It is the same on the server and on every client.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The name of one of the game's [`Mode`](crate::Mode)s.
    pub mode: String,
    /// The level's name, without any folder.
    pub level: String,
    /// The level's [`Content::parts`], and then the [tuning file](crate::Game::TUNING) if the game has one.
    pub parts: Vec<Blob>,
}

impl Config {
    /// A configuration made by hand, for testing rules.
    pub fn new(mode: &str, level: &str, content: Content) -> Self {
        Self { mode: mode.into(), level: level.into(), parts: content.parts }
    }

    /// Its parts, without the [tuning file](crate::Game::TUNING).
    pub fn level_parts(&self) -> &[Blob] {
        split_tuning(&self.parts).0
    }

    pub(crate) fn without_tuning(&self) -> Self {
        Self { parts: self.level_parts().into(), ..self.clone() }
    }

    /// The bytes of the [tuning file](crate::Game::TUNING), if it has one.
    pub fn tuning_file(&self) -> Option<&[u8]> {
        split_tuning(&self.parts).1
    }
}

/// A tuning file travels as a level's last part, after this. The last byte is the format's version.
pub(crate) const TUNING_PREFIX: &[u8] = b"LHTUNING\x01";

/// A level's own parts, and its tuning file if it has one.
pub(crate) fn split_tuning(parts: &[Blob]) -> (&[Blob], Option<&[u8]>) {
    let file = parts.last().and_then(|last| last.bytes().strip_prefix(TUNING_PREFIX));
    (&parts[..parts.len() - usize::from(file.is_some())], file)
}

/// Where a client keeps the files it has downloaded.
pub trait Cache: Send {
    /// The file with this hash. The caller checks it, so a damaged file does no harm.
    fn get(&mut self, digest: Digest) -> Option<Vec<u8>>;
    /// Keeps a file, if it can.
    fn put(&mut self, blob: &Blob);
}

/// A mode and a level, from when they are loaded or reset until the next time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SetupInfo {
    /// Counts the setups of one host.
    pub number: u32,
    /// The mode's name.
    pub mode: String,
    /// The level's name.
    pub level: String,
    /// The level's files, each with its length.
    pub parts: Vec<(Digest, u64)>,
}

impl SetupInfo {
    /// Describes `config`.
    pub fn of(config: &Config, number: u32) -> Self {
        let Config { mode, level, parts } = config;
        let parts = parts.iter().map(|part| (part.digest(), part.bytes().len() as u64)).collect();
        Self { number, mode: mode.clone(), level: level.clone(), parts }
    }
}
