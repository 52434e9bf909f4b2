//! A file of the bundle, opened at a cited line.

use mustsee_api::{FindLines, TextOf};
use yew::prelude::*;

use super::ViewProps;
use crate::client::use_query;
use crate::widgets::{LineViewer, search_box};

#[component]
pub fn SourceView(props: &ViewProps) -> Html {
    let path = props.route.get("path");
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (route, text) = (&props.route, props.route.get("find").to_owned());
    let hits = use_query(route.has("find").then(|| FindLines {
        bundle: props.bundle(),
        path: path.to_owned(),
        text,
    }));
    let listed = hits.show(|hits| {
        html! {
            <ul class="plain hits" data-testid="hits">
                for hit in hits.iter() {
                    <li><a href={route.with("line", hit.line.unwrap_or(1)).to_string()}>{ hit.line }{ ": " }{ hit.text.clone() }</a></li>
                }
                if hits.is_empty() { <li>{ "No line of this file holds that text." }</li> }
            </ul>
        }
    });
    html! {
        <section class="card fills">
            <h1>{ name }if props.is_on_working_side() { <span class="tag">{ "working cluster" }</span> }</h1>
            <p class="muted mono">{ folder }</p>
            <div>{ search_box(route, "find", "Find in this file") }if route.has("find") { { listed } }</div>
            <LineViewer bundle={props.bundle()} text={TextOf::File(path.to_owned())} line={props.route.get("line").parse::<u64>().ok()} />
        </section>
    }
}
