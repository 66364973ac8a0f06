//! The flags and variables of `wuzi`, and the service that they describe.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{
    BoolishValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use clap::{Args, value_parser};
use parking_lot::Mutex;
use tracing::level_filters::LevelFilter;

use super::guard::{Buckets, Guards, Keys, Origins, Proxies};
use super::memory::MemoryLimit;
use super::{Service, log};
use crate::api::caps::{Caps, Rate, millis};
use crate::{Engine, EngineOptions, Limits};

/// As good as no limit, and it keeps deadlines far from overflow.
const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// A tebibyte. More is a size given in bytes by mistake.
const LARGEST_TABLE_MB: u64 = 1 << 20;
/// Each has a thread.
const MOST_SEARCHES: u64 = 2048;
const MOST_REQUESTS_A_MINUTE: i64 = 100_000_000;

#[derive(Args)]
pub struct Settings {
    /// The address or name to listen on
    #[arg(long, env = "WUZI_HOST", global = true, default_value = "127.0.0.1")]
    pub host: String,
    /// The port to listen on, or 0 for any free one
    #[arg(long, env = "WUZI_PORT", global = true, default_value_t = 8080)]
    pub port: u16,
    /// The form of the log, which goes to standard error
    #[arg(long, env = "WUZI_LOG_FORMAT", default_value = "text", ignore_case = true)]
    pub log_format: log::Format,
    /// The least that is logged. Requests are info, and probes debug
    #[arg(long, env = "WUZI_LOG_LEVEL", default_value = "info", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["off", "error", "warn", "info", "debug"])
        .try_map(|name| name.parse::<LevelFilter>()))]
    pub log_level: LevelFilter,
    /// How long to go on serving after SIGTERM or SIGINT, with /readyz at 503, in milliseconds
    #[arg(long, env = "WUZI_DRAIN_MS", default_value_t = 500, value_parser = value_parser!(u64).range(..=DAY_MS))]
    pub drain_ms: u64,
    /// Leave out the board page at /
    #[arg(long, env = "WUZI_NO_PAGE", value_parser = BoolishValueParser::new())]
    no_page: bool,
    #[command(flatten, next_help_heading = "Size")]
    size: SizeSettings,
    #[command(flatten, next_help_heading = "Caps on one request")]
    caps: CapSettings,
    #[command(flatten, next_help_heading = "Guards")]
    guards: GuardSettings,
}

#[derive(Args)]
struct SizeSettings {
    /// The cores to search on
    #[arg(long, env = "WUZI_THREADS", default_value_t = EngineOptions::default().threads)]
    threads: usize,
    /// The size of the transposition table, in MiB
    #[arg(long, env = "WUZI_TABLE_MB", default_value_t = EngineOptions::default().table_mb)]
    #[arg(value_parser = count_up_to(LARGEST_TABLE_MB))]
    table_mb: usize,
    /// The most searches at once [default: 8 for each thread]
    #[arg(long, env = "WUZI_MAX_SEARCHES", value_parser = count_up_to(MOST_SEARCHES))]
    max_searches: Option<usize>,
}

#[derive(Args)]
struct CapSettings {
    /// The longest search, in milliseconds
    #[arg(long, env = "WUZI_MAX_TIME_MS", default_value_t = millis(Caps::DEFAULT.time))]
    #[arg(value_parser = value_parser!(u64).range(1..=DAY_MS))]
    max_time_ms: u64,
    /// The deepest search
    #[arg(long, env = "WUZI_MAX_DEPTH", default_value_t = Caps::DEFAULT.depth)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    max_depth: u32,
    /// The most nodes in a search
    #[arg(long, env = "WUZI_MAX_NODES", default_value_t = Caps::DEFAULT.nodes)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    max_nodes: u64,
    /// The most moves that a search reports
    #[arg(long, env = "WUZI_MAX_LINES", default_value_t = Caps::DEFAULT.lines)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    max_lines: u64,
    /// How long a body may take to arrive, in milliseconds
    #[arg(long, env = "WUZI_BODY_TIMEOUT_MS", default_value_t = millis(Caps::DEFAULT.body_time))]
    #[arg(value_parser = value_parser!(u64).range(1..=DAY_MS))]
    body_timeout_ms: u64,
}

