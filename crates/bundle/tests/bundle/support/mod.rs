use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use mustsee_bundle::{Bundle, ByteSource, Bytes, Input, Member, SilentReporter, Visitor, read_up_to};

pub fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, path, *content).unwrap();
    }
    builder.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Numbered lines that compress about as well as a real log.
pub fn log(lines: u64) -> Vec<u8> {
    (1..=lines)
        .flat_map(|n| format!("line {n} {:x}\n", n.wrapping_mul(0x9e37_79b9_7f4a_7c15)).into_bytes())
        .collect()
}

/// A file that hands out at most `step` bytes a read, and counts them.
pub struct Trickle {
    pub bytes: Vec<u8>,
    pub step: usize,
    pub count: Cell<u64>,
}

impl ByteSource for Trickle {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(self.step);
        let count = self.bytes.read_at(offset, &mut buffer[..room])?;
        self.count.set(self.count.get() + count as u64);
        Ok(count)
    }
}

struct Everything;

impl Visitor for Everything {
    fn enters(&self, _: &str) -> bool {
        true
    }

    fn visit(&mut self, _: &Member, _: &[u8], _: &dyn ByteSource) {}

    fn reads_later(&self, member: &Member) -> bool {
        member.path == READ_LATER
    }
}

/// The tests' visitor leaves a lone file of this name unread, as the engine leaves an audit log.
pub const READ_LATER: &str = "later";

pub fn open_source(bytes: Bytes, size: usize) -> Bundle {
    open_as("input", bytes, size)
}

pub fn open_as(path: &str, bytes: Bytes, size: usize) -> Bundle {
    let input = Input { path: path.into(), size: size as u64, bytes, alone: true };
    pollster::block_on(mustsee_bundle::read(vec![input], &mut Everything, &SilentReporter))
}

pub fn open(bytes: Vec<u8>) -> Bundle {
    let size = bytes.len();
    open_source(Rc::new(bytes), size)
}

pub fn paths(bundle: &Bundle) -> Vec<&str> {
    bundle.members().iter().map(|member| member.path.as_str()).collect()
}

pub fn content(bundle: &Bundle, path: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = read_up_to(&*bundle.content(bundle.find(path).unwrap()), 0, usize::MAX, &mut bytes);
    bytes
}

pub fn damage(bundle: &Bundle) -> String {
    bundle.unreadable().iter().map(|part| format!("{}: {}\n", part.path, part.reason)).collect()
}
