//! How long a body may be: 1 MiB, but for a saved file, which has a limit of its own.

use std::borrow::Cow;

use serde::Deserialize;

use super::caps::{Caps, MAX_BODY_BYTES};
use super::error::ApiError;

#[derive(Deserialize)]
struct WithFile<'a> {
    #[serde(borrow)]
    position: File<'a>,
}

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    record_base64: &'a serde_json::value::RawValue,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

pub fn check(body: &[u8], caps: &Caps) -> Result<(), ApiError> {
    let fits = body.len() <= MAX_BODY_BYTES || fits_with_a_file(body, caps) == Some(true);
    fits.then_some(()).ok_or(caps.too_large())
}

fn fits_with_a_file(body: &[u8], caps: &Caps) -> Option<bool> {
    let body = str::from_utf8(body).ok()?.trim_start_matches('\u{feff}');
    let field = serde_json::from_str::<WithFile>(body).ok()?.position.record_base64.get();
    let Text(base64) = serde_json::from_str(field).ok()?;
    let digits = base64.bytes().filter(|&byte| byte != b'=' && !byte.is_ascii_whitespace()).count();
    Some(body.len() - field.len() <= MAX_BODY_BYTES && digits * 3 / 4 <= caps.file_bytes)
}
