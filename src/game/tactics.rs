//! Wins that the threats show without a search, and the only moves that answer them.
//!
//! Everything here is a proof: a win holds against every reply, and a move outside a defence loses.

use arrayvec::ArrayVec;

use super::{Board, Color, Direction, Point, PointSet, Shape, Threat};

/// The empty points that keep Black in legal moves for the length of a static win: a black stone
/// can make 40 points suspect, and the plies of the win fill a few more.
const ROOM_FOR_BLACK: usize = 2 * 40 + 6;

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// Its first move.
    pub point: Point,
    /// The plies until the five is on the board, at most.
    pub plies: usize,
}

/// The answers to a threat against the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Defence {
    /// The points that may hold. Some can be forbidden.
    pub points: PointSet,
    /// The plies, at most, in which any other move loses.
    pub plies: usize,
}

impl Board {
    /// A win in 1, 3 or 5 plies for the side to move, if the threats show one.
    #[inline]
    pub fn static_win(&self) -> Option<Win> {
        let us = self.to_move();
        let first = |threat, plies| Some(Win { point: self.points_of(threat, us).first()?, plies });
        if self.has(Threat::Five, us) {
            return first(Threat::Five, 1);
        }
        if self.has(Threat::Five, !us) || self.may_run_out_of_moves(!us) {
            return None;
        }
        if self.has(Threat::OpenFour, us) {
            return first(Threat::OpenFour, 3);
        }
        if self.has(Threat::FourThree, us) {
            let mut points = self.points_of(Threat::FourThree, us).into_iter();
            if let Some(point) = points.find(|&point| self.four_three_wins(point, us)) {
                return Some(Win { point, plies: 5 });
            }
        }
        // Without a four to gain time with, one stone cannot stop two threes.
        if self.has(Threat::DoubleThree, us) && !self.may_have_a_four(!us) {
            return first(Threat::DoubleThree, 5);
        }
        None
    }

    /// The answers to the opponent's four, open three or four-three, if there is one to answer.
    /// The side to move must have no five of its own to play.
    #[inline]
    pub fn defence(&self) -> Option<Defence> {
        let them = !self.to_move();
        if self.has(Threat::Five, them) {
            let is_single = self.count(Threat::Five, them) == 1;
            let points =
                if is_single { self.points_of(Threat::Five, them) } else { PointSet::EMPTY };
            return Some(Defence { points, plies: 2 });
        }
        if self.may_run_out_of_moves(!them) {
            return None;
        }
        let (breakers, plies) = if self.has(Threat::OpenFour, them) {
            (self.open_four_breakers(them), 4)
        } else if self.has(Threat::FourThree, them) {
            (self.four_three_breakers(them)?, 6)
        } else {
            return None;
        };
        Some(Defence { points: breakers | self.four_points(!them), plies })
    }

    /// The points at which `color` would make a four. Some can be forbidden.
    #[inline]
    pub fn four_points(&self, color: Color) -> PointSet {
        let mut points = self.points_of(Threat::Four, color)
            | self.points_of(Threat::FourPlus, color)
            | self.points_of(Threat::FourThree, color)
            | self.points_of(Threat::OpenFour, color);
        if self.has(Threat::Suspect, color) {
            let suspects = self.points_of(Threat::Suspect, color).into_iter();
            points.extend(suspects.filter(|&point| self.makes_four(point, color)));
        }
        points
    }

    /// The points at which `color` would make five after playing on this one.
    #[inline]
    pub fn five_points_after(&self, point: Point, color: Color) -> ArrayVec<Point, 8> {
        let mut fives = ArrayVec::new();
        for direction in self.shapes(point, color).four_directions() {
            let line = self.line(point, direction).with_stone(0, color);
            for steps in line.row_ends(color) {
                let end = line.seen_from(steps);
                if end.is_empty() && self.shape_table().shape(end, color) == Shape::Five {
                    fives.push(point.step(direction, steps));
                }
            }
        }
        fives
    }

    /// The points at which a four of the side to move's on `point` would raise its threat to
    /// `least` or more, along the other three lines.
    pub fn follow_ups(&self, point: Point, least: Threat) -> PointSet {
        let (us, table) = (self.to_move(), self.shape_table());
        let mut follow_ups = PointSet::EMPTY;
        for direction in Direction::ALL {
            if !(Shape::NarrowTwo..Shape::Four).contains(&self.shapes(point, us).along(direction)) {
                continue;
            }
            let line = self.line(point, direction).with_stone(0, us);
            for steps in line.empty_steps(table.reach()) {
                let next = point.step(direction, steps);
                let shape = table.shape(line.seen_from(steps), us);
                let pattern =
                    self.pattern_table(us).pattern(self.shapes(next, us).with(direction, shape));
                follow_ups.insert_if(next, (shape >= Shape::Three) & (pattern.threat() >= least));
            }
        }
        follow_ups
    }

