//! The reply of `/v1/swap2`.

use serde::Serialize;
use utoipa::ToSchema;

use super::analysis::StatsReply;
use super::game::names;
use super::result::{Reply, json};
use super::score::ScoreReply;
use super::warnings::Warnings;
use crate::Stats;
use crate::api::subject::Subject;
use crate::jobs::{Decision, Swap2Action};

/// What to do at a turn of Swap2.
#[derive(Serialize, ToSchema)]
#[schema(as = Swap2Choice)]
pub struct Swap2Reply {
    /// What to do.
    action: ActionName,
    /// With `place`, the stones in order: Black, White and Black on an empty board, or White and
    /// Black after three. Otherwise empty.
    #[schema(examples(json!(["h6", "d7"])))]
    stones: Vec<String>,
    /// How Black stands once any stones are placed. White is then to move.
    score: ScoreReply,
    /// What all the searches cost. `depth` is the deepest one's.
    stats: StatsReply,
    #[serde(flatten)]
    #[schema(inline)]
    warnings: Warnings,
}

/// `place`: put the stones down, and let the opponent choose. `take_black`: the opponent moves next,
/// as White. `take_white`: move next.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Swap2Action, examples("place"))]
enum ActionName {
    Place,
    TakeBlack,
    TakeWhite,
}

impl Reply for (Decision<Swap2Action>, Stats) {
    fn to_json(&self, subject: &Subject) -> String {
        let position = &subject.position;
        let (choice, stats) = self.clone();
        let (action, stones) = match choice.action {
            Swap2Action::Place(stones) => (ActionName::Place, names(stones, position.size())),
            Swap2Action::TakeBlack => (ActionName::TakeBlack, Vec::new()),
            Swap2Action::TakeWhite(_) => (ActionName::TakeWhite, Vec::new()),
        };
        let score = ScoreReply::new(choice.score);
        json(Swap2Reply { action, stones, score, stats: stats.into(), warnings: subject.into() })
    }
}
