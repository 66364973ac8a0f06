//! The search of one position as a job. Every search in the crate is built here.

use std::sync::Arc;

use web_time::Instant;

use super::job::{Job, Needs, Plan, Resources, Work};
use crate::budget::{Budget, Context, Stats, StoppedBy};
use crate::game::{Board, PointSet, Position, Symmetry};
use crate::play::{Advice, Adviser, AnalysisError, Limits, Preferences, Tagger, WinFinder};
use crate::score::{INFINITE, Value};
use crate::search::{Goal, Line, Root, Search, Technique};

/// Advice speaks of every move at full strength. So a search that is weakened or restricted may
/// come after a look of at most this many nodes, and one part in this many of the time.
const LOOK_NODES: u64 = 5_000;
const LOOK_TIME_DIVISOR: u32 = 4;

/// A [`Job`] that finds the best moves of a position.
#[derive(Clone, Debug)]
pub struct Analyze {
    position: Position,
    limits: Limits,
    allowed: PointSet,
    advises: bool,
}

/// The best moves of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Empty only if the game is over, or the side to move must pass.
    pub lines: Vec<Line>,
    /// What the search cost, and why it ended.
    pub stats: Stats,
    /// For the side to move, if it was asked for and the game is not over.
    pub(crate) advice: Option<Advice>,
}

impl Analysis {
    /// The best line, if there is a move to play.
    pub fn best(&self) -> Option<&Line> {
        self.lines.first()
    }
}

impl Analyze {
    /// Checks the limits against the position. The time runs from when the job is spawned.
    pub fn new(position: &Position, limits: &Limits) -> Result<Analyze, AnalysisError> {
        limits.check()?;
        if limits.max_plies.is_some() {
            return Err(AnalysisError::NotTaken("max_plies"));
        }
        let allowed =
            if position.has_a_move() { limits.allowed_moves(position)? } else { PointSet::EMPTY };
        Ok(Analyze { position: position.clone(), limits: limits.clone(), allowed, advises: false })
    }

    /// The same, and whether the game is worth playing on.
    pub(crate) fn with_advice(self) -> Analyze {
        Analyze { advises: !self.allowed.is_empty(), ..self }
    }

    /// The work, which also ends once it has found a move that is worth `enough`.
    pub(super) fn work(
        self,
        resources: &Resources,
        budget: Arc<Budget>,
        enough: Value,
    ) -> Analyzing {
        let Analyze { position, limits, allowed, .. } = self;
        let Limits { lines, move_only, optimum, .. } = limits;
        let goal = Goal { lines, depth: resources.depth(&limits), move_only, optimum, enough };
        let weights = resources.weights(position.rule());
        let params = Preferences::params(&limits, resources.params.clone());
        let mut preferences = Preferences::default();
        let choose = |root: &mut Root| preferences.root_moves(root, &limits, allowed);
        let mut search = Search::new(position, weights, params, goal, budget, choose);
        search.leaves.clone_from(&resources.leaves);
        let tagger = limits.proves_threats.then(|| Tagger::new(lines));
        Analyzing { search, preferences, tagger, finder: None, advising: None }
    }

    fn advising(&self, resources: &Resources, budget: &Arc<Budget>) -> Advising {
        let Analyze { position, limits, .. } = self;
        let board = position.board();
        let legal = || board.legal_points().collect();
        let is_whole = !limits.is_weakened() && limits.kept(legal()) == legal();
        let look_budget = || {
            // A share of the time would make the result depend on the machine's speed.
            let time = budget.time_left().filter(|_| !limits.deterministic);
            let nodes = [limits.nodes, resources.max_nodes].into_iter().flatten();
            budget
                .free_child(time.map(|it| it / LOOK_TIME_DIVISOR), nodes.fold(LOOK_NODES, u64::min))
        };
        let adviser =
            Adviser::new(position, &board, &resources.weights(position.rule()), look_budget);
        let enough = adviser.enough_to_play_on(&board).filter(|_| !is_whole);
        let look = enough.map(|enough| {
            let limits = Limits { depth: limits.depth, ..Limits::default() };
            let look =
                Analyze { position: position.clone(), limits, allowed: legal(), advises: false };
            Box::new(look.work(resources, Arc::new(look_budget()), enough))
        });
        Advising { adviser, is_whole, look, must_forget: limits.is_weakened() }
    }
}

