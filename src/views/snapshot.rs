//! A diagnosis that came in a link, with no bundle behind it.

use mustsee_api::ReadSnapshot;
use yew::prelude::*;

use crate::client::{Answer, use_query};
use crate::route::{Route, View};
use crate::widgets::{report_preview, save_button, status};

#[derive(Properties, PartialEq)]
pub struct SnapshotProps {
    pub snapshot: String,
    /// Told the value for `<body data-state>`.
    pub on_state: Callback<&'static str>,
}

#[component]
pub fn SnapshotView(props: &SnapshotProps) -> Html {
    let answer = use_query(Some(ReadSnapshot { snapshot: props.snapshot.clone() }));
    let state = match &*answer {
        Answer::Waiting(_) => "loading",
        Answer::Ready(_) => "ready",
        Answer::Failed(_) => "failed",
    };
    let on_state = props.on_state.clone();
    use_effect_with(state, move |state| on_state.emit(state));
    html! {
        <main class="view" tabindex="-1">
            <div class="notice busy toolbar" data-testid="snapshot">
                <h1>{ "Snapshot" }</h1>
                { "Its sender chose what it says, and no bundle is here to check it against." }
                <span class="spacer" />
                <a href={Route::to(View::Overview).to_string()}>{ "Leave the snapshot" }</a>
                { for answer.ready().map(|shown| save_button("Save report", "mustsee-report.html", &shown.report, false)) }
            </div>
            { answer.show(|shown| html! {
                <>
                    <p class="unseen" data-testid="verdict">{ status(shown.verdict.health(), &shown.headline) }</p>
                    { report_preview(&shown.report) }
                </>
            }) }
        </main>
    }
}
