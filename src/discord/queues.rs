//! A queue for each channel or route, with a value that only the one at its head may use.

use std::{
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use quick_cache::unsync::Cache;
use tokio::sync::OwnedMutexGuard;

/// An idle queue is forgotten beyond this many, and starts again from its default value.
const REMEMBERED: usize = 2048;

pub struct Queues<K, V>(Mutex<Cache<K, Arc<tokio::sync::Mutex<V>>>>);

impl<K: Eq + Hash, V> Default for Queues<K, V> {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(REMEMBERED)))
    }
}

impl<K: Eq + Hash, V: Default> Queues<K, V> {
    /// Waits for those who came earlier. The next in line waits until the guard is dropped.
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
