//! How every view draws an answer that is awaited, empty or failed.

use std::rc::Rc;

use mustsee_api::Progress;
use yew::prelude::*;

use crate::client::Answer;

impl<T> Answer<T> {
    /// Draws the answer, or says why there is none.
    pub fn show(&self, draw: impl FnOnce(&Rc<T>) -> Html) -> Html {
        match self {
            Answer::Waiting(progress) => waiting(progress.as_ref()),
            _ => self.show_quietly(draw),
        }
    }

    /// For a part of a view that the user does not wait for. It says nothing until it has an answer or has failed.
    pub fn show_quietly(&self, draw: impl FnOnce(&Rc<T>) -> Html) -> Html {
        self.ready().map_or_else(|| self.failure(), draw)
    }

    /// Says why the request failed, if it did. A view that calls [`Answer::ready`] must also draw this.
    pub fn failure(&self) -> Html {
        match self {
            Answer::Failed(reason) => html! { <p class="notice bad" role="alert">{ reason }</p> },
            _ => Html::default(),
        }
    }
}

pub fn waiting(progress: Option<&Progress>) -> Html {
    html! {
        <p class="empty waiting" role="status" data-progress={progress.map(|progress| progress.percent().to_string())}>
            { progress_text(progress) }
        </p>
    }
}

pub(super) fn progress_text(progress: Option<&Progress>) -> String {
    progress.map_or("Working…".into(), |progress| format!("{}, {}%", progress.stage, progress.percent()))
}

/// Stands in for a list with no rows, and says why it has none.
pub fn empty(reason: impl Into<String>) -> Html {
    html! { <p class="empty">{ reason.into() }</p> }
}
