//! Files that are dragged from a file manager, by the XDND protocol. miniquad takes only plain text,
//! and file managers offer a list of URIs, so a hidden window stands in for the game's.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::Mutex;

use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const XDND_VERSION: u32 = 5;
/// In units of four bytes. Only the first file is wanted.
const MOST_WORDS: u32 = 4096;

static DROPPED: Mutex<Option<PathBuf>> = Mutex::new(None);

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        uri_list: b"text/uri-list",
    }
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Takes what is dropped on `window`, for as long as the program runs.
pub(crate) fn listen(window: Option<Window>) {
    let Some(window) = window else { return };
    std::thread::spawn(move || {
        if let Err(error) = Proxy::open(window).and_then(Proxy::serve) {
            tracing::debug!("files cannot be dropped on the window: {error}");
        }
    });
}

pub(crate) fn take() -> Option<PathBuf> {
    let as_text = macroquad::prelude::get_dropped_files().into_iter().find_map(|file| file.path);
    as_text.or_else(|| DROPPED.lock().ok()?.take())
}

struct Proxy {
    connection: RustConnection,
    atoms: Atoms,
    target: Window,
    stand_in: Window,
}

impl Proxy {
    fn open(target: Window) -> Outcome<Self> {
        let (connection, screen) = RustConnection::connect(None)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        let root = connection.setup().roots[screen].root;
        let stand_in = connection.generate_id()?;
        let class = WindowClass::INPUT_ONLY;
        let plain = CreateWindowAux::new();
        connection.create_window(0, stand_in, root, 0, 0, 1, 1, 0, class, 0, &plain)?;
        let mode = PropMode::REPLACE;
        for window in [stand_in, target] {
            for (property, kind, value) in [
                (atoms.XdndAware, AtomEnum::ATOM, XDND_VERSION),
                (atoms.XdndProxy, AtomEnum::WINDOW, stand_in),
            ] {
                connection.change_property32(mode, window, property, kind, &[value])?;
            }
        }
        Ok(Self { connection, atoms, target, stand_in })
    }

    fn serve(self) -> Outcome {
        let Atoms { XdndActionCopy: copy, XdndSelection: selection, uri_list, .. } = self.atoms;
        let mut source = x11rb::NONE;
        loop {
            self.connection.flush()?;
            match self.connection.wait_for_event()? {
                Event::ClientMessage(message) if message.type_ == self.atoms.XdndPosition => {
                    source = message.data.as_data32()[0];
                    self.answer(source, self.atoms.XdndStatus, [self.target, 1, 0, 0, copy])?;
                }
                Event::ClientMessage(message) if message.type_ == self.atoms.XdndDrop => {
                    let time = message.data.as_data32()[2];
                    let to = self.stand_in;
                    self.connection.convert_selection(to, selection, uri_list, selection, time)?;
                }
                Event::SelectionNotify(_) => {
                    self.read_selection()?;
                    self.answer(source, self.atoms.XdndFinished, [self.target, 1, copy, 0, 0])?;
                }
                _ => {}
            }
        }
    }

    fn answer(&self, source: Window, kind: Atom, words: [u32; 5]) -> Outcome {
        let message = ClientMessageEvent::new(32, source, kind, words);
        self.connection.send_event(false, source, EventMask::NO_EVENT, message)?;
        Ok(())
    }

    fn read_selection(&self) -> Outcome {
        let (window, property) = (self.stand_in, self.atoms.XdndSelection);
        let request =
            self.connection.get_property(true, window, property, AtomEnum::ANY, 0, MOST_WORDS)?;
        *DROPPED.lock()? = first_file(&request.reply()?.value);
        Ok(())
    }
}

fn first_file(uri_list: &[u8]) -> Option<PathBuf> {
    let mut lines = uri_list.split(|byte| b"\r\n\0".contains(byte));
    let host_and_path = lines.find_map(|line| line.strip_prefix(b"file://"))?;
    let path = &host_and_path[host_and_path.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_decode(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_local_file_of_a_list_is_taken() {
        let list = b"# two\r\nfile:///maps/my%20caf%C3%A9.tmx\r\nfile:///other.tmx\r\n";
        assert_eq!(first_file(list), Some("/maps/my café.tmx".into()));
        assert_eq!(first_file(b"file://localhost/a.ldtk"), Some("/a.ldtk".into()));
        assert_eq!(first_file(b"https://example.com/a.tmx\r\n"), None);
        assert_eq!(first_file(b""), None);
    }
}
