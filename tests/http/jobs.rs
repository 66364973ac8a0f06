//! Deadlines, cancellation and panics, over real sockets, with jobs that misbehave on purpose.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use actix_web::HttpResponse;
use actix_web::dev::ServerHandle;
use actix_web::rt::System;
use actix_web::web::{self, Data, Path, ServiceConfig};
use serde_json::json;
use wuzi::unstable::api::{ApiError, Reply, Subject};
use wuzi::unstable::engine::{Budget, Context, Needs, Plan, TableKind, Work};
use wuzi::unstable::http::{Call, Service, listen};
use wuzi::{Position, Rule, Size, Stats, StoppedBy};

use crate::support::{PATIENCE, Port, eventually, service};

const PERMITS: usize = 16;

/// What the test and its jobs see of each other.
#[derive(Default)]
struct Stage {
    threads_at_work: AtomicUsize,
    threads_stuck: AtomicUsize,
    releases_the_stuck: AtomicBool,
}

struct Actor {
    role: String,
    stage: Arc<Stage>,
    threads_seen: AtomicUsize,
    budget: Budget,
}

struct Ending(StoppedBy);

impl Reply for Ending {
    fn to_json(&self, _: &Subject) -> String {
        format!("{:?}", self.0)
    }
}

impl Work for Actor {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn run(&self, context: Context) {
        match (self.role.as_str(), self.threads_seen.fetch_add(1, SeqCst)) {
            ("leader-panics", 0) | ("helper-panics", 1) => panic!("on purpose"),
            ("stuck", _) => {
                self.stage.threads_stuck.fetch_add(1, SeqCst);
                return eventually(|| self.stage.releases_the_stuck.load(SeqCst));
            }
            _ => {}
        }
        self.stage.threads_at_work.fetch_add(1, SeqCst);
        while !self.budget.is_over() && (context.poll)() {
            thread::sleep(Duration::from_micros(200));
        }
        self.stage.threads_at_work.fetch_sub(1, SeqCst);
    }

    fn stats(&self) -> Stats {
        self.budget.stats(0)
    }
}

/// A server with one more route, `/act/{role}/{ms}`.
struct Theatre {
    port: Port,
    stage: Arc<Stage>,
    handle: ServerHandle,
}

async fn act(
    service: Data<Service>,
    stage: Data<Stage>,
    path: Path<(String, u64)>,
) -> Result<HttpResponse, ApiError> {
    let ((role, ms), stage) = (path.into_inner(), stage.into_inner());
    assert_ne!(role, "handler-panics", "on purpose");
    let budget = Budget::new(Instant::now(), Some(Duration::from_millis(ms)), None);
    let actor = Actor { role, stage, threads_seen: 0.into(), budget };
    let needs = Needs { threads: 2, nodes: u64::MAX, table: TableKind::Shared, is_quick: false };
    let plan = Plan::new(needs, actor, |actor| Box::new(Ending(actor.stats().stopped_by)) as _);
    Call::spawn(service, plan, Position::empty(Rule::Freestyle, Size::MIN).into(), None)?
        .reply()
        .await
}

impl Theatre {
    fn open() -> Theatre {
        let (opened, theatre) = mpsc::channel();
        thread::spawn(move || {
            System::new().block_on(async {
                let stage = Arc::<Stage>::default();
                let data = Data::from(stage.clone());
                let routes = move |routes: &mut ServiceConfig| {
                    routes.app_data(data.clone()).route("/act/{role}/{ms}", web::get().to(act));
                };
                let (server, addresses) =
                    listen(Data::new(service()), "127.0.0.1:0", routes).unwrap();
                let port = Port(addresses[0].port());
                opened.send(Theatre { port, stage, handle: server.handle() }).unwrap();
                server.await.unwrap();
            });
        });
        theatre.recv_timeout(PATIENCE).unwrap()
    }

    #[track_caller]
    fn await_threads(&self, count: usize) {
        eventually(|| self.stage.threads_at_work.load(SeqCst) == count);
    }
}

