//! Boards and results as text for a person.

use crate::api::reply::{annotate, verdict_in_words, worth};
use crate::api::subject::Subject;
use crate::game::{Color, Point, Position, Status};
use crate::jobs::{
    Analysis, Puzzle, Puzzles, Review, ReviewedMove, Solution, Try, accuracy, turning_point,
};
use crate::notation::Diagram;
use crate::{Line, Proof, Stats, WinKind};

/// A job's result.
pub trait Show {
    /// Whether its command goes through a whole file of games.
    const TAKES_MANY_GAMES: bool = false;

    /// One line on how far it has got.
    fn so_far(&self, subject: &Subject) -> String;

    /// What stands below the board.
    fn in_words(&self, subject: &Subject) -> String;

    /// The board, and then that.
    fn with_boards(&self, subject: &Subject) -> String {
        format!("{}\n{}", board(&subject.position), self.in_words(subject))
    }

    /// The file that was asked for in place of both.
    fn file(&self, _: &Subject) -> Option<String> {
        None
    }
}

/// The stones, with the last in capitals, and how the game stands.
fn board(position: &Position) -> String {
    let (side, last) = (position.size().get(), position.moves().last().copied());
    let row = |(y, marks): (usize, &String)| {
        let mark = |(x, mark): (usize, char)| {
            [' ', if Point::new(x, y) == last { mark.to_ascii_uppercase() } else { mark }]
        };
        format!("{:2}{}\n", side - y, String::from_iter(marks.chars().enumerate().flat_map(mark)))
    };
    let letters = String::from_iter(('a'..).take(side).flat_map(|letter| [' ', letter]));
    let standing = match position.status() {
        _ if position.must_pass() => format!("{} must pass", position.to_move()),
        Status::Ongoing => {
            format!("{} ({}) to move", position.to_move(), ['x', 'o'][position.to_move()])
        }
        Status::Won(winner) => format!("{winner} has won"),
        Status::Drawn => "drawn".to_owned(),
    };
    let rows = String::from_iter(Diagram::draw(position).iter().enumerate().map(row));
    format!("{rows}  {letters}\n{}, {standing}\n", position.rule())
}

impl Show for Analysis {
    fn so_far(&self, Subject { position, .. }: &Subject) -> String {
        let best = self.best().map(|best| line(best, position));
        format!("depth {}: {}", self.stats.depth, best.unwrap_or_default())
    }

    fn in_words(&self, Subject { position, .. }: &Subject) -> String {
        let lines = self.lines.iter().map(|it| line(it, position) + "\n");
        String::from_iter(lines) + &cost(self.stats)
    }
}

impl Show for Solution {
    fn so_far(&self, _: &Subject) -> String {
        let win = self
            .proof
            .plies()
            .map_or("no win yet".to_owned(), |plies| format!("a win in {}", count(plies)));
        format!("{win}, after {} nodes", self.stats.nodes)
    }

    fn in_words(&self, Subject { position, .. }: &Subject) -> String {
        let kind = means(self.kind);
        let mut text = match &self.proof {
            Proof::Win { plies, line } => {
                format!("A win {kind} in {}: {}\n", count(*plies), names(line, position))
            }
            Proof::NoWin => format!("There is no win {kind}.\n"),
            Proof::Unknown => {
                format!("No win {kind} was found, or ruled out, within the limits.\n")
            }
        };
        for (point, Try { proof, refutation }) in &self.tries {
            let outcome = match (proof, refutation) {
                (Proof::Win { plies, .. }, _) => format!("wins in {}", count(*plies)),
                _ if !self.is_restricted => continue,
                (Proof::NoWin, Some(reply)) => format!("fails to {}", reply.name(position.size())),
                (Proof::NoWin, None) => "is no attack".to_owned(),
                (Proof::Unknown, _) => "is not settled".to_owned(),
            };
            text += &format!("{} {outcome}\n", point.name(position.size()));
        }
        let unsettled = self.tries.iter().filter(|(_, it)| it.proof == Proof::Unknown).count();
        if !self.is_restricted && unsettled > 0 {
            text += &format!("{unsettled} other moves are not settled.\n");
        }
        text + &cost(self.stats)
    }
}

