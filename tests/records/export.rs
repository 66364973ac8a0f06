//! What is written as SGF has all that was read, and reads back the same.

use std::collections::BTreeMap;

use fastrand::Rng;
use wuzi::unstable::game::Move;
use wuzi::unstable::notation::{Export, GameTree, Properties, Record};
use wuzi::{Color, Point, Position, Rule, Setup, Size, Status};

use crate::encodings::texts;
use crate::{exported, read, with_tree};

/// A node's depth, its move, and each of its properties' values.
type Row = (usize, Option<Move>, BTreeMap<String, Vec<String>>);

const HEADER: &str = "(;FF[4]GM[4]CA[UTF-8]SZ[15]";
const NAMES: [&str; 8] = ["C", "N", "LB", "TE", "BM", "BL", "XY", "PRIVATE"];
const AWKWARD: [&str; 7] = ["]", ";B[aa](", "\\", ":", " ", "\n", "CA[Big5]"];

/// Adds a random tree to `rows`, and writes it the slow way, with each node's properties shuffled.
fn grow(rng: &mut Rng, words: &[&str], path: &mut Vec<Point>, rows: &mut Vec<Row>) -> String {
    let (mut written, mut properties) = (Vec::new(), BTreeMap::new());
    let count = rng.usize(..4);
    for name in rng.choose_multiple(NAMES, count) {
        let count = if ["C", "N"].contains(&name) { 1 } else { rng.usize(1..4) };
        let mut text =
            || String::from_iter((0..rng.u8(..4)).map(|_| words[rng.usize(..words.len())]));
        let values = Vec::from_iter((0..count).map(|_| text()));
        let escaped = values.iter().map(|it| it.replace('\\', r"\\").replace(']', r"\]"));
        written.push(format!("{name}[{}]", Vec::from_iter(escaped).join("][")));
        properties.insert(name.to_owned(), values);
    }
    if let Some(point) = path.last() {
        let [x, y] = [point.x(), point.y()].map(|index| char::from(b'a' + index as u8));
        written.push(format!("{}[{x}{y}]", ["W", "B"][path.len() % 2]));
    }
    rng.shuffle(&mut written);
    rows.push((path.len(), path.last().copied().map(Move::Stone), properties));
    let free = Vec::from_iter(Size::default().points().filter(|point| !path.contains(point)));
    let count = if path.len() < 6 { rng.usize(..4) } else { 0 };
    let branches = rng.choose_multiple(free, count).into_iter().map(|point| {
        path.push(point);
        let branch = grow(rng, words, path, rows);
        path.pop();
        if count > 1 { format!("(;{branch})") } else { format!(";{branch}") }
    });
    written.join("\r\n") + &String::from_iter(branches)
}

fn rows(record: &Record) -> Vec<Row> {
    let rows = record.tree.iter().flat_map(GameTree::nodes).map(|node| {
        let properties = Properties::parse(&node.properties);
        let values = properties.iter().map(|(name, values)| (name.to_owned(), values.collect()));
        (node.depth, node.played, values.collect())
    });
    rows.collect()
}

#[test]
fn a_random_tree_in_any_encoding_is_the_same_when_read_exported_and_read_again() {
    let mut rng = Rng::with_seed(1);
    for (encoding, words) in texts().into_iter().cycle().take(140) {
        let mut expected = Vec::new();
        let tree = grow(&mut rng, &[&words[..], &AWKWARD].concat(), &mut Vec::new(), &mut expected);
        let file = format!("(;PB[{}]CA[{}]RU[Renju]{tree})", words[0], encoding.name());
        let header = [("PB", words[0]), ("RU", "Renju")];
        expected[0].2.extend(header.map(|(name, value)| (name.to_owned(), vec![value.to_owned()])));

        let first = with_tree(encoding.encode(&file).0);
        let second = with_tree(exported(&first));
        assert_eq!([rows(&first), rows(&second)], [&expected; 2].map(Vec::clone), "{file}");
        assert_eq!((first.moves, first.warnings), (second.moves, vec![]));
    }
}

