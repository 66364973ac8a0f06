//! SGF's variations, and which node each property belongs to.

use wuzi::unstable::notation::Warning;

use crate::{outline, with_tree};

#[test]
fn a_property_stays_with_the_move_of_its_node() {
    for (text, tree) in [
        ("(;B[hh];C[x]BM[2]W[ig])", &["0 root", "1 h8", "2 i9 BM[2]C[x]"][..]),
        ("(;PB[a]C[x]B[hh]W[ig]DO[])", &["0 root PB[a]", "1 h8 C[x]", "2 i9 DO[]"]),
        (
            "(;C[x];C[y];B[hh]LB[aa:A];LB[bb:B];W[ig])",
            &["0 root C[x\ny]", "1 h8 LB[aa:A][bb:B]", "2 i9"],
        ),
        (
            "(;B[hh](;N[a];W[ig])(;N[b];W[hg])(;C[x]))",
            &["0 root", "1 h8 C[x]", "2 i9 N[a]", "2 h9 N[b]"],
        ),
        ("(;GM[5];B[hh];W[tt]C[drawn];B[tt])", &["0 root", "1 h8 C[drawn]"]),
        ("(;AP[a\\:b:1]Comment[a\\]\\b\\\r\nc\r\nd ])", &["0 root AP[a\\:b:1]C[a\\]bc\nd ]"]),
    ] {
        assert_eq!(outline(&with_tree(text)), tree, "{text}");
    }
}

#[test]
fn a_line_that_no_game_could_take_is_cut_with_a_warning() {
    let text = "(;B[hh](;W[ig];B[aa])(;C[x]W[hh];B[bb](;W[cc])(;W[dd]))(;B[cc])(;AE[hh];W[aa])(;W[]DO[];B[ig]))";
    let record = with_tree(text);
    assert_eq!(outline(&record), ["0 root", "1 h8", "2 i9", "3 a15", "2 pass DO[]", "3 i9"]);
    assert_eq!(record.warnings, [Warning::LinesCut { count: 3 }]);
}
