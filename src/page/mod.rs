//! The board page, whose files are in the binary.

use include_dir::{Dir, include_dir};

pub const INDEX: &str = "index.html";

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page/files");

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml; charset=utf-8"),
];

/// The media type and the bytes of the file with this name, if a browser has a use for it.
pub fn file(name: &str) -> Option<(&'static str, &'static [u8])> {
    let (_, media_type) = MEDIA_TYPES.into_iter().find(|(ending, _)| name.ends_with(ending))?;
    Some((media_type, FILES.get_file(name)?.contents()))
}
