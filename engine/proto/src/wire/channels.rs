//! What a channel may carry, and on which of the stream's queues.

use ledgehop_sim::rules::DeclaredChannel;
use ledgehop_sim::{Route, Rules, limits};

use super::stream::LEVEL;
use crate::{Refusal, RefusalCode};

pub(crate) fn queue_of(channel: DeclaredChannel) -> u8 {
    LEVEL + 1 + channel.index
}

pub(crate) fn is_channel_queue(queue: u8) -> bool {
    queue > LEVEL
}

/// Finds a channel, and checks that `data` is small enough for it and for its route.
pub(crate) fn check_payload(
    rules: &Rules,
    channel: &str,
    to: &Route,
    data: &[u8],
) -> Result<DeclaredChannel, Refusal> {
    let unknown =
        || Refusal::bad_request(format!("{} declares no channel {channel:?}", rules.name()));
    let declared = rules.channel(channel).ok_or_else(unknown)?;
    let most = if declared.reliable && *to != Route::Rules {
        limits::PAYLOAD_BYTES
    } else {
        limits::SMALL_PAYLOAD_BYTES
    };
    if data.len() > most {
        let message = format!("this message may hold at most {most} bytes");
        return Err(RefusalCode::TooLarge.because(message));
    }
    Ok(declared)
}