impl Drop for Theatre {
    fn drop(&mut self) {
        self.stage.releases_the_stuck.store(true, SeqCst);
        drop(self.handle.stop(false));
    }
}

#[test]
fn a_reply_leaves_at_its_deadline_with_its_permit_free_though_no_thread_can_run() {
    let theatre = Theatre::open();
    // The first two take both cores and never give them back.
    for _ in 0..2 * PERMITS {
        assert_eq!(theatre.port.get("/act/stuck/1").text(), "Time");
        assert_eq!(theatre.port.metric("searches_running"), 0.0);
    }
    let reply = theatre.port.search(json!({"time_ms": 5})).reply().ok();
    assert!(reply["best_move"].is_object() && reply["stats"]["stopped_by"] == "time", "{reply}");
}

#[test]
fn a_short_search_gets_a_core_among_long_ones() {
    let theatre = Theatre::open();
    let _long = [(); PERMITS - 1].map(|()| theatre.port.send("GET /act/endless/600000", ""));
    theatre.await_threads(PERMITS - 1);
    let reply = theatre.port.search(json!({"depth": 4})).reply().ok();
    assert_eq!(reply["stats"]["stopped_by"], "depth");
}

#[test]
fn hanging_up_stops_every_thread_of_a_job() {
    let theatre = Theatre::open();
    let call = theatre.port.send("GET /act/endless/600000", "");
    theatre.await_threads(2);
    drop(call);
    theatre.await_threads(0);
    theatre.port.await_searches(0);
    assert_eq!(theatre.port.metric("cancellations_total"), 1.0);
}

#[test]
fn a_panic_is_one_500_and_frees_what_it_held() {
    let theatre = Theatre::open();
    let roles = ["handler-panics", "leader-panics", "helper-panics"];
    for role in roles.repeat(PERMITS + 1) {
        let reply = theatre.port.get(&format!("/act/{role}/600000\nX-Request-Id: {role}"));
        reply.assert_problem(500, "internal", None, "log");
        assert_eq!(reply.header("x-request-id"), role);
    }
    assert_eq!(theatre.port.metric(r#"refusals_total{code="internal"}"#), 51.0);
    assert_eq!(theatre.port.metric("searches_running"), 0.0);
    theatre.await_threads(0);
    let _both_cores = theatre.port.send("GET /act/endless/600000", "");
    theatre.await_threads(2);
}

#[test]
fn a_crowd_of_level_moves_waits_its_turn_on_a_full_server() {
    let theatre = Theatre::open();
    let _long = [(); PERMITS].map(|()| theatre.port.send("GET /act/endless/600000", ""));
    theatre.await_threads(PERMITS);
    assert_eq!(theatre.port.search(json!({})).reply().status, 503);
    let crowd = [(); 100].map(|()| theatre.port.search(json!({"level": 1, "time_ms": 60_000})));
    for call in crowd {
        assert_eq!(call.reply().ok()["stats"]["stopped_by"], "depth");
    }
}

#[test]
fn a_quick_job_is_refused_only_if_its_time_ends_behind_others() {
    let theatre = Theatre::open();
    let _stuck = [(); 2].map(|()| theatre.port.send("GET /act/stuck/600000", ""));
    eventually(|| theatre.stage.threads_stuck.load(SeqCst) == 2);
    let level = |time_ms: u64| theatre.port.search(json!({"level": 1, "time_ms": time_ms}));
    assert_eq!(level(5).reply().ok()["stats"]["depth"], 0);

    let patient = [(); 3].map(|()| level(60_000));
    eventually(|| theatre.port.metric("quick_searches") == 3.0);
    level(5).reply().assert_problem(503, "busy", None, "");
    let streamed = json!({"position": {}, "search": {"level": 1, "time_ms": 5}});
    theatre.port.post("/v1/analyze/stream", streamed).reply().assert_problem(503, "busy", None, "");
    theatre.stage.releases_the_stuck.store(true, SeqCst);
    for call in patient {
        assert_eq!(call.reply().ok()["stats"]["depth"], 1);
    }
}
