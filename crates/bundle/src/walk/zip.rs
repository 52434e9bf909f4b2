//! Lists the entries of a zip archive: by its directory or, when a cut has taken that, by their own headers.

use std::rc::Rc;

use zip::{CompressionMethod, ZipArchive};

use super::links::beside;
use super::{Entry, Link, Walk};
use crate::blocks::BLOCK_BYTES;
use crate::limits;
use crate::source::{Bytes, Joined, Reader, Window, read_up_to};

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

struct Stored {
    name: String,
    start: u64,
    length: u64,
    size: u64,
    checksum: u32,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Walk<'_> {
    /// `length` is unknown when the archive is itself compressed.
    pub(super) async fn enter_zip(
        &mut self,
        archive: &Entry,
        content: Bytes,
        length: Option<u64>,
        depth: usize,
    ) {
        let mut scan = None;
        if length.is_none() {
            scan = Some(self.scan(&content).await);
        }
        let mut reader = Reader::new(content.clone(), 0);
        reader.length = length.or(scan.as_ref().map(|(_, length)| *length));
        let Ok(mut zip) = ZipArchive::new(reader) else {
            self.report(
                &archive.path,
                "the zip archive has no directory; it was cut short, and its files were found by their \
                 headers",
            );
            let (headers, length) = match scan {
                Some(scan) => scan,
                None => self.scan(&content).await,
            };
            let mut covered = 0;
            for (index, &header) in headers.iter().enumerate() {
                let next = headers.get(index + 1).copied().unwrap_or(length);
                if let Some(stored) = local_entry(&content, header, next).filter(|_| header >= covered) {
                    covered = stored.start + stored.length;
                    self.add_stored(archive, &content, stored, depth).await;
                }
            }
            return;
        };
        for index in 0..zip.len() {
            let is_link = zip.by_index_raw(index).is_ok_and(|file| file.is_symlink());
            let stored = zip.by_index_raw(index).map(|file| Stored {
                name: String::from_utf8_lossy(file.name_raw()).into_owned(),
                start: file.data_start().unwrap_or(0),
                length: file.compressed_size(),
                size: file.size(),
                checksum: file.crc32(),
                method: file.compression(),
                is_encrypted: file.encrypted(),
            });
            match stored {
                // `zip -y` stores a link's target as its content, which is too short to be compressed.
                Ok(stored) if is_link => {
                    let (path, mut target) = (archive.path_of(&stored.name), Vec::new());
                    let _ =
                        read_up_to(&*content, stored.start, stored.length.min(4096) as usize, &mut target);
                    self.links.push(Link { target: beside(&path, &String::from_utf8_lossy(&target)), path });
                }
                Ok(stored) => self.add_stored(archive, &content, stored, depth).await,
                Err(error) => self.report(
                    &archive.path,
                    format!("entry {} of the zip archive is corrupt: {error}", index + 1),
                ),
            }
        }
    }

    async fn add_stored(&mut self, archive: &Entry, content: &Bytes, stored: Stored, depth: usize) {
        // Windows PowerShell writes backslashes.
        let name = stored.name.replace('\\', "/");
        let path = archive.path_of(&name);
        let window: Bytes =
            Rc::new(Window { whole: content.clone(), start: stored.start, length: stored.length });
        let (size, bytes): (u64, Bytes) = match stored.method {
            _ if name.ends_with('/') => return,
            _ if stored.is_encrypted => {
                return self.report(
                    &archive.path,
                    "the zip archive is protected by a password; unzip it, and open the folder",
                );
            }
            _ if stored.size > limits::UNPACKED_BYTES || stored.size == 0 => {
                (stored.size, Rc::new(Vec::new()))
            }
            // Framed as gzip, an entry gets that format's restart points and its check of the checksum.
            CompressionMethod::DEFLATE => {
                let trailer = [stored.checksum.to_le_bytes(), (stored.size as u32).to_le_bytes()].concat();
                let parts: Vec<(u64, Bytes)> =
                    vec![(10, Rc::new(GZIP_HEADER.to_vec())), (stored.length, window), (8, Rc::new(trailer))];
                (stored.length.saturating_add(18), Rc::new(Joined(parts)))
            }
            // These start with their own magic numbers.
            CompressionMethod::STORE
            | CompressionMethod::BZIP2
            | CompressionMethod::ZSTD
            | CompressionMethod::XZ => (stored.length, window),
            other => {
                return self.report(
                    &path,
                    format!("zip method {other} is not supported; unzip the archive, and open the folder"),
                );
            }
        };
        self.add(Entry { path, size, modified: None, stored: bytes, alone: false, must_verify: true }, depth)
            .await;
    }

    /// Where local headers may start, and the length of the content.
    async fn scan(&mut self, content: &Bytes) -> (Vec<u64>, u64) {
        let (mut headers, mut offset, mut block) = (Vec::new(), 0, Vec::new());
        loop {
            block.clear();
            // Damage ends the scan, and shows again when the entry that holds it is read.
            let _ = read_up_to(&**content, offset, BLOCK_BYTES + LOCAL_HEADER.len() - 1, &mut block);
            headers.extend(memchr::memmem::find_iter(&block, LOCAL_HEADER).map(|at| offset + at as u64));
            headers.truncate(limits::MEMBERS);
            if block.len() <= BLOCK_BYTES || offset > limits::UNPACKED_BYTES {
                return (headers, offset + block.len() as u64);
            }
            offset += BLOCK_BYTES as u64;
            self.report_progress().await;
        }
    }
}

/// The entry whose local header is at `header`. `next` is where the following one seems to start.
fn local_entry(content: &Bytes, header: u64, next: u64) -> Option<Stored> {
    let read = |offset: u64, length: usize| {
        let mut bytes = Vec::new();
        read_up_to(&**content, offset, length, &mut bytes)
            .ok()
            .filter(|()| bytes.len() == length)
            .map(|()| bytes)
    };
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
    let fixed = read(header, 30)?;
    let name = read(header + 30, number(&fixed[26..28]) as usize)?;
    let start = header + 30 + name.len() as u64 + number(&fixed[28..30]);
    // With bit 3 set, the checksum and both sizes follow the data instead.
    let sizes = if fixed[6] & 8 == 0 { fixed[14..26].to_vec() } else { read(next.checked_sub(12)?, 12)? };
    let method = match number(&fixed[8..10]) {
        0 => CompressionMethod::STORE,
        8 => CompressionMethod::DEFLATE,
        _ => return None,
    };
    let length = if fixed[6] & 8 == 0 {
        number(&sizes[4..8])
    } else {
        number(&sizes[4..8]).min(next.checked_sub(start)?)
    };
    let name = String::from_utf8(name).ok()?;
    Some(Stored {
        name,
        start,
        length,
        size: number(&sizes[8..]),
        checksum: number(&sizes[..4]) as u32,
        method,
        is_encrypted: fixed[6] & 1 == 1,
    })
}
