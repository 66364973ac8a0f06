//! Wins that the threats show without a search, and the only moves that answer them.
//!
//! Everything here is a proof: a win holds against every reply, and a move outside a defence loses.

use super::{Board, Color, Direction, Point, PointSet, Shape, Threat};

/// The empty points that keep a side with fouls in legal moves for the length of a static win: its
/// stone can make 40 points suspect, and the plies of the win fill a few more.
const ROOM_FOR_FOULS: usize = 2 * 40 + 6;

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

    /// The plies of such a win by this move, which need not be the quickest.
    pub fn static_win_by(&self, point: Point) -> Option<usize> {
        let us = self.to_move();
        match self.threat(point, us) {
            Threat::Five => Some(1),
            _ if self.has(Threat::Five, !us) || self.may_run_out_of_moves(!us) => None,
            Threat::OpenFour => Some(3),
            Threat::FourThree if self.four_three_wins(point, us) => Some(5),
            Threat::DoubleThree if !self.may_have_a_four(!us) => Some(5),
            _ => None,
        }
    }

    /// The answers to the opponent's four, open three or four-three, if there is one to answer.
    /// The side to move must have no five of its own to play.
    #[inline]
    pub fn defence(&self) -> Option<Defence> {
        let them = !self.to_move();
        if self.has(Threat::Five, them) {
            return Some(Defence { points: self.blocks(), plies: 2 });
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

    /// A side with fouls may have to pass on a crowded board, and no line has a pass in it.
    #[inline]
    pub fn may_run_out_of_moves(&self, color: Color) -> bool {
        self.rule().has_fouls(color)
            && self.empty_count() < self.count(Threat::Suspect, color) + ROOM_FOR_FOULS
    }

    /// The points that stop every open four of the attacker's.
    fn open_four_breakers(&self, attacker: Color) -> PointSet {
        let threats = self.points_of(Threat::OpenFour, attacker).into_iter();
        threats.fold(self.empty_points(), |breakers, point| {
            breakers & self.blocks_after(point, attacker).into_iter().chain([point]).collect()
        })
    }

    /// Whether the four gains the time to turn the three into an open four.
    fn four_three_wins(&self, point: Point, attacker: Color) -> bool {
        self.is_blocked_quietly(point, attacker)
            && self.open_fours_after(point, attacker).next().is_some()
    }

    /// Whether no block of the four on `point` would make a four in return.
    fn is_blocked_quietly(&self, point: Point, attacker: Color) -> bool {
        self.blocks_after(point, attacker).into_iter().all(|block| {
            let threat = self.threat(block, !attacker);
            threat < Threat::Suspect
                || threat == Threat::Suspect && !self.makes_four(block, !attacker)
        })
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
            if !self.is_blocked_quietly(point, attacker) {
                continue;
            }
            let against_four = self.four_spoilers(point, attacker);
            for (direction, steps) in self.open_fours_after(point, attacker) {
                let line = self.line(point, direction).with_stone(steps, attacker);
                let against_three =
                    table.steps_against(Shape::OpenFour, line, attacker).chain([steps]);
                let mut against_both = against_four;
                against_both.extend(against_three.map(|steps| point.step(direction, steps)));
                breakers = Some(breakers.map_or(against_both, |so_far| so_far & against_both));
            }
        }
        breakers
    }
}
