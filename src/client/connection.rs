//! Numbers requests, routes answers, and replaces a worker that died.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::Array;
use mustsee_api::{FromWorker, Progress, Query, ToWorker};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, File, MessageEvent, Worker};
use yew::Callback;

#[wasm_bindgen]
extern "C" {
    /// Defined in `boot/`, differently for the site and for the single file.
    #[wasm_bindgen(js_name = mustseeStartWorker, catch)]
    fn start_worker() -> Result<Worker, JsValue>;
}

thread_local!(static CLIENT: Rc<Client> = Rc::default());

pub enum Reply<T> {
    Progress(Progress),
    Done(Result<T, String>),
}

#[derive(Default)]
pub struct Client {
    worker: RefCell<Option<(Worker, [EventListener; 2])>>,
    /// Messages held until the worker is ready: earlier ones would be lost.
    backlog: RefCell<Option<Vec<Array>>>,
    waiting: RefCell<HashMap<u32, Callback<Reply<String>>>>,
    next_id: Cell<u32>,
    on_crash: RefCell<Callback<String>>,
}

/// A request under way. Dropping it cancels the work.
pub struct Pending(u32);

impl Client {
    pub fn get() -> Rc<Client> {
        CLIENT.with(Rc::clone)
    }

    /// Starts a worker, in place of any earlier one.
    pub fn start(&self, on_crash: Callback<String>) {
        self.stop();
        self.on_crash.replace(on_crash);
        match start_worker() {
            Ok(worker) => {
                let messages = EventListener::new(&worker, "message", |event| {
                    Client::get().receive(event.unchecked_ref())
                });
                let errors = EventListener::new(&worker, "error", |event| {
                    let message = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                    Client::get().crash(message.unwrap_or_else(|| "it could not be loaded".into()));
                });
                self.worker.replace(Some((worker, [messages, errors])));
            }
            Err(error) => self.crash(format!("the browser would not start it: {error:?}")),
        }
    }

    pub fn ask<Q: Query>(
        &self,
        query: Q,
        files: &[File],
        on_reply: impl Fn(Reply<Q::Answer>) + 'static,
    ) -> Pending {
        let id = self.next_id.replace(self.next_id.get() + 1);
        let decode = |json: String| serde_json::from_str(&json).map_err(|error| error.to_string());
        let on_reply = Callback::from(move |reply| match reply {
            Reply::Progress(progress) => on_reply(Reply::Progress(progress)),
            Reply::Done(outcome) => on_reply(Reply::Done(outcome.and_then(decode))),
        });
        self.waiting.borrow_mut().insert(id, on_reply);
        self.send(&ToWorker::Ask(id, Box::new(query.into())), files);
        Pending(id)
    }

    fn send(&self, message: &ToWorker, files: &[File]) {
        let json = serde_json::to_string(message).unwrap_or_default();
        let message = Array::of2(&json.into(), &files.iter().collect::<Array>());
        match &mut *self.backlog.borrow_mut() {
            Some(backlog) => backlog.push(message),
            None => self.post(&message),
        }
    }

    fn post(&self, message: &Array) {
        if let Some((worker, _)) = &*self.worker.borrow() {
            // Strings and files can always be cloned.
            let _ = worker.post_message(message);
        }
    }

    fn receive(&self, event: &MessageEvent) {
        let parts: Array = event.data().unchecked_into();
        let text = |index| parts.get(index).as_string().unwrap_or_default();
        let (id, reply) = match serde_json::from_str(&text(0)) {
            Ok(FromWorker::Ready) => {
                return self.backlog.take().iter().flatten().for_each(|message| self.post(message));
            }
            Ok(FromWorker::Progress(id, progress)) => (id, Reply::Progress(progress)),
            Ok(FromWorker::Answer(id)) => (id, Reply::Done(Ok(text(1)))),
            Ok(FromWorker::Refusal(id, reason)) => (id, Reply::Done(Err(reason))),
            Ok(FromWorker::Crash(reason)) => return self.crash(reason),
            Err(_) => return self.crash("it belongs to another release; reload the page".into()),
        };
        let on_reply = match reply {
            Reply::Progress(_) => self.waiting.borrow().get(&id).cloned(),
            Reply::Done(_) => self.waiting.borrow_mut().remove(&id),
        };
        if let Some(on_reply) = on_reply {
            on_reply.emit(reply);
        }
    }

    fn crash(&self, reason: String) {
        self.stop();
        let on_crash = self.on_crash.borrow().clone();
        on_crash.emit(reason);
    }

    /// Ends the worker, which gives all its memory back to the system.
    pub fn stop(&self) {
        if let Some((worker, _)) = self.worker.take() {
            worker.terminate();
        }
        self.waiting.take();
        self.backlog.replace(Some(Vec::new()));
    }

    pub fn is_running(&self) -> bool {
        self.worker.borrow().is_some()
    }
}

impl Pending {
    /// Lets the work finish with nobody waiting for it.
    pub fn detach(self) {
        Client::get().waiting.borrow_mut().remove(&self.0);
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        let client = Client::get();
        let was_waiting = client.waiting.borrow_mut().remove(&self.0);
        if was_waiting.is_some() {
            client.send(&ToWorker::Cancel(self.0), &[]);
        }
    }
}
