//! A line of `wuzi batch`: a body, or one wrapped with its `route`. Either may have an `id`.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::api::Route;
use crate::api::error::{ApiError, Fault};
use crate::api::reason::Reason;

const ID: &str = "id";
const ROUTE: &str = "route";
const BODY: &str = "body";

pub struct Line<'a> {
    bytes: &'a [u8],
    /// As they were written, so that the route sees a repeated field, and an `id` keeps every
    /// digit. None unless the line is a JSON object: the route then says what is wrong with it.
    fields: Vec<(String, &'a RawValue)>,
}

impl<'a> Line<'a> {
    pub fn read(bytes: &'a [u8]) -> Line<'a> {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let mut json = serde_json::Deserializer::from_slice(text);
        let fields = json.deserialize_map(Fields).ok().filter(|_| json.end().is_ok());
        Line { bytes, fields: fields.unwrap_or_default() }
    }

    /// Its route, which is this one unless it names another, and its body.
    pub fn request(
        &self,
        route: &'static Route,
    ) -> Result<(&'static Route, Cow<'a, [u8]>), ApiError> {
        self.field(ID)?;
        let Some(body) = self.field(BODY)? else { return Ok((route, self.without_id())) };
        let route = match self.field(ROUTE)?.map(RawValue::get) {
            Some(name) => Route::named(&serde_json::from_str(name).unwrap_or(name.to_owned()))?,
            None => route,
        };
        Ok((route, body.get().as_bytes().into()))
    }

    /// Puts its `id`, if it has one, first in a JSON object.
    pub fn with_id(&self, mut object: String) -> String {
        if let Ok(Some(id)) = self.field(ID) {
            object.insert_str(1, &format!("\"{ID}\":{id},"));
        }
        object
    }

    fn field(&self, name: &str) -> Result<Option<&'a RawValue>, ApiError> {
        let mut values = self.fields.iter().filter(|(key, _)| key == name).map(|&(_, value)| value);
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(ApiError::InvalidField(
                Fault::at(format!("/{name}"), format!("{name} is given twice"))
                    .because(Reason::RepeatedField { field: name.to_owned() }),
            )),
        }
    }

    fn without_id(&self) -> Cow<'a, [u8]> {
        if self.fields.iter().all(|(key, _)| key != ID) {
            return self.bytes.into();
        }
        let others = self.fields.iter().filter(|(key, _)| key != ID);
        let others = others.map(|(key, value)| format!("{}:{value}", serde_json::json!(key)));
        format!("{{{}}}", Vec::from_iter(others).join(",")).into_bytes().into()
    }
}

struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
