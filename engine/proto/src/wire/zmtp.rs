//! ZeroMQ's wire format (ZMTP 3), read a piece at a time within fixed limits.
//!
//! A ROUTER socket buffers an unfinished multipart message without bound, where the application
//! cannot see it. So Ledgehop takes the bytes from a STREAM socket and frames them here.

use ledgehop_sim::limits::MESSAGE_BYTES;

/// Parts in one ZeroMQ message, its envelope included.
const MESSAGE_PARTS: usize = 8;
/// Bytes in a message's envelope, which every reply repeats.
const ENVELOPE_BYTES: usize = 512;
/// A refused message is skipped up to this many bytes or parts; then its connection is closed.
const SKIPPED_BYTES: u64 = 32 << 20;
const SKIPPED_PARTS: usize = 4096;
const GREETING_BYTES: usize = 64;
const MORE: u8 = 1;
const LONG: u8 = 2;
const COMMAND: u8 = 4;
const COMMAND_BYTES: u64 = 4096;

/// The parts before a request, which go back with its reply.
pub type Envelope = Vec<Vec<u8>>;

/// Something that a peer has sent.
#[derive(Debug, PartialEq)]
pub enum Piece {
    /// The peer has introduced itself.
    Ready,
    /// A whole message.
    Message {
        /// The parts before it.
        envelope: Envelope,
        /// Its last part.
        body: Vec<u8>,
    },
    /// A message is past a limit. The rest of it is skipped.
    Refused {
        /// The parts before it, if they are short enough to repeat.
        envelope: Envelope,
        /// Which limit.
        why: String,
    },
    /// A heartbeat, and the bytes that answer it.
    Ping(Vec<u8>),
}

/// The peer does not speak ZMTP 3, or went on and on.
#[derive(Debug, PartialEq)]
pub struct Broken;

/// What each side sends first: a greeting with no security mechanism, and its socket type.
pub fn opening(socket_type: &str) -> Vec<u8> {
    let mut bytes = b"\xFF\0\0\0\0\0\0\0\x01\x7F\x03\x01NULL".to_vec();
    bytes.resize(GREETING_BYTES, 0);
    let length = (socket_type.len() as u32).to_be_bytes();
    write_frame(
        &mut bytes,
        COMMAND,
        &[b"\x05READY\x0BSocket-Type", &length[..], socket_type.as_bytes()].concat(),
    );
    bytes
}

/// The bytes that carry `body` after `envelope`.
pub fn message(envelope: &[Vec<u8>], body: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(body.len() + 16);
    for part in envelope {
        write_frame(&mut bytes, MORE, part);
    }
    write_frame(&mut bytes, 0, body);
    bytes
}

fn write_frame(bytes: &mut Vec<u8>, flags: u8, content: &[u8]) {
    match u8::try_from(content.len()) {
        Ok(length) => bytes.extend([flags, length]),
        Err(_) => {
            bytes.extend([flags | LONG].into_iter().chain((content.len() as u64).to_be_bytes()))
        }
    }
    bytes.extend_from_slice(content);
}

/// Reads one connection.
#[derive(Default)]
pub struct Parser {
    greeted: bool,
    ready: bool,
    /// The greeting or a frame's head, so far.
    head: Vec<u8>,
    /// The flags of the frame being read, and how much of it is to come.
    frame: Option<(u8, u64)>,
    content: Vec<u8>,
    parts: Vec<Vec<u8>>,
    /// Bytes and parts announced for this message, whether kept or skipped.
    size: (u64, usize),
    skipping: bool,
}

impl Parser {
    /// Takes the next bytes, and adds what they complete to `pieces`.
    ///
    /// # Errors
    /// If the connection should be closed.
    pub fn feed(&mut self, mut bytes: &[u8], pieces: &mut Vec<Piece>) -> Result<(), Broken> {
        loop {
            if let Some((flags, left)) = self.frame {
                let (taken, rest) = bytes.split_at(left.min(bytes.len() as u64) as usize);
                if !self.skipping || flags & COMMAND != 0 {
                    self.content.extend_from_slice(taken);
                }
                bytes = rest;
                self.frame = Some((flags, left - taken.len() as u64));
                if left > taken.len() as u64 {
                    return Ok(());
                }
                self.end_frame(flags, pieces)?;
            }
            let Some((&byte, rest)) = bytes.split_first() else { return Ok(()) };
            bytes = rest;
            self.head.push(byte);
            if self.greeted { self.read_head(pieces)? } else { self.read_greeting()? }
        }
    }

    fn read_greeting(&mut self) -> Result<(), Broken> {
        let plausible = match self.head[..] {
            [first] => first == 0xFF,
            [.., major] if self.head.len() == 11 => major >= 3,
            _ => self.head.len() < GREETING_BYTES || self.head[12..17] == *b"NULL\0",
        };
        if self.head.len() == GREETING_BYTES {
            self.greeted = true;
            self.head = Vec::new();
        }
        plausible.then_some(()).ok_or(Broken)
    }

