//! Light or dark: the system's choice, until the user makes another.

use gloo::utils::{document_element, window};
use yew::prelude::*;

use crate::settings::Settings;

#[component]
pub fn ThemeSwitch() -> Html {
    use_memo((), |()| apply(&Settings::load().theme));
    let onclick = |_| {
        let system = window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches());
        let is_dark = document_element().get_attribute("data-theme").map_or(system, |theme| theme == "dark");
        let theme = if is_dark { "light" } else { "dark" };
        apply(theme);
        Settings { theme: theme.to_owned(), ..Settings::load() }.save();
    };
    html! {
        <button {onclick} aria-label="Switch between light and dark" title="Light or dark">{ "◐" }</button>
    }
}

fn apply(theme: &str) {
    if !theme.is_empty() {
        let _ = document_element().set_attribute("data-theme", theme);
    }
}
