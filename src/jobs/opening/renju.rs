//! Soosõrv-8 and Taraguchi-10. The engine places what is most level once the best offers are made
//! and the worst of them is chosen, and it swaps if nothing is level.

use web_time::Instant;

use super::rounds;
use super::strategy::{BALANCED, Decision, Next, Question, Strategy, for_black};
use crate::budget::Stats;
use crate::eval::Weights;
use crate::game::{MOST_DECLARED, Point, Position, Protocol, Step, TARAGUCHI_OFFERS, Turn, mix};
use crate::jobs::job::{Job, Plan, Resources};
use crate::play::{AnalysisError, Limits};
use crate::score::{Score, Value};
use crate::search::Line;

/// How many starts, fourth moves or fifth moves are compared.
const CANDIDATES: usize = 8;
/// The fifth moves among which the level ones are looked for, if offering them is not allowed.
const FIFTH_MOVES: usize = 30;
/// The share of the time for a search that only lists the candidates.
const LISTING_SHARE: f64 = 0.25;
/// The same for one that may settle the step.
const OFFERS_SHARE: f64 = 0.6;

/// A step of an opening protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpeningAction {
    /// Take the other colour, so that the opponent moves next.
    Swap,
    /// Put these stones down, colours alternating.
    Place(Vec<Point>),
    /// Put the fourth stone down, and ask for so many offers.
    Declare(Point, usize),
    /// Offer these fifth moves, best first.
    Offer(Vec<Point>),
    /// Keep this offer, and answer it with the sixth stone.
    Choose(Point, Point),
}

/// Works out a turn of Soosõrv-8 or Taraguchi-10.
pub struct PlayOpening {
    turn: Turn,
    limits: Limits,
}

impl PlayOpening {
    pub fn new(turn: Turn, limits: &Limits) -> Result<PlayOpening, AnalysisError> {
        limits.check().map(|()| PlayOpening { turn, limits: limits.clone() })
    }
}

impl Job for PlayOpening {
    type Output = (Decision<OpeningAction>, Stats);

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Self::Output> {
        rounds::plan(self.turn, self.limits, resources, started)
    }
}

impl Strategy for Turn {
    type Action = OpeningAction;

    const ROUNDS: usize = 2;
    const KEPT_ONE_IN: usize = 3;

    fn begin(&self, seed: u64) -> Next<OpeningAction> {
        begin(self, seed)
    }

    fn after_listing(&self, lines: &[Line], _: u64) -> Next<OpeningAction> {
        after_listing(self, lines)
    }

    fn judge(&self, candidate: &Position, lines: &[Line]) -> (Value, Decision<OpeningAction>) {
        judge(self, candidate, lines)
    }
}

fn begin(turn: &Turn, seed: u64) -> Next<OpeningAction> {
    let Turn { protocol, position, step, may_swap } = turn;
    let placings = |lines| {
        let moves = position.distinct(protocol.allowed_points(position));
        Question { position: position.clone(), moves, lines }
    };
    match step {
        Step::Start { stones } => {
            let mut starts =
                (0..CANDIDATES as u64).map(|it| random_start(turn, *stones, mix(seed) ^ it));
            match starts.next() {
                // Every first and second move leads to some level start.
                Some(start) if *stones < 3 => {
                    let level = Score::level(Weights::builtin(start.rule()).curve(&start.board()));
                    Next::Decided(Decision {
                        action: placing(turn, &start),
                        score: for_black(&start, level),
                    })
                }
                first => Next::compare(first.into_iter().chain(starts).map(Question::best_move)),
            }
        }
        Step::Fourth => Next::List(placings(CANDIDATES), LISTING_SHARE),
        Step::Offer(count) => Next::List(offers(position.clone(), *count), 1.0),
        Step::Fifth if *may_swap => {
            Next::List(offers(position.clone(), TARAGUCHI_OFFERS), OFFERS_SHARE)
        }
        Step::Fifth => Next::List(placings(FIFTH_MOVES), OFFERS_SHARE),
        Step::Choose(offers) => {
            Next::compare(offers.iter().map(|&offer| Question::best_move(after(position, offer))))
        }
        Step::Sixth => Next::List(Question::best_move(position.clone()), 1.0),
    }
}

fn after_listing(turn: &Turn, lines: &[Line]) -> Next<OpeningAction> {
    let Turn { protocol, position, step, may_swap } = turn;
    let (points, worst) = (lines.iter().map(|line| line.point), lines[lines.len() - 1].score);
    let decide = |action| {
        let action = if *may_swap && worst.lead() < 0 { OpeningAction::Swap } else { action };
        Next::Decided(Decision { action, score: for_black(position, worst) })
    };
    match step {
        Step::Fourth => {
            let count =
                if *protocol == Protocol::Soosorv8 { MOST_DECLARED } else { TARAGUCHI_OFFERS };
            Next::compare(points.map(|point| offers(after(position, point), count)))
        }
        Step::Fifth if !may_swap || worst.lead() < 0 => {
            let allowed = protocol.allowed_points(position);
            let mut lines =
                Vec::from_iter(lines.iter().filter(|line| allowed.contains(line.point)));
            lines.sort_by_key(|line| line.score.lead().abs());
            let level = lines
                .iter()
                .take(CANDIDATES)
                .map(|line| Question::best_move(after(position, line.point)));
            if lines.is_empty() { decide(OpeningAction::Swap) } else { Next::compare(level) }
        }
        Step::Sixth => decide(OpeningAction::Place(points.collect())),
        _ => decide(OpeningAction::Offer(points.collect())),
    }
}

