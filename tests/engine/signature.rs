//! Any change to what the search does, on any machine, changes this number.

#[test]
fn the_bench_searches_the_same_nodes() {
    // A change that means to alter it gives its match result in the commit message.
    assert_eq!(wuzi::unstable::bench::signature(), 388_610);
}
