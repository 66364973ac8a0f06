//! The lines to report if the search ends now, where a reader never has to wait for them.
//!
//! The reader is keeping a deadline, and a worker can lose its core while it holds a lock. So there
//! are two copies, written one after the other, and the reader takes whichever is free.

use std::sync::{PoisonError, RwLock, TryLockError};

use super::split::Found;

pub(super) struct Bulletin([RwLock<Edition>; 2]);

pub(super) struct Edition {
    /// Best first.
    pub lines: Vec<Found>,
    pub depth: u32,
}

impl Bulletin {
    /// With room for `most_lines`, so that posting allocates nothing.
    pub fn new(first: &Found, most_lines: usize) -> Bulletin {
        Bulletin([(); 2].map(|()| {
            let mut lines = Vec::with_capacity(most_lines);
            lines.push(first.clone());
            RwLock::new(Edition { lines, depth: 0 })
        }))
    }

    /// For one worker at a time.
    pub fn post(&self, lines: &[Found], depth: u32) {
        for copy in &self.0 {
            let mut edition = copy.write().unwrap_or_else(PoisonError::into_inner);
            lines.clone_into(&mut edition.lines);
            edition.depth = depth;
        }
    }

    pub fn read<T>(&self, reader: impl FnOnce(&Edition) -> T) -> T {
        // A third try is needed only if the writer is running, and then it is soon done.
        let mut free = self.0.iter().cycle().filter_map(|copy| match copy.try_read() {
            Ok(edition) => Some(edition),
            Err(TryLockError::Poisoned(edition)) => Some(edition.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        });
        reader(&free.next().expect("a cycle has no end"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_read_while_a_writer_is_stuck_in_either_copy() {
        let line = |value| Found { value, whim: 0, pv: Default::default() };
        let bulletin = Bulletin::new(&line(0), 1);
        bulletin.post(&[line(7)], 3);
        for copy in &bulletin.0 {
            let _stuck = copy.write().unwrap();
            assert_eq!(bulletin.read(|edition| (edition.lines[0].value, edition.depth)), (7, 3));
        }
    }
}
