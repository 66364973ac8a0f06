//! Runs `wuzi-lab` in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A folder to run commands in.
pub struct Lab(TempDir);

impl Lab {
    pub fn new() -> Lab {
        let lab = Lab(TempDir::new().unwrap());
        fs::write(lab.path("book.txt"), "h8i9g6\nb2c4\nk3l5j6k7\n").unwrap();
        lab
    }

    /// Copies in a file that release 0.1.0 wrote, and gives its bytes.
    pub fn released(&self, name: &str) -> Vec<u8> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lab/released");
        fs::copy(folder.join(name), self.path(name)).unwrap();
        self.read(name)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Leaves the file as a kill in the middle of a write would.
    pub fn tear(&self, name: &str) {
        let bytes = self.read(name);
        fs::write(self.path(name), &bytes[..bytes.len() - 3]).unwrap();
    }

    /// `BRAIN` stands for our protocol program.
    pub fn command(&self, line: &str) -> Command {
        let brain = env!("CARGO_BIN_EXE_pbrain-wuzi");
        let words = line.split(' ').map(|word| if word == "BRAIN" { brain } else { word });
        let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi-lab"));
        command.args(words).current_dir(&self.0);
        command
    }

    /// Whether it succeeded, and all that it printed.
    fn run(&self, line: &str) -> (bool, String) {
        let output = self.command(line).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    #[track_caller]
    pub fn succeeds(&self, line: &str, saying: &str) {
        let (success, text) = self.run(line);
        assert!(success && text.contains(saying), "{line}\n{text}");
    }

    #[track_caller]
    pub fn fails(&self, line: &str, saying: &str) {
        let (success, text) = self.run(line);
        assert!(!success && text.contains(saying), "{line}\n{text}");
    }
}
