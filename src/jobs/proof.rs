//! The prover as a job.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use web_time::Instant;

use super::job::{Job, Needs, Plan, Resources, Work};
use super::proof_queue::ProofQueue;
use crate::budget::{Budget, Context, Interrupt, Stats, StoppedBy};
use crate::eval::Weights;
use crate::game::{Point, PointSet, Position};
use crate::play::{AnalysisError, Limits};
use crate::solve::{Proof, ProofTree, Prover, TreeError, WinKind};

/// A [`Job`] that looks for a forced win of the side to move's, and then for shorter ones until a
/// limit is reached.
///
/// ```
/// use wuzi::{Engine, EngineOptions, Limits, Point, Position, Rule, Size, Solve, WinKind};
///
/// let mut position = Position::empty(Rule::Freestyle, Size::default());
/// for name in ["e8", "d8", "f8", "a1", "g8", "a3", "h9", "o1", "h10", "o15"] {
///     position.play(Point::parse(name, position.size())?)?;
/// }
/// let engine = Engine::new(&EngineOptions::default())?;
/// let job = Solve::new(&position, WinKind::Vcf, &Limits::nodes(10_000))?;
/// assert_eq!(engine.spawn(job)?.wait()?.proof.plies(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solve {
    position: Position,
    kind: WinKind,
    limits: Limits,
    wants: Extras,
    /// The first moves that are each to be settled.
    tried: PointSet,
}

/// What is wanted of a proof besides one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Every first move that wins.
    pub all: bool,
    pub tree: bool,
}

/// What is known of one first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    pub proof: Proof,
    /// The reply that holds, if the move is one of `only`, and is an attack that fails.
    pub refutation: Option<Point>,
}

/// The shortest win found, or why there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The kind of win that was looked for.
    pub kind: WinKind,
    /// What is known.
    pub proof: Proof,
    /// Its `depth` is the win's plies.
    pub stats: Stats,
    pub(crate) wants: Extras,
    pub(crate) is_restricted: bool,
    /// The moves of `only`, or with `all` every legal one.
    pub(crate) tries: Vec<(Point, Try)>,
    pub(crate) tree: Arc<OnceLock<ProofTree>>,
}

