//! This module provides a first-come, first-served lock for each key, such as a channel or a route.
//! Each lock guards a value.

use std::{
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use quick_cache::unsync::Cache;
use tokio::sync::OwnedMutexGuard;

/// Beyond this many queues, an idle queue is dropped. Its value is then reset to the default.
const REMEMBERED: usize = 2048;

pub struct KeyedQueues<K, V>(Mutex<Cache<K, Arc<tokio::sync::Mutex<V>>>>);

impl<K: Eq + Hash, V> Default for KeyedQueues<K, V> {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(REMEMBERED)))
    }
}

impl<K: Eq + Hash, V: Default> KeyedQueues<K, V> {
    /// Waits for earlier callers with the same key. The next caller waits until the returned guard
    /// is dropped.
    pub async fn wait(&self, key: K) -> OwnedMutexGuard<V> {
        let queue = {
            let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let queue = queues.get(&key).cloned().unwrap_or_default();
            queues.insert(key, Arc::clone(&queue));
            queue
        };
        queue.lock_owned().await
    }
}
