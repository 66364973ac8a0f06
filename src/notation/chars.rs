//! The characters that people type, and how many of them an error quotes.

/// The most characters of a caller's text that an error repeats.
pub const EXCERPT_CHARS: usize = 40;

/// As much of a text as an error needs to quote.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A text up to the first `end` that no backslash escapes, and what follows that.
pub fn split_unescaped(text: &str, end: u8) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let at = text.bytes().position(|byte| {
        let is_end = byte == end && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((&text[..at], &text[at + 1..]))
}

/// The ASCII twin of a full-width character, as Chinese and Japanese keyboards type them.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '、' => ',',
        '。' => '.',
        // A byte-order mark and a zero-width space, which come along with pasted text.
        '\u{feff}' | '\u{200b}' => ' ',
        _ => c,
    }
}
