//! MessagePack with field names, for everything that must outlive a change to its type.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::limits;

/// Encodes `value`. One whose `Serialize` fails becomes nil, with an error in the log.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).unwrap_or_else(|error| {
        tracing::error!(%error, "a value cannot be serialised");
        vec![NIL]
    })
}

const NIL: u8 = 0xC0;

/// Decodes exactly one value from untrusted bytes.
///
/// # Errors
/// If the bytes are not one `T`, or nest too deeply.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    check_shape(bytes)?;
    rmp_serde::from_slice(bytes).map_err(|error| error.to_string())
}

/// Bounds the nesting first, because serde's own limit does not cover recursive enums.
fn check_shape(mut bytes: &[u8]) -> Result<(), String> {
    let mut reader = rmp_serde::Deserializer::new(&mut bytes);
    reader.set_max_depth(limits::REQUEST_DEPTH + 1);
    IgnoredAny::deserialize(&mut reader).map_err(|error| match error {
        rmp_serde::decode::Error::DepthLimitExceeded => {
            format!("nested more than {} deep", limits::REQUEST_DEPTH)
        }
        other => format!("not MessagePack ({other})"),
    })?;
    if bytes.is_empty() { Ok(()) } else { Err("bytes follow the first value".into()) }
}
