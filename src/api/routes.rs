//! The table of routes. The service, its OpenAPI document and `wuzi batch` are all made from it.

use std::time::Instant;

use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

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

/// Every question that can be asked about a position or a game.
pub static ROUTES: &[Route] = &[
    route::<AnalyzeRequest>(
        "A position, and how to search it.",
        Operation {
            id: "analyze",
            summary: "Find the best moves",
            description: "Searches a position and answers with the best move, its score and the \
                play that is expected. A side that has a legal move always gets one, and a \
                finished game a reply with no move. Which move is chosen, and its \
                score, may change whenever the engine improves.",
            reply: body::<AnalysisReply>("The best moves."),
        },
        Some(Operation {
            id: "stream_analysis",
            summary: "Follow a search",
            description: "The same search as `/v1/analyze`, with the analysis so far whenever it \
                changes. A bad request is refused before the stream opens, and closing \
                the stream stops the search.",
            reply: body::<AnalysisEvents>("The search's events."),
        }),
    ),
    route::<InspectRequest>(
        "A position to describe.",
        Operation {
            id: "inspect",
            summary: "Describe a position",
            description: "Checks a position and lists its stones, its winner, its forbidden \
                points and both sides' threats. There is no search.",
            reply: body::<Inspection>("The position's facts."),
        },
        None,
    ),
    route::<SolveRequest>(
        "A position, and the kind of win.",
        Operation {
            id: "solve",
            summary: "Prove a forced win",
            description: "Looks for a win of the side to move's by fours, or by threes and \
                fours. A `win` has an answer to every defence, and `no_win` has tried \
                every attack of the kind. Time that is left goes into finding a \
                shorter win.",
            reply: body::<SolutionReply>("What was proved."),
        },
        None,
    ),
    route::<DefencesRequest>(
        "A position, and the kind of win.",
        Operation {
            id: "defences",
            summary: "Find the moves that hold",
            description: "Says of every legal move of the side to move's whether the opponent \
                then has a proved win of one kind. The moves share the call's time and \
                what is found, and are tried in parallel.",
            reply: body::<DefencesReply>("What was proved of each move."),
        },
        None,
    ),
    route::<EvaluateRequest>(
        "A position to evaluate.",
        Operation {
            id: "evaluate",
            summary: "Evaluate a position",
            description: "The static score, and the policy's chance for each point, as for a \
                heat map. There is no search.",
            reply: body::<Evaluation>("The score and the policy."),
        },
        None,
    ),
    route::<ReviewRequest>(
        "A game, and how to search its moves.",
        Operation {
            id: "review",
            summary: "Review a game",
            description: "For each move: the best move, what the move played cost, and a \
                verdict. Then the turning point, and a summary for each side. The \
                moves share the call's time and are searched in parallel.",
            reply: body::<ReviewReply>("Every move, judged."),
        },
        Some(Operation {
            id: "stream_review",
            summary: "Follow a review",
            description: "The same review as `/v1/review`, with each move as it is judged. A bad \
                request is refused before the stream opens, and closing the stream \
                stops the review.",
            reply: body::<ReviewEvents>("The review's events."),
        }),
    ),
    route::<PuzzlesRequest>(
        "A game, and the wins that are wanted.",
        Operation {
            id: "puzzles",
            summary: "Find the puzzles in a game",
            description: "The positions of a game in which exactly one move starts the quickest \
                forced win, each with its solution, the other moves that work at later \
                steps, and a difficulty. The positions are tried in parallel.",
            reply: body::<PuzzlesReply>("The game's puzzles."),
        },
        None,
    ),
    route::<Swap2Request>(
        "The stones so far.",
        Operation {
            id: "swap2",
            summary: "Take a turn of Swap2",
            description: "On an empty board it offers three stones that it finds level. After \
                three it takes the better colour or, if they are level, adds two. \
                After five it takes the better colour.",
            reply: body::<Swap2Reply>("What to do."),
        },
        None,
    ),
    route::<OpeningRequest>(
        "The protocol, and its steps so far.",
        Operation {
            id: "opening",
            summary: "Take a turn of a Renju opening",
            description: "Plays either side of Soosõrv-8 or Taraguchi-10, one step at a time, \
                until there are six stones. It places what is most level once the best \
                offers are made and the worst of them is chosen, and swaps if nothing \
                is. It never offers two symmetrical fifth moves.",
            reply: body::<OpeningStepReply>("The next step."),
        },
        None,
    ),
    route::<ProtocolRequest>(
        "The protocol, and its steps so far.",
        Operation {
            id: "protocol",
            summary: "Referee an opening",
            description: "Says whose step of Swap2, Soosõrv-8 or Taraguchi-10 it is, and what that \
                player may do, a stone at a time. There is no search.",
            reply: body::<ProtocolStep>("The step that is due."),
        },
        None,
    ),
];

/// One kind of request.
pub struct Route {
    pub(crate) request: Body,
    pub(crate) plain: Operation,
    /// The same with progress events, if its reply has any.
    pub(crate) stream: Option<Operation>,
    answer: fn(&[u8], &Caps, Instant) -> Result<Answer, ApiError>,
}

/// What the OpenAPI document says of a way to call a route.
pub struct Operation {
    pub id: &'static str,
    pub summary: &'static str,
    pub description: &'static str,
    pub reply: Body,
}

/// What it says of a request's or a reply's body.
pub struct Body {
    pub description: &'static str,
    /// Adds the schemas that it needs, and gives the name of its own.
    pub schema: fn(&mut Schemas) -> String,
}

pub type Schemas = Vec<(String, RefOr<Schema>)>;

impl Route {
    /// The route of this name, in either case.
    pub fn named(name: &str) -> Result<&'static Route, ApiError> {
        let routes = Vec::from_iter(ROUTES.iter().map(|route| (route.name(), route)));
        let refuse = |why| ApiError::InvalidField(Fault::at("/route", format!("route {why}")));
        names::one_of(name, &routes).map_err(refuse)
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

const fn route<R: Request + ToSchema>(
    request: &'static str,
    plain: Operation,
    stream: Option<Operation>,
) -> Route {
    Route {
        request: body::<R>(request),
        plain,
        stream,
        answer: |bytes, caps, arrived| json::parse::<R>(bytes)?.answer(caps, arrived),
    }
}

const fn body<T: ToSchema>(description: &'static str) -> Body {
    let schema = |schemas: &mut Schemas| {
        T::schemas(schemas);
        schemas.push((T::name().into(), T::schema()));
        T::name().into()
    };
    Body { description, schema }
}
