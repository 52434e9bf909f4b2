//! Keeps a case over a reload, and keeps its names out of any other case.

use std::rc::Rc;

use gloo::utils::window;
use mustsee_api::{GetFingerprint, UseSignatures};
use yew::prelude::*;

use super::{Action, CaseFile, Session, Work};
use crate::client::{Client, Reply};
use crate::route::params::link;
use crate::route::{Route, View, history, view_states};

/// In `sessionStorage`, which goes with the tab. The key holds the format's version.
const KEY: &str = "mustsee.cases.v1";

/// The page's state, starting from what the tab kept.
#[hook]
pub fn use_storage() -> UseReducerHandle<Session> {
    let storage = || window().session_storage().ok().flatten();
    let session = use_reducer(|| {
        let kept = || serde_json::from_str(&storage()?.get_item(KEY).ok()??).ok();
        Session::with_waiting(kept().unwrap_or_default())
    });
    use_effect_with((session.case.clone(), session.waiting.clone()), move |(case, waiting)| {
        let has_work = case.main().is_some() && (case.work != Work::default() || case.signatures.is_some());
        let own = has_work.then(|| case.file());
        let files: Vec<&CaseFile> = own.iter().chain(waiting).collect();
        // Where the browser allows no storage, work lasts until the reload.
        let _ = storage().map(|storage| match files.is_empty() {
            true => storage.remove_item(KEY),
            false => storage.set_item(KEY, &serde_json::to_string(&files).unwrap_or_default()),
        });
    });
    session
}

#[hook]
pub fn use_fingerprints(session: &UseReducerHandle<Session>) {
    let lacking =
        session.case.bundles().find(|opened| opened.fingerprint.is_none() && session.queue.is_empty());
    let dispatcher = session.dispatcher();
    use_effect_with(lacking.map(|opened| opened.id), move |bundle| {
        let pending = bundle.map(|bundle| {
            Client::get().ask(GetFingerprint { bundle }, &[], move |reply| {
                if let Reply::Done(Ok(fingerprint)) = reply {
                    dispatcher.dispatch(Action::Fingerprinted(bundle, fingerprint));
                }
            })
        });
        move || drop(pending)
    });
}

/// The route, unless it was made in another case. `None` while that is not yet known.
#[hook]
pub fn use_own_route(session: &Session, route: Route) -> Option<Route> {
    let (case, mark) = (&session.case, history::mark());
    let own = case.main().and_then(|main| main.fingerprint.clone());
    let is_listed = |mark: &String| case.listed.iter().any(|listed| listed.fingerprint == *mark);
    let is_foreign = mark.as_ref().is_some_and(|mark| match case.main() {
        Some(_) => case.bundle_of(mark).is_none() && !is_listed(mark),
        None => session.closed.contains(mark),
    });
    let is_pending = case.bundles().any(|opened| opened.fingerprint.is_none());
    let may_mark = session.queue.is_empty() && !route.has(link::FOR) && route.view != View::Snapshot;
    use_effect(move || match own {
        _ if is_foreign && !is_pending => history::clear(),
        Some(own) if may_mark && mark.is_none() => history::set_mark(&own),
        _ => {}
    });
    use_effect_with(session.closed.len(), |_| {
        view_states::forget();
        crate::views::forget_hits();
    });
    match () {
        _ if is_foreign && is_pending => None,
        _ if is_foreign => Some(Route::to(View::Overview)),
        _ => Some(route),
    }
}

/// Diagnoses a capture again whenever it was last diagnosed with other signatures.
#[hook]
pub fn use_signatures(session: &UseReducerHandle<Session>) {
    let (stale, dispatcher) =
        (session.stale_bundle().filter(|_| session.queue.is_empty()), session.dispatcher());
    use_effect_with((stale, session.case.signatures.clone()), move |(stale, signatures)| {
        let (text, used) = (signatures.as_ref().map(|file| file.text.clone()), signatures.clone());
        let pending = stale.map(|bundle| {
            Client::get().ask(UseSignatures { bundle, text }, &[], move |reply| {
                if let Reply::Done(outcome) = reply {
                    dispatcher.dispatch(Action::Diagnosed(bundle, used.clone(), outcome.map(Rc::new)));
                }
            })
        });
        move || drop(pending)
    });
}
