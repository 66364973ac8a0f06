//! What every request shares.

use actix_web::HttpRequest;
use actix_web::web::Data;

use super::guard::Guards;
use super::metrics::Metrics;
use super::offload::Offload;
use super::room::Rooms;
use super::shutdown::Shutdown;
use crate::Engine;
use crate::api::caps::Caps;

/// The state behind the routes.
pub struct Service {
    /// The most that a request may ask for.
    pub caps: Caps,
    /// Whether it serves the board page.
    pub has_page: bool,
    pub(super) engine: Engine,
    pub(super) guards: Guards,
    pub(super) rooms: Rooms,
    pub(super) metrics: Metrics,
    pub(super) offload: Offload,
    pub(super) shutdown: Shutdown,
}

impl Service {
    /// A service with the default caps, open to every caller.
    pub fn new(engine: Engine) -> Service {
        Service {
            caps: Caps::DEFAULT,
            has_page: true,
            guards: Guards::default(),
            rooms: Rooms::new(),
            metrics: Metrics::new(),
            offload: Offload::new(engine.threads()),
            engine,
            shutdown: Shutdown::new(),
        }
    }

    pub(super) fn of(request: &HttpRequest) -> Data<Service> {
        request.app_data::<Data<Service>>().expect("the router is built with a service").clone()
    }
}
