//! The engine's permits under loom, which tries the orders in which threads can meet.

use std::sync::Arc;
use std::time::Duration;

use loom::sync::atomic::AtomicUsize;
use loom::sync::atomic::Ordering::SeqCst;
use loom::thread;

#[path = "../src/engine/pool/admission.rs"]
mod admission;
#[path = "../src/engine/pool/scheduler.rs"]
mod scheduler;

mod sync {
    pub use loom::sync::atomic;
    pub use loom::thread;

    /// Loom's, with the interface of parking_lot's.
    pub struct Mutex<T>(loom::sync::Mutex<T>);

    impl<T> Mutex<T> {
        pub fn new(value: T) -> Mutex<T> {
            Mutex(loom::sync::Mutex::new(value))
        }

        pub fn lock(&self) -> loom::sync::MutexGuard<'_, T> {
            self.0.lock().unwrap()
        }
    }
}

use admission::Admission;
use scheduler::Scheduler;

/// Loom fails a model by itself if a thread is left waiting.
fn model(test: impl Fn() + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(2);
    model.check(test);
}

/// A scheduler whose time slices are always up, and a count of the threads that are searching.
struct Host {
    scheduler: Arc<Scheduler>,
    cores: usize,
    searching: AtomicUsize,
}

impl Host {
    fn new(cores: usize) -> Arc<Host> {
        let scheduler = Scheduler::new(cores, Duration::ZERO);
        Arc::new(Host { scheduler, cores, searching: AtomicUsize::new(0) })
    }

    fn search(&self) {
        assert!(self.searching.fetch_add(1, SeqCst) < self.cores, "more threads than cores");
        self.searching.fetch_sub(1, SeqCst);
    }

    fn lead(&self) {
        let permit = self.scheduler.leader();
        self.search();
        permit.share_core(false);
        self.search();
    }

    fn help(&self) {
        if let Some(permit) = self.scheduler.helper() {
            self.search();
            if permit.keeps_core() {
                self.search();
            }
        }
    }

    fn run(cores: usize, [first, second, third]: [fn(&Host); 3]) {
        let host = Host::new(cores);
        let others = [second, third].map(|role| {
            let host = Arc::clone(&host);
            thread::spawn(move || role(&host))
        });
        first(&host);
        others.into_iter().for_each(|other| other.join().unwrap());
        let permits = Vec::from_iter(std::iter::from_fn(|| host.scheduler.helper()));
        assert_eq!(permits.len(), cores, "a core was lost or gained");
    }
}

#[test]
fn leaders_share_a_core_and_all_finish() {
    model(|| Host::run(1, [Host::lead; 3]));
}

#[test]
fn helpers_and_leaders_never_outnumber_the_cores() {
    model(|| Host::run(1, [Host::help, Host::lead, Host::lead]));
    model(|| Host::run(2, [Host::help, Host::help, Host::lead]));
}

#[test]
fn one_helper_makes_way_for_each_new_leader() {
    model(|| {
        let scheduler = Scheduler::new(2, Duration::ZERO);
        let helpers = [scheduler.helper().unwrap(), scheduler.helper().unwrap()];
        assert!(scheduler.helper().is_none() && helpers[0].keeps_core());
        let leader = thread::spawn(move || drop(scheduler.leader()));
        while helpers[0].keeps_core() {
            thread::yield_now();
        }
        leader.join().unwrap();
        assert!(helpers[1].keeps_core());
    });
}

#[test]
fn a_leader_that_never_ends_lets_another_in() {
    model(|| {
        let (scheduler, entered) =
            (Scheduler::new(1, Duration::ZERO), Arc::new(AtomicUsize::new(0)));
        let (permit, seen) = (scheduler.leader(), Arc::clone(&entered));
        let other = thread::spawn(move || {
            let _permit = scheduler.leader();
            entered.store(1, SeqCst);
        });
        while seen.load(SeqCst) == 0 {
            permit.share_core(false);
            thread::yield_now();
        }
        drop(permit);
        other.join().unwrap();
    });
}

#[test]
fn admission_gives_out_its_limit_and_no_more() {
    model(|| {
        let admission = Arc::new(Admission::new(2));
        let callers = [(); 3].map(|()| {
            let admission = Arc::clone(&admission);
            thread::spawn(move || admission.admit())
        });
        let permits = Vec::from_iter(callers.into_iter().filter_map(|it| it.join().unwrap()));
        assert_eq!((permits.len(), admission.running()), (2, 2));
        assert_eq!(permits[0].ahead + permits[1].ahead, 1);
        drop(permits);
        assert_eq!(admission.running(), 0);
    });
}
