//! Simplified ABDADA: which positions some worker is in the middle of, and which it has finished.
//!
//! Workers that share a root move would walk the same tree in step. Instead, each defers a move
//! that another is in, searches the next, and comes back to find the answer in the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

const SLOTS: usize = 2048;
/// A slot is a hash whose low byte says who has finished the position, or else is this.
const BUSY: u8 = 0;

/// A slot that is overwritten, or never cleared, only changes who searches what, and whether an
/// entry of the table that is a little too shallow is taken.
pub struct Abdada {
    slots: Box<[AtomicU64; SLOTS]>,
    workers: AtomicU8,
}

/// One worker's access to the slots.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    abdada: &'a Abdada,
    id: u8,
}

impl Abdada {
    pub fn new() -> Abdada {
        Abdada { slots: bytemuck::zeroed_box(), workers: AtomicU8::new(0) }
    }

    pub fn join(&self) -> Member<'_> {
        Member { abdada: self, id: self.workers.fetch_add(1, Relaxed) % u8::MAX + 1 }
    }
}

impl Member<'_> {
    pub fn is_busy(&self, hash: u64) -> bool {
        self.state(hash) == Some(BUSY)
    }

    pub fn is_finished_by_another(&self, hash: u64) -> bool {
        self.state(hash).is_some_and(|id| id != BUSY && id != self.id)
    }

    pub fn enter(&self, hash: u64) {
        self.slot(hash).store(tagged(hash, BUSY), Relaxed);
    }

    pub fn finish(&self, hash: u64) {
        self.slot(hash).store(tagged(hash, self.id), Relaxed);
    }

    pub fn abandon(&self, hash: u64) {
        let _ = self.slot(hash).compare_exchange(tagged(hash, BUSY), 0, Relaxed, Relaxed);
    }

    fn state(&self, hash: u64) -> Option<u8> {
        let slot = self.slot(hash).load(Relaxed);
        (slot == tagged(hash, slot as u8)).then_some(slot as u8)
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.abdada.slots[hash as usize % SLOTS]
    }
}

fn tagged(hash: u64, tag: u8) -> u64 {
    hash & !u64::from(u8::MAX) | u64::from(tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HASH: u64 = 0x9e37_79b9_7f4a_7c15;

    #[test]
    fn a_position_is_busy_until_it_is_finished_which_only_the_others_hear_of() {
        let abdada = Abdada::new();
        let [one, other] = [abdada.join(), abdada.join()];
        one.enter(HASH);
        assert!(other.is_busy(HASH) && !other.is_finished_by_another(HASH));
        one.finish(HASH);
        other.abandon(HASH);
        assert!(!other.is_busy(HASH) && other.is_finished_by_another(HASH));
        assert!(!one.is_finished_by_another(HASH));
    }

    #[test]
    fn neither_an_abandoned_position_nor_another_in_its_slot_is_busy() {
        let abdada = Abdada::new();
        let member = abdada.join();
        member.enter(HASH);
        assert!(!member.is_busy(HASH ^ 1 << 40));
        member.abandon(HASH);
        assert!(!member.is_busy(HASH));
    }
}
