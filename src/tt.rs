//! The transposition table: fixed in size, free of locks, shared by every thread and search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::eval::{Evaluation, Uncertainty};
use crate::game::Point;
use crate::score::{Depth, PLY, Value, is_loss, is_win};
use crate::system;

const CACHE_LINE: usize = 64;
/// A bucket is a cache line of entries. An entry is two words: its data, and its hash XOR its data.
/// If two writes interleave, the XOR gives no position's hash, and the entry reads as a miss.
const BUCKET_WORDS: usize = CACHE_LINE / size_of::<AtomicU64>();
const BUCKET_SLOTS: usize = BUCKET_WORDS / 2;
/// The part of a table that is used until the rest is warm.
const COLD_BUCKETS: usize = (2 << 20) / CACHE_LINE;
/// The words that are warmed at a time, which fill a huge page.
const WARMED_WORDS: usize = COLD_BUCKETS * BUCKET_WORDS;
const SAMPLED_BUCKETS: usize = 1024;
const PAGE_WORDS: usize = 4096 / size_of::<AtomicU64>();
const NO_POINT: usize = Point::SLOTS - 1;
/// What an entry loses, against others in its bucket, for each generation that it has sat there.
const DEPTH_PER_GENERATION: Depth = 2 * PLY;
/// The generations are counted modulo this.
const GENERATIONS: Depth = 1 << GENERATION.1;
/// No entry is worth more, so that even the deepest is stale before its age wraps around.
const MAX_WORTH: Depth = (GENERATIONS - 2) * DEPTH_PER_GENERATION;
/// Below the worth of any entry, however old.
const EMPTY_WORTH: Depth = -GENERATIONS * DEPTH_PER_GENERATION;
/// A result this much shallower than the one stored for its position does not replace it.
const DEPTH_KEPT: Depth = 3 * PLY;

/// What an entry's value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true value is at most this.
    Upper = 1,
    /// The true value is at least this.
    Lower = 2,
    /// It is the true value.
    Exact = 3,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move, if one stood out.
    pub point: Option<Point>,
    /// Its value, with a win's distance counted from this position.
    pub value: Value,
    /// What the value says.
    pub bound: Bound,
    /// The depth searched.
    pub depth: Depth,
}

impl Entry {
    /// Whether it proves a win or a loss, which holds at any depth.
    #[inline]
    pub(crate) fn is_proof(&self) -> bool {
        is_win(self.value) && self.bound != Bound::Upper
            || is_loss(self.value) && self.bound != Bound::Lower
    }

    /// Whether its value answers a search with this window.
    #[inline]
    pub(crate) fn settles(&self, alpha: Value, beta: Value) -> bool {
        self.value >= beta && self.bound != Bound::Upper
            || self.value <= alpha && self.bound != Bound::Lower
    }

    /// Whether it answers a search with this window and depth.
    #[inline]
    pub(crate) fn cuts_off(&self, alpha: Value, beta: Value, depth: Depth) -> bool {
        (self.depth >= depth || self.is_proof()) && self.settles(alpha, beta)
    }

    /// The same, with a win or a loss this many plies further away.
    #[inline]
    pub(crate) fn further_by(self, plies: Value) -> Entry {
        let is_mate = is_win(self.value) || is_loss(self.value);
        Entry { value: self.value - if is_mate { plies * self.value.signum() } else { 0 }, ..self }
    }
}

/// A position's evaluation, kept so that neither it nor even the move to it need be redone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Static {
    /// One with a value beyond ±2047 is not kept.
    pub evaluation: Evaluation,
    /// Whether the side to move has a threat to answer.
    pub is_threatened: bool,
}

/// All that the table holds of one position. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Data(u64);

/// A field of [`Data`]: its lowest bit, and how many it has.
type Field = (u32, u32);
const VALUE: Field = (0, 16);
const POINT: Field = (16, Point::SLOTS.ilog2());
const DEPTH: Field = (25, 12);
/// 0 if no search has been stored.
const BOUND: Field = (37, 2);
/// With [`STATIC_OFFSET`] added, or 0 if there is none.
const STATIC_VALUE: Field = (39, 12);
const UPSIDE: Field = (51, Uncertainty::BITS);
const DOWNSIDE: Field = (55, Uncertainty::BITS);
const IS_THREATENED: Field = (59, 1);
const GENERATION: Field = (60, 4);

/// A deeper search is stored as this.
const MAX_DEPTH: Depth = (1 << DEPTH.1) - 1;
const STATIC_OFFSET: Value = 1 << (STATIC_VALUE.1 - 1);

