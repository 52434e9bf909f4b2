//! A second worker, which inflates a gzipped archive or audit log while the first reads it.
//!
//! Every message is a job's number and a value. The first worker sends a `File`, then empty buffers. Each comes
//! back filled, or null comes when there is no more. Buffers go round, which bounds the memory.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::stream::LocalBoxStream;
use js_sys::{Array, ArrayBuffer, Uint8Array};
use mustsee_engine::{ByteSource, CHUNK_MESSAGE_BYTES};
use wasm_bindgen::prelude::*;
use web_sys::{Event, File, MessageEvent, Worker};

use crate::scope::copy_from;

pub const NAME: &str = "mustsee-inflater";

/// Logs are quick to index and YAML is slow, so both workers stay busy only with a long queue between them.
const BUFFERS: usize = 32;

#[wasm_bindgen]
extern "C" {
    /// Defined in `boot/worker.js`.
    #[wasm_bindgen(js_name = mustseeStartInflater, catch)]
    fn start_worker(name: &str) -> Result<Worker, JsValue>;
}

thread_local! {
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
    /// A new job ends the one before it.
    static JOB: Cell<u32> = const { Cell::new(0) };
    static ARRIVALS: RefCell<Option<UnboundedSender<Rc<dyn ByteSource>>>> = const { RefCell::new(None) };
}

/// A filled buffer, which goes back when it is dropped.
struct Filled {
    job: u32,
    bytes: Uint8Array,
}

/// In the first worker. If the second does not start, or dies, the first inflates by itself.
pub fn start() -> Result<(), JsValue> {
    let worker = start_worker(NAME)?;
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| match parts_of(&event) {
        (job, _) if job != JOB.get() => {}
        (_, end) if end.is_null() => ARRIVALS.set(None),
        (job, buffer) => ARRIVALS.with_borrow(|arrivals| {
            // Once the reader is gone no buffer goes back, which stops the second worker.
            if let Some(reader) = arrivals.as_ref().filter(|reader| !reader.is_closed()) {
                let _ = reader.unbounded_send(Rc::new(Filled { job, bytes: Uint8Array::new(&buffer) }));
            }
        }),
    });
    let on_error = Closure::<dyn Fn(Event)>::new(|event: Event| {
        // It would otherwise reach the page as a crash of the first worker.
        event.prevent_default();
        WORKER.set(None);
        ARRIVALS.set(None);
    });
    worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
    WORKER.set(Some(worker));
    Ok(())
}

/// In the first worker.
pub fn inflate(file: &File) -> Option<LocalBoxStream<'static, Rc<dyn ByteSource>>> {
    let job = JOB.get() + 1;
    WORKER.with_borrow(|worker| worker.as_ref()?.post_message(&Array::of2(&job.into(), file)).ok())?;
    let (sender, arrivals) = unbounded();
    JOB.set(job);
    ARRIVALS.set(Some(sender));
    (0..BUFFERS).for_each(|_| send_buffer(job, &ArrayBuffer::new(CHUNK_MESSAGE_BYTES as u32)));
    Some(arrivals.boxed_local())
}

pub fn parts_of(event: &MessageEvent) -> (u32, JsValue) {
    let parts: Array = event.data().unchecked_into();
    (parts.get(0).as_f64().unwrap_or_default() as u32, parts.get(1))
}

fn send_buffer(job: u32, buffer: &ArrayBuffer) {
    let (message, transfer) = (Array::of2(&job.into(), buffer), Array::of1(buffer));
    WORKER.with_borrow(|worker| worker.as_ref()?.post_message_with_transfer(&message, &transfer).ok());
}

impl ByteSource for Filled {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(copy_from(&self.bytes, offset as u32, buffer))
    }
}

impl Drop for Filled {
    fn drop(&mut self) {
        if self.job == JOB.get() {
            send_buffer(self.job, &self.bytes.buffer());
        }
    }
}
