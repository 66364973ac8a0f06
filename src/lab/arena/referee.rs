//! Plays the games of a match, and judges them.

use anyhow::{Result, bail, ensure};

use super::entrant::Entrant;
use super::player::{Move, Player};
use super::record::{Outcome, Record, Side, Timing};
use crate::game::{Color, Position, Status};
use crate::lab::adjudication::Adjudicator;
use crate::lab::flags::Variant;
use crate::score::Score;

/// How often a game is begun before B's failures end the match.
const TRIES: usize = 4;

/// When a game is ended before a five.
#[derive(Clone, Copy)]
pub struct Ending {
    /// The stones at which it is drawn.
    pub draw_at: usize,
    /// Whether the players' scores can end it too.
    pub adjudicates: bool,
}

pub struct Referee {
    players: [Box<dyn Player>; 2],
    variant: Variant,
    ending: Ending,
}

/// One try at a game.
struct Attempt {
    position: Position,
    black: Side,
    timings: [Timing; 2],
}

struct Fault {
    by: Side,
    cause: anyhow::Error,
}

impl Referee {
    pub fn new([a, b]: &[Entrant; 2], variant: Variant, ending: Ending) -> Result<Referee> {
        Ok(Referee { players: [a.player(variant)?, b.player(variant)?], variant, ending })
    }

    /// A's fault loses the game. B's gives A nothing: the game is played again.
    pub fn play(&mut self, opening: &Position, first: Side) -> Result<Record> {
        let black = if opening.to_move() == Color::Black { first } else { !first };
        let mut faults = Vec::new();
        for _ in 0..TRIES {
            let mut game =
                Attempt { position: opening.clone(), black, timings: Default::default() };
            let ending = self.play_out(&mut game);
            let moves = self.variant.spell(game.position.moves());
            let outcome = match ending {
                Ok(None) => Outcome::Draw,
                Ok(Some(winner)) if game.side(winner) == Side::A => Outcome::Win,
                Ok(Some(_)) => Outcome::Loss,
                Err(Fault { by, cause }) => {
                    faults.push(format!("fault by {by:?} after {moves}: {cause:#}"));
                    if by == Side::B {
                        continue;
                    }
                    Outcome::Fault
                }
            };
            return Ok(Record { moves, outcome, black, timings: game.timings, faults });
        }
        bail!("B keeps failing, so there is no result:\n{}", faults.join("\n"))
    }

    /// The winner, or `None` for a draw.
    fn play_out(&mut self, game: &mut Attempt) -> Result<Option<Color>, Fault> {
        for by in Side::BOTH {
            self.players[by].new_game().map_err(|cause| Fault { by, cause })?;
        }
        let (mut announced, mut adjudicator) = (None, Adjudicator::default());
        loop {
            match game.position.status() {
                Status::Won(winner) => return Ok(Some(winner)),
                // Programs cannot pass.
                _ if game.position.must_pass() => return Ok(None),
                Status::Ongoing if game.position.moves().len() < self.ending.draw_at => {}
                Status::Ongoing | Status::Drawn => return Ok(None),
            }
            let (mover, stones) = (game.position.to_move(), game.position.moves().len());
            let by = game.side(mover);
            let chosen = self.players[by].choose(&game.position);
            let played = chosen.and_then(|chosen| game.play(by, &chosen).map(|()| chosen.score));
            let score = played.map_err(|cause| Fault { by, cause })?;
            let winner =
                score.and_then(Score::mate).map(|plies| if plies > 0 { mover } else { !mover });
            // One side's word is not enough: a false mate must cost the side that claims it.
            if winner.is_some() && winner == announced {
                return Ok(winner);
            }
            announced = winner;
            adjudicator.record(mover, score.filter(|_| self.ending.adjudicates), stones);
            if game.position.status() == Status::Ongoing
                && (adjudicator.winner().is_some() || adjudicator.is_dead())
            {
                return Ok(adjudicator.winner());
            }
        }
    }
}

impl Attempt {
    fn side(&self, color: Color) -> Side {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// B's foul loses by the rules. A's is a bug to be told of.
    fn play(&mut self, side: Side, chosen: &Move) -> Result<()> {
        let mover = self.position.to_move();
        self.timings[side].add(Timing::of_move(chosen.time));
        self.position.play(chosen.point)?;
        let is_foul = self.position.status() == Status::Won(!mover);
        ensure!(side == Side::B || !is_foul, "its last move is a foul");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;
    use std::time::Duration;

    use anyhow::Context;

    use super::*;
    use crate::game::{Point, Rule, Size};
    use crate::notation::parse_moves;
    use crate::score::{loss_in, win_in};

    /// Plays the words in turn: a point, with `!` if it announces Black's win. Others fail.
    struct Scripted(VecDeque<&'static str>);

    impl Player for Scripted {
        fn new_game(&mut self) -> Result<()> {
            Ok(())
        }

        fn choose(&mut self, position: &Position) -> Result<Move> {
            let word = self.0.pop_front().context("it has exited")?;
            let point = Point::parse(word.trim_end_matches('!'), position.size())?;
            let win = if position.to_move() == Color::Black { win_in(9) } else { loss_in(8) };
            let score = word.ends_with('!').then_some(Score::new(win));
            Ok(Move { point, time: Duration::ZERO, score })
        }
    }

    /// Black has a double three at h8, and is to move.
    fn play(scripts: [&'static str; 2], black: Side) -> Result<Record> {
        let variant = Variant { rule: Rule::Renju, size: Size::default() };
        let opening = variant.position(&parse_moves("f8a1g8a3h6a5h7a7", variant.size)?)?;
        let players =
            scripts.map(|words| Box::new(Scripted(words.split(' ').collect())) as Box<dyn Player>);
        Referee { players, variant, ending: Ending { draw_at: 12, adjudicates: false } }
            .play(&opening, black)
    }

    #[test]
    fn a_fault_of_a_is_a_loss() {
        for script in ["crash", "a1", "h8"] {
            let record = play([script, "o1"], Side::A).unwrap();
            assert_eq!((record.outcome, record.faults.len()), (Outcome::Fault, 1), "{script}");
        }
    }

    #[test]
    fn a_failure_of_b_is_never_a_win_but_its_foul_is() {
        let record = play(["o1 o3", "crash a1 m1 m3"], Side::B).unwrap();
        assert_eq!((record.outcome, record.faults.len()), (Outcome::Draw, 2));
        assert!(
            play(["o1", "crash"], Side::B).unwrap_err().to_string().contains("B keeps failing")
        );
        assert_eq!(play(["o1", "h8"], Side::B).unwrap().outcome, Outcome::Win);
    }

    #[test]
    fn a_mate_ends_the_game_only_when_both_announce_it() {
        assert_eq!(play(["o1! o3!", "m1 m3"], Side::A).unwrap().outcome, Outcome::Draw);
        assert_eq!(play(["o1!", "m1!"], Side::A).unwrap().outcome, Outcome::Win);
        assert_eq!(play(["o1!", "m1!"], Side::B).unwrap().outcome, Outcome::Loss);
    }
}