    fn makes_four(&self, point: Point, color: Color) -> bool {
        self.shapes(point, color).four_directions().next().is_some()
    }

    #[inline]
    fn may_have_a_four(&self, color: Color) -> bool {
        Threat::ALL[Threat::Suspect as usize..].iter().any(|&threat| self.has(threat, color))
    }

    /// A side with no legal point left draws, which can save Black on a crowded board.
    #[inline]
    fn may_run_out_of_moves(&self, color: Color) -> bool {
        self.rule().has_fouls(color)
            && self.empty_count() < self.count(Threat::Suspect, color) + ROOM_FOR_BLACK
    }

    /// The points that stop every open four of the attacker's.
    fn open_four_breakers(&self, attacker: Color) -> PointSet {
        let threats = self.points_of(Threat::OpenFour, attacker).into_iter();
        threats.fold(self.empty_points(), |breakers, point| {
            breakers & self.five_points_after(point, attacker).into_iter().chain([point]).collect()
        })
    }

    /// Whether the four gains the time to turn the three into an open four.
    fn four_three_wins(&self, point: Point, attacker: Color) -> bool {
        self.quiet_block(point, attacker).is_some()
            && self.open_fours_after(point, attacker).next().is_some()
    }

    /// Where the four on `point` is blocked, unless the block would make a four in return.
    fn quiet_block(&self, point: Point, attacker: Color) -> Option<Point> {
        let block = *self.five_points_after(point, attacker).first()?;
        let threat = self.threat(block, !attacker);
        (threat < Threat::Suspect
            || threat == Threat::Suspect && !self.makes_four(block, !attacker))
        .then_some(block)
    }

    /// The ways in which a three made on `point` becomes an open four that is surely no foul.
    fn open_fours_after(
        &self,
        point: Point,
        color: Color,
    ) -> impl Iterator<Item = (Direction, i32)> {
        let shapes = self.shapes(point, color);
        let threes =
            Direction::ALL.into_iter().filter(move |&way| shapes.along(way).is_open_three());
        threes.flat_map(move |direction| {
            let is_allowed = move |&steps: &i32| {
                let shapes = self.shapes(point.step(direction, steps), color);
                let pattern =
                    self.pattern_table(color).pattern(shapes.with(direction, Shape::OpenFour));
                pattern.threat() != Threat::Suspect
            };
            self.shape_table()
                .steps_to(Shape::OpenFour, self.line(point, direction), color)
                .filter(is_allowed)
                .map(move |steps| (direction, steps))
        })
    }

    /// The points that may stop every winning four-three of the attacker's, if there is one.
    fn four_three_breakers(&self, attacker: Color) -> Option<PointSet> {
        let table = self.shape_table();
        let mut breakers = None;
        for point in self.points_of(Threat::FourThree, attacker) {
            let Some(block) = self.quiet_block(point, attacker) else {
                continue;
            };
            let mut against_four = self.counter_four_builders(block, !attacker);
            against_four.extend([point, block]);
            for (direction, steps) in self.open_fours_after(point, attacker) {
                let line = self.line(point, direction).with_stone(steps, attacker);
                let against_three = table.steps_to(Shape::Five, line, attacker).chain([steps]);
                let mut against_both = against_four;
                against_both.extend(against_three.map(|steps| point.step(direction, steps)));
                breakers = Some(breakers.map_or(against_both, |so_far| so_far & against_both));
            }
        }
        breakers
    }

    /// The points after which a stone of `color` on `block` would make a four.
    fn counter_four_builders(&self, block: Point, color: Color) -> PointSet {
        let table = self.shape_table();
        let mut builders = PointSet::EMPTY;
        for direction in Direction::ALL {
            if self.shapes(block, color).along(direction) >= Shape::Three {
                let line = self.line(block, direction);
                let builds =
                    |&steps: &i32| table.shape(line.with_stone(steps, color), color).is_four();
                let steps = line.empty_steps(table.reach()).filter(builds);
                builders.extend(steps.map(|steps| block.step(direction, steps)));
            }
        }
        builders
    }
}
