//! The HTTP service: its routes through the router, and the program over real sockets.

mod analyze;
mod errors;
mod inspect;
mod openapi;
mod positions;
mod program;
mod support;
