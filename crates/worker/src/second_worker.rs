//! The second worker, which only inflates. `inflater` is the first worker's end of it.

use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::unbounded;
use js_sys::{Array, Uint8Array};
use mustsee_engine::ChunkInflater;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, MessageEvent};

use crate::file::BrowserFile;
use crate::inflater::parts_of;
use crate::reporter::next_task;
use crate::scope::{on_trap, scope};

/// The slice that the page has read ahead can arrive only in a pause.
const CHUNKS_BETWEEN_PAUSES: usize = 4;

/// All that the second worker does.
pub fn serve() {
    let (sender, requests) = unbounded();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event| drop(sender.unbounded_send(event)));
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    // Only an exception that is thrown reaches the first worker.
    on_trap(|| wasm_bindgen::throw_str("the inflater crashed"));
    spawn_local(async move {
        let (mut inflater, mut requests) = (None, requests.enumerate());
        while let Some((count, event)) = requests.next().await {
            let (job, value) = parts_of(&event);
            if let Some(file) = value.dyn_ref::<File>() {
                inflater = Some(ChunkInflater::new(Rc::new(BrowserFile(file.clone()))));
            } else if let Some(message) = inflater.as_mut().and_then(ChunkInflater::next_message) {
                Uint8Array::new(&value).copy_from(message);
                // Buffers can always be transferred, and numbers cloned.
                let _ = scope().post_message_with_transfer(&event.data(), &Array::of1(&value));
            } else {
                let _ = scope().post_message(&Array::of2(&job.into(), &JsValue::NULL));
            }
            if count % CHUNKS_BETWEEN_PAUSES == 0 {
                let _ = next_task().await;
            }
        }
    });
}
