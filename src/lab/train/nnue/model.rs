//! The weights of all rules in floating point: each rule's tables, one trunk, and each rule's heads.

use std::array::from_fn;

use anyhow::Result;

use super::vector::{ROUNDER, Row};
use crate::eval::Weights;
use crate::eval::linear::Tables;
use crate::eval::nnue::layout::{self, Unit, head, trunk};
use crate::eval::nnue::{CHANNELS, Network};
use crate::game::{Color, Rule};
use crate::lab::train::linear::factors::{self as tables, whole};
use crate::lab::weight_set::WeightSet;

const ROWS: usize = trunk::ROWS + Rule::ALL.len() * 2 * head::ROWS;

/// Weights, or the slopes by them.
#[derive(Clone)]
pub struct Model {
    /// In the order of [`tables::place`].
    pub tables: Vec<f32>,
    /// The trunk's, and then the heads'.
    pub rows: Vec<Row>,
    /// Whether the forward pass rounds as the engine does, which leaves the loss no smooth slope.
    pub is_rounded: bool,
}

impl Model {
    pub fn zeros() -> Model {
        Model {
            tables: vec![0.0; tables::WEIGHTS],
            rows: vec![[0.0; CHANNELS]; ROWS],
            is_rounded: false,
        }
    }

    pub fn of(weights: &WeightSet) -> Model {
        let mut model = Model { is_rounded: true, ..Model::zeros() };
        for &rule in Rule::ALL {
            model.insert_tables(rule, &weights[rule].tables);
            weights[rule].network.iter().for_each(|network| model.insert_network(rule, network));
        }
        model
    }

    pub fn insert_tables(&mut self, rule: Rule, tables: &Tables) {
        self.tables[tables::place(rule, 0)..][..Tables::LEN]
            .copy_from_slice(&tables::dequantize(tables));
    }

    /// Puts a network in as the trunk and as one rule's heads.
    pub fn insert_network(&mut self, rule: Rule, network: &Network) {
        for (row, weights) in network.rows().enumerate() {
            self.rows[place(rule, row)] =
                from_fn(|channel| f32::from(weights.0[channel]) / one(row));
        }
    }

    /// Rounds the network to weights that the engine can hold, so that training sees what it will.
    pub fn round(&mut self) {
        self.is_rounded = true;
        for (row, weights) in self.rows.iter_mut().enumerate() {
            let one = one(row);
            let most = if Unit::of(row) == Unit::Gate { f32::from(i16::MAX - 1) } else { f32::MAX };
            for weight in weights {
                *weight = ((*weight * one).clamp(-most, most) + ROUNDER - ROUNDER) / one;
            }
        }
    }

    /// One rule's weights as the engine holds them, from a rounded model.
    pub fn quantize(&self, rule: Rule) -> Result<Weights> {
        let row = |row| self.rows[place(rule, row)].map(|it| whole(it * one(row)));
        let numbers: Vec<i16> = (0..layout::ROWS).flat_map(row).collect::<Result<_>>()?;
        let network = Network::from_fn(|row, channel| numbers[row * CHANNELS + channel]);
        Ok(Weights {
            tables: tables::quantize(rule, &self.tables)?,
            network: Some(network),
            calibration: None,
        })
    }

    pub fn add(&mut self, other: &Model) {
        let add = |sums: &mut [f32], more: &[f32]| {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        };
        add(&mut self.tables, &other.tables);
        add(self.rows.as_flattened_mut(), other.rows.as_flattened());
    }
}

/// The first row of the head of one rule and side.
pub fn head_of(rule: Rule, to_move: Color) -> usize {
    place(rule, layout::head_of(to_move))
}

/// Where a row of one rule's network is.
fn place(rule: Rule, row: usize) -> usize {
    if row < trunk::ROWS { row } else { row + rule as usize * 2 * head::ROWS }
}

/// What the engine stores for a 1 in this row.
fn one(row: usize) -> f32 {
    (1 << Unit::of(row).bits()) as f32
}
