//! Lists the entries of a tar archive, and finds the next one after damage.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use mustsee_base::Time;
use tar::EntryType;

use super::links::beside;
use super::{Entry, Link, Walk};
use crate::blocks::BLOCK_BYTES;
use crate::limits;
use crate::packaging::is_tar_header;
use crate::source::{Bytes, Reader, Window, read_up_to};

const RECORD: u64 = 512;
/// How far past an end marker to look for more entries, as in archives joined with `cat`.
const PADDING_BYTES: u64 = 16 << 20;

impl Walk<'_> {
    pub(super) async fn enter_tar(&mut self, archive: &Entry, content: Bytes, depth: usize) {
        let mut offset = 0;
        while !self.full {
            let outcome = self.add_entries(archive, &content, &mut offset, depth).await;
            let reach = if outcome.is_ok() { PADDING_BYTES } else { limits::UNPACKED_BYTES };
            let has_end_marker = content.read_at(offset + RECORD - 1, &mut [0]).is_ok_and(|count| count > 0);
            match (self.next_header(&content, offset + RECORD, reach).await, outcome) {
                (Ok(Some(next)), outcome) => {
                    if outcome.is_err() {
                        self.report(
                            &archive.path,
                            format!("bytes {offset} to {next} of the tar data are corrupt"),
                        );
                    }
                    offset = next;
                    continue;
                }
                (Err(error), _) => self.report(&archive.path, error),
                (Ok(None), _) if !has_end_marker => self.report(&archive.path, "the tar data was cut short"),
                (Ok(None), Err(_)) => {
                    self.report(&archive.path, format!("the tar data is corrupt from byte {offset} on"))
                }
                (Ok(None), Ok(())) if ends_early(&content, offset) => self.report(
                    &archive.path,
                    "the tar data is only zeros before the end of the file, as after a download that stopped",
                ),
                (Ok(None), Ok(())) => {}
            }
            break;
        }
    }

    /// Adds entries from `offset` on, and leaves it at the first record that is not part of one.
    async fn add_entries(
        &mut self,
        archive: &Entry,
        content: &Bytes,
        offset: &mut u64,
        depth: usize,
    ) -> io::Result<()> {
        let start = *offset;
        let allowance = Cell::new(limits::TAR_HEADER_BYTES);
        let reader = Reader::new(content.clone(), start);
        let mut tar = tar::Archive::new(Rationed { reader, start, allowance: &allowance });
        for entry in tar.entries_with_seek()? {
            let entry = entry?;
            allowance.set(limits::TAR_HEADER_BYTES);
            let (data, size) = (start + entry.raw_file_position(), entry.size());
            let path = archive.path_of(&String::from_utf8_lossy(&entry.path_bytes()));
            let modified =
                entry.header().mtime().ok().and_then(|at| i64::try_from(at).ok()).map(Time::from_seconds);
            let kind = entry.header().entry_type();
            let stored_size = if kind.is_gnu_sparse() { entry.header().entry_size()? } else { size };
            *offset = data.saturating_add(stored_size.min(limits::UNPACKED_BYTES).next_multiple_of(RECORD));
            let file: Option<(u64, Bytes)> = match kind {
                EntryType::Regular | EntryType::Continuous => {
                    Some((size, Rc::new(Window { whole: content.clone(), start: data, length: size })))
                }
                EntryType::Link | EntryType::Symlink => {
                    let target =
                        String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default()).into_owned();
                    let target =
                        if kind.is_symlink() { beside(&path, &target) } else { Ok(archive.path_of(&target)) };
                    self.links.push(Link { path: path.clone(), target });
                    None
                }
                EntryType::GNUSparse => {
                    self.report(&path, "it is stored as a sparse file; pack it without --sparse");
                    None
                }
                _ => None,
            };
            if let Some((size, stored)) = file {
                self.add(Entry { path, size, modified, stored, alone: false, must_verify: false }, depth)
                    .await;
            }
            if self.full {
                break;
            }
            self.report_progress().await;
        }
        Ok(())
    }

    /// Reading on to the end also checks the checksum of the compression around the archive.
    async fn next_header(&mut self, content: &Bytes, start: u64, reach: u64) -> io::Result<Option<u64>> {
        let mut block = Vec::new();
        for offset in (start..start.saturating_add(reach)).step_by(BLOCK_BYTES) {
            block.clear();
            let outcome = read_up_to(&**content, offset, BLOCK_BYTES, &mut block);
            if let Some(record) = block.chunks(RECORD as usize).position(is_tar_header) {
                return Ok(Some(offset + record as u64 * RECORD));
            }
            outcome?;
            if block.len() < BLOCK_BYTES {
                break;
            }
            self.report_progress().await;
        }
        Ok(None)
    }
}

/// Zeros read as a tar's end marker, so only their number shows that entries were lost. `tar` adds two records
/// of them, and then pads to its block size.
fn ends_early(content: &Bytes, end: u64) -> bool {
    /// The default of 20 records, and the sizes that people give to `tar -b`.
    const BLOCK_RECORDS: [u64; 8] = [20, 64, 126, 128, 256, 512, 1024, 2048];
    let has_byte = |offset: u64| content.read_at(offset, &mut [0]).is_ok_and(|count| count > 0);
    let padded = |records: u64| (end + 2 * RECORD).next_multiple_of(records * RECORD);
    let is_padding = |records: &u64| has_byte(padded(*records) - 1) && !has_byte(padded(*records));
    has_byte(padded(BLOCK_RECORDS[0]).max(end + 22 * RECORD)) && !BLOCK_RECORDS.iter().any(is_padding)
}

/// The archive from `start` on, with a bound on how much the `tar` crate may read for one entry.
struct Rationed<'a> {
    reader: Reader,
    start: u64,
    allowance: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.allowance.set(self.allowance.get().checked_sub(count as u64).ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}

impl Seek for Rationed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        Ok(self.reader.seek(to)?.saturating_sub(self.start))
    }
}
