//! Files that a run appends to as it goes, and picks up again after a kill.

use std::fmt::{self, Display};
use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::flags::Variant;

/// The parameters that decide what a run produces, as one line of tab-separated `name=value`.
/// A journal only goes on under the recipe that began it.
#[derive(Default)]
pub struct Recipe(String);

impl Recipe {
    pub fn new(variant: Variant) -> Recipe {
        Recipe::default().with("rule", variant.rule).with("size", variant.size)
    }

    pub fn with(self, name: &str, value: impl Display) -> Recipe {
        let value = value.to_string().replace(char::is_control, " ");
        let separator = if self.0.is_empty() { "" } else { "\t" };
        Recipe(format!("{}{separator}{name}={value}", self.0))
    }

    /// A flag that is off leaves no trace, so a run from before the flag goes on.
    pub fn with_flag(self, name: &str, is_on: bool) -> Recipe {
        if is_on { self.with(name, "on") } else { self }
    }

    pub fn check(&self, stored: &str) -> Result<()> {
        let [stored, own] = &[stored, &self.0].map(renamed);
        let mut parameters = stored.split('\t').zip(own.split('\t'));
        let (then, now) = parameters.find(|(then, now)| then != now).unwrap_or((stored, own));
        ensure!(then == now, OtherRecipe { then: then.to_owned(), now: now.to_owned() });
        Ok(())
    }
}

/// The first parameter in which a file's recipe differs from the run's.
#[derive(Debug, thiserror::Error)]
#[error("it was begun with {then}, not {now}: repeat the first command, or name another file")]
pub struct OtherRecipe {
    then: String,
    now: String,
}

/// Migrates a stored recipe that calls techniques or margins by their earlier names.
fn renamed(stored: &str) -> String {
    const OLD_AND_NEW: &str = "\
        null_windows:pvs deferral:abdada fours:quiescence reductions:lmr \
        static_cutoff:reverse_futility move_count:late_move_pruning early_fours:inner_vcf \
        unknown_reduction:iir correction:correction_history cutoff_base:futility_base \
        cutoff_per_ply:futility_per_ply cutoff_threatened:futility_threatened \
        moves_base:lmp_base moves_per_ply:lmp_per_ply overtime:leaf_extension \
        reduction_unknown:iir_reduction deferral_depth:abdada_depth";
    let rename = |word: &str| {
        let mut names = OLD_AND_NEW.split(' ').filter_map(|pair| pair.split_once(':'));
        let (name, is_set) = (word.trim_end_matches('='), word.ends_with('='));
        let found = names.find(|(old, _)| is_set && old.eq_ignore_ascii_case(name));
        found.map_or(word.to_owned(), |(_, new)| format!("{new}="))
    };
    stored.split_inclusive(['\t', ' ', ':', ',', '=']).map(rename).collect()
}

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A header and then records, locked against a second run.
pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or creates the file. If an earlier run left something, `recover` reads it, and says
    /// how many bytes are whole records: the rest was torn by a kill, and is dropped.
    pub fn open<T: Default>(
        path: &Path,
        header: &[u8],
        recover: impl FnOnce(&[u8]) -> Result<(T, usize)>,
    ) -> Result<(Journal, T)> {
        let open = || {
            let mut options = File::options();
            let mut file = options.read(true).write(true).create(true).open(path)?;
            ensure!(file.metadata()?.is_file(), "it is not a plain file");
            // Some file systems have no locks, which is no reason to refuse them.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing to it");
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let is_new = header.starts_with(&bytes);
            let (records, whole) = if is_new { (T::default(), 0) } else { recover(&bytes)? };
            file.set_len(whole as u64)?;
            file.seek(SeekFrom::End(0))?;
            if is_new {
                file.write_all(header)?;
            }
            Ok((Journal { file, path: path.to_owned() }, records))
        };
        open().with_context(|| format!("cannot write to {}", path.display()))
    }

    /// Opens a text journal, whose first line has `title` and the recipe, with a record a line.
    pub fn open_text<T>(
        path: &Path,
        title: &str,
        recipe: &Recipe,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<(Journal, Vec<T>)> {
        let lead = format!("# {title}\t");
        Journal::open(path, format!("{lead}{recipe}\n").as_bytes(), |bytes| {
            let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let text = String::from_utf8_lossy(&bytes[..whole]);
            let mut lines = text.trim_start_matches('\u{feff}').lines();
            let stored = lines.next().and_then(|line| line.strip_prefix(&lead));
            recipe.check(stored.with_context(|| format!("it exists, and is no {title}"))?)?;
            let records = lines
                .zip(2..)
                .filter(|(line, _)| !line.trim().is_empty())
                .map(|(line, number)| parse(line).with_context(|| format!("line {number}")));
            Ok((records.collect::<Result<_>>()?, whole))
        })
    }

    /// Unbuffered, so that a kill loses nothing that was appended.
    pub fn append(&mut self, record: &[u8]) -> Result<()> {
        let written = self.file.write_all(record);
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }

    pub fn append_line(&mut self, record: impl Display) -> Result<()> {
        self.append(format!("{record}\n").as_bytes())
    }

    /// Waits until what was appended would outlast a power cut too.
    pub fn sync(&self) -> Result<()> {
        self.file.sync_all().with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// Writes a file in one step, so that a kill or a power cut leaves either the old one or the new one whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write to {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_with_an_earlier_name_of_a_margin_goes_on_under_today_s() {
        let recipe = |spec| Recipe::new(Variant::default()).with("a", spec);
        let goes_on = |then| recipe("self:lmr=0 (10 ms)").check(&recipe(then).0).is_ok();
        let stored =
            ["self:reductions=0 (10 ms)", "self:fours=0 (10 ms)", "self:reductions=1 (10 ms)"];
        assert_eq!(stored.map(goes_on), [true, false, false]);
    }

    #[test]
    fn a_second_run_on_the_same_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let (path, recipe) = (folder.path().join("log"), Recipe::new(Variant::default()));
        let open = || Journal::open_text(&path, "log", &recipe, |_| Ok(()));
        let _first = open().unwrap();
        assert!(format!("{:#}", open().err().unwrap()).contains("another run"));
    }
}
