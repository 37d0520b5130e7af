//! `/healthz` and `/metrics`, for a host that asks for them.

use std::{net::SocketAddr, sync::Arc};

use anyhow::Context;
use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
    routing::get,
};
use serenity::all::{ConnectionStage, ShardManager};
use tokio::net::TcpListener;

use crate::metrics::METRICS;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// It comes before any login, so that an address in use costs none.
pub async fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!(address = %listener.local_addr()?, "serving /healthz and /metrics");
    Ok(listener)
}

pub fn serve(listener: TcpListener, shards: Arc<ShardManager>) {
    let routes = Router::new().route("/healthz", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes.with_state(shards)).into_future());
}

async fn count_connected(shards: &ShardManager) -> i64 {
    let runners = shards.runners.lock().await;
    let connected =
        runners.values().filter(|runner| runner.stage == ConnectionStage::Connected).count() as i64;
    METRICS.shards_connected.set(connected);
    connected
}

async fn health(State(shards): State<Arc<ShardManager>>) -> (StatusCode, String) {
    let (connected, all) = (count_connected(&shards).await, METRICS.shards.get());
    if METRICS.database_failing.get() > 0 {
        (StatusCode::SERVICE_UNAVAILABLE, "the database has failed; the log says how\n".to_owned())
    } else if connected < all {
        (StatusCode::SERVICE_UNAVAILABLE, format!("{connected} of {all} shards are connected\n"))
    } else {
        (StatusCode::OK, "ok\n".to_owned())
    }
}

async fn metrics(State(shards): State<Arc<ShardManager>>) -> impl IntoResponse {
    count_connected(&shards).await;
    METRICS
        .report()
        .map(|text| ([(CONTENT_TYPE, OPEN_METRICS)], text))
        .or(Err(StatusCode::INTERNAL_SERVER_ERROR))
}
