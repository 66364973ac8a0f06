//! A caller of every public item of commit 83350cc, which must go on compiling and working.
//!
//! Add to it after a release. Change what is here only with an upgrade step in the changelog.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use wuzi::{
    Analysis, AnalysisError, Analyze, Color, Engine, EngineError, EngineOptions, Handle, Job,
    Limits, Line, Point, PointError, Position, PositionError, Proof, Rule, Score, Setup, Size,
    Solution, Solve, Stats, Status, StoppedBy, UnknownRule, WinKind,
};

/// Compiles only if each type has the traits.
macro_rules! implement {
    ($($type:ty),+: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(
    Analysis, AnalysisError, Color, EngineError, EngineOptions, Limits, Line, Point, PointError,
    Position, PositionError, Rule, Score, Setup, Size, Stats, Status, StoppedBy, UnknownRule:
    Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(Engine: Send + Sync + Unpin + 'static);
implement!(Color, Point, Rule, Score, Size, Stats, Status, StoppedBy: Copy);
implement!(Color, Point, Rule, Score, Size: Hash);
implement!(Point, Score, Size: Ord);
implement!(Color, Rule, Size: Display);
implement!(EngineOptions, Limits, Rule, Setup, Size: Default);
implement!(AnalysisError, EngineError, PointError, PositionError, UnknownRule: Error);
implement!(Rule: FromStr<Err = UnknownRule>);

fn point(name: &str) -> Point {
    Point::parse(name, Size::default()).unwrap()
}

fn points(names: &str) -> Vec<Point> {
    names.split_whitespace().map(point).collect()
}

fn setup(black: &str, white: &str, moves: &str) -> Setup {
    let mut setup = Setup::new(Rule::Renju, Size::default());
    (setup.black, setup.white, setup.moves) = (points(black), points(white), points(moves));
    setup
}

fn options(threads: usize, table_mb: usize) -> EngineOptions {
    let mut options = EngineOptions::default();
    (options.threads, options.table_mb) = (threads, table_mb);
    options
}

#[test]
fn colours_and_rules() {
    const BOTH: [Color; 2] = Color::BOTH;
    let mut counts = BOTH.map(|color| match color {
        Color::Black => 1,
        Color::White => 2,
    });
    counts[!Color::Black] += counts[Color::Black];
    assert_eq!((counts, Color::White.to_string()), ([1, 3], "white".to_owned()));
    assert_eq!(BOTH.map(|color| color as u8), [0, 1]);

    const ALL: &[Rule] = Rule::ALL;
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro];
    let names: [&'static str; 4] = rules.map(Rule::name);
    assert!(ALL.starts_with(&rules));
    assert_eq!(rules.map(|rule| rule as u8), [0, 1, 2, 3]);
    assert_eq!(names, ["freestyle", "standard", "renju", "caro"]);
    assert_eq!((names.map(str::parse), Rule::default()), (rules.map(Ok), Rule::Freestyle));
    assert!("go".parse::<Rule>().is_err());
}

#[test]
fn sizes_and_points() {
    const SIDES: [usize; 2] = [Size::MIN.get(), Size::MAX.get()];
    assert_eq!((SIDES, Size::new(4), Size::new(15)), ([5, 22], None, Some(Size::default())));
    let size = Size::default();
    assert_eq!((size.points().count(), size.points().next()), (225, Point::new(0, 0)));
    assert!(size.contains(size.center()) && !Size::MIN.contains(size.center()));

    const fn coordinates(point: Point) -> (usize, usize) {
        (point.x(), point.y())
    }
    let name: String = point("I9").name(size);
    assert_eq!((name.as_str(), coordinates(point("i9"))), ("i9", (8, 6)));
    assert_eq!(Point::parse("8", size), Err(PointError::Malformed("8".to_owned())));
    assert_eq!(Point::parse("z1", size), Err(PointError::OffBoard("z1".to_owned(), size)));
}

#[test]
fn positions() -> Result<(), PositionError> {
    let Setup { rule, size, black, white, moves, to_move, .. } = setup("h8", "", "i9");
    let _: ([Vec<Point>; 3], Option<Color>) = ([black, white, moves], to_move);
    let mut position: Position = Position::empty(rule, size);
    position.play(point("h8"))?;
    assert_eq!(position, Position::new(&setup("", "", "h8"))?);
    assert_eq!((position.rule(), position.size(), position.to_move()), (rule, size, Color::White));
    let moves: &[Point] = position.moves();
    assert_eq!(Vec::from_iter(position.stones()), [(moves[0], Color::Black)]);

    let won = Position::new(&setup("a1 b1 c1 d1 e1", "", ""))?;
    let winner = |position: &Position| match position.status() {
        Status::Won(color) => Some(color),
        Status::Ongoing | Status::Drawn => None,
    };
    assert_eq!([&position, &won].map(winner), [None, Some(Color::Black)]);
    let row: Vec<Point> = won.winning_line();
    assert_eq!(row, points("a1 b1 c1 d1 e1"));
    Ok(())
}

#[test]
fn refused_positions() {
    use PositionError::*;
    let describe = |setup: Setup| match Position::new(&setup).unwrap_err() {
        StoneOffBoard { color, point, size, .. } => format!("{color} {} {size}", point.x()),
        StoneListedTwice { color, name, .. } => format!("{color} {name}"),
        error @ TwoWinners => format!("{}", error == TwoWinners),
        UnclearTurn { black, white, .. } => format!("{:?}", [black, white, 0_usize]),
        WrongTurn { actual, .. } => format!("{}", !actual),
        MoveOffBoard { number, point, size, .. } => format!("{number} {} {size}", point.x()),
        Occupied { number, name, .. } => name + &usize::to_string(&number),
        AfterTheEnd { number, name, .. } => usize::to_string(&number) + &name,
        other => panic!("{other}"),
    };
    let [mut stone_off, mut move_off, mut wrong_turn] =
        [setup("h8", "", ""), setup("", "", "h8"), setup("", "", "")];
    (stone_off.size, move_off.size) = (Size::MIN, Size::MIN);
    wrong_turn.to_move = Some(Color::White);
    for (setup, description) in [
        (stone_off, "black 7 5"),
        (setup("h8", "h8", ""), "white h8"),
        (setup("a1 b1 c1 d1 e1", "a2 b2 c2 d2 e2", ""), "true"),
        (setup("", "h8", ""), "[0, 1, 0]"),
        (wrong_turn, "white"),
        (move_off, "1 7 5"),
        (setup("", "", "h8 h8"), "h82"),
        (setup("a1 b1 c1 d1 e1", "", "h8"), "1h8"),
    ] {
        assert_eq!(describe(setup), description);
    }
}

#[test]
fn limits() {
    const MOST: (u32, u8, Duration) = (Limits::MAX_DEPTH, Limits::MAX_LEVEL, Limits::DEFAULT_TIME);
    assert_eq!(MOST, (100, 10, Duration::from_secs(1)));
    let Limits {
        time,
        depth,
        nodes,
        threads,
        lines,
        only,
        exclude,
        deterministic,
        level,
        seed,
        ..
    } = Limits::default();
    assert_eq!((time, depth, nodes), (None::<Duration>, None::<u32>, None::<u64>));
    assert_eq!((threads, lines, seed), (None::<usize>, 1_usize, None::<u64>));
    assert_eq!((only, exclude), (None::<Vec<Point>>, Vec::<Point>::new()));
    assert_eq!((deterministic, level), (false, 10_u8));
    assert_eq!(Limits::time(Duration::ZERO).time, Some(Duration::ZERO));
    assert_eq!((Limits::depth(2).depth, Limits::nodes(3).nodes), (Some(2), Some(3)));
}

#[test]
fn analyses() -> Result<(), Box<dyn Error + Send + Sync>> {
    let engine: Engine = Engine::new(&options(1, 1))?;
    assert_eq!(engine.threads(), 1_usize);
    let position = Position::new(&setup("", "", "h8 a1 i8 a3 j8 o15"))?;
    let analysis: Analysis = engine.analyze(&position, &Limits::depth(6))?;
    let Line { point, score, pv, .. } = analysis.best().cloned().unwrap();
    let Analysis { lines, stats, .. } = analysis;
    let (lines, pv): (Vec<Line>, Vec<Point>) = (lines, pv);
    assert_eq!((lines.len(), pv.len(), pv[0]), (1, 3, point));
    assert_eq!((score.value(), score.mate(), score.win_rate()), (29_997_i32, Some(3_i32), 1_f64));

    let Stats { depth, seldepth, nodes, time, threads, stopped_by, .. } = stats;
    let _: (u32, u32, u64, Duration, usize) = (depth, seldepth, nodes, time, threads);
    use StoppedBy::*;
    assert_eq!([Time, Depth, Nodes, Decided, Shutdown].map(|why| why as u8), [0, 1, 2, 3, 4]);
    assert_eq!(stopped_by, Decided);
    Ok(())
}

#[test]
fn refused_engines_and_analyses() {
    const MOST_THREADS: usize = EngineOptions::MAX_THREADS;
    let refusal = |options| Engine::new(&options).err();
    assert_eq!(refusal(options(MOST_THREADS + 1, 1)), Some(EngineError::ThreadCount(257)));
    assert_eq!(refusal(options(1, usize::MAX)), Some(EngineError::Table(usize::MAX)));
    assert!(EngineError::Threads("why".to_owned()).to_string().contains("why"));

    use AnalysisError::*;
    let engine = Engine::new(&options(1, 1)).unwrap();
    let position = Position::new(&setup("", "", "h8")).unwrap();
    let refusal = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        engine.analyze(&position, &limits).unwrap_err()
    };
    assert_eq!(refusal(|limits| limits.lines = 0), Zero("lines"));
    assert_eq!(refusal(|limits| limits.depth = Some(101)), TooDeep);
    assert_eq!(refusal(|limits| limits.deterministic = true), NeedsDepthOrNodes);
    assert_eq!(refusal(|limits| limits.level = 0), NoSuchLevel);
    assert_eq!(refusal(|limits| (limits.level, limits.lines) = (1, 2)), LinesNeedFullStrength);
    assert_eq!(refusal(|limits| limits.only = Some(Vec::new())), NoMoveLeft);
    let IllegalOnly { index, name, why, .. } = refusal(|it| it.only = Some(points("a1 h8"))) else {
        panic!("h8 is occupied");
    };
    let _: &'static str = why;
    assert_eq!((index, name), (1_usize, "h8".to_owned()));
    assert_ne!(Busy, Failed);
}

implement!(Analyze, Proof, Solution, Solve, WinKind: Clone + Debug + Send + Sync + 'static);
implement!(Handle<Analysis>, Handle<Solution>: Send + Sync + 'static);

#[test]
fn jobs_and_handles() -> Result<(), Box<dyn Error + Send + Sync>> {
    fn run<J: Job>(engine: &Engine, job: J) -> Result<J::Output, AnalysisError> {
        let handle: Handle<J::Output> = engine.spawn(job)?;
        let _: J::Output = handle.progress()?;
        while !handle.wait_timeout(Duration::from_secs(1)) {}
        handle.cancel();
        handle.wait()
    }
    let engine = Engine::new(&options(1, 1))?;
    let mut position = Position::new(&setup("", "", "h8 a1 i8 a3 j8"))?;
    position.pass()?;
    let mut limits = Limits::nodes(5000);
    let Solution { kind, proof, stats, .. } =
        run(&engine, Solve::new(&position, WinKind::Vcf, &limits)?)?;
    assert_eq!((kind, proof.plies(), stats.depth), (WinKind::Vcf, Some(3), 3));
    match proof {
        Proof::Win { plies, line, .. } => assert_eq!(line.len(), plies),
        Proof::NoWin | Proof::Unknown => panic!("an open three wins"),
    }
    limits.distinct = true;
    let analysis: Analysis = run(&engine, Analyze::new(&position, &limits)?)?;
    assert_eq!(analysis.lines[0].score.mate(), Some(3));
    let refusal = Solve::new(&position, WinKind::default(), &limits).err();
    assert_eq!(
        (refusal, WinKind::default()),
        (Some(AnalysisError::NotTaken("distinct")), WinKind::Vct)
    );
    assert_eq!([Rule::Omok, Rule::CaroOverline].map(Rule::name), ["omok", "caro_overline"]);
    Ok(())
}

#[cfg(feature = "records")]
#[test]
fn records() {
    let read = |text| Position::from_record(text, Rule::Renju, Size::default());
    assert_eq!(read("(;B[hh])").unwrap().moves(), points("h8"));
    let refusal: wuzi::RecordError = read("(;B[hh").unwrap_err();
    let _: &dyn Error = &refusal;
}
