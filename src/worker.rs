//! Keeps a worker running while one is needed, and tells it what to prepare and what to free.

use mustsee_api::{BundleId, Close, Prepare};
use yew::prelude::*;

use crate::client::Client;
use crate::links::{ADDRESSES, SNAPSHOT};
use crate::route::Route;
use crate::session::{Action, Session};

#[hook]
pub fn use_worker(session: &UseReducerHandle<Session>, route: &Route) {
    let dispatcher = session.dispatcher();
    let on_crash = Callback::from(move |reason| {
        // The view that was open may be what killed it.
        Route::to("overview").replace();
        dispatcher.dispatch(Action::WorkerDied(reason));
    });
    // After a crash, a new worker starts only when there is something to read: one that cannot start
    // at all must not be retried for ever. This runs before any child's request.
    // Starting one seals the page, so a link that may fetch goes without.
    let is_early = use_mut_ref(|| true).replace(false) && !route.has(ADDRESSES[0]);
    if (is_early || !session.queue.is_empty() || route.view == SNAPSHOT) && !Client::get().is_running() {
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
    use_effect_with(session.main.as_ref().map(|main| main.id).filter(|_| is_idle), |bundle| {
        let pending = bundle.map(|bundle| Client::get().ask(Prepare { bundle }, &[], |_| {}));
        move || drop(pending)
    });
}
