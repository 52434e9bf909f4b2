//! Asking the worker from a component.

use std::rc::Rc;

use mustsee_api::{Progress, Query};
use yew::prelude::*;

use super::connection::{Client, Reply};

pub enum Answer<T> {
    Waiting(Option<Progress>),
    /// While a changed query is under way this is still the earlier answer, so that typing does not flicker.
    Ready(Rc<T>),
    Failed(String),
}

/// Asks again whenever `query` changes, and cancels what it supersedes.
#[hook]
pub fn use_query<Q: Query>(query: Option<Q>) -> UseStateHandle<Answer<Q::Answer>> {
    use_current_query(query).0
}

/// Also says whether the answer is to the query as it now stands. What is about to leave must be.
#[hook]
pub fn use_current_query<Q: Query>(query: Option<Q>) -> (UseStateHandle<Answer<Q::Answer>>, bool) {
    let (answer, answered) = (use_state(|| Answer::Waiting(None)), use_mut_ref(|| None));
    let (handle, is_current) = (answer.clone(), *answered.borrow() == query);
    use_effect_with(query, move |query| {
        if query.is_none() && handle.ready().is_some() {
            handle.set(Answer::Waiting(None));
        }
        answered.replace(None);
        let asked = query.clone();
        let on_reply = move |reply| match reply {
            Reply::Progress(progress) => handle.set(Answer::Waiting(Some(progress))),
            Reply::Done(Ok(value)) => {
                answered.replace(asked.clone());
                handle.set(Answer::Ready(Rc::new(value)))
            }
            Reply::Done(Err(reason)) => handle.set(Answer::Failed(reason)),
        };
        let pending = query.clone().map(|query| Client::get().ask(query, &[], on_reply));
        move || drop(pending)
    });
    (answer, is_current)
}

impl<T> Answer<T> {
    pub fn ready(&self) -> Option<&Rc<T>> {
        if let Answer::Ready(value) = self { Some(value) } else { None }
    }
}
