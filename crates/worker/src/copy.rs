//! In WebKit, the worker of a page on `file://` can read no file at all. There the page reads each one for it, whole.

use std::io;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use mustsee_api::{Progress, UNREADABLE_TYPE, byte_size};
use mustsee_engine::{ByteSource, Input, ProgressReporter};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, FileReaderSync};

use crate::file::read_ahead;
use crate::scope::copy_from;

const PART_BYTES: u64 = 16 << 20;
const MOST_BYTES: u64 = 2 << 30;

/// Outside the module's memory, in parts of [`PART_BYTES`].
struct InMemory(Vec<Uint8Array>);

impl ByteSource for InMemory {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(part) = self.0.get((offset / PART_BYTES) as usize) else { return Ok(0) };
        Ok(copy_from(part, (offset % PART_BYTES) as u32, buffer))
    }
}

pub fn is_needed() -> bool {
    let read = || {
        FileReaderSync::new()?.read_as_array_buffer(&Blob::new_with_str_sequence(&Array::of1(&"x".into()))?)
    };
    read().is_err()
}

/// Points each of `inputs` at a copy of its file. One that the page cannot read either stays as it is, and is listed later.
pub async fn into_memory(
    inputs: &mut [Input],
    files: &Array,
    reporter: &dyn ProgressReporter,
) -> Result<(), String> {
    let (total, mut done) = (inputs.iter().map(|input| input.size).sum(), 0);
    if total > MOST_BYTES {
        return Err(format!(
            "This browser can open at most {} when mustsee is a local file. Use a hosted copy of mustsee, Chrome or Firefox.",
            byte_size(MOST_BYTES)
        ));
    }
    for (input, file) in inputs.iter_mut().zip(files.iter().map(File::from)) {
        if file.type_() != UNREADABLE_TYPE
            && let Ok(copy) = copy_of(&file, done, total, reporter).await
        {
            input.bytes = Rc::new(copy);
        }
        done += input.size;
    }
    Ok(())
}

async fn copy_of(
    file: &File,
    before: u64,
    total: u64,
    reporter: &dyn ProgressReporter,
) -> Result<InMemory, JsValue> {
    let mut parts = Vec::new();
    for offset in (0..file.size() as u64).step_by(PART_BYTES as usize) {
        let part = file.slice_with_f64_and_f64(offset as f64, (offset + PART_BYTES) as f64)?;
        let bytes = Some(JsFuture::from(read_ahead(&part)).await?).filter(|bytes| !bytes.is_null());
        parts.push(Uint8Array::new(&bytes.ok_or(JsValue::NULL)?));
        reporter.report(Progress { stage: "Reading".into(), done: before + offset, total, files: 0 }).await;
    }
    Ok(InMemory(parts))
}
