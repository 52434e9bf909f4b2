//! The rows of the ranked list, and the table of changed fields.

use mustsee_api::{DiffPage, Difference, FieldChange, Health, PinTarget, Tier, count_of};
use yew::prelude::*;

use super::{HIDDEN_FIELDS, HIDDEN_OBJECTS};
use crate::route::Route;
use crate::widgets::{PinButton, status, subject_link, subject_name};

pub fn differences(route: &Route, page: &DiffPage) -> Html {
    let total: usize = page.tiers.iter().map(|(_, count)| count).sum();
    html! {
        <>
            if total == 0 {
                <p class="empty">{ "Nothing differs among the objects that both inputs hold." }</p>
            } else if page.matching == 0 {
                <p class="empty">
                    { format!("Nothing matches. {} outside this tier and these filters.", count_of(total, "difference")) }
                </p>
            }
            <ol class="differences" data-testid="differences">
                for difference in &page.diff.differences {
                    { row(route, difference, page.diff.is_same_cluster) }
                }
            </ol>
        </>
    }
}

fn row(route: &Route, difference: &Difference, is_same_cluster: bool) -> Html {
    let Difference { subject, counterpart, change, tier, why, fields, also } = difference;
    let health = match tier {
        Tier::Suspect => Health::Warning,
        Tier::Other | Tier::Expected => Health::Neutral,
    };
    let pair = Route::to("pair")
        .with_subject("working", counterpart.as_ref().unwrap_or(subject))
        .with_subject("right", subject);
    html! {
        <li key={format!("{change} {subject:?}")}>
            <div class="head">
                <span class="tier">{ status(health, tier.word()) }</span>
                <span class="what">
                    <a class="subject" href={pair.to_string()}>{ subject_name(subject) }</a>
                    <span class="tag">{ change.label(is_same_cluster) }</span>
                    if !also.is_empty() { <span class="tag">{ format!("and {} more", also.len()) }</span> }
                </span>
                <a href={route.toggled_in(HIDDEN_OBJECTS, &subject.to_string()).to_string()}>{ "Hide" }</a>
            </div>
            <details>
                <summary class="why">{ why }</summary>
                { field_table(fields, ["Working", "Broken"], Some(route)) }
                <p class="links">
                    <PinButton target={PinTarget::Difference(subject.clone())} />
                    <a href={pair.to_string()}>{ "All fields and YAML, side by side" }</a>
                    { for also.iter().take(20).map(subject_link) }
                </p>
            </details>
        </li>
    }
}

/// With a route, each field can be hidden from the list.
pub fn field_table(fields: &[FieldChange], sides: [&'static str; 2], route: Option<&Route>) -> Html {
    let value = |value: &Option<String>| match value {
        Some(value) => html! { <td class="wraps mono">{ value }</td> },
        None => html! { <td class="muted">{ "not set" }</td> },
    };
    html! {
        if !fields.is_empty() {
            <table class="fields" data-testid="fields">
                <thead>
                    <tr><th scope="col">{ "Field" }</th>for side in sides { <th scope="col">{ side }</th> }</tr>
                </thead>
                <tbody>
                    for field in fields {
                        <tr>
                            <td class="wraps">
                                <span class="mono">{ &field.path }</span>
                                if let Some(reason) = &field.expected { <span class="tag">{ reason }</span> }
                                if let Some(route) = route {
                                    { " " }
                                    <a href={route.toggled_in(HIDDEN_FIELDS, &field.path).to_string()}>
                                        { "Hide" }
                                    </a>
                                }
                            </td>
                            { value(&field.working) }
                            { value(&field.broken) }
                        </tr>
                    }
                </tbody>
            </table>
        }
    }
}
