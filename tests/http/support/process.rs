//! The `wuzi` program, started for a test and killed after it.

use std::env;
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use super::{PATIENCE, Port};

/// The program with a small table and no variable of the caller's. `PROGRAM` names another build.
pub fn wuzi(arguments: &[&str], variables: &[(&str, &str)]) -> Command {
    let program = env::var_os("PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_wuzi").into());
    let mut command = Command::new(program);
    for (name, _) in
        env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"WUZI_"))
    {
        command.env_remove(name);
    }
    command.env("WUZI_PORT", "0").env("WUZI_TABLE_MB", "1").env("WUZI_THREADS", "2");
    command.envs(variables.iter().copied()).args(arguments);
    command
}

pub struct Server {
    pub process: Child,
    pub log: Receiver<String>,
    pub port: Port,
}

impl Server {
    pub fn spawn(mut command: Command) -> Server {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let (sender, log) = mpsc::channel();
        let mut lines =
            BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Server { process, log, port: Port(0) }
    }

    pub fn start(command: Command) -> Server {
        let mut server = Server::spawn(command);
        let line = server.log_line();
        let (_, address) = line.split_once("listening on http://").expect(&line);
        let digits = address.split_once(':').unwrap().1.chars().take_while(char::is_ascii_digit);
        server.port = Port(String::from_iter(digits).parse().unwrap());
        server
    }

    pub fn with(arguments: &[&str]) -> Server {
        Server::start(wuzi(arguments, &[]))
    }

    pub fn log_line(&self) -> String {
        self.log.recv_timeout(PATIENCE).unwrap()
    }

    /// A line of Linux's `/proc/PID/status`, in MiB.
    pub fn memory(&self, field: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Deref for Server {
    type Target = Port;

    fn deref(&self) -> &Port {
        &self.port
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
