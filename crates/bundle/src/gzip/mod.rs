//! Random access to gzip, through restart points saved while it is first read.

mod checksum;
mod inflater;

use std::io;

use self::inflater::{Inflater, Outcome};
use crate::blocks::{BLOCK_BYTES, BlockDecoder};
use crate::source::{Bytes, read_up_to};

/// A restart point takes about 47 kB. At this many, every second one is dropped, so they never
/// take more than 100 MB; in a 32 GiB archive they stand at most 32 MiB apart.
const MOST_RESTARTS: usize = 2048;
const FIRST_SPACING_BLOCKS: u64 = 4;
const INPUT_BYTES: usize = 128 << 10;

pub(crate) struct Gzip {
    packed: Bytes,
    /// Packed bytes from `input_offset` on.
    input: Vec<u8>,
    input_offset: u64,
    cursor: Option<Cursor>,
    restarts: Vec<Cursor>,
    spacing: u64,
}

/// The decompressor as it stands at the start of a block.
struct Cursor {
    inflater: Inflater,
    block: u64,
    packed_offset: u64,
    between_members: bool,
    /// Of the member so far.
    checksum: u32,
}

impl Gzip {
    pub fn new(packed: Bytes) -> Gzip {
        let spacing = FIRST_SPACING_BLOCKS;
        Gzip { packed, input: Vec::new(), input_offset: 0, cursor: None, restarts: Vec::new(), spacing }
    }

    /// The cursor or restart point nearest before block `index`.
    fn nearest(&mut self, index: u64) -> io::Result<Cursor> {
        let restart = self.restarts[..self.restarts.partition_point(|restart| restart.block <= index)].last();
        let floor = restart.map_or(0, |restart| restart.block);
        match (self.cursor.take(), restart) {
            (Some(cursor), _) if (floor..=index).contains(&cursor.block) => Ok(cursor),
            (_, Some(restart)) => restart.try_clone(),
            _ => Ok(Cursor {
                inflater: Inflater::new()?,
                block: 0,
                packed_offset: 0,
                between_members: false,
                checksum: 0,
            }),
        }
    }

    fn save_restart(&mut self, cursor: &Cursor) -> io::Result<()> {
        if cursor.block < self.restarts.last().map_or(0, |last| last.block) + self.spacing {
            return Ok(());
        }
        self.restarts.push(cursor.try_clone()?);
        if self.restarts.len() > MOST_RESTARTS {
            let mut keep = false;
            self.restarts.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing *= 2;
        }
        Ok(())
    }

    /// Packed bytes from `offset` on; empty at the end of the file.
    fn input_at(&mut self, offset: u64) -> io::Result<&[u8]> {
        if !(self.input_offset..self.input_offset + self.input.len() as u64).contains(&offset) {
            self.input.clear();
            self.input_offset = offset;
            let outcome = read_up_to(&*self.packed, offset, INPUT_BYTES, &mut self.input);
            if self.input.is_empty() {
                outcome?;
            }
        }
        Ok(&self.input[(offset - self.input_offset) as usize..])
    }

    /// Whether the member that has just ended, with its checksum and its length, states the cursor's checksum.
    fn states_checksum(&self, cursor: &Cursor) -> io::Result<bool> {
        let mut stated = Vec::new();
        read_up_to(&*self.packed, cursor.packed_offset - 8, 4, &mut stated)?;
        Ok(stated == cursor.checksum.to_le_bytes())
    }

    /// Inflates until `block` is full or the data ends. `filled` is right after an error too.
    fn fill(&mut self, cursor: &mut Cursor, block: &mut [u8], filled: &mut usize) -> io::Result<()> {
        while *filled < block.len() {
            let input = self.input_at(cursor.packed_offset)?;
            if cursor.between_members {
                // Tape drives and some upload tools pad a file with zeros.
                if matches!(input.first(), None | Some(0)) {
                    return Ok(());
                }
                cursor.inflater.reset();
                (cursor.between_members, cursor.checksum) = (false, 0);
            }
            let step = cursor.inflater.inflate(input, &mut block[*filled..]);
            cursor.packed_offset += step.read as u64;
            cursor.checksum = checksum::crc32(cursor.checksum, &block[*filled..][..step.written]);
            *filled += step.written;
            let problem = match step.outcome {
                Outcome::MemberEnded if self.states_checksum(cursor)? => {
                    cursor.between_members = true;
                    continue;
                }
                Outcome::More if step.read + step.written > 0 => continue,
                Outcome::More => "was cut short after",
                Outcome::Corrupt | Outcome::MemberEnded => "is corrupt at or before",
            };
            return Err(io::Error::other(format!("the gzip data {problem} byte {}", cursor.packed_offset)));
        }
        Ok(())
    }
}

impl BlockDecoder for Gzip {
    fn decode(&mut self, index: u64, block: &mut Vec<u8>) -> io::Result<()> {
        let mut cursor = self.nearest(index).inspect_err(|_| block.clear())?;

        block.resize(BLOCK_BYTES, 0);
        while cursor.block <= index {
            let mut filled = 0;
            let outcome =
                self.save_restart(&cursor).and_then(|()| self.fill(&mut cursor, block, &mut filled));
            if outcome.is_err() || filled < BLOCK_BYTES {
                block.truncate(if cursor.block == index { filled } else { 0 });

                return outcome;
            }
            cursor.block += 1;
        }
        self.cursor = Some(cursor);
        Ok(())
    }
}

impl Cursor {
    fn try_clone(&self) -> io::Result<Cursor> {
        Ok(Cursor { inflater: self.inflater.try_clone()?, ..*self })
    }
}