    fn read_head(&mut self, pieces: &mut Vec<Piece>) -> Result<(), Broken> {
        let flags = self.head[0];
        if self.head.len() < if flags & LONG == 0 { 2 } else { 9 } {
            return Ok(());
        }
        let length =
            self.head.drain(..).skip(1).fold(0, |length, byte| length << 8 | u64::from(byte));
        self.frame = Some((flags, length));
        if flags & COMMAND != 0 {
            return (length <= COMMAND_BYTES).then_some(()).ok_or(Broken);
        }
        self.size = (self.size.0.saturating_add(length), self.size.1 + 1);
        if self.size.0 > MESSAGE_BYTES as u64 || self.size.1 > MESSAGE_PARTS {
            self.refuse(
                format!("a message has at most {MESSAGE_BYTES} bytes in {} parts", MESSAGE_PARTS),
                pieces,
            );
        }
        let endless = self.size.0 > SKIPPED_BYTES || self.size.1 > SKIPPED_PARTS;
        (self.ready && !endless).then_some(()).ok_or(Broken)
    }

    /// How many of the parts so far are the envelope: all up to an empty one, if there is one.
    fn envelope_parts(&self) -> usize {
        self.parts
            .iter()
            .position(Vec::is_empty)
            .map_or(self.parts.len(), |delimiter| delimiter + 1)
    }

    fn parts_are_too_long_to_repeat(&self) -> bool {
        self.parts.iter().map(Vec::len).sum::<usize>() > ENVELOPE_BYTES
    }

    fn refuse(&mut self, why: String, pieces: &mut Vec<Piece>) {
        if !std::mem::replace(&mut self.skipping, true) {
            self.parts.truncate(self.envelope_parts());
            if self.parts_are_too_long_to_repeat() {
                self.parts.clear();
            }
            pieces.push(Piece::Refused { envelope: std::mem::take(&mut self.parts), why });
        }
    }

    fn end_frame(&mut self, flags: u8, pieces: &mut Vec<Piece>) -> Result<(), Broken> {
        let content = std::mem::take(&mut self.content);
        self.frame = None;
        if flags & COMMAND != 0 {
            if content.starts_with(b"\x05READY") && !std::mem::replace(&mut self.ready, true) {
                pieces.push(Piece::Ready);
            } else if let Some([_, _, context @ ..]) = content.strip_prefix(b"\x04PING") {
                let mut pong = Vec::new();
                write_frame(
                    &mut pong,
                    COMMAND,
                    &[b"\x04PONG", &context[..context.len().min(16)]].concat(),
                );
                pieces.push(Piece::Ping(pong));
            }
            return self.ready.then_some(()).ok_or(Broken);
        }
        if flags & MORE != 0 {
            if !self.skipping {
                self.parts.push(content);
            }
            return Ok(());
        }
        if self.envelope_parts() < self.parts.len() {
            self.refuse("a request is one frame".into(), pieces);
        } else if self.parts_are_too_long_to_repeat() {
            self.refuse(format!("an envelope has at most {} bytes", ENVELOPE_BYTES), pieces);
        } else if !self.skipping {
            pieces
                .push(Piece::Message { envelope: std::mem::take(&mut self.parts), body: content });
        }
        self.size = (0, 0);
        self.skipping = false;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(stream: &[Vec<u8>], step: usize) -> (Vec<Piece>, Result<(), Broken>) {
        let mut parser = Parser::default();
        let mut pieces = Vec::new();
        let bytes = [opening("REQ"), stream.concat()].concat();
        let result = bytes.chunks(step).try_for_each(|chunk| parser.feed(chunk, &mut pieces));
        assert_eq!(pieces.remove(0), Piece::Ready);
        (pieces, result)
    }

    #[test]
    fn messages_are_the_same_however_the_bytes_are_split() {
        let envelope = vec![vec![1, 2], vec![]];
        let body = vec![7; 300];
        for step in [1, 3, 64, 9999] {
            let (pieces, _) = read(&[message(&envelope, &body), message(&[], &[])], step);
            let first = Piece::Message { envelope: envelope.clone(), body: body.clone() };
            assert_eq!(pieces, [first, Piece::Message { envelope: vec![], body: vec![] }]);
        }
    }

    #[test]
    fn a_message_past_a_limit_is_refused_once_and_the_next_is_read() {
        let too_long = message(&[vec![]], &vec![0; MESSAGE_BYTES + 1]);
        let two_frames = message(&[vec![], vec![1]], &[2]);
        for bad in [too_long, two_frames, message(&vec![vec![]; 20], &[2])] {
            let (pieces, result) = read(&[bad, message(&[], &vec![9; MESSAGE_BYTES])], 1000);
            assert!(
                matches!(&pieces[..], [Piece::Refused { envelope, .. }, Piece::Message { .. }] if *envelope == [Vec::<u8>::new()])
            );
            assert_eq!(result, Ok(()));
        }
    }

    #[test]
    fn a_long_envelope_is_refused_and_not_repeated() {
        let with = |bytes| read(&[message(&[vec![1; bytes], vec![]], &[2])], 1000).0;
        assert!(matches!(with(ENVELOPE_BYTES)[..], [Piece::Message { .. }]));
        let pieces = with(ENVELOPE_BYTES + 1);
        assert!(matches!(&pieces[..], [Piece::Refused { envelope, .. }] if envelope.is_empty()));
    }

    #[test]
    fn an_endless_message_or_another_protocol_breaks_the_connection() {
        assert_eq!(read(&[[MORE, 0].repeat(SKIPPED_PARTS + 1)], 1000).1, Err(Broken));
        assert_eq!(read(&[vec![LONG], vec![0xFF; 8]], 1000).1, Err(Broken));
        assert_eq!(Parser::default().feed(b"GET / HTTP/1.1", &mut Vec::new()), Err(Broken));
    }
}
