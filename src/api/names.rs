//! Rules, sides and kinds of win, as requests and replies spell them.

use serde::{Deserialize, Serialize};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::game::{Color, Rule};
use crate::notation::excerpt;
use crate::solve::WinKind;

/// Converts between enums whose variants have the same names. One left out fails to compile.
macro_rules! same_variants {
    ($from:ident => $to:ident: $($variant:ident),+) => {
        impl From<$from> for $to {
            fn from(value: $from) -> $to {
                match value { $($from::$variant => $to::$variant),+ }
            }
        }
    };
}
pub(super) use same_variants;

/// Reads a variant by its name in lower case, or says which there are.
macro_rules! read_by_name {
    ($type:ident) => {
        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(name: String) -> Result<$type, String> {
                let variants = <$type as strum::VariantArray>::VARIANTS.iter();
                $crate::api::names::one_of(&name, variants.map(|&it| (it.into(), it)))
            }
        }
    };
}
pub(super) use read_by_name;

/// A rule by its name, read in either case.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "&str")]
pub struct RuleName(pub Rule);

impl RuleName {
    pub fn all() -> Vec<&'static str> {
        Rule::ALL.iter().map(|rule| rule.name()).collect()
    }
}

impl TryFrom<String> for RuleName {
    type Error = String;

    fn try_from(name: String) -> Result<RuleName, String> {
        name.parse().map(RuleName).map_err(|_| {
            let (name, rules) = (excerpt(&name), RuleName::all().join(", "));
            format!("{name:?} is not one of this version's rules ({rules})")
        })
    }
}

impl From<RuleName> for &str {
    fn from(rule: RuleName) -> Self {
        rule.0.name()
    }
}

impl PartialSchema for RuleName {
    fn schema() -> RefOr<Schema> {
        let description = "`freestyle`: five or more in a row wins. `standard`: exactly five wins. \
            `renju`: Black needs exactly five, and loses by an overline, a double four or a \
            double three. `caro`: exactly five wins, unless the opponent's stones shut both its \
            ends. `omok`: exactly five wins, and either side loses by a double three. \
            `caro_overline`: as `caro`, but six or more always win. Later releases may add more.";
        let schema = ObjectBuilder::new().schema_type(Type::String).description(Some(description));
        schema.enum_values(Some(RuleName::all())).examples([Rule::Renju.name()]).into()
    }
}

impl ToSchema for RuleName {
    fn name() -> std::borrow::Cow<'static, str> {
        "Rule".into()
    }
}

/// One of the two players.
#[derive(
    Clone, Copy, Deserialize, Serialize, ToSchema, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(try_from = "String", rename_all = "snake_case")]
#[schema(examples("white"))]
pub enum Side {
    Black,
    White,
}

read_by_name!(Side);
same_variants!(Color => Side: Black, White);
same_variants!(Side => Color: Black, White);

/// `vcf`: every attacking move makes a four. `vct`: it may also be a forced block, or threaten a win
/// by fours, as an open three does.
#[derive(
    Clone, Copy, Deserialize, Serialize, ToSchema, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(try_from = "String", rename_all = "snake_case")]
#[schema(as = WinKind, default = "vct", examples("vcf"))]
pub enum KindName {
    Vcf,
    Vct,
}

read_by_name!(KindName);
same_variants!(WinKind => KindName: Vcf, Vct);
same_variants!(KindName => WinKind: Vcf, Vct);

/// The format of a file to write.
#[derive(Clone, Copy, Deserialize, ToSchema, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[serde(try_from = "String", rename_all = "snake_case")]
#[schema(examples("sgf"))]
pub enum Export {
    Sgf,
}

read_by_name!(Export);

/// The choice that has this name, in any case and with any space around it.
pub fn one_of<T>(
    name: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, String> {
    let found = choices.clone().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, choice)| choice).ok_or_else(|| {
        let names = Vec::from_iter(choices.map(|(known, _)| known));
        format!("{:?} is not {}", excerpt(name), names.join(" or "))
    })
}
