//! What goes into the report, comment or snapshot.

use mustsee_api::{Pin, PinTarget, Selection, TimeRange, Triage};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::route::Route;
use crate::session::Desk;
use crate::widgets::MaskingControls;

const MOST_DIFFERENCES: usize = 100;

pub fn draw(desk: &Desk, triage: &Triage) -> Html {
    let selection = &desk.selection;
    let on_note = edit(desk, |selection, event: InputEvent| {
        selection.note = event.target_unchecked_into::<HtmlTextAreaElement>().value()
    });
    let on_timeline =
        edit(desk, |selection, _| selection.timeline = selection.timeline.xor(Some(TimeRange::default())));
    let on_differences = edit(desk, |selection, event| {
        selection.differences = typed(&event).parse().unwrap_or(0).min(MOST_DIFFERENCES)
    });
    let range = selection.timeline.and_then(|range| range.from.zip(range.to));
    let findings = triage.findings.iter().enumerate().filter(|(_, finding)| finding.follows_from.is_none());
    html! {
        <section class="card choices">
            <h1>{ "Share" }</h1>
            <textarea
                rows="3"
                aria-label="Your note"
                placeholder="Your note"
                value={selection.note.clone()}
                oninput={on_note}
            />
            <h2>{ "Redaction" }<span class="count">{ "secrets are always removed" }</span></h2>
            <MaskingControls />
            <h2>{ "Pins" }</h2>
            if selection.pins.is_empty() {
                <p class="muted">
                    { "Pin an object, a line, a bar of the timeline or a difference to add it." }
                </p>
            }
            for (place, item) in selection.pins.iter().enumerate() {
                { pin(desk, place, item) }
            }
            <h2>{ "Include" }</h2>
            <label>
                <input type="checkbox" checked={selection.timeline.is_some()} onchange={on_timeline} />
                { "Timeline" }
                { range.map(|(from, to)| format!(", {} to {}", from.readable(), to.readable())) }
            </label>
            if !desk.sides.working.is_empty() {
                <label>
                    <input
                        type="number"
                        min="0"
                        max={MOST_DIFFERENCES.to_string()}
                        value={selection.differences.to_string()}
                        oninput={on_differences}
                    />
                    { "top differences" }
                </label>
            }
            for (index, finding) in findings {
                <label>
                    <input
                        type="checkbox"
                        checked={selection.findings.contains(&index)}
                        onchange={edit(desk, move |selection, _| switch(selection, index))}
                    />
                    <span>
                        <span class="muted">
                            { if finding.is_false_lead { "false lead" } else { finding.role.word() } }
                            { ": " }
                        </span>
                        { &finding.title }
                    </span>
                </label>
            }
        </section>
    }
}

fn pin(desk: &Desk, place: usize, pin: &Pin) -> Html {
    let (label, route) = match &pin.target {
        PinTarget::Object(subject) => (subject.to_string(), Route::object(subject)),
        PinTarget::Line(source) => {
            (source.to_string().rsplit('/').next().unwrap_or_default().to_owned(), Route::source(source))
        }
        PinTarget::Transition { lane, index } => {
            (lane.clone(), Route::to("timeline").with("lane", lane).with("bar", index))
        }
        PinTarget::Difference(subject) => {
            (format!("Difference: {subject}"), Route::to("compare").with("text", &subject.name))
        }
    };
    html! {
        <div class="toolbar" data-testid="pin">
            <a href={route.on_working_side(pin.is_working).to_string()}>{ &label }</a>
            <div class="toolbar whole">
                <input
                    class="grows"
                    aria-label={format!("Note on {label}")}
                    placeholder="Note"
                    value={pin.note.clone()}
                    oninput={edit(desk, move |selection, event| selection.pins[place].note = typed(&event))}
                />
                <button
                    class="quiet"
                    onclick={edit(desk, move |selection, _| drop(selection.pins.remove(place)))}
                >
                    { "Unpin" }
                </button>
            </div>
        </div>
    }
}

fn switch(selection: &mut Selection, finding: usize) {
    match selection.findings.binary_search(&finding) {
        Ok(place) => drop(selection.findings.remove(place)),
        Err(place) => selection.findings.insert(place, finding),
    }
}

fn edit<E: 'static>(desk: &Desk, change: impl Fn(&mut Selection, E) + 'static) -> Callback<E> {
    let desk = desk.clone();
    Callback::from(move |event| desk.select(|selection| change(selection, event)))
}

fn typed(event: &InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}
