//! What a case holds, and what it waits for.

use yew::prelude::*;

use super::contents::Case;
use super::opened::{Listed, Opened};
use super::signatures::Signatures;
use super::{Action, CaseFile};

/// Nothing for a case of one bundle.
pub fn case_bar(case: &Case, act: &Callback<Action>) -> Html {
    let Some(main) = case.main() else { return Html::default() };
    let capture = |opened: &Opened| {
        let (id, triage) = (opened.id, &opened.overview.triage);
        let time =
            triage.cluster.captured_at.map_or_else(|| opened.origin.name(), |at| at.format("%Y-%m-%d %H:%M"));
        html! {
            <button
                class={classes!("small", (id == main.id).then_some("primary"))}
                aria-pressed={(id == main.id).to_string()}
                title={opened.origin.name()}
                onclick={act.reform(move |_| Action::Switch(id))}
            >
                { format!("{time}, {}", triage.verdict) }
            </button>
        }
    };
    let (missing, id) = (case.missing(), main.id);
    let is_settled = case.bundles().all(|opened| opened.fingerprint.is_some());
    html! {
        if case.captures.len() > 1 || !main.attachments.is_empty() || !missing.is_empty() {
            <div class="case-bar toolbar" data-testid="case" role="region" aria-label="This case">
                if case.captures.len() > 1 {
                    <span class="muted">{ "Captures" }</span>
                    { for case.captures.iter().map(capture) }
                    <button class="quiet" onclick={act.reform(move |_| Action::Remove(id))}>{ "Remove this one" }</button>
                }
                if !main.attachments.is_empty() { <span class="muted">{ "Diagnosed with" }</span> }
                for (index, attachment) in main.attachments.iter().enumerate() {
                    <button class="chip" title="Take it out" onclick={act.reform(move |_| Action::Detach(index))}>
                        { format!("{} ✕", attachment.name()) }
                    </button>
                }
                if !missing.is_empty() && is_settled {
                    <span>{ format!("Not open yet: {}.", missing.join(", ")) }</span>
                    if let Some((listed, opened)) = case.missing_namesake() { { same_bundle_button(listed, opened, act) } }
                    <button class="quiet" onclick={act.reform(|_| Action::ForgetMissing)}>{ "Go on without" }</button>
                }
            </div>
        }
    }
}

/// Only the user can tell another bundle from the same one as another release read it.
fn same_bundle_button(listed: &Listed, opened: &Opened, act: &Callback<Action>) -> Html {
    let (old, new) = (listed.fingerprint.clone(), opened.fingerprint.clone().unwrap_or_default());
    html! {
        <button class="small" onclick={act.reform(move |_| Action::SameBundle(old.clone(), new.clone()))}>
            { format!("Use the open {}", opened.origin.name()) }
        </button>
    }
}

/// For saved work that waits while a bundle with another fingerprint is open.
pub fn unmatched_notice(waiting: &[CaseFile], main: &Opened, act: &Callback<Action>) -> Html {
    let unmatched = waiting.iter().rev().find_map(|file| Some((file, file.capture_like(main)?)));
    html! {
        if let Some((file, listed)) = unmatched.filter(|_| main.fingerprint.is_some()) {
            <div class="notice banner" role="status" data-testid="unmatched">
                <span>
                    { format!(
                        "The saved case is for {}, and does not match what is open. This is another bundle, or \
                         another release of mustsee read it differently.",
                        if file.is_from_disk { file.capture_names() } else { listed.name.clone() }
                    ) }
                </span>
                { same_bundle_button(listed, main, act) }
                <button onclick={act.reform(|_| Action::ForgetWaiting)}>{ "Forget" }</button>
            </div>
        }
    }
}

/// It names a bundle only if the user opened its case file: what a reload left may be another customer's.
pub fn waiting_notice(waiting: &[CaseFile], act: &Callback<Action>) -> Html {
    let says = |file: &CaseFile| {
        let work = file.summary().unwrap_or_else(|| "settings".to_owned());
        match file.is_from_disk {
            true => format!("The case file holds {work}. Open {} to go on.", file.capture_names()),
            false => {
                format!("This tab keeps {work} from before it was reloaded. Open the same bundle to go on.")
            }
        }
    };
    html! {
        if !waiting.is_empty() {
            <div class="notice banner" role="status" data-testid="waiting">
                <span>{ waiting.iter().map(says).collect::<Vec<_>>().join(" ") }</span>
                <button onclick={act.reform(|_| Action::ForgetWaiting)}>{ "Forget" }</button>
            </div>
        }
    }
}

pub fn signatures_badge(
    (index, signatures): (usize, &std::rc::Rc<Signatures>),
    act: &Callback<Action>,
) -> Html {
    html! {
        <button
            data-testid="signatures"
            title={format!("Stop using {}", signatures.name)}
            onclick={act.reform(move |_| Action::DropSignatures(index))}
        >
            { format!("{} ✕", signatures.name) }
        </button>
    }
}
