//! The little that the page remembers between visits. Nothing in it comes from a bundle.

use gloo::utils::window;
use serde::{Deserialize, Serialize};

/// The key holds the format's version.
const KEY: &str = "mustsee.settings.v1";

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `light` or `dark`; empty for the system's choice.
    pub theme: String,
    /// Where the readers of a link find mustsee.
    pub base_url: String,
}

impl Settings {
    pub fn load() -> Settings {
        let stored = || serde_json::from_str(&window().local_storage().ok()??.get_item(KEY).ok()??).ok();
        stored().unwrap_or_default()
    }

    /// Where the browser allows no storage, nothing is remembered.
    pub fn save(&self) {
        if let (Ok(Some(storage)), Ok(json)) = (window().local_storage(), serde_json::to_string(self)) {
            let _ = storage.set_item(KEY, &json);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_settings_open() {
        let settings: Settings = serde_json::from_str(r#"{"theme":"dark","base_url":"https://h/"}"#).unwrap();
        assert_eq!(settings, Settings { theme: "dark".into(), base_url: "https://h/".into() });
    }
}
