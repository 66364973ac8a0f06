//! The networks of all rules in floating point: one trunk, and then each rule's two heads.

use std::array::from_fn;

use anyhow::Result;

use super::vector::Row;
use crate::eval::nnue::layout::{self, Unit, head, trunk};
use crate::eval::nnue::{CHANNELS, Network};
use crate::game::{Color, Rule};
use crate::lab::train::trainer::whole;

pub const ROWS: usize = trunk::ROWS + Rule::ALL.len() * 2 * head::ROWS;

/// The first row of the head of one rule and side.
pub fn head_of(rule: Rule, to_move: Color) -> usize {
    place(rule, layout::head_of(to_move))
}

/// Where a row of one rule's network is.
fn place(rule: Rule, row: usize) -> usize {
    if row < trunk::ROWS { row } else { row + rule as usize * 2 * head::ROWS }
}

/// Rounds each weight to one that the engine can hold, so that training sees what the engine will.
pub fn round(model: &mut [Row]) {
    // Adding this to a float leaves it no fraction. Unlike `round`, that goes on any processor's vectors.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    for (row, weights) in model.iter_mut().enumerate() {
        let one = one(row);
        let most = if Unit::of(row) == Unit::Gate { f32::from(i16::MAX - 1) } else { f32::MAX };
        for weight in weights {
            *weight = ((*weight * one).clamp(-most, most) + ROUNDER - ROUNDER) / one;
        }
    }
}

/// One rule's network as the engine holds it, from a rounded model.
pub fn quantize(model: &[Row], rule: Rule) -> Result<Network> {
    let rows = (0..layout::ROWS).map(|row| model[place(rule, row)].map(|it| whole(it * one(row))));
    let weights: Vec<i16> = rows.flatten().collect::<Result<_>>()?;
    Ok(Network::from_fn(|row, channel| weights[row * CHANNELS + channel]))
}

/// Puts a network in as the trunk and as one rule's heads.
pub fn insert(model: &mut [Row], rule: Rule, network: &Network) {
    for (row, weights) in network.rows().iter().enumerate() {
        model[place(rule, row)] = from_fn(|channel| f32::from(weights.0[channel]) / one(row));
    }
}

/// What the engine stores for a 1 in this row.
fn one(row: usize) -> f32 {
    (1 << Unit::of(row).bits()) as f32
}
