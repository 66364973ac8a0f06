//! What an SGF file says of its game: which game it is, its size and its rule.

use super::super::error::{Cause, RecordError};
use super::super::text::{parse_size, unexpected};
use super::super::{Record, rules};
use super::syntax::Property;
use crate::game::{Color, Rule, Size, Status};

/// Gomoku is game 4, but editors for Go write 1 whatever is played, and the server ORC writes 5.
const GO: &str = "1";
const GOMOKU: &str = "4";
const ORC: &str = "5";
/// This is Hex, but some programs write it for Gomoku, and show that by the rule.
const HEX: &str = "11";
/// What Gomoku Quest has in `GN`. It plays Renju, from an opening that it sets.
const QUEST: &str = "gomokuquest";
const QUEST_RULE: &str = "RIF";
const GO_SIDES: [usize; 3] = [9, 13, 19];
const GO_RULES: [&str; 7] = ["japanese", "chinese", "korean", "aga", "goe", "nz", "tromp-taylor"];
/// Our own property, for how many of the first moves were placed under an opening rule.
pub const OPENING_PLIES: &str = "OPLIES";

#[derive(Default)]
pub struct Header<'a> {
    pub size: Option<Size>,
    /// The name in `RU`, or else one in `GN`.
    pub rule: Option<&'a str>,
    pub players: [Option<String>; 2],
    pub opening_plies: Option<usize>,
    pub is_of_orc: bool,
    /// Whether `GM` says so.
    is_gomoku: bool,
    /// The first property that only Go has a use for.
    sign_of_go: Option<Property<'a>>,
}

impl<'a> Header<'a> {
    pub fn reads(name: &str) -> bool {
        matches!(name, "GM" | "SZ" | "RU" | "GN" | "PB" | "PW" | "KM" | "HA" | "TB" | "TW")
            || name == OPENING_PLIES
    }

    pub fn read(properties: &[Property<'a>]) -> Result<Header<'a>, RecordError> {
        let (mut header, mut size, mut rule) = (Header::default(), None, None);
        let mut hex = None;
        for &property in properties {
            match property.name.as_str() {
                _ if property.value.is_empty() => {}
                "GM" if property.value == GOMOKU => header.is_gomoku = true,
                "GM" if property.value == ORC => {
                    (header.is_gomoku, header.is_of_orc) = (true, true)
                }
                "GM" if property.value == HEX => hex = Some(property),
                "GM" if property.value != GO => {
                    return Err(other_game(&property, ", where Gomoku has GM[4]"));
                }
                "SZ" if size.get_or_insert(property).value != property.value => {
                    return Err(unexpected("one size", property.rest));
                }
                "RU" => rule = rule.or(Some(property)),
                "GN" => header.rule = header.rule.or(rule_in_title(property.value)),
                "QPR" => header.rule = header.rule.or(Some(QUEST_RULE)),
                "PB" => _ = header.players[Color::Black].get_or_insert_with(|| property.text()),
                "PW" => _ = header.players[Color::White].get_or_insert_with(|| property.text()),
                OPENING_PLIES => header.opening_plies = property.value.parse().ok(),
                _ => {}
            }
            if header.sign_of_go.is_none() && is_of_go(&property) {
                header.sign_of_go = Some(property);
            }
        }
        if let Some(Property { value, rest, .. }) = size {
            header.size = Some(parse_size(value).map_err(|cause| cause.at(rest))?);
        }
        if let Some(rule) = rule {
            if rules::names_another_game(rule.value) {
                return Err(other_game(&rule, ""));
            }
            header.rule = Some(rule.value);
        }
        // Any game can have a rule called standard.
        let is_of_gomoku = |name: &str| {
            name.to_lowercase().contains("gomoku")
                || rules::named(name).is_some_and(|it| it != Rule::Standard)
        };
        match hex {
            Some(sign) if !header.rule.is_some_and(is_of_gomoku) => {
                Err(other_game(&sign, ", where Gomoku has GM[4]"))
            }
            _ => Ok(header),
        }
    }

    /// Refuses a game of Go. Its editors write a komi into games of Gomoku too, so that alone is
    /// not enough: the board must be one of Go's, and the game must not end in a five.
    pub fn check_not_go(&self, record: Option<&Record>) -> Result<(), RecordError> {
        let Some(sign) = &self.sign_of_go else { return Ok(()) };
        let is_go_board = self.size.is_none_or(|size| GO_SIDES.contains(&size.get()));
        let is_won = |record: &Record| {
            record.position().is_ok_and(|end| matches!(end.status(), Status::Won(_)))
        };
        let has_rule = self.rule.and_then(rules::named).is_some();
        if self.is_gomoku || has_rule || !is_go_board || record.is_some_and(is_won) {
            return Ok(());
        }
        Err(other_game(sign, ", as Go does. If it is Gomoku, write GM[4] in it"))
    }
}

/// ORC's titles are like `A-B(B) : RIF rule`.
fn rule_in_title(title: &str) -> Option<&str> {
    let last = title.rsplit_once(" : ").map(|(_, last)| last);
    let rule = last.filter(|it| it.to_lowercase().ends_with("rule"));
    rule.or(title.eq_ignore_ascii_case(QUEST).then_some(QUEST_RULE))
}

fn other_game(sign: &Property<'_>, remark: &str) -> RecordError {
    Cause::OtherGame(format!("it has {}{remark}", sign.quote())).at(sign.rest)
}

/// A komi, a handicap, territory or one of Go's rules.
fn is_of_go(Property { name, value, .. }: &Property<'_>) -> bool {
    match name.as_str() {
        "KM" | "HA" => value.contains(|c| matches!(c, '1'..='9')),
        "TB" | "TW" => !value.is_empty(),
        "RU" => GO_RULES.iter().any(|rule| rule.eq_ignore_ascii_case(value)),
        _ => false,
    }
}
