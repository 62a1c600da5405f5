//! The crate's one error type.

use std::path::{Path, PathBuf};

use crate::text::printable;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level or image could not be read. It prints as `file:line:column: message`.
#[derive(Debug, thiserror::Error)]
#[error("{}{message}", self.place())]
pub struct Error {
    kind: ErrorKind,
    message: String,
    file: Option<PathBuf>,
    line: Option<u32>,
    column: Option<u32>,
    files: Vec<PathBuf>,
}

/// The sort of thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing or cannot be read.
    Unreadable,
    /// The data is malformed.
    Invalid,
    /// The data is sound, but of a kind that cannot be played.
    Unsupported,
    /// One of the [`limits`](crate::limits) is exceeded.
    TooLarge,
    /// The map names a file outside its project. See [`allow_folder`](crate::allow_folder).
    OutsideProject,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        Self { kind, message, file: None, line: None, column: None, files: Vec::new() }
    }

    pub(crate) fn invalid(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Names the file, unless one nearer the fault is already named.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the line, unless the fault already has a place.
    pub(crate) fn at_line(mut self, line: u32) -> Self {
        if self.file.is_none() {
            self.line.get_or_insert(line);
        }
        self
    }

    pub(crate) fn at(self, line: u32, column: u32) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    pub(crate) fn after_reading(self, files: Vec<PathBuf>) -> Self {
        Self { files, ..self }
    }

    /// The sort of thing that went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// Every file that a failed import read or looked for: a change to any of them may fix it.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    fn place(&self) -> String {
        let Some(file) = &self.file else { return String::new() };
        let numbers = [self.line, self.column].into_iter().flatten();
        let numbers: String = numbers.map(|number| format!(":{number}")).collect();
        format!("{}{numbers}: ", printable(&file.to_string_lossy()))
    }
}
