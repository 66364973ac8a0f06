//! What a move does, in the words that a hint would use.

use super::{Board, Color, Direction, Point, Shape, Threat};

/// An open four, any reply, and the five.
const OPEN_FOUR_PLIES: usize = 3;

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Tag {
    /// Wins. Such a move has no other tag.
    Five,
    /// Leaves two ways to a five in one line.
    OpenFour,
    /// Leaves a way to a five in a line, which one stone can stop.
    Four,
    /// Makes a three that can become an open four by a move that is no foul.
    OpenThree,
    /// A four of either kind, and an open three on another line.
    FourThree,
    /// Fours of either kind on two lines.
    DoubleFour,
    /// Open threes on two lines.
    DoubleThree,
    /// Stops a five of the opponent's.
    BlocksFour,
    /// Leaves an open three of the opponent's no way to an open four.
    BlocksThree,
    /// Makes a four whose only block is forbidden.
    ForcesFoul,
    /// A win by fours would follow if the opponent passed.
    ThreatensWin,
}

impl Tag {
    /// Every tag, in the order of a reply.
    pub const ALL: &[Tag] = <Tag as strum::VariantArray>::VARIANTS;
}

/// A set of tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags(u16);

impl Tags {
    /// Whether the tag is a member.
    pub fn contains(self, tag: Tag) -> bool {
        self.0 >> tag as u32 & 1 == 1
    }

    /// The same, with one more.
    pub fn with(self, tag: Tag) -> Tags {
        Tags(self.0 | 1 << tag as u32)
    }

    /// The members, in the order of [`Tag::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Tag> {
        Tag::ALL.iter().copied().filter(move |&tag| self.contains(tag))
    }
}

impl Board {
    /// What a legal move of the side to move's does. [`Tag::ThreatensWin`] is among them only where
    /// the threats show it without a search. The board is left as it was.
    pub fn tags(&mut self, point: Point) -> Tags {
        let us = self.to_move();
        if self.threat(point, us) == Threat::Five {
            return Tags::default().with(Tag::Five);
        }
        let shapes = self.real_shapes(point, us);
        let fours = shapes.iter().filter(|shape| shape.is_four()).count();
        let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
        let their_fives = self.count(Threat::Five, !us);
        let their_threes = Direction::ALL.map(|way| self.open_threes(point, way, !us));

        self.play(point);
        self.pass();
        let threatens_win = self.static_win().is_some_and(|win| win.plies <= OPEN_FOUR_PLIES);
        self.pass();
        let is_blocked = |(way, before): (Direction, &Vec<i32>)| {
            let left = self.open_threes(point, way, !us);
            before.iter().any(|three| !left.contains(three))
        };
        let tags = [
            (Tag::OpenFour, shapes.contains(&Shape::OpenFour)),
            (Tag::Four, shapes.contains(&Shape::Four)),
            (Tag::OpenThree, threes > 0),
            (Tag::FourThree, fours > 0 && threes > 0),
            (Tag::DoubleFour, fours > 1),
            (Tag::DoubleThree, threes > 1),
            (Tag::BlocksFour, self.count(Threat::Five, !us) < their_fives),
            (Tag::BlocksThree, Direction::ALL.into_iter().zip(&their_threes).any(is_blocked)),
            (Tag::ForcesFoul, fours > 0 && self.has_only_forbidden_blocks()),
            (Tag::ThreatensWin, threatens_win),
        ];
        self.undo();
        tags.into_iter().filter(|tag| tag.1).map(|tag| tag.0).fold(Tags::default(), Tags::with)
    }

    /// The open threes of `color` on a whole line, each as the steps to its first stone, and once
    /// for each legal move that makes an open four of it.
    fn open_threes(&self, from: Point, direction: Direction, color: Color) -> Vec<i32> {
        let ((dx, dy), side) = (direction.delta(), self.size().get() as i32);
        let first_stone = |steps: i32| {
            let point = from.offset(steps * dx, steps * dy)?;
            let makes_open_four = self.shapes(point, color).along(direction) == Shape::OpenFour
                && self.foul(point, color).is_none();
            makes_open_four.then(|| match self.line(point, direction).row_ends(color) {
                [-1, _] => steps + 1,
                [gap, _] => steps + gap + 1,
            })
        };
        (-side..side).filter_map(first_stone).collect()
    }

    /// Whether a stone could stop the opponent's four, but the side to move may not play it.
    fn has_only_forbidden_blocks(&self) -> bool {
        let blocks = self.blocks();
        !blocks.is_empty() && blocks.into_iter().all(|block| !self.is_legal(block))
    }
}
