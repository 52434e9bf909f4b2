//! The only ways in which data leaves the page, each at the user's click.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub label: AttrValue,
    pub text: AttrValue,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let outcome = use_state(|| None);
    let onclick = {
        let (outcome, text) = (outcome.clone(), props.text.clone());
        move |_| {
            let (outcome, text) = (outcome.clone(), text.clone());
            yew::platform::spawn_local(async move {
                // A page served over plain http has no clipboard.
                let is_copied = window().is_secure_context()
                    && wasm_bindgen_futures::JsFuture::from(
                        window().navigator().clipboard().write_text(&text),
                    )
                    .await
                    .is_ok();
                outcome.set(Some(if is_copied {
                    "Copied"
                } else {
                    "The browser refused; select the text instead"
                }));
            });
        }
    };
    html! { <button {onclick}>{ outcome.unwrap_or(&props.label) }</button> }
}

/// Saves what a `data:` address holds.
pub fn download(name: &str, address: &str) {
    if let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        anchor.set_href(address);
        anchor.set_download(name);
        anchor.click();
    }
}
