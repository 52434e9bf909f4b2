//! Search of the whole bundle. Each answer is one step, and asks for the next.

use mustsee_api::{BundleId, Search, SearchPage, SearchQuery, Source, Unreadable, count_of};
use yew::prelude::*;

use super::ViewProps;
use crate::client::{Client, Pending, Reply};
use crate::route::Route;
use crate::widgets::{search_box, source_link, toggle};

/// The search rests after this many hits, until more are asked for.
const HITS_AT_A_TIME: usize = 500;
const SCOPES: [(&str, &str); 4] =
    [("namespace", "Namespace"), ("in", "Path holds"), ("from", "From (UTC)"), ("to", "To (UTC)")];

#[component]
pub fn SearchView(props: &ViewProps) -> Html {
    let route = &props.route;
    let query = SearchQuery {
        pattern: route.get("text").to_owned(),
        is_regex: route.has("regex"),
        ignores_case: !route.has("case"),
        namespace: route.get("namespace").to_owned(),
        path: route.get("in").to_owned(),
        range: route.range(),
    };
    html! {
        <section class="card">
            <h1 class="unseen">{ "Search" }</h1>
            <div class="toolbar query">
                { search_box(route, "text", "Search every file") }
                { toggle(route, "regex", "Regular expression") }
                { toggle(route, "case", "Match case") }
            </div>
            <div class="toolbar">
                for (key, label) in SCOPES {
                    { search_box(route, key, label) }
                }
            </div>
            <div>
                if !query.pattern.is_empty() { <Hits key={route.to_string()} bundle={props.main.id} {query} /> }
            </div>
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct HitProps {
    bundle: BundleId,
    query: SearchQuery,
}

#[derive(Default)]
struct Hits {
    hits: Vec<Source>,
    unreadable: Vec<Unreadable>,
    next: Option<(usize, u64)>,
    files: usize,
    limit: usize,
    failure: Option<String>,
    pending: Option<Pending>,
}

enum Step {
    GoOn,
    Stop,
    Done(Result<SearchPage, String>),
}

impl Component for Hits {
    type Message = Step;
    type Properties = HitProps;

    fn create(context: &Context<Self>) -> Hits {
        context.link().send_message(Step::GoOn);
        Hits { next: Some((0, 1)), ..Hits::default() }
    }

    fn update(&mut self, context: &Context<Self>, step: Step) -> bool {
        self.pending = None;
        match step {
            Step::GoOn => self.limit = self.hits.len() + HITS_AT_A_TIME,
            Step::Stop => self.limit = 0,
            Step::Done(Err(reason)) => (self.failure, self.next) = (Some(reason), None),
            Step::Done(Ok(page)) => {
                self.hits.extend(page.hits);
                self.unreadable.extend(page.unreadable);
                (self.next, self.files) = (page.next, page.files);
            }
        }
        if let Some(from) = self.next.filter(|_| self.hits.len() < self.limit) {
            let (HitProps { bundle, query }, link) = (context.props(), context.link().clone());
            self.pending = Some(Client::get().ask(
                Search { bundle: *bundle, query: query.clone(), from },
                &[],
                move |reply| {
                    if let Reply::Done(outcome) = reply {
                        link.send_message(Step::Done(outcome));
                    }
                },
            ));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let found = count_of(self.hits.len(), "hit");
        let state = match (self.next, &self.failure) {
            (_, Some(reason)) => reason.clone(),
            (None, _) => format!("{found} in the collected text files."),
            (Some((file, _)), _) => format!("{found} so far; at file {} of {}.", file + 1, self.files.max(1)),
        };
        html! {
            <>
                <p class="toolbar" role="status" data-file={self.next.map(|(file, _)| file.to_string())}>
                    { state }
                    if self.pending.is_some() {
                        <button onclick={context.link().callback(|_| Step::Stop)}>{ "Cancel" }</button>
                    } else if self.next.is_some() {
                        <button onclick={context.link().callback(|_| Step::GoOn)}>{ "Search on" }</button>
                    }
                </p>
                for part in &self.unreadable {
                    <p class="notice">
                        { format!("{} was not searched to its end: {}", part.path, part.reason) }
                    </p>
                }
                <div class="hits" data-testid="hits">
                    for file in self.hits.chunk_by(|a, b| a.path == b.path) {
                        <h2>
                            { source_link(&Source::file(&file[0].path), false) }
                            <span class="count">{ file.len() }</span>
                        </h2>
                        for hit in file {
                            <a class="hit" href={Route::source(hit).to_string()}>
                                <span class="muted">{ hit.line }{ ": " }</span>
                                { marked(hit.text.as_deref().unwrap_or_default(), &context.props().query) }
                            </a>
                        }
                    }
                </div>
            </>
        }
    }
}

/// Marks the first hit of plain text. Only the worker can run a regular expression.
fn marked(line: &str, query: &SearchQuery) -> Html {
    let start = line.to_ascii_lowercase().find(&query.pattern.to_ascii_lowercase());
    let Some(start) = start.filter(|_| !query.is_regex) else { return line.into() };
    let end = start + query.pattern.len();
    // A long line would push the hit out of sight.
    let from = line.floor_char_boundary(if start > 100 { start - 60 } else { 0 });
    html! {
        <>
            { (from > 0).then_some("…") }
            { &line[from..start] }
            <mark>{ &line[start..end] }</mark>
            { &line[end..] }
        </>
    }
}
