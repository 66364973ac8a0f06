//! Shares the cores out: there is one seat on each, and a thread searches only while it has one.
//!
//! The system could share them too, but it would run every thread at once on a large machine. A
//! container would then spend its CPU quota early in each period, and be frozen for the rest of
//! it, replies and all.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// How long a leader searches while others wait. Longer turns waste less on changing threads, and
/// shorter ones start a new search sooner.
const TURN: Duration = Duration::from_millis(2);

pub struct Cores {
    state: Mutex<State>,
    /// The state in brief, for the searching threads to poll without the lock.
    has_idle: AtomicBool,
    has_queue: AtomicBool,
}

/// No core is idle while a leader is waiting.
#[derive(Default)]
struct State {
    idle: usize,
    /// The leaders that have had no turn yet, and those that have.
    newcomers: VecDeque<Arc<Ticket>>,
    regulars: VecDeque<Arc<Ticket>>,
    last_was_newcomer: bool,
}

struct Ticket {
    thread: Thread,
    is_called: AtomicBool,
}

/// A job's first thread, which stays to the end, taking turns if it must.
pub struct LeaderSeat {
    cores: Arc<Cores>,
    ticket: Arc<Ticket>,
    seated_at: Cell<Instant>,
}

/// A further thread, which has a core only while no leader wants it.
pub struct HelperSeat {
    cores: Arc<Cores>,
    is_given_up: Cell<bool>,
}

impl Cores {
    pub fn new(cores: usize) -> Arc<Cores> {
        Arc::new(Cores {
            state: Mutex::new(State { idle: cores, ..State::default() }),
            has_idle: AtomicBool::new(true),
            has_queue: AtomicBool::new(false),
        })
    }

    /// Waits for a seat.
    pub fn seat_leader(self: &Arc<Cores>) -> LeaderSeat {
        let ticket = Ticket::for_this_thread();
        let is_seated = self.change(|state| {
            let is_seated = state.take_idle();
            if !is_seated {
                state.newcomers.push_back(Arc::clone(&ticket));
            }
            is_seated
        });
        if !is_seated {
            ticket.wait();
        }
        LeaderSeat { cores: Arc::clone(self), ticket, seated_at: Cell::new(Instant::now()) }
    }

    /// A seat on an idle core, if there is one.
    pub fn seat_helper(self: &Arc<Cores>) -> Option<HelperSeat> {
        (self.has_idle.load(Relaxed) && self.change(State::take_idle))
            .then(|| HelperSeat { cores: Arc::clone(self), is_given_up: Cell::new(false) })
    }

    fn vacate(&self) {
        let next = self.change(|state| {
            state.idle += usize::from(!state.has_queue());
            state.next_leader()
        });
        if let Some(next) = next {
            next.call();
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut state);
        self.has_idle.store(state.idle > 0, Relaxed);
        self.has_queue.store(state.has_queue(), Relaxed);
        result
    }
}

impl State {
    fn has_queue(&self) -> bool {
        !self.newcomers.is_empty() || !self.regulars.is_empty()
    }

    /// Every other turn is a newcomer's, so that a short search need not sit out a whole round of
    /// long ones, and a stream of short ones cannot starve those.
    fn next_leader(&mut self) -> Option<Arc<Ticket>> {
        self.last_was_newcomer =
            self.regulars.is_empty() || !self.last_was_newcomer && !self.newcomers.is_empty();
        if self.last_was_newcomer { self.newcomers.pop_front() } else { self.regulars.pop_front() }
    }

    fn take_idle(&mut self) -> bool {
        self.idle.checked_sub(1).map(|idle| self.idle = idle).is_some()
    }
}

impl Ticket {
    fn for_this_thread() -> Arc<Ticket> {
        Arc::new(Ticket { thread: thread::current(), is_called: AtomicBool::new(false) })
    }

    fn wait(&self) {
        while !self.is_called.swap(false, Acquire) {
            thread::park();
        }
    }

    fn call(&self) {
        self.is_called.store(true, Release);
        self.thread.unpark();
    }
}

impl LeaderSeat {
    /// If the turn is up and another leader is waiting, goes to the back of the queue.
    pub fn take_turns(&self) {
        if !self.cores.has_queue.load(Relaxed) || self.seated_at.get().elapsed() < TURN {
            return;
        }
        let next = self.cores.change(|state| {
            let next = state.next_leader()?;
            state.regulars.push_back(Arc::clone(&self.ticket));
            Some(next)
        });
        if let Some(next) = next {
            next.call();
            self.ticket.wait();
            self.seated_at.set(Instant::now());
        }
    }
}

impl HelperSeat {
    /// Gives the seat up for good if a leader is waiting, and says whether it is gone.
    pub fn yields_to_a_leader(&self) -> bool {
        if !self.is_given_up.get()
            && self.cores.has_queue.load(Relaxed)
            && let Some(next) = self.cores.change(State::next_leader)
        {
            self.is_given_up.set(true);
            next.call();
        }
        self.is_given_up.get()
    }
}

impl Drop for LeaderSeat {
    fn drop(&mut self) {
        self.cores.vacate();
    }
}

impl Drop for HelperSeat {
    fn drop(&mut self) {
        if !self.is_given_up.get() {
            self.cores.vacate();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn one_helper_makes_way_for_each_new_leader() {
        let cores = Cores::new(3);
        let _leader = cores.seat_leader();
        let helpers = [cores.seat_helper().unwrap(), cores.seat_helper().unwrap()];
        assert!(cores.seat_helper().is_none());
        assert!(!helpers[0].yields_to_a_leader());

        thread::scope(|scope| {
            scope.spawn(|| drop(cores.seat_leader()));
            while !helpers[0].yields_to_a_leader() {
                thread::yield_now();
            }
        });
        assert!(!helpers[1].yields_to_a_leader());

        drop(helpers);
        let seats = [(); 3].map(|()| cores.seat_helper());
        assert_eq!(seats.each_ref().map(Option::is_some), [true, true, false]);
    }

    #[test]
    fn newcomers_and_regulars_are_seated_in_turn() {
        let tickets = [(); 5].map(|()| Ticket::for_this_thread());
        let mut state = State::default();
        state.regulars.extend(tickets[..3].iter().cloned());
        state.newcomers.extend(tickets[3..].iter().cloned());
        let number = |next: Arc<Ticket>| tickets.iter().position(|t| Arc::ptr_eq(t, &next));
        let order = std::iter::from_fn(|| state.next_leader().and_then(number));
        assert_eq!(Vec::from_iter(order), [3, 0, 4, 1, 2]);
    }

    #[test]
    fn every_leader_gets_turns_and_no_more_run_than_there_are_cores() {
        const LEADERS: usize = 7;
        let cores = Cores::new(2);
        let [seated, running, most_running] = [0; 3].map(AtomicUsize::new);
        let lead = || {
            let seat = cores.seat_leader();
            seated.fetch_add(1, Relaxed);
            // None ends until all have begun, so this hangs unless they take turns.
            while seated.load(Relaxed) < LEADERS {
                most_running.fetch_max(running.fetch_add(1, Relaxed) + 1, Relaxed);
                thread::yield_now();
                running.fetch_sub(1, Relaxed);
                seat.take_turns();
            }
        };
        thread::scope(|scope| (0..LEADERS).for_each(|_| drop(scope.spawn(lead))));
        assert!(most_running.into_inner() <= 2);
    }
}
