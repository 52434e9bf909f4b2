//! Hands a diagnosis on: as a report, a case comment or a snapshot link.

mod choices;

use mustsee_api::{GetHandover, Handover};
use yew::prelude::*;

use super::ViewProps;
use crate::client::use_current_query;
use crate::links::{self, use_base_url};
use crate::route::Route;
use crate::session::Desk;
use crate::widgets::{CopyButton, redaction_notice, report_preview, save_button, text_preview};

/// Each form's name in the route, and its label.
const FORMS: [(&str, &str); 4] =
    [("", "Report"), ("text", "Case comment"), ("markdown", "Markdown"), ("link", "Snapshot link")];
/// Chat tools and web servers cut links that are longer.
const SAFE_LINK_CHARACTERS: usize = 8000;

#[component]
pub fn ShareView(props: &ViewProps) -> Html {
    let desk = use_context::<Desk>();
    let query = desk.clone().map(|Desk { sides, selection, masking, .. }| GetHandover {
        sides,
        selection: (*selection).clone(),
        masking,
    });
    let ((answer, is_current), (base, base_field)) = (use_current_query(query), use_base_url());
    let (form, disabled) = (props.route.get("as"), !is_current);
    let preview = answer.show(|handover| {
        let Handover { report, markdown, text, snapshot, redactions, .. } = &**handover;
        let comment = if form == "markdown" { markdown } else { text };
        let save = save_button("Save report", "mustsee-report.html", report, disabled);
        let (action, preview) = match form {
            "text" | "markdown" => (
                html! { <CopyButton label="Copy comment" text={comment.clone()} {disabled} /> },
                text_preview(comment, true),
            ),
            "link" => {
                let link = format!("{base}{}", Route::to(links::SNAPSHOT).with("s", snapshot));
                let preview = html! {
                    <>{ link_facts(&link, save) }{ base_field }{ report_preview(report) }</>
                };
                (html! { <CopyButton label="Copy link" text={link} {disabled} /> }, preview)
            }
            _ => (save, report_preview(report)),
        };
        html! {
            <>
                <div class="toolbar">
                    <span class="tabs">
                        for (name, label) in FORMS {
                            <a
                                href={props.route.with("as", name).to_string()}
                                aria-current={(name == form).then_some("true")}
                            >
                                { label }
                            </a>
                        }
                    </span>
                    <span class="spacer" />
                    { action }
                </div>
                { redaction_notice(redactions) }
                { preview }
            </>
        }
    });
    html! {
        <div class="sharing">
            { for desk.map(|desk| choices::draw(&desk, &props.main.overview.triage)) }
            <section class="card fills" aria-label="What will leave">{ preview }</section>
        </div>
    }
}

fn link_facts(link: &str, save_report: Html) -> Html {
    html! {
        <>
            <div class="toolbar">
                <input
                    class="grows mono"
                    readonly=true
                    aria-label="Link"
                    data-testid="link"
                    value={link.to_owned()}
                />
                <span data-testid="link-size">{ format!("{} characters", link.len()) }</span>
            </div>
            if link.len() > SAFE_LINK_CHARACTERS {
                <p class="notice bad toolbar" role="status">
                    { "Chat tools may cut a link of over 8,000 characters. Leave something out, or send the report." }
                    { save_report }
                </p>
            }
        </>
    }
}
