//! The browser's store of work, which `boot/store.js` encrypts.

use mustsee_api::Time;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::file::CaseFile;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = mustseeListWork, catch)]
    async fn list_work() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = mustseeReadWork, catch)]
    async fn read_work(fingerprint: &str, secret: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = mustseeWriteWork, catch)]
    async fn write_work(change: &str, text: &str) -> Result<JsValue, JsValue>;
}

/// What is stored unencrypted, for the list of recent cases. A field may be added, and none may be renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub fingerprint: String,
    /// The file names of the case's captures.
    pub captures: String,
    /// Such as `2 pins, a note`.
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Record {
    pub id: String,
    pub label: Label,
    at: i64,
}

impl Record {
    pub fn changed_at(&self) -> Time {
        Time(self.at)
    }
}

fn parsed<T: DeserializeOwned>(outcome: Result<JsValue, JsValue>) -> Result<T, String> {
    let reason = |error: JsValue| {
        let message =
            js_sys::Reflect::get(&error, &"message".into()).ok().and_then(|message| message.as_string());
        message
            .filter(|message| !message.is_empty())
            .unwrap_or_else(|| "its storage is full or turned off".to_owned())
    };
    serde_json::from_str(&outcome.map_err(reason)?.as_string().unwrap_or_default())
        .map_err(|error| error.to_string())
}

pub async fn list() -> Result<Vec<Record>, String> {
    parsed(list_work().await)
}

/// The work that one record holds.
pub struct Kept {
    pub id: String,
    /// What its capture had when this was stored.
    pub fingerprint: String,
    pub file: CaseFile,
}

/// A capture's records, the oldest first.
pub async fn read(fingerprint: &str, secret: &str) -> Result<Vec<Kept>, String> {
    let texts: Vec<(String, String, String)> = parsed(read_work(fingerprint, secret).await)?;
    let kept = |(id, fingerprint, text): (_, _, String)| {
        Ok(Kept { id, fingerprint, file: CaseFile::parse_stored(&text)? })
    };
    texts.into_iter().map(kept).collect()
}

/// Stores `text` under each label, with its capture's secret, and removes other records. Gives the new ids.
pub async fn write(add: &[(Label, String)], text: &str, remove: &[String]) -> Result<Vec<String>, String> {
    parsed(write_work(&serde_json::json!({"add": add, "remove": remove}).to_string(), text).await)
}
