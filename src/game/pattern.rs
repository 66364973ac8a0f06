//! A point's four shapes, and the pattern that they make in any order.

use std::sync::OnceLock;

use super::rule::Fouls;
use super::{Color, Direction, Rule, Shape, Threat};

/// One colour's shapes at a point, by direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u16);

impl Shapes {
    /// The shape along one direction.
    #[inline]
    pub fn along(self, direction: Direction) -> Shape {
        Shape::from_nibble(usize::from(self.0) >> (4 * direction as u32))
    }

    /// The same, with another shape along one direction.
    #[inline]
    pub fn with(self, direction: Direction, shape: Shape) -> Shapes {
        let shift = 4 * direction as u32;
        Shapes(self.0 & !(0xf << shift) | (shape as u16) << shift)
    }

    /// The directions along which a stone makes a four.
    #[inline]
    pub fn four_directions(self) -> impl Iterator<Item = Direction> {
        // A bit for each, since a branch on each direction is mispredicted.
        let bit = |direction| u32::from(self.along(direction).is_four()) << direction as u32;
        let mut bits: u32 = Direction::ALL.into_iter().map(bit).sum();
        std::iter::from_fn(move || {
            let direction = *Direction::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(direction)
        })
    }

    /// The shapes in the order of [`Direction::ALL`].
    #[inline]
    pub fn all(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.along(direction))
    }
}

/// Four shapes whatever their directions, and the threat that they add up to.
///
/// The default is four dead lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// A power of two above every index: there are 3,876 ways to choose four of 16 shapes.
    pub const SLOTS: usize = 1 << Pattern::INDEX_BITS;
    const INDEX_BITS: u32 = 12;

    /// The place of its shapes in [`Pattern::combinations`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Pattern::SLOTS
    }

    /// The threat that a stone here would make.
    #[inline]
    pub fn threat(self) -> Threat {
        // As a match, this compiles to a shift alone.
        match (self.0 >> Pattern::INDEX_BITS) % Threat::ALL.len() as u16 {
            0 => Threat::None,
            1 => Threat::DoubleThree,
            2 => Threat::Suspect,
            3 => Threat::Four,
            4 => Threat::FourPlus,
            5 => Threat::FourThree,
            6 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// Every choice of four shapes, strongest first, in the order of their indices.
    pub fn combinations() -> impl Iterator<Item = [Shape; 4]> {
        let up_to = |last: Shape| Shape::ALL.into_iter().take(last as usize + 1);
        up_to(Shape::Five).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }
}

/// Both colours' patterns at a point, Black's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patterns(u32);

impl Patterns {
    /// One colour's pattern.
    #[inline]
    pub fn of(self, color: Color) -> Pattern {
        Pattern((self.0 >> (16 * color as u32)) as u16)
    }

    /// Both in one number, for a key.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// Whether either colour's threat differs.
    #[inline]
    pub(super) fn threats_differ(self, other: Patterns) -> bool {
        const THREAT_BITS: u32 = 0x0001_0001 * (0xf << Pattern::INDEX_BITS);
        (self.0 ^ other.0) & THREAT_BITS != 0
    }
}

/// What each colour would make on a point. An occupied point has the default.
///
/// A move rewrites some thirty of these, so both colours share each word and each operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct Cell {
    /// Black's [`Shapes`] in the low half, White's in the high.
    shapes: u32,
    pub patterns: Patterns,
}

impl Cell {
    #[inline]
    pub fn shapes(self, color: Color) -> Shapes {
        Shapes((self.shapes >> (16 * color as u32)) as u16)
    }

    /// The same, with other shapes along one direction: Black's in the low four bits of `both`.
    #[inline]
    pub fn with(self, direction: Direction, both: u8, tables: [PatternTable; 2]) -> Cell {
        const FIRST_NIBBLES: u32 = 0x000f_000f;
        let spread = (u32::from(both) * 0x1001) & FIRST_NIBBLES;
        let shift = 4 * direction as u32;
        let cell =
            Cell { shapes: self.shapes & !(FIRST_NIBBLES << shift) | spread << shift, ..self };
        let pattern = |color: Color| u32::from(tables[color].pattern(cell.shapes(color)).0);
        Cell { patterns: Patterns(pattern(Color::Black) | pattern(Color::White) << 16), ..cell }
    }
}

/// The pattern of every arrangement of shapes, for one side.
#[derive(Clone, Copy)]
pub struct PatternTable(&'static [Pattern; 1 << 16]);

impl PatternTable {
    pub fn of(rule: Rule, color: Color) -> PatternTable {
        static TABLES: [OnceLock<Box<[Pattern; 1 << 16]>>; Fouls::All as usize + 1] =
            [const { OnceLock::new() }; _];
        let fouls = rule.fouls(color);
        PatternTable(TABLES[fouls as usize].get_or_init(|| derive_table(fouls)))
    }

    #[inline]
    pub fn pattern(self, shapes: Shapes) -> Pattern {
        self.0[usize::from(shapes.0)]
    }
}

fn derive_table(fouls: Fouls) -> Box<[Pattern; 1 << 16]> {
    let combinations: Vec<[Shape; 4]> = Pattern::combinations().collect();
    let patterns = (0..=u16::MAX).map(|bits| {
        let mut shapes = Shapes(bits).all();
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        let index = combinations.partition_point(|other| *other < shapes);
        Pattern((Threat::of(shapes, fouls) as u16) << Pattern::INDEX_BITS | index as u16)
    });
    let patterns: Box<[Pattern]> = patterns.collect();
    patterns.try_into().expect("one pattern for each u16")
}
