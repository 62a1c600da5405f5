//! The flags of `cargo ledgehop dev`.

use crate::project::Choice;

#[derive(Debug, clap::Args)]
pub(crate) struct DevFlags {
    #[command(flatten)]
    pub(super) choice: Choice,
    /// Windows to open, each with a player
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=8))]
    pub(super) windows: u8,
    /// Faults for the windows' links, such as delay=75ms,loss=5%. Repeat it to give each window its
    /// own in turn, with `none` for a clean one
    #[arg(long, value_name = "FAULTS")]
    link: Vec<String>,
    /// The server's lobby port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7400)]
    pub(super) port: u16,
    /// Build the page too, and serve it on this port
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8080")]
    pub(super) web: Option<u16>,
    /// More flags for the server, such as --mode, --level or --sync
    #[arg(last = true, value_name = "SERVER FLAGS")]
    server_flags: Vec<String>,
}

impl DevFlags {
    pub(super) fn for_server(&self, port: u16, web_port: Option<u16>) -> Vec<String> {
        let mut flags = vec![format!("--port={port}")];
        flags.extend(web_port.map(|port| format!("--web={port}")));
        // A maker who is typing code is not idle.
        if !self.server_flags.iter().any(|flag| flag.starts_with("--idle-seconds")) {
            flags.push("--idle-seconds=0".into());
        }
        flags.extend(self.server_flags.iter().cloned());
        flags
    }

    pub(super) fn for_window(&self, index: u8, server: &str) -> Vec<String> {
        let link = match &self.link[..] {
            [for_all] => Some(for_all),
            each => each.get(usize::from(index)),
        };
        let link = link.filter(|link| *link != "none").map(|link| format!("--link={link}"));
        let flags = [format!("--connect={server}"), format!("--name=Player {}", index + 1)];
        flags.into_iter().chain(link).collect()
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Dev {
        #[command(flatten)]
        flags: DevFlags,
    }

    #[test]
    fn one_link_is_for_every_window_and_several_are_for_each_in_turn() {
        let links = |words: &[&str]| {
            let Dev { flags } = Dev::parse_from([&["dev"], words].concat());
            [0, 1, 2].map(|index| flags.for_window(index, "here")[2..].concat())
        };
        assert_eq!(links(&["--link", "loss=5%"]), ["--link=loss=5%"; 3]);
        assert_eq!(links(&["--link", "none", "--link", "loss=5%"]), ["", "--link=loss=5%", ""]);
    }
}
