//! Plain moves on several lines, which are one game that was wrapped or a list of games.

use super::plain::{Swaps, is_title, read_moves};
use super::text::{lines, skip_blanks};
use super::tree::MOST_PARTS;
use super::warning::Warning;
use crate::game::{Point, PointSet, Size};
use crate::notation::moves::strip_move_number;

/// Fewer on a line are a game's moves, written singly or in pairs.
const LEAST_STONES: usize = 3;
/// Some stone of a game's next few is so near to one that is on the board.
const NEAR: i32 = 2;

/// How a list parts its games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// With blank lines or titles.
    Paragraphs,
    Lines,
    /// A game on each line, after its own number.
    NumberedLines,
}

/// The text from the start of what may be a game, and from its end.
type Span<'a> = (&'a str, &'a str);

/// What may be a game.
#[derive(Default)]
struct Part {
    stones: Vec<Point>,
    has_result: bool,
    is_numbered: bool,
}

impl Layout {
    /// The layout of a text that shows itself to be a list. Games whose moves are numbered need none.
    pub fn of(text: &str, size: Size) -> Option<Layout> {
        lines(text).nth(1)?;
        let is_one_game = |span| !are_several(&Layout::Lines.parts(text_of(span), size));
        [Layout::Paragraphs, Layout::Lines, Layout::NumberedLines].into_iter().find(|layout| {
            let parts = layout.parts(text, size);
            let fits = || match layout {
                Layout::Paragraphs => layout.games(text, size).take(MOST_PARTS).all(is_one_game),
                Layout::Lines => true,
                Layout::NumberedLines => {
                    parts.iter().all(|part| part.stones.len() >= LEAST_STONES)
                        && counts_its_lines(text, size)
                }
            };
            !parts.iter().any(|part| part.is_numbered) && are_several(&parts) && fits()
        })
    }

    pub fn games(self, text: &str, size: Size) -> impl Iterator<Item = Span<'_>> {
        let lines = lines(text).filter(move |(line, _)| !is_title(line, size));
        let mut lines = lines.map(|(line, rest)| (rest, &rest[line.len()..])).peekable();
        std::iter::from_fn(move || {
            let (from, mut after) = lines.next()?;
            while self == Layout::Paragraphs
                && let Some((_, end)) = lines.next_if(|(next, _)| is_next_line(after, next))
            {
                after = end;
            }
            let bare = strip_move_number(from).filter(|_| self == Layout::NumberedLines);
            Some((bare.unwrap_or(from), after))
        })
    }

    /// The first few, which are enough to tell. A damaged one tells nothing.
    fn parts(self, text: &str, size: Size) -> Vec<Part> {
        let read = |text| {
            let is_numbered = strip_move_number(skip_blanks(text)).is_some();
            let Ok(moves) = read_moves(text, size, Swaps::AtTheChoices) else {
                return Part { is_numbered, ..Part::default() };
            };
            let stones = moves.record.moves.iter().filter_map(|it| it.stone()).collect();
            Part { stones, has_result: moves.has_result, is_numbered: moves.is_numbered }
        };
        self.games(text, size).take(MOST_PARTS).map(text_of).map(read).collect()
    }
}

fn text_of((from, after): Span<'_>) -> &str {
    &from[..from.len() - after.len()]
}

/// The warning for one game whose lines could each be a game too.
pub fn warning(text: &str, size: Size) -> Option<Warning> {
    lines(text).nth(1)?;
    let parts = Layout::Lines.parts(text, size);
    let could_be_a_game = |part: &Part| !part.is_numbered && part.stones.len() >= LEAST_STONES;
    (parts.len() > 1 && parts.iter().all(could_be_a_game))
        .then_some(Warning::LinesJoined { count: parts.len() })
}

/// Whether some part cannot be the sequel of those before it. One point taken twice is only a slip.
fn are_several(parts: &[Part]) -> bool {
    let (mut taken, mut firsts) = (PointSet::EMPTY, PointSet::EMPTY);
    let (mut repeats, mut is_over) = (0, false);
    parts.iter().filter(|part| !part.stones.is_empty()).any(|part| {
        let (points, first) = (PointSet::from_iter(part.stones.iter().copied()), part.stones[0]);
        repeats += (points & taken).len();
        let starts_afresh = points.len() > 1 && (firsts.contains(first) || repeats > 1);
        let is_elsewhere = points.len().min(taken.len()) >= LEAST_STONES
            && !part.stones.iter().any(|&stone| is_near(stone, taken));
        let is_another = is_over || starts_afresh || is_elsewhere;
        (taken, is_over) = (taken | points, part.has_result);
        firsts.insert_if(first, points.len() > 1);
        is_another
    })
}

fn is_near(stone: Point, others: PointSet) -> bool {
    let steps = (-NEAR..=NEAR).flat_map(|dx| (-NEAR..=NEAR).map(move |dy| (dx, dy)));
    steps.filter_map(|(dx, dy)| stone.offset(dx, dy)).any(|point| others.contains(point))
}

/// Whether the lines are numbered 1, 2, 3 and so on.
fn counts_its_lines(text: &str, size: Size) -> bool {
    Layout::Lines.games(text, size).zip(1..).all(|((line, _), number)| {
        line.split(|c: char| !c.is_ascii_digit()).next().and_then(|it| it.parse().ok())
            == Some(number)
    })
}

/// Whether only one line end, and no title, lies between two places in a text.
fn is_next_line(after: &str, next: &str) -> bool {
    let between = &after[..after.len() - next.len()];
    skip_blanks(between).is_empty()
        && ['\n', '\r'].iter().all(|&end| between.matches(end).count() < 2)
}
