//! `wuzi batch`: a request on each line of standard input, and a reply on each of standard output.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use parking_lot::Mutex;
use serde_json::json;

use super::line::Line;
use super::run::{catch_interrupt, engine, is_interrupted};
use crate::api::caps::Caps;
use crate::api::reply::PROGRESS_EVERY;
use crate::api::{ROUTES, Route};
use crate::engine::STACK_BYTES;
use crate::local::{Caller, Local};
use crate::terminal::print;

/// For each thread, the lines that may be answered ahead of one that is slow.
const LINES_AHEAD: usize = 16;

#[derive(Args)]
pub struct Batch {
    /// What each line is a request of. A line like {"route": "solve", "body": {...}} names its own
    #[arg(long, default_value = "analyze", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(ROUTES.iter().map(Route::name))
        .try_map(|name| Route::named(&name)))]
    route: &'static Route,
    /// The cores to search on, each with a request of its own [default: all]
    #[arg(long)]
    threads: Option<usize>,
}

/// A line of output, and whether it is a problem.
type Output = (String, bool);
/// A line of input, its number, and where its output goes.
type Task = (Vec<u8>, usize, SyncSender<Output>);
type Pending = io::Result<Receiver<Output>>;

impl Batch {
    pub fn run(self) -> Result<(), String> {
        let engine = Arc::new(engine(self.threads)?);
        let (queue, tasks) = mpsc::sync_channel::<Task>(engine.threads());
        let (order, pending) = mpsc::sync_channel(LINES_AHEAD * engine.threads());
        let tasks = Arc::new(Mutex::new(tasks));
        for _ in 0..engine.threads() {
            let (engine, tasks) = (Arc::clone(&engine), Arc::clone(&tasks));
            let next = move || tasks.lock().recv().ok();
            let answer_lines = move || {
                while let Some((line, number, output)) = next() {
                    if !is_interrupted() {
                        let _ = output.send(answer_line(&engine, self.route, &line, number));
                    }
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(answer_lines);
            started.map_err(|error| format!("cannot start a thread: {error}"))?;
        }
        thread::spawn(move || read_lines(&queue, &order).or_else(|error| order.send(Err(error))));
        catch_interrupt();
        write_lines(&pending)
    }
}

fn read_lines(queue: &SyncSender<Task>, order: &SyncSender<Pending>) -> io::Result<()> {
    let (mut input, longest) = (io::stdin().lock(), Caps::LOCAL.longest_body());
    for number in 1.. {
        let mut line = Vec::new();
        if input.by_ref().take(longest as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.pop_if(|last| *last == b'\n').is_some() {
            line.pop_if(|last| *last == b'\r');
        } else if line.len() == longest {
            input.skip_until(b'\n')?;
        }
        let (sender, output) = mpsc::sync_channel(1);
        if !line.trim_ascii().is_empty()
            && (order.send(Ok(output)).is_err() || queue.send((line, number, sender)).is_err())
        {
            break;
        }
    }
    Ok(())
}

/// After Ctrl-C it ends at the first line that had not started.
fn write_lines(pending: &Receiver<Pending>) -> Result<(), String> {
    let mut refused = 0;
    loop {
        let output = match pending.recv_timeout(PROGRESS_EVERY) {
            Ok(next) => next.map_err(|error| format!("cannot read the input: {error}"))?,
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => continue,
            Err(_) => break,
        };
        let Ok((line, is_problem)) = output.recv() else { break };
        refused += usize::from(is_problem);
        if !print(&(line + "\n"))? {
            return Ok(());
        }
    }
    if refused == 0 { Ok(()) } else { Err(format!("{refused} of the lines got an error")) }
}

fn answer_line(engine: &Local, route: &'static Route, line: &[u8], number: usize) -> Output {
    let line = Line::read(line);
    let caller = Caller { goes_on: &|| !is_interrupted(), progress: None };
    let reply =
        line.request(route).and_then(|(route, body)| engine.call(route.name(), &body, caller));
    let is_problem = reply.is_err();
    let json = reply.unwrap_or_else(|error| {
        let mut problem = json!(error.problem());
        problem["input_line"] = number.into();
        problem.to_string()
    });
    (line.with_id(json), is_problem)
}
