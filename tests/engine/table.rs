//! The transposition table.

use fastrand::Rng;
use wuzi::Point;
use wuzi::unstable::eval::{Evaluation, Uncertainty};
use wuzi::unstable::search::{Bound, Entry, MATE, Static, Table};

/// The one entry that the tests ever store for this hash.
fn entry_of(hash: u64) -> Entry {
    let mut rng = Rng::with_seed(hash);
    Entry {
        point: Point::new(rng.usize(..24), rng.usize(..22)),
        value: rng.i32(-MATE..=MATE),
        bound: [Bound::Upper, Bound::Lower, Bound::Exact][rng.usize(..3)],
        depth: rng.i32(..).rem_euclid(3200),
    }
}

fn entry(value: i32, bound: Bound, depth: i32) -> Entry {
    Entry { point: None, value, bound, depth }
}

#[test]
fn what_is_stored_is_read_back_and_nothing_else() {
    let (mut table, mut rng) = (Table::new(1).unwrap(), Rng::with_seed(1));
    let hashes: Vec<u64> = (0..500).map(|_| rng.u64(..)).collect();
    hashes.iter().for_each(|&hash| table.store(hash, entry_of(hash), 0));
    for &hash in &hashes {
        assert_eq!(table.probe(hash).entry(), Some(entry_of(hash)));
        assert_eq!(table.probe(hash ^ 1).entry(), None);
    }
    table.clear();
    assert!(hashes.iter().all(|&hash| table.probe(hash).entry().is_none()));
    assert_eq!(table.probe(0).entry(), None);
}

#[test]
fn no_torn_entry_is_read_while_threads_fight_over_one_bucket() {
    let table = Table::new(0).unwrap();
    let mut rng = Rng::with_seed(2);
    let entries: Vec<(u64, Entry)> =
        (0..12).map(|_| rng.u64(..)).map(|hash| (hash, entry_of(hash))).collect();
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let (table, entries) = (&table, &entries);
            scope.spawn(move || {
                let (mut rng, mut hits) = (Rng::with_seed(seed), 0);
                for _ in 0..300_000 {
                    let (hash, entry) = entries[rng.usize(..entries.len())];
                    table.store(hash, entry, rng.u8(..));
                    let (hash, entry) = entries[rng.usize(..entries.len())];
                    if let Some(read) = table.probe(hash).entry() {
                        assert_eq!(read, entry);
                        hits += 1;
                    }
                }
                assert!(hits > 0);
            });
        }
    });
}

#[test]
fn a_proof_outlasts_a_deeper_guess() {
    let table = Table::new(0).unwrap();
    let proof = entry(MATE - 9, Bound::Lower, 32);
    table.store(7, proof, 0);
    table.store(7, entry(100, Bound::Exact, 640), 0);
    assert_eq!(table.probe(7).entry(), Some(proof));
}

#[test]
fn a_full_bucket_drops_the_shallowest_unless_another_is_stale() {
    let table = Table::new(0).unwrap();
    for (hash, depth, generation) in
        [(1, 320, 0), (2, 64, 10), (3, 96, 10), (4, 128, 10), (5, 160, 10), (6, 160, 10)]
    {
        table.store(hash, entry(0, Bound::Exact, depth), generation);
    }
    assert_eq!(
        (1..=6).filter(|&hash| table.probe(hash).entry().is_some()).collect::<Vec<_>>(),
        [3, 4, 5, 6]
    );
}

#[test]
fn even_the_deepest_entry_goes_stale_wherever_the_count_of_generations_stands() {
    for first in 0..=u8::MAX {
        let table = Table::new(0).unwrap();
        table.store(1, entry(0, Bound::Exact, 5000), first);
        assert_eq!(table.probe(1).entry(), Some(entry(0, Bound::Exact, 4095)));
        for hash in 2..=5 {
            table.store(hash, entry(0, Bound::Exact, 0), first.wrapping_add(15));
        }
        assert_eq!(table.probe(1).entry(), None, "{first}");
    }
}

#[test]
fn a_static_value_that_does_not_fit_is_not_kept() {
    let table = Table::new(0).unwrap();
    for value in [-6000, -2048, 2048, 6000] {
        let evaluation = Evaluation { value, ..Evaluation::default() };
        table.store_static(1, Static { evaluation, is_threatened: false }, 0);
        assert_eq!(table.probe(1).static_value(), None);
    }
}

#[test]
fn an_impossible_size_is_refused() {
    assert!(Table::new(usize::MAX).is_none());
    assert!(Table::new(usize::MAX >> 21).is_none());
}

#[test]
fn a_table_holds_more_once_it_is_warm() {
    let [cold, warm] = [(); 2].map(|()| Table::new(16).unwrap());
    let kept = |table: &Table| {
        let hashes = || (1..=200_000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        hashes().for_each(|hash| table.store(hash, entry(0, Bound::Exact, 32), 0));
        hashes().filter(|&hash| table.probe(hash).entry().is_some()).count()
    };
    assert!(kept(&cold) <= (2 << 20) / 16);
    warm.warm();
    assert_eq!(kept(&warm), 200_000);
}

#[test]
fn a_table_cleared_for_any_number_of_nodes_is_as_good_as_new() {
    let (mut used, mut rng) = (Table::new(1).unwrap(), Rng::with_seed(1));
    let hashes: Vec<u64> = (0..3000).map(|_| rng.u64(..)).collect();
    for nodes in [u64::MAX, 0, 500, 40, 5000, u64::MAX] {
        used.clear_for(nodes);
        assert!(hashes.iter().all(|&hash| used.probe(hash).entry().is_none()), "{nodes}");
        hashes.iter().for_each(|&hash| used.store(hash, entry_of(hash), 0));
    }
}

#[test]
fn a_static_value_and_a_search_s_result_share_a_slot_in_either_order() {
    let (table, mut rng) = (Table::new(1).unwrap(), Rng::with_seed(3));
    for hash in (1..500_u64).map(|n| n << 50 | n) {
        let uncertainty = Uncertainty { upside: rng.i32(-8..8), downside: rng.i32(-8..8) };
        let evaluation = Evaluation { value: rng.i32(-2047..=2047), uncertainty };
        let value = Static { evaluation, is_threatened: rng.bool() };
        if rng.bool() {
            table.store_static(hash, value, 0);
            assert_eq!(table.probe(hash).entry(), None);
            table.store(hash, entry_of(hash), 1);
        } else {
            table.store(hash, entry_of(hash), 0);
            assert_eq!(table.probe(hash).static_value(), None);
            table.store_static(hash, value, 1);
        }
        let data = table.probe(hash);
        assert_eq!((data.entry(), data.static_value()), (Some(entry_of(hash)), Some(value)));
    }
}
