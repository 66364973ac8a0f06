//! The listening socket, and the threads that serve it.

use std::io;

use actix_web::HttpServer;
use actix_web::rt::System;
use actix_web::web::Data;

use super::{Service, app};

/// Serves until a signal stops it. It fails only before the first request.
pub fn serve(service: Service, host: &str, port: u16) -> io::Result<()> {
    let (threads, table_mb) = (service.engine.threads(), service.engine.table_mb());
    let service = Data::new(service);
    System::new().block_on(async {
        let server = HttpServer::new(move || app(service.clone()))
            .workers(workers(threads))
            // Otherwise actix runs a handler, and its search, on after the caller has gone.
            .h1_allow_half_closed(false)
            .bind((host, port))?;
        for address in server.addrs() {
            tracing::info!(threads, table_mb, "listening on http://{address}");
        }
        server.run().await
    })
}

/// The HTTP threads only read and write, so a few keep many cores searching.
fn workers(search_threads: usize) -> usize {
    const SEARCH_THREADS_PER_WORKER: usize = 4;
    search_threads.div_ceil(SEARCH_THREADS_PER_WORKER)
}
