//! What a program calls itself, and help that speaks of its own games alone.

use clap::Command;
use ledgehop_core::{Pointer, Rules, Setting};

/// A program's name, version and games.
#[derive(Clone, Copy)]
pub struct ProgramInfo<'a> {
    /// The program's name as people write it, such as `Star Catcher`.
    pub title: &'a str,
    /// The program's version. With `None`, the version of its first game's rules stands in.
    pub version: Option<&'a str>,
    /// The games that the program plays. There is at least one.
    pub games: &'a [Rules],
}

/// Joins names as in `a, b or c`.
fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match Vec::from_iter(names).split_last() {
        Some((last, [])) => (*last).into(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => String::new(),
    }
}

fn list_settings(settings: &[Setting]) -> String {
    let describe = |setting: &Setting| match &setting.words()[..] {
        [least, .., most] if least.parse::<i32>().is_ok() => {
            format!("{}={least}..{most}", setting.name())
        }
        words => format!("{}={}", setting.name(), words.join("|")),
    };
    Vec::from_iter(settings.iter().map(describe)).join(", ")
}

impl ProgramInfo<'_> {
    /// The program's name as it is typed, such as `star-catcher`.
    pub fn name(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }

    /// What its rooms are called until someone names them.
    pub fn room_name(&self) -> String {
        String::from_iter(self.title.chars().take(20)) + " room"
    }

    /// Names `command`, whose own name is what follows the program's, and gives it a version.
    pub(super) fn label(&self, command: Command) -> Command {
        let of_rules = || format!("with rules of version {}", self.games[0].version);
        let version = self.version.map_or_else(of_rules, String::from);
        let name = self.name() + command.get_name();
        // clap keeps the name and the version for as long as the program runs.
        command.name(&*name.leak()).version(&*version.leak())
    }

    /// Hides the flags that mean nothing for these games, and says what the others may be.
    pub(super) fn tailor(&self, command: Command) -> Command {
        let games = self.games;
        let modes = || games.iter().flat_map(Rules::modes);
        let has_levels = modes().any(|mode| !mode.levels.is_empty());
        let has_pointer = games.iter().any(|rules| rules.controls().pointer != Pointer::None);
        let has_saves = games.iter().any(|rules| rules.saves.any());
        let of_every_game = |list: fn(&Rules) -> &'static [Setting]| {
            list_settings(&Vec::from_iter(games.iter().flat_map(list).copied()))
        };
        let options = of_every_game(Rules::options);
        let choices = of_every_game(Rules::choices);
        let mode_names = either(games[0].modes().iter().map(|mode| mode.name));
        let flags = [
            (
                "game",
                games.len() > 1,
                format!(", such as {}", either(games.iter().map(Rules::name))),
            ),
            ("mode", modes().count() > games.len(), format!(", such as {mode_names}")),
            ("option", !options.is_empty(), format!(": {options}")),
            ("choose", !choices.is_empty(), format!(": {choices}")),
            ("fleet", true, format!(" [default: default/{}]", self.name())),
            ("level", has_levels, String::new()),
            ("allow_folder", has_levels, String::new()),
            ("computers", games.iter().any(Rules::has_pilots), String::new()),
            ("saves", has_saves, String::new()),
            ("no_saves", has_saves, String::new()),
            ("max_saves", has_saves, String::new()),
            ("shared_pointer", has_pointer, String::new()),
        ];
        let command =
            command.mut_args(|flag| match flags.iter().find(|(id, ..)| flag.get_id() == id) {
                Some((_, applies, ending)) => {
                    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
                    flag.hide(!applies).help(help + ending)
                }
                None => flag,
            });
        command.mut_subcommands(|tool| {
            let is_idle = tool.get_name() == "level" && !has_levels;
            tool.hide(is_idle)
        })
    }
}
