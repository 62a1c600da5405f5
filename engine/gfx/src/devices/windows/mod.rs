//! What Windows needs beyond other desktops.

#![expect(unsafe_code, reason = "Windows is reached through a C interface")]

pub(crate) mod drops;
