//! Where an opening stands, as a referee sees it: whose step it is, and what that player may do.

use super::{
    Color, LastStep, Point, PointSet, Position, Protocol, Step, Symmetry, TARAGUCHI_OFFERS, Turn,
    TurnError,
};

/// The stones that an opening places, unless a colour is taken after three under Swap2.
const OPENING_STONES: usize = 5;

/// Something that the player whose step it is may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Place one stone, in the central square of this side if there is one.
    Place(Option<usize>),
    /// Place the fourth stone, and declare how many fifth moves must be offered.
    Declare,
    /// Offer this many fifth moves.
    Offer(usize),
    /// Play one of the fifth moves on offer.
    Choose,
    Swap,
    /// Take either colour for the rest of the game.
    TakeColor,
}

/// A point in an opening, a stone at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The player who now has this colour must do one of these.
    Due(Color, Vec<Action>),
    /// The colours are settled, and so many moves were the opening's.
    Over(usize),
}

impl Stage {
    /// A choice of colour counts as a swap. There is none if no step of Swap2 leads here.
    pub fn of_swap2(position: &Position, swapped: bool) -> Option<Stage> {
        let stones = position.stones().count();
        let is_in_turn = position.stones_of(Color::Black).len() == stones.div_ceil(2)
            && position.plies().len() == position.moves().len();
        let place = Action::Place(None);
        Some(match (stones, swapped) {
            _ if !is_in_turn => return None,
            (0..=2, false) => Stage::Due(Color::Black, vec![place]),
            (3, false) => Stage::Due(Color::White, vec![Action::TakeColor, place]),
            (4, false) => Stage::Due(Color::White, vec![place]),
            (5, false) => Stage::Due(Color::Black, vec![Action::TakeColor]),
            (3 | 5.., _) => Stage::Over(stones.min(OPENING_STONES)),
            (_, true) => return None,
        })
    }

    /// After five stones, `offers` are those that the fifth was chosen from.
    pub fn of_renju(
        protocol: Protocol,
        position: &Position,
        last: LastStep,
    ) -> Result<Stage, TurnError> {
        let stones = position.moves().len();
        if stones == OPENING_STONES && (last.swapped || last.offers.is_some()) {
            return Ok(Stage::Over(OPENING_STONES));
        }
        let side = protocol.square(stones + 1);
        let place = Action::Place((side < position.size().get()).then_some(side));
        let Turn { step, may_swap, .. } = match Turn::new(protocol, position, last) {
            Err(TurnError::Over(..)) => return Ok(Stage::Over(OPENING_STONES)),
            Err(TurnError::UnfinishedStart(_)) => return Ok(Stage::Due(Color::Black, vec![place])),
            turn => turn?,
        };
        let mut actions = match step {
            Step::Choose(_) => return Ok(Stage::Due(Color::White, vec![Action::Choose])),
            Step::Fourth if protocol == Protocol::Soosorv8 => vec![Action::Declare],
            Step::Offer(count) => vec![Action::Offer(count)],
            Step::Fifth if may_swap => vec![place, Action::Offer(TARAGUCHI_OFFERS)],
            Step::Start { .. } | Step::Fourth | Step::Fifth | Step::Sixth => vec![place],
        };
        actions.extend(may_swap.then_some(Action::Swap));
        Ok(Stage::Due(position.to_move(), actions))
    }
}

impl Position {
    /// The groups of two or more legal moves that a symmetry of the stones makes the same.
    pub(crate) fn symmetrical_moves(&self) -> Vec<PointSet> {
        let group = |point: Point| {
            let images = Symmetry::all().map(|symmetry| symmetry.image(point, self.size()));
            let is_the_same = |image| self.distinct(PointSet::from_iter([point, image])).len() == 1;
            PointSet::from_iter(images.filter(|&image| is_the_same(image)))
        };
        let groups = self.distinct(self.board().legal_points().collect()).into_iter().map(group);
        groups.filter(|group| group.len() > 1).collect()
    }
}
