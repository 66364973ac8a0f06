//! The file of self-play games. `docs/lab.md` has its layout.
//!
//! It holds moves and scores and no features, so the data outlives any change of the evaluation.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Color, Point, PointSet, Position, Rule, Size};
use crate::lab::flags::Variant;
use crate::lab::journal::{Journal, Recipe};
use crate::score::Score;

const MAGIC: &[u8] = b"WUZIGAME";
const VERSION: u8 = 2;
/// This version has one rule and size, in its header, and no handicaps.
const VERSION_OF_ONE_VARIANT: u8 = 1;
/// Set in the x of a random move.
const RANDOM: u8 = 0x80;
/// Set in the x of a white handicap stone.
const WHITE: u8 = 0x80;
/// A rule or a result is stored as its place in one of these, so they may only grow at the end.
const RULES: [Rule; 6] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::Omok, Rule::CaroOverline];
const WINNERS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];

/// One game. Black plays first, and the colours alternate through `opening` and then `moves`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The rule that it was played under.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// The stones that were there before the first move.
    pub handicap: Vec<(Point, Color)>,
    /// The moves that were given, not searched.
    pub opening: Vec<Point>,
    /// Each searched move with the mover's score. They may stop short of the five.
    pub moves: Vec<(Point, Score)>,
    /// The moves that were played at random, not as the search chose. Their scores are still
    /// those of the best move.
    pub random_moves: PointSet,
    /// `None` for a draw.
    pub winner: Option<Color>,
}

/// Every game of a file. One that is cut off, damaged or of another kind is an error.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Game>> {
    let path = path.as_ref();
    let read = || {
        let bytes = fs::read(path)?;
        let Contents { games, whole, .. } = decode(&bytes)?;
        ensure!(
            whole == bytes.len(),
            "it is cut off after {} games; the command that began it will mend it",
            games.len()
        );
        Ok(games)
    };
    read().with_context(|| format!("cannot read games from {}", path.display()))
}

/// The searched moves of these games.
pub(crate) fn positions<'a>(games: impl IntoIterator<Item = &'a Game>) -> usize {
    games.into_iter().map(|game| game.moves.len()).sum()
}

/// A file to append games to.
pub(crate) struct Writer {
    journal: Journal,
    /// A file goes on in the version that it was begun in.
    version: u8,
}

/// Opens a file to append to, with the games that it already has.
pub(crate) fn resume(path: &Path, recipe: &Recipe) -> Result<(Writer, Vec<Game>)> {
    let mut version = VERSION;
    let (journal, games) = Journal::open(path, &header(recipe), |bytes| {
        let contents = decode(bytes)?;
        recipe.check(&contents.recipe)?;
        version = contents.version;
        Ok((contents.games, contents.whole))
    })?;
    Ok((Writer { journal, version }, games))
}

impl Writer {
    pub fn append(&mut self, game: &Game) -> Result<()> {
        self.journal.append(&game.encode(self.version))
    }

    pub fn finish(self) -> Result<()> {
        self.journal.sync()
    }
}

fn header(recipe: &Recipe) -> Vec<u8> {
    [MAGIC, &[VERSION], &frame(recipe.to_string().as_bytes())].concat()
}

impl Game {
    /// A draw with no searched move. Black must have played the position's first move.
    pub(crate) fn starting_at(position: &Position) -> Game {
        let opening = position.moves().to_vec();
        Game {
            rule: position.rule(),
            size: position.size(),
            handicap: position.stones().filter(|(point, _)| !opening.contains(point)).collect(),
            opening,
            moves: Vec::new(),
            random_moves: PointSet::EMPTY,
            winner: None,
        }
    }

