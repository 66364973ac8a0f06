//! The rules, sizes and starts that the loop plays, and how often.

use anyhow::Result;
use fastrand::Rng;

use crate::engine::Inline;
use crate::game::{Position, Rule, Size};
use crate::lab::data::balanced::{self, Filter};
use crate::lab::data::starts::Starts;
use crate::lab::flags::Variant;
use crate::lab::train::chances::SMALL;

/// Each list has shares in percent.
const RULES: [(Rule, u8); Rule::ALL.len()] = [
    (Rule::Renju, 34),
    (Rule::Freestyle, 32),
    (Rule::Standard, 13),
    (Rule::Omok, 8),
    (Rule::Caro, 7),
    (Rule::CaroOverline, 6),
];
/// The least and the greatest side.
const SIZES: [([usize; 2], u8); 3] =
    [([15, 15], 72), ([20, 20], 8), ([Size::MIN.get(), Size::MAX.get()], 20)];
/// The calibration needs more of the small boards, since few of their games are won.
const CALIBRATION_SIZES: [([usize; 2], u8); 3] =
    [([15, 15], 45), ([Size::MIN.get(), SMALL - 1], 35), ([SMALL, Size::MAX.get()], 20)];
const STARTS: [(Starts, u8); 3] =
    [(Starts::Clusters, 83), (Starts::Standard, 12), (Starts::Handicap, 5)];
/// Renju is played from the standard openings.
const RENJU_STARTS: [(Starts, u8); 3] =
    [(Starts::Clusters, 55), (Starts::Standard, 40), (Starts::Handicap, 5)];

/// The largest score of a cluster.
const LEVEL: u16 = 300;
/// That of the other starts, which players use although they favour one side.
const LOPSIDED: u16 = 800;

/// What a game starts from.
#[derive(Clone, Copy)]
pub struct Kind {
    pub variant: Variant,
    starts: Starts,
    /// The largest score of its opening.
    threshold: u16,
}

impl Kind {
    pub fn draw(rng: &mut Rng) -> Kind {
        Kind::draw_of(&SIZES, LEVEL, rng)
    }

    /// Its openings may be lopsided, as the positions that users ask about are.
    pub fn draw_for_calibration(rng: &mut Rng) -> Kind {
        Kind::draw_of(&CALIBRATION_SIZES, LOPSIDED, rng)
    }

    fn draw_of(sizes: &[([usize; 2], u8)], of_a_cluster: u16, rng: &mut Rng) -> Kind {
        let (rule, [least, greatest]) = (pick(&RULES, rng), pick(sizes, rng));
        let size = Size::new(rng.usize(least..=greatest)).expect("the sizes are in range");
        let starts = pick(if rule == Rule::Renju { &RENJU_STARTS } else { &STARTS }, rng);
        let threshold = if starts == Starts::Clusters { of_a_cluster } else { LOPSIDED };
        Kind { variant: Variant { rule, size }, starts, threshold }
    }

    /// `searcher` must have weights for its rule.
    pub fn opening(self, searcher: &Inline, nodes: u64, rng: &mut Rng) -> Result<Position> {
        balanced::opening(
            self.variant,
            self.starts,
            &Filter::for_play(nodes, self.threshold),
            searcher,
            rng,
        )
    }
}

fn pick<T: Copy>(shares: &[(T, u8)], rng: &mut Rng) -> T {
    let (luck, mut total) = (rng.u8(..100), 0);
    let picked = shares.iter().find(|(_, share)| {
        total += share;
        luck < total
    });
    picked.expect("the shares add up to 100").0
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_rule_has_every_size_and_start_and_renju_a_third() {
        let mut rng = Rng::with_seed(1);
        let kinds = Vec::from_iter((0..400_000).map(|_| Kind::draw(&mut rng)));
        let key = |it: &Kind| (it.variant.rule, it.variant.size, it.starts as u8);
        assert_eq!(HashSet::<_>::from_iter(kinds.iter().map(key)).len(), 6 * 18 * 3);
        let renju = kinds.iter().filter(|it| it.variant.rule == Rule::Renju).count();
        assert_eq!(renju * 30 / kinds.len(), 10);
    }
}
