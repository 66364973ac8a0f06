//! The request of `/v1/opening`.

use serde::Deserialize;
use utoipa::ToSchema;
use web_time::Instant;

use super::jobs::Swap2Search;
use super::points::{Points, pointer_to, resolve};
use super::position::{PositionInput, Reading};
use super::search::SearchInput;
use crate::api::answer::{Answer, Request};
use crate::api::caps::Caps;
use crate::api::error::{ApiError, Fault};
use crate::api::json::{self, Whole};
use crate::api::names::{read_by_name, same_variants};
use crate::api::reason::Reason;
use crate::game::{LastStep, Position, Protocol, Rule, Turn, TurnError};
use crate::jobs::PlayOpening;

const OFFERS: &str = "/offers";

/// A turn of one of Renju's opening protocols: the stones, and what else the opponent's last step left.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(
    json!({"protocol": "soosorv8", "position": {"moves": ["h8", "h9", "h10"]}, "search": {"time_ms": 200}}),
    json!({
        "protocol": "soosorv8", "position": {"moves": ["h8", "h9", "h10", "i9"]},
        "offer_count": 2, "offers": ["g9", "i10"], "search": {"time_ms": 200}
    }),
    json!({"protocol": "taraguchi10", "position": {"moves": ["h8"]}, "swapped": true})
))]
pub struct OpeningRequest {
    /// The protocol in play.
    protocol: ProtocolName,
    /// The moves so far, on 15×15. Its `rule` is `renju` by default.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// Whether the opponent's last step was a swap, so that the engine must move. By default false.
    #[schema(default = false, examples(false))]
    swapped: Option<bool>,
    /// Under Soosõrv-8, after four stones: how many fifth moves White has asked for.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 8, examples(2))]
    offer_count: Option<Whole>,
    /// The fifth moves that the opponent offers, for the engine to choose among. An empty list
    /// is none.
    offers: Option<Points>,
    /// The limits. By default, one second.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<Swap2Search>)]
    search: Swap2Search,
}

/// `soosorv8` is Soosõrv-8, and `taraguchi10` is Taraguchi-10.
#[derive(Clone, Copy, Deserialize, ToSchema, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[serde(try_from = "String", rename_all = "snake_case")]
#[schema(as = OpeningProtocol, examples("soosorv8"))]
enum ProtocolName {
    Soosorv8,
    Taraguchi10,
}

read_by_name!(ProtocolName);
same_variants!(ProtocolName => Protocol: Soosorv8, Taraguchi10);

impl Request for OpeningRequest {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let OpeningRequest { protocol, position, swapped, offer_count, offers, search } = self;
        let subject = position.read(Reading { default_rule: Rule::Renju, with_tree: false })?;
        let position = &subject.position;
        let last = last_step(position, swapped, offer_count, &offers)?;
        let turn = Turn::new(protocol.into(), position, last).map_err(|it| refusal(it, &offers))?;
        let search = SearchInput::from(search);
        let job = PlayOpening::new(turn, &search.limits(position, caps)?);
        Ok(Answer::job(job.map_err(|error| search.refusal(error))?, subject, caps, arrived))
    }
}

pub(super) fn last_step(
    position: &Position,
    swapped: Option<bool>,
    offer_count: Option<Whole>,
    offers: &Option<Points>,
) -> Result<LastStep, ApiError> {
    let points = resolve(offers, position.size(), OFFERS).map_err(ApiError::InvalidField)?;
    Ok(LastStep {
        swapped: swapped.unwrap_or(false),
        offer_count: offer_count.map(Whole::to_usize),
        offers: Some(points).filter(|points| !points.is_empty()),
    })
}

pub(super) fn refusal(error: TurnError, offers: &Option<Points>) -> ApiError {
    let pointer = match &error {
        TurnError::Size(_)
        | TurnError::NotMoves(_)
        | TurnError::OutsideSquare { .. }
        | TurnError::UnfinishedStart(_)
        | TurnError::Over(..) => {
            return ApiError::InvalidPosition(
                Fault::at("/position", error).because(Reason::NotInProtocol),
            );
        }
        TurnError::Swapped(_) => "/swapped".to_owned(),
        TurnError::Undeclared | TurnError::Declared => "/offer_count".to_owned(),
        TurnError::OffersOutOfTurn(_) | TurnError::OfferCount { .. } => OFFERS.to_owned(),
        TurnError::BadOffer { index, .. } => pointer_to(offers, *index, OFFERS),
    };
    ApiError::InvalidField(Fault::at(pointer, error).because(Reason::NotInProtocol))
}
