//! Writes a file so that a failure or an interrupt leaves its old text, and so that it stays the same file to its
//! owner and its links.

use super::interrupt::Hold;
use anyhow::{Context, Result, ensure};
use std::fs::{File, Metadata};
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock};
use tempfile::NamedTempFile;

/// Readers share this, since another thread may be overwriting their file under the name of another hard link.
pub static OVERWRITING: RwLock<()> = RwLock::new(());

pub fn save(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write(path, content.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let old = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return create(path, bytes),
        old => old?,
    };

    // A device or a pipe cannot be replaced, and neither can the file that the shell has opened for us.
    let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream));
    if is_stream || !old.is_file() {
        return Ok(std::fs::write(path, bytes)?);
    }
    ensure!(!old.permissions().readonly(), "it is read-only");

    // A symbolic link stays a link.
    let target = dunce::canonicalize(path)?;
    let _hold = Hold::begin()?;
    match stand_in_for(&target, &old) {
        Some(mut file) => {
            file.as_file_mut().write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(target)?;
        }
        None => overwrite(&target, old.len(), bytes)?,
    }
    Ok(())
}

fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let _hold = Hold::begin()?;
    let written = File::create(path)?.write_all(bytes);
    if written.is_err() {
        std::fs::remove_file(dunce::canonicalize(path)?)?;
    }
    Ok(written?)
}

/// An empty file beside `target` that can take its place. There is none if other hard links would keep the old text,
/// if we may not write to the folder, or if we may not give it the same owner.
fn stand_in_for(target: &Path, old: &Metadata) -> Option<NamedTempFile> {
    let file = NamedTempFile::new_in(target.parent()?).ok()?;

    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 {
            return None;
        }
        fchown(file.as_file(), Some(old.uid()), Some(old.gid())).ok()?;
    }

    file.as_file().set_permissions(old.permissions()).ok()?;
    Some(file)
}

fn overwrite(target: &Path, old_length: u64, bytes: &[u8]) -> std::io::Result<()> {
    let _no_readers = OVERWRITING.write().unwrap_or_else(PoisonError::into_inner);
    let old_bytes = std::fs::read(target)?;
    let mut file = File::options().write(true).open(target)?;

    // Without truncating first, the old text keeps its room on a full disk, and can be put back.
    if let Err(error) = file.write_all(bytes) {
        let damaged = old_length.min(file.stream_position()?) as usize;
        file.seek(SeekFrom::Start(0))?;
        file.write_all(old_bytes.get(..damaged).unwrap_or(&old_bytes))?;
        file.set_len(old_length)?;
        return Err(error);
    }

    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
