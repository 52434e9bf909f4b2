//! What kind of input this is, what it holds, and what it lacks.

use mustsee_api::{GetContents, Source, byte_size, count_of};
use yew::prelude::*;

use super::{ViewProps, overview};
use crate::client::use_query;
use crate::route::Route;
use crate::widgets::{evidence, search_box};

#[component]
pub fn BundleView(props: &ViewProps) -> Html {
    let summary = &props.main.overview;
    let answer =
        use_query(Some(GetContents { bundle: props.main.id, filter: props.route.get("text").to_owned() }));
    answer.show(|contents| {
        html! {
            <>
                <section class="card" data-testid="contents">
                    <h1>{ props.main.origin.name() }<span class="tag">{ &summary.layout }</span></h1>
                    <p>{ format!("{} and {} were read.", count_of(summary.files, "file"), count_of(summary.objects, "object")) }</p>
                    if !contents.lacking.is_empty() {
                        <p><strong>{ "Not collected: " }</strong>{ contents.lacking.join(", ") }{ ". The cluster may well have them." }</p>
                    }
                </section>
                { overview::unreadable(&summary.triage) }
                if !contents.gather_errors.is_empty() {
                    <details class="card" open={summary.objects == 0}>
                        <summary>{ "The gather's own errors" }<span class="count">{ contents.gather_errors.len() }</span></summary>
                        { evidence(&contents.gather_errors, false) }
                    </details>
                }
                <details class="card">
                    <summary>{ "Kinds collected" }<span class="count">{ contents.kinds.len() }</span></summary>
                    <p class="toolbar">for (kind, count) in &contents.kinds { <span class="chip">{ kind }<span class="muted">{ count }</span></span> }</p>
                </details>
                <section class="card">
                    <h2 class="toolbar">{ "Files" }<span class="count">{ format!("{} of {}", contents.files.len(), contents.matching_files) }</span></h2>
                    { search_box(&props.route, "text", "Filter by path") }
                    <ul class="plain" data-testid="files">
                        for (path, size) in &contents.files {
                            <li><a class="mono" href={Route::source(&Source::file(path)).to_string()}>{ path }</a><span class="count">{ byte_size(*size) }</span></li>
                        }
                    </ul>
                </section>
            </>
        }
    })
}
