//! The replies of `/v1/info`, `/healthz` and `/readyz`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::caps::{Caps, MAX_BODY_BYTES, Rate, millis};
use crate::api::names::RuleName;
use crate::eval::{Backend, Weights};
use crate::game::Size;

/// What this server is, and what it allows.
#[derive(Serialize, ToSchema)]
pub struct Info {
    /// The version of wuzi.
    #[schema(examples("0.2.0"))]
    version: &'static str,
    /// A hash of the evaluation's weights, in hexadecimal.
    #[schema(examples("5f0c1d2e8a9b3c47"))]
    weights_hash: String,
    /// Every rule that it plays.
    #[schema(examples(json!(["freestyle", "standard", "renju", "caro", "omok", "caro_overline"])))]
    rule_names: Vec<&'static str>,
    /// The board sizes that it plays on.
    sizes: Sizes,
    /// The limits in force.
    limits: ServerLimits,
    /// The vector instructions that the search uses on this machine: `avx512`, `avx2`, `neon`,
    /// `simd128` or `none`.
    #[schema(examples("avx2"))]
    vector_instructions: &'static str,
}

/// A range of board sizes, with both ends included.
#[derive(Serialize, ToSchema)]
struct Sizes {
    /// The smallest.
    #[schema(examples(5))]
    min: usize,
    /// The largest.
    #[schema(examples(22))]
    max: usize,
}

/// What a server allows, and what it has to work with.
#[derive(Serialize, ToSchema)]
struct ServerLimits {
    /// The `time_ms` of a search that sets no limit.
    #[schema(examples(1000))]
    default_time_ms: u64,
    /// The largest `time_ms`.
    #[schema(examples(60000))]
    max_time_ms: u64,
    /// The largest `depth`.
    #[schema(examples(100))]
    max_depth: u32,
    /// The largest `nodes`.
    #[schema(examples(1000000000000_u64))]
    max_nodes: u64,
    /// The largest `lines`.
    #[schema(examples(1000))]
    max_lines: u64,
    /// The largest body in bytes, not counting a file in `record_base64`.
    #[schema(examples(1048576))]
    max_body_bytes: usize,
    /// How long a body may take to arrive, in milliseconds.
    #[schema(examples(10000))]
    body_timeout_ms: u64,
    /// The most searches at once. More are refused as `busy`. Lower levels and searches of at most
    /// 20,000 `nodes` do not count, and wait their turn.
    #[schema(examples(16))]
    max_searches: usize,
    /// The most of those that may be `deterministic`.
    #[schema(examples(16))]
    max_deterministic_searches: usize,
    /// The requests a minute for each caller, or null if there is no such limit.
    #[schema(required, examples(json!(null), 600))]
    rate_limit: Option<u32>,
    /// How many of those may come at once, or null if there is no such limit.
    #[schema(required, examples(json!(null), 20))]
    rate_burst: Option<u32>,
    /// The most threads that one search uses.
    #[schema(examples(2))]
    threads: usize,
    /// The size of the transposition table, in MiB.
    #[schema(examples(128))]
    table_mb: usize,
    /// The largest file in `record_base64`, in bytes before it is encoded.
    #[schema(examples(16777216))]
    max_file_bytes: usize,
}

/// What a front end has to work with.
pub struct Capacity {
    pub threads: usize,
    pub table_mb: usize,
    pub searches: usize,
    pub private_searches: usize,
}

impl Info {
    pub fn new(capacity: Capacity, caps: &Caps, rate: Option<Rate>) -> Info {
        Info {
            version: env!("CARGO_PKG_VERSION"),
            weights_hash: format!("{:016x}", Weights::builtin_hash()),
            rule_names: RuleName::all(),
            sizes: Sizes { min: Size::MIN.get(), max: Size::MAX.get() },
            limits: ServerLimits {
                default_time_ms: millis(caps.default_time()),
                max_time_ms: millis(caps.time),
                max_depth: caps.depth,
                max_nodes: caps.nodes,
                max_lines: caps.lines,
                max_body_bytes: MAX_BODY_BYTES,
                body_timeout_ms: millis(caps.body_time),
                max_searches: capacity.searches,
                max_deterministic_searches: capacity.private_searches,
                rate_limit: rate.map(|rate| rate.per_minute.get()),
                rate_burst: rate.map(|rate| rate.burst.get()),
                threads: capacity.threads,
                table_mb: capacity.table_mb,
                max_file_bytes: caps.file_bytes,
            },
            vector_instructions: Backend::best().name(),
        }
    }
}

/// A sign of life.
#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    #[schema(examples("ok"))]
    status: &'static str,
}

impl Health {
    pub const OK: Health = Health { status: "ok" };
}
