//! The forbidden moves of Renju, by the RIF definitions, and of Omok, which has the same threes.
//!
//! A three is real if it can become a straight four by a move that is neither a foul nor a five.
//! That move may itself make two threes, so a double three is the root of an AND/OR tree.

use std::fmt;

use arrayvec::ArrayVec;

use super::lines::{LineView, Lines};
use super::rule::Fouls;
use super::shape::ShapeTable;
use super::{Color, Direction, Point, PointSet, Shape};

/// The most points that are judged to decide one. Past it the threes count as unreal, so the point
/// is allowed. A game takes a handful, and the worst board known under 2,000.
const MOST_JUDGEMENTS: u32 = 10_000;
/// The same for each stone that [`FoulTest::changers`] tries out, of which there can be hundreds.
const MOST_JUDGEMENTS_OF_A_TRIAL: u32 = 50;

/// Why a side may not play on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two real threes at once.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Foul::Overline => "an overline",
            Foul::DoubleFour => "a double four",
            Foul::DoubleThree => "a double three",
        })
    }
}

/// Tells one side's fouls.
#[derive(Clone, Copy)]
pub struct FoulTest {
    pub table: ShapeTable,
    pub color: Color,
    pub fouls: Fouls,
}

impl FoulTest {
    /// The foul that a stone on this empty point would be.
    pub fn foul(self, lines: &Lines, point: Point) -> Option<Foul> {
        Judge::new(self, point, MOST_JUDGEMENTS).foul(lines).unwrap_or(None)
    }

    /// Whether the three that a stone on this empty point would make along a line is real.
    pub fn is_real_three(self, lines: &Lines, point: Point, direction: Direction) -> bool {
        let three = Threes { point, directions: 1 << direction as u8 };
        Judge::new(self, point, MOST_JUDGEMENTS).has_real(lines, three, 1).unwrap_or(false)
    }

    /// The points on which a `stone` would change whether this one is a foul, and any of which that
    /// is costly to tell.
    pub fn changers(self, lines: &Lines, point: Point, stone: Color) -> PointSet {
        let mut judge = Judge::new(self, point, MOST_JUDGEMENTS);
        let was_foul = matches!(judge.foul(lines), Ok(Some(_)));
        // A judgement reads nothing but the lines through the point that it judges.
        let mut in_line = PointSet::EMPTY;
        for judged in judge.judged {
            for way in Direction::ALL {
                let steps = lines.through(judged, way).empty_steps(self.table.reach());
                in_line.extend(steps.map(|steps| judged.step(way, steps)));
            }
        }
        in_line.remove(point);
        let mut trial = lines.clone();
        let may_change = |&other: &Point| {
            trial.toggle(other, stone);
            let foul = Judge::new(self, point, MOST_JUDGEMENTS_OF_A_TRIAL).foul(&trial);
            trial.toggle(other, stone);
            foul.map(|foul| foul.is_some()) != Ok(was_foul)
        };
        in_line.into_iter().filter(may_change).collect()
    }

    /// Whether stones on the line's focus and `steps` from it, at an end of its row, would make four
    /// in a row with a five at each end. In Omok two fours in one line are open, but not straight.
    #[inline(always)]
    fn is_straight_four(self, line: LineView, steps: i32) -> bool {
        let four = line.with_stone(steps, self.color);
        let [before, after] = four.row_ends(self.color);
        self.table.shape(four, self.color) == Shape::OpenFour && after - before == 5
    }

    #[inline(always)]
    fn shapes(self, lines: &Lines, point: Point) -> [Shape; 4] {
        Direction::ALL.map(|way| self.table.shape(lines.through(point, way), self.color))
    }
}

/// What the shapes alone say of a stone on an empty point.
enum Judgement {
    Five,
    Foul(Foul),
    Allowed,
    /// Two or more, which may not be real.
    Threes(Threes),
}

