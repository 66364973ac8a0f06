//! The request of `/v1/protocol`.

use serde::Deserialize;
use utoipa::ToSchema;
use web_time::Instant;

use super::opening::{last_step, refusal};
use super::points::Points;
use super::position::{PositionInput, Reading};
use crate::api::answer::{Answer, Request};
use crate::api::caps::Caps;
use crate::api::error::{ApiError, Fault};
use crate::api::json::{self, Whole};
use crate::api::names::read_by_name;
use crate::api::reason::Reason;
use crate::api::reply::{self, ProtocolStep};
use crate::game::{Protocol, Rule, Stage};

/// An opening so far: the stones, and what else the last step left.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(
    json!({"protocol": "soosorv8", "position": {"moves": ["h8", "h9", "h10", "h7"]}, "offer_count": 2}),
    json!({"protocol": "swap2", "position": {"moves": ["c3", "e5", "f3"]}})
))]
pub struct ProtocolRequest {
    /// The protocol in play.
    protocol: AnyProtocol,
    /// The moves so far. Its `rule` is `renju` by default, but `freestyle` under Swap2.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// Whether the last step was a swap or, under Swap2, a choice of colour. By default false.
    #[schema(default = false, examples(false))]
    swapped: Option<bool>,
    /// Under Soosõrv-8, after four stones: how many fifth moves White has asked for.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 8, examples(2))]
    offer_count: Option<Whole>,
    /// The fifth moves that have been offered, also once one is chosen. An empty list is none.
    offers: Option<Points>,
}

/// `swap2` is Swap2, `soosorv8` is Soosõrv-8, and `taraguchi10` is Taraguchi-10.
#[derive(Clone, Copy, Deserialize, ToSchema, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[serde(try_from = "String", rename_all = "snake_case")]
#[schema(examples("swap2"))]
enum AnyProtocol {
    Swap2,
    Soosorv8,
    Taraguchi10,
}

read_by_name!(AnyProtocol);

impl Request for ProtocolRequest {
    fn answer(self, _: &Caps, _: Instant) -> Result<Answer, ApiError> {
        let ProtocolRequest { protocol, position, swapped, offer_count, offers } = self;
        let (protocol, default_rule) = match protocol {
            AnyProtocol::Swap2 => (None, Rule::Freestyle),
            AnyProtocol::Soosorv8 => (Some(Protocol::Soosorv8), Rule::Renju),
            AnyProtocol::Taraguchi10 => (Some(Protocol::Taraguchi10), Rule::Renju),
        };
        let subject = position.read(Reading { default_rule, ..Reading::default() })?;
        let position = &subject.position;
        let last = last_step(position, swapped, offer_count, &offers)?;
        let stage = match protocol {
            Some(protocol) => {
                Stage::of_renju(protocol, position, last).map_err(|it| refusal(it, &offers))?
            }
            None if last.offer_count.is_some() || last.offers.is_some() => {
                let field = if last.offers.is_some() { "/offers" } else { "/offer_count" };
                return Err(ApiError::InvalidField(
                    Fault::at(field, "Swap2 has no offers").because(Reason::NotInProtocol),
                ));
            }
            None => Stage::of_swap2(position, last.swapped).ok_or_else(|| {
                let why = "Swap2 needs stones placed in turn, and has a choice after 3 or 5";
                ApiError::InvalidPosition(
                    Fault::at("/position", why).because(Reason::NotInProtocol),
                )
            })?,
        };
        Ok(Answer::Reply(reply::json(ProtocolStep::new(stage, &subject))))
    }
}
