//! Zip and tar archives.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::files::{File, write_into};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Zip,
    TarGz,
}

impl Format {
    /// An older archive stays until the new one is whole.
    pub(super) fn write(self, folder: &Path, name: &str, files: &[File]) -> Result<PathBuf> {
        let (name, bytes) = match self {
            Self::Zip => (format!("{name}.zip"), zip(files)?),
            Self::TarGz => (format!("{name}.tar.gz"), tar_gz(files)?),
        };
        let path = folder.join(name);
        write_into(folder, &[File::new(".partial", bytes)])?;
        std::fs::rename(folder.join(".partial"), &path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

fn mode(file: &File) -> u32 {
    if file.is_executable { 0o755 } else { 0o644 }
}

fn zip(files: &[File]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for file in files {
        archive.start_file(&file.name, options.unix_permissions(mode(file)))?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn tar_gz(files: &[File]) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for file in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(file.bytes.len() as u64);
        header.set_mode(mode(file));
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(UNIX_EPOCH.elapsed()?.as_secs());
        archive.append_data(&mut header, &file.name, &file.bytes[..])?;
    }
    Ok(archive.into_inner()?.finish()?)
}
