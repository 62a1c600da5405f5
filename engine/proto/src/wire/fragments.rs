//! Splits a packet that is too large for its lane, and puts it together again.

use std::collections::BTreeMap;

use ledgehop_sim::limits;

use super::packet::{self, Fragment, ToClient};

/// Room for a fragment's own fields.
const HEADER_BYTES: usize = 16;
/// Packets that may be half assembled at once.
const MOST_PARTIAL: usize = 4;

/// `bytes` as packets of at most `most_bytes`.
pub(crate) fn split(bytes: &[u8], most_bytes: usize, next_id: &mut u32) -> Vec<Vec<u8>> {
    if bytes.len() <= most_bytes {
        return vec![bytes.to_vec()];
    }
    *next_id = next_id.wrapping_add(1);
    let pieces = bytes.chunks(most_bytes - HEADER_BYTES);
    let id = *next_id;
    let count = pieces.len() as u16;
    let wrap = |(index, data): (u16, &[u8])| {
        packet::encode(&ToClient::Fragment(Fragment { id, index, count, data: data.to_vec() }))
    };
    (0..).zip(pieces).map(wrap).collect()
}

#[derive(Default)]
pub(crate) struct Assembler {
    partial: BTreeMap<u32, BTreeMap<u16, Vec<u8>>>,
}

impl Assembler {
    /// The whole packet, if `fragment` completes one.
    pub(crate) fn add(&mut self, fragment: Fragment) -> Option<Vec<u8>> {
        if self.partial.len() >= MOST_PARTIAL && !self.partial.contains_key(&fragment.id) {
            self.partial.pop_first();
        }
        let pieces = self.partial.entry(fragment.id).or_default();
        pieces.insert(fragment.index, fragment.data);
        let bytes: usize =
            pieces.values().map(|piece| piece.len().max(limits::DATAGRAM_BYTES / 2)).sum();
        let oversized = bytes > 2 * limits::SNAPSHOT_BYTES;
        if pieces.len() < fragment.count.into() && !oversized {
            return None;
        }
        let pieces = self.partial.remove(&fragment.id).filter(|_| !oversized)?;
        Some(pieces.into_values().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(bytes: &[u8]) -> Option<Vec<u8>> {
        let mut assembler = Assembler::default();
        split(bytes, limits::DATAGRAM_BYTES, &mut 0).iter().rev().find_map(|packet| {
            let Ok(ToClient::Fragment(fragment)) = postcard::from_bytes(packet) else { panic!() };
            assembler.add(fragment)
        })
    }

    #[test]
    fn fragments_meet_again_in_any_order_up_to_the_limit() {
        let bytes = Vec::from_iter((0..limits::SNAPSHOT_BYTES).map(|at| (at % 251) as u8));
        assert!(through(&bytes) == Some(bytes.clone()));
        assert!(through(&bytes.repeat(3)).is_none());
    }
}
