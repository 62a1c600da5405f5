//! Reads a connection a piece at a time, within fixed limits.

use ledgehop_sim::limits::MESSAGE_BYTES;

use super::broken::Broken;
use super::frames::{COMMAND, Envelope, LONG, MORE, write_frame};
use super::greeting::{self, Progress, Role, Version};

/// Parts in one ZeroMQ message, its envelope included.
const MESSAGE_PARTS: usize = 8;
/// Bytes in a message's envelope, which every reply repeats.
const ENVELOPE_BYTES: usize = 512;
/// A refused message is skipped up to this many bytes or parts; then its connection is closed.
const SKIPPED_BYTES: u64 = 32 << 20;
const SKIPPED_PARTS: usize = 4096;
const COMMAND_BYTES: u64 = 4096;

/// Something that a peer has sent.
#[derive(Debug, PartialEq)]
pub enum Piece {
    /// The peer has named its version, and these bytes must be sent before any others.
    Greeting(Vec<u8>),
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

/// Reads one connection.
#[derive(Default)]
pub struct Parser {
    role: Role,
    /// Known once the whole greeting has come.
    version: Option<Version>,
    /// Whether the rest of this side's greeting has gone.
    has_answered: bool,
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
    /// For a new connection, on which [`Role::opening`] is sent.
    pub fn new(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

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
            match self.version {
                Some(_) => self.read_head(pieces)?,
                None => self.read_greeting(pieces)?,
            }
        }
    }

    /// The rest of a ROUTER's greeting, in ZMTP 3, if the peer has not said a word. One that was
    /// written by hand may wait for all of it, which the first release sent at once.
    pub fn answer_silence(&mut self) -> Option<Vec<u8>> {
        if self.role != Role::Router || self.has_answered || !self.head.is_empty() {
            return None;
        }
        self.has_answered = true;
        Some(greeting::rest_of_version_3("ROUTER"))
    }

    /// Takes the end of the connection.
    ///
    /// # Errors
    /// If the peer greeted, and then would not go on.
    pub fn finish(self) -> Result<(), Broken> {
        if self.version.is_some() && !self.ready { Err(Broken::HungUp) } else { Ok(()) }
    }

