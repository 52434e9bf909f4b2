//! Tells what a file is by its first bytes. Names lie: CI publishes gzip as `.tar`.

use std::io::{BufReader, Read};
use std::rc::Rc;

use crate::blocks::Blocks;
use crate::gzip::Gzip;
use crate::replay::Replay;
use crate::source::{Bytes, Reader};
use crate::streams::ZstdFrames;

/// The dictionary of `xz -9` takes 64 MiB.
const XZ_MEMORY_KIB: u32 = 512 << 10;

/// Enough to tell every packaging, and to see past a prompt or a warning above YAML.
pub(crate) const HEAD_BYTES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Packaging {
    Encoded(Codec),
    Tar,
    Zip,
    Plain,
}

/// An encoding of a single stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Codec {
    Gzip,
    Xz,
    Zstd,
    Bzip2,
    /// What PowerShell writes.
    Utf16,
}

impl Packaging {
    pub fn of(head: &[u8]) -> Packaging {
        match head {
            [0x1f, 0x8b, 8, ..] => Packaging::Encoded(Codec::Gzip),
            _ if is_tar_header(head) => Packaging::Tar,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Packaging::Encoded(Codec::Xz),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Packaging::Encoded(Codec::Zstd)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => Packaging::Encoded(Codec::Bzip2),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Packaging::Encoded(Codec::Utf16),
            _ if is_office_document(head) => Packaging::Plain,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Packaging::Zip,
            _ => Packaging::Plain,
        }
    }
}

impl Codec {
    pub fn decode(self, packed: Bytes) -> Bytes {
        type Wrap = fn(BufReader<Reader>) -> Box<dyn Read>;
        let (format, wrap): (_, Wrap) = match self {
            Codec::Gzip => return Rc::new(Blocks::new(Gzip::new(packed))),
            Codec::Xz => {
                ("xz", |packed| Box::new(lzma_rust2::XzReader::new_mem_limit(packed, true, XZ_MEMORY_KIB)))
            }
            Codec::Zstd => ("zstd", |packed| Box::new(ZstdFrames::new(packed))),
            Codec::Bzip2 => ("bzip2", |packed| Box::new(bzip2::bufread::MultiBzDecoder::new(packed))),
            Codec::Utf16 => ("UTF-16", |text| Box::new(encoding_rs_io::DecodeReaderBytes::new(text))),
        };
        Rc::new(Blocks::new(Replay::new(format, move || {
            wrap(BufReader::with_capacity(256 << 10, Reader::new(packed.clone(), 0)))
        })))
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

/// Whether it is an archive of a kind that is not read.
pub(crate) fn is_foreign_archive(head: &[u8]) -> bool {
    head.starts_with(b"7z\xbc\xaf") || head.starts_with(b"Rar!\x1a")
}

/// Word, Excel and LibreOffice write zip archives, whose first member gives them away.
pub(crate) fn is_office_document(head: &[u8]) -> bool {
    const NAME_AT: usize = 30;
    let firsts: [&[u8]; 5] =
        [b"[Content_Types].xml", b"_rels/", b"word/", b"docProps/", b"mimetypeapplication/vnd.oasis"];
    head.starts_with(b"PK\x03\x04")
        && head.get(NAME_AT..).is_some_and(|name| firsts.iter().any(|first| name.starts_with(first)))
}

pub const PLAIN_TEXT: &str = "a text file";

/// Names a file that holds no cluster, for the message that refuses it.
pub(crate) fn describe_foreign(head: &[u8]) -> &'static str {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"%PDF", "a PDF document"),
        (b"\x89PNG", "a PNG image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"GIF8", "a GIF image"),
        (b"\x7fELF", "a Linux program"),
        (b"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"),
        (b"Rar!", "a RAR archive (unpack it first)"),
        (b"-----BEGIN PGP MESSAGE", "a PGP-encrypted file"),
        (b"SQLite format", "an SQLite database"),
    ];
    let start = head.trim_ascii_start().to_ascii_lowercase();
    match SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some((_, name)) => name,
        None if is_office_document(head) || head.starts_with(b"\xd0\xcf\x11\xe0") => {
            "a Word or other office document (copy its text, and paste that)"
        }
        None if head.is_empty() => "an empty file",
        None if start.starts_with(b"<!doctype html") || start.starts_with(b"<html") => {
            "a web page (perhaps a log-in page that was saved in place of the download)"
        }
        None if head.iter().any(|&byte| byte < 7) => "binary data of an unknown kind",
        None => PLAIN_TEXT,
    }
}
