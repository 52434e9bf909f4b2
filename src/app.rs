//! The frame around every view: masthead, navigation, drop target and loading.

use gloo::utils::{body, document};
use yew::prelude::*;

use crate::case::{
    self, Action, CaseContext, Opened, Origin, Paste, Purpose, Questions, SaveCase, Session, use_signatures,
};
use crate::links::{Arrival, Hosted, LinkButton, Mismatch, without_addresses};
use crate::route::params::link;
use crate::route::params::snapshot;
use crate::route::{Route, View, history, use_route};
use crate::views::{self, Landing, Loading, SnapshotView, ViewProps};
use crate::widgets::{
    DialogButton, DropTarget, FileInputs, Intake, Palette, Sidebar, ThemeSwitch, focus, open_button, status,
};
use crate::worker::use_worker;

/// More files than this are a folder, and no bundle with a case file or signatures beside it.
const MOST_SORTED_FILES: usize = 20;

#[component]
pub fn App() -> Html {
    let (session, route) = (case::use_stored_session(), use_route());
    let own_route = case::use_own_route(&session, route);
    let (is_route_known, route) =
        (own_route.is_some(), own_route.unwrap_or_else(|| Route::to(View::Overview)));
    let (snapshot_state, unmatched_link) = (use_state_eq(|| "loading"), use_mut_ref(|| None));
    let case = &session.case;
    case::use_fingerprints(&session);
    use_worker(&session, &route);
    use_signatures(&session);
    let state = match route.view {
        View::Snapshot => *snapshot_state,
        View::Newer => "failed",
        _ if !is_route_known => "loading",
        _ => session.state(),
    };
    use_effect_with(state, |state| drop(body().set_attribute("data-state", state)));
    use_effect_with(case.main().map(|main| main.origin.name()), |name| {
        document().set_title(&name.as_ref().map_or("mustsee".into(), |name| format!("{name} · mustsee")));
    });

    // The link that had the focus is gone, and Tab should go on from the new view.
    use_effect_with((route.view, route.page(), state), |(view, ..)| {
        focus(if *view == View::Search { "main input" } else { "main.view" })
    });

    let act = Callback::from({
        let session = session.dispatcher();
        move |action| session.dispatch(action)
    });
    let awaits_working = route.has(link::AGAINST) && case.main().is_some() && case.working.is_empty();
    // While its warning stands, the next bundle is the link's second try.
    let is_retrying = session.failure.is_some();
    let on_origin = Callback::from({
        let (unmatched_link, act) = (unmatched_link.clone(), act.clone());
        move |(intake, origin): (Intake, Origin)| {
            let retry: Option<Mismatch> = unmatched_link.take().filter(|_| is_retrying);
            let route = route_for_files(retry.as_ref().map(|retry| retry.link.clone()));
            retry.iter().filter_map(|retry| retry.working).for_each(|wrong| act.emit(Action::Remove(wrong)));
            act.emit(match (intake, retry) {
                (_, Some(Mismatch { working: Some(_), .. })) | (Intake::Compare, _) => {
                    Action::Open(Purpose::Compare, origin)
                }
                (Intake::Open, _) | (_, Some(_)) => Action::Replace(origin),
                (Intake::Ask, None) if awaits_working => Action::Open(Purpose::Compare, origin),
                (Intake::Ask, None) => Action::Offer(origin),
            });
            if route != Route::current() {
                route.replace();
            }
        }
    });
    let on_files = Callback::from({
        let (on_origin, act) = (on_origin.clone(), act.clone());
        move |(intake, files): (Intake, Vec<web_sys::File>)| {
            let (on_origin, act) = (on_origin.clone(), act.clone());
            if !(2..=MOST_SORTED_FILES).contains(&files.len()) {
                return on_origin.emit((intake, Origin::Files(files, 0)));
            }
            yew::platform::spawn_local(async move {
                let (own, rest) = case::own_files_apart(files).await;
                if !rest.is_empty() {
                    on_origin.emit((intake, Origin::Files(rest, 0)));
                }
                own.into_iter().for_each(|file| act.emit(Action::Queue(Origin::Files(vec![file], 0))));
            })
        }
    });
    let on_paste = on_origin.reform(|text: String| {
        (Intake::Ask, Origin::Paste(Paste { name: "pasted.txt".to_owned(), text: text.into() }))
    });
    let view = case.main().cloned().map(|main| ViewProps {
        route: route.clone(),
        main,
        working: case.compared(),
        case: case.clone(),
        act: act.clone(),
    });
    let is_awaited = route.has(link::FOR);
    let mut link_button = Html::default();
    let content = match (session.queue.front(), view) {
        (Some(opening), _) => html! { <Loading key={opening.id} opening={opening.clone()} act={&act} /> },
        _ if !is_route_known => Html::default(),
        _ if route.view == View::Newer => newer_link(),
        _ if route.view == View::Snapshot => html! {
            <SnapshotView snapshot={route.get(snapshot::PACKED).to_owned()} on_state={move |state| snapshot_state.set(state)} />
        },
        _ if route.has(link::URL) => html! {
            <Hosted key={route.to_string()} route={route.clone()} has_bundle={case.main().is_some()} act={&act} />
        },
        (None, None) => html! { <Landing act={&act} {is_awaited} records={session.records.clone()} /> },
        (None, Some(view)) if is_awaited => html! {
            <Arrival {view} on_mismatch={move |link| drop(unmatched_link.replace(Some(link)))} />
        },
        (None, Some(view)) => {
            link_button = html! { <LinkButton ..view.clone() /> };
            workspace(view)
        }
    };
    let is_idle = session.queue.is_empty();
    html! {
        <>
            { masthead(&session, link_button, &act) }
            if let Some(failure) = session.failure.as_ref().filter(|_| is_idle) {
                <div class="notice bad banner" role="alert" data-testid="failure">
                    <span>{ &failure.message }</span>
                    <button onclick={act.reform(|_| Action::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
            if is_idle && case.main().is_none() { { case::waiting_notice(&session.waiting, &act) } }
            if let Some(main) = case.main().filter(|_| is_idle) {
                { case::unmatched_notice(&session.waiting, main, &act) }
            }
            if let Some(notice) = session.notice.as_ref().filter(|_| is_idle) {
                <div class="notice banner" role="status" data-testid="notice">
                    <span>{ notice }</span>
                    <button onclick={act.reform(|_| Action::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
            if is_idle { { case::case_bar(case, &act) } }
            <div class="workspace">{ content }</div>
            <FileInputs on_files={&on_files} />
            <DropTarget {on_files} {on_paste} />
            <Questions case={case} act={&act} question={session.question.clone()} />
            <div id="dialogs" />
        </>
    }
}

fn masthead(session: &Session, link_button: Html, act: &Callback<Action>) -> Html {
    let (case, will_ask) = (&session.case, session.case.has_unsaved_work());
    let close = act.reform(move |_| {
        if !will_ask {
            history::clear();
        }
        Action::Close
    });
    html! {
        <header class="masthead">
            <a class="brand" href={Route::to(View::Overview).to_string()}>{ "mustsee" }</a>
            { for case.main().map(identity) }
            <span class="spacer" />
            { for case.signatures.iter().enumerate().map(|own| case::signatures_badge(own, act)) }
            { link_button }
            if case.main().is_some() {
                { open_button(Intake::Ask, "Open…", "") }
                <DialogButton label="Save case…" title="Save this case" dialog_class="question"><SaveCase {case} {act} /></DialogButton>
                <button onclick={close}>{ "Close" }</button>
            }
            <ThemeSwitch/>
        </header>
    }
}

fn workspace(view: ViewProps) -> Html {
    let (bundle, is_timeline) = (view.main.id, view.route.view == View::Timeline);
    html! {
        <ContextProvider<CaseContext> context={view.context()}>
            <Sidebar key={format!("sidebar {bundle}")} {bundle} route={view.route.clone()} pins={view.case.work.pins.len()} />
            <main key={bundle} tabindex="-1" class={classes!("view", is_timeline.then_some("timeline"))}>
                { views::draw(view) }
            </main>
            <Palette {bundle} />
        </ContextProvider<CaseContext>>
    }
}

/// Where newly opened files are shown: at the link that waits for them, and never behind another link's screen.
fn route_for_files(unmatched_link: Option<Route>) -> Route {
    match unmatched_link.unwrap_or_else(Route::current) {
        route if route.view == View::Snapshot || route.view == View::Newer => Route::to(View::Overview),
        route => without_addresses(&route),
    }
}

fn newer_link() -> Html {
    html! {
        <main class="landing">
            <div class="panel loading" role="alert">
                <h1>{ "This link needs a newer mustsee" }</h1>
                <p class="lead">
                    { "It was made by a later release, in a format that this one cannot read." }
                </p>
                <p><a href={Route::to(View::Overview).to_string()}>{ "Go on without it" }</a></p>
            </div>
        </main>
    }
}

fn identity(main: &Opened) -> Html {
    let triage = &main.overview.triage;
    let cluster = &triage.cluster;
    html! {
        <div class="identity" data-testid="identity">
            <strong title={main.origin.name()}>{ main.origin.name() }</strong>
            { status(triage.verdict.health(), triage.verdict.word()) }
            <span class="versions" title={cluster.versions()}>{ cluster.versions() }</span>
            <span>{ cluster.captured_at.map(|at| at.format("captured %Y-%m-%d %H:%M UTC")) }</span>
        </div>
    }
}
