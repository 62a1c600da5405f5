//! A desktop or a server: real files, sockets and threads.

mod endpoint;
mod files;
mod process;
mod router;
mod sockets;

pub(crate) use endpoint::{Endpoint, Page};
pub(crate) use files::{cache_folder, config_folder, is_absent, read_limited, write_atomically};
pub(crate) use process::{
    LogGuard, log_writer, now, on_interrupt, raise_descriptor_limit, report_failure, sleep,
};
pub(crate) use router::Forwarding;
pub(crate) use sockets::{bind_shared_udp, bind_tcp, bind_udp, networks, on_one_number};
