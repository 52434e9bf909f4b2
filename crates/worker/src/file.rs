//! Reads the user's files in slices. A `File` is only a handle: its bytes stay on disk.

use std::io;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use mustsee_engine::{ByteSource, Input};
use wasm_bindgen::prelude::*;
use web_sys::{File, FileReaderSync};

struct BrowserFile(File);

pub fn inputs(files: &Array) -> Vec<Input> {
    let input = |file: File| Input {
        path: file.name(),
        size: file.size() as u64,
        alone: files.length() == 1,
        bytes: Rc::new(BrowserFile(file)),
    };
    files.iter().map(|file| input(file.unchecked_into())).collect()
}

impl ByteSource for BrowserFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let read = || {
            let slice =
                self.0.slice_with_f64_and_f64(offset as f64, (offset + buffer.len() as u64) as f64)?;
            FileReaderSync::new()?.read_as_array_buffer(&slice)
        };
        let bytes = read().map_err(|_| {
            io::Error::other(
                "the browser cannot read it: it is a folder, or it changed or moved after it was opened",
            )
        })?;
        let bytes = Uint8Array::new(&bytes);
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        Ok(count)
    }
}
