//! The file of self-play games. `docs/lab.md` has its layout.
//!
//! It holds moves and scores and no features, so the data outlives any change of the evaluation.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Color, Point, PointSet, Rule, Size};
use crate::lab::flags::Variant;
use crate::lab::journal::{Journal, Recipe};
use crate::score::Score;

const MAGIC: &[u8] = b"WUZIGAME";
const VERSION: u8 = 1;
/// Set in the x of a random move.
const RANDOM: u8 = 0x80;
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
            "it is cut off after {} games; the selfplay command that began it will mend it",
            games.len()
        );
        Ok(games)
    };
    read().with_context(|| format!("cannot read games from {}", path.display()))
}

/// Opens a file to append encoded games to, with the games that it already has.
pub(crate) fn resume(
    path: &Path,
    variant: Variant,
    recipe: &Recipe,
) -> Result<(Journal, Vec<Game>)> {
    Journal::open(path, &header(variant, recipe), |bytes| {
        let contents = decode(bytes)?;
        recipe.check(&contents.recipe)?;
        Ok((contents.games, contents.whole))
    })
}

fn header(variant: Variant, recipe: &Recipe) -> Vec<u8> {
    let mut body = vec![code(&RULES, variant.rule), variant.size.get() as u8];
    body.extend(recipe.to_string().bytes());
    [MAGIC, &[VERSION], &frame(&body)].concat()
}

impl Game {
    /// The result for one side, from 0 to 1.
    pub(crate) fn result(&self, color: Color) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == color))
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut body = vec![code(&WINNERS, self.winner)];
        body.extend((self.opening.len() as u16).to_le_bytes());
        let coordinates = |point: Point| [point.x() as u8, point.y() as u8];
        body.extend(self.opening.iter().copied().flat_map(coordinates));
        for &(point, score) in &self.moves {
            let [x, y] = coordinates(point);
            body.extend([if self.random_moves.contains(point) { x | RANDOM } else { x }, y]);
            body.extend((score.value() as i16).to_le_bytes());
        }
        frame(&body)
    }

    fn decode(body: &[u8], Variant { rule, size }: Variant) -> Option<Game> {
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
        Some(Game { rule, size, opening, moves, random_moves, winner })
    }
}

struct Contents {
    recipe: String,
    games: Vec<Game>,
    /// The bytes up to the end of the last whole game.
    whole: usize,
}

fn decode(bytes: &[u8]) -> Result<Contents> {
    let mut rest = match bytes.strip_prefix(MAGIC) {
        Some([VERSION, rest @ ..]) => rest,
        Some([version, ..]) => bail!("it has format {version}, and this program reads {VERSION}"),
        _ if MAGIC.starts_with(bytes) => &[],
        _ => bail!("it is not a file of wuzi-lab games"),
    };
    let header = unframe(&mut rest).context("its header is damaged")?;
    let (variant, recipe) = decode_header(header.context("it is cut off in its header")?)
        .context("its rule or size is unknown to this program")?;

    let mut games = Vec::new();
    let damaged = |games: &[Game]| format!("game {} is damaged", games.len() + 1);
    while let Some(body) = unframe(&mut rest).with_context(|| damaged(&games))? {
        games.push(Game::decode(body, variant).with_context(|| damaged(&games))?);
    }
    Ok(Contents { recipe, games, whole: bytes.len() - rest.len() })
}

fn decode_header(body: &[u8]) -> Option<(Variant, String)> {
    let (&[rule, size], recipe) = body.split_first_chunk()?;
    let variant = Variant { rule: *RULES.get(usize::from(rule))?, size: Size::new(size.into())? };
    Some((variant, String::from_utf8_lossy(recipe).into_owned()))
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
            opening: vec![at(0, 21)],
            moves: vec![(at(21, 3), Score::new(300)), (at(4, 5), Score::new(-29_990))],
            random_moves: PointSet::from_iter([at(4, 5)]),
            winner: Some(Color::White),
        };
        let bytes = [header(VARIANT, &Recipe::new(VARIANT)), game.encode(), game.encode()];
        (game, bytes.concat())
    }

    #[test]
    fn version_1_keeps_its_layout() {
        let (game, bytes) = sample();
        assert!(bytes.starts_with(b"WUZIGAME\x01\x14\x00\xeb\xff\x02\x16rule=renju\tsize=22"));
        let record = [13, 0, 242, 255, 2, 1, 0, 0, 21, 21, 3, 44, 1, 132, 5, 218, 138];
        assert!(game.encode().starts_with(&record));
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
        let record = game.encode().len();
        let header = bytes.len() - 2 * record;
        for cut in (0..bytes.len()).filter(|cut| ![header, header + record].contains(cut)) {
            fs::write(&file, &bytes[..cut]).unwrap();
            assert!(format!("{:#}", read(&file).unwrap_err()).contains("cut off"), "at {cut}");
            let (_, kept) = resume(file.path(), VARIANT, &Recipe::new(VARIANT)).unwrap();
            assert_eq!(kept.len(), cut.saturating_sub(header) / record);
            assert_eq!(read(&file).unwrap(), kept);
        }
    }
}
