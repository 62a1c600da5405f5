//! Writing frames, which are the same in both versions.

pub(super) const MORE: u8 = 1;
pub(super) const LONG: u8 = 2;
pub(super) const COMMAND: u8 = 4;

/// The parts before a request, which go back with its reply.
pub type Envelope = Vec<Vec<u8>>;

/// The bytes that carry `body` after `envelope`.
pub fn message(envelope: &[Vec<u8>], body: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(body.len() + 16);
    for part in envelope {
        write_frame(&mut bytes, MORE, part);
    }
    write_frame(&mut bytes, 0, body);
    bytes
}

pub(super) fn write_frame(bytes: &mut Vec<u8>, flags: u8, content: &[u8]) {
    match u8::try_from(content.len()) {
        Ok(length) => bytes.extend([flags, length]),
        Err(_) => {
            bytes.extend([flags | LONG].into_iter().chain((content.len() as u64).to_be_bytes()))
        }
    }
    bytes.extend_from_slice(content);
}
