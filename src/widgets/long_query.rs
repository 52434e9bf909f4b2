//! A request that can take minutes, with its progress and a way to cancel it.

use std::rc::Rc;

use mustsee_api::Query;
use yew::prelude::*;

use super::answer::progress_text;
use crate::client::{Answer, use_current_query};

/// The answer, and until there is one, what to show. `again` labels the button that starts it anew.
#[hook]
pub fn use_long_query<Q: Query>(query: Option<Q>, again: &'static str) -> (Option<Rc<Q::Answer>>, Html) {
    let is_cancelled = use_state_eq(|| false);
    let (is_wanted, (answer, _)) = (query.is_some(), use_current_query(query.filter(|_| !*is_cancelled)));
    let set = |value| {
        let is_cancelled = is_cancelled.setter();
        move |_| is_cancelled.set(value)
    };
    let shown = match &*answer {
        _ if *is_cancelled => {
            html! { <span class="toolbar"><button class="small" onclick={set(false)}>{ again }</button></span> }
        }
        Answer::Waiting(progress) if is_wanted => html! {
            <span class="toolbar muted waiting" role="status" data-testid="long-query">
                { progress_text(progress.as_ref()) }
                <button class="small" onclick={set(true)}>{ "Cancel" }</button>
            </span>
        },
        _ => answer.failure(),
    };
    (answer.ready().cloned(), shown)
}
