//! `ledgehop-server admin`, and the socket that it reaches a running server by.
//!
//! The socket is in a folder that only its owner may enter. A command is the whole of what is sent,
//! and its answer starts with a byte that says whether it was carried out.

use std::fs;
use std::io::{self, Read, Write};
use std::net::Shutdown;
#[cfg(unix)]
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[cfg(windows)]
use uds_windows::{UnixListener, UnixStream};

use super::operator::Operator;
use crate::Error;
use crate::cli::Failure;
use crate::limits::COMMAND_BYTES;
use crate::system::spawn;

const SOCKET: &str = "admin/socket";
const DONE: u8 = b'+';
const REFUSED: u8 = b'-';
const SEND_PATIENCE: Duration = Duration::from_secs(2);
const ANSWER_PATIENCE: Duration = Duration::from_secs(70);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// The socket is removed when this is dropped.
pub(crate) struct AdminSocket(PathBuf);

impl AdminSocket {
    pub(crate) fn open(state: &Path, operator: Arc<Operator>) -> Result<Self, Error> {
        let path = state.join(SOCKET);
        let listener = listen(&path).map_err(|why| Error::file(&path, why))?;
        spawn("admin", move || {
            loop {
                let Ok((stream, _)) = listener.accept() else {
                    std::thread::sleep(ACCEPT_RETRY);
                    continue;
                };
                // A command that waits for a room must not hold up a health check.
                let operator = operator.clone();
                spawn("admin command", move || drop(answer(stream, &operator))).ok();
            }
        })?;
        Ok(Self(path))
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

fn listen(path: &Path) -> io::Result<UnixListener> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    if UnixStream::connect(path).is_ok() {
        return Err(io::Error::other("another server has it"));
    }
    // A server that was killed has left its own behind.
    fs::remove_file(path).ok();
    UnixListener::bind(path)
}

fn answer(mut stream: UnixStream, operator: &Operator) -> io::Result<()> {
    stream.set_read_timeout(Some(SEND_PATIENCE))?;
    stream.set_write_timeout(Some(SEND_PATIENCE))?;
    let mut command = String::new();
    (&mut stream).take(COMMAND_BYTES).read_to_string(&mut command)?;
    let (mark, text) = match operator.run(&command) {
        Ok(text) => (DONE, text),
        Err(why) => (REFUSED, why),
    };
    stream.write_all(&[&[mark], text.as_bytes()].concat())
}

/// Gives a command to the server whose state is in this folder, and prints its answer.
pub(crate) fn send_command(state: Option<&Path>, command: &str) -> Result<(), Failure> {
    let usage = |why: String| Err(Failure::Usage(why));
    let Some(state) = state else { return usage("give that server's --state".into()) };
    if command.len() as u64 >= COMMAND_BYTES {
        return usage(format!("a command has under {COMMAND_BYTES} bytes"));
    }
    let path = state.join(SOCKET);
    let reply = exchange(&path, command).map_err(|why| {
        let advice = "run this as the server's user, with its --port, --state or --config";
        Failure::Failed(format!("no server answers at {}: {why}; {advice}", path.display()))
    })?;
    match reply.split_first() {
        Some((&DONE, text)) => io::stdout().write_all(text).or(Ok(())),
        Some((_, why)) => Err(Failure::Failed(String::from_utf8_lossy(why).into())),
        None => Err(Failure::Failed("the server stopped before it had answered".into())),
    }
}

fn exchange(path: &Path, command: &str) -> io::Result<Vec<u8>> {
    let mut stream = UnixStream::connect(path)?;
    stream.set_read_timeout(Some(ANSWER_PATIENCE))?;
    stream.write_all(command.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply)?;
    Ok(reply)
}