    /// The result for one side, from 0 to 1.
    pub(crate) fn result(&self, color: Color) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == color))
    }

    fn encode(&self, version: u8) -> Vec<u8> {
        let (mut body, coordinates) =
            (Vec::new(), |point: Point| [point.x() as u8, point.y() as u8]);
        if version != VERSION_OF_ONE_VARIANT {
            body.extend([
                code(&RULES, self.rule),
                self.size.get() as u8,
                self.handicap.len() as u8,
            ]);
            for &(point, color) in &self.handicap {
                let [x, y] = coordinates(point);
                body.extend([if color == Color::White { x | WHITE } else { x }, y]);
            }
        }
        body.push(code(&WINNERS, self.winner));
        body.extend((self.opening.len() as u16).to_le_bytes());
        body.extend(self.opening.iter().copied().flat_map(coordinates));
        for &(point, score) in &self.moves {
            let [x, y] = coordinates(point);
            body.extend([if self.random_moves.contains(point) { x | RANDOM } else { x }, y]);
            body.extend((score.value() as i16).to_le_bytes());
        }
        frame(&body)
    }

    /// `of_the_file` is the variant, if the header has it.
    fn decode(mut body: &[u8], of_the_file: Option<Variant>) -> Option<Game> {
        let (Variant { rule, size }, handicap) = match of_the_file {
            Some(variant) => (variant, &[][..]),
            None => {
                let (variant, &stones) = (take_variant(&mut body)?, body.split_off_first()?);
                (variant, body.split_off(..2 * usize::from(stones))?)
            }
        };
        let (&[winner, low, high], rest) = body.split_first_chunk()?;
        let opening_plies = usize::from(u16::from_le_bytes([low, high]));
        let (opening, moves) = rest.split_at_checked(2 * opening_plies)?;
        let (moves, []) = moves.as_chunks() else { return None };

        let mut empty: PointSet = size.points().collect();
        let mut place = |x: u8, y: u8| {
            let point = Point::new(x.into(), y.into()).filter(|&point| empty.contains(point))?;
            empty.remove(point);
            Some(point)
        };
        let handicap =
            handicap.as_chunks().0.iter().map(|&[x, y]| {
                Some((place(x & !WHITE, y)?, Color::BOTH[usize::from(x & WHITE != 0)]))
            });
        let handicap = handicap.collect::<Option<_>>()?;
        let opening = opening.as_chunks().0.iter().map(|&[x, y]| place(x, y));
        let opening = opening.collect::<Option<_>>()?;
        let mut random_moves = PointSet::EMPTY;
        let moves = moves.iter().map(|&[x, y, low, high]| {
            let point = place(x & !RANDOM, y)?;
            random_moves.insert_if(point, x & RANDOM != 0);
            Some((point, Score::new(i16::from_le_bytes([low, high]).into())))
        });
        let moves = moves.collect::<Option<_>>()?;
        let winner = *WINNERS.get(usize::from(winner))?;
        Some(Game { rule, size, handicap, opening, moves, random_moves, winner })
    }
}

struct Contents {
    version: u8,
    recipe: String,
    games: Vec<Game>,
    /// The bytes up to the end of the last whole game.
    whole: usize,
}

fn decode(bytes: &[u8]) -> Result<Contents> {
    let (version, mut rest) = match bytes.strip_prefix(MAGIC) {
        Some([version @ (VERSION_OF_ONE_VARIANT | VERSION), rest @ ..]) => (*version, rest),
        Some([version, ..]) => {
            bail!("it has format {version}, and this program reads up to {VERSION}")
        }
        _ if MAGIC.starts_with(bytes) => (VERSION, &[][..]),
        _ => bail!("it is not a file of wuzi-lab games"),
    };
    let header = unframe(&mut rest).context("its header is damaged")?;
    let mut header = header.context("it is cut off in its header")?;
    let variant = (version == VERSION_OF_ONE_VARIANT)
        .then(|| take_variant(&mut header).context("its rule or size is unknown to this program"))
        .transpose()?;
    let recipe = String::from_utf8_lossy(header).into_owned();

    let mut games = Vec::new();
    let damaged = |games: &[Game]| format!("game {} is damaged", games.len() + 1);
    while let Some(body) = unframe(&mut rest).with_context(|| damaged(&games))? {
        games.push(Game::decode(body, variant).with_context(|| damaged(&games))?);
    }
    Ok(Contents { version, recipe, games, whole: bytes.len() - rest.len() })
}

