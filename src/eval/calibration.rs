//! What a value is worth: the chances of a win, a draw and a loss. `wuzi-lab learn` fits it.
//!
//! The model is an ordered logit. A side wins if its lead, with some luck added, is over a margin, and
//! the game is drawn within the margin. So a large enough lead wins however drawish the board is.
//! On a small board a level game is all but sure to be drawn, and yet a modest lead often wins. The
//! curve's bend allows for that.

use super::nnue::VALUE_STEP;
use crate::game::{Board, Color, Size};

/// The stones over which the opening's own terms fall by a factor of e.
const OPENING_STONES: f64 = 20.0;

/// They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Wdl {
    pub const WON: Wdl = Wdl { win: 1.0, draw: 0.0, loss: 0.0 };
    pub const LOST: Wdl = Wdl { win: 0.0, draw: 0.0, loss: 1.0 };

    fn new(win: f64, loss: f64) -> Wdl {
        Wdl { win, draw: (1.0 - win - loss).max(0.0), loss }
    }

    /// Of a value on a curve with this shift, scale, margin and bend.
    pub fn of(value: i32, [shift, scale, margin, bend]: [f64; 4]) -> Wdl {
        let chance = |lead: f64| logistic((lead - margin) / scale);
        let lead = f64::from(value) + shift;
        let lead = lead + bend * (lead / f64::from(VALUE_STEP)).tanh();
        Wdl::new(chance(lead), chance(-lead))
    }

    /// The expected result, from 0 to 1.
    pub fn win_rate(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// What the values of one side in one position are worth. Its numbers are values too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve {
    /// Added to a value, it gives the lead.
    pub shift: i16,
    /// This much more lead makes the odds of a win e times as high.
    pub scale: u16,
    /// The lead, with what the bend adds, at which a win is as likely as not.
    pub margin: u16,
    /// A clear lead counts for this much more, and a slight one for a share of that.
    pub bend: u16,
    /// Whether this side has room for a five, and whether the other has.
    pub can_win: [bool; 2],
}

impl Curve {
    /// What the static value is trained to mean.
    pub const PLAIN: Curve =
        Curve { shift: 0, scale: VALUE_STEP as u16, margin: 0, bend: 0, can_win: [true; 2] };

    pub fn wdl(self, value: i32) -> Wdl {
        let shape = [self.shift.into(), self.scale.into(), self.margin.into(), self.bend.into()];
        let Wdl { win, loss, .. } = Wdl::of(value, shape);
        let [can_win, can_lose] = self.can_win.map(f64::from);
        Wdl::new(can_win * win, can_lose * loss)
    }

    pub fn for_the_opponent(self) -> Curve {
        Curve {
            shift: self.shift.saturating_neg(),
            can_win: [self.can_win[1], self.can_win[0]],
            ..self
        }
    }
}

/// What a curve goes by besides the rule and the colour.
pub type Features = [f64; Calibration::FEATURES];

/// One rule's model: for each of its terms, the weight of each feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Calibration(pub [[i16; Calibration::FEATURES]; Calibration::TERMS]);

impl Calibration {
    pub const FEATURES: usize = 5;
    pub const TERMS: usize = 5;
    pub const LEN: usize = Calibration::FEATURES * Calibration::TERMS;
    /// A weight of 1, as it is stored.
    pub const ONE: f64 = 1000.0;
    /// The last term's weights, for curves with no bend.
    pub const NO_BEND: [i16; Calibration::FEATURES] = [i16::MIN, 0, 0, 0, 0];

    /// A constant, how full the board is, how small, how early the game, and how small and early.
    pub fn features(size: Size, stones: usize) -> Features {
        let (side, stones) = (size.get() as f64, stones as f64);
        let small = (Size::default().get() as f64 / side).ln();
        let early = (-stones / OPENING_STONES).exp();
        [1.0, stones / (side * side), small, early, small * early]
    }

    /// The shift, the scale, the margin and the bend that the terms give a side. They are what the
    /// mover gains, what Black gains, how sharply a lead tells, how drawish the game is, and how much
    /// of that a clear lead overcomes.
    pub fn shape(terms: [f64; Calibration::TERMS], mover: Color) -> [f64; 4] {
        let [for_mover, for_black, sharpness, drawishness, overcome] = terms;
        let step = f64::from(VALUE_STEP);
        let for_colour = if mover == Color::Black { for_black } else { -for_black };
        let scale = step / sharpness.exp();
        let margin = scale * drawishness.exp().ln_1p();
        [step * (for_mover + for_colour), scale, margin, margin * logistic(overcome)]
    }

    /// For the side to move.
    pub fn curve(&self, board: &Board) -> Curve {
        let (size, us) = (board.size(), board.to_move());
        let curve = self.curve_at(size, size.get().pow(2) - board.empty_count(), us);
        Curve { can_win: [us, !us].map(|color| board.can_win(color)), ..curve }
    }

    /// The same on any such board where both sides have room for a five.
    pub fn curve_at(&self, size: Size, stones: usize, mover: Color) -> Curve {
        let features = Calibration::features(size, stones);
        let term = |weights: [i16; _]| {
            let products =
                weights.into_iter().zip(features).map(|(weight, it)| f64::from(weight) * it);
            products.sum::<f64>() / Calibration::ONE
        };
        let [shift, scale, margin, bend] =
            Calibration::shape(self.0.map(term), mover).map(f64::round);
        Curve {
            shift: shift as i16,
            scale: (scale as u16).max(1),
            margin: margin as u16,
            bend: bend as u16,
            can_win: [true; 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Weights;
    use crate::game::Rule;

    fn curve(rule: Rule, side: usize, stones: usize) -> Curve {
        let calibration = Weights::builtin(rule).calibration.unwrap();
        calibration.curve_at(Size::new(side).unwrap(), stones, Color::Black)
    }

    #[test]
    fn a_fuller_or_a_smaller_board_has_more_draws() {
        let draw = |(side, stones)| curve(Rule::Standard, side, stones).wdl(0).draw;
        let draws = [(20, 10), (15, 10), (15, 80), (15, 160)].map(draw);
        assert!(draws.is_sorted() && draws[3] > 0.9 && draw((7, 0)) > 0.9, "{draws:?}");
    }

    #[test]
    fn on_a_small_board_a_level_game_is_drawn_and_a_clear_lead_mostly_wins() {
        let [level, ahead] = [0, 300].map(|value| curve(Rule::Freestyle, 9, 20).wdl(value));
        assert!(level.draw > 0.97 && ahead.win > 0.6, "{level:?} and {ahead:?}");
    }

    #[test]
    fn a_large_lead_wins_on_any_board() {
        for (&rule, side) in
            Rule::ALL.iter().flat_map(|rule| (5..=22).map(move |side| (rule, side)))
        {
            for stones in [0, side, side * side / 2, side * side - 1] {
                let wdl = curve(rule, side, stones).wdl(1500);
                assert!(wdl.win > 0.9, "{wdl:?} under {rule} on {side} with {stones}");
            }
        }
    }

    #[test]
    fn a_side_with_no_room_for_a_five_does_not_win_and_the_opponent_s_chances_mirror_its_own() {
        let curve = Curve { shift: 40, scale: 150, margin: 90, bend: 30, can_win: [false, true] };
        let (ours, theirs) = (curve.wdl(-200), curve.for_the_opponent().wdl(200));
        assert!(
            ours.win == 0.0
                && ours.loss > 0.5
                && [ours.win, ours.loss] == [theirs.loss, theirs.win]
        );
        assert_eq!(Curve { can_win: [false; 2], ..curve }.wdl(0).draw, 1.0);
    }
}
