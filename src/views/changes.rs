//! The configuration that changed before the trouble began.

use mustsee_api::{
    ChangeAction, ChangedValue, ConfigChange, ConfigChanges, GetConfigChanges, Health, Span, count_of,
    passes_filter, terms,
};
use yew::prelude::*;

use super::findings::prose;
use super::props::ViewProps;
use crate::client::use_query;
use crate::route::Route;
use crate::route::params::changes;
use crate::widgets::{empty, search_box, status, subject_link, toggle, use_long_query};

const WINDOWS: [(&str, &str); 5] = [
    ("", "Before the trouble"),
    ("1h", "Last hour"),
    ("1d", "Last day"),
    ("7d", "Last week"),
    ("50y", "All"),
];
const PAGE_ROWS: usize = 200;
const FIELDS_IN_ROW: usize = 3;
const MOST_FIELDS: usize = 200;

#[component]
pub fn ChangesView(props: &ViewProps) -> Html {
    let route = &props.route;
    let query = |with_audit| GetConfigChanges {
        bundle: props.main.id,
        since: Span::parse(route.get(changes::SINCE)),
        with_audit,
    };
    let quick = use_query(Some(query(false)));
    let (full, progress) =
        use_long_query((props.main.overview.audit_logs > 0).then(|| query(true)), "Read the audit logs");
    let has_onset = quick.ready().is_none_or(|list| list.onset.is_some());
    let current =
        Some(route.get(changes::SINCE)).filter(|since| has_onset || !since.is_empty()).unwrap_or("1h");
    html! {
        <section class="card config-changes">
            <div class="toolbar">
                <h1>{ "Changes" }</h1>
                <span class="tabs">
                    for (since, label) in WINDOWS.into_iter().skip(usize::from(!has_onset)) {
                        <a href={route.with(changes::SINCE, since).to_string()} aria-current={(since == current).then_some("true")}>{ label }</a>
                    }
                </span>
                { search_box(route, changes::TEXT, "Filter") }
                { toggle(route, changes::DELIBERATE, "Only by people and GitOps") }
            </div>
            { progress }
            { quick.show(|quick| list(route, full.as_ref().unwrap_or(quick))) }
        </section>
    }
}

fn list(route: &Route, list: &ConfigChanges) -> Html {
    let filter = terms(route.get(changes::TEXT));
    let passes = |change: &&ConfigChange| {
        let text = format!(
            "{} {} {} {} {}",
            change.subject,
            change.action,
            change.by,
            change.author,
            change.fields.join(" ")
        );
        (!route.has(changes::DELIBERATE) || change.author.is_deliberate()) && passes_filter(&filter, &text)
    };
    let (matching, limit): (Vec<_>, _) =
        (list.changes.iter().filter(passes).collect(), route.value(changes::ROWS).unwrap_or(PAGE_ROWS));
    let day = |change: &ConfigChange| change.at.format("%Y-%m-%d");
    html! {
        <>
            <p data-testid="changes-summary">{ list.sentence() }</p>
            if matching.is_empty() && !list.changes.is_empty() { { empty("No change matches these filters.") } }
            for changes in matching[..matching.len().min(limit)].chunk_by(|a, b| day(a) == day(b)) {
                <h2>{ day(changes[0]) }<span class="count">{ "UTC" }</span></h2>
                <ol class="differences" data-testid="config-changes">{ for changes.iter().map(|change| row(change)) }</ol>
            }
            if matching.len() > limit {
                <a class="more" href={route.with(changes::ROWS, &(limit + PAGE_ROWS)).to_string()}>{ format!("Show more ({} left)", matching.len() - limit) }</a>
            }
            for note in &list.notes { <p class="muted">{ prose(note) }</p> }
        </>
    }
}

fn row(change: &ConfigChange) -> Html {
    let bare = change
        .fields
        .iter()
        .filter(|_| change.values.is_empty())
        .map(|path| html! { <p class="change mono">{ path }</p> });
    let mut fields: Vec<Html> = change.values.iter().map(value).chain(bare).take(MOST_FIELDS).collect();
    let rest = fields.split_off(fields.len().min(FIELDS_IN_ROW));
    html! {
        <li>
            <div class="head">
                <time>{ change.at.format("%H:%M:%S") }</time>
                <span class="what">
                    { subject_link(&change.subject) }
                    { format!(" was {}", change.action) }
                    if change.by != "unknown" { { format!(" by {}", change.by) }<span class="tag">{ change.author.word() }</span> }
                    if change.is_related { { " " }{ status(Health::Warning, "related to the cause") } }
                </span>
                <a href={Route::source(&change.source).to_string()} title={change.source.to_string()}>{ "source" }</a>
            </div>
            if change.action == ChangeAction::Changed && change.fields.len() > 1 && change.values.iter().all(|value| !value.is_old_known) {
                <p class="why">{ "The input does not show which of these fields it changed." }</p>
            }
            { for fields }
            if !rest.is_empty() {
                <details>
                    <summary class="why">{ count_of(change.fields.len() - FIELDS_IN_ROW, "more field") }</summary>
                    { for rest }
                    if change.fields.len() > MOST_FIELDS { <p class="why">{ "The object's YAML has the rest." }</p> }
                </details>
            }
        </li>
    }
}

fn value(value: &ChangedValue) -> Html {
    html! {
        <p class="change mono">
            { &value.path }{ ": " }
            { match value.brief(60) {
                (Some(old), new) => html! { <><del>{ old }</del>{ " → " }<ins>{ new }</ins></> },
                (None, new) => new.into(),
            } }
        </p>
    }
}