impl Show for Review {
    fn so_far(&self, _: &Subject) -> String {
        format!("{} of {} moves judged", self.settled.len(), self.moves.len())
    }

    fn in_words(&self, Subject { position, .. }: &Subject) -> String {
        let describe = |reviewed| reviewed_move(reviewed, position);
        let summary = |side: Color| {
            let moves = self.moves.iter().filter(|it| it.side == side);
            let errors = moves.filter(|it| verdict_in_words(it.verdict()).is_some()).count();
            let accuracy = accuracy(side, &self.moves).map(|it| format!(", accuracy {it:.0}"));
            format!("{side}: {}{}\n", counted(errors, "error"), accuracy.unwrap_or_default())
        };
        let mut summary = Color::BOTH.map(summary).concat();
        if let Some(turn) = turning_point(position, &self.moves) {
            summary += &format!("The turning point is move {}.\n", turn.ply);
        }
        String::from_iter(self.moves.iter().map(describe)) + &summary + &cost(self.stats)
    }

    fn file(&self, subject: &Subject) -> Option<String> {
        subject.sgf(|tree| annotate(tree, &self.moves, subject.position.size()))
    }
}

impl Show for Puzzles {
    const TAKES_MANY_GAMES: bool = true;

    fn so_far(&self, _: &Subject) -> String {
        format!("{} so far", counted(self.puzzles.len(), "puzzle"))
    }

    fn in_words(&self, _: &Subject) -> String {
        let mut text = String::from_iter(self.puzzles.iter().map(puzzle));
        text += &counted(self.puzzles.len(), "puzzle");
        if !self.unsettled.is_empty() {
            text += &format!(", and {} not settled", counted(self.unsettled.len(), "position"));
        }
        text + "\n" + &cost(self.stats)
    }

    fn with_boards(&self, subject: &Subject) -> String {
        self.in_words(subject)
    }
}

fn puzzle(puzzle: &Puzzle) -> String {
    let Puzzle { position, solution, difficulty, played } = puzzle;
    let (ply, size) = (position.plies().len(), position.size());
    let mut text = format!(
        "{}After move {ply}, a win {} in {}, of difficulty {difficulty}: {}\n",
        board(position),
        means(solution.kind),
        count(solution.line.len()),
        names(&solution.line, position)
    );
    for (point, others) in solution.line.iter().step_by(2).zip(&solution.alternatives) {
        if !others.is_empty() {
            text += &format!("As good as {}: {}\n", point.name(size), names(others, position));
        }
    }
    match played {
        Some(_) if puzzle.was_found() => text + "The player found it.\n\n",
        Some(point) => text + &format!("The player chose {}.\n\n", point.name(size)),
        None => text + "\n",
    }
}

fn means(kind: WinKind) -> &'static str {
    if kind == WinKind::Vcf { "by fours" } else { "by threats" }
}

fn reviewed_move(reviewed: &ReviewedMove, game: &Position) -> String {
    let ReviewedMove { ply, side, played, best, .. } = reviewed;
    let (name, worth) = (played.point.name(game.size()), worth(played));
    match verdict_in_words(reviewed.verdict()) {
        Some(error) => {
            let better = line(best, game);
            format!("{ply:3} {side} {name:3} {worth:18} {error}. Better is {better}\n")
        }
        None if reviewed.is_forced() => format!("{ply:3} {side} {name:3} {worth:18} Forced\n"),
        None => format!("{ply:3} {side} {name:3} {worth}\n"),
    }
}

fn count(plies: usize) -> String {
    if plies == 1 { "1 ply".to_owned() } else { format!("{plies} plies") }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn line(line: &Line, position: &Position) -> String {
    format!("{} ({}): {}", line.point.name(position.size()), worth(line), names(&line.pv, position))
}

fn names(points: &[Point], position: &Position) -> String {
    Vec::from_iter(points.iter().map(|point| point.name(position.size()))).join(" ")
}

fn cost(Stats { depth, nodes, time, .. }: Stats) -> String {
    format!("depth {depth}, {nodes} nodes, {} ms\n", time.as_millis())
}
