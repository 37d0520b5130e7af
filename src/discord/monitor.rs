//! This module serves `/healthz` and `/metrics` over HTTP, if the host has configured an address
//! for them.

use std::net::SocketAddr;

use anyhow::Context;
use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
    routing::get,
};
use tokio::net::TcpListener;

use crate::metrics::METRICS;

/// The bot is unhealthy once one commit has taken this many seconds, because every server is then
/// missing Discord's time limit for an answer.
const LONGEST_STALL: u64 = 3;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Starts the HTTP server in the background. Call this before logging in, so that an address that
/// is already in use does not waste one of the day's gateway logins.
pub async fn serve(address: SocketAddr) -> anyhow::Result<()> {
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!(address = %listener.local_addr()?, "serving /healthz and /metrics");
    let routes = Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

async fn health() -> (StatusCode, String) {
    let connected = METRICS.shards_connected.get();
    let all = METRICS.shards.get();
    if METRICS.database_failing.get() > 0 {
        (
            StatusCode::SERVICE_UNAVAILABLE,
            "the database has failed; the log says how\n".to_owned(),
        )
    } else if let stall @ LONGEST_STALL.. = METRICS.writer_stall().as_secs() {
        (
            StatusCode::SERVICE_UNAVAILABLE,
            format!("the writer has not moved for {stall} seconds\n"),
        )
    } else if connected < all.max(1) {
        (
            StatusCode::SERVICE_UNAVAILABLE,
            format!("{connected} of {all} shards are connected\n"),
        )
    } else {
        (StatusCode::OK, "ok\n".to_owned())
    }
}

async fn metrics() -> impl IntoResponse {
    METRICS
        .report()
        .map(|text| ([(CONTENT_TYPE, OPEN_METRICS)], text))
        .or(Err(StatusCode::INTERNAL_SERVER_ERROR))
}
