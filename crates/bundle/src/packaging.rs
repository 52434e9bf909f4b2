//! Tells what a file is by its first bytes. Names lie: CI publishes gzip as `.tar`.

use std::rc::Rc;

use crate::blocks::Blocks;
use crate::gzip::Gzip;
use crate::source::Bytes;

/// Enough to tell every packaging, and to see past a prompt or a warning above YAML.
pub(crate) const HEAD_BYTES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Packaging {
    Encoded(Codec),
    Tar,
    Plain,
}

/// An encoding of a single stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Codec {
    Gzip,
}

impl Packaging {
    pub fn of(head: &[u8]) -> Packaging {
        match head {
            [0x1f, 0x8b, 8, ..] => Packaging::Encoded(Codec::Gzip),
            _ if is_tar_header(head) => Packaging::Tar,
            _ => Packaging::Plain,
        }
    }
}

impl Codec {
    pub fn decode(self, packed: Bytes) -> Bytes {
        match self {
            Codec::Gzip => Rc::new(Blocks::new(Gzip::new(packed))),
        }
    }
}

/// The checksum decides, since the oldest tar format has no magic number.
pub(crate) fn is_tar_header(bytes: &[u8]) -> bool {
    const CHECKSUM: std::ops::Range<usize> = 148..156;
    let Some(header) = bytes.get(..512) else { return false };
    let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    header.contains(&0)
        && tar::Header::from_byte_slice(header)
            .cksum()
            .is_ok_and(|stated| stated == sum(header) - sum(&header[CHECKSUM]) + sum(b"        "))
}

/// Names a file that holds no cluster, for the message that refuses it.
pub fn describe_foreign(head: &[u8]) -> &'static str {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"%PDF", "a PDF document"),
        (b"\x89PNG", "a PNG image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"GIF8", "a GIF image"),
        (b"\x7fELF", "a Linux program"),
        (b"7z\xbc\xaf", "a 7-Zip archive"),
        (b"Rar!", "a RAR archive"),
        (b"-----BEGIN PGP MESSAGE", "a PGP-encrypted file"),
        (b"SQLite format", "an SQLite database"),
    ];
    let start = head.trim_ascii_start().to_ascii_lowercase();
    match SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some((_, name)) => name,
        None if head.is_empty() => "an empty file",
        None if start.starts_with(b"<!doctype html") || start.starts_with(b"<html") => {
            "a web page (perhaps a log-in page that was saved in place of the download)"
        }
        None if head.contains(&0) => "binary data of an unknown kind",
        None => "a text file",
    }
}
