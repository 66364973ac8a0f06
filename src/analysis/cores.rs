//! Shares the cores out: every admitted search has a leader, and helpers get what is left idle.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// How many threads are searching, against how many should be.
pub struct Cores {
    cores: usize,
    max_leaders: usize,
    leaders: AtomicUsize,
    /// The leaders that have a table of their own.
    max_private: usize,
    private: AtomicUsize,
    /// Leaders and helpers together.
    busy: AtomicUsize,
}

/// A thread's right to search, given back when it is dropped.
pub struct Seat {
    cores: Arc<Cores>,
    is_leader: bool,
    is_private: bool,
    is_given_up: AtomicBool,
}

impl Cores {
    pub fn new(cores: usize, max_leaders: usize, max_private: usize) -> Arc<Cores> {
        Arc::new(Cores {
            cores,
            max_leaders,
            leaders: AtomicUsize::new(0),
            max_private,
            private: AtomicUsize::new(0),
            busy: AtomicUsize::new(0),
        })
    }

    /// A seat for a new search, even if that is more threads than cores.
    pub fn seat_leader(self: &Arc<Cores>, has_private_table: bool) -> Option<Seat> {
        let mut seat = increment_below(&self.leaders, self.max_leaders).then(|| {
            self.busy.fetch_add(1, Relaxed);
            self.seat(true)
        })?;
        seat.is_private = has_private_table && increment_below(&self.private, self.max_private);
        (seat.is_private == has_private_table).then_some(seat)
    }

    /// A seat on an idle core.
    pub fn seat_helper(self: &Arc<Cores>) -> Option<Seat> {
        increment_below(&self.busy, self.cores).then(|| self.seat(false))
    }

    fn seat(self: &Arc<Cores>, is_leader: bool) -> Seat {
        Seat {
            cores: Arc::clone(self),
            is_leader,
            is_private: false,
            is_given_up: AtomicBool::new(false),
        }
    }
}

impl Seat {
    /// Gives a helper's seat up if there are more threads than cores. Exactly as many helpers are
    /// told to go as there are threads too many.
    pub fn yields_to_a_leader(&self) -> bool {
        let Cores { cores, busy, .. } = &*self.cores;
        if !self.is_given_up.load(Relaxed)
            && busy.try_update(Relaxed, Relaxed, |n| (n > *cores).then(|| n - 1)).is_ok()
        {
            self.is_given_up.store(true, Relaxed);
        }
        self.is_given_up.load(Relaxed)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.cores.leaders.fetch_sub(usize::from(self.is_leader), Relaxed);
        self.cores.private.fetch_sub(usize::from(self.is_private), Relaxed);
        self.cores.busy.fetch_sub(usize::from(!*self.is_given_up.get_mut()), Relaxed);
    }
}

fn increment_below(count: &AtomicUsize, limit: usize) -> bool {
    count.try_update(Relaxed, Relaxed, |n| (n < limit).then_some(n + 1)).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_tables_have_a_limit_of_their_own() {
        let cores = Cores::new(1, 2, 1);
        let private = cores.seat_leader(true).unwrap();
        assert!(cores.seat_leader(true).is_none());
        assert!(cores.seat_leader(false).is_some());
        drop(private);
        assert!(cores.seat_leader(true).is_some());
    }

    #[test]
    fn one_helper_makes_way_for_each_new_leader() {
        let cores = Cores::new(3, 2, 2);
        let _leader = cores.seat_leader(false).unwrap();
        let helpers = [cores.seat_helper().unwrap(), cores.seat_helper().unwrap()];
        assert!(cores.seat_helper().is_none());
        assert!(!helpers[0].yields_to_a_leader());

        let second = cores.seat_leader(false).unwrap();
        assert!(cores.seat_leader(false).is_none());
        assert_eq!(helpers.each_ref().map(Seat::yields_to_a_leader), [true, false]);

        drop((second, helpers));
        assert_eq!(
            [(); 3].map(|()| cores.seat_helper()).each_ref().map(Option::is_some),
            [true, true, false]
        );
    }
}
