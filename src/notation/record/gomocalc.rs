//! A gomocalc link, like `https://www.gomocalc.com/#/h8i9`. It states no size and no rule.

use super::error::RecordError;
use super::game::{Choices, Record};
use super::plain::{Swaps, read_moves};
use super::text::{narrowed, url_decode};
use crate::game::Size;
use crate::notation::read_moves as read_names;

pub fn game_in(path: &str) -> Option<String> {
    let path = url_decode(path);
    let route = path.split_once('#')?.1.split(['?', '&']).next()?;
    let moves = narrowed(route.strip_prefix('/').unwrap_or(route).trim_end_matches('/'));
    // A site's other pages stand where the moves would, and `#h2` is a place in a page.
    let least = if route.starts_with('/') { 1 } else { 2 };
    let is_game = !moves.contains('/') && read_names(&moves, Size::MAX).nth(least - 1)?.is_ok();
    is_game.then(|| moves.into_owned())
}

pub fn read(moves: &str, choices: Choices) -> Result<Record, RecordError> {
    Ok(read_moves(moves, choices.size, Swaps::AtTheChoices)?.record)
}
