//! Turns a path into the files that the engine reads.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use mustsee_engine::{ByteSource, Input};
use walkdir::WalkDir;

enum LocalFile {
    Open(File),
    /// Opened for each read: a folder holds more files than a process may keep open.
    At(PathBuf),
}

pub fn gather(path: &Path) -> Result<Vec<Input>> {
    let cannot_read = || format!("cannot read {}", path.display());
    if path == Path::new("-") {
        return Ok(vec![spooled("standard input", &mut io::stdin()).with_context(cannot_read)?]);
    }
    let metadata = fs::metadata(path).with_context(cannot_read)?;
    if metadata.is_dir() {
        return Ok(folder(path));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut file = File::open(path).with_context(cannot_read)?;
    Ok(vec![if metadata.is_file() {
        single(&name, metadata.len(), file)
    } else {
        spooled(&name, &mut file).with_context(cannot_read)?
    }])
}

fn single(name: &str, size: u64, file: File) -> Input {
    Input { path: name.to_owned(), size, bytes: Rc::new(LocalFile::Open(file)), alone: true }
}

/// A pipe cannot be read twice, so it is copied to a nameless file that goes with the process.
fn spooled(name: &str, pipe: &mut impl Read) -> io::Result<Input> {
    let mut file = tempfile::tempfile()?;
    Ok(single(name, io::copy(pipe, &mut file)?, file))
}

/// Links are not followed, as one could lead out of the bundle. What cannot be listed is kept, so that
/// the engine reports it as unreadable.
fn folder(root: &Path) -> Vec<Input> {
    let files = WalkDir::new(root).sort_by_file_name().into_iter().filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_file() => {
            Some((entry.metadata().map_or(0, |metadata| metadata.len()), entry.into_path()))
        }
        Ok(_) => None,
        Err(error) => error.path().map(|path| (0, path.to_owned())),
    });
    let input = |(size, path): (u64, PathBuf)| {
        let parts: Vec<_> =
            path.strip_prefix(root).unwrap_or(&path).iter().map(|part| part.to_string_lossy()).collect();
        Input { path: parts.join("/"), size, bytes: Rc::new(LocalFile::At(path.clone())), alone: false }
    };
    files.map(input).collect()
}

impl ByteSource for LocalFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = match self {
            LocalFile::Open(file) => file,
            LocalFile::At(path) => &File::open(path)?,
        };
        file.seek(SeekFrom::Start(offset))?;
        file.read(buffer)
    }
}
