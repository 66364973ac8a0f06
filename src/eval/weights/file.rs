//! The file of a rule's weights. `docs/lab.md` has its layout.

use super::Weights;
use crate::eval::calibration::Calibration;
use crate::eval::linear::Tables;
use crate::eval::nnue::features::REACH;
use crate::eval::nnue::layout::{self, head, trunk};
use crate::eval::nnue::{CHANNELS, Network, Row};
use crate::eval::threats::THREAT_BITS;
use crate::game::Color;

const MAGIC: &[u8] = b"WUZIWGTS";
const VERSION: u8 = 5;
/// This version's calibration lacks its last term.
const VERSION_WITHOUT_BEND: u8 = 4;
/// This version has no calibration.
const VERSION_WITHOUT_CALIBRATION: u8 = 3;
/// This version's network has no lines, no regions and one hidden layer.
const VERSION_OF_POINTS: u8 = 2;
/// This version has the tables alone.
const VERSION_WITHOUT_NETWORK: u8 = 1;

/// The network's channels, its windows' reach, and the rows of its trunk and of each head.
type Shape = [i16; 4];
const SHAPE: Shape = [CHANNELS as i16, REACH as i16, trunk::ROWS as i16, head::ROWS as i16];
/// This network has no threat points, ...
const SHAPE_OF_POOLS: Shape = [32, 4, 7_897, 293];
/// ... this one has no output but the value, ...
const SHAPE_OF_VALUE: Shape = [32, 4, 7_897, 276];
/// ... and this one pools no maxima either.
const SHAPE_OF_SUMS: Shape = [32, 4, 7_897, 210];
const POOLS_OF_SUMS: usize = 3;

/// The bytes of a whole file: the header with the tables, the trunk, the heads, and the calibration.
pub const PART_LENGTHS: [usize; 4] = [
    MAGIC.len() + size_of_val(&VERSION) + size_of::<Shape>() + size_of::<[i16; Tables::LEN]>(),
    size_of::<[Row; trunk::ROWS]>(),
    size_of::<[Row; 2 * head::ROWS]>(),
    size_of::<Calibration>(),
];

/// Why some bytes are not weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as weights do.
    #[error("it is not a file of wuzi's weights")]
    Foreign,
    /// They are of another format.
    #[error("it has format {0}, and this program reads up to {VERSION}")]
    Version(u8),
    /// They are of another network.
    #[error("its channels, reach, trunk and head are {0:?}, and this program's are {SHAPE:?}")]
    Shape(Shape),
    /// There are too few or too many.
    #[error("it is cut off, or has bytes past its end")]
    Length,
}

impl Weights {
    /// Reads what [`Weights::to_bytes`] wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let body = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let (&version, body) = body.split_first().ok_or(WeightsError::Length)?;
        let (words, odd_byte) = body.as_chunks();
        let mut numbers = &Vec::from_iter(words.iter().map(|&word| i16::from_le_bytes(word)))[..];
        let rows = match version {
            VERSION_WITHOUT_NETWORK => Vec::new(),
            VERSION_OF_POINTS => rows_of_version_2(),
            VERSION_WITHOUT_CALIBRATION | VERSION_WITHOUT_BEND | VERSION => {
                match numbers.split_off(..SHAPE.len()).and_then(<[i16]>::first_chunk) {
                    Some(&SHAPE) => Vec::from_iter(0..layout::ROWS),
                    Some(&SHAPE_OF_POOLS) => rows_without_threat_points(head::TRUNK_POOLS, true),
                    Some(&SHAPE_OF_VALUE) => rows_without_threat_points(head::TRUNK_POOLS, false),
                    Some(&SHAPE_OF_SUMS) => rows_without_threat_points(POOLS_OF_SUMS, false),
                    Some(&other) => return Err(WeightsError::Shape(other)),
                    None => return Err(WeightsError::Length),
                }
            }
            _ => return Err(WeightsError::Version(version)),
        };
        let ending = match version {
            VERSION => Calibration::LEN,
            VERSION_WITHOUT_BEND => Calibration::LEN - Calibration::FEATURES,
            _ => 0,
        };
        if numbers.len() != Tables::LEN + rows.len() * CHANNELS + ending || !odd_byte.is_empty() {
            return Err(WeightsError::Length);
        }
        let (numbers, ending) = numbers.split_at(numbers.len() - ending);
        let calibration = (!ending.is_empty()).then(|| {
            let term = |it| ending.as_chunks().0.get(it).copied().unwrap_or(Calibration::NO_BEND);
            Calibration(std::array::from_fn(term))
        });
        let (tables, stored) = numbers.split_at(Tables::LEN);
        let network = (!rows.is_empty()).then(|| {
            // A layer of zeros adds nothing, so an older network gives the numbers that it gave.
            let mut all = vec![[0; CHANNELS]; layout::ROWS];
            rows.iter().zip(stored.as_chunks().0).for_each(|(&row, &stored)| all[row] = stored);
            Network::from_fn(|row, channel| all[row][channel])
        });
        Ok(Weights {
            tables: Tables::from_fn(|slot| tables[usize::from(slot)]),
            network,
            calibration,
        })
    }

    /// A magic word, a version byte, the network's shape, all weights and the calibration, little-endian.
    /// Weights that lack a part are written in the version that lacks it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = Vec::from_iter(self.network.iter().flat_map(Network::rows).copied());
        let (version, shape, ending): (_, &[i16], &[i16]) = match (&self.network, &self.calibration)
        {
            (Some(_), Some(calibration)) => (VERSION, &SHAPE, calibration.0.as_flattened()),
            (Some(_), None) => (VERSION_WITHOUT_CALIBRATION, &SHAPE, &[]),
            (None, _) => (VERSION_WITHOUT_NETWORK, &[], &[]),
        };
        let numbers = [shape, &self.tables.0[..], bytemuck::cast_slice(&rows), ending].concat();
        let body = numbers.into_iter().flat_map(i16::to_le_bytes);
        MAGIC.iter().copied().chain([version]).chain(body).collect()
    }
}

