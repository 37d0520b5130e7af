//! The two HTTP clients, and the upkeep of serenity's rate limiter.

use std::{sync::Arc, time::Duration};

use serenity::all::{CreateAllowedMentions, Http, HttpBuilder};

use crate::config::{Config, Token};

const PRUNE_EVERY: Duration = Duration::from_secs(10);

fn build(token: &Token, config: &Config, limited: bool) -> Http {
    let builder = HttpBuilder::new(token.expose()).default_allowed_mentions(CreateAllowedMentions::new());
    match &config.api_proxy {
        // With its rate limiter on, serenity ignores the proxy and sends the token to Discord.
        Some(proxy) => builder.proxy(&proxy.0).ratelimiter_disabled(true).build(),
        None => builder.ratelimiter_disabled(!limited).build(),
    }
}

/// For answering interactions, which Discord exempts from the bot's limits. serenity's limiter would keep
/// a bucket for each of them, and make every server's follow-ups share one.
pub fn for_interactions(token: &Token, config: &Config) -> Http {
    build(token, config, false)
}

/// For everything else.
pub fn for_api(token: &Token, config: &Config) -> Http {
    build(token, config, true)
}

/// serenity keeps a bucket for every channel for ever. This never returns.
pub async fn prune_rate_limits(http: &Http) {
    loop {
        tokio::time::sleep(PRUNE_EVERY).await;
        prune(http).await;
    }
}

async fn prune(http: &Http) {
    let Some(limiter) = &http.ratelimiter else { return };
    let now = std::time::SystemTime::now();
    let routes = limiter.routes();
    let mut routes = routes.write().await;
    routes.retain(|_, bucket| {
        Arc::strong_count(bucket) > 1
            || bucket.try_lock().is_ok_and(|it| it.reset().is_some_and(|at| at > now))
    });
    routes.shrink_to_fit();
}

#[cfg(test)]
mod tests {
    use serenity::{all::ChannelId, http::Route};

    use super::*;

    #[test]
    fn answering_an_interaction_makes_no_bucket() {
        let token = Token::try_from("never-sent".to_owned()).unwrap();
        assert!(for_interactions(&token, &Config::default()).ratelimiter.is_none());
    }

    #[tokio::test]
    async fn idle_rate_limit_buckets_are_dropped_and_those_in_use_are_kept() {
        let http = for_api(&Token::try_from("never-sent".to_owned()).unwrap(), &Config::default());
        let routes = http.ratelimiter.as_ref().unwrap().routes();
        let bucket = |id| Route::ChannelMessages { channel_id: ChannelId::new(id) }.ratelimiting_bucket();
        routes.write().await.extend((1..=100).map(|id| (bucket(id), Arc::default())));
        let _in_use = routes.read().await[&bucket(7)].clone();
        prune(&http).await;
        assert_eq!(routes.read().await.keys().collect::<Vec<_>>(), [&bucket(7)]);
    }
}
