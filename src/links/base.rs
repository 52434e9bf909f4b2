//! The address that stands before a link's fragment.

use gloo::utils::window;
use web_sys::{HtmlInputElement, Url};
use yew::prelude::*;

use crate::settings::Settings;

/// The address, which is empty where there is none to share, and the field in which the user sets one.
#[hook]
pub fn use_base_url() -> (String, Html) {
    let typed = use_state(|| Settings::load().base_url);
    // A `file:` address is a path on the sender's machine, and is never shared.
    let base = web_address(&typed).or_else(|| web_address(&window().location().href().ok()?));
    let base = base.map(|url| url.origin() + &url.pathname()).unwrap_or_default();
    let problem = match () {
        () if !typed.is_empty() && web_address(&typed).is_none() => {
            "That is no http or https address, so it is not used."
        }
        () if base.is_empty() => "Without one, the reader pastes the link into mustsee.",
        () => "",
    };
    let value = (*typed).clone();
    let oninput = move |event: InputEvent| {
        let base_url = event.target_unchecked_into::<HtmlInputElement>().value();
        typed.set(base_url.clone());
        Settings { base_url, ..Settings::load() }.save();
    };
    let field = html! {
        <div class="toolbar">
            <label class="field">
                { "Base URL" }
                <input type="url" placeholder="Where readers find mustsee" {value} {oninput} />
            </label>
            <span class="muted">{ problem }</span>
        </div>
    };
    (base, field)
}

/// An http or https address without a user or password.
pub fn web_address(text: &str) -> Option<Url> {
    Url::new(text.trim()).ok().filter(|url| {
        matches!(&*url.protocol(), "http:" | "https:")
            && url.username().is_empty()
            && url.password().is_empty()
    })
}
