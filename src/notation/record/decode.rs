//! From a file's bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::warning::Warning;

/// The detector is shown so much, which takes it a few milliseconds.
const SAMPLE_BYTES: usize = 64 << 10;
/// No encoding's label is longer, with the spaces round it.
const MOST_LABEL_BYTES: usize = 40;

/// Turns a file's texts into Unicode, and keeps track of what was assumed.
pub struct Decoder {
    encoding: &'static Encoding,
    warning: Option<Warning>,
}

impl Decoder {
    /// For the `known` encoding if there is one. Otherwise for UTF-8 if all the texts are that, and
    /// else for the encoding that a browser would guess.
    pub fn new<'a>(
        known: Option<&'static Encoding>,
        texts: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Decoder {
        let is_utf_8 = || texts.clone().all(|text| str::from_utf8(text).is_ok());
        if let Some(encoding) = known.or_else(|| is_utf_8().then_some(UTF_8)) {
            return Decoder { encoding, warning: None };
        }
        // Only words that are not ASCII tell anything, and they may come late.
        let words = texts.flat_map(|text| text.split(|&byte| byte <= b' ' || byte == b';'));
        let words = words.filter(|word| !word.is_ascii()).flat_map(|word| [word, b" "]);
        let sample = Vec::from_iter(words.flatten().copied().take(SAMPLE_BYTES));
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, sample.len() < SAMPLE_BYTES);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        Decoder { encoding, warning: Some(Warning::EncodingGuessed { encoding: encoding.name() }) }
    }

    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, has_errors) = self.encoding.decode_with_bom_removal(bytes);
        if has_errors {
            self.warning
                .get_or_insert(Warning::EncodingMismatch { encoding: self.encoding.name() });
        }
        text
    }

    pub fn warning(self) -> Option<Warning> {
        self.warning
    }
}

/// The encoding that a file states: in SGF's `CA`, or in an XML declaration.
pub fn stated_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let stated = |(at, byte): (usize, &u8)| {
        let label = match byte {
            b'(' | b';' | b']' => after_word(after_word(&bytes[at + 1..], b"CA")?, b"[")?,
            b'<' => {
                let declaration = after_word(&bytes[at + 1..], b"?xml")?;
                let mut starts = 0..declaration.len().min(MOST_LABEL_BYTES);
                let value = starts.find_map(|at| after_word(&declaration[at..], b"encoding"))?;
                after_word(value, b"=")?.trim_ascii_start().get(1..)?
            }
            _ => return None,
        };
        let end = label.iter().take(MOST_LABEL_BYTES).position(|byte| b"]\"'".contains(byte))?;
        Encoding::for_label_no_replacement(&label[..end])
    };
    // A statement that can be read as ASCII is not in UTF-16, whatever it says.
    bytes.iter().enumerate().find_map(stated).map(Encoding::output_encoding)
}

/// What follows a word, in either case and after any white space.
fn after_word<'a>(bytes: &'a [u8], word: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = bytes.trim_ascii_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
