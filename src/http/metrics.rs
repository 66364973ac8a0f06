//! What `/metrics` reports. No label's value comes from a caller, so the series are bounded.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::encoding::prometheus_text;
use prometheus_client::encoding::{EncodeLabelSet, EncodeLabelValue, LabelValueEncoder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};
use utoipa::ToSchema;

use crate::api::error::ErrorCode;
use crate::jobs::Work;
use crate::{Engine, Stats, StoppedBy};

pub use prometheus_text::CONTENT_TYPE;

const REQUEST_SECONDS: [f64; 13] =
    [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0, 60.0];
const OVERRUN_SECONDS: [f64; 9] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 1.0];
const DEPTHS: [f64; 11] = [0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 16.0, 20.0, 30.0, 50.0];
/// The route of every path that has none.
const NO_ROUTE: &str = "other";
/// The status of a request whose caller went away, as nginx has it.
const ABANDONED: u16 = 499;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Route {
    route: String,
}

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Outcome {
    route: String,
    status: u16,
}

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Refusal {
    code: ErrorCode,
}

impl EncodeLabelValue for ErrorCode {
    fn encode(&self, encoder: &mut LabelValueEncoder) -> fmt::Result {
        EncodeLabelValue::encode(&serde_json::json!(self).as_str().ok_or(fmt::Error)?, encoder)
    }
}

/// Prometheus's text format, version 0.0.4.
#[derive(ToSchema)]
#[schema(as = Metrics, examples("# TYPE wuzi_searches_running gauge\nwuzi_searches_running 3\n"))]
pub struct MetricsText(pub String);

pub struct Metrics {
    registry: Registry,
    requests: Family<Outcome, Counter>,
    request_seconds: Family<Route, Histogram>,
    refusals: Family<Refusal, Counter>,
    overrun_seconds: Histogram,
    cancellations: Counter,
    nodes: Counter,
    depth: Histogram,
    searches_running: Gauge,
    searches_allowed: Gauge,
    quick_searches: Gauge,
    table_fill: Gauge<f64, AtomicU64>,
}

impl Metrics {
    pub fn new() -> Metrics {
        fn add<M: Metric + Clone>(to: &mut Registry, name: &str, help: &str, metric: M) -> M {
            to.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("wuzi");
        let to = &mut registry;
        let by_route: Family<Route, Histogram> =
            Family::new_with_constructor(|| Histogram::new(REQUEST_SECONDS));
        let (overruns, depths) = (Histogram::new(OVERRUN_SECONDS), Histogram::new(DEPTHS));
        let metrics = Metrics {
            requests: add(to, "requests", "Requests that have ended", Family::default()),
            request_seconds: add(to, "request_duration_seconds", "Time to answer", by_route),
            refusals: add(to, "refusals", "Error replies", Family::default()),
            overrun_seconds: add(to, "deadline_overrun_seconds", "Time past time_ms", overruns),
            cancellations: add(to, "cancellations", "Searches abandoned", Counter::default()),
            nodes: add(to, "nodes", "Nodes of the searches that have ended", Counter::default()),
            depth: add(to, "search_depth", "Depth of the analyses that used their time", depths),
            searches_running: add(to, "searches_running", "Searches under way", Gauge::default()),
            searches_allowed: add(to, "searches_allowed", "The most at once", Gauge::default()),
            quick_searches: add(to, "quick_searches", "Waiting or under way", Gauge::default()),
            table_fill: add(to, "table_fill_ratio", "Share of the table in use", Gauge::default()),
            registry,
        };
        // An alert cannot see the first increase of a series that does not exist yet.
        for code in [ErrorCode::Busy, ErrorCode::Internal] {
            metrics.refusals.get_or_create(&Refusal { code }).inc_by(0);
        }
        metrics
    }

    /// `route` is the router's pattern, not the caller's path.
    pub fn request_ended(&self, route: Option<String>, status: Option<u16>, time: Duration) {
        let route = Route { route: route.unwrap_or_else(|| NO_ROUTE.to_owned()) };
        self.request_seconds.get_or_create(&route).observe(time.as_secs_f64());
        let outcome = Outcome { route: route.route, status: status.unwrap_or(ABANDONED) };
        self.requests.get_or_create(&outcome).inc();
    }

    pub fn request_refused(&self, code: ErrorCode) {
        self.refusals.get_or_create(&Refusal { code }).inc();
    }

    pub fn search_answered(&self, work: &dyn Work, is_quick: bool) {
        let (stats, deadline) = (work.stats(), work.budget().deadline());
        self.nodes.inc_by(stats.nodes);
        if let Some(deadline) = deadline.filter(|_| stats.stopped_by == StoppedBy::Time) {
            self.overrun_seconds.observe(deadline.elapsed().as_secs_f64());
            // Any other depth says more of the request than of the CPU that it got.
            if work.is_one_search() && !is_quick {
                self.depth.observe(stats.depth.into());
            }
        }
    }

    pub fn search_cancelled(&self, stats: &Stats) {
        self.nodes.inc_by(stats.nodes);
        self.cancellations.inc();
    }

    pub fn text(&self, engine: &Engine) -> Result<MetricsText, fmt::Error> {
        self.searches_running.set(engine.searches.running() as i64);
        self.searches_allowed.set(engine.searches.limit as i64);
        self.quick_searches.set(engine.quick_jobs.running() as i64);
        self.table_fill.set(engine.table_fill());
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry)?;
        Ok(MetricsText(text))
    }
}
