//! Writes a replay on a thread of its own, so that a slow or full disk never holds up the match.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::thread::JoinHandle;

use crossbeam::channel::{self, Sender, TrySendError};

use crate::queue::{Order, Queue};
use crate::system::spawn;
use crate::{Error, limits};

pub(crate) struct Recording {
    pieces: Sender<Vec<u8>>,
    writer: JoinHandle<()>,
}

impl Recording {
    pub(crate) fn create(path: &Path, room: Queue) -> Result<Self, Error> {
        match fs::metadata(path) {
            Ok(found) if found.is_file() && found.len() > 0 => {
                return Err(Error::file(
                    path,
                    "it already exists; record to a folder or another name, or delete it",
                ));
            }
            // Opening one would wait for a reader.
            #[cfg(unix)]
            Ok(found) if std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()) => {
                return Err(Error::file(path, "it is a pipe; record to a file"));
            }
            _ => {}
        }
        let mut file = File::create(path).map_err(|error| Error::file(path, error))?;
        let path = path.to_owned();
        let (pieces, queue) = channel::bounded::<Vec<u8>>(limits::RECORD_QUEUE);
        let writer = spawn("recorder", move || {
            if let Err(error) = queue.iter().try_for_each(|piece| file.write_all(&piece)) {
                let why = Error::file(&path, error).to_string();
                if room.ask(|done| Order::StopRecording { why: why.clone(), done }).is_none() {
                    tracing::error!("the end of the recording is lost: {why}");
                }
            }
        })?;
        Ok(Self { pieces, writer })
    }

    /// False if too much is waiting for the disk.
    pub(crate) fn append(&self, piece: Vec<u8>) -> bool {
        !matches!(self.pieces.try_send(piece), Err(TrySendError::Full(_)))
    }

    /// Waits until everything has been written.
    pub(crate) fn finish(self) {
        drop(self.pieces);
        self.writer.join().ok();
    }
}