fn judge(turn: &Turn, candidate: &Position, lines: &[Line]) -> (Value, Decision<OpeningAction>) {
    let last = candidate.moves()[candidate.moves().len() - 1];
    let most_level = lines.iter().zip(1..).min_by_key(|(line, _)| line.score.lead().abs());
    let ((level, count), worst) = (most_level.expect("there is a line"), &lines[lines.len() - 1]);
    let (action, line) = match (&turn.step, turn.protocol) {
        (Step::Choose(_), _) => {
            let (action, score) =
                (OpeningAction::Choose(last, worst.point), for_black(candidate, worst.score));
            return (score.lead(), Decision { action, score });
        }
        (Step::Fourth, Protocol::Soosorv8) => (OpeningAction::Declare(last, count), level),
        // Black offers ten if all are good, and otherwise some player places the most level.
        (Step::Fourth, Protocol::Taraguchi10) if worst.score.lead() > 0 => {
            (placing(turn, candidate), worst)
        }
        _ => (placing(turn, candidate), level),
    };
    let cost = line.score.lead().abs();
    // The worth of a start is not that of its best move, since the fourth and fifth can level it.
    let swaps = turn.may_swap && cost > BALANCED && !matches!(turn.step, Step::Start { .. });
    let action = if swaps { OpeningAction::Swap } else { action };
    (cost, Decision { action, score: for_black(candidate, line.score) })
}

fn random_start(turn: &Turn, stones: usize, mut random: u64) -> Position {
    let mut start = turn.position.clone();
    while start.moves().len() < stones {
        let points = Vec::from_iter(turn.protocol.allowed_points(&start));
        random = mix(random);
        start = after(&start, points[(random % points.len() as u64) as usize]);
    }
    start
}

fn offers(position: Position, count: usize) -> Question {
    let moves = position.distinct_in_shape(position.board().empty_points());
    Question { position, moves, lines: count }
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(point).expect("the point is empty, and five stones end no game");
    next
}

fn placing(turn: &Turn, candidate: &Position) -> OpeningAction {
    OpeningAction::Place(candidate.moves()[turn.position.moves().len()..].to_vec())
}

#[cfg(test)]
mod tests {
    use super::OpeningAction::*;
    use super::*;
    use crate::game::{LastStep, Rule, Setup, Size};
    use crate::notation::parse_moves;

    fn points(names: &str) -> Vec<Point> {
        parse_moves(names, Size::default()).unwrap()
    }

    fn turn(protocol: Protocol, moves: &str, swapped: bool, offer_count: Option<usize>) -> Turn {
        let setup = Setup { moves: points(moves), ..Setup::new(Rule::Renju, Size::default()) };
        let last = LastStep { swapped, offer_count, offers: None };
        Turn::new(protocol, &Position::new(&setup).unwrap(), last).unwrap()
    }

    /// Of moves along the sixth row, from d6.
    fn lines(values: &[Value]) -> Vec<Line> {
        let line = |(&value, x)| Line::new(Score::new(value), vec![Point::new(x, 9).unwrap()]);
        values.iter().zip(3..).map(line).collect()
    }

    fn decided(plan: Next<OpeningAction>) -> Option<(OpeningAction, Value)> {
        let Next::Decided(Decision { action, score }) = plan else { return None };
        Some((action, score.value()))
    }

    #[test]
    fn the_number_declared_is_that_whose_worst_offer_is_level() {
        let judged = |swapped, values: &[Value]| {
            let (turn, fourth) =
                (turn(Protocol::Soosorv8, "h8 h9 h10", swapped, None), points("i9")[0]);
            let (cost, decision) = judge(&turn, &after(&turn.position, fourth), &lines(values));
            (cost, decision.action)
        };
        let declare = |count| Declare(points("i9")[0], count);
        assert_eq!(judged(false, &[300, 90, -10, -70]), (10, declare(3)));
        assert_eq!(judged(false, &[300, 200, 100]), (100, Swap));
        assert_eq!(judged(true, &[300, 200, 100]), (100, declare(3)));
    }

    #[test]
    fn black_is_kept_only_if_its_worst_offer_is_good() {
        let offered = |swapped, values: &[Value]| {
            let turn = turn(Protocol::Soosorv8, "h8 h9 h10 i9", swapped, Some(2));
            decided(after_listing(&turn, &lines(values))).unwrap()
        };
        assert_eq!(offered(false, &[400, 5]), (Offer(points("d6 e6")), 5));
        assert_eq!(offered(false, &[400, -5]), (Swap, -5));
        assert_eq!(offered(true, &[400, -5]), (Offer(points("d6 e6")), -5));
    }

    #[test]
    fn ten_are_offered_only_if_all_are_good_and_nobody_has_swapped() {
        let offered = |swapped, value| {
            let turn = turn(Protocol::Taraguchi10, "h8 h9 h10 i9", swapped, None);
            decided(after_listing(&turn, &lines(&[value; 10]))).map(|(action, _)| action)
        };
        assert_eq!(offered(false, 50), Some(Offer(points("d6 e6 f6 g6 h6 i6 j6 k6 l6 m6"))));
        assert_eq!([offered(false, -50), offered(true, 50)], [None, None]);
    }
}
