//! Makes a link to the view in sight.

use mustsee_api::{CheckTyped, GetLinkSettings};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::base::web_address;
use super::{ADDRESSES, FINGERPRINTS, paths, use_base_url};
use crate::client::use_current_query;
use crate::route::params::{TYPED, pair, timeline};
use crate::route::{Route, View};
use crate::views::{ViewProps, with_hidden};
use crate::widgets::{CopyButton, DialogButton, suspects, text_preview, waiting};

#[component]
pub fn LinkButton(props: &ViewProps) -> Html {
    html! {
        <DialogButton label="Link…" title="Link to this view"><ViewLink ..props.clone() /></DialogButton>
    }
}

#[component]
fn ViewLink(props: &ViewProps) -> Html {
    let route =
        paths::portable(&with_hidden(&props.route, &props.case.work.hidden), &props.opened().overview.root);
    let working = props.working.first().filter(|_| shows_working(&route, !props.case.working.is_empty()));
    let (texts, words) =
        (TYPED.map(|param| route.get(param).to_owned()).into(), props.case.work.masking.words.clone());
    let (typed, is_current) = use_current_query(Some(CheckTyped { sides: props.sides(), texts, words }));
    let (settings, _) =
        use_current_query(Some(GetLinkSettings { sides: props.sides(), settings: route.values() }));
    let ((base, base_field), addresses) = (use_base_url(), [use_state(String::new), use_state(String::new)]);
    let field = |label: &'static str, address: &UseStateHandle<String>| {
        let setter = address.setter();
        let oninput =
            move |event: InputEvent| setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
        html! {
            <div class="toolbar">
                <label class="field">
                    { label }
                    <input type="url" placeholder="https://…" value={(**address).clone()} {oninput} />
                </label>
                if !address.is_empty() && web_address(address).is_none() {
                    <span class="muted">{ "It must be http or https, with no password." }</span>
                }
            </div>
        }
    };
    let link = settings.show(|settings| {
        let marks = [Some(&props.main), working].map(|opened| opened?.fingerprint.clone());
        let is_ready = marks[0].is_some() && marks[1].is_some() == working.is_some();
        let Some((texts, still_sensitive)) = typed.ready().filter(|_| is_ready).map(|checked| &**checked)
        else {
            return typed.show(|_| waiting(None));
        };
        let route = TYPED
            .into_iter()
            .zip(texts)
            .fold(route.with_values(settings), |route, (param, text)| route.with(param, text));
        let addresses = addresses.iter().map(|address| web_address(address).map(|url| url.href()));
        let added = FINGERPRINTS.into_iter().zip(marks).chain(ADDRESSES.into_iter().zip(addresses));
        let route = added.fold(route, |route, (key, value)| route.with(key, &value.unwrap_or_default()));
        let link = format!("{base}{route}");
        html! {
            <>
                <div class="short">{ text_preview(&link, true) }</div>
                { suspects(&props.context(), still_sensitive, &texts.join("\n")) }
                <p><CopyButton label="Copy link" text={link} disabled={!is_current} /></p>
            </>
        }
    });
    html! {
        <>
            <p>
                { "It holds this view's settings, with the real names in them, and a fingerprint of the \
                   bundle. Read it before you share it. " }
                { "Its reader needs the same bundle; for one who lacks it, use a snapshot link under Share." }
            </p>
            { link }
            { base_field }
            <details>
                <summary>{ "The bundle is on a web server" }</summary>
                <p class="muted">
                    { "Hosted mustsee then offers to fetch it. The server must allow that by CORS, with \
                       no login. Whoever has the link gets the whole bundle, unredacted." }
                </p>
                { field("Bundle's address", &addresses[0]) }
                if working.is_some() { { field("Working cluster's", &addresses[1]) } }
            </details>
        </>
    }
}

fn shows_working(route: &Route, has_working_cluster: bool) -> bool {
    route.is_on_working_side()
        || route.has(pair::WORKING)
        || route.view == View::Compare
        || (route.view == View::Timeline && has_working_cluster && !route.has(timeline::ALONE))
}
