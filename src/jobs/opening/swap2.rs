//! The Swap2 opening. One player places three stones. The other takes a colour, or adds two stones
//! and leaves the choice to the first.

use std::ops::RangeInclusive;
use std::time::Duration;

use web_time::Instant;

use super::rounds;
use super::strategy::{BALANCED, Decision, Next, Question, Strategy};
use crate::budget::Stats;
use crate::game::{Color, Move, Point, Position, mix};
use crate::jobs::job::{Job, Plan, Resources};
use crate::play::{AnalysisError, Limits};
use crate::score::Value;
use crate::search::Line;

/// The share of the time that goes into judging three stones.
const JUDGING_SHARE: f64 = 0.4;
/// One offer is drawn for this much of the time, within these numbers. A lower level draws the
/// least, and one more for each level.
const TIME_PER_OFFER: Duration = Duration::from_millis(8);
const OFFERS: RangeInclusive<usize> = 4..=256;
/// How many columns and rows a stone of an offer may be from an earlier one.
const SPREAD: usize = 4;

/// What to do at one's turn in the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2Action {
    /// Put these stones down, colours alternating, and let the opponent choose.
    Place(Vec<Point>),
    /// Play on as Black, so that the opponent moves next.
    TakeBlack,
    /// Play on as White, for which this is the best move.
    TakeWhite(Point),
}

/// Why there is no turn of Swap2 to take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Swap2Error {
    #[error(
        "Swap2 needs an empty board, or White to move after 2 black stones and 1 white or after \
        3 and 2, not {to_move} to move with {black} black and {white} white"
    )]
    NoTurn { black: usize, white: usize, to_move: Color },
    #[error("Swap2 has no passes")]
    Pass,
    #[error(transparent)]
    Limits(#[from] AnalysisError),
}

/// Works out a turn of Swap2.
pub struct Swap2 {
    position: Position,
    limits: Limits,
}

impl Swap2 {
    pub fn new(position: &Position, limits: &Limits) -> Result<Swap2, Swap2Error> {
        limits.check()?;
        if position.plies().contains(&Move::Pass) {
            return Err(Swap2Error::Pass);
        }
        let [black, white] = Color::BOTH.map(|color| position.stones_of(color).len());
        match (black, white, position.to_move()) {
            (0, 0, _) | (2, 1, Color::White) | (3, 2, Color::White) => {
                Ok(Swap2 { position: position.clone(), limits: limits.clone().with_fixed_time() })
            }
            (_, _, to_move) => Err(Swap2Error::NoTurn { black, white, to_move }),
        }
    }

    fn may_offer(&self) -> bool {
        self.position.stones().count() < 5
    }

    fn offers(&self, seed: u64) -> Next<Swap2Action> {
        let time = self.limits.time.unwrap_or(Limits::DEFAULT_TIME);
        let count = match self.limits.is_weakened() {
            true => OFFERS.start() + usize::from(self.limits.level),
            false => time.div_duration_f64(TIME_PER_OFFER) as usize,
        };
        let count = count.clamp(*OFFERS.start(), *OFFERS.end());
        let start = self.position.clone();
        let draw = move |number| random_offer(start.clone(), mix(seed) ^ number as u64);
        Next::Compare(count, Box::new(move |number| Question::best_move(draw(number))))
    }
}

impl Job for Swap2 {
    type Output = (Decision<Swap2Action>, Stats);

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Self::Output> {
        let limits = self.limits.clone();
        rounds::plan(self, limits, resources, started)
    }
}

/// White is to move in every position that is searched.
impl Strategy for Swap2 {
    type Action = Swap2Action;

    const ROUNDS: usize = 3;
    const KEPT_ONE_IN: usize = 4;

    fn begin(&self, seed: u64) -> Next<Swap2Action> {
        if self.position.stones().count() == 0 {
            return self.offers(seed);
        }
        let share = if self.may_offer() { JUDGING_SHARE } else { 1.0 };
        Next::List(Question::best_move(self.position.clone()), share)
    }

    fn after_listing(&self, lines: &[Line], seed: u64) -> Next<Swap2Action> {
        let Line { point, score, .. } = lines[0];
        let action = match score.lead() {
            // The opponent is then set the harder task.
            value if value.abs() <= BALANCED && self.may_offer() => return self.offers(seed),
            ..0 => Swap2Action::TakeBlack,
            0.. => Swap2Action::TakeWhite(point),
        };
        Next::Decided(Decision { action, score: score.for_the_opponent() })
    }

    fn judge(&self, offer: &Position, lines: &[Line]) -> (Value, Decision<Swap2Action>) {
        let action = Swap2Action::Place(offer.moves()[self.position.moves().len()..].to_vec());
        (lines[0].score.lead().abs(), Decision { action, score: lines[0].score.for_the_opponent() })
    }
}

/// Adds random stones, each near an earlier one, until the opponent chooses.
fn random_offer(mut offer: Position, mut random: u64) -> Position {
    for _ in 0..if offer.stones().count() == 0 { 3 } else { 2 } {
        let is_near = |point: &Point| {
            let apart = |(stone, _): (Point, _)| {
                stone.x().abs_diff(point.x()).max(stone.y().abs_diff(point.y()))
            };
            offer.stones().map(apart).min().is_none_or(|distance| (1..=SPREAD).contains(&distance))
        };
        let points = Vec::from_iter(offer.size().points().filter(is_near));
        random = mix(random);
        offer.play(points[(random % points.len() as u64) as usize]).expect("the point is empty");
    }
    offer
}
