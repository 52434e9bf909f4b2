//! Random access to formats whose decoders cannot be copied: xz, zstd, bzip2 and UTF-16.
//!
//! Blocks are kept, recompressed, up to a budget. Past it they are still read rightly, by decoding again
//! from the start.

use std::io::{self, Read};

use crate::blocks::{BLOCK_BYTES, BlockDecoder};

/// About 3 GB of a typical bundle.
const KEPT_BYTES: usize = 512 << 20;

type Start = Box<dyn Fn() -> Box<dyn Read>>;

pub(crate) struct Replay {
    format: &'static str,
    start: Start,
    /// A decoder, and the block that it will give next.
    cursor: Option<(Box<dyn Read>, u64)>,
    /// The first blocks, as LZ4.
    kept: Vec<Box<[u8]>>,
    kept_bytes: usize,
    /// The last block's index, its bytes, and the damage that ended it.
    end: Option<(u64, Vec<u8>, Option<String>)>,
}

impl Replay {
    pub fn new(format: &'static str, start: impl Fn() -> Box<dyn Read> + 'static) -> Replay {
        Replay { format, start: Box::new(start), cursor: None, kept: Vec::new(), kept_bytes: 0, end: None }
    }
}

impl BlockDecoder for Replay {
    fn decode(&mut self, index: u64, block: &mut Vec<u8>) -> io::Result<()> {
        if let Some(kept) = usize::try_from(index).ok().and_then(|index| self.kept.get(index)) {
            *block = lz4_flex::decompress(kept, BLOCK_BYTES).map_err(io::Error::other)?;
            return Ok(());
        }
        loop {
            block.clear();
            if let Some((last, bytes, damage)) = self.end.as_ref().filter(|(last, ..)| *last <= index) {
                block.extend_from_slice(if *last == index { bytes } else { &[] });
                return damage.clone().map_or(Ok(()), |damage| Err(io::Error::other(damage)));
            }
            let (mut reader, next) =
                self.cursor.take().filter(|(_, next)| *next <= index).unwrap_or_else(|| ((self.start)(), 0));
            let outcome = reader.by_ref().take(BLOCK_BYTES as u64).read_to_end(block);
            if outcome.is_err() || block.len() < BLOCK_BYTES {
                let damage = outcome
                    .err()
                    .map(|error| format!("the {} data is corrupt or was cut short ({error})", self.format));
                self.end = Some((next, block.clone(), damage));
                continue;
            }
            if next == self.kept.len() as u64 && self.kept_bytes < KEPT_BYTES {
                let packed = lz4_flex::compress(block);
                self.kept_bytes += packed.len();
                self.kept.push(packed.as_slice().into());
            }
            self.cursor = Some((reader, next + 1));
            if next == index {
                return Ok(());
            }
        }
    }
}
