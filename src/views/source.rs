//! A file of the bundle, opened at a cited line.

use mustsee_api::TextOf;
use yew::prelude::*;

use super::ViewProps;
use crate::widgets::LineViewer;

#[component]
pub fn SourceView(props: &ViewProps) -> Html {
    let path = props.route.get("path");
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    html! {
        <section class="card fills">
            <h1>{ name }if props.is_on_working_side() { <span class="tag">{ "working cluster" }</span> }</h1>
            <p class="muted mono">{ folder }</p>
            <LineViewer bundle={props.bundle()} text={TextOf::File(path.to_owned())} line={props.route.get("line").parse::<u64>().ok()} />
        </section>
    }
}
