//! The case, as widgets read and change it.

use std::rc::Rc;

use yew::Callback;

use super::contents::Case;
use super::session::Action;
use super::work::Work;

/// What any widget needs to pin or export.
#[derive(Clone, PartialEq)]
pub struct CaseContext {
    pub case: Rc<Case>,
    pub act: Callback<Action>,
}

impl CaseContext {
    pub fn change(&self, change: impl FnOnce(&mut Work)) {
        let mut work = self.case.work.clone();
        change(&mut work);
        self.act.emit(Action::Work(Box::new(work)));
    }

    /// A handler that changes the work.
    pub fn on<E: 'static>(&self, change: impl Fn(&mut Work, E) + 'static) -> Callback<E> {
        let context = self.clone();
        Callback::from(move |event| context.change(|work| change(work, event)))
    }
}