fn take_variant(bytes: &mut &[u8]) -> Option<Variant> {
    let &[rule, size] = bytes.split_off(..2)?.first_chunk()?;
    Some(Variant { rule: *RULES.get(usize::from(rule))?, size: Size::new(size.into())? })
}

fn code<T: PartialEq>(codes: &[T], value: T) -> u8 {
    codes.iter().position(|known| *known == value).expect("every value has a code") as u8
}

/// The length comes with its complement, or a damaged one would pass for a cut-off file, and a
/// resumed run would drop the good games behind it.
fn frame(body: &[u8]) -> Vec<u8> {
    let length = body.len() as u16;
    let checksum = crc32fast::hash(body).to_le_bytes();
    [&length.to_le_bytes(), &(!length).to_le_bytes(), body, &checksum].concat()
}

/// Takes the next frame off `bytes`, unless they end before it does.
fn unframe<'a>(bytes: &mut &'a [u8]) -> Result<Option<&'a [u8]>> {
    let Some((&[a, b, c, d], rest)) = bytes.split_first_chunk() else { return Ok(None) };
    let length = u16::from_le_bytes([a, b]);
    ensure!(length == !u16::from_le_bytes([c, d]), "its length is wrong");
    let Some((body, rest)) = rest.split_at_checked(length.into()) else { return Ok(None) };
    let Some((&checksum, rest)) = rest.split_first_chunk() else { return Ok(None) };
    ensure!(crc32fast::hash(body) == u32::from_le_bytes(checksum), "its checksum is wrong");
    *bytes = rest;
    Ok(Some(body))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VARIANT: Variant = Variant { rule: Rule::Renju, size: Size::MAX };

    fn sample() -> (Game, Vec<u8>) {
        let at = |x, y| Point::new(x, y).unwrap();
        let game = Game {
            rule: VARIANT.rule,
            size: VARIANT.size,
            handicap: vec![(at(7, 8), Color::White), (at(9, 1), Color::Black)],
            opening: vec![at(0, 21)],
            moves: vec![(at(21, 3), Score::new(300)), (at(4, 5), Score::new(-29_990))],
            random_moves: PointSet::from_iter([at(4, 5)]),
            winner: Some(Color::White),
        };
        let bytes = [header(&Recipe::new(VARIANT)), game.encode(VERSION), game.encode(VERSION)];
        (game, bytes.concat())
    }

    #[test]
    fn each_version_keeps_its_layout() {
        let (game, bytes) = sample();
        assert!(bytes.starts_with(b"WUZIGAME\x02\x12\x00\xed\xffrule=renju\tsize=22"));
        let start = [20, 0, 235, 255, 2, 22, 2, 135, 8, 9, 1];
        let moves = [2, 1, 0, 0, 21, 21, 3, 44, 1, 132, 5, 218, 138];
        assert!(game.encode(2).starts_with(&[&start[..], &moves].concat()));
        assert!(game.encode(1).starts_with(&[&[13, 0, 242, 255][..], &moves].concat()));
        assert_eq!(decode(&bytes).unwrap().games, [game.clone(), game]);
    }

    #[test]
    fn any_flipped_bit_is_an_error() {
        let (_, bytes) = sample();
        for bit in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(decode(&damaged).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn a_file_cut_anywhere_is_refused_by_a_reader_and_mended_by_a_resume() {
        let (game, bytes) = sample();
        let file = tempfile::NamedTempFile::new().unwrap();
        let record = game.encode(VERSION).len();
        let header = bytes.len() - 2 * record;
        for cut in (0..bytes.len()).filter(|cut| ![header, header + record].contains(cut)) {
            fs::write(&file, &bytes[..cut]).unwrap();
            assert!(format!("{:#}", read(&file).unwrap_err()).contains("cut off"), "at {cut}");
            let (_, kept) = resume(file.path(), &Recipe::new(VARIANT)).unwrap();
            assert_eq!(kept.len(), cut.saturating_sub(header) / record);
            assert_eq!(read(&file).unwrap(), kept);
        }
    }
}
