//! A file that another thread inflates gives what it gives when read alone.

#[allow(dead_code)]
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use futures::stream::{self, LocalBoxStream, StreamExt};
use mustsee_bundle::{Bundle, ByteSource, Bytes, ChunkInflater};

use crate::support::*;

/// A file whose other thread sends at most `chunks` messages. Only the reader's own reads are counted.
struct Helped {
    file: Trickle,
    chunks: usize,
}

impl ByteSource for Helped {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(offset, buffer)
    }

    fn inflate_in_parallel(&self) -> Option<LocalBoxStream<'static, Bytes>> {
        Some(stream::iter(messages(self.file.bytes.clone()).take(self.chunks)).boxed_local())
    }
}

fn messages(packed: Vec<u8>) -> impl Iterator<Item = Bytes> {
    let mut inflater = ChunkInflater::new(Rc::new(packed));
    std::iter::from_fn(move || Some(Rc::new(inflater.next_message()?.to_vec()) as Bytes))
}

fn open_helped(bytes: &[u8], chunks: usize) -> (Bundle, Rc<Helped>) {
    let file = Trickle { bytes: bytes.to_vec(), step: usize::MAX, count: Cell::new(0) };
    let helped = Rc::new(Helped { file, chunks });
    (open_as(READ_LATER, helped.clone(), bytes.len()), helped)
}

/// With no other thread at all.
fn open_alone(bytes: &[u8]) -> Bundle {
    open_as(READ_LATER, Rc::new(bytes.to_vec()), bytes.len())
}

/// The lone member's content, and its damage.
fn read_ahead(bundle: &Bundle) -> (Vec<u8>, Option<String>) {
    let (mut text, mut bytes) = (bundle.text_inflated_ahead(&bundle.members()[0]).indexing(), Vec::new());
    while let Some(run) = pollster::block_on(text.await_next_run()) {
        bytes.extend(run.bytes);
    }
    (bytes, text.error().map(ToString::to_string))
}

fn gzip_at(level: u32, bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(level));
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// About 13 MB, in twelve files.
fn archive() -> Vec<u8> {
    let log = log(450_000);
    let names: Vec<_> = (0..12).map(|index| format!("file-{index}")).collect();
    tar(&names.iter().map(String::as_str).zip(log.chunks(1_100_003)).collect::<Vec<_>>())
}

/// Backwards, so that every read starts from a restart point.
fn everything(bundle: &Bundle) -> (String, Vec<(&str, u32)>) {
    let files = paths(bundle).into_iter().rev().map(|path| (path, crc32fast::hash(&content(bundle, path))));
    (damage(bundle), files.collect())
}

#[test]
fn the_reader_inflates_little_and_keeps_the_restart_points() {
    let bytes = gzip_at(6, &archive());
    let (bundle, helped) = open_helped(&bytes, usize::MAX);
    let (size, count) = (bytes.len() as u64, &helped.file.count);
    assert!(count.get() < size / 3, "read {} of {size}", count.get());

    count.set(0);
    assert_eq!(content(&bundle, "file-7"), content(&open(bytes), "file-7"));
    assert!((1..size / 4).contains(&count.get()), "read {} of {size}", count.get());
}

#[test]
fn a_lone_log_is_inflated_ahead_and_keeps_the_restart_points() {
    let whole = log(450_000);
    let bytes = gzip_at(6, &whole);
    let (bundle, helped) = open_helped(&bytes, usize::MAX);
    let (size, count) = (bytes.len() as u64, &helped.file.count);
    count.set(0);
    assert!(read_ahead(&bundle) == (whole, None));
    assert!(count.get() < size / 3, "read {} of {size}", count.get());

    count.set(0);
    let lines = bundle.text(&bundle.members()[0]).lines(300_000, 1);
    assert!(lines[0].text.starts_with("line 300000 "));
    assert!((1..size / 4).contains(&count.get()), "read {} of {size}", count.get());
}

#[test]
fn a_lone_log_that_is_cut_short_gives_what_it_gives_alone() {
    let sound = gzip_at(6, &log(450_000));
    let cut = &sound[..sound.len() / 2];
    let (helped, alone) = (read_ahead(&open_helped(cut, usize::MAX).0), read_ahead(&open_alone(cut)));
    assert!(alone.0.len() > 1 << 20 && alone.1.is_some());
    assert!(helped == alone);
}

#[test]
fn every_way_of_packing_gives_the_same_files() {
    let whole = archive();
    let plain = open(whole.clone());
    let members = |size| whole.chunks(size).flat_map(|part| gzip_at(3, part)).collect::<Vec<_>>();
    for (way, bytes) in [
        ("stored", gzip_at(0, &whole)),
        ("fast", gzip_at(1, &whole)),
        ("usual", gzip_at(6, &whole)),
        ("small members, as bgzip writes", members(20_000)),
        ("members that end with a chunk, and padding", [members(1 << 20), vec![0; 99]].concat()),
    ] {
        assert_eq!(everything(&open_helped(&bytes, usize::MAX).0), everything(&plain), "{way}");
        assert_eq!(messages(bytes).count(), whole.len() >> 20, "{way}");
    }
}

#[test]
fn a_thread_that_stops_early_costs_nothing_but_time() {
    let bytes = gzip_at(6, &archive());
    let alone = open(bytes.clone());
    for chunks in [0, 1, 5] {
        assert_eq!(everything(&open_helped(&bytes, chunks).0), everything(&alone), "{chunks}");
    }
}

#[test]
fn damage_is_found_and_worded_alike() {
    let sound = gzip_at(6, &archive());
    let flipped = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at..at + 3].iter_mut().for_each(|byte| *byte ^= 0x55);
        bytes
    };
    let end = sound.len();
    for bytes in [sound[..end / 2].to_vec(), sound[..end - 3].to_vec(), flipped(end / 3), flipped(end - 8)] {
        let (helped, alone) = (open_helped(&bytes, usize::MAX).0, open_alone(&bytes));
        assert!(damage(&alone).contains("gzip data"), "{}", damage(&alone));
        assert_eq!(everything(&helped), everything(&alone));
    }
}

#[test]
fn a_single_deflate_block_is_left_to_the_reader() {
    // At level 1, this library writes all that it is given as one block.
    assert_eq!(messages(gzip_at(1, &vec![b'x'; 40 << 20])).count(), 33);
}
