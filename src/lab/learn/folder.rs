//! The loop's folder, which is all its state. `docs/lab.md` has its layout.
//!
//! A generation counts once it has its line in the log. Until then each of its files is either
//! whole, or goes on from where it was.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::lab::arena::elo::Pentanomial;
use crate::lab::journal::{Journal, Recipe};

const LOG: &str = "log";
const LOG_TITLE: &str = "wuzi-lab learn log, version 1";

/// What a generation leaves in its own folder.
#[derive(Clone, Copy)]
pub enum Part {
    /// The best weights' games against themselves.
    SelfPlay,
    /// Their short games from the leaves of searches in those.
    Branches,
    /// The weights that training gave.
    Candidate,
    /// The candidate's games against the best weights.
    Test,
    /// Its games against itself with no random moves, if it won.
    Calibration,
    /// The candidate with its calibration, if it won. Generation 0 has the weights that the loop began with.
    Promoted,
    /// Their games against the built-in weights.
    Gain,
}

/// A finished generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// In all its games.
    pub positions: usize,
    pub test: Pentanomial,
    /// Only promoted weights have one.
    pub gain: Option<Pentanomial>,
}

pub struct Folder {
    path: PathBuf,
    log: Journal,
    /// From generation 1.
    pub records: Vec<Record>,
}

impl Folder {
    /// Opens or creates it, and locks it against a second run.
    pub fn open(path: &Path) -> Result<Folder> {
        let (log, name) = (path.join(LOG), path.display());
        let mut entries = fs::create_dir_all(path)
            .and_then(|()| fs::read_dir(path))
            .with_context(|| format!("cannot use {name} as a folder"))?;
        ensure!(
            log.exists() || entries.next().is_none(),
            "{name} has other files: name a new folder"
        );
        let parse =
            |line: &str| Record::parse(line).context("it is not the record of a generation");
        let (log, records) = Journal::open_text(&log, LOG_TITLE, &Recipe::default(), parse)?;
        Ok(Folder { path: path.to_owned(), log, records })
    }

    /// The number of the generation under way.
    pub fn current(&self) -> usize {
        self.records.len() + 1
    }

    /// The last generation that was promoted.
    pub fn best_generation(&self) -> usize {
        self.records.iter().rposition(|record| record.gain.is_some()).map_or(0, |index| index + 1)
    }

    /// Where a copy of its weights is kept.
    pub fn best(&self) -> PathBuf {
        self.path.join("best")
    }

    pub fn part(&self, generation: usize, part: Part) -> PathBuf {
        self.generation(generation).join(match part {
            Part::SelfPlay => "self-play.games",
            Part::Branches => "branches.games",
            Part::Candidate => "candidate",
            Part::Test => "test.games",
            Part::Promoted => "promoted",
            Part::Calibration => "calibration.games",
            Part::Gain => "gain.games",
        })
    }

    pub fn begin_generation(&self) -> Result<()> {
        let path = self.generation(self.current());
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))
    }

    pub fn finish_generation(&mut self, record: Record) -> Result<()> {
        self.log.append_line(record)?;
        self.records.push(record);
        self.log.sync()
    }

    fn generation(&self, number: usize) -> PathBuf {
        self.path.join(format!("{number:04}"))
    }
}

impl Record {
    fn parse(line: &str) -> Option<Record> {
        let pairs = |field: &str, name| {
            let counts = field.strip_prefix(name)?.split(',').map(|count| count.parse().ok());
            Some(Pentanomial(counts.collect::<Option<Vec<_>>>()?.try_into().ok()?))
        };
        let (positions, test, gain) = match Vec::from_iter(line.split('\t'))[..] {
            [positions, test] => (positions, test, None),
            [positions, test, gain] => (positions, test, Some(pairs(gain, "gain=")?)),
            _ => return None,
        };
        let positions = positions.strip_prefix("positions=")?.parse().ok()?;
        Some(Record { positions, test: pairs(test, "test=")?, gain })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |pairs: Pentanomial| pairs.0.map(|count| count.to_string()).join(",");
        write!(f, "positions={}\ttest={}", self.positions, counts(self.test))?;
        self.gain.iter().try_for_each(|&gain| write!(f, "\tgain={}", counts(gain)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_read_back_from_its_line() {
        let line = "positions=70\ttest=1,2,3,4,5\tgain=0,0,9,1,0";
        let (test, gain) = (Pentanomial([1, 2, 3, 4, 5]), Some(Pentanomial([0, 0, 9, 1, 0])));
        let record = Record { positions: 70, test, gain };
        assert_eq!((Record::parse(line), &*record.to_string()), (Some(record), line));
        let kept = Record { gain: None, ..record };
        assert_eq!(Record::parse(&kept.to_string()), Some(kept));
        assert_eq!(Record::parse("positions=70\ttest=1,2,3,4"), None);
    }
}
