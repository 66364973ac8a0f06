//! The listening socket, and the threads that serve it.

use std::any::Any;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use actix_web::HttpServer;
use actix_web::dev::Server;
use actix_web::rt::{self, System};
use actix_web::web::{Data, ServiceConfig};

use super::Service;
use super::middleware::HeldBody;
use super::router::app;
use super::shutdown::Signals;

/// The HTTP threads only read and write, so a few keep many cores searching.
const SEARCH_THREADS_PER_WORKER: usize = 4;
/// How long the last replies may take to leave.
const CLOSING_SECONDS: u64 = 5;
/// How long a refused body is read on, so that its sender gets the reply and not a reset. A server
/// that is stopping looks once a second for its last connection to end, so this is well under that.
const LINGER: Duration = Duration::from_millis(500);

/// Serves until a signal stops it. It fails only before the first request.
pub fn serve(service: Service, address: impl ToSocketAddrs, drain: Duration) -> io::Result<()> {
    let service = Data::new(service);
    System::new().block_on(async {
        let signals = Signals::catch()?;
        let (server, addresses) = listen(service.clone(), address, |_| {})?;
        announce(&service, &addresses);
        let handle = server.handle();
        rt::spawn(async move {
            service.shutdown.follow(signals, drain).await;
            handle.stop(true).await;
        });
        server.await
    })
}

/// Binds a server, which runs while it is awaited. Tests add `more_routes`.
pub fn listen(
    service: Data<Service>,
    address: impl ToSocketAddrs,
    more_routes: impl Fn(&mut ServiceConfig) + Clone + Send + 'static,
) -> io::Result<(Server, Vec<SocketAddr>)> {
    let workers = service.engine.threads().div_ceil(SEARCH_THREADS_PER_WORKER);
    let blocking_threads = service.offload.threads;
    let server = HttpServer::new(move || app(service.clone()).configure(&more_routes))
        .workers(workers)
        .worker_max_blocking_threads(blocking_threads)
        .tcp_nodelay(true)
        // Otherwise actix runs a handler, and its search, on after the caller has gone.
        .h1_allow_half_closed(false)
        .on_connect(|socket, data| {
            data.insert(HeldBody::default());
            close_when_unread(socket);
        })
        .client_disconnect_timeout(LINGER)
        .disable_signals()
        .shutdown_timeout(CLOSING_SECONDS)
        .bind(address)?;
    let addresses = server.addrs();
    Ok((server.run(), addresses))
}

/// Actix would wait for ever to write to a caller who does not read.
fn close_when_unread(_socket: &dyn Any) {
    #[cfg(target_os = "linux")]
    if let Some(socket) = _socket.downcast_ref::<rt::net::TcpStream>() {
        const UNREAD: Duration = Duration::from_secs(30);
        let _ = socket2::SockRef::from(socket).set_tcp_user_timeout(Some(UNREAD));
    }
}

fn announce(service: &Service, addresses: &[SocketAddr]) {
    let (threads, table_mb) = (service.engine.threads(), service.engine.table_mb());
    for address in addresses {
        tracing::info!(threads, table_mb, "listening on http://{address}");
    }
    let is_exposed = addresses.iter().any(|address| !address.ip().to_canonical().is_loopback());
    if is_exposed && service.guards.keys.is_none() {
        tracing::warn!("listening beyond loopback with no API key: see WUZI_API_KEYS");
    }
}
