//! The files of all rules in one, with one copy of what they share.
//!
//! Each file is cut into its tables, its trunk, its heads and its calibration. A part is stored as the number of the
//! first rule that has the same, and only for that rule do its bytes follow.

use super::file::PART_LENGTHS;
use crate::game::Rule;

/// Takes the files in the order of [`Rule::ALL`]. Each must be whole, with a network and a calibration.
pub fn pack(files: &[Vec<u8>]) -> Vec<u8> {
    let mut packed = Vec::new();
    for (number, file) in files.iter().enumerate() {
        let mut start = 0;
        for length in PART_LENGTHS {
            let part = start..start + length;
            let is_same = |other: &Vec<u8>| other[part.clone()] == file[part.clone()];
            let owner = files.iter().position(is_same).unwrap_or(number);
            packed.push(owner as u8);
            if owner == number {
                packed.extend(&file[part]);
            }
            start += length;
        }
    }
    packed
}

/// One rule's file. It panics on bytes that [`pack`] did not give.
pub fn unpack(mut packed: &[u8], rule: Rule) -> Vec<u8> {
    let mut files: Vec<[&[u8]; PART_LENGTHS.len()]> = Vec::new();
    for number in 0..=rule as usize {
        let parts = std::array::from_fn(|part| {
            let owner = usize::from(packed[0]);
            let (own, rest) =
                packed[1..].split_at(if owner == number { PART_LENGTHS[part] } else { 0 });
            packed = rest;
            files.get(owner).map_or(own, |file| file[part])
        });
        files.push(parts);
    }
    files[rule as usize].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_comes_back_and_an_equal_part_is_stored_once() {
        let [tables, trunk, heads, calibration] = PART_LENGTHS;
        let heads = heads + calibration;
        let file = |rule: u8| [vec![rule % 2; tables], vec![9; trunk], vec![rule; heads]].concat();
        let files = Vec::from_iter((0..Rule::ALL.len() as u8).map(file));
        let packed = pack(&files);
        assert_eq!(packed.len(), 2 * tables + trunk + files.len() * (heads + PART_LENGTHS.len()));
        assert!(Rule::ALL.iter().map(|&rule| unpack(&packed, rule)).eq(files));
    }
}
