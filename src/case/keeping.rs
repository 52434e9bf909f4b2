//! Keeps a case's fingerprints and diagnoses up to date, and its names out of any other case.

use std::rc::Rc;

use mustsee_api::{GetFingerprint, UseSignatures};
use yew::prelude::*;

use super::{Action, Session};
use crate::client::{Client, Reply};
use crate::route::params::link;
use crate::route::{Route, View, history, view_states};

#[hook]
pub fn use_fingerprints(session: &UseReducerHandle<Session>) {
    let lacking =
        session.case.bundles().find(|opened| opened.fingerprint.is_none() && session.queue.is_empty());
    let dispatcher = session.dispatcher();
    use_effect_with(lacking.map(|opened| opened.id), move |bundle| {
        let pending = bundle.map(|bundle| {
            Client::get().ask(GetFingerprint { bundle }, &[], move |reply| {
                if let Reply::Done(Ok((fingerprint, secret))) = reply {
                    dispatcher.dispatch(Action::Fingerprinted(bundle, fingerprint, secret));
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
    let early = history::early_mark(session.case_number);
    let own = case.main().map(|main| main.fingerprint.clone().unwrap_or_else(|| early.clone()));
    let is_listed = |mark: &String| case.listed.iter().any(|listed| listed.fingerprint == *mark);
    let is_foreign = mark.as_ref().is_some_and(|mark| match case.main() {
        _ if history::is_early_mark(mark) => *mark != early,
        Some(_) => case.bundle_of(mark).is_none() && !is_listed(mark),
        None => session.closed.contains(mark),
    });
    let is_pending = case.bundles().any(|opened| opened.fingerprint.is_none());
    let may_mark = session.queue.is_empty() && !route.has(link::FOR) && route.view != View::Snapshot;
    // An early mark gives way to the fingerprint, which also holds after a reload.
    let is_outdated = mark != own && mark.is_none_or(|mark| mark == early);
    use_effect(move || match own {
        _ if is_foreign && !is_pending => history::clear(),
        Some(own) if may_mark && is_outdated => history::set_mark(&own),
        _ => {}
    });
    use_effect_with(session.case_number, |_| {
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
        let (texts, used) = (signatures.iter().map(|file| file.text.clone()).collect(), signatures.clone());
        let pending = stale.map(|bundle| {
            Client::get().ask(UseSignatures { bundle, texts }, &[], move |reply| {
                if let Reply::Done(outcome) = reply {
                    dispatcher.dispatch(Action::Diagnosed(bundle, used.clone(), outcome.map(Rc::new)));
                }
            })
        });
        move || drop(pending)
    });
}
