//! Play through `noir-bot play`.
