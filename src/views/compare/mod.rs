//! The ranked differences from a working cluster.

mod list;
mod pair;

use mustsee_api::{Diff, DiffFilter, DiffPage, GetDifferences, Tier, count_of};
use yew::prelude::*;

pub use self::pair::PairView;
use super::ViewProps;
use crate::client::use_query;
use crate::route::Route;
use crate::session::{Action, Opened, Side};
use crate::widgets::{choice, open_button, search_box, source_link};

const PAGE_ROWS: usize = 40;
/// A link may ask for any number.
const MOST_ROWS: usize = 5000;
/// The settings that list what the user hid.
const HIDDEN_OBJECTS: &str = "hide";
const HIDDEN_FIELDS: &str = "hide-field";

#[component]
pub fn CompareView(props: &ViewProps) -> Html {
    let route = &props.route;
    let limit = route.get("rows").parse().unwrap_or(PAGE_ROWS).min(MOST_ROWS);
    let filter = DiffFilter {
        tier: Tier::ALL.iter().copied().find(|tier| tier.word() == route.get("tier")),
        kind: route.get("kind").to_owned(),
        namespace: route.get("namespace").to_owned(),
        text: route.get("text").to_owned(),
        hidden_objects: route.list(HIDDEN_OBJECTS),
        hidden_fields: route.list(HIDDEN_FIELDS),
    };
    let answer = use_query((!props.working.is_empty()).then(|| GetDifferences {
        sides: props.sides(),
        filter,
        limit,
    }));
    if props.working.is_empty() {
        return html! {
            <section class="card invitation">
                <h1>{ "Compare with a working cluster" }</h1>
                <p>
                    { "Open or drop the bundle of a cluster that works, or an earlier capture of this \
                       one. The same release and platform give the shortest list." }
                </p>
                { open_button(Side::Working, "Open a working cluster…", "primary") }
            </section>
        };
    }
    let diff = answer.ready().map(|page| &page.diff);
    let body = answer.show(|page| {
        html! {
            <>
                <section class="card">
                    { filters(route, page) }
                    { list::differences(route, page) }
                    if page.matching > MOST_ROWS && limit == MOST_ROWS {
                        <p class="empty">{ "Narrow the filters to see the rest." }</p>
                    } else if page.matching > limit {
                        <a class="more" href={route.with("rows", limit + 5 * PAGE_ROWS).to_string()}>
                            { format!("Show more ({} left)", page.matching - limit) }
                        </a>
                    }
                </section>
                { appendices(&page.diff) }
            </>
        }
    });
    html! { <>{ sides(props, diff) }{ body }</> }
}

fn sides(props: &ViewProps, diff: Option<&Diff>) -> Html {
    let labels = if diff.is_some_and(|diff| diff.is_same_cluster) {
        ["Before", "After"]
    } else {
        ["Working", "Broken"]
    };
    let describe = |opened: &Opened| {
        let cluster = &opened.overview.triage.cluster;
        let facts: Vec<String> = cluster.versions().into_iter().chain(cluster.platform.clone()).collect();
        html! {
            <>
                <strong>{ opened.origin.name() }</strong>
                { " " }
                <span class="muted">{ facts.join(", ") }</span>
            </>
        }
    };
    html! {
        <section class="card">
            <h1 class="unseen">{ "Compare" }</h1>
            <div class="sides" data-testid="sides">
                <div>
                    <h2>{ labels[0] }</h2>
                    for working in &props.working {
                        <p>
                            { describe(working) }
                            <button
                                class="quiet"
                                onclick={props.act.reform({ let id = working.id; move |_| Action::CloseWorking(id) })}
                            >
                                { "Remove" }
                            </button>
                        </p>
                    }
                </div>
                <div><h2>{ labels[1] }</h2><p>{ describe(&props.main) }</p></div>
                <div class="toolbar">
                    <button onclick={props.act.reform(|_| Action::Swap)}>{ "Swap sides" }</button>
                    { open_button(Side::Working, "Add working…", "") }
                </div>
            </div>
            for note in diff.iter().flat_map(|diff| &diff.notes) { <p class="muted">{ note }</p> }
        </section>
    }
}

fn filters(route: &Route, page: &DiffPage) -> Html {
    let tab = |tier: &str, label: String| {
        let href = route.with("tier", tier).with("rows", "").to_string();
        html! { <a {href} aria-current={(route.get("tier") == tier).then_some("true")}>{ label }</a> }
    };
    let undo = |key: &'static str| {
        let link = |item: String| {
            html! {
                <a class="chip" title="Show again" href={route.toggled_in(key, &item).to_string()}>
                    { item }
                    { " ✕" }
                </a>
            }
        };
        route.list(key).into_iter().map(link).collect::<Html>()
    };
    let hide_pattern = |event: Event| {
        let input: web_sys::HtmlInputElement = event.target_unchecked_into();
        Route::current().toggled_in(HIDDEN_FIELDS, input.value().trim()).push();
        input.set_value("");
    };
    html! {
        <>
            <div class="toolbar">
                <span class="tabs" data-testid="tiers">
                    { tab("", "Ranked".into()) }
                    for (tier, count) in &page.tiers { { tab(tier.word(), format!("{tier} {count}")) } }
                </span>
                { choice(route, "kind", "All kinds", &page.kinds) }
                { choice(route, "namespace", "All namespaces", &page.namespaces) }
                { search_box(route, "text", "Filter") }
                <input
                    placeholder="Hide fields: status.*"
                    aria-label="Hide fields that match a pattern"
                    onchange={hide_pattern}
                />
            </div>
            if route.has(HIDDEN_OBJECTS) || route.has(HIDDEN_FIELDS) {
                <p class="toolbar" data-testid="hidden">
                    { format!("{} hidden by", count_of(page.hidden, "difference")) }
                    { undo(HIDDEN_OBJECTS) }
                    { undo(HIDDEN_FIELDS) }
                </p>
            }
        </>
    }
}

fn appendices(diff: &Diff) -> Html {
    html! {
        <>
            <details class="card" data-testid="signals">
                <summary>
                    { "Events and log messages only on the broken side" }
                    <span class="count">{ diff.only_on_broken_side.len() }</span>
                </summary>
                <ul class="evidence">
                    for signal in &diff.only_on_broken_side {
                        <li>
                            <code>{ &signal.text }</code>
                            { format!("{} × in {} ", signal.count, signal.origin) }
                            { source_link(&signal.source, false) }
                        </li>
                    }
                </ul>
            </details>
            <details class="card" data-testid="not-comparable">
                <summary>
                    { "Not comparable" }
                    <span class="count">{ diff.not_comparable.len() }</span>
                </summary>
                <ul class="plain">
                    for gap in &diff.not_comparable {
                        <li><strong>{ &gap.scope }</strong>{ ": " }{ &gap.reason }</li>
                    }
                </ul>
            </details>
        </>
    }
}
