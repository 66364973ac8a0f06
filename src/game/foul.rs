//! Renju's forbidden moves, by the RIF definitions.

use super::lines::Lines;
use super::shape::ShapeTable;
use super::{Color, Direction, Point, Shape};

/// Why Black may not play on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two real threes at once.
    DoubleThree,
}

/// What a black stone on an empty point would be.
enum Judgement {
    Five,
    Foul(Foul),
    Plain,
}

/// The foul that a black stone on this empty point would be.
pub fn foul(lines: &Lines, table: ShapeTable, point: Point) -> Option<Foul> {
    match judge(&mut lines.clone(), table, point) {
        Judgement::Foul(foul) => Some(foul),
        Judgement::Five | Judgement::Plain => None,
    }
}

fn judge(lines: &mut Lines, table: ShapeTable, point: Point) -> Judgement {
    let shapes = Direction::ALL.map(|way| table.shape(lines.through(point, way), Color::Black));
    if shapes.contains(&Shape::Five) {
        return Judgement::Five;
    }
    if shapes.contains(&Shape::Overline) {
        return Judgement::Foul(Foul::Overline);
    }
    let fours = shapes.iter().filter(|shape| shape.is_four()).count();
    if fours > 1 || shapes.contains(&Shape::DoubleFour) {
        return Judgement::Foul(Foul::DoubleFour);
    }
    let threes = || Direction::ALL.into_iter().filter(|&way| shapes[way as usize].is_open_three());
    if threes().count() < 2 {
        return Judgement::Plain;
    }

    lines.toggle(point, Color::Black);
    let mut real_threes = threes().filter(|&way| is_real_three(lines, table, point, way));
    let has_two = real_threes.nth(1).is_some();
    lines.toggle(point, Color::Black);
    if has_two { Judgement::Foul(Foul::DoubleThree) } else { Judgement::Plain }
}

/// A three is real if it can become a straight four by a move that is neither a foul nor a five.
pub fn is_real_three(
    lines: &mut Lines,
    table: ShapeTable,
    stone: Point,
    direction: Direction,
) -> bool {
    table
        .steps_to(Shape::OpenFour, lines.through(stone, direction), Color::Black)
        .any(|steps| matches!(judge(lines, table, stone.step(direction, steps)), Judgement::Plain))
}
