//! The frame around every view: masthead, navigation, drop target and loading.

use gloo::utils::{body, document};
use mustsee_api::{BundleId, Close};
use yew::prelude::*;

use crate::client::Client;
use crate::route::{Route, use_route};
use crate::session::{Action, Opened, Origin, Session, Side};
use crate::views::{self, Landing, Loading, ViewProps};
use crate::widgets::{DropTarget, FileInputs, Palette, ThemeSwitch, focus, open_button, status};

#[component]
pub fn App() -> Html {
    let session = use_reducer(Session::default);
    let route = use_route();
    use_worker(&session);
    use_effect_with(session.state(), |state| drop(body().set_attribute("data-state", state)));
    use_effect_with(session.main.as_ref().map(|main| main.origin.name()), |name| {
        document().set_title(&name.as_ref().map_or("mustsee".into(), |name| format!("{name} · mustsee")));
    });

    // The link that had the focus is gone, and Tab should go on from the new view.
    use_effect_with((route.view.clone(), route.get("id").to_owned(), session.state()), |(view, ..)| {
        focus(if view == "search" { "main input" } else { "main.view" })
    });

    let act = Callback::from({
        let session = session.dispatcher();
        move |action| session.dispatch(action)
    });
    let on_files = act.reform(|(side, files)| Action::Open(side, Origin::Files(files, 0)));
    let content = match (session.queue.front(), &session.main) {
        (Some(opening), _) => html! { <Loading key={opening.id} opening={opening.clone()} act={&act} /> },
        (None, None) => html! { <Landing act={&act} /> },
        (None, Some(main)) => {
            let props = ViewProps {
                route: route.clone(),
                main: main.clone(),
                working: session.working.clone(),
                act: act.clone(),
            };
            html! { <>{ navigation(&route) }<main key={main.id} tabindex="-1" class={classes!("view", &route.view)}>{ views::draw(props) }</main>
            <Palette bundle={main.id} views={&views::NAVIGATION[..]} /></> }
        }
    };
    html! {
        <>
            <header class="masthead">
                <a class="brand" href={Route::to("overview").to_string()}>{ "mustsee" }</a>
                { for session.main.as_ref().map(identity) }
                <span class="spacer" />
                if session.main.is_some() {
                    { open_button(Side::Main, "Open…", "") }
                    <button onclick={act.reform(|_| Action::CloseAll)}>{ "Close" }</button>
                }
                <ThemeSwitch />
            </header>
            if let Some(failure) = session.failure.as_ref().filter(|_| session.queue.is_empty()) {
                <div class="notice bad banner" role="alert" data-testid="failure">
                    <span>{ &failure.message }</span>
                    <button onclick={act.reform(|_| Action::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
            <div class="workspace">{ content }</div>
            <FileInputs on_files={&on_files} />
            <DropTarget {on_files} has_main={session.main.is_some()} prefers_working={route.view == "compare"} />
        </>
    }
}

/// Keeps a worker running, and tells it to free the bundles that are no longer open.
#[hook]
fn use_worker(session: &UseReducerHandle<Session>) {
    let dispatcher = session.dispatcher();
    let on_crash = Callback::from(move |reason| {
        // The view that was open may be what killed it.
        Route::to("overview").replace();
        dispatcher.dispatch(Action::WorkerDied(reason));
    });
    // After a crash, a new worker starts only when there is something to read: one that cannot start
    // at all must not be retried for ever. This runs before any child's request.
    let is_first = use_mut_ref(|| true).replace(false);
    if (is_first || !session.queue.is_empty()) && !Client::get().is_running() {
        Client::get().start(on_crash);
    }
    let known = use_mut_ref(Vec::<BundleId>::new);
    let is_idle = session.queue.is_empty();
    use_effect_with(session.open_ids(), move |open| {
        // WASM memory never shrinks, so the last bundle takes its worker with it.
        if open.is_empty() && is_idle && !known.take().is_empty() {
            Client::get().stop();
        }
        for bundle in known.replace(open.clone()).into_iter().filter(|id| !open.contains(id)) {
            Client::get().ask(Close { bundle }, &[], |_| {}).detach();
        }
    });
}

fn identity(main: &Opened) -> Html {
    let triage = &main.overview.triage;
    let cluster = &triage.cluster;
    html! {
        <div class="identity" data-testid="identity">
            <strong title={main.origin.name()}>{ main.origin.name() }</strong>
            { status(triage.verdict.health(), triage.verdict.word()) }
            <span title={cluster.versions()}>{ cluster.versions() }</span>
            <span class="mono" title={cluster.id.clone()}>{ cluster.id.as_ref().map(|id| id.chars().take(8).collect::<String>()) }</span>
            <span>{ cluster.captured_at.map(|at| at.format("captured %Y-%m-%d %H:%M UTC")) }</span>
        </div>
    }
}

fn navigation(route: &Route) -> Html {
    html! {
        <nav class="sidebar" aria-label="Views">
            for (view, label) in views::NAVIGATION {
                <a href={Route::to(view).to_string()} aria-current={(route.view == view).then_some("page")}>{ label }</a>
            }
        <p class="hint">{ "Ctrl+K jumps" }<br />{ "? lists the keys" }</p>
        </nav>
    }
}
