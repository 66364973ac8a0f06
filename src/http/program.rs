//! Serving, and asking after a server's health, by the program's settings.

use std::time::Duration;

use super::settings::Settings;
use super::{log, probe, server};
use crate::system;

/// Serves until it is told to stop. The error is one line for a person.
pub fn serve(settings: &Settings) -> Result<(), String> {
    system::limit_the_allocator();
    let (_log, (host, port)) =
        (log::start(settings.log_format, settings.log_level), address(settings));
    server::serve(settings.service()?, (host, port), Duration::from_millis(settings.drain_ms))
        .map_err(|cause| format!("cannot listen on {host:?} port {port}: {cause}"))
}

pub fn check_health(settings: &Settings) -> Result<(), String> {
    let (host, port) = address(settings);
    probe::check(host, port)
        .map_err(|cause| format!("no healthy server on {host:?} port {port}: {cause}"))
}

/// An IPv6 address is often written as it is in a URL.
fn address(settings: &Settings) -> (&str, u16) {
    (settings.host.trim().trim_matches(['[', ']']), settings.port)
}