#[derive(Args)]
struct GuardSettings {
    /// Keys, separated by commas, of which a request must bear one. Prefer the variable: other
    /// users can see a flag
    #[arg(long, env = "WUZI_API_KEYS", hide_env_values = true)]
    api_keys: Option<String>,
    /// A file of such keys, one on each line
    #[arg(long, env = "WUZI_API_KEYS_FILE")]
    api_keys_file: Option<PathBuf>,
    /// The requests a minute for each key, or for each address that has none
    #[arg(long, env = "WUZI_RATE_LIMIT", value_parser = requests())]
    rate_limit: Option<NonZeroU32>,
    /// How many of those may come at once [default: the rate limit]
    #[arg(long, env = "WUZI_RATE_BURST", value_parser = requests())]
    rate_burst: Option<NonZeroU32>,
    /// The proxies whose X-Forwarded-For is believed, like 10.0.0.1,10.1.0.0/16
    #[arg(long, env = "WUZI_TRUSTED_PROXIES", value_parser = |list: &str| Proxies::parse(items(list)))]
    trusted_proxies: Option<Proxies>,
    /// The other origins whose pages may call, like https://example.com,http://localhost:3000, or *
    #[arg(long, env = "WUZI_CORS_ORIGINS", value_parser = |list: &str| Origins::parse(items(list)))]
    cors_origins: Option<Origins>,
}

/// The items of a setting that is a list, separated by commas or spaces.
fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

fn count_up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn requests() -> impl TypedValueParser<Value = NonZeroU32> {
    value_parser!(u32).range(1..=MOST_REQUESTS_A_MINUTE).try_map(NonZeroU32::try_from)
}

impl Settings {
    pub fn service(&self) -> Result<Service, String> {
        let guards = self.guards.guards()?;
        let mut service = Service::new(self.size.engine()?);
        (service.caps, service.guards) = (self.caps.caps(), guards);
        service.has_page = !self.no_page;
        Ok(service)
    }
}

impl SizeSettings {
    fn engine(&self) -> Result<Engine, String> {
        let SizeSettings { threads, table_mb, max_searches } = *self;
        if let Some(limit) = MemoryLimit::find()
            && let Some(warning) = limit.check(table_mb as u64)?
        {
            tracing::warn!("{warning}");
        }
        // The HTTP threads keep the deadlines, so they must never wait for a core.
        let options = EngineOptions {
            threads,
            table_mb,
            max_searches,
            gives_way: true,
            counts_large_tables: true,
        };
        Engine::new(&options).map_err(|error| error.to_string())
    }
}

impl CapSettings {
    fn caps(&self) -> Caps {
        Caps {
            time: Duration::from_millis(self.max_time_ms),
            depth: self.max_depth,
            nodes: self.max_nodes,
            lines: self.max_lines,
            body_time: Duration::from_millis(self.body_timeout_ms),
            ..Caps::DEFAULT
        }
    }
}

impl GuardSettings {
    fn guards(&self) -> Result<Guards, String> {
        if self.rate_burst.is_some() && self.rate_limit.is_none() {
            return Err("--rate-burst needs --rate-limit or WUZI_RATE_LIMIT".to_owned());
        }
        let rate = |per_minute| Rate { per_minute, burst: self.rate_burst.unwrap_or(per_minute) };
        Ok(Guards {
            keys: self.keys()?,
            guesses: Mutex::default(),
            rate_limit: self.rate_limit.map(rate).map(Buckets::new).map(Mutex::new),
            proxies: self.trusted_proxies.clone().unwrap_or_default(),
            origins: self.cors_origins.clone().unwrap_or_default(),
        })
    }

    /// Read here and not by clap, whose errors quote the value.
    fn keys(&self) -> Result<Option<Keys>, String> {
        let listed = self.api_keys.as_deref().map(|list| {
            Keys::parse(list)
                .map_err(|why| format!("cannot use --api-keys or WUZI_API_KEYS: {why}"))
        });
        let filed = self.api_keys_file.as_deref().map(|path| {
            Keys::read(path).map_err(|why| format!("cannot use the file of keys {path:?}: {why}"))
        });
        Ok(listed.transpose()?.into_iter().chain(filed.transpose()?).reduce(Keys::and))
    }
}
