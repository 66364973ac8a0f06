//! The Gomocup protocol, by which boards and match runners (managers) drive an engine (a brain).
//!
//! One thread reads the input, so that `END` and `YXSTOP` are heard during a search. Another answers in order.

mod brain;
mod command;
mod game;
mod options;
mod refusal;
mod reply;
mod thinker;
mod timeouts;
pub(crate) mod wire;
mod yixin;

use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::Instant;

use brain::Brain;
use command::{Command, Request, Requests, Yixin};
use thinker::{Signal, Thinker};

use crate::{system, terminal};

/// The commands that can wait their turn. More stay in the pipe.
const QUEUE_LENGTH: usize = 256;

/// Speaks the protocol on standard input and output, until `END` or the end of the input.
pub fn main() -> ExitCode {
    system::limit_the_allocator();
    match serve() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            terminal::say(&format!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn serve() -> io::Result<()> {
    let (signaller, signals) = mpsc::channel();
    let (queue, requests) = mpsc::sync_channel(QUEUE_LENGTH);
    thread::Builder::new().spawn(move || listen(&queue, &signaller))?;

    let mut brain = Brain::new(Thinker::new(signals));
    let mut texts = requests.iter().map_while(|request| brain.answer(request).text());
    texts.try_for_each(|text| wire::send(&text))
}

/// A send fails only when the brain has already gone.
fn listen(queue: &SyncSender<Request>, signaller: &Sender<Signal>) {
    for request in Requests::new(wire::lines(io::stdin())) {
        let _ = match request.command {
            Ok(Command::End) => signaller.send(Signal::End),
            Ok(Command::Yixin(Yixin::Stop)) => signaller.send(Signal::Stop(request.arrived)),
            _ => Ok(()),
        };
        let _ = queue.send(request);
    }
    let _ = signaller.send(Signal::Closed(Instant::now()));
}
