//! Checks the open bundles against a view link's fingerprints, then goes to its place.

use yew::prelude::*;

use super::{FINGERPRINTS, paths};
use crate::case::Action;
use crate::route::Route;
use crate::views::ViewProps;
use crate::widgets::{Intake, open_button};

#[derive(Properties, PartialEq)]
pub struct ArrivalProps {
    pub view: ViewProps,
    /// Given the link when a bundle is not its own, so that it can be tried with the next.
    pub on_mismatch: Callback<Mismatch>,
}

pub struct Mismatch {
    pub link: Route,
    /// The working cluster that is the wrong one, if the bundle under study is right.
    pub working: Option<mustsee_api::BundleId>,
}

#[component]
pub fn Arrival(ArrivalProps { view, on_mismatch }: &ArrivalProps) -> Html {
    let [for_main, for_working] = FINGERPRINTS;
    let route = &view.route;
    let marks = [Some(&view.main), view.working.first()].map(|opened| opened?.fingerprint.as_ref());
    let matches = [(marks[0], for_main), (marks[1], for_working)]
        .map(|(mark, key)| if route.has(key) { mark.map(|mark| mark == route.get(key)) } else { Some(true) });
    // The link may be for another of the case's captures.
    let other =
        view.case.captures.iter().find(|capture| capture.fingerprint.as_deref() == Some(route.get(for_main)));
    let other = other.map(|capture| capture.id).filter(|id| *id != view.main.id);
    use_effect_with((matches, other, route.clone()), {
        let (view, on_mismatch) = (view.clone(), on_mismatch.clone());
        move |(matches, other, route)| {
            if let Some(other) = *other {
                return view.act.emit(Action::Switch(other));
            }
            let [Some(is_same), Some(is_same_working)] = *matches else { return };
            if !is_same || !is_same_working {
                let which = if is_same { "working cluster" } else { "bundle" };
                view.act.emit(Action::Warn(format!(
                    "This link was made for a different {which}, or by a release of mustsee that read it \
                     differently. It may not show what its sender saw. Open the right one to try again."
                )));
                on_mismatch.emit(Mismatch {
                    link: route.clone(),
                    working: view.first_working().filter(|_| is_same),
                });
            }
            paths::resolved(route, &view.opened().overview.root)
                .without(for_main)
                .without(for_working)
                .replace();
        }
    });
    html! {
        <main class="landing">
            if route.has(for_working) && view.working.is_empty() {
                <div class="panel">
                    <h1>{ "This link also needs a working cluster" }</h1>
                    <p class="lead">{ "Its sender was comparing two bundles. Drop the working one." }</p>
                    <p class="actions">
                        { open_button(Intake::Compare, "Choose the working cluster…", "primary") }
                        <button onclick={move |_| Route::current().without(for_working).replace()}>
                            { "Go on without it" }
                        </button>
                    </p>
                </div>
            } else {
                <p class="waiting" role="status">{ "Checking the link…" }</p>
            }
        </main>
    }
}
