//! The opening protocols of Renju's world championships: whose step it is, and what it may be.

use std::fmt;

use super::{Point, PointSet, Position, Size};

/// The most fifth moves that White may ask for under Soosõrv-8.
pub const MOST_DECLARED: usize = 8;
/// The fifth moves that Black may offer under Taraguchi-10.
pub const TARAGUCHI_OFFERS: usize = 10;

/// A way to play the first six stones so that neither player starts ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Soosorv8,
    Taraguchi10,
}

/// What the opponent's last step has left, besides the stones.
#[derive(Clone, Debug, Default)]
pub struct LastStep {
    /// Whether it was a swap.
    pub swapped: bool,
    /// The fifth moves that White has asked for.
    pub offer_count: Option<usize>,
    /// The fifth moves that Black offers.
    pub offers: Option<Vec<Point>>,
}

/// What a player who does not swap must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Place stones until there are so many, which is three at most.
    Start { stones: usize },
    /// Place the fourth stone and, under Soosõrv-8, declare the number of offers.
    Fourth,
    /// Offer this many fifth moves.
    Offer(usize),
    /// Place the fifth stone or, if a swap is allowed too, offer ten.
    Fifth,
    /// Choose among the offers, and place the sixth stone.
    Choose(Vec<Point>),
    /// Place the sixth stone.
    Sixth,
}

/// A checked turn of a protocol.
#[derive(Clone, Debug)]
pub struct Turn {
    pub protocol: Protocol,
    pub position: Position,
    pub step: Step,
    pub may_swap: bool,
}

/// Why a position and a last step are no turn of a protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnError {
    #[error("{0} is played on 15×15")]
    Size(Protocol),
    #[error("{0} needs the stones as moves in order, with no setup and no pass")]
    NotMoves(Protocol),
    #[error("move {number}, {name}, is outside the central {side}×{side} square")]
    OutsideSquare { number: usize, name: String, side: usize },
    #[error(
        "under Soosõrv-8 one player places the first three stones, and there is no turn after {0}"
    )]
    UnfinishedStart(usize),
    #[error("{0} has no step after {1} stones: the opening is over")]
    Over(Protocol, usize),
    #[error("the last step cannot have been a swap: {0}")]
    Swapped(&'static str),
    #[error("White must have declared from 1 to {MOST_DECLARED} offers with the fourth move")]
    Undeclared,
    #[error("a number of offers is declared only with the fourth move of Soosõrv-8")]
    Declared,
    #[error("fifth moves are offered after 4 stones, not after {0}")]
    OffersOutOfTurn(usize),
    #[error("{due} fifth moves must be offered, not {given}")]
    OfferCount { due: usize, given: usize },
    #[error("the offer {name} is {why}")]
    BadOffer { index: usize, name: String, why: &'static str },
}

impl Protocol {
    /// The side of the central square that move `number`, counted from 1, must be in.
    pub(super) fn square(self, number: usize) -> usize {
        let last_confined = if self == Protocol::Soosorv8 { 3 } else { 5 };
        if number <= last_confined { 2 * number - 1 } else { Size::default().get() }
    }

    /// The points on which the next stone may be placed. Offers may be anywhere.
    pub fn allowed_points(self, position: &Position) -> PointSet {
        let side = self.square(position.moves().len() + 1);
        position.board().legal_points().filter(|&point| is_within(point, side)).collect()
    }

    fn check_stones(self, position: &Position) -> Result<(), TurnError> {
        let (size, moves) = (position.size(), position.moves());
        if size != Size::default() {
            return Err(TurnError::Size(self));
        }
        if position.stones().count() != moves.len() || position.plies().len() != moves.len() {
            return Err(TurnError::NotMoves(self));
        }
        if moves.len() > if self == Protocol::Soosorv8 { 4 } else { 5 } {
            return Err(TurnError::Over(self, moves.len()));
        }
        moves.iter().zip(1..).try_for_each(|(&point, number)| {
            let (side, name) = (self.square(number), point.name(size));
            is_within(point, side).then_some(()).ok_or(TurnError::OutsideSquare {
                number,
                name,
                side,
            })
        })
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Protocol::Soosorv8 => "Soosõrv-8",
            Protocol::Taraguchi10 => "Taraguchi-10",
        })
    }
}

impl Turn {
    pub fn new(protocol: Protocol, position: &Position, last: LastStep) -> Result<Turn, TurnError> {
        protocol.check_stones(position)?;
        let LastStep { swapped, offer_count, offers } = last;
        let stones = position.moves().len();
        let due = match (protocol, stones, offer_count) {
            (Protocol::Soosorv8, 4, Some(count @ 1..=MOST_DECLARED)) => count,
            (Protocol::Soosorv8, 4, _) => return Err(TurnError::Undeclared),
            (_, _, Some(_)) => return Err(TurnError::Declared),
            (_, _, None) => TARAGUCHI_OFFERS,
        };
        let step = match (protocol, stones, offers) {
            (_, 0, _) if swapped => return Err(TurnError::Swapped("the board is empty")),
            (_, 4, Some(_)) if swapped => return Err(TurnError::Swapped("it was the offers")),
            (_, 4, Some(offers)) => Step::Choose(check_offers(position, offers, due)?),
            (_, _, Some(_)) => return Err(TurnError::OffersOutOfTurn(stones)),
            (Protocol::Soosorv8, 0, _) => Step::Start { stones: 3 },
            (Protocol::Soosorv8, 1 | 2, _) => return Err(TurnError::UnfinishedStart(stones)),
            (Protocol::Taraguchi10, 0..=2, _) => Step::Start { stones: stones + 1 },
            (_, 3, _) => Step::Fourth,
            (Protocol::Soosorv8, _, _) => Step::Offer(due),
            (Protocol::Taraguchi10, 4, _) => Step::Fifth,
            (Protocol::Taraguchi10, _, _) => Step::Sixth,
        };
        let may_swap = stones > 0 && !swapped && !matches!(step, Step::Choose(_));
        Ok(Turn { protocol, position: position.clone(), step, may_swap })
    }
}

fn check_offers(
    position: &Position,
    offers: Vec<Point>,
    due: usize,
) -> Result<Vec<Point>, TurnError> {
    if offers.len() != due {
        return Err(TurnError::OfferCount { due, given: offers.len() });
    }
    let (board, mut seen) = (position.board(), PointSet::EMPTY);
    for (index, &point) in offers.iter().enumerate() {
        let is_repeated = seen.contains(point);
        seen.insert(point);
        let why = match point {
            _ if !board.is_legal(point) => "on an occupied point",
            _ if is_repeated => "listed twice",
            _ if position.distinct(seen) != seen => "symmetrical to an earlier one",
            _ => continue,
        };
        return Err(TurnError::BadOffer { index, name: point.name(position.size()), why });
    }
    Ok(offers)
}

fn is_within(point: Point, side: usize) -> bool {
    let center = Size::default().center();
    point.distance(center) <= side / 2
}
