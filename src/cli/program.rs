//! The `wuzi` program: its commands, and one clear line when it fails.

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::batch::Batch;
use super::commands::Question;
use super::run::{INTERRUPTED, is_interrupted};
use crate::http::{self, Settings};
use crate::terminal::say;

/// What command-line programs return for a mistake in how they were called.
const USAGE_ERROR: u8 = 2;

/// With no command, serves Gomoku and Renju analysis over HTTP. The API is described at /docs/.
#[derive(Parser)]
#[command(name = "wuzi", version)]
struct Program {
    #[command(flatten)]
    settings: Settings,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Question(Box<Question>),
    /// Answer a JSON request on each line of standard input, in order, on all the cores
    Batch(Batch),
    /// Exit with 0 if the server at this host and port is alive, and with 1 if not
    HealthCheck,
}

/// Runs the program with the process's arguments and variables.
pub fn main() -> ExitCode {
    // So that `--port -1` is a bad port and not an unknown flag.
    let command = Program::command().mut_args(|arg| {
        let takes_a_value = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_a_value)
    });
    let program = command.try_get_matches().and_then(|found| Program::of(&found));
    let (message, code) = match program.map(Program::run) {
        Ok(Ok(())) if is_interrupted() => return INTERRUPTED.into(),
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(message)) => (message, ExitCode::FAILURE),
        Err(error) if error.use_stderr() => (one_line(&error), USAGE_ERROR.into()),
        Err(help) => help.exit(),
    };
    say(&format!("wuzi: {message}"));
    code
}

impl Program {
    /// Refuses the server's flags before a command that would ignore them.
    fn of(found: &ArgMatches) -> Result<Program, clap::Error> {
        let program = Program::from_arg_matches(found)?;
        let is_typed = |arg: &&Arg| {
            found.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let flag = Program::command()
            .get_arguments()
            .find(is_typed)
            .and_then(Arg::get_long)
            .map(str::to_owned);
        match (&program.command, flag) {
            (Some(Command::Question(_) | Command::Batch(_)), Some(flag)) => {
                let message =
                    format!("--{flag} is the server's here: a command's own flags follow it");
                Err(clap::Error::raw(ErrorKind::ArgumentConflict, message))
            }
            _ => Ok(program),
        }
    }

    fn run(self) -> Result<(), String> {
        match self.command {
            None => http::serve(&self.settings),
            Some(Command::Question(question)) => question.answer(),
            Some(Command::Batch(batch)) => batch.run(),
            Some(Command::HealthCheck) => http::check_health(&self.settings),
        }
    }
}

/// The first line of clap's message. It names only the flag, even if its variable was at fault.
fn one_line(error: &clap::Error) -> String {
    let is_stray =
        matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument);
    if is_stray
        && std::env::args_os()
            .any(|word| word.as_encoded_bytes().starts_with(b"--api-keys=") || word == "--api-keys")
    {
        return "an unexpected argument, not quoted since it may be a key (see wuzi --help)".into();
    }
    let message = error.to_string();
    let line = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let mut command = Program::command();
    command.build();
    let variable =
        command.get_arguments().find(|arg| arg.to_string() == flag).and_then(Arg::get_env);
    let choices = match error.get(ContextKind::ValidValue) {
        Some(ContextValue::Strings(all)) if !all.is_empty() => format!(": {}", all.join(" or ")),
        _ => String::new(),
    };
    match variable.filter(|_| error.kind() != ErrorKind::ArgumentConflict) {
        Some(variable) => {
            let both = format!("'{flag}' or {}", variable.display());
            line.replacen(&format!("'{flag}'"), &both, 1) + &choices
        }
        None => format!("{line} (see wuzi --help)"),
    }
}
