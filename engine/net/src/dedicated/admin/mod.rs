//! The operator's commands, and the two ways of giving them: the server's terminal, and a socket.

mod console;
mod listings;
mod operator;
mod socket;

pub(super) use console::start_console;
pub(super) use operator::Operator;
pub(super) use socket::{AdminSocket, send_command};
