//! The files of a dropped or picked folder, each named by its path below that folder.
//!
//! Browsers have two APIs for a dropped folder. Chromium's older one fails on a `file://` page, and its newer one
//! leaves out names with a colon, as RBAC objects have. So there a lone folder is left to a folder input.

use gloo::utils::window;
use js_sys::{Array, AsyncIterator, Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DataTransfer, DataTransferItem, File, FilePropertyBag, FileSystemDirectoryEntry, FileSystemFileEntry,
};

/// Stands for what the newer API may have left out, in the list of what could not be read.
const NAMES_WITH_A_COLON: &str = "(any name with a colon; drop the folder by itself to read those)";

/// Whether the drag is one that only a folder input can read whole, if it turns out to be a folder.
pub fn needs_folder_input(data: &DataTransfer) -> bool {
    data.items().length() == 1 && data.items().get(0).is_some_and(|item| lacks_older_api(&item))
}

fn lacks_older_api(item: &DataTransferItem) -> bool {
    window().location().protocol().is_ok_and(|protocol| protocol == "file:")
        && Reflect::has(item, &"getAsFileSystemHandle".into()).unwrap_or(false)
}

/// Entries, or promises of handles. They must be taken while the drop event lasts. `None` when no folder is among them.
pub fn dropped(data: &DataTransfer) -> Option<Vec<JsValue>> {
    let items: Vec<_> = (0..data.items().length()).filter_map(|index| data.items().get(index)).collect();
    let entry = |item: &DataTransferItem| item.webkit_get_as_entry().ok().flatten();
    let either = |item: &DataTransferItem| match lacks_older_api(item) {
        true => call(item, "getAsFileSystemHandle").ok(),
        false => entry(item).map(JsValue::from),
    };
    items
        .iter()
        .filter_map(entry)
        .any(|entry| entry.is_directory())
        .then(|| items.iter().filter_map(either).collect())
}

pub async fn files_under(dropped: Vec<JsValue>) -> Vec<File> {
    let is_alone = dropped.len() == 1;
    // Each with the path of the folder that holds it; a lone folder's own name is left out.
    let mut pending: Vec<_> = dropped.into_iter().map(|item| ((!is_alone).then(String::new), item)).collect();
    let mut files = Vec::new();
    for (_, item) in &pending {
        let item = settled(item.clone()).await.unwrap_or_default();
        if text(&item, "kind") == "directory" {
            files.extend(unreadable(&format!("{}/{NAMES_WITH_A_COLON}", text(&item, "name"))));
        }
    }
    while let Some((folder, item)) = pending.pop() {
        let item = settled(item).await.unwrap_or_default();
        let path = folder.map(|folder| folder + &text(&item, "name"));
        let outcome = if text(&item, "kind") == "directory"
            || Reflect::get(&item, &"isDirectory".into()).is_ok_and(|is| is.is_truthy())
        {
            let inside = path.as_ref().map(|path| format!("{path}/")).unwrap_or_default();
            children(&item).await.map(|children| {
                pending.extend(children.into_iter().map(|child| (Some(inside.clone()), child)))
            })
        } else {
            let older = || {
                Promise::new(&mut |resolve, reject| {
                    item.unchecked_ref::<FileSystemFileEntry>()
                        .file_with_callback_and_callback(&resolve, &reject)
                })
            };
            let file = settled(call(&item, "getFile").unwrap_or_else(|_| older().into())).await;
            file.map(|file| files.extend(renamed(&file, path.as_deref().unwrap_or_default())))
        };
        if outcome.is_err() {
            files.extend(unreadable(&path.unwrap_or_else(|| text(&item, "name"))));
        }
    }
    files
}

fn unreadable(path: &str) -> Option<File> {
    let options = FilePropertyBag::new();
    options.set_type(mustsee_api::UNREADABLE_TYPE);
    File::new_with_blob_sequence_and_options(&Array::new(), path, &options).ok()
}

/// A picked file, named by its path if it came from a folder.
pub fn picked(file: File) -> Option<File> {
    match text(&file, "webkitRelativePath").split_once('/') {
        Some((_, below)) => renamed(&file, below),
        None => Some(file),
    }
}

/// A new handle on the same bytes; nothing is copied.
pub fn renamed(content: &JsValue, name: &str) -> Option<File> {
    File::new_with_blob_sequence(&Array::of1(content), name).ok()
}

async fn children(folder: &JsValue) -> Result<Vec<JsValue>, JsValue> {
    let mut children = Vec::new();
    if let Ok(values) = call(folder, "values") {
        loop {
            let step = JsFuture::from(values.unchecked_ref::<AsyncIterator>().next()?).await?;
            if Reflect::get(&step, &"done".into())?.is_truthy() {
                return Ok(children);
            }
            children.push(Reflect::get(&step, &"value".into())?);
        }
    }
    // The older API hands out a hundred at a time.
    let reader = folder.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                let _ = reject.call1(&JsValue::NULL, &error);
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(children);
        }
        children.extend(batch.iter());
    }
}

async fn settled(value: JsValue) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(&value)).await
}

fn call(target: &JsValue, method: &str) -> Result<JsValue, JsValue> {
    Reflect::get(target, &method.into())?.dyn_into::<Function>()?.call0(target)
}

fn text(target: &JsValue, key: &str) -> String {
    Reflect::get(target, &key.into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}