impl Data {
    /// What a search found.
    #[inline]
    pub fn entry(self) -> Option<Entry> {
        let point = self.get(POINT) as usize;
        Some(Entry {
            bound: match self.get(BOUND) {
                0 => return None,
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            point: (point != NO_POINT).then(|| Point::from_index(point)),
            value: self.get_signed(VALUE),
            depth: self.get(DEPTH),
        })
    }

    /// The static value.
    #[inline]
    pub fn static_value(self) -> Option<Static> {
        let (upside, downside) = (self.get_signed(UPSIDE), self.get_signed(DOWNSIDE));
        let value = self.get(STATIC_VALUE) - STATIC_OFFSET;
        let evaluation = Evaluation { value, uncertainty: Uncertainty { upside, downside } };
        let is_threatened = self.get(IS_THREATENED) == 1;
        (self.get(STATIC_VALUE) != 0).then_some(Static { evaluation, is_threatened })
    }

    #[inline]
    fn with_entry(self, Entry { point, value, bound, depth }: Entry) -> Data {
        let point = point.map_or(NO_POINT, Point::index) as i32;
        let depth = depth.min(MAX_DEPTH);
        self.with(POINT, point).with(VALUE, value).with(BOUND, bound as i32).with(DEPTH, depth)
    }

    #[inline]
    fn get(self, (low, bits): Field) -> i32 {
        (self.0 >> low & ((1 << bits) - 1)) as i32
    }

    #[inline]
    fn get_signed(self, (low, bits): Field) -> i32 {
        ((self.0 << (64 - low - bits)) as i64 >> (64 - bits)) as i32
    }

    #[inline]
    fn with(self, (low, bits): Field, value: i32) -> Data {
        let mask = ((1 << bits) - 1) << low;
        Data(self.0 & !mask | (value as u64) << low & mask)
    }
}

/// A hash table of search results that forgets the shallow and the old.
pub struct Table {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    buckets_in_use: AtomicUsize,
    /// The first word that may not be mapped yet.
    cold_from: AtomicUsize,
    /// The nodes searched with this table, which is its clock: a short request ages it little.
    work: Counter,
    generation_shift: u32,
}

/// On a cache line of its own, so that counting does not slow the threads that read its neighbours.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

impl Table {
    /// An empty table of this many MiB, or `None` if they cannot be had. Only the first 2 MiB are
    /// used until it is [warmed](Table::warm).
    pub fn new(megabytes: usize) -> Option<Table> {
        let buckets = (megabytes.checked_mul(1 << 20)? / CACHE_LINE).max(1);
        let words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box((buckets + 1) * BUCKET_WORDS).ok()?;
        system::prefer_huge_pages(&words);
        let first = system::bytes_to_boundary(&words, CACHE_LINE) / size_of::<AtomicU64>();
        Some(Table {
            words,
            first,
            buckets,
            buckets_in_use: AtomicUsize::new(buckets.min(COLD_BUCKETS)),
            cold_from: AtomicUsize::new((COLD_BUCKETS + 1) * BUCKET_WORDS),
            work: Counter::default(),
            generation_shift: buckets.ilog2() + 1,
        })
    }

    /// Has the kernel map every page, then opens the whole table. A first touch can take
    /// milliseconds, so a search that met hundreds of them would miss its deadline.
    pub fn warm(&self) {
        while self.warm_some() {}
    }

    /// One step of that, of a millisecond or so. It says whether there is more to do.
    pub fn warm_some(&self) -> bool {
        let next = |start| (start < self.words.len()).then_some(start + WARMED_WORDS);
        let Ok(start) = self.cold_from.fetch_update(Relaxed, Relaxed, next) else { return false };
        let words = self.words[start..].iter().take(WARMED_WORDS);
        words.step_by(PAGE_WORDS).for_each(|word| word.store(0, Relaxed));
        let is_last = start + WARMED_WORDS >= self.words.len();
        if is_last {
            self.buckets_in_use.store(self.buckets, Relaxed);
        }
        !is_last
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.clear_for(u64::MAX);
    }

    /// Forgets everything, and from now on uses only as much of itself as this many nodes need.
    /// Clearing more could take longer than the search.
    pub fn clear_for(&mut self, nodes: u64) {
        // With a bucket for each node, hardly any overflows.
        let buckets = nodes.clamp(1, self.buckets as u64) as usize;
        self.words[self.first..][..buckets * BUCKET_WORDS].fill_with(AtomicU64::default);
        (self.buckets_in_use, self.work) = (buckets.into(), Counter::default());
    }

    /// Forgets everything, for a job that has this table to itself but cannot borrow it mutably.
    pub fn forget(&self) {
        let in_use = &self.words[self.first..][..self.buckets_in_use.load(Relaxed) * BUCKET_WORDS];
        in_use.iter().chain([&self.work.0]).for_each(|word| word.store(0, Relaxed));
    }

