//! An adaptive binary range coder. It starts afresh for each message, so loss cannot upset it.

/// Names a kind of decision. Decisions of one kind share what is learned about their odds.
#[derive(Clone, Copy)]
pub(super) struct Context(u32);

impl Context {
    pub(super) const ROOT: Self = Self(1);

    pub(super) fn with(self, detail: u32) -> Self {
        Self((self.0.rotate_left(7) ^ detail).wrapping_mul(0x9E37_79B1).wrapping_add(0x7F4A_7C15))
    }
}

const ONE: u32 = 1 << 12;
const SLOT_BITS: u32 = 12;

fn learn(slot: &mut u16, bit: bool) {
    let odds = u32::from(*slot >> 4);
    let uses = u32::from(*slot & 15);
    let rate = 2 * uses + 4;
    let odds =
        if bit { odds + (ONE - 8 - odds.min(ONE - 8)) / rate } else { odds - (odds - 8) / rate };
    *slot = (odds << 4 | (uses + 1).min(15)) as u16;
}

/// The range that both ends narrow in step.
struct Interval {
    low: u32,
    high: u32,
    /// Per slot, the odds of a set bit in the top 12 bits, and how often it was used in the rest.
    odds: Box<[u16; 1 << SLOT_BITS]>,
}

impl Interval {
    fn new() -> Self {
        Self { low: 0, high: u32::MAX, odds: Box::new([0; _]) }
    }

    /// Narrows to the bit that `choose` picks, given the last value that means a set bit.
    fn narrow(&mut self, context: Context, percent: u32, choose: impl FnOnce(u32) -> bool) -> bool {
        let slot = &mut self.odds[(context.0 >> (32 - SLOT_BITS)) as usize];
        if *slot == 0 {
            *slot = ((percent * ONE / 100) << 4) as u16;
        }
        let share =
            (u64::from(self.high - self.low) * u64::from(*slot >> 4) / u64::from(ONE)) as u32;
        let middle = self.low + share;
        let bit = choose(middle);
        if bit {
            self.high = middle;
        } else {
            self.low = middle + 1;
        }
        learn(slot, bit);
        bit
    }

    /// Drops the top byte once both ends agree on it.
    fn settled_byte(&mut self) -> Option<u8> {
        let byte = (self.low >> 24) as u8;
        ((self.low ^ self.high) >> 24 == 0).then(|| {
            self.low <<= 8;
            self.high = self.high << 8 | 0xFF;
            byte
        })
    }
}

/// One end of the coder. Writing one routine for both keeps them from drifting apart: a writer
/// returns the value it was given, and a reader ignores that and returns what it read.
pub(super) trait Coder {
    /// Codes a bit that is set `percent` of the time until `context` has learned better.
    fn bit(&mut self, context: Context, percent: u32, bit: bool) -> bool;

    /// Codes a number as its length in bits, and then those bits.
    fn unsigned(&mut self, context: Context, value: u64) -> u64 {
        let wanted = u64::BITS - value.leading_zeros();
        let mut length = 0;
        while length < 64
            && self.bit(context.with(length), if length == 0 { 70 } else { 78 }, length < wanted)
        {
            length += 1;
        }
        let mut result = u64::from(length > 0);
        for place in (0..length.saturating_sub(1)).rev() {
            let so_far = context.with(100 + length).with(result as u32);
            // Speeds are often multiples of four.
            let percent = if place < 2 { 30 } else { 48 };
            result = result << 1 | u64::from(self.bit(so_far, percent, value >> place & 1 == 1));
        }
        result
    }

    fn signed(&mut self, context: Context, value: i64) -> i64 {
        let size = self.unsigned(context, value.unsigned_abs()) as i64;
        let negative = size != 0 && self.bit(context.with(200).with(size as u32), 50, value < 0);
        if negative { size.wrapping_neg() } else { size }
    }
}

pub(super) struct Writer {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self { interval: Interval::new(), bytes: Vec::new() }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        // The reader pads with zeros, so one byte places it inside the final range.
        if self.interval.low > 0 {
            self.bytes.push((self.interval.high >> 24) as u8);
        }
        self.bytes
    }
}

impl Coder for Writer {
    fn bit(&mut self, context: Context, percent: u32, bit: bool) -> bool {
        self.interval.narrow(context, percent, |_| bit);
        while let Some(byte) = self.interval.settled_byte() {
            self.bytes.push(byte);
        }
        bit
    }
}

pub(super) struct Reader<'a> {
    interval: Interval,
    window: u32,
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self { interval: Interval::new(), window: 0, bytes, position: 0 };
        for _ in 0..4 {
            reader.shift();
        }
        reader
    }

    /// Whether it has read more padding than any writer leaves.
    pub(super) fn overran(&self) -> bool {
        self.position > self.bytes.len() + 4
    }

    fn shift(&mut self) {
        self.window =
            self.window << 8 | u32::from(self.bytes.get(self.position).copied().unwrap_or(0));
        self.position += 1;
    }
}

impl Coder for Reader<'_> {
    fn bit(&mut self, context: Context, percent: u32, _: bool) -> bool {
        let window = self.window;
        let bit = self.interval.narrow(context, percent, |middle| window <= middle);
        while self.interval.settled_byte().is_some() {
            self.shift();
        }
        bit
    }
}
