//! The limits that a game, its levels and its messages must keep within. A later release may raise
//! one. `docs/limits.md` lists these, and those that only the engine has to mind.

pub use ledgehop_sim::limits::{
    AXES, BROUGHT_LEVEL_BYTES, BUTTONS, CALL_TIMEOUT_S, CHAT_CHARS, GROUPS, INPUT_DELAY_TICKS,
    LABEL_BYTES, LEVEL_BYTES, LEVEL_PARTS, LOCAL_PLAYERS, MESSAGE_BYTES, NAME_CHARS, PAYLOAD_BYTES,
    PLAYERS, SAVE_BYTES, SAVE_INTERVAL_S, SMALL_PAYLOAD_BYTES, STATE_DEPTH, STATE_VALUES,
    TUNING_BYTES,
};
