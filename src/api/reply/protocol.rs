//! The reply of `/v1/protocol`.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::names;
use super::warnings::Warnings;
use crate::api::names::Side;
use crate::api::subject::Subject;
use crate::game::{Action, MOST_DECLARED, Stage};

/// Whose step of an opening it is, and what it may be.
#[derive(Default, Serialize, ToSchema)]
pub struct ProtocolStep {
    /// The colour that the player whose step it is has now. Null once the opening is over.
    #[schema(required)]
    side: Option<Side>,
    /// That player does one of these. `place`: one stone. `declare`: one stone, with a number of offers.
    /// `offer`: fifth moves. `choose`: one of the offers. `swap`: exchange the colours. `take_color`:
    /// either colour, for good. Later releases may add more.
    #[schema(examples(json!(["offer", "swap"])))]
    actions: Vec<&'static str>,
    /// With `place`, the side of the central square that the stone must be in. Otherwise null.
    #[schema(required, examples(3))]
    square: Option<usize>,
    /// With `declare`, the most offers that may be asked for. Otherwise null.
    #[schema(required, examples(8))]
    max_offer_count: Option<usize>,
    /// With `offer`, how many fifth moves. Otherwise null.
    #[schema(required, examples(2))]
    offer_count: Option<usize>,
    /// With `offer`, the groups of symmetrical moves. At most one of each may be offered.
    #[schema(examples(json!([["g9", "i9"], ["g8", "i8"]])))]
    symmetrical: Vec<Vec<String>>,
    /// Once the opening is over, the `opening_plies` for a review. Otherwise null.
    #[schema(required, examples(5))]
    opening_plies: Option<usize>,
    #[serde(flatten)]
    #[schema(inline)]
    warnings: Warnings,
}

impl ProtocolStep {
    pub fn new(stage: Stage, subject: &Subject) -> ProtocolStep {
        let mut step = ProtocolStep { warnings: subject.into(), ..Default::default() };
        match stage {
            Stage::Over(plies) => step.opening_plies = Some(plies),
            Stage::Due(side, actions) => {
                step.side = Some(side.into());
                actions.into_iter().for_each(|action| step.allow(action, subject));
            }
        }
        step
    }

    fn allow(&mut self, action: Action, Subject { position, .. }: &Subject) {
        self.actions.push(match action {
            Action::Place(square) => {
                self.square = square;
                "place"
            }
            Action::Declare => {
                self.max_offer_count = Some(MOST_DECLARED);
                "declare"
            }
            Action::Offer(count) => {
                let groups = position.symmetrical_moves().into_iter();
                self.symmetrical = groups.map(|group| names(group, position.size())).collect();
                self.offer_count = Some(count);
                "offer"
            }
            Action::Choose => "choose",
            Action::Swap => "swap",
            Action::TakeColor => "take_color",
        });
    }
}