/// The open threes that a stone would make on a point.
#[derive(Clone, Copy)]
struct Threes {
    point: Point,
    /// A bit for each.
    directions: u8,
}

/// The moves that make a straight four of one three, and make threes of their own.
type Completions = ArrayVec<Threes, 2>;

#[derive(Debug, PartialEq, Eq)]
struct OutOfJudgements;

/// Decides one point.
struct Judge {
    test: FoulTest,
    root: Point,
    judgements_left: u32,
    judged: PointSet,
}

impl Judge {
    fn new(test: FoulTest, root: Point, judgements_left: u32) -> Judge {
        Judge { test, root, judgements_left, judged: PointSet::EMPTY }
    }

    fn foul(&mut self, lines: &Lines) -> Result<Option<Foul>, OutOfJudgements> {
        Ok(match self.judge(self.root, self.test.shapes(lines, self.root))? {
            Judgement::Five | Judgement::Allowed => None,
            Judgement::Foul(foul) => Some(foul),
            Judgement::Threes(threes) => {
                self.has_real(lines, threes, 2)?.then_some(Foul::DoubleThree)
            }
        })
    }

    /// Whether at least `wanted` of the threes are real. It recurses only where it must.
    fn has_real(
        &mut self,
        lines: &Lines,
        threes: Threes,
        mut wanted: usize,
    ) -> Result<bool, OutOfJudgements> {
        let mut doubtful = ArrayVec::<Completions, { Direction::ALL.len() }>::new();
        let mut unseen = threes.directions;
        while wanted > 0 && unseen != 0 {
            let direction = Direction::ALL[unseen.trailing_zeros() as usize];
            unseen &= unseen - 1;
            match self.doubtful_completions(lines, threes.point, direction)? {
                None => wanted -= 1,
                Some(completions) if completions.is_empty() => {}
                Some(completions) => doubtful.push(completions),
            }
        }
        if !(1..=doubtful.len()).contains(&wanted) {
            return Ok(wanted == 0);
        }

        doubtful.sort_by_key(|completions| completions.len());
        let mut lines = lines.clone();
        lines.toggle(threes.point, self.test.color);
        let mut left = &doubtful[..];
        while (1..=left.len()).contains(&wanted) {
            for &completion in &left[0] {
                if !self.has_real(&lines, completion, 2)? {
                    wanted -= 1;
                    break;
                }
            }
            left = &left[1..];
        }
        Ok(wanted == 0)
    }

    /// The completions of a three that may be allowed, the likely cheapest first. `None` if one
    /// surely is.
    #[inline(always)]
    fn doubtful_completions(
        &mut self,
        lines: &Lines,
        point: Point,
        direction: Direction,
    ) -> Result<Option<Completions>, OutOfJudgements> {
        let line = lines.through(point, direction);
        let mut completions = Completions::new();
        for steps in line.row_ends(self.test.color) {
            if !line.seen_from(steps).is_empty() || !self.test.is_straight_four(line, steps) {
                continue;
            }
            // No other line through the completion passes through `point`, so that needs no stone.
            let completion = point.step(direction, steps);
            let mut shapes = self.test.shapes(lines, completion);
            shapes[direction as usize] = Shape::OpenFour;
            match self.judge(completion, shapes)? {
                Judgement::Allowed => return Ok(None),
                Judgement::Threes(threes) => completions.push(threes),
                Judgement::Five | Judgement::Foul(_) => {}
            }
        }
        // Near the root, the stones that are being tried out cut a chain of threes short.
        let cost = |&Threes { point, directions }: &Threes| {
            let distance = point.distance(self.root);
            (directions.count_ones(), distance)
        };
        if let [first, second] = &mut completions[..]
            && cost(second) < cost(first)
        {
            std::mem::swap(first, second);
        }
        Ok(Some(completions))
    }

