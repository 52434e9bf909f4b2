//! What the catalogue finds in all logs. The scan follows the verdict, and never changes it.

use mustsee_api::{BundleId, GetKnownErrors, GetNodeErrors, Health, KnownError, count_of};
use yew::prelude::*;

use crate::client::{Answer, use_query};
use crate::widgets::{evidence, status};

#[derive(Properties, PartialEq)]
pub struct KnownErrorsProps {
    pub bundle: BundleId,
    /// Only this node's journals and dmesg.
    #[prop_or_default]
    pub node: Option<String>,
}

#[component]
pub fn KnownErrors(props: &KnownErrorsProps) -> Html {
    let bundle = props.bundle;
    let of_all = use_query(props.node.is_none().then_some(GetKnownErrors { bundle }));
    let of_node = use_query(props.node.clone().map(|node| GetNodeErrors { bundle, node }));
    let (answer, logs, no_logs) = if props.node.is_some() {
        (of_node, "its collected journals", "The input holds no journal of this node")
    } else {
        (of_all, "the collected logs", "The input holds no logs")
    };
    let errors = answer.ready().map_or(&[][..], |scan| &scan.known_errors);
    let summary = match &*answer {
        Answer::Waiting(None) => format!("Scanning {logs} for known errors…"),
        Answer::Waiting(Some(progress)) => {
            format!("Scanning {logs} for known errors, {}%", progress.percent())
        }
        Answer::Failed(_) => return answer.failure(),
        Answer::Ready(scan) if scan.logs == 0 => {
            return html! {
                <p class="card muted" data-testid="known-errors">{ no_logs }{ " to scan for known errors." }</p>
            };
        }
        Answer::Ready(_) if errors.is_empty() => format!("No known error in {logs}"),
        Answer::Ready(_) => {
            format!("{} in {logs}, past or present", count_of(errors.len(), "known error"))
        }
    };
    html! {
        <details class="card" data-testid="known-errors" open={errors.iter().any(|error| error.is_own)}>
            <summary>{ summary }</summary>
            <p class="muted">{ "Healthy clusters log errors too, so these do not change the verdict." }</p>
            { for errors.iter().map(known_error) }
        </details>
    }
}

fn known_error(error: &KnownError) -> Html {
    let is_serious = error.is_own || (error.is_cause && !error.is_transient);
    let last = error.last_at.map(|at| format!(", last at {}", at.readable())).unwrap_or_default();
    html! {
        <details class="finding">
            <summary>
                { status(if is_serious { Health::Warning } else { Health::Neutral }, &error.title) }
                if error.is_own { <span class="tag">{ "your signature" }</span> }
                <span class="count">{ count_of(error.count, "line") }{ last }</span>
            </summary>
            <div class="columns">
                <div><p>{ &error.meaning }</p><p>{ &error.remedy }</p></div>
                <div>
                    { evidence(std::slice::from_ref(&error.latest), false) }
                    if error.logs.len() > 1 { <p class="muted">{ "Logged by " }{ error.log_names() }</p> }
                </div>
            </div>
        </details>
    }
}
