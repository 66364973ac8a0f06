//! The routes inside the caller's own process: what the commands and the bindings are made of.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use serde::Deserialize;
use web_time::Instant;

use crate::api::caps::Caps;
use crate::api::error::{ApiError, Fault};
use crate::api::json::{self, Whole};
use crate::api::reply::{self, Capacity, Info, PROGRESS_EVERY, Reply};
use crate::api::subject::Subject;
use crate::api::{Answer, Route};
use crate::engine::{EngineError, EngineOptions, Inline, STACK_BYTES};
use crate::jobs::{Plan, Resources};

/// The one route that has no body.
const INFO: &str = "info";

/// An engine that answers on its callers' threads. Any number of them may share it.
pub struct Local {
    inline: Inline,
    options: EngineOptions,
    /// How often it has been told to cancel. A call goes on while this stays as it found it.
    cancels: AtomicUsize,
}

/// How a caller follows its call. Both are called on its own thread, some 25 times a second.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// If it says no, the reply is the result so far.
    pub goes_on: &'a dyn Fn() -> bool,
    /// Takes the data of each `progress` event that the route's stream would have.
    pub progress: Option<&'a dyn Fn(&str)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    threads: Option<Whole>,
    table_mb: Option<Whole>,
}

impl Local {
    /// The options are a JSON object, with `threads` and `table_mb` as in [`EngineOptions`].
    pub fn new(options: &[u8]) -> Result<Local, ApiError> {
        let (Options { threads, table_mb }, default) =
            (json::parse(options)?, EngineOptions::default());
        let threads = threads.map_or(default.threads, Whole::to_usize);
        let options =
            EngineOptions::sized(threads, table_mb.map_or(default.table_mb, Whole::to_usize));
        let inline = Inline::sized(&options).map_err(|error| {
            let field =
                if matches!(error, EngineError::Table(_)) { "/table_mb" } else { "/threads" };
            ApiError::InvalidField(Fault::at(field, error))
        })?;
        // A page waits for this, and seldom plays more than one rule.
        #[cfg(not(target_family = "wasm"))]
        Resources::default().prepare();
        Ok(Local { inline, options, cancels: AtomicUsize::new(0) })
    }

    /// What follows `/v1/` in each route's path.
    pub fn routes() -> impl Iterator<Item = &'static str> {
        crate::api::ROUTES.iter().map(Route::name).chain([INFO])
    }

    /// The reply's JSON. A panic becomes [`ApiError::Internal`].
    pub fn call(&self, route: &str, body: &[u8], caller: Caller) -> Result<String, ApiError> {
        let goes_on = &self.until_cancelled(caller.goes_on);
        let caller = Caller { goes_on, ..caller };
        let not_found = |_| ApiError::NotFound { path: format!("/v1/{route}") };
        let answer = || match route {
            INFO => Ok(self.info()),
            _ => match Route::named(route).map_err(not_found)?.answer(
                body,
                &Caps::LOCAL,
                Instant::now(),
            )? {
                Answer::Reply(json) => Ok(json),
                Answer::Job(plan, subject) => Ok(self.follow(&plan, &subject, caller)),
            },
        };
        catch_unwind(AssertUnwindSafe(answer)).unwrap_or(Err(ApiError::Internal))
    }

    /// The replies in order, with a request on each core. Once `goes_on` says no, the rest are [`ApiError::Cancelled`].
    pub fn call_many(
        &self,
        route: &str,
        bodies: &[impl AsRef<[u8]> + Sync],
        goes_on: &dyn Fn() -> bool,
    ) -> Vec<Result<String, ApiError>> {
        let (next, is_wanted) = (AtomicUsize::new(0), AtomicBool::new(true));
        let goes_on = self.until_cancelled(goes_on);
        let answer_some = || {
            let goes_on = &self.until_cancelled(|| is_wanted.load(Relaxed));
            let caller = Caller { goes_on, progress: None };
            let claims =
                std::iter::from_fn(|| (caller.goes_on)().then(|| next.fetch_add(1, Relaxed)));
            let answer = |index| {
                Some((index, self.call(route, bodies.get::<usize>(index)?.as_ref(), caller)))
            };
            Vec::from_iter(claims.map_while(answer))
        };
        let (done, answered) = mpsc::channel();
        let mut replies = Vec::with_capacity(bodies.len());
        thread::scope(|scope| {
            for done in vec![done; self.threads().min(bodies.len())] {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let work = move || done.send(answer_some());
                builder.spawn_scoped(scope, work).expect("a thread");
            }
            loop {
                match answered.recv_timeout(PROGRESS_EVERY) {
                    Ok(some) => replies.extend(some),
                    Err(RecvTimeoutError::Timeout) => drop(is_wanted.fetch_and(goes_on(), Relaxed)),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        replies.sort_by_key(|&(index, _)| index);
        let rest = std::iter::repeat_with(|| Err(ApiError::Cancelled));
        replies.into_iter().map(|(_, reply)| reply).chain(rest).take(bodies.len()).collect()
    }

    /// Has the calls that are under way give their results so far.
    pub fn cancel(&self) {
        self.cancels.fetch_add(1, Relaxed);
    }

    pub(crate) fn threads(&self) -> usize {
        self.options.threads
    }

    /// The job's result. `goes_on` is asked as a [`Caller`]'s is.
    pub(crate) fn run(
        &self,
        plan: &Plan<Box<dyn Reply>>,
        goes_on: impl Fn() -> bool,
    ) -> Box<dyn Reply> {
        let asked_at = Cell::new(Instant::now());
        self.inline.run_watched(plan, &|| {
            asked_at.get().elapsed() < PROGRESS_EVERY || {
                let answer = goes_on();
                asked_at.set(Instant::now());
                answer
            }
        })
    }

    fn until_cancelled(&self, goes_on: impl Fn() -> bool) -> impl Fn() -> bool {
        let cancels = self.cancels.load(Relaxed);
        move || goes_on() && self.cancels.load(Relaxed) == cancels
    }

    fn follow(&self, plan: &Plan<Box<dyn Reply>>, subject: &Subject, caller: Caller) -> String {
        let last = RefCell::new(None::<Box<dyn Reply>>);
        let report = |is_final| {
            let Some(progress) = caller.progress else { return };
            let so_far = (plan.result)();
            let events = so_far.events(last.borrow().as_deref(), is_final, subject);
            if !events.is_empty() {
                last.replace(Some(so_far));
            }
            events.iter().for_each(|event| progress(event));
        };
        let result = self.run(plan, || {
            report(false);
            (caller.goes_on)()
        });
        report(true);
        result.to_json(subject)
    }

    fn info(&self) -> String {
        let EngineOptions { threads, table_mb, .. } = self.options;
        // No search is refused, but more than this share the cores.
        let capacity = Capacity { threads, table_mb, searches: threads, private_searches: threads };
        reply::json(Info::new(capacity, &Caps::LOCAL, None))
    }
}
