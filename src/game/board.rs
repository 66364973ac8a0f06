//! The board that a search plays on: stones, shapes, threats and hash, all kept move by move.

use super::changes::{Change, Changes};
use super::foul::FoulTest;
use super::lines::{LineView, Lines};
use super::pattern::{Cell, PatternTable};
use super::shape::ShapeTable;
use super::{
    Color, Direction, Foul, Pattern, Patterns, Point, PointMap, PointSet, Rule, Shapes, Size,
    Threat, zobrist,
};
use crate::system::widest_instructions;

/// Room for a whole game on a large board would be a block that the allocator maps afresh each time.
const USUAL_PLIES: usize = 48;

/// The empty points at which one colour would make each threat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Threats {
    points: [PointSet; Threat::ALL.len()],
    counts: [u16; Threat::ALL.len()],
}

/// Moves a point from the sets of one pair of patterns to those of another.
#[inline]
fn shift(threats: &mut [Threats; 2], point: Point, from: Patterns, to: Patterns) {
    for color in Color::BOTH {
        let Threats { points, counts } = &mut threats[color];
        let (from, to) = (from.of(color).threat() as usize, to.of(color).threat() as usize);
        points[from].remove(point);
        counts[from] -= 1;
        points[to].insert(point);
        counts[to] += 1;
    }
}

/// A position with everything that a search asks of it ready to read.
#[derive(Clone)]
pub struct Board {
    rule: Rule,
    size: Size,
    to_move: Color,
    hash: u64,
    lines: Lines,
    cells: PointMap<Cell>,
    threats: [Threats; 2],
    empty: PointSet,
    empty_count: usize,
    /// The first `ply` entries are the moves played. The rest are kept so that `play` need not
    /// clear one.
    history: Vec<Changes>,
    ply: usize,
    shape_table: ShapeTable,
    pattern_tables: [PatternTable; 2],
}

impl Board {
    /// A board with these stones, which must be on it and on different points.
    pub fn new(rule: Rule, size: Size, stones: &[(Point, Color)], to_move: Color) -> Board {
        let points: PointSet = size.points().collect();
        let mut no_threats = Threats::default();
        no_threats.points[Threat::None as usize] = points;
        no_threats.counts[Threat::None as usize] = points.len() as u16;
        let mut board = Board {
            rule,
            size,
            to_move,
            hash: zobrist::empty_board(rule, size),
            lines: Lines::empty(size),
            cells: PointMap::filled(Cell::default()),
            threats: [no_threats.clone(), no_threats],
            empty: points,
            empty_count: points.len() - stones.len(),
            history: Vec::with_capacity(USUAL_PLIES),
            ply: 0,
            shape_table: ShapeTable::of(rule),
            pattern_tables: Color::BOTH.map(|color| PatternTable::of(rule, color)),
        };
        if to_move == Color::White {
            board.hash ^= zobrist::WHITE_TO_MOVE;
        }
        for &(point, color) in stones {
            board.lines.toggle(point, color);
            board.hash ^= zobrist::stone(point, color);
            board.empty.remove(point);
        }
        for point in board.empty {
            let cell = Direction::ALL.into_iter().fold(Cell::default(), |cell, direction| {
                let window = board.lines.through(point, direction).window(rule.reach());
                cell.with(direction, board.shape_table.both(window), board.pattern_tables)
            });
            board.cells[point] = cell;
            shift(&mut board.threats, point, Patterns::default(), cell.patterns);
        }
        board
    }

    /// Puts a stone of the side to move on an empty point. Fives and fouls are the caller's to see.
    #[inline]
    pub fn play(&mut self, point: Point) {
        widest_instructions! {
            fn play(board: &mut Board, point: Point) {
                board.place_stone(point);
            }
        }
        play(self, point);
    }

    #[inline(always)]
    fn place_stone(&mut self, point: Point) {
        debug_assert!(self.empty.contains(point));
        self.hash = self.hash_after(point);
        self.lines.toggle(point, self.to_move);
        self.empty.remove(point);
        self.empty_count -= 1;
        self.to_move = !self.to_move;
        if self.history.len() == self.ply {
            self.history.push(Changes::default());
        }
        // Two copies, so that each knows its masks and shifts when it is compiled.
        match self.shape_table.reach() {
            Rule::MAX_REACH => self.update_cells::<{ Rule::MAX_REACH }>(point),
            _ => self.update_cells::<{ Rule::MAX_REACH - 1 }>(point),
        }
        for change in self.history[self.ply].of_threats() {
            shift(&mut self.threats, change.point, change.before.patterns, change.after);
        }
        self.ply += 1;
    }

    /// Clears a new stone's own cell, and reads the shapes of the cells in line with it afresh.
    #[inline(always)]
    fn update_cells<const REACH: u32>(&mut self, stone: Point) {
        let (shape_table, pattern_tables) = (self.shape_table, self.pattern_tables);
        let mut log = self.history[self.ply].rewrite();
        log.replace(&mut self.cells[stone], stone, Cell::default());
        macro_rules! along {
            ($($direction:ident),*) => {$(
                let line = self.lines.through(stone, Direction::$direction);
                for (steps, window) in line.empty_windows(REACH) {
                    let point = stone.step(Direction::$direction, steps);
                    let both = shape_table.both(window);
                    let new = self.cells[point].with(Direction::$direction, both, pattern_tables);
                    log.replace(&mut self.cells[point], point, new);
                }
            )*};
        }
        // Unrolled by hand: the compiler keeps a loop, with the direction as a variable.
        along!(Row, Column, Falling, Rising);
        log.finish();
    }

