//! The file: a magic number, a version, and then chunks that each carry their own checks.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::frame_delta::FrameDelta;
use crate::{Member, Signal, Tick, pack};

const MAGIC: &[u8; 8] = b"LHREPLAY";
const VERSION: u32 = 2;
/// A chunk's kind, length and CRC, and a CRC of those, which tells a cut file from a damaged one.
const HEAD_BYTES: usize = 13;
/// The most ticks in a segment.
pub(super) const SEGMENT_TICKS: usize = 30;

/// Why a replay cannot be played or does not verify.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file is something else.
    #[error("this is not a Ledgehop replay")]
    NotAReplay,
    /// A later release wrote it.
    #[error(
        "this replay has format version {0}, and this program reads up to {VERSION}; update it"
    )]
    Newer(u32),
    /// Some of its bytes have changed.
    #[error("the replay is damaged at byte {at}: {why}")]
    #[non_exhaustive]
    Damaged {
        /// Where the damaged chunk starts.
        at: usize,
        /// What is wrong with it.
        why: String,
    },
    /// It ends before its first tick.
    #[error("the replay holds no play: nobody joined, or it was cut at the start")]
    Empty,
    /// This program cannot load its game or level.
    #[error("the replay cannot be played: {0}")]
    Unplayable(String),
    /// Simulating it again gives another result.
    #[error("{0}")]
    Differs(String),
    /// It holds nothing to simulate again.
    #[error(
        "a player's window recorded this, without inputs. It plays, but only a server's can be verified"
    )]
    NoInputs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Header = 1,
    /// One file of a level, as it is.
    Part = 2,
    Setup = 3,
    Segment = 4,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) game: String,
    pub(super) rules_version: u32,
    /// Set by a client, which records what it saw and not why.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) lacks_inputs: bool,
}

/// Up to half a second of play, which needs no other segment.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Segment {
    /// The tick of the keyframe. The states follow on from it.
    pub(super) tick: Tick,
    pub(super) keyframe: ByteBuf,
    /// Each against the two before it.
    pub(super) states: Vec<ByteBuf>,
    /// The frames in which something changed, by their place among the states.
    pub(super) frames: Vec<(usize, FrameDelta)>,
    pub(super) signals: Vec<(usize, Signal)>,
    /// Who is in the room, if that differs from the segment before.
    pub(super) members: Option<Vec<Member>>,
}

pub(super) fn preamble() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

pub(super) fn write_chunk(file: &mut Vec<u8>, kind: Kind, content: &[u8]) {
    let start = file.len();
    file.push(kind as u8);
    file.extend((content.len() as u32).to_le_bytes());
    file.extend(crc32fast::hash(content).to_le_bytes());
    file.extend(crc32fast::hash(&file[start..]).to_le_bytes());
    file.extend_from_slice(content);
}

pub(super) struct Chunk {
    pub(super) kind: Option<Kind>,
    pub(super) content: Range<usize>,
}

impl Chunk {
    pub(super) fn damaged(&self, why: impl ToString) -> ReplayError {
        ReplayError::Damaged {
            at: self.content.start - HEAD_BYTES,
            why: crate::printable(&why.to_string()),
        }
    }

    pub(super) fn decode<T: serde::de::DeserializeOwned>(
        &self,
        file: &[u8],
    ) -> Result<T, ReplayError> {
        pack::decode(&file[self.content.clone()]).map_err(|why| self.damaged(why))
    }
}

/// Whether a sound file's states follow the keys of their lists, as they do after version 1.
pub(super) fn follows_keys(file: &[u8]) -> bool {
    file.get(MAGIC.len()) != Some(&1)
}

/// The whole chunks in `file`, and whether it is cut after them.
pub(super) fn read_chunks(file: &[u8]) -> Result<(Vec<Chunk>, bool), ReplayError> {
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    if !file.starts_with(MAGIC) {
        return Err(ReplayError::NotAReplay);
    }
    match word(MAGIC.len()).ok_or(ReplayError::Empty)? {
        1..=VERSION => {}
        0 => return Err(ReplayError::NotAReplay),
        newer => return Err(ReplayError::Newer(newer)),
    }
    let mut chunks = Vec::new();
    let mut at = preamble().len();
    while let (Some(length), Some(crc), Some(head_crc)) = (word(at + 1), word(at + 5), word(at + 9))
    {
        let kind = [Kind::Header, Kind::Part, Kind::Setup, Kind::Segment]
            .into_iter()
            .find(|&kind| kind as u8 == file[at]);
        let chunk = Chunk {
            kind,
            content: at + HEAD_BYTES..(at + HEAD_BYTES).saturating_add(length as usize),
        };
        let head_intact = crc32fast::hash(&file[at..at + 9]) == head_crc;
        match file.get(chunk.content.clone()) {
            None if head_intact => break,
            Some(content) if head_intact && crc32fast::hash(content) == crc => {
                at = chunk.content.end
            }
            _ => return Err(chunk.damaged("a checksum does not match")),
        }
        chunks.push(chunk);
    }
    Ok((chunks, at < file.len()))
}
