//! The rules, as records name them.

use crate::game::Rule;

/// A rule's names. The first rule that a name has a word of counts, so `Standard Renju` is Renju.
struct Names {
    rule: Rule,
    /// Anywhere in the name, with its words run together.
    parts: &'static [&'static str],
    /// Only as words of their own: `Gomoku` has `omok` in it.
    words: &'static [&'static str],
    /// Only as the whole name, such as the rule's number in the Gomocup protocol.
    whole: &'static [&'static str],
}

const RULES: [Names; 7] = [
    Names { rule: Rule::CaroOverline, parts: &["carooverline"], words: &[], whole: &["8"] },
    Names { rule: Rule::Caro, parts: &["caro"], words: &[], whole: &["9"] },
    Names {
        rule: Rule::Freestyle,
        parts: &["freestyle", "fastgame", "无禁", "無禁"],
        words: &[],
        whole: &["0", "free"],
    },
    Names {
        rule: Rule::Renju,
        parts: &["renju", "连珠", "連珠", "有禁", "рэндзю", "렌주"],
        words: &["rif"],
        whole: &["4", "5"],
    },
    Names { rule: Rule::Renju, parts: &RENJU_OPENINGS, words: &[], whole: &[] },
    Names { rule: Rule::Omok, parts: &["오목"], words: &["omok"], whole: &[] },
    // The last two are how renju.net names the rules of its Gomoku tournaments.
    Names {
        rule: Rule::Standard,
        parts: &["standard", "exact", "gomokupro", "gomokuswap"],
        words: &[],
        whole: &["1"],
    },
];

/// Renju's opening rules, which records give in its place.
const RENJU_OPENINGS: [&str; 10] = [
    "jonsson",
    "lianhuan",
    "sakata",
    "soosorv",
    "soosyrv",
    "soosõrv",
    "taraguchi",
    "tarannikov",
    "yamaguchi",
    "yamasyrv",
];
/// Opening rules that more than one game has.
const OTHER_OPENINGS: [&str; 2] = ["swap", "gomokupro"];

/// Games that programs file under Gomoku's number, and name in its rule.
const OTHER_GAMES: [&str; 2] = ["connect6", "pente"];

/// A name like `non-renju` says only what the rule is not.
const DENIALS: [&str; 3] = ["no", "non", "not"];

/// No rule's name is longer.
const MOST_NAME_CHARS: usize = 100;

/// The rule that a name states, if any. `Gomoku` states none: programs use it for several.
pub fn named(name: &str) -> Option<Rule> {
    let words = words_of(name);
    let name = words.concat();
    let is_named = |names: &&Names| {
        names.parts.iter().any(|part| name.contains(part))
            || words.iter().any(|word| names.words.contains(&word.as_str()))
            || names.whole.contains(&name.as_str())
    };
    RULES.iter().find(is_named).map(|names| names.rule)
}

pub fn names_another_game(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    OTHER_GAMES.iter().any(|game| name.contains(game))
}

pub fn names_an_opening(name: &str) -> bool {
    let words = words_of(name);
    let name = words.concat();
    words.iter().any(|word| word == "rif")
        || RENJU_OPENINGS.iter().chain(&OTHER_OPENINGS).any(|part| name.contains(part))
}

/// The words that count, in lower case.
fn words_of(name: &str) -> Vec<String> {
    let name: String = name.chars().take(MOST_NAME_CHARS).flat_map(char::to_lowercase).collect();
    let words = name.split(|c: char| !c.is_alphanumeric());
    words.take_while(|word| !DENIALS.contains(word)).map(str::to_owned).collect()
}
