//! The variants of the game, and what each counts as a five.

use std::str::FromStr;

use super::Color;

/// The rule that a game is played under.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly five in a row wins.
    Standard,
    /// Black needs exactly five, and may not make an overline, a double four or a double three.
    Renju,
    /// Exactly five in a row wins, unless the opponent's stones shut both its ends.
    Caro,
    /// Exactly five in a row wins, and neither side may make a double three.
    Omok,
    /// As [`Rule::Caro`], but six or more in a row always win.
    CaroOverline,
}

/// The moves that lose for a side at once, unless they make a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fouls {
    None,
    DoubleThree,
    /// An overline and a double four too.
    All,
}

/// A name that is not one of [`Rule::ALL`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rule: use freestyle, standard, renju, caro, omok or caro_overline")]
pub struct UnknownRule(String);

impl Rule {
    /// Every rule. Later releases may add more.
    pub const ALL: &[Rule] =
        &[Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::Omok, Rule::CaroOverline];

    /// The longest [`reach`](Rule::reach).
    pub(crate) const MAX_REACH: u32 = 5;

    /// The lower-case name, which `parse` reads back.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether an unbroken row of this length wins for `color`. A row is shut if the opponent has a
    /// stone past each end: the board's edge shuts nothing.
    pub(crate) fn is_five(self, color: Color, length: usize, is_shut: bool) -> bool {
        match (self, color) {
            (Rule::Freestyle, _) | (Rule::Renju, Color::White) => length >= 5,
            (Rule::Standard | Rule::Omok, _) | (Rule::Renju, Color::Black) => length == 5,
            (Rule::Caro, _) => length == 5 && !is_shut,
            (Rule::CaroOverline, _) => length > 5 || length == 5 && !is_shut,
        }
    }

    /// Whether a stone can stop a five from beyond its end, without taking the point that makes it.
    #[inline]
    pub(crate) fn can_shut_fives(self) -> bool {
        matches!(self, Rule::Caro | Rule::CaroOverline)
    }

    #[inline]
    pub(crate) fn fouls(self, color: Color) -> Fouls {
        match (self, color) {
            (Rule::Renju, Color::Black) => Fouls::All,
            (Rule::Omok, _) => Fouls::DoubleThree,
            _ => Fouls::None,
        }
    }

    /// Whether some points are forbidden to `color`.
    #[inline]
    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self.fouls(color) != Fouls::None
    }

    /// How far along a line a stone matters: an exact five also depends on the cell past its end.
    pub(crate) fn reach(self) -> u32 {
        if self == Rule::Freestyle { Rule::MAX_REACH - 1 } else { Rule::MAX_REACH }
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Rule, UnknownRule> {
        let mut rules = Rule::ALL.iter().copied();
        rules
            .find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| UnknownRule(name.to_owned()))
    }
}
