//! The root before any search: the order of its moves, and a guess at their worth.

use super::play_out::play_out;
use crate::eval::{Curve, Evaluator, LastMoves, Weights, last_moves};
use crate::game::{Board, Defence, Point, PointMap, PointSet, Position, Threat, Win};
use crate::score::{DRAW, MATE, Value, loss_in, win_in};
use crate::search::line::Line;
use crate::search::neighborhood::neighborhood;
use crate::search::params::{Params, Technique};

/// A move that the root may play.
#[derive(Clone, Copy)]
pub struct RootMove {
    pub point: Point,
    /// Added to its value when the moves are compared, and no part of its score.
    pub offset: Value,
    /// How far its policy is below the best.
    pub(super) deficit: i32,
    /// Far from the stones: searched only if the others lose.
    pub(super) is_far: bool,
}

/// A move's urgency, whether it is far, its deficit, and its distance from the centre.
type Rank = (Urgency, bool, i32, usize);

/// A position, as the threats and the static evaluation see it.
pub struct Root<'a> {
    pub board: Board,
    weights: &'a Weights,
    evaluator: Evaluator<'a>,
    near: PointSet,
    last_moves: LastMoves,
    pub(super) params: Params,
}

impl<'a> Root<'a> {
    pub fn new(position: &Position, weights: &'a Weights, params: Option<&Params>) -> Root<'a> {
        let (board, last_moves) = (position.board(), last_moves(position.moves_since_a_pass()));
        let params = params.cloned().unwrap_or_default();
        Root {
            evaluator: Evaluator::new(weights, &board),
            near: neighborhood().of_stones(&board),
            board,
            weights,
            last_moves,
            params,
        }
    }

    /// The `allowed` moves in the order to try. With `tries_all`, none counts as far.
    pub fn moves(&mut self, allowed: PointSet, tries_all: bool) -> Vec<RootMove> {
        self.moves_with_ties_by(allowed, tries_all, |_| 0)
    }

    /// The same, with a key that orders the moves which nothing else tells apart.
    pub fn moves_with_ties_by(
        &mut self,
        allowed: PointSet,
        tries_all: bool,
        key: impl Fn(Point) -> u64,
    ) -> Vec<RootMove> {
        let mut ranked = self.rank(allowed, tries_all);
        ranked.sort_by_key(|&(rank, it)| (rank, key(it.point)));
        ranked.into_iter().map(|(_, root_move)| root_move).collect()
    }

    /// The guess for the first of the `allowed` moves, of which there must be one.
    pub fn best_guess(&mut self, allowed: PointSet) -> Line {
        let first = self.rank(allowed, false).into_iter().min_by_key(|&(rank, _)| rank);
        self.guess(first.expect("some move is allowed").1.point)
    }

    /// By point, the policy's chance that it is the best of the `allowed` moves. The policy has
    /// learnt only to rank the most urgent of the near moves, so the others get none.
    pub fn chances(&mut self, allowed: PointSet) -> PointMap<f64> {
        let mut ranked = self.rank(allowed, false);
        let class = |&((urgency, is_far, ..), _): &(Rank, _)| (urgency, is_far);
        let best_class = ranked.iter().map(class).min();
        ranked.retain(|it| Some(class(it)) == best_class);
        // Not the system's, so that the last digits are the same everywhere.
        let odds =
            |it: &RootMove| libm::exp(-f64::from(it.deficit) / f64::from(Weights::POLICY_STEP));
        let total: f64 = ranked.iter().map(|(_, it)| odds(it)).sum();
        let mut chances = PointMap::filled(0.0);
        ranked.iter().for_each(|(_, it)| chances[it.point] = odds(it) / total);
        chances
    }

    /// Each move, after the key by which it is ordered.
    fn rank(&mut self, allowed: PointSet, tries_all: bool) -> Vec<(Rank, RootMove)> {
        let Root { board, evaluator, last_moves, params, near, .. } = self;
        let mut near = *near;
        if tries_all || (allowed & near).is_empty() || !params.uses(Technique::Neighborhood) {
            near = allowed;
        }
        let mut policies = PointMap::filled(0);
        if params.uses(Technique::Policy) {
            evaluator.policies(board, *last_moves, allowed, |point, it| policies[point] = it);
        }
        let top_policy = allowed.into_iter().map(|point| policies[point]).max().unwrap_or(0);
        let (threats, center) = (Threats::new(board), board.size().center());
        let rank = |point: Point| {
            let (urgency, deficit) = (threats.urgency(point), top_policy - policies[point]);
            let is_far = !near.contains(point) && urgency == Urgency::None;
            let off_center = point.x().abs_diff(center.x()) + point.y().abs_diff(center.y());
            ((urgency, is_far, deficit, off_center), RootMove { point, offset: 0, deficit, is_far })
        };
        allowed.into_iter().map(rank).collect()
    }

    /// Goes on to the position after a move.
    pub fn play(&mut self, point: Point) {
        self.board.play(point);
        self.near = self.near | neighborhood().of(point);
        self.last_moves = [self.last_moves[1], Some(point)];
    }

    /// A move with what the threats prove of it, or else with the position's static value.
    pub fn guess(&mut self, point: Point) -> Line {
        let proved = Threats::new(&self.board).value_of(point);
        let proved = proved.filter(|_| self.params.uses(Technique::StaticWins));
        let proved = proved.or(self.is_dead().then_some(DRAW));
        let value = proved.unwrap_or_else(|| {
            let (least, most) = self.bounds();
            self.evaluator.value(&self.board).clamp(least, most)
        });
        let line = play_out(&mut self.board, value, &[point]);
        Line { tags: self.board.tags(point), score: line.score.on(self.curve()), ..line }
    }

    /// What a value is worth here.
    pub fn curve(&self) -> Curve {
        self.weights.curve(&self.board)
    }

    /// The least and the most that the position is worth: a side with no room for a five at best draws.
    pub fn bounds(&self) -> (Value, Value) {
        let most_for = |color| if self.board.can_win(color) { MATE } else { DRAW };
        (-most_for(!self.board.to_move()), most_for(self.board.to_move()))
    }

    /// Whether every move is known to draw.
    pub(super) fn is_dead(&self) -> bool {
        self.params.uses(Technique::DeadPositions) && self.board.is_dead()
    }
}

/// What the threats alone say of a root move. Ordering by it makes the first move sound even if
/// there is no time to search it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// In this many plies.
    Wins(usize),
    Defends,
    /// Takes a point on which the opponent would make five, though it leaves another.
    Blocks,
    None,
}

struct Threats<'a> {
    board: &'a Board,
    win: Option<Win>,
    defence: Option<Defence>,
}

impl Threats<'_> {
    fn new(board: &Board) -> Threats<'_> {
        let has_five = board.has(Threat::Five, board.to_move());
        Threats { board, win: board.static_win(), defence: board.defence().filter(|_| !has_five) }
    }

    fn urgency(&self, point: Point) -> Urgency {
        let makes_five = |color| self.board.threat(point, color) == Threat::Five;
        match self.win {
            _ if makes_five(self.board.to_move()) => Urgency::Wins(1),
            Some(win) if win.point == point => Urgency::Wins(win.plies),
            _ if self.defence.is_some_and(|defence| defence.points.contains(point)) => {
                Urgency::Defends
            }
            _ if makes_five(!self.board.to_move()) => Urgency::Blocks,
            _ => Urgency::None,
        }
    }

    /// What is proved of a move: that it wins, or that it ignores a threat.
    fn value_of(&self, point: Point) -> Option<Value> {
        if let Some(plies) = self.board.static_win_by(point) {
            return Some(win_in(plies));
        }
        let ignored = self.defence.filter(|defence| !defence.points.contains(point));
        ignored.map(|defence| loss_in(defence.plies))
    }
}
