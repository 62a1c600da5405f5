//! What a host asks of its storage, and the answers.

use super::key::SaveKey;
use super::record::{SaveRecord, SaveWrite};

/// Work for a host's storage, which must do it in order and answer each with a [`SaveResult`].
#[derive(Clone, Debug)]
pub enum SaveTask {
    /// Read a save.
    Load(SaveKey),
    /// Write a save, unless that would replace a newer one.
    Write(Box<SaveWrite>),
}

impl SaveTask {
    /// The answer of a storage that cannot do it.
    pub fn failed(&self, fault: SaveFault) -> SaveResult {
        match self {
            Self::Load(key) => SaveResult::Loaded(*key, Err(fault)),
            Self::Write(write) => SaveResult::Written(write.key, Err(fault)),
        }
    }
}

/// How a [`SaveTask`] ended.
#[derive(Debug)]
pub enum SaveResult {
    /// With the save, or with `None` if there is none.
    Loaded(SaveKey, Result<Option<SaveRecord>, SaveFault>),
    /// With the record or a later one stored, or with a fault.
    Written(SaveKey, Result<(), SaveFault>),
}

/// Why a save cannot be read or written.
#[derive(Clone, Debug)]
pub struct SaveFault {
    /// What the player is told.
    pub kind: SaveFaultKind,
    /// What the log is told. It may name the host's files.
    pub detail: String,
}

/// The kinds of [`SaveFault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFaultKind {
    /// The stored save is damaged, or has a newer version.
    Unreadable,
    /// The stored save holds progress that the room never had.
    Conflict,
    /// The storage has as many saves as it may.
    Full,
    /// The storage is missing, broken or too slow.
    Unavailable,
    /// The rules have stored a value that could not be read back.
    BadValue,
}

impl SaveFaultKind {
    /// A fault of this kind.
    pub fn because(self, detail: impl ToString) -> SaveFault {
        SaveFault { kind: self, detail: detail.to_string() }
    }

    /// Whether the stored save must be left alone for as long as its owner is in the room.
    pub(crate) fn is_final(self) -> bool {
        matches!(self, Self::Unreadable | Self::Conflict)
    }

    /// The reason, as a player is told it.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Unreadable => "the host's copy is damaged, or is from a newer version",
            Self::Conflict => "the host has other progress for it, from another room",
            Self::Full => "the host has no space for more saves",
            Self::Unavailable => "the host's storage cannot be used",
            Self::BadValue => "it is too large, or the game cannot read it back",
        }
    }
}
