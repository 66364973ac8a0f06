//! Quiescence search: victory by continuous fours (VCF), where the attacker may stand pat.

use super::node::Unwind;
use super::worker::{MAX_PLY, Worker};
use crate::game::{Point, PointSet, Threat};
use crate::score::{INFINITE, Value, loss_in, win_in};
use crate::search::params::{Profile, Technique};

impl<P: Profile> Worker<'_, P> {
    /// The value of a node that has no depth left, and is not terminal.
    pub fn quiescence(&mut self, beta: Value) -> Result<Value, Unwind> {
        if !self.uses(Technique::Quiescence) {
            return Ok(self.static_value());
        }
        let us = self.board.to_move();
        if self.board.has(Threat::Five, us) {
            return Ok(win_in(self.ply() + 1));
        }
        if self.faces_a_four() {
            return self.quiescence_after_block();
        }
        let value = self.static_value();
        if value >= beta {
            return Ok(value);
        }
        Ok(self.vcf()?.unwrap_or(value))
    }

    /// The best that comes of blocking the opponent's four.
    fn quiescence_after_block(&mut self) -> Result<Value, Unwind> {
        let mut best = loss_in(self.ply() + 2);
        for block in self.board.blocks() {
            if !self.board.is_legal(block) {
                continue;
            }
            self.play(block)?;
            let value = match self.terminal_value(-INFINITE, INFINITE) {
                Some(value) => -value,
                None => -self.quiescence(INFINITE)?,
            };
            self.undo();
            if value >= best {
                best = value;
                self.update_pv(block);
            }
        }
        Ok(best)
    }

    /// A win by fours at an inner node, where pruning could otherwise miss what a leaf would find.
    #[inline]
    pub fn inner_vcf(&mut self) -> Result<Option<Value>, Unwind> {
        if self.uses(Technique::InnerVcf) && !self.faces_a_four() { self.vcf() } else { Ok(None) }
    }

    /// A win by fours for a side that faces none.
    #[inline]
    fn vcf(&mut self) -> Result<Option<Value>, Unwind> {
        let us = self.board.to_move();
        let useful = Threat::ALL
            [self.board.least_useful_four() as usize..=Threat::FourThree as usize]
            .iter();
        let mut fours = PointSet::EMPTY;
        let mut any = false;
        for &threat in useful.filter(|&&threat| self.board.has(threat, us)) {
            (fours, any) = (fours | self.board.points_of(threat, us), true);
        }
        if any { self.try_fours(fours, PointSet::EMPTY) } else { Ok(None) }
    }

    /// Tries each of these fours, and after it only the fours that its stone has improved. That
    /// misses wins which join two separate attacks, but those are the main search's to find.
    fn try_fours(&mut self, fours: PointSet, pending: PointSet) -> Result<Option<Value>, Unwind> {
        if self.ply() + 2 > MAX_PLY {
            return Ok(None);
        }
        for four in fours {
            let value = self.try_four(four, pending)?;
            if value.is_some() {
                return Ok(value);
            }
        }
        Ok(None)
    }

    /// The win, if any, that goes on from this four with its follow-ups or with `pending` ones.
    fn try_four(&mut self, four: Point, pending: PointSet) -> Result<Option<Value>, Unwind> {
        let us = self.board.to_move();
        let mut blocks = self.board.blocks_after(four, us);
        let Some(&block) = blocks.first() else {
            return Ok(None);
        };
        let follow_ups = self.board.follow_ups(four, self.board.least_useful_four()) | pending;
        let may_trap = self.board.threat(block, !us) == Threat::Suspect;
        if follow_ups.is_empty() && !may_trap || !self.board.is_legal(four) {
            return Ok(None);
        }
        // Against an open four every block fares the same, but in Caro some would stop no five.
        if self.board.threat(four, us) == Threat::OpenFour {
            blocks = self.board.five_points_after(four, us);
            blocks.truncate(1);
        }

        self.play(four)?;
        let value = if self.board.is_legal(block) {
            self.win_after_each(&blocks, follow_ups)?
        } else {
            self.board.can_move().then(|| win_in(self.ply() + 2))
        };
        self.undo();
        Ok(value.inspect(|_| self.update_pv(four)))
    }

    /// The slowest of the wins that follow these blocks, if one follows each.
    fn win_after_each(
        &mut self,
        blocks: &[Point],
        follow_ups: PointSet,
    ) -> Result<Option<Value>, Unwind> {
        let mut slowest = INFINITE;
        for &block in blocks {
            self.play(block)?;
            let value = self.win_after_block(follow_ups)?;
            self.undo();
            let Some(value) = value else { return Ok(None) };
            if value < slowest {
                slowest = value;
                self.update_pv(block);
            }
        }
        Ok(Some(slowest))
    }

    fn win_after_block(&mut self, follow_ups: PointSet) -> Result<Option<Value>, Unwind> {
        if let Some(win) = self.board.static_win() {
            return Ok(Some(win_in(self.ply() + win.plies)));
        }
        let follow_ups = follow_ups & self.board.empty_points();
        if !self.faces_a_four() {
            return self.try_fours(follow_ups, PointSet::EMPTY);
        }
        // The block made a four in return. The attack lives on only if blocking that is a four too.
        self.try_fours(self.board.blocks(), follow_ups)
    }
}
