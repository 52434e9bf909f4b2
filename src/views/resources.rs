//! The table of any kind or topic, and of events.

use mustsee_api::{GetTable, GetTopics, Rows, TableFilter, TablePage};
use yew::prelude::*;

use super::ViewProps;
use crate::client::use_query;
use crate::route::Route;
use crate::widgets::{Scroller, choice, copy_buttons, rows_around, search_box, status, toggle};

const ROW_PIXELS: f64 = 22.0;
const WIDEST_COLUMN: usize = 56;
const WIDEST_BEFORE_MESSAGE: usize = 22;

#[component]
pub fn ResourcesView(props: &ViewProps) -> Html {
    let (route, bundle) = (&props.route, props.main.id);
    let is_events = route.view == "events";
    let filter = TableFilter {
        topic: [route.get("kind"), if is_events { "events" } else { "pods" }]
            .into_iter()
            .find(|kind| !kind.is_empty())
            .unwrap_or_default()
            .to_owned(),
        namespace: route.get("namespace").to_owned(),
        name: String::new(),
        text: route.get("text").to_owned(),
        selector: route.get("labels").to_owned(),
        unhealthy_only: route.has("unhealthy"),
        is_wide: route.has("wide"),
        sort: route.get("sort").to_owned(),
        range: route.range(),
    };
    let top = use_state_eq(|| 0);
    let (first, count) = rows_around(*top, ROW_PIXELS);
    let topics = use_query(Some(GetTopics { bundle }));

    let answer = use_query(Some(GetTable { bundle, filter: filter.clone(), first: first as usize, count }));
    let names: Vec<String> =
        topics.ready().iter().flat_map(|topics| topics.iter().map(|topic| topic.name.clone())).collect();
    let page = answer.ready();
    let on_top = Callback::from(move |row| top.set(row));
    html! {
        <section class="card fills">
            <div class="toolbar">
                <h1>{ page.map_or(filter.topic.clone(), |page| page.topic.clone()) }</h1>
                <span class="count" data-testid="count">
                    { page.map(|page| format!("{} of {}", page.matching, page.total)) }
                </span>
                <span class="spacer" />
                <span class="small toolbar">{ copy_buttons(&Rows::Matching(filter)) }</span>
            </div>
            <div class="toolbar">
                if !is_events { { choice(route, "kind", "pods", &names) } }
                { choice(route, "namespace", "All namespaces", page.map_or(&[], |page| &page.namespaces[..])) }
                { search_box(route, "text", "Filter") }
                if is_events {
                    { search_box(route, "from", "From (UTC)") }
                    { search_box(route, "to", "To (UTC)") }
                    { toggle(route, "unhealthy", "Warnings only") }
                } else {
                    { search_box(route, "labels", "Labels: a=b") }
                    { toggle(route, "unhealthy", "Unhealthy only") }
                    { toggle(route, "wide", "Wide") }
                }
            </div>
            { answer.show(|page| html! { <>{ histogram(route, page) }{ rows(route, page, on_top) }</> }) }
        </section>
    }
}

fn rows(route: &Route, page: &TablePage, on_top: Callback<u64>) -> Html {
    if page.matching == 0 {
        let why = match page.total {
            0 => "None were collected. That does not show that the cluster has none.".to_owned(),
            total => format!("Nothing matches. The input has {total} outside these filters."),
        };
        return html! { <p class="empty">{ why }</p> };
    }
    let linked = usize::from(page.table.columns[0] == "NAMESPACE");
    let last = page.widths.len() - 1;
    // A message needs the room more than the names before it.
    let widest = if page.table.columns[last] == "MESSAGE" { WIDEST_BEFORE_MESSAGE } else { WIDEST_COLUMN };
    let width = |(column, width): (usize, &usize)| {
        let width = (*width).min(widest) + if column == linked { 5 } else { 2 };
        if column == last { format!("minmax({width}ch,1fr)") } else { format!("{width}ch ") }
    };
    let style =
        format!("grid-template-columns:{}", page.widths.iter().enumerate().map(width).collect::<String>());
    let heading = |column: &String| {
        let (next, sign) = match route.get("sort") {
            sort if sort == column => (format!("-{column}"), " ▴"),
            sort if sort.strip_prefix('-') == Some(column) => (String::new(), " ▾"),
            _ => (column.clone(), ""),
        };
        html! { <a href={route.with("sort", next).to_string()} title="Sort">{ column }{ sign }</a> }
    };
    let header = html! {
        <div class="row heading" style={style.clone()}>{ for page.table.columns.iter().map(heading) }</div>
    };
    html! {
        <Scroller
            class="grid"
            name="rows"
            total={page.matching as u64}
            row_pixels={ROW_PIXELS}
            wanted=0
            drawn_from={page.first as u64}
            {on_top}
            {header}
        >
            for (index, row) in (page.first..).zip(&page.table.rows) {
                <div key={index} class="row" style={style.clone()}>
                    for (column, cell) in row.cells.iter().enumerate() {
                        if column == linked {
                            <a href={Route::target(&row.target).to_string()} title={cell.clone()}>
                                { status(row.health, cell) }
                            </a>
                        } else {
                            <span title={(cell.len() > 24).then(|| cell.clone())}>{ cell }</span>
                        }
                    }
                </div>
            }
        </Scroller>
    }
}

fn histogram(route: &Route, page: &TablePage) -> Html {
    let most = page.histogram.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let bar = |pair: &[(mustsee_api::Time, usize)]| {
        let [(from, count), (to, _)] = [pair[0], pair[1]];
        let label = format!("{count} from {}", from.readable());
        let href = route.with("from", from.whole_seconds()).with("to", to.whole_seconds()).to_string();
        html! {
            <a {href} title={label.clone()} aria-label={label} tabindex="-1">
                <span style={format!("height:{}%", (count * 100).div_ceil(most))} />
            </a>
        }
    };
    html! {
        if let [(first, _), .., (last, _)] = page.histogram[..] {
            <div class="histogram" data-testid="histogram">{ for page.histogram.windows(2).map(bar) }</div>
            <p class="legend">{ first.readable() }<span class="spacer" />{ last.readable() }</p>
        }
    }
}
