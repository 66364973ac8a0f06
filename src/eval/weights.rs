//! What each pattern is worth.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use crate::game::{Board, Color, Pattern, Point, Rule, Shape, Threat};

/// Value weights are summed over hundreds of points, so they carry this many fractional bits.
pub(super) const FRACTION_BITS: u32 = 3;

/// The weights of one rule.
#[derive(Clone, Hash)]
pub struct Weights {
    /// By colour and pattern: its worth to the side to move, and to the side that waits.
    pub(super) value: [[[i16; 2]; Pattern::SLOTS]; 2],
    /// By colour and pattern: the urge to make it, and the opponent's urge to take its point.
    policy: [[[i16; 2]; Pattern::SLOTS]; 2],
}

impl Weights {
    /// The weights that the engine plays with.
    pub fn builtin(_rule: Rule) -> Arc<Weights> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| Arc::new(Weights::hand_set()));
        Arc::clone(&WEIGHTS)
    }

    /// Changes whenever the built-in weights do.
    pub fn builtin_hash() -> u64 {
        let mut hasher = DefaultHasher::new();
        Rule::ALL.iter().for_each(|&rule| Weights::builtin(rule).hash(&mut hasher));
        hasher.finish()
    }

    /// How promising a move is for the side to move. Only differences between moves have meaning.
    #[inline]
    pub fn policy(&self, board: &Board, point: Point) -> i32 {
        let us = board.to_move();
        let attack = self.policy[us][board.pattern(point, us).index()][0];
        let defence = self.policy[!us][board.pattern(point, !us).index()][1];
        i32::from(attack) + i32::from(defence)
    }

    fn hand_set() -> Weights {
        let mut weights = Weights { value: [[[0; 2]; _]; 2], policy: [[[0; 2]; _]; 2] };
        for (index, shapes) in Pattern::combinations().enumerate() {
            let [a, b, c, d] = shapes.map(promise);
            // Lines that cross are worth more than their sum: that is where double threats arise.
            let worth = a + b + c + d + (a * b + a * c + b * c) / 24;
            let urge = match Threat::of(shapes, false) {
                Threat::Five => 2000,
                Threat::OpenFour => 600,
                _ => (f32::from(worth).sqrt() * 24.0) as i16,
            };
            for color in Color::BOTH {
                weights.value[color][index] = [worth * 3, worth * 2];
                weights.policy[color][index] = [urge, urge * 3 / 4];
            }
        }
        weights
    }
}

/// What one line adds to a point.
fn promise(shape: Shape) -> i16 {
    match shape {
        Shape::Dead | Shape::Overline | Shape::DoubleFour | Shape::One => 0,
        Shape::OpenOne | Shape::WideOne => 1,
        Shape::Two => 3,
        Shape::NarrowTwo => 7,
        Shape::OpenTwo => 9,
        Shape::WideTwo => 11,
        Shape::Three => 12,
        Shape::SplitThree => 32,
        Shape::OpenThree => 42,
        Shape::Four => 40,
        Shape::OpenFour => 60,
        Shape::Five => 70,
    }
}
