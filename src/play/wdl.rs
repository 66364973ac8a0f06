//! The chances of a win, a draw and a loss.
//!
//! They are a softmax over three log-odds (Davidson's model of ties). The score raises the win's and
//! lowers the loss's, and the draw's comes from the board. `wuzi-lab draws` fits the weights.

use crate::game::{Color, Position, Rule, Size};
use crate::score::Score;

/// What the draw's log-odds come from: the rule, how full the board is, and how small. Last is the
/// score in hundreds, which gives the win's.
pub type WdlFeatures = [f64; Rule::ALL.len() + 3];

/// What each feature adds to its log-odds.
pub const WDL_WEIGHTS: WdlFeatures = [-0.66, -0.40, -1.35, 0.87, -1.33, 0.52, 8.77, 4.76, 0.486];

/// They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Wdl {
    pub const WON: Wdl = Wdl { win: 1.0, draw: 0.0, loss: 0.0 };
    pub const DRAWN: Wdl = Wdl { win: 0.0, draw: 1.0, loss: 0.0 };
    pub const LOST: Wdl = Wdl { win: 0.0, draw: 0.0, loss: 1.0 };

    /// What the model with these weights makes of some features.
    pub fn of(features: &WdlFeatures, weights: &WdlFeatures) -> Wdl {
        let [of_board @ .., of_score]: WdlFeatures =
            std::array::from_fn(|i| features[i] * weights[i]);
        Wdl::by_odds([of_score, of_board.iter().sum(), -of_score].map(f64::exp))
    }

    /// The expected result, from 0 to 1.
    pub fn win_rate(self) -> f64 {
        self.win + self.draw / 2.0
    }

    fn by_odds([win, draw, loss]: [f64; 3]) -> Wdl {
        let total = win + draw + loss;
        Wdl { win: win / total, draw: draw / total, loss: loss / total }
    }
}

/// What a position says of draws, whatever its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawishness {
    pub rule: Rule,
    pub size: Size,
    pub stones: usize,
    /// Whether each side still has room for a five.
    pub both_can_win: bool,
}

impl Drawishness {
    pub fn of(position: &Position) -> Drawishness {
        let board = position.board();
        Drawishness {
            rule: position.rule(),
            size: position.size(),
            stones: position.stones().count(),
            both_can_win: Color::BOTH.iter().all(|&color| board.can_win(color)),
        }
    }

    /// Of the position before each of a game's moves.
    pub fn before_each_move(game: &Position) -> Vec<Drawishness> {
        let (indices, end) = (Vec::from_iter(0..game.moves().len()), Drawishness::of(game));
        // Room for a five never comes back, so a few boards tell where it ran out.
        let is_open =
            |&index: &usize| end.both_can_win || Drawishness::of(&game.before(index)).both_can_win;
        let open = indices.partition_point(is_open);
        let before = |index| Drawishness {
            stones: end.stones - indices.len() + index,
            both_can_win: index < open,
            ..end
        };
        (0..indices.len()).map(before).collect()
    }

    pub fn wdl(self, score: Score) -> Wdl {
        let Wdl { win, draw, loss } = match score.mate() {
            Some(1..) => return Wdl::WON,
            Some(_) => return Wdl::LOST,
            None => Wdl::of(&self.features(score), &WDL_WEIGHTS),
        };
        // A side with no room for a five is never ahead, so the score shows which side that is.
        match score.value().signum() {
            _ if self.both_can_win => Wdl { win, draw, loss },
            1 => Wdl::by_odds([win, draw, 0.0]),
            -1 => Wdl::by_odds([0.0, draw, loss]),
            _ => Wdl::DRAWN,
        }
    }

    pub fn features(self, score: Score) -> WdlFeatures {
        let points = |size: Size| size.get().pow(2) as f64;
        let mut features = WdlFeatures::default();
        features[self.rule as usize] = 1.0;
        features[Rule::ALL.len()..].copy_from_slice(&[
            self.stones as f64 / points(self.size),
            points(Size::default()) / points(self.size) - 1.0,
            f64::from(score.value()) / 100.0,
        ]);
        features
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::{loss_in, win_in};

    fn on(side: usize, stones: usize) -> Drawishness {
        Drawishness {
            rule: Rule::Standard,
            size: Size::new(side).unwrap(),
            stones,
            both_can_win: true,
        }
    }

    #[test]
    fn a_fuller_or_a_smaller_board_has_more_draws() {
        let draws =
            [on(20, 10), on(15, 10), on(15, 80), on(15, 160)].map(|it| it.wdl(Score(0)).draw);
        assert!(draws.is_sorted() && draws[3] > 0.9, "{draws:?}");
        // In self-play, 40 of 102 such games were drawn.
        assert!((0.3..0.45).contains(&draws[1]), "{draws:?}");
        assert!(on(7, 0).wdl(Score(0)).draw > 0.95);
    }

    #[test]
    fn what_is_proved_or_cannot_happen_leaves_no_doubt() {
        let one_sided = Drawishness { both_can_win: false, ..on(15, 10) };
        assert_eq!(one_sided.wdl(Score(0)), Wdl::DRAWN);
        assert_eq!([one_sided.wdl(Score(-200)).win, one_sided.wdl(Score(200)).loss], [0.0; 2]);
        assert_eq!(
            [win_in(9), loss_in(8)].map(|it| on(9, 70).wdl(Score(it))),
            [Wdl::WON, Wdl::LOST]
        );
        assert!(on(5, 24).wdl(Score::LOST).loss > 0.9999);
    }

    #[test]
    fn each_move_s_is_that_of_its_position() {
        let mut game = Position::empty(Rule::Freestyle, Size::MIN);
        for index in (0..25).map(|it| it * 7 % 25) {
            game.play(crate::game::Point::new(index % 5, index / 5).unwrap()).unwrap();
        }
        let each = Vec::from_iter((0..25).map(|index| Drawishness::of(&game.before(index))));
        assert_eq!(Drawishness::before_each_move(&game), each);
        assert!(each[0].both_can_win && !each[24].both_can_win);
    }
}
