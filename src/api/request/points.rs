//! The ways to write a point, and a list of points.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::error::Fault;
use crate::api::json::{Container, Form, TextOr, Whole};
use crate::api::reason::Reason;
use crate::game::{Move, Point, PointError, PointSet, Size};
use crate::notation::{MovesError, parse_move, parse_point, read_moves, read_points};

/// Several points, as an array of names. The server also takes the names in one string, and
/// `Coordinates` in place of a name.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, from = "TextOr<Vec<PointInput>>")]
#[schema(examples(json!(["h8", "i9", "h10"])))]
pub enum Points {
    /// Names, with or without separators and move numbers: `h8i9`, `H8, I9` or `1. h8 i9 2. j10`.
    Text(String),
    /// One point after another.
    List(Vec<PointInput>),
}

/// A point, by its name or its coordinates.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, from = "TextOr<Coordinates>")]
#[schema(examples("h8", json!({"x": 7, "y": 7})))]
pub enum PointInput {
    /// A column letter, from a at the left, and a row, from 1 at the bottom. In either case.
    Name(String),
    /// Counted from 0 at the top left.
    Coordinates(Coordinates),
}

/// A point counted from 0 at the top left, like `board[y][x]`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"x": 7, "y": 7})))]
pub struct Coordinates {
    /// The column, from 0 at the left.
    #[schema(value_type = u32, maximum = 21, examples(7))]
    x: Whole,
    /// The row, from 0 at the top.
    #[schema(value_type = u32, maximum = 21, examples(7))]
    y: Whole,
    /// The same point's name, so that a point from a reply can be sent back as it is.
    #[schema(examples("h8"))]
    point: Option<String>,
}

/// Why an item is no point.
struct BadPoint {
    detail: String,
    reason: Reason,
}

impl BadPoint {
    fn at(self, pointer: &str) -> Fault {
        Fault::at(pointer, self.detail).because(self.reason)
    }
}

impl From<PointError> for BadPoint {
    fn from(error: PointError) -> BadPoint {
        BadPoint { detail: error.to_string(), reason: (&error).into() }
    }
}

/// The moves of an optional field, each read when it is asked for. `pointer` is the field's own.
pub fn moves(
    points: &Option<Points>,
    size: Size,
    pointer: &str,
) -> impl Iterator<Item = Result<Move, Fault>> {
    read_as(points, pointer, move |text| read_moves(text, size), move |item| item.as_move(size))
}

/// The same for a field that has no passes.
fn read(
    points: &Option<Points>,
    size: Size,
    pointer: &str,
) -> impl Iterator<Item = Result<Point, Fault>> {
    read_as(points, pointer, move |text| read_points(text, size), move |item| item.resolve(size))
}

fn read_as<'a, T, Named: Iterator<Item = Result<T, MovesError>>>(
    points: &'a Option<Points>,
    pointer: &str,
    read_text: impl FnOnce(&'a str) -> Named,
    read_item: impl Fn(&PointInput) -> Result<T, BadPoint>,
) -> impl Iterator<Item = Result<T, Fault>> {
    let (text, list) = match points {
        None => ("", &[][..]),
        Some(Points::Text(text)) => (text.as_str(), &[][..]),
        Some(Points::List(list)) => ("", list.as_slice()),
    };
    let named = read_text(text).map(move |it| it.map_err(|e| BadPoint::from(e.cause).at(pointer)));
    named.chain(list.iter().enumerate().map(move |(index, item)| {
        read_item(item).map_err(|it| it.at(&format!("{pointer}/{index}")))
    }))
}

/// All the points of an optional field.
pub fn resolve(points: &Option<Points>, size: Size, pointer: &str) -> Result<Vec<Point>, Fault> {
    read(points, size, pointer).collect()
}

/// One colour's setup stones, up to the first that is listed twice.
pub fn stones(points: &Option<Points>, size: Size, pointer: &str) -> Result<Vec<Point>, Fault> {
    let (mut stones, mut seen) = (Vec::new(), PointSet::EMPTY);
    for point in read(points, size, pointer) {
        let point = point?;
        stones.push(point);
        if seen.contains(point) {
            break;
        }
        seen.insert(point);
    }
    Ok(stones)
}

/// The pointer to one point of a field, or to the field if it is a string.
pub fn pointer_to(points: &Option<Points>, index: usize, pointer: &str) -> String {
    match points {
        Some(Points::List(_)) => format!("{pointer}/{index}"),
        Some(Points::Text(_)) | None => pointer.to_owned(),
    }
}

impl PointInput {
    fn as_move(&self, size: Size) -> Result<Move, BadPoint> {
        match self {
            PointInput::Name(name) => parse_move(name, size).map_err(BadPoint::from),
            PointInput::Coordinates(coordinates) => coordinates.resolve(size).map(Move::Stone),
        }
    }

    fn resolve(&self, size: Size) -> Result<Point, BadPoint> {
        match self {
            PointInput::Name(name) => parse_point(name, size).map_err(BadPoint::from),
            PointInput::Coordinates(coordinates) => coordinates.resolve(size),
        }
    }
}

impl Coordinates {
    fn resolve(&self, size: Size) -> Result<Point, BadPoint> {
        let (point, x, y) = (Point::new(self.x.to_usize(), self.y.to_usize()), self.x.0, self.y.0);
        let Some(point) = point.filter(|&point| size.contains(point)) else {
            let detail =
                format!("x {x}, y {y} is off the {size}×{size} board, which counts from 0");
            return Err(BadPoint { detail, reason: Reason::off_board(x, y, size) });
        };
        let named = self.point.as_ref().map(|name| parse_point(name, size)).transpose();
        match named? {
            Some(named) if named != point => {
                let detail =
                    format!("x {x}, y {y} is {}, not {}", point.name(size), named.name(size));
                Err(BadPoint { detail, reason: Reason::NotAPoint { text: named.name(size) } })
            }
            _ => Ok(point),
        }
    }
}

impl Form for Vec<PointInput> {
    const CONTAINER: Container = Container::Array;
    const EXPECTED: &str = r#"an array of points, or a string like "h8 i9""#;
}

impl From<TextOr<Vec<PointInput>>> for Points {
    fn from(form: TextOr<Vec<PointInput>>) -> Points {
        match form {
            TextOr::Text(text) => Points::Text(text),
            TextOr::Parts(list) => Points::List(list),
        }
    }
}

impl Form for Coordinates {
    const CONTAINER: Container = Container::Object;
    const EXPECTED: &str = r#"a point, like "h8" or {"x": 7, "y": 7}"#;
}

impl From<TextOr<Coordinates>> for PointInput {
    fn from(form: TextOr<Coordinates>) -> PointInput {
        match form {
            TextOr::Text(name) => PointInput::Name(name),
            TextOr::Parts(coordinates) => PointInput::Coordinates(coordinates),
        }
    }
}
