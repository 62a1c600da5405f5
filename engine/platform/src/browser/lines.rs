//! A page's connections: to a server, to a relay, and to another player.

use super::offered;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn line_open(url: *const u8, length: usize) -> u32;
    fn line_open_relay(
        url: *const u8,
        length: usize,
        protocol: *const u8,
        protocol_length: usize,
    ) -> u32;
    fn line_open_direct(stun: *const u8, length: usize, offers: bool) -> u32;
    fn line_signal(line: u32, is_candidate: bool, text: *const u8, length: usize);
    fn line_send(line: u32, is_datagram: bool, bytes: *const u8, length: usize);
    safe fn line_poll(line: u32) -> i32;
    safe fn line_close(line: u32);
}

/// What happens on a [`Line`].
pub enum Happening {
    /// It is up.
    Opened,
    /// It has gone, or could not be had.
    Closed,
    /// The server does not let this site's pages open one.
    Forbidden,
    /// A message has come on it.
    Message(Vec<u8>),
    /// A message has come on the data channel.
    Datagram(Vec<u8>),
    /// Another player must be sent this offer or answer.
    Description(String),
    /// Another player must be sent this address.
    Candidate(String),
}

/// A connection. Dropping it closes it, once what has been sent has gone.
pub struct Line(u32);

impl Line {
    /// Starts to open a WebSocket to a server. A data channel beside it is set up when the first datagram is sent.
    pub fn open(url: &str) -> Self {
        // SAFETY: the page only reads the URL, during the call.
        Self(unsafe { line_open(url.as_ptr(), url.len()) })
    }

    /// Starts to open a WebSocket to a relay.
    pub fn open_relay(url: &str, protocol: &str) -> Self {
        // SAFETY: the page only reads both, during the call.
        Self(unsafe { line_open_relay(url.as_ptr(), url.len(), protocol.as_ptr(), protocol.len()) })
    }

    /// Starts a WebRTC connection to another player, with a reliable channel and one for datagrams.
    pub fn open_direct(stun_servers: &[String], offers: bool) -> Self {
        let servers = stun_servers.join(" ");
        // SAFETY: the page only reads the servers, during the call.
        Self(unsafe { line_open_direct(servers.as_ptr(), servers.len(), offers) })
    }

    /// Gives a WebRTC connection the other player's description, or one of their addresses.
    pub fn signal(&self, is_candidate: bool, text: &str) {
        // SAFETY: the page only reads the text, during the call.
        unsafe { line_signal(self.0, is_candidate, text.as_ptr(), text.len()) }
    }

    /// Sends a message, or drops it.
    pub fn send(&self, is_datagram: bool, bytes: &[u8]) {
        // SAFETY: the page copies the bytes during the call.
        unsafe { line_send(self.0, is_datagram, bytes.as_ptr(), bytes.len()) }
    }

    /// The next thing that has happened.
    pub fn poll(&self) -> Option<Happening> {
        let mut bytes = offered::bytes(line_poll(self.0))?;
        Some(match bytes.pop()? {
            0 => Happening::Opened,
            1 => Happening::Closed,
            2 => Happening::Message(bytes),
            3 => Happening::Datagram(bytes),
            4 => Happening::Forbidden,
            5 => Happening::Description(String::from_utf8_lossy(&bytes).into()),
            _ => Happening::Candidate(String::from_utf8_lossy(&bytes).into()),
        })
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        line_close(self.0);
    }
}
