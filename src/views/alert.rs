//! One alert: what it means, what to check, and each place where it is active.

use mustsee_api::{AlertInstance, GetAlert};
use yew::prelude::*;

use super::props::ViewProps;
use crate::client::use_query;
use crate::route::params::alert;
use crate::widgets::{source_link, status, subject_link};

const MOST_INSTANCES: usize = 200;

#[component]
pub fn AlertView(props: &ViewProps) -> Html {
    let name = props.route.get(alert::NAME);
    let answer = use_query(Some(GetAlert { bundle: props.main.id, name: name.to_owned() }));
    answer.show(|page| {
        let more = page.instances.len().saturating_sub(MOST_INSTANCES);
        html! {
            <>
                <section class="card" data-testid="alert">
                    <h1>{ format!("Alert {name}") }</h1>
                    if let Some((meaning, check)) = &page.note {
                        <p>{ meaning }</p>
                        <p><strong>{ "What to check: " }</strong>{ check }</p>
                    }
                    if let Some(expression) = &page.expression {
                        <p><strong>{ "Expression: " }</strong><code>{ expression }</code></p>
                    }
                    // An address from a bundle is shown, and not linked: a click would tell its host of the bundle.
                    if let Some(runbook) = &page.runbook {
                        <p><strong>{ "Runbook: " }</strong><code>{ runbook }</code></p>
                    }
                </section>
                { for page.instances.iter().take(MOST_INSTANCES).map(instance) }
                if more > 0 { <p class="muted">{ format!("The Alerts view lists {more} more.") }</p> }
            </>
        }
    })
}

fn instance(instance: &AlertInstance) -> Html {
    let state = if instance.is_pending { "Pending" } else { "Firing" };
    let since =
        instance.since.map(|since| format!(", active since {}", since.readable())).unwrap_or_default();
    html! {
        <section class="card">
            <h2>{ status(instance.health, &format!("{state}{since}")) }</h2>
            if !instance.summary.is_empty() { <p>{ &instance.summary }</p> }
            if !instance.objects.is_empty() { <p class="links">{ for instance.objects.iter().map(subject_link) }</p> }
            <p class="links">
                for (key, value) in &instance.labels { <code>{ format!("{key}={value}") }</code> }
            </p>
            <p>{ source_link(&instance.source, false) }</p>
        </section>
    }
}
