//! Form controls whose state is a setting of the route.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::route::Route;

pub fn search_box(route: &Route, key: &'static str, label: &'static str) -> Html {
    let oninput = move |event: InputEvent| {
        Route::current().with(key, event.target_unchecked_into::<HtmlInputElement>().value()).replace();
    };
    html! {
        <input
            type="search"
            placeholder={label}
            aria-label={label}
            value={route.get(key).to_owned()}
            {oninput}
        />
    }
}

pub fn toggle(route: &Route, key: &'static str, label: &'static str) -> Html {
    let onchange = move |_| Route::current().toggled(key).replace();
    html! {
        <label class="toggle"><input type="checkbox" checked={route.has(key)} {onchange} />{ label }</label>
    }
}

/// `any` names the choice of no option.
pub fn choice(route: &Route, key: &'static str, any: &'static str, options: &[String]) -> Html {
    let onchange = move |event: Event| {
        Route::current().with(key, event.target_unchecked_into::<HtmlSelectElement>().value()).push();
    };
    html! {
        <select aria-label={key} {onchange}>
            <option value="" selected={!route.has(key)}>{ any }</option>
            for option in options {
                <option value={option.clone()} selected={route.get(key) == option}>{ option }</option>
            }
        </select>
    }
}