    /// The share of the entries that are in use, from 0 to 1, by a sample.
    pub fn fill(&self) -> f64 {
        let sample = &self.words[self.first..][..self.buckets.min(SAMPLED_BUCKETS) * BUCKET_WORDS];
        let entries: &[[AtomicU64; 2]] = sample.as_chunks().0;
        let used = entries.iter().filter(|[data, _]| data.load(Relaxed) != 0).count();
        used as f64 / entries.len() as f64
    }

    /// Ages the entries by this many nodes of search, and gives the generation now current.
    pub fn age_by(&self, nodes: u64) -> u8 {
        (self.work.0.fetch_add(nodes, Relaxed) >> self.generation_shift) as u8
    }

    /// Starts to fetch a position's bucket, ahead of a probe.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        system::prefetch(&self.bucket(hash)[0]);
    }

    /// What is known of a position.
    #[inline]
    pub fn probe(&self, hash: u64) -> Data {
        // Which slot matches cannot be predicted, so all are read with no branch. Racing threads
        // can put a position in two, and then the first is the one that is kept up to date.
        Data(self.bucket(hash).iter().rfold(0, |later, [data, check]| {
            let data = data.load(Relaxed);
            std::hint::select_unpredictable(check.load(Relaxed) ^ data == hash, data, later)
        }))
    }

    /// Records a search's result, unless the position has a better one.
    pub fn store(&self, hash: u64, entry: Entry, generation: u8) {
        self.update(hash, generation, |data| match data.entry() {
            None => data.with_entry(entry),
            Some(old) => {
                let is_better = old.is_proof() || old.depth > entry.depth + DEPTH_KEPT;
                let merged = Entry { point: entry.point.or(old.point), ..entry };
                if is_better && !entry.is_proof() { data } else { data.with_entry(merged) }
            }
        });
    }

    /// Records a position's static value.
    pub fn store_static(&self, hash: u64, known: Static, generation: u8) {
        let Evaluation { value, uncertainty } = known.evaluation;
        if value.abs() < STATIC_OFFSET {
            self.update(hash, generation, |data| {
                data.with(STATIC_VALUE, value + STATIC_OFFSET)
                    .with(UPSIDE, uncertainty.upside)
                    .with(DOWNSIDE, uncertainty.downside)
                    .with(IS_THREATENED, known.is_threatened.into())
            });
        }
    }

    /// Changes a position's data. A new position takes the least useful place in its bucket.
    #[inline]
    fn update(&self, hash: u64, generation: u8, change: impl FnOnce(Data) -> Data) {
        let bucket = self.bucket(hash);
        // Each slot's worth above its index, so that one comparison with no branch picks the least.
        let key = |(index, [data, check]): (usize, &[AtomicU64; 2])| {
            let data = Data(data.load(Relaxed));
            let age = (Depth::from(generation) - data.get(GENERATION)).rem_euclid(GENERATIONS);
            let worth = data.get(DEPTH).min(MAX_WORTH) - age * DEPTH_PER_GENERATION;
            let worth = std::hint::select_unpredictable(data.0 == 0, EMPTY_WORTH, worth);
            let is_same = check.load(Relaxed) ^ data.0 == hash;
            std::hint::select_unpredictable(is_same, EMPTY_WORTH - 1, worth) * BUCKET_SLOTS as i32
                + index as i32
        };
        let least = bucket.iter().enumerate().map(key).fold(i32::MAX, i32::min);
        let [data, check] = &bucket[least as usize % BUCKET_SLOTS];
        let old = data.load(Relaxed);
        let old = Data(if check.load(Relaxed) ^ old == hash { old } else { 0 });
        let new = change(old).with(GENERATION, generation.into()).0;
        data.store(new, Relaxed);
        check.store(hash ^ new, Relaxed);
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[[AtomicU64; 2]] {
        let index = ((u128::from(hash) * self.buckets_in_use.load(Relaxed) as u128) >> 64) as usize;
        self.words[self.first + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_in_two_slots_is_read_where_it_is_written() {
        let table = Table::new(0).unwrap();
        let entry = |bound, depth| Entry { point: None, value: 0, bound, depth };
        table.store(7, entry(Bound::Exact, 32), 0);
        let [first, second, ..] = table.bucket(7) else { unreachable!() };
        first.iter().zip(second).for_each(|(from, to)| to.store(from.load(Relaxed), Relaxed));
        table.store(7, entry(Bound::Lower, 320), 0);
        assert_eq!(table.probe(7).entry(), Some(entry(Bound::Lower, 320)));
    }
}
