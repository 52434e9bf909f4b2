//! The worker's global scope, and the bytes that JavaScript hands to it.

use js_sys::{Array, Uint8Array};
use mustsee_api::FromWorker;
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

/// Running out of memory or stack is a trap, which no panic hook sees.
pub(crate) fn on_trap(report: fn()) {
    let listener = Closure::<dyn Fn()>::new(report).into_js_value();
    let _ = scope().add_event_listener_with_callback("unhandledrejection", listener.unchecked_ref());
}

pub(crate) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub(crate) fn post(message: &FromWorker, answer: &str) {
    let json = serde_json::to_string(message).unwrap_or_default();
    // Strings can always be cloned.
    let _ = scope().post_message(&Array::of2(&json.into(), &answer.into()));
}

/// Copies as much from `start` on as fits, and says how much that is.
pub fn copy_from(bytes: &Uint8Array, start: u32, buffer: &mut [u8]) -> usize {
    let count = buffer.len().min(bytes.length().saturating_sub(start) as usize);
    bytes.subarray(start, start + count as u32).copy_to(&mut buffer[..count]);
    count
}