impl Solve {
    /// It takes the limits' `time`, `nodes`, `threads`, `deterministic`, `max_plies` and `only`, which are the
    /// first moves that the attacker may use. It refuses the others.
    pub fn new(
        position: &Position,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<Solve, AnalysisError> {
        Solve::with_extras(position, kind, limits, Extras::default())
    }

    pub(crate) fn with_extras(
        position: &Position,
        kind: WinKind,
        limits: &Limits,
        wants: Extras,
    ) -> Result<Solve, AnalysisError> {
        limits.check()?;
        let others = [
            ("depth", limits.depth.is_some()),
            ("lines", limits.lines > 1),
            ("exclude", !limits.exclude.is_empty()),
            ("distinct", limits.distinct),
            ("level", limits.is_weakened()),
            ("seed", limits.seed.is_some()),
        ];
        if let Some((field, _)) = others.into_iter().find(|&(_, is_set)| is_set) {
            return Err(AnalysisError::NotTaken(field));
        }
        let tries_moves = (wants.all || limits.only.is_some()) && position.has_a_move();
        let tried = if tries_moves { limits.allowed_moves(position)? } else { PointSet::EMPTY };
        Ok(Solve { position: position.clone(), kind, limits: limits.clone(), wants, tried })
    }
}

impl Job for Solve {
    type Output = Solution;

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Solution> {
        let needs = Needs::of(&self.limits, resources, 1);
        // One proof has one thread, but several moves can be tried at once.
        let needs = Needs { threads: needs.threads.min(self.tried.len().max(1)), ..needs };
        let work = Solving {
            weights: resources.weights(self.position.rule()),
            budget: resources.budget(&self.limits, started),
            proofs: boxcar::Vec::new(),
            tries: ProofQueue::new(self.tried),
            has_leader: AtomicBool::new(false),
            job: self,
        };
        Plan::new(needs, work, Solving::result)
    }
}

struct Solving {
    job: Solve,
    weights: Arc<Weights>,
    budget: Arc<Budget>,
    /// Ever shorter wins, each with its tree once that is made, or that there is none.
    proofs: boxcar::Vec<(Proof, Arc<OnceLock<ProofTree>>)>,
    tries: ProofQueue<Point, Try>,
    has_leader: AtomicBool,
}

impl Solving {
    fn prover<'a>(&'a self, budget: &'a Budget, context: Context<'a>) -> Prover<'a> {
        Prover::new(&self.job.position, &self.weights, budget, context)
            .within(self.job.limits.max_plies)
    }

    /// Finds a win, settles the moves that are to be tried, and then looks for shorter wins.
    fn lead(&self, context: Context) -> Result<(), Interrupt> {
        let mut prover = self.prover(&self.budget, context);
        let is_restricted = self.job.limits.only.is_some();
        let first = if is_restricted { self.first_winning_try(context)? } else { None };
        let may_win = !is_restricted || first.is_some();
        if may_win && self.find_win(&mut prover, first)? {
            self.try_moves(context, || self.tries.is_settled())?;
            while self.find_win(&mut prover, first)? {}
        } else {
            self.proofs.push((Proof::NoWin, Arc::default()));
        }
        Ok(())
    }

    fn first_winning_try(&self, context: Context) -> Result<Option<Point>, Interrupt> {
        let winner = || self.winning_tries().next().map(|(point, _)| point);
        self.try_moves(context, || winner().is_some() || self.tries.is_settled())?;
        Ok(winner())
    }

    /// Whether there is a win shorter than the last, by this first move if one is given.
    fn find_win(&self, prover: &mut Prover, first: Option<Point>) -> Result<bool, Interrupt> {
        let kind = self.job.kind;
        let proof = match first {
            Some(first) => prover.next_win_by(kind, first),
            None => prover.next_win(kind),
        };
        let (first, plies) = match &proof {
            Proof::Win { plies, line } => (line[0], *plies),
            Proof::NoWin => return Ok(false),
            Proof::Unknown => return Err(Interrupt),
        };
        let tree = Arc::<OnceLock<_>>::default();
        self.proofs.push((proof, Arc::clone(&tree)));
        match self.job.wants.tree.then(|| prover.tree(kind, first, plies)) {
            Some(Ok(whole)) => drop(tree.set(whole)),
            Some(Err(TreeError::Interrupted)) => return Err(Interrupt),
            Some(Err(TreeError::TooLarge)) | None => {}
        }
        Ok(true)
    }

    fn try_moves(&self, context: Context, is_enough: impl Fn() -> bool) -> Result<(), Interrupt> {
        let Solve { kind, limits, .. } = &self.job;
        let attempt = |point, budget: &Budget| {
            let mut prover = self.prover(budget, context);
            let proof =
                Some(prover.next_win_by(*kind, point)).filter(|it| *it != Proof::Unknown)?;
            let is_wrong = proof == Proof::NoWin && limits.only.is_some();
            let refutation = if is_wrong { prover.refutation(*kind, point).ok()? } else { None };
            Some(Try { proof, refutation })
        };
        self.tries.work(&self.budget, context, is_enough, attempt).then_some(()).ok_or(Interrupt)
    }

    /// What is known of a first move, by its own try or by the search of all.
    fn outcome(&self, point: Point, tried: Option<&Try>) -> Try {
        let speaks_of_it = |proof: &&Proof| match proof {
            Proof::Win { line, .. } => line[0] == point,
            _ => tried.is_none(),
        };
        match self.proofs().map(|it| &it.0).filter(speaks_of_it).last() {
            Some(proof) => Try { proof: proof.clone(), refutation: None },
            None => tried.cloned().unwrap_or(Try { proof: Proof::Unknown, refutation: None }),
        }
    }

    fn proofs(&self) -> impl Iterator<Item = &(Proof, Arc<OnceLock<ProofTree>>)> {
        self.proofs.iter().map(|(_, proof)| proof)
    }

    fn winning_tries(&self) -> impl Iterator<Item = (Point, &Proof)> {
        let proofs = self.tries.results().filter_map(|(point, it)| Some((point, &it?.proof)));
        proofs.filter(|(_, proof)| proof.plies().is_some())
    }

    fn result(&self) -> Solution {
        let (proof, tree) = self.best();
        let known = |(point, tried)| (point, self.outcome(point, tried));
        Solution {
            kind: self.job.kind,
            proof: proof.clone(),
            stats: self.stats(),
            wants: self.job.wants,
            is_restricted: self.job.limits.only.is_some(),
            tries: self.tries.results().map(known).collect(),
            tree: tree.cloned().unwrap_or_default(),
        }
    }

    /// The shortest win that has a tree, or else the shortest of all.
    fn best(&self) -> (&Proof, Option<&Arc<OnceLock<ProofTree>>>) {
        if let Some((proof, tree)) = self.proofs().filter(|it| it.1.get().is_some()).last() {
            return (proof, Some(tree));
        }
        let proofs = self.proofs().map(|it| &it.0).chain(self.winning_tries().map(|it| it.1));
        (proofs.min_by_key(|proof| proof.plies()).unwrap_or(&Proof::Unknown), None)
    }
}

impl Work for Solving {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn run(&self, context: Context) {
        self.budget.count_thread(|| {
            if self.has_leader.swap(true, Relaxed) {
                // A helper stays until it is sent away, or the leader would only call another.
                let _ = self.try_moves(context, || false);
            } else if self.lead(context).is_ok() {
                self.budget.stop(StoppedBy::Decided);
            }
        });
    }

    fn stats(&self) -> Stats {
        self.budget.stats(self.best().0.plies().unwrap_or(0) as u32)
    }
}
