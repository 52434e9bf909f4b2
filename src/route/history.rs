//! Marks each entry of the browser's history with its case, so that Back never shows one case's names in another.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

const EARLY: &str = "early ";

thread_local!(static LOADED_AT: f64 = js_sys::Date::now());

/// Whether the entry in sight was reached by Back, Forward or a reload.
pub fn was_visited() -> bool {
    mark().is_some()
}

/// The fingerprint or early mark of the bundle that the entry in sight was made for.
pub fn mark() -> Option<String> {
    history().state().ok()?.as_string()
}

/// Stands for a case until the worker has sent its fingerprint. Case numbers start again with each load of the page.
pub fn early_mark(case_number: usize) -> String {
    LOADED_AT.with(|loaded_at| format!("{EARLY}{loaded_at} {case_number}"))
}

pub fn is_early_mark(mark: &str) -> bool {
    mark.starts_with(EARLY)
}

pub fn set_mark(mark: &str) {
    // Browsers refuse a burst of these, and then the next change of view tries again.
    let _ = history().replace_state(&mark.into(), "");
}

/// Takes the fragment out of the address.
pub fn clear() {
    let address = window().location().href().unwrap_or_default();
    let _ = history().replace_state_with_url(&JsValue::NULL, "", address.split('#').next());
    announce();
}

/// The browser's own event comes a task later. A render in between would put the old text back in a field.
pub(super) fn announce() {
    let _ = Event::new("hashchange").and_then(|event| window().dispatch_event(&event));
}
