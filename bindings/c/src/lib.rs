//! The functions of `include/wuzi.h`, which says what each does and what its pointers must be.

#![allow(unsafe_code)]
#![expect(missing_docs, clippy::missing_safety_doc, reason = "the header has both")]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::catch_unwind;
use std::ptr::null_mut;

use wuzi::unstable::api::{ApiError, Fault};
use wuzi::unstable::local::{Caller, Local};

const OK: c_int = 200;

type Progress = extern "C" fn(json: *const c_char, context: *mut c_void);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_create(
    options: *const c_char,
    problem: Option<&mut *mut c_char>,
) -> Option<Box<Local>> {
    // SAFETY: the caller passes a string or null.
    let options = unsafe { bytes(options) }.unwrap_or(b"{}");
    let engine = catch_unwind(|| Local::new(options)).unwrap_or(Err(ApiError::Internal));
    if let Some(problem) = problem {
        *problem = engine.as_ref().err().map_or(null_mut(), |it| c_string(it.to_json()).into_raw());
    }
    engine.ok().map(Box::new)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_call(
    engine: Option<&Local>,
    route: *const c_char,
    body: *const c_char,
    on_progress: Option<Progress>,
    context: *mut c_void,
    reply: Option<&mut *mut c_char>,
) -> c_int {
    // SAFETY: the caller passes strings or nulls.
    let [route, body] = [route, body].map(|text| unsafe { bytes(text) }.unwrap_or_default());
    let progress = on_progress.map(|take| move |json: &str| take(c_string(json).as_ptr(), context));
    let caller = Caller { goes_on: &|| true, progress: progress.as_ref().map(|it| it as _) };
    let answer = engine
        .ok_or_else(|| ApiError::InvalidField(Fault::at("/engine", "the engine is NULL")))
        .and_then(|engine| engine.call(&String::from_utf8_lossy(route), body, caller));
    let (status, json) = match answer {
        Ok(json) => (OK, json),
        Err(error) => (error.status().as_u16().into(), error.to_json()),
    };
    if let Some(reply) = reply {
        *reply = c_string(json).into_raw();
    }
    status
}

#[unsafe(no_mangle)]
pub extern "C" fn wuzi_cancel(engine: Option<&Local>) {
    engine.into_iter().for_each(Local::cancel);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_free(json: *mut c_char) {
    if !json.is_null() {
        // SAFETY: the caller gives back, once, what `into_raw` gave it.
        drop(unsafe { CString::from_raw(json) });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn wuzi_destroy(engine: Option<Box<Local>>) {
    drop(engine);
}

/// `text` is null, or ends with a zero byte and outlasts the result.
unsafe fn bytes<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: as above.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// JSON escapes every zero byte.
fn c_string(json: impl Into<Vec<u8>>) -> CString {
    CString::new(json).unwrap_or_default()
}
