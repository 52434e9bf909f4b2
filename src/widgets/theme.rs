//! Light or dark: the system's choice, until the user makes another.

use gloo::utils::{document_element, window};
use yew::prelude::*;

#[component]
pub fn ThemeSwitch() -> Html {
    let onclick = |_| {
        let system = window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches());
        let is_dark = document_element().get_attribute("data-theme").map_or(system, |theme| theme == "dark");
        let _ = document_element().set_attribute("data-theme", if is_dark { "light" } else { "dark" });
    };
    html! { <button {onclick} aria-label="Switch between light and dark" title="Light or dark">{ "◐" }</button> }
}
