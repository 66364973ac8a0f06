//! The reply of `/v1/opening`.

use serde::Serialize;
use utoipa::ToSchema;

use super::analysis::StatsReply;
use super::game::names;
use super::result::{Reply, json};
use super::score::ScoreReply;
use super::warnings::Warnings;
use crate::Stats;
use crate::api::subject::Subject;
use crate::jobs::{Decision, OpeningAction};

/// The next step of an opening protocol.
#[derive(Serialize, ToSchema)]
#[schema(as = OpeningStep)]
pub struct OpeningStepReply {
    /// `swap`: take the other colour, so that the opponent moves next. `place`: put the `stones`
    /// down. `offer`: offer the `offers` as fifth moves. `choose`: the `stones` are the offer to keep,
    /// and the sixth move.
    #[schema(examples("place"))]
    action: &'static str,
    /// The moves to add to the position, in order. Empty with `swap` and `offer`.
    #[schema(examples(json!(["i9"])))]
    stones: Vec<String>,
    /// With the fourth stone of Soosõrv-8, how many fifth moves Black must offer. Otherwise null.
    #[schema(required, minimum = 1, maximum = 8, examples(4))]
    offer_count: Option<usize>,
    /// With `offer`, the fifth moves, best first. Otherwise empty.
    #[schema(examples(json!([]), json!(["g9", "i10"])))]
    offers: Vec<String>,
    /// How Black stands, from the fourth stone on with the best offers and choice. Level for the
    /// first two stones, which are not searched.
    score: ScoreReply,
    /// What all the searches cost. `depth` is the deepest one's.
    stats: StatsReply,
    #[serde(flatten)]
    #[schema(inline)]
    warnings: Warnings,
}

impl Reply for (Decision<OpeningAction>, Stats) {
    fn to_json(&self, subject: &Subject) -> String {
        let position = &subject.position;
        let (Decision { action, score }, stats) = self.clone();
        let (action, stones, offer_count, offers) = match action {
            OpeningAction::Swap => ("swap", vec![], None, vec![]),
            OpeningAction::Place(stones) => ("place", stones, None, vec![]),
            OpeningAction::Declare(fourth, count) => ("place", vec![fourth], Some(count), vec![]),
            OpeningAction::Offer(offers) => ("offer", vec![], None, offers),
            OpeningAction::Choose(fifth, sixth) => ("choose", vec![fifth, sixth], None, vec![]),
        };
        json(OpeningStepReply {
            action,
            stones: names(stones, position.size()),
            offer_count,
            offers: names(offers, position.size()),
            score: ScoreReply::new(score),
            stats: stats.into(),
            warnings: subject.into(),
        })
    }
}