impl Job for Analyze {
    type Output = Analysis;

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Analysis> {
        if !self.limits.deterministic || self.allowed.is_empty() {
            return self.plan_as_it_lies(resources, started);
        }
        // Ties and hashes go by the points, so all images of a position are searched as one of them.
        let (symmetry, size) = (self.position.to_canonical(self.allowed), self.position.size());
        self.turned(symmetry).plan_as_it_lies(resources, started).map(move |mut analysis| {
            for line in &mut analysis.lines {
                line.pv = symmetry.inverse().apply(&line.pv, size);
                line.point = line.pv[0];
            }
            analysis
        })
    }
}

impl Analyze {
    fn turned(self, symmetry: Symmetry) -> Analyze {
        let Analyze { position, mut limits, allowed, advises } = self;
        let image = |point| symmetry.image(point, position.size());
        limits.exclude.retain(|&point| position.size().contains(point));
        limits.only.iter_mut().flatten().chain(&mut limits.exclude).for_each(|it| *it = image(*it));
        Analyze {
            position: position.mapped(image),
            limits,
            allowed: allowed.into_iter().map(image).collect(),
            advises,
        }
    }

    fn plan_as_it_lies(self, resources: &Resources, started: Instant) -> Plan<Analysis> {
        let needs = Needs::of(&self.limits, resources, 1);
        let needs =
            Needs { threads: if self.allowed.is_empty() { 0 } else { needs.threads }, ..needs };
        let budget = resources.budget(&self.limits, started);
        let advising = self.advises.then(|| self.advising(resources, &budget));
        let uses_prover = resources.params.as_ref().is_none_or(|it| it.uses(Technique::Prover));
        let finder = (uses_prover && !self.limits.is_weakened())
            .then(|| WinFinder::new(self.allowed, &self.limits));
        let work = Analyzing { advising, finder, ..self.work(resources, budget, INFINITE) };
        Plan::new(needs, work, Analyzing::result)
    }
}

pub(super) struct Analyzing {
    search: Search,
    preferences: Preferences,
    tagger: Option<Tagger>,
    finder: Option<WinFinder>,
    advising: Option<Advising>,
}

/// What the advice is given by.
struct Advising {
    adviser: Adviser,
    /// Whether the search itself is of every move, at full strength.
    is_whole: bool,
    /// One that is, in the few positions where the advice is in doubt.
    look: Option<Box<Analyzing>>,
    /// What the look leaves in the private table would help a lower level.
    must_forget: bool,
}

impl Analyzing {
    pub(super) fn result(&self) -> Analysis {
        let (mut lines, stats) = self.search.lines();
        self.preferences.report(&mut lines);
        self.finder.iter().for_each(|finder| finder.add_to(&mut lines));
        let advice = self.advising.as_ref().map(|advising| {
            let is_won = lines[0].score.mate() > Some(0);
            let score = match &advising.look {
                _ if advising.is_whole || is_won => Some(lines[0].score),
                look => look.as_ref().map(|look| look.result().lines[0].score),
            };
            advising.adviser.advice(score)
        });
        Analysis { lines, stats, advice }
    }
}

impl Work for Analyzing {
    fn budget(&self) -> &Budget {
        &self.search.budget
    }

    fn run(&self, context: Context) {
        if let Some(Advising { adviser, look, must_forget, .. }) = &self.advising {
            adviser.rule_out_a_win(&self.search, context);
            if let Some(look) = look {
                look.run(context);
                if *must_forget {
                    context.table.forget();
                }
            }
        }
        let tag = |board: &mut Board, point| match &self.tagger {
            Some(tagger) => tagger.tags(&self.search, board, point, context),
            None => Ok(board.tags(point)),
        };
        let poll = || {
            self.finder.iter().for_each(|finder| finder.take_turn(&self.search, context, &tag));
            (context.poll)()
        };
        let on_goal = |why| {
            let finder = self.finder.iter().filter(|_| why == StoppedBy::Decided);
            finder.for_each(|finder| finder.shorten(&self.search, context, &tag));
        };
        self.search.work(Context { poll: &poll, ..context }, &tag, on_goal);
    }

    fn stats(&self) -> Stats {
        self.search.stats()
    }

    fn is_one_search(&self) -> bool {
        true
    }
}
