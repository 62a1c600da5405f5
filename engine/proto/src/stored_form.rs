//! The frame around what a server stores of its rooms: a name, a version and a checksum.

use ledgehop_sim::{Digest, pack};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct StoredForm {
    /// The bytes that it starts with.
    pub(crate) magic: &'static [u8],
    pub(crate) version: u32,
    /// What errors call it.
    pub(crate) name: &'static str,
}

impl StoredForm {
    pub(crate) fn write(&self, value: &impl Serialize) -> Vec<u8> {
        let body = pack::encode(value);
        [self.magic, &self.version.to_le_bytes(), Digest::of(&body).as_bytes(), &body].concat()
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, String> {
        let Self { magic, version, name } = *self;
        let rest = bytes.strip_prefix(magic).ok_or_else(|| format!("this is not a {name}"))?;
        let (found, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged())?;
        let found = u32::from_le_bytes(*found);
        if found != version {
            return Err(format!(
                "the {name} has format version {found}, and this program reads {version}"
            ));
        }
        let (digest, body) = rest.split_first_chunk().ok_or_else(|| self.damaged())?;
        let is_whole = Digest::of(body).as_bytes() == digest;
        is_whole.then(|| pack::decode(body).ok()).flatten().ok_or_else(|| self.damaged())
    }

    pub(crate) fn damaged(&self) -> String {
        format!("the {} is damaged", self.name)
    }
}
