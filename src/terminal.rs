//! Standard output and error, which may be a terminal, full or closed.

use std::io::{self, ErrorKind, IsTerminal, Write};

/// Writes one line to standard error. If that fails, there is nobody left to tell.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", escaped(line, &[]));
}

/// Says whether anyone is still reading. A reader that has had enough, as `head` has, is no failure.
pub fn print(text: &str) -> Result<bool, String> {
    let mut output = io::stdout().lock();
    let shown = output.is_terminal().then(|| escaped(text, &['\n', '\t']));
    match output.write_all(shown.as_deref().unwrap_or(text).as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).map_err(|error| format!("cannot write: {error}")),
    }
}

/// A file's text must not be able to move the cursor, or start a line.
fn escaped(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let is_control =
            c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_control && !kept.contains(&c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}
