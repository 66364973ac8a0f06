//! The `wuzi` program: its flags and variables, and one clear line when it cannot start.

use std::process::ExitCode;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand, value_parser};

use super::{Service, probe, server, trace};
use crate::{Engine, EngineOptions};

/// What command-line programs return for a mistake in how they were called.
const USAGE_ERROR: u8 = 2;
/// A day, which is as good as no limit and keeps deadlines far from overflow.
const LONGEST_SEARCH_MS: u64 = 24 * 60 * 60 * 1000;
/// A tebibyte. More is a size given in bytes by mistake.
const LARGEST_TABLE_MB: u64 = 1 << 20;

/// Serves Gomoku and Renju analysis over HTTP. The API is described at /docs/.
#[derive(Parser)]
#[command(name = "wuzi", version)]
struct Settings {
    /// The address or name to listen on
    #[arg(long, env = "WUZI_HOST", global = true, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any free one
    #[arg(long, env = "WUZI_PORT", global = true, default_value_t = 8080)]
    #[arg(allow_negative_numbers = true)]
    port: u16,
    /// The cores to search on
    #[arg(long, env = "WUZI_THREADS", default_value_t = EngineOptions::default().threads)]
    #[arg(allow_negative_numbers = true)]
    threads: usize,
    /// The size of the transposition table, in MiB
    #[arg(long, env = "WUZI_TABLE_MB", default_value_t = EngineOptions::default().table_mb)]
    #[arg(allow_negative_numbers = true, value_parser = RangedU64ValueParser::<usize>::new().range(1..=LARGEST_TABLE_MB))]
    table_mb: usize,
    /// The longest search that a request may ask for, in milliseconds
    #[arg(long, env = "WUZI_MAX_TIME_MS", default_value_t = Service::DEFAULT_MAX_TIME_MS)]
    #[arg(allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=LONGEST_SEARCH_MS))]
    max_time_ms: u64,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Exit with 0 if the server at this host and port is alive, and with 1 if not
    HealthCheck,
}

/// Runs the program with the process's arguments and variables.
pub fn main() -> ExitCode {
    let (message, code) = match Settings::try_parse().map(Settings::run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(message)) => (message, ExitCode::FAILURE),
        Err(error) if error.use_stderr() => (one_line(&error), USAGE_ERROR.into()),
        Err(help) => help.exit(),
    };
    eprintln!("wuzi: {message}");
    code
}

impl Settings {
    fn run(self) -> Result<(), String> {
        // An IPv6 address is often written as it is in a URL.
        let (host, port) = (self.host.trim().trim_matches(['[', ']']), self.port);
        let place = format!("{host:?} port {port}");
        if let Some(Command::HealthCheck) = self.command {
            return probe::check(host, port)
                .map_err(|e| format!("no healthy server on {place}: {e}"));
        }
        let options = EngineOptions { threads: self.threads, table_mb: self.table_mb };
        let mut service = Service::new(Engine::new(&options).map_err(|error| error.to_string())?);
        service.max_time = Duration::from_millis(self.max_time_ms);
        let _log = trace::start();
        server::serve(service, host, port).map_err(|e| format!("cannot listen on {place}: {e}"))
    }
}

/// The first line of clap's message. It names only the flag, even if its variable was at fault.
fn one_line(error: &clap::Error) -> String {
    let message = error.to_string();
    let line = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let mut command = Settings::command();
    command.build();
    let variable =
        command.get_arguments().find(|arg| arg.to_string() == flag).and_then(|arg| arg.get_env());
    match variable.filter(|_| error.kind() != ErrorKind::ArgumentConflict) {
        Some(variable) => {
            line.replacen(&format!("'{flag}'"), &format!("'{flag}' or {}", variable.display()), 1)
        }
        None => format!("{line} (see wuzi --help)"),
    }
}
