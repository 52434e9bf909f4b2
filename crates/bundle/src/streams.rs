//! Readers for what no library reads whole: zstd with several frames, and UTF-16.

use std::io::{self, BufRead, Cursor, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// Parallel compressors write many frames, with skippable ones between them.
pub(crate) struct ZstdFrames<R> {
    packed: R,
    frame: Option<FrameDecoder>,
}

impl<R: BufRead> ZstdFrames<R> {
    pub fn new(packed: R) -> Self {
        ZstdFrames { packed, frame: None }
    }
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                Some(frame) if frame.can_collect() > 0 => return frame.read(buffer),
                Some(frame) if !frame.is_finished() => {
                    frame
                        .decode_blocks(&mut self.packed, BlockDecodingStrategy::UptoBlocks(1))
                        .map_err(io::Error::other)?;
                }
                Some(frame)
                    if frame
                        .get_checksum_from_data()
                        .is_some_and(|stated| Some(stated) != frame.get_calculated_checksum()) =>
                {
                    return Err(io::Error::other("wrong checksum"));
                }
                _ if self.packed.fill_buf()?.is_empty() => return Ok(0),
                _ => {
                    let mut frame = FrameDecoder::new();
                    match frame.reset(&mut self.packed) {
                        Ok(()) => self.frame = Some(frame),
                        Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                            length,
                            ..
                        })) => {
                            io::copy(&mut self.packed.by_ref().take(length.into()), &mut io::sink())?;
                        }
                        Err(error) => return Err(io::Error::other(error)),
                    }
                }
            }
        }
    }
}

/// UTF-16, which PowerShell writes, as UTF-8.
pub(crate) struct Utf16<R> {
    encoded: R,
    unit: fn([u8; 2]) -> u16,
    /// The first half of a surrogate pair that ended the last chunk.
    carried: Option<u16>,
    decoded: Cursor<Vec<u8>>,
}

impl<R: Read> Utf16<R> {
    pub fn new(encoded: R, unit: fn([u8; 2]) -> u16) -> Self {
        Utf16 { encoded, unit, carried: None, decoded: Cursor::default() }
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            let mut chunk = Vec::new();
            self.encoded.by_ref().take(64 << 10).read_to_end(&mut chunk)?;
            let mut units: Vec<u16> = self
                .carried
                .take()
                .into_iter()
                .chain(chunk.as_chunks().0.iter().map(|pair| (self.unit)(*pair)))
                .collect();
            self.carried = units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(buffer)
    }
}
