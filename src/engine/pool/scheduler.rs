//! Shares the cores out: there is one permit for each, and a thread searches only while it has one.
//!
//! The system could share them too, but it would run every thread at once on a large machine. A
//! container would then spend its CPU quota early in each period, and be frozen for the rest of
//! it, replies and all.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::sync::Mutex;
use super::sync::atomic::AtomicBool;
use super::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use super::sync::thread::{self, Thread};

pub struct Scheduler {
    state: Mutex<State>,
    /// How long a leader searches while others wait.
    time_slice: Duration,
    /// The state in brief, for the searching threads to poll without the lock.
    has_idle: AtomicBool,
    has_queue: AtomicBool,
}

/// No core is idle while a leader is waiting.
struct State<W = Arc<Waiter>> {
    idle: usize,
    /// The leaders whose job is new or quick, and those of long jobs that have had a time slice.
    new: VecDeque<W>,
    preempted: VecDeque<W>,
    last_was_new: bool,
}

struct Waiter {
    thread: Thread,
    is_woken: AtomicBool,
}

/// A job's first thread, which stays to the end, taking turns if it must.
pub struct LeaderPermit {
    scheduler: Arc<Scheduler>,
    waiter: Arc<Waiter>,
    slice_began: Cell<Instant>,
}

/// A further thread, which has a core only while no leader wants it.
pub struct HelperPermit {
    scheduler: Arc<Scheduler>,
    is_given_up: Cell<bool>,
}

impl Scheduler {
    pub fn new(cores: usize, time_slice: Duration) -> Arc<Scheduler> {
        Arc::new(Scheduler {
            state: Mutex::new(State::new(cores)),
            time_slice,
            has_idle: AtomicBool::new(true),
            has_queue: AtomicBool::new(false),
        })
    }

    /// Waits for a core.
    pub fn leader(self: &Arc<Scheduler>) -> LeaderPermit {
        let waiter = Waiter::for_this_thread();
        let has_core = self.change(|state| {
            let has_core = state.take_idle();
            if !has_core {
                state.new.push_back(Arc::clone(&waiter));
            }
            has_core
        });
        if !has_core {
            waiter.wait();
        }
        LeaderPermit { scheduler: Arc::clone(self), waiter, slice_began: Cell::new(Instant::now()) }
    }

    /// A permit for an idle core, if there is one.
    pub fn helper(self: &Arc<Scheduler>) -> Option<HelperPermit> {
        (self.has_idle.load(Relaxed) && self.change(State::take_idle))
            .then(|| HelperPermit { scheduler: Arc::clone(self), is_given_up: Cell::new(false) })
    }

    fn release(&self) {
        let next = self.change(|state| {
            state.idle += usize::from(!state.has_queue());
            state.next_leader()
        });
        if let Some(next) = next {
            next.wake();
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let result = change(&mut state);
        self.has_idle.store(state.idle > 0, Relaxed);
        self.has_queue.store(state.has_queue(), Relaxed);
        result
    }
}

impl<W> State<W> {
    fn new(idle: usize) -> State<W> {
        State { idle, new: VecDeque::new(), preempted: VecDeque::new(), last_was_new: false }
    }

    fn has_queue(&self) -> bool {
        !self.new.is_empty() || !self.preempted.is_empty()
    }

    /// Every other time slice is a new leader's, so that a short search need not sit out a whole round of
    /// long ones, and a stream of short ones cannot starve those.
    fn next_leader(&mut self) -> Option<W> {
        self.last_was_new = self.preempted.is_empty() || !self.last_was_new && !self.new.is_empty();
        if self.last_was_new { self.new.pop_front() } else { self.preempted.pop_front() }
    }

    fn take_idle(&mut self) -> bool {
        self.idle.checked_sub(1).map(|idle| self.idle = idle).is_some()
    }
}

impl Waiter {
    fn for_this_thread() -> Arc<Waiter> {
        Arc::new(Waiter { thread: thread::current(), is_woken: AtomicBool::new(false) })
    }

    fn wait(&self) {
        while !self.is_woken.swap(false, Acquire) {
            thread::park();
        }
    }

    fn wake(&self) {
        self.is_woken.swap(true, Release);
        self.thread.unpark();
    }
}

impl LeaderPermit {
    /// If its time slice is up and another leader is waiting, goes to the back of the queue. With
    /// a quick job, that is the queue of the new leaders.
    pub fn share_core(&self, is_quick: bool) {
        if !self.scheduler.has_queue.load(Relaxed)
            || self.slice_began.get().elapsed() < self.scheduler.time_slice
        {
            return;
        }
        let next = self.scheduler.change(|state| {
            let next = state.next_leader()?;
            let queue = if is_quick { &mut state.new } else { &mut state.preempted };
            queue.push_back(Arc::clone(&self.waiter));
            Some(next)
        });
        if let Some(next) = next {
            next.wake();
            self.waiter.wait();
            self.slice_began.set(Instant::now());
        }
    }
}

impl HelperPermit {
    /// Gives the core up for good if a leader is waiting, and says whether it still has it.
    pub fn keeps_core(&self) -> bool {
        if !self.is_given_up.get()
            && self.scheduler.has_queue.load(Relaxed)
            && let Some(next) = self.scheduler.change(State::next_leader)
        {
            self.is_given_up.set(true);
            next.wake();
        }
        !self.is_given_up.get()
    }
}

impl Drop for LeaderPermit {
    fn drop(&mut self) {
        self.scheduler.release();
    }
}

impl Drop for HelperPermit {
    fn drop(&mut self) {
        if !self.is_given_up.get() {
            self.scheduler.release();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::State;

    #[test]
    fn new_and_preempted_leaders_get_a_core_in_turn() {
        let mut state = State { preempted: [0, 1, 2].into(), new: [3, 4].into(), ..State::new(0) };
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| state.next_leader())), [3, 0, 4, 1, 2]);
    }
}
