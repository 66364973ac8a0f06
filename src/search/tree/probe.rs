//! What a node takes from the transposition table, and leaves in it.

use super::pruning::estimate;
use super::worker::Worker;
use crate::game::{Point, Threat};
use crate::score::{Depth, Value, is_open};
use crate::search::params::{Profile, Technique};
use crate::tt::{Data, Entry, Static};

impl<P: Profile> Worker<'_, P> {
    /// What the node after a move would return at once, if the table shows that. Most nodes are
    /// leaves of an earlier iteration, and this spares them the move and the evaluation.
    #[inline]
    pub fn early_cutoff(
        &self,
        point: Point,
        known: Data,
        alpha: Value,
        beta: Value,
        depth: Depth,
    ) -> Option<Value> {
        // Among the mates, mate distance pruning comes first.
        if !self.uses(Technique::EarlyCutoff) || !is_open(alpha) || !is_open(beta) {
            return None;
        }
        let entry = known.entry().map(|entry| entry.further_by(self.ply() as Value + 1));
        if let Some(entry) = entry
            && self.cuts_off(entry, alpha, beta, depth)
        {
            return Some(entry.value);
        }
        let Static { evaluation, is_threatened } = known.static_value()?;
        let evaluation = self.corrected(evaluation, self.keys_after(point));
        if depth <= 0 {
            let stands_pat = !is_threatened && !self.is_unsure_leaf(evaluation, beta, depth, false);
            return Some(evaluation.value).filter(|&value| stands_pat && value >= beta);
        }
        self.reverse_futility(estimate(evaluation, entry), beta, depth, is_threatened)
    }

    /// Whether an entry answers a null-window search.
    #[inline]
    pub fn cuts_off(&self, entry: Entry, alpha: Value, beta: Value, depth: Depth) -> bool {
        let has_slack = self.uses(Technique::TableSlack) && entry.value >= beta;
        entry.cuts_off(alpha, beta, depth - if has_slack { self.params().slack_depth } else { 0 })
    }

    /// A root move, and the table's moves after it.
    pub fn pv_from_table(&mut self, first: Point) -> Vec<Point> {
        let (mut pv, mut next) = (Vec::new(), Some(first));
        while let Some(point) = next.filter(|&point| self.board.is_legal(point)) {
            let is_five = self.board.threat(point, self.board.to_move()) == Threat::Five;
            pv.push(point);
            self.board.play(point);
            next =
                self.probe(self.board.hash()).entry().and_then(|it| it.point).filter(|_| !is_five);
        }
        pv.iter().for_each(|_| self.undo());
        pv
    }

    /// Takes the static value from the table, or puts it there.
    #[inline]
    pub fn share_static_value(&mut self, known: Data) {
        if let Some(Static { evaluation, .. }) = known.static_value() {
            self.frame_mut().evaluation = Some(evaluation);
        } else if self.uses(Technique::EarlyCutoff)
            && self.uses(Technique::Table)
            && !self.faces_a_four()
        {
            let them = !self.board.to_move();
            let is_threatened =
                self.board.has(Threat::OpenFour, them) || self.board.has(Threat::FourThree, them);
            let value = Static { evaluation: self.raw_evaluation(), is_threatened };
            self.table.store_static(self.board.hash(), value, self.counter.generation);
        }
    }

    #[inline]
    pub fn probe(&self, hash: u64) -> Data {
        if self.uses(Technique::Table) { self.table.probe(hash) } else { Data::default() }
    }

    #[inline]
    pub fn store(&self, entry: Entry) {
        if self.uses(Technique::Table) {
            self.table.store(
                self.board.hash(),
                entry.further_by(-(self.ply() as Value)),
                self.counter.generation,
            );
        }
    }
}