    fn read_greeting(&mut self, pieces: &mut Vec<Piece>) -> Result<(), Broken> {
        match greeting::read(self.role, &self.head)? {
            Progress::Nothing => {}
            Progress::Answer(_) if self.has_answered => {}
            Progress::Answer(bytes) => {
                self.has_answered = true;
                pieces.push(Piece::Greeting(bytes));
            }
            Progress::Done(version) => {
                self.version = Some(version);
                self.head = Vec::new();
                if version == Version::Two {
                    self.ready = true;
                    pieces.push(Piece::Ready);
                }
            }
        }
        Ok(())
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
            if self.version == Some(Version::Two) {
                return Err(Broken::OutOfTurn);
            }
            return (length <= COMMAND_BYTES).then_some(()).ok_or(Broken::Endless);
        }
        if !self.ready {
            return Err(Broken::OutOfTurn);
        }
        self.size = (self.size.0.saturating_add(length), self.size.1 + 1);
        if self.size.0 > MESSAGE_BYTES as u64 || self.size.1 > MESSAGE_PARTS {
            let why =
                format!("a message has at most {MESSAGE_BYTES} bytes in {MESSAGE_PARTS} parts");
            self.refuse(why, pieces);
        }
        let endless = self.size.0 > SKIPPED_BYTES || self.size.1 > SKIPPED_PARTS;
        (!endless).then_some(()).ok_or(Broken::Endless)
    }

    /// How many of the parts so far are the envelope: all up to an empty one, if there is one.
    fn envelope_parts(&self) -> usize {
        let delimiter = self.parts.iter().position(Vec::is_empty);
        delimiter.map_or(self.parts.len(), |at| at + 1)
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
            if content.starts_with(b"\x05READY") && !self.ready {
                self.role.check_ready(&content)?;
                self.ready = true;
                pieces.push(Piece::Ready);
            } else if let Some([_, _, context @ ..]) = content.strip_prefix(b"\x04PING") {
                let command = [b"\x04PONG", &context[..context.len().min(16)]].concat();
                let mut pong = Vec::new();
                write_frame(&mut pong, COMMAND, &command);
                pieces.push(Piece::Ping(pong));
            }
            return self.ready.then_some(()).ok_or(Broken::OutOfTurn);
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
            self.refuse(format!("an envelope has at most {ENVELOPE_BYTES} bytes"), pieces);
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
    use super::super::frames::message;
    use super::*;

    /// What JeroMQ 0.3.6 sends from a REQ socket whose identity is "me".
    const JEROMQ: &[u8] = b"\xFF\0\0\0\0\0\0\0\x03\x7F\x01\x03\0\x02me";

    fn feed(role: Role, bytes: &[u8], step: usize) -> (Vec<Piece>, Result<(), Broken>) {
        let mut parser = Parser::new(role);
        let mut pieces = Vec::new();
        let result = bytes.chunks(step).try_for_each(|chunk| parser.feed(chunk, &mut pieces));
        (pieces, result)
    }

    /// What follows the greeting, which has to be the same in both versions.
    fn read(stream: &[Vec<u8>], step: usize) -> (Vec<Piece>, Result<(), Broken>) {
        let [new, old] = [Role::Dealer.opening(), JEROMQ.into()].map(|greeting| {
            let (mut pieces, result) =
                feed(Role::Router, &[greeting, stream.concat()].concat(), step);
            assert!(matches!(pieces[..], [Piece::Greeting(_), Piece::Ready, ..]));
            (pieces.split_off(2), result)
        });
        assert_eq!(new, old);
        new
    }

    /// All that a ROUTER has sent once it has heard `bytes`.
    fn said_after(bytes: &[u8]) -> Vec<u8> {
        let mut said = Role::Router.opening();
        for piece in feed(Role::Router, bytes, 1).0 {
            if let Piece::Greeting(rest) = piece {
                said.extend(rest);
            }
        }
        said
    }

    #[test]
    fn a_version_2_peer_is_greeted_as_libzmq_greets_it() {
        assert_eq!(said_after(&JEROMQ[..10]), b"\xFF\0\0\0\0\0\0\0\x01\x7F\x03");
        assert_eq!(said_after(JEROMQ), b"\xFF\0\0\0\0\0\0\0\x01\x7F\x03\x06\0\0");
    }

    #[test]
    fn a_version_3_peer_gets_the_whole_greeting_for_its_first_11_bytes() {
        let said = said_after(&Role::Dealer.opening()[..11]);
        assert_eq!(feed(Role::Dealer, &said, 1), (vec![Piece::Ready], Ok(())));
    }

    #[test]
    fn a_version_2_identity_may_be_empty_or_255_bytes() {
        for length in [0, 255] {
            let bytes = [&JEROMQ[..13], &[length], &vec![7; length.into()], b"\0\x01x"].concat();
            let (pieces, _) = feed(Role::Router, &bytes, 5);
            assert_eq!(pieces[2..], [Piece::Message { envelope: vec![], body: b"x".into() }]);
        }
    }

    #[test]
    fn only_leaving_between_greeting_and_ready_is_a_fault() {
        let opening = Role::Dealer.opening();
        for (sent, expected) in [(0, Ok(())), (64, Err(Broken::HungUp)), (opening.len(), Ok(()))] {
            let mut parser = Parser::new(Role::Router);
            parser.feed(&opening[..sent], &mut Vec::new()).unwrap();
            assert_eq!(parser.finish(), expected);
        }
    }

    #[test]
    fn what_is_not_spoken_is_named() {
        let version_3 = Role::Dealer.opening();
        let curve = [&version_3[..12], b"CURVE", &version_3[17..]].concat();
        let push = [&version_3[..64], b"\x04\x1A\x05READY\x0BSocket-Type\0\0\0\x04PUSH"].concat();
        let cases = [
            (b"GET / HTTP/1.1".to_vec(), Broken::Protocol),
            // ZMTP 1.0, without and with a signature.
            (vec![1, 0], Broken::Protocol),
            ([&JEROMQ[..10], &[0]].concat(), Broken::Protocol),
            (curve, Broken::Mechanism),
            (push, Broken::SocketType("PUSH")),
            ([&JEROMQ[..11], &[2]].concat(), Broken::SocketType("SUB")),
            ([&JEROMQ[..12], &[LONG]].concat(), Broken::OutOfTurn),
            ([JEROMQ, b"\x04\x07\x04PING\0\0"].concat(), Broken::OutOfTurn),
            ([&version_3[..64], b"\0\0"].concat(), Broken::OutOfTurn),
        ];
        for (bytes, why) in cases {
            assert_eq!(feed(Role::Router, &bytes, 1).1, Err(why));
        }
        assert_eq!(feed(Role::Dealer, JEROMQ, 1).1, Err(Broken::Protocol));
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
    fn an_endless_message_breaks_the_connection() {
        assert_eq!(read(&[[MORE, 0].repeat(SKIPPED_PARTS + 1)], 1000).1, Err(Broken::Endless));
        assert_eq!(read(&[vec![LONG], vec![0xFF; 8]], 1000).1, Err(Broken::Endless));
    }
}
