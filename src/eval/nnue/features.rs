//! The network's input: the four cells to either side of an empty point, along each line.

use std::sync::LazyLock;

use crate::game::{Board, Direction, Point, Rule, ShapeTable, WALL};

/// The cells that a window has on each side.
pub const REACH: u32 = 4;
/// One for each window. A window and its mirror image are the same.
pub const WINDOW_ROWS: usize = SIDES * (SIDES + 1) / 2;
/// A power of two above every window's row, so that a mask can stand in for a bounds check.
pub const WINDOW_SLOTS: usize = WINDOW_ROWS.next_power_of_two();

/// Empty, black or white cells up to any wall: 1 + 3 + 9 + 27 + 81.
const SIDES: usize = (3_usize.pow(REACH + 1) - 1) / 2;
const SIDE_BITS: u32 = 2 * REACH;

/// What the network sees of an empty point along one line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Feature {
    /// The row of its window.
    pub row: u16,
    /// The [shapes](shapes_by_row) in that window.
    pub shapes: u8,
}

/// A point's, by direction.
pub type Features = [Feature; 4];

/// For the bits of the cells before the point, and of those after it, the number of that side.
static SIDE_NUMBERS: [[u8; 1 << SIDE_BITS]; 2] = {
    let mut numbers = [[0; _]; _];
    let mut bits = 0;
    while bits < 1 << SIDE_BITS {
        // From the outside in, as a number in bijective base 3. A wall hides what is behind it.
        let mut step = 0;
        while step < REACH {
            let cells = [bits >> (2 * step) & WALL, bits >> (2 * (REACH - 1 - step)) & WALL];
            let mut side = 0;
            while side < 2 {
                let number = &mut numbers[side][bits as usize];
                *number = if cells[side] == WALL { 0 } else { 3 * *number + cells[side] as u8 + 1 };
                side += 1;
            }
            step += 1;
        }
        bits += 1;
    }
    numbers
};

/// The windows that a board can show, which have only wall behind a wall.
pub fn possible_windows() -> impl Iterator<Item = usize> {
    (0..1 << (2 * SIDE_BITS)).filter(|&window| {
        let is_wall = |cell: u32| window as u64 >> (2 * cell) & WALL == WALL;
        (1..REACH)
            .flat_map(|step| [(step, step - 1), (REACH + step - 1, REACH + step)])
            .all(|(inner, outer)| !is_wall(inner) || is_wall(outer))
    })
}

/// The row of a window, which has two bits a cell.
#[inline(always)]
pub fn row_of(window: usize) -> u16 {
    let before = u16::from(SIDE_NUMBERS[0][window as u8 as usize]);
    let after = u16::from(SIDE_NUMBERS[1][(window >> SIDE_BITS) as u8 as usize]);
    let (low, high) = (before.min(after), before.max(after));
    high * (high + 1) / 2 + low
}

impl Feature {
    /// That of a window, which has two bits a cell. `shapes` is [`shapes_by_row`].
    #[inline(always)]
    pub fn of(window: usize, shapes: &ShapesByRow) -> Feature {
        let row = row_of(window);
        Feature { row, shapes: shapes[usize::from(row) % WINDOW_SLOTS] }
    }

    /// Those of an empty point.
    #[inline(always)]
    pub fn all_at(board: &Board, point: Point, shapes: &ShapesByRow) -> Features {
        let mut features = Features::default();
        for direction in Direction::ALL {
            features[direction as usize] =
                Feature::of(board.lines().through(point, direction).window(REACH), shapes);
        }
        features
    }
}

/// By a window's row, Black's shape in it in the low four bits and White's in the high four.
pub type ShapesByRow = [u8; WINDOW_SLOTS];

/// The shapes are freestyle's under every rule, since the others' shapes reach further than a window.
pub fn shapes_by_row() -> &'static ShapesByRow {
    static SHAPES: LazyLock<ShapesByRow> = LazyLock::new(|| {
        let (table, mut shapes) = (ShapeTable::of(Rule::Freestyle), [0; _]);
        for window in possible_windows() {
            shapes[usize::from(row_of(window))] = table.both(window);
        }
        shapes
    });
    &SHAPES
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn windows_share_a_row_only_if_they_show_the_same_cells_or_their_mirror_image() {
        let mut seen = HashMap::new();
        for window in 0..1 << (2 * SIDE_BITS) {
            let outwards = |cells: [u32; 4]| -> Vec<u64> {
                let cells = cells.map(|cell| window as u64 >> (2 * cell) & WALL);
                cells.into_iter().take_while(|&cell| cell != WALL).collect()
            };
            let mut sides = [outwards([3, 2, 1, 0]), outwards([4, 5, 6, 7])];
            sides.sort();
            assert_eq!(*seen.entry(sides).or_insert(row_of(window)), row_of(window));
        }
        let mut rows = Vec::from_iter(seen.into_values().map(usize::from));
        rows.sort_unstable();
        assert_eq!(rows, Vec::from_iter(0..WINDOW_ROWS));
    }

    #[test]
    fn a_row_has_the_shapes_of_each_of_its_windows() {
        let table = ShapeTable::of(Rule::Freestyle);
        assert_eq!(possible_windows().count(), SIDES * SIDES);
        for window in possible_windows() {
            assert_eq!(shapes_by_row()[usize::from(row_of(window))], table.both(window));
        }
    }
}
