//! What kind of input this is, what it holds, and what it lacks.

use mustsee_api::{
    FolderEntry, GetContents, GetFolder, LISTED_FILES, LISTED_GATHER_ERRORS, Source, byte_size, count_of,
};
use yew::prelude::*;

use super::overview;
use super::props::ViewProps;
use crate::client::use_query;
use crate::route::Route;
use crate::route::params::bundle;
use crate::widgets::{evidence, search_box};

#[component]
pub fn BundleView(props: &ViewProps) -> Html {
    let summary = &props.main.overview;
    let answer = use_query(Some(GetContents { bundle: props.main.id }));
    answer.show(|contents| {
        html! {
            <>
                <section class="card" data-testid="contents">
                    <h1>{ props.main.origin.name() }<span class="tag">{ &summary.layout }</span></h1>
                    <p>
                        { format!("{} and {} were read.", count_of(summary.files, "file"), count_of(summary.objects, "object")) }
                    </p>
                    if !contents.lacking.is_empty() {
                        <p>
                            <strong>{ "Not collected: " }</strong>
                            { contents.lacking.join(", ") }
                            { ". The cluster may well have them." }
                        </p>
                    }
                </section>
                { overview::unreadable(&summary.triage) }
                if !contents.gather_errors.is_empty() {
                    <details class="card" open={summary.objects == 0}>
                        <summary>
                            { "The gather's own errors" }
                            <span class="count">{ contents.gather_errors.len() }</span>
                        </summary>
                        { evidence(&contents.gather_errors, false) }
                        if contents.gather_errors.len() > LISTED_GATHER_ERRORS { <p>{ "There may be more: open the log for all of them." }</p> }
                    </details>
                }
                <details
                    class="card"
                >
                    <summary>
                        { "Kinds collected" }
                        <span class="count">{ contents.kinds.len() }</span>
                    </summary>
                    <p class="toolbar">
                        for (kind, count) in &contents.kinds {
                            <a class="chip" href={Route::table(kind).to_string()}>
                                { kind }
                                <span class="muted">{ count }</span>
                            </a>
                        }
                    </p>
                </details>
                <Files ..props.clone() />
            </>
        }
    })
}

#[component]
fn Files(props: &ViewProps) -> Html {
    let (route, folder) = (&props.route, props.route.get(bundle::FOLDER));
    let answer = use_query(Some(GetFolder {
        bundle: props.main.id,
        path: folder.to_owned(),
        filter: route.get(bundle::TEXT).to_owned(),
    }));
    let entry = |entry: &FolderEntry| {
        let target = if entry.path.ends_with('/') {
            route.with(bundle::FOLDER, &entry.path)
        } else {
            Route::source(&Source::file(&entry.path))
        };
        let name = entry.path.strip_prefix(folder).unwrap_or(&entry.path);
        html! {
            <li>
                <a class="mono" href={target.to_string()}>{ name }</a>
                <span class="count">{ byte_size(entry.bytes) }</span>
            </li>
        }
    };
    html! {
        <section class="card">
            <div class="toolbar">
                <h2><a href={route.with(bundle::FOLDER, "").to_string()}>{ "Files" }</a></h2>
                for ((end, _), name) in folder.match_indices('/').zip(folder.split('/')) {
                    { "/" }
                    <a href={route.with(bundle::FOLDER, &folder[..=end]).to_string()}>
                        { mustsee_api::shorten(name, 40) }
                    </a>
                }
                <span class="spacer" />
                { search_box(route, bundle::TEXT, "Filter by path") }
            </div>
            { answer.show(|entries| html! {
                <ul class="plain" data-testid="files">
                    if route.has(bundle::TEXT) && entries.len() > LISTED_FILES {
                        <li class="notice">{ format!("More than {LISTED_FILES} files match, and only the first are listed. Narrow the filter.") }</li>
                    }
                    { for entries.iter().map(entry) }
                    if entries.is_empty() { <li>{ "No file here matches." }</li> }
                </ul>
            }) }
        </section>
    }
}
