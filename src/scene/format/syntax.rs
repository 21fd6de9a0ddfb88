//! Says why text is not JSON. The parser says what it expected, and this adds what people often write instead.

use crate::{Error, ErrorKind, scene::path::Excerpt};

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

pub(super) fn explain(text: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let expectation = message.rsplit_once(" at line ").map_or(message.as_str(), |(start, _)| start);
    // The parser's column counts bytes, up to and including the one that it stopped at.
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let stop = (line_start + error.column()).saturating_sub(1);
    let stop = (0..=stop).rev().find(|&index| text.is_char_boundary(index)).unwrap_or(0);

    let known = if error.is_eof() { None } else { mistake(text, stop, expectation) };
    let (place, problem) = known.unwrap_or_else(|| (stop, expectation.into()));
    let line = 1 + text[..place].matches('\n').count();
    let column = 1 + line_before(text, place).chars().count();
    Error::of_kind(ErrorKind::Syntax, "scene", format_args!("not valid JSON: {problem} at line {line} column {column}"))
}

fn line_before(text: &str, place: usize) -> &str {
    text[..place].rsplit('\n').next().unwrap_or_default()
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || ",]}".contains(character)
}

/// A common mistake that stopped the parser at the byte `stop`, and where it is.
fn mistake(text: &str, stop: usize, expectation: &str) -> Option<(usize, String)> {
    let wrong_quote = |quote| format!("quotes must be straight and double (\"), got {quote}");
    // A string that a curly quote should have closed runs on to the end of the line, or to the next straight one.
    let before = line_before(text, stop);
    let last_string = before.strip_suffix('"').unwrap_or(before);
    let opening = last_string.rfind('"').filter(|_| before.ends_with('"') || text[stop..].starts_with(['\r', '\n']));
    if let Some(closing) = opening.and_then(|opening| Some(opening + last_string[opening..].find('”')?))
        && !last_string[..closing].contains('“')
    {
        return Some((stop - before.len() + closing, wrong_quote('”')));
    }

    let (rest, whole) = (&text[stop..], text.trim());
    let found = rest.chars().next()?;
    let is_address = !whole.contains(['{', '\n']) && (whole.ends_with(".json") || whole.contains("://"));
    let problem = if is_address {
        return Some((0, "expected the text of a file, got its name or address".into()));
    } else if whole.starts_with('<') {
        "expected an object, got HTML or XML".into()
    } else if rest.starts_with("//") || rest.starts_with("/*") {
        "comments are not allowed, got one".into()
    } else if found == '\'' || CURLY_QUOTES.contains(&found) {
        wrong_quote(found)
    } else if expectation == "key must be a string" && found.is_alphabetic() {
        "keys must be in double quotes, got a bare one".into()
    } else if !found.is_ascii() {
        // A no-break space or a typeset minus looks just like the right character.
        format!("{expectation}, got {found} (U+{:04X})", u32::from(found))
    } else if ["expected value", "invalid number"].contains(&expectation) && !ends_word(found) {
        // Such as NaN, Infinity, undefined or the fence of a block of Markdown.
        format!("{expectation}, got {}", Excerpt(rest.split(ends_word).next().unwrap_or_default()))
    } else {
        return None;
    };
    Some((stop, problem))
}