    /// Takes back the last move played on this board.
    #[inline]
    pub fn undo(&mut self) {
        widest_instructions! {
            fn undo(board: &mut Board) {
                board.lift_stone();
            }
        }
        undo(self);
    }

    #[inline(always)]
    fn lift_stone(&mut self) {
        self.ply -= 1;
        let changes = &self.history[self.ply];
        for change in changes.all() {
            self.cells[change.point] = change.before;
        }
        for change in changes.of_threats() {
            shift(&mut self.threats, change.point, change.after, change.before.patterns);
        }
        let point = changes.all()[0].point;
        self.to_move = !self.to_move;
        self.hash = self.hash_after(point);
        self.lines.toggle(point, self.to_move);
        self.empty.insert(point);
        self.empty_count += 1;
    }

    /// Hands the turn over with no move. Another pass takes it back, before any [`undo`](Board::undo).
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= zobrist::WHITE_TO_MOVE;
    }

    /// The rule in play.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The number of moves played on this board and not taken back.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// What the move played at `ply` did to the points in line with it.
    #[inline]
    pub fn changes(&self, ply: usize) -> &[Change] {
        self.history[ply].all()
    }

    /// The move played at `ply`.
    #[inline]
    pub fn played(&self, ply: usize) -> Point {
        self.changes(ply)[0].point
    }

    /// A hash of the rule, the size, the stones and the side to move.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// What the hash would be after a move.
    #[inline]
    pub fn hash_after(&self, point: Point) -> u64 {
        self.hash ^ zobrist::stone(point, self.to_move) ^ zobrist::WHITE_TO_MOVE
    }

    /// The points without a stone.
    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.empty
    }

    /// The number of points without a stone.
    #[inline]
    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    /// What a stone of `color` on this point would make along each line.
    #[inline]
    pub fn shapes(&self, point: Point, color: Color) -> Shapes {
        self.cells[point].shapes(color)
    }

    /// The patterns that each colour would make on this point.
    #[inline]
    pub fn patterns(&self, point: Point) -> Patterns {
        self.cells[point].patterns
    }

    /// The pattern that a stone of `color` on this point would make.
    #[inline]
    pub fn pattern(&self, point: Point, color: Color) -> Pattern {
        self.patterns(point).of(color)
    }

    /// The threat that a stone of `color` on this point would make.
    #[inline]
    pub fn threat(&self, point: Point, color: Color) -> Threat {
        self.pattern(point, color).threat()
    }

    /// The points at which `color` would make this threat.
    #[inline]
    pub fn points_of(&self, threat: Threat, color: Color) -> PointSet {
        self.threats[color].points[threat as usize]
    }

    /// At how many points `color` would make this threat.
    #[inline]
    pub fn count(&self, threat: Threat, color: Color) -> usize {
        usize::from(self.threats[color].counts[threat as usize])
    }

    /// Whether `color` would make this threat somewhere.
    #[inline]
    pub fn has(&self, threat: Threat, color: Color) -> bool {
        self.count(threat, color) > 0
    }

    /// Why `color` may not play on this empty point, whoever is to move.
    #[inline]
    pub fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        if self.threat(point, color) != Threat::Suspect {
            return None;
        }
        self.foul_test(color).foul(&self.lines, point)
    }

    /// The points on which a `stone` would change whether this one is forbidden to `color`. Where
    /// threes depend on each other in long chains, it may hold some more.
    pub fn foul_changers(&self, point: Point, color: Color, stone: Color) -> PointSet {
        self.foul_test(color).changers(&self.lines, point, stone)
    }

    /// Whether the side to move may play on this point.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        self.empty.contains(point)
            && !(self.rule.has_fouls(self.to_move) && self.foul(point, self.to_move).is_some())
    }

    /// The points on which the side to move may play.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.empty.into_iter().filter(|&point| self.is_legal(point))
    }

    /// Whether the side to move has a legal point. If not, it must pass.
    #[inline]
    pub fn can_move(&self) -> bool {
        self.empty_count > self.count(Threat::Suspect, self.to_move)
            || self.legal_points().next().is_some()
    }

    pub(crate) fn lines(&self) -> &Lines {
        &self.lines
    }

    #[inline]
    pub(super) fn line(&self, point: Point, direction: Direction) -> LineView {
        self.lines.through(point, direction)
    }

    #[inline]
    pub(super) fn foul_test(&self, color: Color) -> FoulTest {
        FoulTest { table: self.shape_table, color, fouls: self.rule.fouls(color) }
    }

    #[inline]
    pub(super) fn shape_table(&self) -> ShapeTable {
        self.shape_table
    }

    #[inline]
    pub(super) fn pattern_table(&self, color: Color) -> PatternTable {
        self.pattern_tables[color]
    }
}
