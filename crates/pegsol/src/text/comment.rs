//! Telling the comments in a board from its rows.
//!
//! `#` begins a comment, but people also draw walls with it, as in `##ooo##`. To drop such a row
//! would give another board without a word. So what could be a row is kept, and its `#` is then
//! refused as an unknown mark.

use super::parse::{SEPARATORS, is_mark};

/// The line without its comment, or `None` if it is only a comment or a Markdown fence.
pub(super) fn without_comment(line: &str) -> Option<&str> {
    if let Some(language) = line.trim().strip_prefix("```").map(|it| it.trim_matches('`')) {
        let is_name = has_words(language) && !language.contains(['/', '#']);
        return (!language.is_empty() && !is_name).then_some(line);
    }
    let Some(at) = line.find('#') else { return Some(line) };
    let (row, comment) = line.split_at(at);
    // A spreadsheet's cell can begin with `#` too, as in `1,#N/A` and `#N/A,1`.
    let is_cell = |cell: &str| cell.trim().trim_matches('"').parse().is_ok_and(is_mark);
    let among_cells = row.trim_end_matches('"').ends_with([',', ';'])
        || comment.split(SEPARATORS).skip(1).any(is_cell);
    let touches = row.ends_with(is_mark) || among_cells;
    let within_row = touches && !comment[1..].starts_with(char::is_whitespace);
    if within_row || !has_words(comment) || could_be_row(comment) {
        return Some(line);
    }
    Some(row).filter(|row| !row.trim().is_empty())
}

fn has_words(text: &str) -> bool {
    text.chars().any(|c| c.is_alphanumeric() && !is_mark(c))
}

fn belongs_in_row(c: char) -> bool {
    is_mark(c) || c.is_whitespace() || SEPARATORS.contains(&c) || c == '#' || c == '/'
}

/// Whether a text that begins with `#` could be holes behind a wall.
fn could_be_row(text: &str) -> bool {
    // Holes and then another `#`, as in `##ooo## the top row`.
    let head = text.split(|c| !belongs_in_row(c)).next().unwrap_or(text);
    if head.trim_start_matches(|c| !is_mark(c)).contains('#') {
        return true;
    }
    // Holes with one mark that is unknown here, as in `##oeo##` and `# # o e o # #`. A row is spaced
    // throughout or not at all, so `# foo` is none.
    let mut strangers = text.chars().filter(|&c| !belongs_in_row(c));
    let stranger = strangers.next();
    let words: Vec<_> = text.split_whitespace().collect();
    let evenly_spaced = words.len() == 1 || words.iter().all(|word| word.chars().count() == 1);
    evenly_spaced && text.contains(is_mark) && strangers.all(|c| Some(c) == stranger)
}
