//! A tile layer's numbers, in every encoding and compression.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::error::{Error, ErrorKind, Result};
use crate::text::quoted;
use crate::tree::{GIDS, Node, TEXT};

/// The field of a layer or chunk that holds its tile numbers.
pub(super) fn payload(owner: &Node) -> Option<&Node> {
    ["data", GIDS, TEXT].iter().find_map(|key| owner.get(key))
}

/// Exactly `count` tile numbers from `owner`, encoded as `settings` says.
pub(super) fn gids<'a>(owner: &'a Node, settings: &Node, count: usize) -> Result<Cow<'a, [u32]>> {
    let gids: Cow<[u32]> = match payload(owner).map(|data| (data, data.as_text())) {
        None => Cow::default(),
        Some((data, None)) => data.as_integers()?.into(),
        Some((data, Some(text))) => match settings.text("encoding").unwrap_or("csv") {
            "csv" => from_csv(text, data.line, count)?.into(),
            "base64" => from_base64(text, settings.text("compression"), count)
                .map_err(|error| error.at_line(data.line))?
                .into(),
            other => return Err(unsupported("encoding", other).at_line(settings.line)),
        },
    };
    if gids.len() == count {
        return Ok(gids);
    }
    let found = if gids.len() > count { "more".to_owned() } else { gids.len().to_string() };
    Err(owner.error(format!("the layer's size calls for {count} tiles, but its data has {found}")))
}

/// Reads at most one number more than `count`.
fn from_csv(text: &str, first_line: u32, count: usize) -> Result<Vec<u32>> {
    let mut gids = Vec::with_capacity(count.min(text.len()));
    for (line, row) in (first_line..).zip(text.lines()) {
        let words = row.as_bytes().split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
        for word in words.filter(|word| !word.is_empty()) {
            let gid = word.iter().try_fold(0_u32, |gid, &byte| {
                gid.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
            });
            gids.push(gid.ok_or_else(|| {
                let word = quoted(&String::from_utf8_lossy(word));
                Error::invalid(format!("{word} is not a tile number")).at_line(line)
            })?);
            if gids.len() > count {
                return Ok(gids);
            }
        }
    }
    Ok(gids)
}

/// Reads at most one number more than `count`, however much the data would inflate to.
fn from_base64(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::invalid(format!("the layer's compressed data is damaged: {error}"))
    };
    let packed = base64_bytes(text)?;
    let packed = &packed[..];
    let source: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zstd") => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        Some(other) => return Err(unsupported("compression", other)),
    };
    let mut bytes = Vec::new();
    source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

pub(super) fn base64_bytes(text: &str) -> Result<Vec<u8>> {
    let digits = text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=');
    let decoded = STANDARD_NO_PAD.decode(digits.collect::<Vec<_>>());
    decoded.map_err(|error| Error::invalid(format!("bad base64 data: {error}")))
}

fn unsupported(what: &str, name: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("unknown layer {what} {}", quoted(name)))
}
