//! What became of the findings between two captures of one cluster.

use mustsee_api::{BundleId, FindingStatus, GetFindingChanges, Health, Role};
use yew::prelude::*;

use crate::case::Opened;
use crate::client::use_query;
use crate::route::{Route, View};
use crate::widgets::status;

#[derive(Properties, PartialEq)]
pub struct FindingChangesProps {
    pub before: Opened,
    pub after: BundleId,
}

#[component]
pub fn FindingChanges(FindingChangesProps { before, after }: &FindingChangesProps) -> Html {
    let answer = use_query(Some(GetFindingChanges { before: before.id, after: *after }));
    let since =
        before.overview.triage.cluster.captured_at.map_or_else(|| before.origin.name(), |at| at.readable());
    let list = answer.show(|changes| {
        html! {
            <ul class="plain finding-changes">
                for change in changes.iter() {
                    <li>{ status(health(change.status, change.role), change.status.label()) }<span>{ &change.title }</span></li>
                }
                if changes.is_empty() { <li class="muted">{ "Neither capture has a cause or a risk." }</li> }
            </ul>
        }
    });
    html! {
        <section class="card" data-testid="finding-changes">
            <h2>
                { format!("Since the capture of {since}") }
                <a class="count" href={Route::to(View::Compare).to_string()}>{ "What else changed" }</a>
            </h2>
            { list }
        </section>
    }
}

fn health(status: FindingStatus, role: Role) -> Health {
    match status {
        FindingStatus::Fixed => Health::Good,
        FindingStatus::Unknown => Health::Unknown,
        _ if role == Role::Risk => Health::Warning,
        _ => Health::Bad,
    }
}
