//! Reports progress and returns to the event loop a few times a second, so that Cancel is heard.

use std::cell::Cell;
use std::pin::Pin;

use js_sys::{Date, Promise};
use mustsee_api::{FromWorker, Progress};
use mustsee_engine::Pace;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

const BREATH_MILLISECONDS: f64 = 80.0;

pub struct Breaths {
    request: u32,
    last: Cell<f64>,
}

impl Breaths {
    pub fn new(request: u32) -> Breaths {
        Breaths { request, last: Cell::new(Date::now()) }
    }
}

impl Pace for Breaths {
    fn tick(&self, progress: Progress) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(async move {
            if Date::now() - self.last.get() >= BREATH_MILLISECONDS {
                crate::post(&FromWorker::Progress(self.request, progress), "");
                // Without a pause the work still ends; it only cannot be cancelled.
                let _ = next_task().await;
                self.last.set(Date::now());
            }
        })
    }
}

/// A message to itself: a timer would be slowed to 4 ms, and to a second in a hidden tab.
async fn next_task() -> Result<JsValue, JsValue> {
    let channel = MessageChannel::new()?;
    let arrival = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    channel.port2().post_message(&JsValue::NULL)?;
    let outcome = JsFuture::from(arrival).await;
    channel.port1().close();
    outcome
}
