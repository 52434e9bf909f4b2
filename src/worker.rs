//! Keeps a worker running while one is needed, and tells it what to prepare and what to free.

use mustsee_api::{BundleId, Close, JoinCaptures, Prepare};
use yew::prelude::*;

use crate::case::{Action, Session};
use crate::client::Client;
use crate::route::params::link;
use crate::route::{Route, View};

#[hook]
pub fn use_worker(session: &UseReducerHandle<Session>, route: &Route) {
    let dispatcher = session.dispatcher();
    let on_crash = Callback::from(move |reason| {
        // The view that was open may be what killed it.
        Route::to(View::Overview).replace();
        dispatcher.dispatch(Action::WorkerDied(reason));
    });
    // After a crash, a new worker starts only when there is something to read: one that cannot start
    // at all must not be retried for ever. This runs before any child's request.
    // Starting one seals the page, so a link that may fetch goes without.
    let is_early = use_mut_ref(|| true).replace(false) && !route.has(link::URL);
    if (is_early || !session.queue.is_empty() || route.view == View::Snapshot) && !Client::get().is_running()
    {
        Client::get().start(on_crash);
    }
    let is_idle = session.queue.is_empty();
    // This too must reach the worker before a view asks for the timeline.
    let captures: Vec<_> = session.case.captures.iter().map(|capture| capture.id).collect();
    let joined = use_mut_ref(Vec::<BundleId>::new);
    if is_idle
        && *joined.borrow() != captures
        && joined.replace(captures.clone()).len().max(captures.len()) > 1
    {
        Client::get().ask(JoinCaptures { bundles: captures.clone() }, &[], |_| {}).detach();
    }
    let (known, was_open) = (use_mut_ref(Vec::<BundleId>::new), use_mut_ref(|| false));
    let open: Vec<_> = session.case.inputs().map(|opened| opened.id).collect();
    let queued: Vec<_> = session.queue.iter().map(|opening| opening.id).collect();
    use_effect_with((open, queued), move |(open, queued)| {
        let live = [&open[..], queued].concat();
        for bundle in known.replace(live.clone()).into_iter().filter(|id| !live.contains(id)) {
            Client::get().ask(Close { bundle }, &[], |_| {}).detach();
        }
        // WASM memory never shrinks, so the last bundle takes its worker with it.
        if was_open.replace(!open.is_empty()) && live.is_empty() {
            Client::get().stop();
        }
    });
    // Comparing needs none of what is prepared, and would have to share the worker with it.
    let is_free = is_idle && route.view != View::Compare;
    use_effect_with(
        (session.case.main().map(|main| main.id).filter(|_| is_free), captures),
        |(bundle, _)| {
            let pending = bundle.map(|bundle| Client::get().ask(Prepare { bundle }, &[], |_| {}));
            move || drop(pending)
        },
    );
}
