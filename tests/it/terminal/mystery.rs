//! Generated mysteries.
