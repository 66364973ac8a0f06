//! The board that a search plays on: stones, shapes, threats and hash, all kept move by move.

use super::lines::{Line, Lines};
use super::pattern::PatternTable;
use super::shape::ShapeTable;
use super::{
    Color, Direction, Foul, Pattern, Point, PointMap, PointSet, Rule, Shapes, Size, Threat, foul,
    zobrist,
};

/// A move changes its own point, and at most five on either side along each line.
const MAX_CHANGES: usize = 1 + 4 * 10;

/// What each colour would make on a point. An occupied point has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
struct Cell {
    shapes: [Shapes; 2],
    patterns: [Pattern; 2],
}

/// What a move did to one point.
#[derive(Clone, Copy)]
pub struct Change {
    before: Cell,
    after: [Pattern; 2],
    point: Point,
}

impl Change {
    /// Each colour's pattern before the move.
    #[inline]
    pub fn before(&self) -> [Pattern; 2] {
        self.before.patterns
    }

    /// Each colour's pattern after the move.
    #[inline]
    pub fn after(&self) -> [Pattern; 2] {
        self.after
    }

    #[inline]
    fn alters_a_threat(&self) -> bool {
        let same = |color: Color| self.before.patterns[color].same_threat(self.after[color]);
        !(same(Color::Black) & same(Color::White))
    }
}

/// A move that can be taken back. Its own point is the first change.
#[derive(Clone)]
struct Played {
    changes: [Change; MAX_CHANGES],
    len: usize,
    /// A bit for each change that alters a threat. Few do, and a test on each would be mispredicted.
    threat_changes: u64,
}

impl Played {
    const BLANK: Played = {
        let cell = Cell { shapes: [Shapes::DEAD; 2], patterns: [Pattern::DEAD; 2] };
        let change = Change { before: cell, after: cell.patterns, point: Point::from_index(0) };
        Played { changes: [change; _], len: 0, threat_changes: 0 }
    };

    #[inline]
    fn changes(&self) -> &[Change] {
        &self.changes[..self.len]
    }

    #[inline]
    fn threat_changes(&self) -> impl Iterator<Item = &Change> {
        let mut left = self.threat_changes;
        std::iter::from_fn(move || {
            let change = self.changes.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(change)
        })
    }
}

/// The empty points at which one colour would make each threat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Threats {
    points: [PointSet; Threat::ALL.len()],
    counts: [u16; Threat::ALL.len()],
}

impl Threats {
    #[inline]
    fn shift(&mut self, point: Point, from: Pattern, to: Pattern) {
        let (from, to) = (from.threat() as usize, to.threat() as usize);
        self.points[from].remove(point);
        self.counts[from] -= 1;
        self.points[to].insert(point);
        self.counts[to] += 1;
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
    history: Vec<Played>,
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
            history: Vec::with_capacity(points.len() - stones.len()),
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
                let line = board.lines.through(point, direction);
                reread(cell, direction, line, board.shape_table, board.pattern_tables)
            });
            board.cells[point] = cell;
            for color in Color::BOTH {
                board.threats[color].shift(point, Pattern::DEAD, cell.patterns[color]);
            }
        }
        board
    }

    /// Puts a stone of the side to move on an empty point. Fives and fouls are the caller's to see.
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.empty.contains(point));
        self.hash = self.hash_after(point);
        self.lines.toggle(point, self.to_move);
        self.empty.remove(point);
        self.empty_count -= 1;
        self.to_move = !self.to_move;
        if self.history.len() == self.ply {
            self.history.push(Played::BLANK);
        }
        let played = &mut self.history[self.ply];
        self.ply += 1;

        let (shape_table, pattern_tables) = (self.shape_table, self.pattern_tables);
        let (mut len, mut threat_changes) = (0, 0);
        let mut replace = |cell: &mut Cell, point: Point, new: Cell| {
            let change = Change { before: *cell, after: new.patterns, point };
            *cell = new;
            played.changes[len] = change;
            threat_changes |= u64::from(change.alters_a_threat()) << len;
            len += 1;
        };
        replace(&mut self.cells[point], point, Cell::default());
        let mut update = |direction: Direction| {
            let line = self.lines.through(point, direction);
            for steps in line.empty_steps(shape_table.reach()) {
                let neighbor = point.step(direction, steps);
                let cell = &mut self.cells[neighbor];
                let new =
                    reread(*cell, direction, line.seen_from(steps), shape_table, pattern_tables);
                replace(cell, neighbor, new);
            }
        };
        Direction::ALL.into_iter().for_each(&mut update);
        (played.len, played.threat_changes) = (len, threat_changes);

        for change in played.threat_changes() {
            for color in Color::BOTH {
                self.threats[color].shift(
                    change.point,
                    change.before()[color],
                    change.after[color],
                );
            }
        }
    }

    /// Takes back the last move played on this board.
    pub fn undo(&mut self) {
        self.ply -= 1;
        let played = &self.history[self.ply];
        for change in played.changes() {
            self.cells[change.point] = change.before;
        }
        for change in played.threat_changes() {
            for color in Color::BOTH {
                self.threats[color].shift(
                    change.point,
                    change.after[color],
                    change.before()[color],
                );
            }
        }
        let point = played.changes[0].point;
        self.to_move = !self.to_move;
        self.hash = self.hash_after(point);
        self.lines.toggle(point, self.to_move);
        self.empty.insert(point);
        self.empty_count += 1;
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
        self.history[ply].changes()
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
        self.cells[point].shapes[color]
    }

    /// The pattern that a stone of `color` on this point would make.
    #[inline]
    pub fn pattern(&self, point: Point, color: Color) -> Pattern {
        self.cells[point].patterns[color]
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

    /// Why Black may not play on this empty point, whoever is to move.
    #[inline]
    pub fn foul(&self, point: Point) -> Option<Foul> {
        if self.threat(point, Color::Black) != Threat::Suspect {
            return None;
        }
        foul::foul(&self.lines, self.shape_table, point)
    }

    /// Whether the side to move may play on this point.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        self.empty.contains(point)
            && !(self.rule.has_fouls(self.to_move) && self.foul(point).is_some())
    }

    /// The points on which the side to move may play.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.empty.into_iter().filter(|&point| self.is_legal(point))
    }

    /// Whether the side to move has a legal point. If not, the game is drawn.
    #[inline]
    pub fn can_move(&self) -> bool {
        self.empty_count > self.count(Threat::Suspect, self.to_move)
            || self.legal_points().next().is_some()
    }

    #[inline]
    pub(super) fn line(&self, point: Point, direction: Direction) -> Line {
        self.lines.through(point, direction)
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

/// A cell with its shapes along one direction read afresh from the line.
#[inline]
fn reread(
    cell: Cell,
    direction: Direction,
    line: Line,
    table: ShapeTable,
    pattern_tables: [PatternTable; 2],
) -> Cell {
    let both = table.both(line);
    let shapes = Color::BOTH.map(|color| cell.shapes[color].with(direction, both[color]));
    let patterns = Color::BOTH.map(|color| pattern_tables[color].pattern(shapes[color]));
    Cell { shapes, patterns }
}
