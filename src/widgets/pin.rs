//! Puts one thing among those that are handed on.

use mustsee_api::{Pin, PinTarget};
use yew::prelude::*;

use crate::session::Desk;

#[derive(Properties, PartialEq)]
pub struct PinProps {
    pub target: PinTarget,
    #[prop_or_default]
    pub is_working: bool,
    #[prop_or(AttrValue::Static("Pin"))]
    pub label: AttrValue,
}

#[component]
pub fn PinButton(PinProps { target, is_working, label }: &PinProps) -> Html {
    let Some(desk) = use_context::<Desk>() else { return Html::default() };
    let place =
        desk.selection.pins.iter().position(|pin| pin.target == *target && pin.is_working == *is_working);
    let pin = Pin { target: target.clone(), is_working: *is_working, note: String::new() };
    let onclick = move |_| {
        desk.select(|selection| match place {
            Some(place) => drop(selection.pins.remove(place)),
            None => selection.pins.push(pin.clone()),
        })
    };
    html! {
        <button
            class={classes!("small", place.map(|_| "primary"))}
            title="Pinned things go into what you share"
            {onclick}
        >
            { if place.is_some() { "Unpin" } else { label } }
        </button>
    }
}