    #[inline(always)]
    fn judge(&mut self, point: Point, shapes: [Shape; 4]) -> Result<Judgement, OutOfJudgements> {
        self.judgements_left = self.judgements_left.checked_sub(1).ok_or(OutOfJudgements)?;
        self.judged.insert(point);
        // A bit for each direction, since a branch on each is mispredicted.
        let of_shapes = (0..4).map(|i| kind_bit(shapes[i]) << i).sum::<u32>();
        let [fives, overlines, double_fours, fours, directions] =
            [0, 1, 2, 3, 4].map(|kind| (of_shapes >> (4 * kind) & 0xf) as u8);
        let is_several = |directions: u8| directions & directions.wrapping_sub(1) != 0;
        Ok(if fives != 0 {
            Judgement::Five
        } else if overlines != 0 {
            Judgement::Foul(Foul::Overline)
        } else if double_fours != 0 || is_several(fours) && self.test.fouls == Fouls::All {
            Judgement::Foul(Foul::DoubleFour)
        } else if is_several(directions) {
            Judgement::Threes(Threes { point, directions })
        } else {
            Judgement::Allowed
        })
    }
}

/// The lowest bit of a nibble for each kind of shape that bears on fouls.
#[inline]
fn kind_bit(shape: Shape) -> u32 {
    match shape {
        Shape::Five => 0x1,
        Shape::Overline => 0x10,
        Shape::DoubleFour => 0x100,
        Shape::Four | Shape::OpenFour => 0x1000,
        Shape::SplitThree | Shape::OpenThree => 0x1_0000,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    fn renju() -> FoulTest {
        FoulTest { table: ShapeTable::of(Rule::Renju), color: Color::Black, fouls: Fouls::All }
    }

    /// The largest board with black stones in a pattern, and its empty points.
    fn board(is_black: impl Fn(usize, usize) -> bool) -> (Lines, Vec<Point>) {
        let (black, empty): (Vec<Point>, _) =
            Size::MAX.points().partition(|p| is_black(p.x(), p.y()));
        let mut lines = Lines::empty(Size::MAX);
        black.into_iter().for_each(|point| lines.toggle(point, Color::Black));
        (lines, empty)
    }

    fn judgements(lines: &Lines, point: Point) -> u32 {
        let mut judge = Judge::new(renju(), point, MOST_JUDGEMENTS);
        judge.foul(lines).expect("it is within the bound");
        MOST_JUDGEMENTS - judge.judgements_left
    }

    #[test]
    fn stripes_of_black_stones_take_few_judgements() {
        for (across, down) in [(0, 1), (1, 0), (1, 1), (1, 20), (1, 2)] {
            for (period, gap) in (4..=8).flat_map(|period| (0..3).map(move |gap| (period, gap))) {
                let (lines, empty) =
                    board(|x, y| [3, 3 + gap].contains(&((across * x + down * y + 5) % period)));
                let counts = Vec::from_iter(empty.iter().map(|&point| judgements(&lines, point)));
                let (most, all) = (*counts.iter().max().unwrap(), counts.iter().sum::<u32>());
                assert!(most < 700 && all < 35_000, "{most} and {all} at {across} {down} {period}");
            }
        }
    }

    #[test]
    fn a_plain_double_three_takes_three_judgements() {
        let (lines, _) = board(|x, y| [(6, 7), (8, 7), (7, 6), (7, 8)].contains(&(x, y)));
        assert_eq!(judgements(&lines, Point::new(7, 7).unwrap()), 3);
    }

    #[test]
    fn the_work_stops_at_its_bound() {
        let (lines, empty) = board(|_, y| y % 6 >= 4);
        let point = empty.into_iter().max_by_key(|&point| judgements(&lines, point)).unwrap();
        let needed = judgements(&lines, point);
        let within = |most| Judge::new(renju(), point, most).foul(&lines);
        assert_eq!(within(needed), Ok(renju().foul(&lines, point)));
        assert_eq!(within(needed - 1), Err(OutOfJudgements));
    }
}
