//! The optimiser's state between passes, from which `fit` and `train` go on after a kill.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::adam::Adam;

/// A file in the folder of weights, which is there only while a run is unfinished.
pub struct Checkpoint {
    path: PathBuf,
    /// Stands for all that decides the result: flags, games and base.
    recipe: u32,
}

impl Checkpoint {
    pub fn new(path: PathBuf, recipe: u32) -> Checkpoint {
        Checkpoint { path, recipe }
    }

    /// Takes up the state that a run of the same recipe left, if there is a whole one.
    pub fn restore(&self, adam: &mut Adam) {
        let Ok(bytes) = fs::read(&self.path) else { return };
        match bytes.split_last_chunk() {
            Some((state, &seal)) if seal == self.seal(state) && adam.restore(state).is_some() => {}
            _ => eprintln!("{} is not of this run, which starts anew", self.path.display()),
        }
    }

    pub fn save(&self, adam: &Adam) -> Result<()> {
        let mut bytes = adam.state();
        bytes.extend(self.seal(&bytes));
        // A kill in the middle of the write must leave the last state whole.
        let draft = self.path.with_extension("draft");
        let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &self.path));
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// For when the weights are written.
    pub fn discard(self) {
        // A run of one pass has saved none.
        _ = fs::remove_file(self.path);
    }

    fn seal(&self, state: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.recipe);
        hasher.update(state);
        hasher.finalize().to_le_bytes()
    }
}
