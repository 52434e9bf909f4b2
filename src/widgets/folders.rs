//! The files of a dropped or picked folder, each named by its path below that folder.

use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

/// The entries must be taken while the drop event lasts. `None` when no folder is among them.
pub fn dropped_entries(data: &DataTransfer) -> Option<Vec<FileSystemEntry>> {
    let items = data.items();
    let entries: Vec<_> =
        (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect();
    entries.iter().any(FileSystemEntry::is_directory).then_some(entries)
}

pub async fn files_under(mut entries: Vec<FileSystemEntry>) -> Vec<File> {
    let root = if let [only] = &entries[..] { only.full_path().len() + 1 } else { 1 };
    let mut files = Vec::new();
    while let Some(entry) = entries.pop() {
        let path = entry.full_path().get(root..).unwrap_or_default().to_owned();
        let outcome = if entry.is_directory() {
            children(entry.unchecked_ref(), &mut entries).await
        } else {
            let file = Promise::new(&mut |resolve, reject| {
                entry
                    .unchecked_ref::<FileSystemFileEntry>()
                    .file_with_callback_and_callback(&resolve, &reject)
            });
            JsFuture::from(file).await.map(|file| files.extend(renamed(&file, &path)))
        };
        // What the browser will not hand over becomes a file that the engine lists as unreadable.
        if outcome.is_err() {
            files.extend(renamed(
                &"[the browser could not read this".into(),
                &format!("{path}.unreadable.yaml"),
            ));
        }
    }
    files
}

/// A picked file, named by its path if it came from a folder.
pub fn picked(file: File) -> Option<File> {
    let path = Reflect::get(&file, &"webkitRelativePath".into()).ok()?.as_string().unwrap_or_default();
    match path.split_once('/') {
        Some((_, below)) => renamed(&file, below),
        None => Some(file),
    }
}

/// A new handle on the same bytes; nothing is copied.
pub fn renamed(content: &JsValue, name: &str) -> Option<File> {
    File::new_with_blob_sequence(&Array::of1(content), name).ok()
}

/// A browser hands out a folder's entries a hundred at a time.
async fn children(folder: &FileSystemDirectoryEntry, into: &mut Vec<FileSystemEntry>) -> Result<(), JsValue> {
    let reader = folder.create_reader();
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                let _ = reject.call1(&JsValue::NULL, &error);
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(());
        }
        into.extend(batch.iter().map(JsCast::unchecked_into));
    }
}
