//! The rows of the ranked list, and the table of changed fields.

use mustsee_api::{DiffPage, Difference, FieldChange, Health, PinTarget, Tier, count_of, side_labels};
use yew::prelude::*;

use super::hiding::{self, OF_FIELDS, OF_OBJECTS};
use crate::route::View;
use crate::route::params::{compare, pair};
use crate::views::props::ViewProps;
use crate::widgets::{PinButton, empty, status, subject_link};

const CHANGES_IN_ROW: usize = 2;
const FIELDS_IN_TABLE: usize = 12;
const LINKED_OTHERS: usize = 20;
const VALUE_CHARACTERS: usize = 48;

pub fn differences(props: &ViewProps, page: &DiffPage) -> Html {
    let total: usize = page.tiers.iter().map(|(_, count)| count).sum();
    let route = &props.route;
    let is_narrowed =
        [compare::KIND, compare::NAMESPACE, compare::TEXT].iter().any(|param| route.has(*param));
    let is_filtered = page.hidden > 0 || is_narrowed || route.has(compare::AREA) || route.has(compare::TIER);
    let nothing = match () {
        _ if page.matching > 0 => None,
        _ if is_filtered => Some("Nothing matches these filters.".to_owned()),
        _ if !page.diff.warnings.is_empty() => {
            Some("No difference was found, which proves little: see the warning above.".to_owned())
        }
        _ if total > 0 => Some(format!("Only what is expected differs: {}.", count_of(total, "object"))),
        _ => Some("Nothing differs among the objects that both inputs hold.".to_owned()),
    };
    html! {
        <>
            if let Some(nothing) = nothing { { empty(nothing) } }
            <ol class="differences" data-testid="differences">
                for difference in &page.diff.differences { { row(props, page, difference) } }
            </ol>
        </>
    }
}

fn row(props: &ViewProps, page: &DiffPage, difference: &Difference) -> Html {
    let Difference { subject, counterpart, change, tier, why, fields, also, .. } = difference;
    let health = match tier {
        Tier::Suspect => Health::Warning,
        Tier::Other | Tier::Expected => Health::Neutral,
    };
    // The list's own settings go along, for the way back.
    let mut pair =
        props.route.with(pair::WORKING, counterpart.as_ref().unwrap_or(subject)).with(pair::RIGHT, subject);
    pair.view = View::Pair;
    let is_same_cluster = page.diff.is_same_cluster;
    let more_fields = match fields.len() {
        count if count > FIELDS_IN_TABLE => format!(" Over {FIELDS_IN_TABLE} fields differ."),
        count if count > CHANGES_IN_ROW => format!(" {count} fields differ."),
        _ => String::new(),
    };
    html! {
        <li key={format!("{change} {subject:?}")}>
            <div class="head">
                <span class="tier">{ status(health, tier.word()) }</span>
                <span class="what">
                    <a class="subject" href={pair.to_string()}>{ difference.title(&page.clashing_kinds) }</a>
                    <span class="tag">{ change.label(is_same_cluster) }</span>
                    if !also.is_empty() { <span class="tag">{ format!("and {} more", also.len()) }</span> }
                </span>
                { hiding::button(props, OF_OBJECTS, subject.with_group()) }
            </div>
            { for fields.iter().take(CHANGES_IN_ROW).map(change_line) }
            <details>
                <summary class="why">{ why }{ more_fields }</summary>
                { field_table(&fields[..fields.len().min(FIELDS_IN_TABLE)], side_labels(is_same_cluster), Some(props)) }
                <p class="links">
                    <PinButton target={PinTarget::Difference(subject.clone())} />
                    <a href={pair.to_string()}>{ "All fields and YAML, side by side" }</a>
                    { for also.iter().take(LINKED_OTHERS).map(subject_link) }
                    if also.len() > LINKED_OTHERS { <span>{ format!("and {} more", also.len() - LINKED_OTHERS) }</span> }
                </p>
            </details>
        </li>
    }
}

fn change_line(field: &FieldChange) -> Html {
    let [working, broken] = field.brief(VALUE_CHARACTERS);
    html! { <p class="change mono">{ &field.path }{ ": " }<del>{ working }</del>{ " → " }<ins>{ broken }</ins></p> }
}

/// With `list`, each field can be hidden from the list.
pub fn field_table(fields: &[FieldChange], sides: [&'static str; 2], list: Option<&ViewProps>) -> Html {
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
                                if let Some(props) = list { { hiding::button(props, OF_FIELDS, field.path.clone()) } }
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
