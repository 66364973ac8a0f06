//! The table of routes. The service, its OpenAPI document and `wuzi batch` are all made from it.

use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};
use web_time::Instant;

use super::answer::{Answer, Request};
use super::caps::Caps;
use super::error::{ApiError, Fault};
use super::reply::{
    AnalysisEvents, AnalysisReply, DefencesReply, Evaluation, Inspection, OpeningStepReply,
    ProtocolStep, PuzzlesReply, ReviewEvents, ReviewReply, SolutionReply, Swap2Reply,
};
use super::request::{
    AnalyzeRequest, DefencesRequest, EvaluateRequest, InspectRequest, OpeningRequest,
    ProtocolRequest, PuzzlesRequest, ReviewRequest, SolveRequest, Swap2Request,
};
use super::{json, length, names};

/// A row is a name, a request and its reply, and then those of a stream if it has one. Its doc
/// comment is its summary and its description in the OpenAPI document.
macro_rules! routes {
    ($($(#[doc = $doc:literal])+ $name:ident: $request:ty => $reply:ty
        $(, $(#[doc = $stream_doc:literal])+ $stream:ident => $events:ty)?;)+) => {
        /// Every question that can be asked about a position or a game.
        pub static ROUTES: &[Route] = &[$(Route {
            answer: |body, caps, arrived| json::parse::<$request>(body)?.answer(caps, arrived),
            request: schema::<$request>,
            plain: routes!($name, $reply, $($doc)+),
            stream: [$(Some(routes!($stream, $events, $($stream_doc)+)),)? None][0],
        }),+];
    };
    ($id:ident, $reply:ty, $($doc:literal)+) => {
        Operation { id: stringify!($id), doc: &[$($doc),+], reply: schema::<$reply> }
    };
}

routes! {
    /// Find the best moves
    ///
    /// Searches a position and answers with the best move, its score and the play that is expected.
    /// A side that has a legal move always gets one, and a finished game a reply with no move.
    /// Which move is chosen, and its score, may change whenever the engine improves.
    analyze: AnalyzeRequest => AnalysisReply,
    /// Follow a search
    ///
    /// The same search as `/v1/analyze`, with the analysis so far whenever it changes. A bad
    /// request is refused before the stream opens, and closing the stream stops the search.
    stream_analysis => AnalysisEvents;

    /// Describe a position
    ///
    /// Checks a position and lists its stones, its winner, its forbidden points and both sides'
    /// threats. There is no search.
    inspect: InspectRequest => Inspection;

    /// Prove a forced win
    ///
    /// Looks for a win of the side to move's by fours, or by threes and fours. A `win` has an
    /// answer to every defence, and `no_win` has tried every attack of the kind. Time that is left
    /// goes into finding a shorter win.
    solve: SolveRequest => SolutionReply;

    /// Find the moves that hold
    ///
    /// Says of every legal move of the side to move's whether the opponent then has a proved win of
    /// one kind. The moves share the call's time and what is found, and are tried in parallel.
    defences: DefencesRequest => DefencesReply;

    /// Evaluate a position
    ///
    /// The static score, and the policy's chance for each point, as for a heat map. There is no
    /// search.
    evaluate: EvaluateRequest => Evaluation;

    /// Review a game
    ///
    /// For each move: the best move, what the move played cost, and a verdict. Then the turning
    /// point, and a summary for each side. The moves share the call's time and are searched in
    /// parallel.
    review: ReviewRequest => ReviewReply,
    /// Follow a review
    ///
    /// The same review as `/v1/review`, with each move as it is judged. A bad request is refused
    /// before the stream opens, and closing the stream stops the review.
    stream_review => ReviewEvents;

    /// Find the puzzles in a game
    ///
    /// The positions of a game in which exactly one move starts the quickest forced win, each with
    /// its solution, the other moves that work at later steps, and a difficulty. The positions are
    /// tried in parallel.
    puzzles: PuzzlesRequest => PuzzlesReply;

    /// Take a turn of Swap2
    ///
    /// On an empty board it offers three stones that it finds level. After three it takes the
    /// better colour or, if they are level, adds two. After five it takes the better colour.
    swap2: Swap2Request => Swap2Reply;

    /// Take a turn of a Renju opening
    ///
    /// Plays either side of Soosõrv-8 or Taraguchi-10, one step at a time, until there are six
    /// stones. It places what is most level once the best offers are made and the worst of them is
    /// chosen, and swaps if nothing is. It never offers two symmetrical fifth moves.
    opening: OpeningRequest => OpeningStepReply;

    /// Referee an opening
    ///
    /// Says whose step of Swap2, Soosõrv-8 or Taraguchi-10 it is, and what that player may do, a
    /// stone at a time. There is no search.
    protocol: ProtocolRequest => ProtocolStep;
}

/// One kind of request.
pub struct Route {
    answer: fn(&[u8], &Caps, Instant) -> Result<Answer, ApiError>,
    pub(crate) request: BodySchema,
    pub(crate) plain: Operation,
    /// The same with progress events.
    pub(crate) stream: Option<Operation>,
}

/// What the OpenAPI document says of a way to call a route.
#[derive(Clone, Copy)]
pub struct Operation {
    pub id: &'static str,
    pub doc: &'static [&'static str],
    pub reply: BodySchema,
}

/// Adds the schemas that a body needs, and its own last.
pub type BodySchema = fn(&mut Schemas);
pub type Schemas = Vec<(String, RefOr<Schema>)>;

impl Route {
    /// The route of this name, in either case.
    pub fn named(name: &str) -> Result<&'static Route, ApiError> {
        let routes = ROUTES.iter().map(|route| (route.name(), route));
        let refuse = |why| ApiError::InvalidField(Fault::at("/route", format!("route {why}")));
        names::one_of(name, routes).map_err(refuse)
    }

    /// What follows `/v1/` in its path.
    pub fn name(&self) -> &'static str {
        self.plain.id
    }

    /// Reads and checks a request. A job's time counts from `arrived`.
    pub fn answer(&self, body: &[u8], caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        length::check(body, caps)?;
        (self.answer)(body, caps, arrived)
    }
}

fn schema<T: ToSchema>(schemas: &mut Schemas) {
    T::schemas(schemas);
    schemas.push((T::name().into(), T::schema()));
}
