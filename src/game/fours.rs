//! Where fours are made, how they are stopped, and what they lead to.

use arrayvec::ArrayVec;

use super::{Board, Color, Direction, Point, PointSet, Shape, Threat};

/// A few points on the lines through one: in Caro, up to four on each.
pub type Points = ArrayVec<Point, 16>;

impl Board {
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
    pub fn five_points_after(&self, point: Point, color: Color) -> Points {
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

    /// The points at which the opponent would stop, or weaken, a four that `color` makes on `point`.
    #[inline]
    pub fn blocks_after(&self, point: Point, color: Color) -> Points {
        if self.rule().can_shut_fives() {
            self.blocks_and_shuts_after(point, color)
        } else {
            self.five_points_after(point, color)
        }
    }

    /// The points that stop every five of the opponent's, who must have one to play. Some can be
    /// forbidden. There are two at most, and more than one only in Caro.
    #[inline]
    pub fn blocks(&self) -> PointSet {
        let them = !self.to_move();
        let fives = self.points_of(Threat::Five, them);
        if self.rule().can_shut_fives() {
            fives.into_iter().fold(self.empty_points(), |all, five| all & self.stops(five, them))
        } else if self.count(Threat::Five, them) == 1 {
            fives
        } else {
            PointSet::EMPTY
        }
    }

    /// The points on which the opponent, a move earlier, could change what comes of a four on
    /// `point`: by taking its place, by stopping it, or by making a four of its block.
    pub fn four_spoilers(&self, point: Point, attacker: Color) -> PointSet {
        let mut spoilers = PointSet::from_iter([point]);
        for block in self.blocks_after(point, attacker) {
            spoilers = spoilers | self.four_builders(block, !attacker);
            spoilers.insert(block);
        }
        if self.rule().can_shut_fives() {
            // A stone that shuts one end adds a block at the other.
            for direction in self.shapes(point, attacker).four_directions() {
                let steps = self.line(point, direction).empty_steps(self.rule().reach());
                spoilers.extend(steps.map(|steps| point.step(direction, steps)));
            }
        }
        spoilers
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

    /// The weakest threat with which a four of the side to move's may lead somewhere. A bare four
    /// does not, unless its block can be forbidden.
    #[inline]
    pub fn least_useful_four(&self) -> Threat {
        if self.rule().has_fouls(!self.to_move()) { Threat::Four } else { Threat::FourPlus }
    }

    /// If not, `color` has no four to make.
    #[inline]
    pub fn may_have_a_four(&self, color: Color) -> bool {
        Threat::ALL[Threat::Suspect as usize..].iter().any(|&threat| self.has(threat, color))
    }

    /// Whether a stone of `color` on this point would make a four, legal or not.
    pub fn makes_four(&self, point: Point, color: Color) -> bool {
        self.shapes(point, color).four_directions().next().is_some()
    }

    fn blocks_and_shuts_after(&self, point: Point, color: Color) -> Points {
        let (shapes, table) = (self.shapes(point, color), self.shape_table());
        let along = |direction| {
            let (shape, line) = (shapes.along(direction), self.line(point, direction));
            table.steps_against(shape, line, color).map(move |steps| point.step(direction, steps))
        };
        shapes.four_directions().flat_map(along).collect()
    }

    /// The points that keep `color` from making five on this one.
    fn stops(&self, five: Point, color: Color) -> PointSet {
        let is_five = |&way: &Direction| self.shapes(five, color).along(way) == Shape::Five;
        let along = |direction| {
            let line = self.line(five, direction);
            let steps = self.shape_table().steps_against(Shape::Five, line, color);
            steps.map(|steps| five.step(direction, steps)).chain([five]).collect()
        };
        let rows = Direction::ALL.into_iter().filter(is_five);
        rows.map(along).fold(self.empty_points(), |all, stops: PointSet| all & stops)
    }

    /// The points after which a stone of `color` on `block` would make a four, or more.
    fn four_builders(&self, block: Point, color: Color) -> PointSet {
        let table = self.shape_table();
        let mut builders = PointSet::EMPTY;
        for direction in Direction::ALL {
            if self.shapes(block, color).along(direction) >= Shape::Three {
                let line = self.line(block, direction);
                let builds =
                    |&steps: &i32| table.shape(line.with_stone(steps, color), color) >= Shape::Four;
                let steps = line.empty_steps(table.reach()).filter(builds);
                builders.extend(steps.map(|steps| block.step(direction, steps)));
            }
        }
        builders
    }
}
