//! What the user takes out of the comparison. It belongs to the case, and only a link carries it in its address.

use std::collections::BTreeSet;

use mustsee_api::count_of;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::case::Hidden;
use crate::route::params::compare::{HIDE, HIDE_FIELD};
use crate::route::{Route, View};
use crate::views::props::ViewProps;

pub type List = fn(&mut Hidden) -> &mut BTreeSet<String>;
pub const OF_OBJECTS: List = |hidden| &mut hidden.objects;
pub const OF_FIELDS: List = |hidden| &mut hidden.fields;

/// The route as a link must have it.
pub fn with_hidden(route: &Route, hidden: &Hidden) -> Route {
    let list = |items: &BTreeSet<String>| items.iter().cloned().collect::<Vec<_>>();
    match route.view {
        View::Compare => route.with(HIDE, &list(&hidden.objects)).with(HIDE_FIELD, &list(&hidden.fields)),
        _ => route.clone(),
    }
}

#[hook]
pub fn use_hidden_of_link(props: &ViewProps) {
    let context = props.context();
    use_effect_with(props.route.clone(), move |route| {
        if route.has(HIDE) || route.has(HIDE_FIELD) {
            context.change(|work| {
                work.hidden.objects.extend(route.list(HIDE));
                work.hidden.fields.extend(route.list(HIDE_FIELD));
            });
            route.without(HIDE).without(HIDE_FIELD).replace();
        }
    });
}

pub fn button(props: &ViewProps, list: List, item: String) -> Html {
    let label = format!("Hide {item}");
    let onclick = change(props, move |hidden, _| list(hidden).extend([item.clone()]));
    html! { <button class="quiet" aria-label={label} {onclick}>{ "Hide" }</button> }
}

pub fn pattern_box(props: &ViewProps) -> Html {
    let onchange = change(props, |hidden, event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        hidden.fields.extend(Some(input.value().trim().to_owned()).filter(|pattern| !pattern.is_empty()));
        input.set_value("");
    });
    html! { <input placeholder="Hide fields: status.*" aria-label="Hide fields that match a pattern" {onchange} /> }
}

pub fn chips(props: &ViewProps, count: usize) -> Html {
    let chip = |list: List, item: &String| {
        let (label, item) = (format!("{item} ✕"), item.clone());
        let onclick = change(props, move |hidden, _| list(hidden).retain(|own| *own != item));
        html! { <button class="chip" title="Show again" {onclick}>{ label }</button> }
    };
    html! {
        if props.case.work.hidden != Hidden::default() {
            <p class="toolbar" data-testid="hidden">
                { format!("{} hidden by", count_of(count, "difference")) }
                { for props.case.work.hidden.objects.iter().map(|item| chip(OF_OBJECTS, item)) }
                { for props.case.work.hidden.fields.iter().map(|item| chip(OF_FIELDS, item)) }
            </p>
        }
    }
}

fn change<E: 'static>(props: &ViewProps, change: impl Fn(&mut Hidden, E) + 'static) -> Callback<E> {
    props.context().on(move |work, event| change(&mut work.hidden, event))
}
