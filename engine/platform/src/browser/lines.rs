//! A WebSocket, with a WebRTC data channel beside it.

use super::offered;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn line_open(url: *const u8, length: usize) -> u32;
    fn line_send(line: u32, is_datagram: bool, bytes: *const u8, length: usize);
    safe fn line_poll(line: u32) -> i32;
    safe fn line_close(line: u32);
}

/// What happens on a [`Line`].
pub enum Happening {
    /// The WebSocket is up.
    Opened,
    /// It has gone, or could not be had.
    Closed,
    /// The server does not let this site's pages open one.
    Forbidden,
    /// A message has come on it.
    Message(Vec<u8>),
    /// A message has come on the data channel.
    Datagram(Vec<u8>),
}

/// A connection to a server. Dropping it closes it, once what has been sent has gone.
pub struct Line(u32);

impl Line {
    /// Starts to connect. The data channel is set up when the first datagram is sent.
    pub fn open(url: &str) -> Self {
        // SAFETY: the page only reads the URL, during the call.
        Self(unsafe { line_open(url.as_ptr(), url.len()) })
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
            _ => Happening::Forbidden,
        })
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        line_close(self.0);
    }
}