/// Where each row of version 2 belongs today.
fn rows_of_version_2() -> Vec<usize> {
    let in_a_head = (head::HIDDEN..head::HIDDEN + CHANNELS)
        .chain(head::QUERY..head::QUERY + CHANNELS)
        .chain([head::OUTPUT, head::OUTPUT + head::POOLS, head::QUERY_BIASES, head::HIDDEN_BIAS])
        .chain(head::THREAT_BIASES..head::THREAT_BIASES + THREAT_BITS);
    (0..=trunk::POINT_BIAS).chain(in_both_heads(in_a_head)).collect()
}

/// Where each row belongs today, of a network with no threat points, and with this many pools.
/// It gives the value alone, with no bias, or else has all the outputs.
fn rows_without_threat_points(pools: usize, has_uncertainty: bool) -> Vec<usize> {
    let (outputs, biases) = if has_uncertainty { (head::OUTPUTS, 1) } else { (1, 0) };
    let inputs = (0..pools).chain(head::POOLS..head::POOLS + head::HIDDEN_LAYERS + biases);
    let of_output = move |output| {
        inputs.clone().map(move |input| head::OUTPUT + output * head::OUTPUT_INPUTS + input)
    };
    let in_a_head = (0..head::HIDDEN + pools * CHANNELS)
        .chain(head::SECOND..head::THREAT)
        .chain((0..outputs).flat_map(of_output))
        .chain(head::QUERY_BIASES..head::POINT_BIASES);
    (0..trunk::THREAT_GATES).chain(in_both_heads(in_a_head)).collect()
}

fn in_both_heads(rows: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = usize> {
    let heads = Color::BOTH.map(layout::head_of).into_iter();
    heads.flat_map(move |first| rows.clone().map(move |row| first + row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_read_back_and_other_bytes_refused() {
        let tables = Tables::from_fn(|slot| slot.wrapping_mul(12_345) as i16);
        let network = Network::from_fn(|row, channel| (row * 77 + channel) as i16);
        let mut weights = Weights { tables, network: Some(network), calibration: None };
        assert_eq!(Weights::from_bytes(&weights.to_bytes()).as_ref(), Ok(&weights));
        weights.calibration = Some(Calibration([1, -2, 3, 4, 5].map(|it| [it; _])));
        let mut bytes = weights.to_bytes();
        assert_eq!(Weights::from_bytes(&bytes), Ok(weights));
        for length in [8, 9, 12, 1000, bytes.len() - 1] {
            assert_eq!(Weights::from_bytes(&bytes[..length]), Err(WeightsError::Length));
        }
        assert_eq!(Weights::from_bytes(&[&bytes[..], &[0]].concat()), Err(WeightsError::Length));
        assert_eq!(Weights::from_bytes(b"h8 i9"), Err(WeightsError::Foreign));
        bytes[MAGIC.len() + 1] = 64;
        assert!(matches!(Weights::from_bytes(&bytes), Err(WeightsError::Shape([64, ..]))));
        bytes[MAGIC.len()] = 9;
        assert_eq!(Weights::from_bytes(&bytes), Err(WeightsError::Version(9)));
    }

    #[test]
    fn a_file_of_version_1_is_tables_with_no_network() {
        let body = (0..=u16::MAX).flat_map(u16::to_le_bytes);
        let bytes = Vec::from_iter(b"WUZIWGTS\x01".iter().copied().chain(body));
        let tables = Tables::from_fn(|slot| slot as i16);
        let weights = Weights { tables, network: None, calibration: None };
        assert_eq!(weights.to_bytes(), bytes);
        assert_eq!(Weights::from_bytes(&bytes), Ok(weights));
    }
}
