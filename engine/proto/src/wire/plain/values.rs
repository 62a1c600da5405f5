//! Reads a value in any form in which a language's MessagePack library writes it by default.
//!
//! Perl writes strings as bytes, a number that it has printed as a string, and truth as "1" or "".
//! Lua and PHP have one kind of table for lists and maps. Lua and JavaScript write some integers as
//! floats. Every field of a request is read through here, so that each takes all of these.

use rmpv::Value;

/// Above this, a double has gaps between its whole numbers.
const EXACT_IN_A_DOUBLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
pub(super) const OUT_OF_RANGE: Mismatch = Mismatch::Is("a number that is out of range");

/// What was found instead. It never repeats the value, which may be a password.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is {0}")]
    Is(&'static str),
    #[error("it holds {0}")]
    Holds(&'static str),
}

impl Mismatch {
    pub(super) fn of(value: &Value) -> Self {
        Self::Is(match value {
            _ if is_absent(value) => "nil",
            Value::Boolean(_) => "a truth value",
            Value::Integer(_) | Value::F32(_) | Value::F64(_) => "a number",
            Value::String(_) | Value::Binary(_) => "a string",
            Value::Array(_) => "a list",
            Value::Map(_) => "a map",
            _ => "an extension type",
        })
    }

    /// The same fault, as the list or map around it has it.
    pub(super) fn nested(self) -> Self {
        let (Self::Is(found) | Self::Holds(found)) = self;
        Self::Holds(found)
    }
}

pub(super) type Reading<T> = Result<T, Mismatch>;

/// Whether it is nil, or the extension that stands for JavaScript's `undefined`.
pub(super) fn is_absent(value: &Value) -> bool {
    value.is_nil() || matches!(value.as_ext(), Some((0, [0])))
}

pub(super) fn is_text(value: &Value) -> bool {
    value.as_slice().is_some()
}

pub(super) fn text(value: &Value) -> Reading<String> {
    let bytes = value.as_slice().ok_or_else(|| Mismatch::of(value))?;
    String::from_utf8(bytes.into()).map_err(|_| Mismatch::Is("text that is not UTF-8"))
}

/// A string, or an integer as its digits.
pub(super) fn word(value: &Value) -> Reading<String> {
    if is_text(value) { text(value) } else { integer(value).map(|whole| whole.to_string()) }
}

pub(super) fn number(value: &Value) -> Reading<f64> {
    let number = match value.as_f64() {
        Some(number) => number,
        None => text(value)?.parse().map_err(|_| Mismatch::Is("a string that is not a number"))?,
    };
    if number.is_finite() { Ok(number) } else { Err(Mismatch::Is("NaN or an infinity")) }
}

pub(super) fn single(value: &Value) -> Reading<f32> {
    let single = number(value)? as f32;
    if single.is_finite() { Ok(single) } else { Err(OUT_OF_RANGE) }
}

/// An integer that fits 64 bits, with or without a sign.
pub(super) fn integer(value: &Value) -> Reading<i128> {
    let exact = match value {
        Value::Integer(whole) => whole.as_i64().map(i128::from).or(whole.as_u64().map(i128::from)),
        _ => text(value).ok().and_then(|digits| digits.parse().ok()),
    };
    let whole = exact.map_or_else(|| whole_float(value), Ok)?;
    let range = i128::from(i64::MIN)..=i128::from(u64::MAX);
    if range.contains(&whole) { Ok(whole) } else { Err(OUT_OF_RANGE) }
}

fn whole_float(value: &Value) -> Reading<i128> {
    let number = number(value)?;
    if number.fract() != 0.0 {
        return Err(Mismatch::Is("a number with a fraction"));
    }
    // Reading such a string as a float may have rounded it.
    if is_text(value) && number.abs() >= EXACT_IN_A_DOUBLE {
        return Err(OUT_OF_RANGE);
    }
    Ok(number as i128)
}

/// Other numbers and words are refused, since languages disagree on them: "false" is true in most.
pub(super) fn truth(value: &Value) -> Reading<bool> {
    match (value, integer(value)) {
        (Value::Boolean(truth), _) => Ok(*truth),
        (_, Ok(0)) => Ok(false),
        (_, Ok(1)) => Ok(true),
        _ if value.as_slice().is_some_and(<[u8]>::is_empty) => Ok(false),
        _ if is_text(value) => Err(Mismatch::Is(r#"a string other than "1", "0" and """#)),
        _ if value.is_number() => Err(Mismatch::Is("a number other than 1 and 0")),
        _ => Err(Mismatch::of(value)),
    }
}

/// A map's entries, without the one under nil in which PHP names a class or marks a reference.
pub(super) fn entries(value: &Value) -> Reading<Vec<&(Value, Value)>> {
    const REFERRED_TO: u64 = 1;
    let map = match value {
        Value::Map(map) => map,
        Value::Array(items) if items.is_empty() => return Ok(Vec::new()),
        _ => return Err(Mismatch::of(value)),
    };
    let has_content = |mark: &Value| is_text(mark) || mark.as_u64() == Some(REFERRED_TO);
    if map.iter().any(|(key, mark)| key.is_nil() && !has_content(mark)) {
        return Err(Mismatch::Is("a PHP reference to another value"));
    }
    Ok(map.iter().filter(|(key, _)| !key.is_nil()).collect())
}

/// A list's items. Lua and PHP write a list that has gaps as a map from its indices.
pub(super) fn list(value: &Value) -> Reading<Vec<&Value>> {
    if let Value::Array(items) = value {
        return Ok(items.iter().collect());
    }
    let mut items = Vec::new();
    for (key, item) in entries(value)? {
        items.push((key.as_u64().ok_or_else(|| Mismatch::of(value))?, item));
    }
    items.sort_by_key(|&(index, _)| index);
    Ok(items.into_iter().map(|(_, item)| item).collect())
}

/// A list's strings, without its gaps.
pub(super) fn texts(value: &Value) -> Reading<Vec<String>> {
    let present = list(value)?.into_iter().filter(|item| !is_absent(item));
    present.map(|item| text(item).map_err(Mismatch::nested)).collect()
}

/// A map's entries, without those that are absent. PHP turns a key of digits into an integer.
pub(super) fn map<T>(
    value: &Value,
    read: impl Fn(&Value) -> Reading<T>,
) -> Reading<Vec<(String, T)>> {
    let mut named = Vec::new();
    for (key, value) in entries(value)?.into_iter().filter(|(_, value)| !is_absent(value)) {
        let name = word(key).map_err(|_| Mismatch::Holds("a key that is not a name in UTF-8"))?;
        named.push((name, read(value).map_err(Mismatch::nested)?));
    }
    Ok(named)
}
