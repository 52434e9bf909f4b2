//! Checks the open bundles against a view link's fingerprints, then goes to its place.

use mustsee_api::GetFingerprint;
use yew::prelude::*;

use super::{FINGERPRINTS, paths};
use crate::client::use_query;
use crate::route::Route;
use crate::session::{Action, Side};
use crate::views::ViewProps;
use crate::widgets::open_button;

#[derive(Properties, PartialEq)]
pub struct ArrivalProps {
    pub view: ViewProps,
    /// Given the link when a bundle is not its own, so that it can be tried with the next.
    pub on_mismatch: Callback<Route>,
}

#[component]
pub fn Arrival(ArrivalProps { view, on_mismatch }: &ArrivalProps) -> Html {
    let [for_main, for_working] = FINGERPRINTS;
    let route = &view.route;
    let mark = use_query(Some(GetFingerprint { bundle: view.main.id }));
    let working_mark = use_query(view.first_working().map(|bundle| GetFingerprint { bundle }));
    let matches = [(&mark, for_main), (&working_mark, for_working)].map(|(mark, key)| {
        if route.has(key) { mark.ready().map(|mark| **mark == route.get(key)) } else { Some(true) }
    });
    use_effect_with((matches, route.clone()), {
        let (view, on_mismatch) = (view.clone(), on_mismatch.clone());
        move |(matches, route)| {
            let [Some(is_same), Some(is_same_working)] = *matches else { return };
            if !is_same || !is_same_working {
                let which = if is_same { "working cluster" } else { "bundle" };
                view.act.emit(Action::Warn(format!(
                    "This link was made for a different {which}, so it may not show what its sender saw. \
                     Open the right one to try again."
                )));
                on_mismatch.emit(route.clone());
            }
            paths::resolved(route, &view.opened().overview.root).without(&FINGERPRINTS).replace();
        }
    });
    html! {
        <main class="landing">
            if route.has(for_working) && view.working.is_empty() {
                <div class="panel">
                    <h1>{ "This link also needs a working cluster" }</h1>
                    <p class="lead">{ "Its sender was comparing two bundles. Drop the working one." }</p>
                    <p class="actions">
                        { open_button(Side::Working, "Choose the working cluster…", "primary") }
                        <button onclick={move |_| Route::current().without(&[for_working]).replace()}>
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
