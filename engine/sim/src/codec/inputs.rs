//! Inputs in a few bits each: every one is coded as it differs from the one before.

use super::range::{Coder, Context, Reader, Writer};
use crate::{Input, Tick, limits};

/// What turns one input into another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Difference {
    flipped_buttons: u32,
    axes: [i8; limits::AXES],
    pointer_comes_or_goes: bool,
    pointer: [i32; 2],
    flipped_claim: u32,
}

impl Difference {
    pub(super) fn between(old: Input, new: Input) -> Self {
        let [from, to] = [old, new].map(|input| input.pointer.unwrap_or_default());
        Self {
            flipped_buttons: old.buttons ^ new.buttons,
            axes: std::array::from_fn(|at| new.axes[at].wrapping_sub(old.axes[at])),
            pointer_comes_or_goes: old.pointer.is_some() != new.pointer.is_some(),
            pointer: [0, 1].map(|axis| to[axis].wrapping_sub(from[axis])),
            flipped_claim: old.claim ^ new.claim,
        }
    }

    pub(super) fn applied_to(self, old: Input) -> Input {
        let from = old.pointer.unwrap_or_default();
        let to = [0, 1].map(|axis| from[axis].wrapping_add(self.pointer[axis]));
        let has_pointer = old.pointer.is_some() != self.pointer_comes_or_goes;
        let input = Input {
            buttons: old.buttons ^ self.flipped_buttons,
            axes: std::array::from_fn(|at| old.axes[at].wrapping_add(self.axes[at])),
            pointer: None,
            claim: old.claim ^ self.flipped_claim,
        };
        input.with_pointer(has_pointer.then_some(to))
    }

    pub(super) fn code(self, coder: &mut impl Coder, context: Context) -> Self {
        let flipped_buttons = coder.unsigned(context.with(1), self.flipped_buttons.into()) as u32;
        let mut coded = Self { flipped_buttons, ..Self::default() };
        if !coder.bit(context.with(2), 15, self != coded) {
            return coded;
        }
        if coder.bit(context.with(3), 35, self.axes != coded.axes) {
            for (at, axis) in coded.axes.iter_mut().enumerate() {
                *axis = coder.signed(context.with(10 + at as u32), self.axes[at].into()) as i8;
            }
        }
        coded.pointer_comes_or_goes = coder.bit(context.with(4), 20, self.pointer_comes_or_goes);
        if coder.bit(context.with(5), 65, self.pointer != coded.pointer) {
            coded.pointer =
                self.pointer.map(|way| coder.signed(context.with(6), way.into()) as i32);
        }
        if coder.bit(context.with(7), 10, self.flipped_claim != 0) {
            coded.flipped_claim = coder.unsigned(context.with(8), self.flipped_claim.into()) as u32;
        }
        coded
    }
}

/// An input that holds from a tick on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timed {
    /// Whose it is.
    pub who: u32,
    /// The first tick that it counts on.
    pub tick: Tick,
    /// The input.
    pub input: Input,
}

impl Timed {
    /// Codes the next of a list whose ticks are near `base`, or its end.
    fn code(
        next: Option<Self>,
        last: Option<Self>,
        base: Tick,
        coder: &mut impl Coder,
    ) -> Option<Self> {
        let root = Context::ROOT;
        if !coder.bit(root.with(1), if last.is_some() { 55 } else { 95 }, next.is_some()) {
            return None;
        }
        let next = next.unwrap_or_default();
        let run = last.filter(|last| coder.bit(root.with(2), 60, last.who == next.who));
        let before = run.unwrap_or_else(|| {
            let who = coder.unsigned(root.with(3), next.who.into()) as u32;
            Self { who, tick: base, input: Input::default() }
        });
        let kind = root.with(4 + u32::from(run.is_some()));
        let later = coder.signed(kind, next.tick.wrapping_sub(before.tick) as i64);
        let difference = Difference::between(before.input, next.input).code(coder, kind.with(300));
        Some(Self {
            who: before.who,
            tick: before.tick.wrapping_add_signed(later),
            input: difference.applied_to(before.input),
        })
    }
}

/// It is shortest with each player's together and in order, and their ticks near `base`.
pub fn encode_timed(inputs: &[Timed], base: Tick) -> Vec<u8> {
    let mut writer = Writer::new();
    let mut last = None;
    for next in inputs.iter().copied().map(Some).chain([None]) {
        last = Timed::code(next, last, base, &mut writer);
    }
    writer.finish()
}

/// `None` if there are more than `most`.
pub fn decode_timed(bytes: &[u8], base: Tick, most: usize) -> Option<Vec<Timed>> {
    let mut reader = Reader::new(bytes);
    let mut inputs = Vec::new();
    while let Some(next) = Timed::code(None, inputs.last().copied(), base, &mut reader) {
        if inputs.len() == most || reader.overran() {
            return None;
        }
        inputs.push(next);
    }
    Some(inputs)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::Rng;

    /// Each part is at rest, near it or anywhere.
    pub(in crate::codec) fn any_input(rng: &mut Rng) -> Input {
        let mut number = || [0, rng.bits() % 9, rng.bits()][rng.range(0..3) as usize];
        let input = Input {
            buttons: number() as u32,
            axes: [(); limits::AXES].map(|()| number() as i8),
            pointer: None,
            claim: number() as u32,
        };
        input.with_pointer((number() > 0).then(|| [number() as i32, number() as i32]))
    }

    #[test]
    fn any_list_arrives_whole_unless_it_is_too_long() {
        let mut rng = Rng::new(1);
        for count in (0..30).cycle().take(600) {
            let timed = |_| Timed {
                who: rng.range(0..3) as u32 * 1000,
                tick: rng.bits() >> rng.range(0..64),
                input: any_input(&mut rng),
            };
            let inputs = Vec::from_iter((0..count).map(timed));
            let bytes = encode_timed(&inputs, 500);
            assert_eq!(decode_timed(&bytes, 500, 28), (count <= 28).then_some(inputs));
        }
    }
}
