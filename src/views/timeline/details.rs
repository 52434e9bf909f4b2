//! What stands behind the plot: one bar, the changes in a range, or the operators at a moment.

use std::rc::Rc;

use mustsee_api::{BundleId, GetChanges, GetInterval, GetOperatorsAt, Interval, Time, Zone, shorten};
use yew::prelude::*;

use crate::client::use_query;
use crate::route::Route;
use crate::widgets::{DataTable, empty, evidence, status};

#[derive(Properties, PartialEq)]
pub struct IntervalProps {
    pub query: GetInterval,
    pub zone: Rc<Zone>,
    pub is_working: bool,
    /// For a tooltip.
    pub is_brief: bool,
}

#[component]
pub fn IntervalDetails(props: &IntervalProps) -> Html {
    use_query(Some(props.query.clone())).show(|interval| {
        let until = if interval.end > interval.start {
            format!(", for {}", interval.end - interval.start)
        } else {
            String::new()
        };
        html! {
            <div data-testid="interval">
                <p>
                    <strong>{ status(interval.health, &interval.label) }</strong>
                    if props.is_working { <span class="tag">{ "working cluster, at its own time" }</span> }
                </p>
                <p class="muted">{ format!("{}{until}", clock(interval.start, &props.zone)) }</p>
                <p class="message-text">
                    { shorten(&words_of(interval, &props.zone), if props.is_brief { 280 } else { 4000 }) }
                </p>
                if !props.is_brief { { evidence(&interval.sources, props.is_working) } }
            </div>
        }
    })
}

#[derive(Properties, PartialEq)]
pub struct ChangesProps {
    pub query: GetChanges,
    pub zone: Rc<Zone>,
}

#[component]
pub fn ChangeTable(props: &ChangesProps) -> Html {
    let row = |(lane, interval): &(String, Interval)| {
        let state = status(interval.health, &interval.label);
        let message = words_of(interval, &props.zone);
        html! {
            <tr>
                <td>{ clock(interval.start, &props.zone) }</td>
                <td class="config" title={lane.clone()}>{ lane }</td>
                <td class="config">
                    if let Some(source) = interval.sources.first() {
                        <a href={Route::source(source).to_string()}>{ state }</a>
                    } else {
                        { state }
                    }
                </td>
                <td>
                    { (interval.end > interval.start).then(|| (interval.end - interval.start).to_string()) }
                </td>
                <td class="message" title={message.clone()}>{ message }</td>
            </tr>
        }
    };
    use_query(Some(props.query.clone())).show(|changes| {
        html! {
            <>
                <table data-testid="changes" aria-label="Changes">
                    <thead>
                        <tr>
                            for column in ["Time", "Lane", "Became", "For", "Message"] {
                                <th scope="col">{ column }</th>
                            }
                        </tr>
                    </thead>
                    <tbody>{ for changes.rows.iter().map(row) }</tbody>
                </table>
                if changes.total == 0 {
                    { empty("The bundle records no change in this range, in these lanes.") }
                } else if changes.total > changes.rows.len() {
                    { empty(format!("The first {} of {}. Narrow the range or the filter for the rest.", changes.rows.len(), changes.total)) }
                }
            </>
        }
    })
}

#[derive(Properties, PartialEq)]
pub struct MomentProps {
    pub bundle: BundleId,
    pub at: Time,
}

#[component]
pub fn OperatorsAt(&MomentProps { bundle, at }: &MomentProps) -> Html {
    use_query(Some(GetOperatorsAt { bundle, at }))
        .show(|table| html! { <DataTable name="operators" table={(**table).clone()} /> })
}

pub fn clock(time: Time, zone: &Zone) -> String {
    zone.format(time, if zone.is_utc() { "%Y-%m-%d %H:%M:%S UTC" } else { "%Y-%m-%d %H:%M:%S local" })
}

/// Its reason and message, after the time at which they were seen if that is not its start.
fn words_of(interval: &Interval, zone: &Zone) -> String {
    let words = format!("{} {}", interval.reason, interval.message).trim().to_owned();
    let seen =
        interval.message_at.filter(|_| !words.is_empty()).map(|at| format!("As of {}: ", clock(at, zone)));
    seen.unwrap_or_default() + &words
}
