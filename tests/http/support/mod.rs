//! Ways to call the service. This file has the router, called without a socket.

mod levels;
mod process;
mod protocols;
mod puzzle;
mod tree;
mod wire;

use actix_web::http::header::HeaderMap;
use actix_web::rt::System;
use actix_web::test::{self, TestRequest};
use actix_web::web::{Bytes, Data};
use serde_json::{Value, json};
use wuzi::unstable::http::{Service, app};
use wuzi::{Color, Engine, EngineOptions, Position};

pub use levels::{game_between, games_between_levels, position_after};
pub use process::{Server, wuzi};
pub use protocols::{OPENING, PROTOCOLS, play_opening};
pub use puzzle::assert_puzzle_holds;
pub use tree::assert_tree_wins;
pub use wire::{Call, PATIENCE, Port, eventually};

pub const ANALYZE: &str = "/v1/analyze";
pub const INSPECT: &str = "/v1/inspect";

pub fn service() -> Service {
    let mut options = EngineOptions::default();
    (options.threads, options.table_mb) = (2, 1);
    Service::new(Engine::new(&options).unwrap())
}

/// A position's stones, as a request's setup.
pub fn json_of(position: &Position) -> Value {
    let names = |color| {
        let stones = position.stones().filter(|stone| stone.1 == color);
        Vec::from_iter(stones.map(|(point, _)| point.name(position.size())))
    };
    json!({
        "rule": position.rule().name(), "size": position.size().get(),
        "black": names(Color::Black), "white": names(Color::White),
        "to_move": position.to_move().to_string()
    })
}

#[derive(Clone)]
pub struct Api(Data<Service>);

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Api {
    pub fn new() -> Api {
        Api::of(service())
    }

    pub fn of(service: Service) -> Api {
        Api(Data::new(service))
    }

    pub async fn call(&self, request: TestRequest) -> Reply {
        let app = test::init_service(app(self.0.clone())).await;
        let response = test::call_service(&app, request.to_request()).await;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Reply { status, headers, body: test::read_body(response).await }
    }

    pub fn send(&self, request: TestRequest) -> Reply {
        System::new().block_on(self.call(request))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(TestRequest::get().uri(path))
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send(post(path, body.to_string()))
    }
}

/// With the content type that `curl -d` sends.
pub fn post(path: &str, body: impl Into<Bytes>) -> TestRequest {
    let form = ("Content-Type", "application/x-www-form-urlencoded");
    TestRequest::post().uri(path).insert_header(form).set_payload(body)
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        let head = (self.status, self.header("content-type"));
        assert_eq!(head, (200, "application/json"), "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks that this is a whole, short problem document, and that its detail has these words.
    #[track_caller]
    pub fn assert_problem(&self, status: u16, code: &str, pointer: Option<&str>, words: &str) {
        let text = self.text();
        assert!(text.len() < 600, "a problem of {} bytes", text.len());
        let head = (self.status, self.header("content-type"));
        assert_eq!(head, (status, "application/problem+json"), "{text}");
        let problem: Value = serde_json::from_str(text).unwrap();
        assert!(problem["status"] == status && problem["title"].is_string(), "{text}");
        assert!(problem["code"] == code && problem["pointer"].as_str() == pointer, "{text}");
        assert!(problem["detail"].as_str().unwrap().contains(words), "no {words:?} in {text}");
    }
}
