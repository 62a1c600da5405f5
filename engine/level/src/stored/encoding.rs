//! How plain values are stored. It is written out by hand so that every allocation is charged
//! to a budget before it is made, which serde has no place for.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use flate2::bufread::ZlibDecoder;

use crate::error::{Error, Result};
use crate::limits::{MAX_DEPTH, MAX_LEVEL_BYTES, Quota, too_deep};

/// About what a `BTreeMap` allocates for its first node, and then for each entry.
const MAP_BYTES: usize = 512;
const MAP_ENTRY_BYTES: usize = 96;

pub(super) trait Encode: Sized {
    fn encode(&self, out: &mut Vec<u8>);

    fn decode(decoder: &mut Decoder) -> Result<Self>;

    /// What `decode` charges for it, beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

pub(super) struct Decoder<'a> {
    stream: BufReader<ZlibDecoder<&'a [u8]>>,
    memory: Quota,
    /// The version of the format that is being read.
    version: u8,
    depth: usize,
}

/// Decodes a zlib stream that holds one value and nothing more.
pub(super) fn unpack<T: Encode>(packed: &[u8], version: u8) -> Result<T> {
    let stream = BufReader::new(ZlibDecoder::new(packed));
    let memory = Quota::new(MAX_LEVEL_BYTES, "bytes in a level");
    let mut decoder = Decoder { stream, memory, version, depth: 0 };
    let value = T::decode(&mut decoder)?;
    // Reading to the end is also what checks the stream's checksum.
    let mut rest = decoder.stream;
    if !matches!(rest.read(&mut [0]), Ok(0)) || !rest.get_ref().get_ref().is_empty() {
        return Err(damaged("its end is wrong"));
    }
    Ok(value)
}

impl Decoder<'_> {
    /// Reads a field that format 1 lacks. There it has its default.
    pub(super) fn since_version_2<T: Encode + Default>(&mut self) -> Result<T> {
        if self.version == 1 { Ok(T::default()) } else { T::decode(self) }
    }

    /// Charges for memory that is filled from what has been read already.
    pub(super) fn charge(&mut self, bytes: usize) -> Result<()> {
        self.memory.spend(bytes)
    }

    /// Reads a value of a type that can hold itself.
    pub(super) fn nested<T: Encode>(&mut self) -> Result<T> {
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        T::decode(self).inspect(|_| self.depth -= 1)
    }

    /// Reads a count, and charges for that many items.
    fn count(&mut self, item_bytes: usize) -> Result<usize> {
        let count = u32::decode(self)? as usize;
        self.memory.spend(count.saturating_mul(item_bytes))?;
        Ok(count)
    }
}

#[cold]
pub(super) fn damaged(how: &str) -> Error {
    Error::invalid(format!("the level is damaged: {how}"))
}

impl Encode for u8 {
    fn encode(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    #[inline]
    fn decode(decoder: &mut Decoder) -> Result<Self> {
        let Ok(&[byte, ..]) = decoder.stream.fill_buf() else {
            return Err(damaged("it ends early"));
        };
        decoder.stream.consume(1);
        Ok(byte)
    }
}

impl Encode for bool {
    fn encode(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        u8::decode(decoder)?.try_into().map_err(|_| damaged("a flag is neither set nor clear"))
    }
}

/// Seven bits to a byte, lowest first.
impl Encode for u32 {
    fn encode(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    #[inline]
    fn decode(decoder: &mut Decoder) -> Result<Self> {
        let mut value = 0_u64;
        for shift in [0, 7, 14, 21, 28] {
            let byte = u8::decode(decoder)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return value.try_into().map_err(|_| damaged("a number is too large"));
            }
        }
        Err(damaged("a number is too large"))
    }
}

impl Encode for u16 {
    fn encode(&self, out: &mut Vec<u8>) {
        u32::from(*self).encode(out);
    }

    #[inline]
    fn decode(decoder: &mut Decoder) -> Result<Self> {
        u32::decode(decoder)?.try_into().map_err(|_| damaged("a number is too large"))
    }
}

/// Zigzag, so that small negative numbers stay short.
impl Encode for i32 {
    fn encode(&self, out: &mut Vec<u8>) {
        (((self << 1) ^ (self >> 31)) as u32).encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        u32::decode(decoder).map(|bits| (bits >> 1) as i32 ^ -((bits & 1) as i32))
    }
}

impl Encode for f32 {
    fn encode(&self, out: &mut Vec<u8>) {
        // Adding zero turns -0 into 0, which it equals.
        (self + 0.0).to_le_bytes().encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        Encode::decode(decoder).map(Self::from_le_bytes)
    }
}

impl Encode for f64 {
    fn encode(&self, out: &mut Vec<u8>) {
        (self + 0.0).to_le_bytes().encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        Encode::decode(decoder).map(Self::from_le_bytes)
    }
}

impl<T: Encode + Copy + Default, const N: usize> Encode for [T; N] {
    fn encode(&self, out: &mut Vec<u8>) {
        for item in self {
            item.encode(out);
        }
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::decode(decoder)?;
        }
        Ok(items)
    }
}

impl<A: Encode, B: Encode> Encode for (A, B) {
    fn encode(&self, out: &mut Vec<u8>) {
        self.0.encode(out);
        self.1.encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        Ok((A::decode(decoder)?, B::decode(decoder)?))
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes() + self.1.heap_bytes()
    }
}

/// The bound leaves out materials and tiles, which keep the number 0 for `None`.
impl<T: Encode + Copy + Default> Encode for Option<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.is_some().encode(out);
        if let Some(value) = self {
            value.encode(out);
        }
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        bool::decode(decoder)?.then(|| T::decode(decoder)).transpose()
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.len() as u32).encode(out);
        for item in self {
            item.encode(out);
        }
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        let count = decoder.count(size_of::<T>())?;
        let mut items = Self::with_capacity(count);
        for _ in 0..count {
            items.push(T::decode(decoder)?);
        }
        Ok(items)
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self[..]) + self.iter().map(T::heap_bytes).sum::<usize>()
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.len() as u32).encode(out);
        out.extend(self.as_bytes());
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        Self::from_utf8(Vec::decode(decoder)?).map_err(|_| damaged("some text is not UTF-8"))
    }

    fn heap_bytes(&self) -> usize {
        self.len()
    }
}

impl Encode for BTreeMap<String, String> {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.len() as u32).encode(out);
        for (name, value) in self {
            name.encode(out);
            value.encode(out);
        }
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        let count = decoder.count(MAP_ENTRY_BYTES)?;
        decoder.memory.spend(if count == 0 { 0 } else { MAP_BYTES })?;
        (0..count).map(|_| Ok((String::decode(decoder)?, String::decode(decoder)?))).collect()
    }

    fn heap_bytes(&self) -> usize {
        let entries = self.iter().map(|(name, value)| MAP_ENTRY_BYTES + name.len() + value.len());
        entries.sum::<usize>() + if self.is_empty() { 0 } else { MAP_BYTES }
    }
}