#[test]
fn a_random_game_reads_back_with_its_setup_passes_players_and_opening() {
    let mut rng = Rng::with_seed(1);
    for &rule in Rule::ALL.iter().cycle().take(60) {
        let mut setup = Setup::new(rule, Size::new(rng.usize(5..=22)).unwrap());
        if rng.bool() {
            setup.white = rng.choose_multiple(setup.size.points(), 3);
            setup.white.sort();
            setup.to_move = rng.choice(Color::BOTH);
        }
        let (mut game, mut moves) = (Position::new(&setup).unwrap(), Vec::new());
        while game.status() == Status::Ongoing && rng.u8(..40) > 0 {
            let point = rng.choice(Vec::from_iter(setup.size.points())).unwrap();
            let played = game.play(point).map(|()| Move::Stone(point));
            moves.push(played.or_else(|_| game.pass().map(|()| Move::Pass)).unwrap());
        }
        let (players, opening_plies) = ([Some("é]RU[Caro\\".to_owned()), None], rng.usize(..7));
        let tree = &GameTree::of(&moves, &Properties::default());
        let sgf =
            Export { game: &game, players: &players, opening_plies, tree }.write(&BTreeMap::new());
        let record = read(&sgf);
        let found = (record.position(), record.opening_plies(), record.players);
        assert_eq!(found, (Ok(game), opening_plies, players), "{sgf}");
    }
}

#[test]
fn variations_are_kept_where_the_first_branch_has_no_move() {
    let sgf = exported(&with_tree("(;B[hh](;C[note])(;W[ig]C[var];B[aa]))"));
    assert_eq!(sgf, format!("{HEADER}RU[Freestyle];B[hh]C[note]\n(;)\n(;W[ig]C[var];B[aa]))\n"));
    assert_eq!(exported(&with_tree(&sgf)), sgf);
}

#[test]
fn what_any_format_says_of_its_game_is_kept() {
    for (text, header) in [
        ("(;GM[1]RU[Soosyrv-8]RE[W+R]BR[3d];B[hh])", "RU[Soosyrv-8]BR[3d]RE[W+R]"),
        ("(;RU[House rules];B[hh])", "RU[Freestyle (House rules)]"),
        ("h8 i9 0-1", "RU[Freestyle]RE[W+]"),
        (
            "{[C5][A][B][后手胜][2020.08.01 Town][Cup];B(H,8)}",
            "RU[Renju, swap opening]DT[2020-08-01]EV[Cup]PB[A]PC[Town]PW[B]RE[W+]",
        ),
        // The second player takes Black, and wins.
        (
            r#"[Event "?"][Date "2021.01.02"][Black "first"][White "second"][Result "0-1"]
            [WhiteElo "1500"][GameType "61,15"] 1. h8 i9 2. j10 black 3. h6 g7 0-1"#,
            "RU[Standard, swap opening]BR[1500]DT[2021-01-02]OPLIES[3]PB[second]PW[first]RE[B+]",
        ),
        (
            r#"<database><players><player id="1" name="Ann" surname="J&#245;gi"/>
            <player id="2" surname="B &amp; C"/></players><tournaments>
            <tournament id="1" name="Cup" start="2020-08-01"/></tournaments><games>
            <game rule="1" tournament="1" round="3" black="2" white="1" bresult="0.5">
            <move>h8</move><info>Agreed</info></game></games></database>"#,
            "RU[Renju, swap opening]DT[2020-08-01]EV[Cup]GC[Agreed]PB[B & C]PW[Ann Jõgi]RE[0]RO[3]",
        ),
    ] {
        let sgf = exported(&with_tree(text));
        assert!(sgf.starts_with(&format!("{HEADER}{header};B[hh]")), "{sgf}");
    }
}
