//! Turns the built-in catalogue and packs into JSON, which a cold page reads many times faster than YAML.

#[path = "src/starting_words.rs"]
mod starting_words;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::starting_words::starting_words;

/// Only tests and the reference page read these, and they read the YAML.
const LEFT_OUT: [&str; 4] = ["sample", "near_miss", "samples", "upstream"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    for folder in ["catalogue", "packs"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let mut file: Value = serde_yaml::from_str(&fs::read_to_string(&path)?)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            for list in ["signatures", "kinds"] {
                let items = file.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
                items
                    .filter_map(Value::as_object_mut)
                    .for_each(|item| item.retain(|key, _| !LEFT_OUT.contains(&key.as_str())));
            }
            let signatures = file["signatures"].as_array().into_iter().flatten();
            let patterns = signatures.map(|signature| signature["pattern"].as_str().unwrap_or_default());
            file["starts"] = json!(patterns.map(starting_words).collect::<Vec<_>>());
            fs::create_dir_all(out.join(folder))?;
            fs::write(out.join(path.with_extension("json")), file.to_string())?;
        }
    }
    Ok(())
}
