//! A proof for each of many moves or positions, on any number of threads.
//!
//! Each gets a quota of nodes, and goes to the back with a larger one if that was too few. So
//! the hard ones do not hold up the easy ones, and the table keeps what each attempt has found.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use crate::budget::{Budget, Context};

const FIRST_QUOTA: u64 = 500;
const QUOTA_GROWTH: u64 = 2;
/// How long a thread with nothing to do sleeps before it looks again.
const NAP: Duration = Duration::from_micros(200);

/// What is to be proved, and a `T` for each once it is settled.
pub struct ProofQueue<K, T> {
    results: Vec<(K, OnceLock<T>)>,
    /// Places in `results`, each with its quota.
    waiting: Mutex<VecDeque<(usize, u64)>>,
}

impl<K: Copy, T> ProofQueue<K, T> {
    pub fn new(keys: impl IntoIterator<Item = K>) -> ProofQueue<K, T> {
        let results = Vec::from_iter(keys.into_iter().map(|key| (key, OnceLock::new())));
        let waiting = (0..results.len()).map(|index| (index, FIRST_QUOTA)).collect();
        ProofQueue { results, waiting: Mutex::new(waiting) }
    }

    /// What is known so far. It never waits for a thread at work.
    pub fn results(&self) -> impl Iterator<Item = (K, Option<&T>)> {
        self.results.iter().map(|(key, result)| (*key, result.get()))
    }

    pub fn is_settled(&self) -> bool {
        self.results().all(|(_, result)| result.is_some())
    }

    /// Makes attempts until `is_enough`, and says whether it came to that. It does not if the budget
    /// is spent or the thread may not stay. An attempt gives `None` if its own budget ran out.
    pub fn work(
        &self,
        budget: &Arc<Budget>,
        context: Context,
        is_enough: impl Fn() -> bool,
        attempt: impl Fn(K, &Budget) -> Option<T>,
    ) -> bool {
        while !is_enough() {
            if budget.is_over() || !(context.poll)() {
                return false;
            }
            let Some((index, quota)) = self.waiting.lock().pop_front() else {
                std::thread::sleep(NAP);
                continue;
            };
            let (key, result) = &self.results[index];
            match attempt(*key, &budget.child(None, Some(quota))) {
                Some(settled) => drop(result.set(settled)),
                None => self.waiting.lock().push_back((index, quota.saturating_mul(QUOTA_GROWTH))),
            }
        }
        true
    }
}
