//! The bot against a stand-in Discord on loopback.
