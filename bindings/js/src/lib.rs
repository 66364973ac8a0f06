//! What `lib/worker.js` calls: JSON in and JSON out. A refusal is thrown as its problem's JSON.

use wasm_bindgen::prelude::*;
use wuzi::unstable::local::{Caller, Local};

#[cfg(all(target_family = "wasm", not(target_feature = "simd128")))]
compile_error!(
    "build it from its own folder, with RUSTFLAGS unset, so that .cargo/config.toml holds"
);

#[wasm_bindgen(typescript_custom_section)]
const WATCHER: &str =
    "export interface Watcher { goesOn(): boolean; progress(json: string): void }";

#[wasm_bindgen]
extern "C" {
    /// The worker's side of a call.
    #[wasm_bindgen(typescript_type = "Watcher")]
    pub type Watcher;
    #[wasm_bindgen(method, js_name = goesOn)]
    fn goes_on(this: &Watcher) -> bool;
    #[wasm_bindgen(method)]
    fn progress(this: &Watcher, json: &str);
}

/// One worker's engine.
#[wasm_bindgen]
pub struct Engine(Local);

#[wasm_bindgen]
impl Engine {
    /// The options are JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Engine, String> {
        Local::new(options.as_bytes()).map(Engine).map_err(|error| error.to_json())
    }

    /// The names that `call` takes.
    pub fn routes() -> Vec<String> {
        Local::routes().map(str::to_owned).collect()
    }

    /// Answers a route's body.
    pub fn call(
        &self,
        route: &str,
        body: &str,
        watcher: &Watcher,
        wants_progress: bool,
    ) -> Result<String, String> {
        let progress = &|json: &str| watcher.progress(json);
        let caller =
            Caller { goes_on: &|| watcher.goes_on(), progress: wants_progress.then_some(progress) };
        self.0.call(route, body.as_bytes(), caller).map_err(|error| error.to_json())
    }
}
