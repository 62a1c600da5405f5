//! The whole client program around some views.

mod asset_watch;
mod couch;
mod debugger;
mod destination;
mod dev_link;
mod feedback;
mod flags;
mod frame_loop;
mod frame_timer;
mod game_screen;
mod gif_recorder;
mod icon;
mod language_choice;
mod launch;
mod links;
mod local_input;
mod map_inspector;
mod menus;
mod overlays;
mod program;
mod qr;
mod ranking;
mod recent;
mod relay_consent;
mod replay_debugger;
mod replaying;
mod results_sequence;
mod room;
mod room_change;
mod screens;
mod seat;
mod spectating;
mod subcommands;
mod title;
mod views;
mod window;

use std::process::ExitCode;

use flags::{PlayFlags, Subcommand, WindowFlags};
use ledgehop_net::cli::{Failure, allow_folders, finish, parse_flags, reload_embedded_files};
use ledgehop_platform::logging::{LogFormat, start_logging};
use ledgehop_platform::{IS_BROWSER, page, process};
use program::AppConfig;

use crate::audio::SoundSource;
use crate::{Card, Screen, Theme, View};

/// A client program: with no flags it joins the server on this machine, or hosts one.
///
/// `--help` lists its flags, and its `bots`, `level`, `replay` and `servers` commands.
pub struct App {
    program: AppConfig,
}

impl App {
    /// A program that plays `V`'s game. The title also names its config and cache folders.
    pub fn new<V: View>(title: &'static str) -> Self {
        Self { program: AppConfig::new(title) }.with::<V>()
    }

    /// Adds another game, which is played when a server runs it.
    #[must_use]
    pub fn with<V: View>(mut self) -> Self {
        self.program.add::<V>();
        self
    }

    /// Sets the server that "Play online" offers until a player names another: `HOST[:PORT]`, or
    /// in a browser the link of a server with `--rooms`.
    #[must_use]
    pub fn server(mut self, address: &'static str) -> Self {
        self.program.server = address;
        self
    }

    /// Names the web site that holds the game's page, such as `https://games.example/hop/`. An invite over
    /// the internet then gives a link to that site, which a friend opens in a browser.
    #[must_use]
    pub fn site(mut self, url: &'static str) -> Self {
        self.program.site = Some(url);
        self
    }

    /// Lists the relays for invites over the internet, such as `https://relay.example`, in place of n0's
    /// public ones, which are for hobby use. Players are asked before a link uses any other.
    #[must_use]
    pub fn relays(mut self, urls: &'static [&'static str]) -> Self {
        self.program.relays = Some(urls);
        self
    }

    /// Lists the STUN servers that help players find a direct path, as `HOST:PORT`, in place of Cloudflare's.
    #[must_use]
    pub fn stun_servers(mut self, servers: &'static [&'static str]) -> Self {
        self.program.stun_servers = Some(servers);
        self
    }

    /// Sets what `--version` says. Give it `env!("CARGO_PKG_VERSION")`.
    #[must_use]
    pub fn version(mut self, version: &'static str) -> Self {
        self.program.version = Some(version);
        self
    }

    /// Sets the look of the menus and overlays.
    #[must_use]
    pub fn theme(mut self, theme: Theme) -> Self {
        self.program.theme = theme;
        self
    }

    /// Sets a square image file for the window's or the tab's icon.
    #[must_use]
    pub fn icon(mut self, file: &'static [u8]) -> Self {
        self.program.icon = Some(file);
        self
    }

    /// Opens at the title screen, unless a flag or a link says what to play.
    #[must_use]
    pub fn start_at_title(mut self) -> Self {
        self.program.starts_at_title = true;
        self
    }

    /// Sets an image file for the title screen.
    #[must_use]
    pub fn logo(mut self, file: &'static [u8]) -> Self {
        self.program.logo = Some(file);
        self
    }

    /// Adds pictures for the menus that choose a mode and a level.
    #[must_use]
    pub fn cards(mut self, cards: impl IntoIterator<Item = Card>) -> Self {
        self.program.cards.extend(cards);
        self
    }

    /// Names a mode of the first game. A start with no flags offers it, and an invite, in
    /// [`Overlay::Offer`](crate::Overlay::Offer).
    #[must_use]
    pub fn featured_mode(mut self, mode: &'static str) -> Self {
        self.program.featured_mode = Some(mode);
        self
    }

    /// Lets players at this machine join and leave at any time.
    /// [`Session::players`](ledgehop_core::Session::players) then lists four, of whom the room has
    /// only those who are playing.
    #[must_use]
    pub fn couch(mut self) -> Self {
        self.program.has_couch = true;
        self
    }

    /// Adds WAV, FLAC or MP3 files by name. `music` plays in a loop unless a view asks for
    /// [other music](crate::Canvas::music), and the window itself plays `select`, `chat` and `count`
    /// if they are there.
    #[must_use]
    pub fn sounds(
        mut self,
        sounds: impl IntoIterator<Item = (&'static str, &'static [u8])>,
    ) -> Self {
        let source = |(name, file)| (name, SoundSource::File(file));
        self.program.sounds.extend(sounds.into_iter().map(source));
        self
    }

    /// Names the sounds that tell a player something, each with its caption. A player who turns on
    /// "Show sounds" sees that caption, with an arrow if the sound is off the screen.
    #[must_use]
    pub fn captions(
        mut self,
        captions: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> Self {
        self.program.captions.extend(captions);
        self
    }

    /// Adds a [Fluent](https://projectfluent.org) file for the language with this code. The file for `en`
    /// lists the game's phrases as its code writes them, and the others have the same ids. A file may
    /// also replace the engine's messages, or give them a language that the engine lacks.
    ///
    /// ```
    /// fn translated(app: ledgehop_gfx::App) -> ledgehop_gfx::App {
    ///     app.language("en", "stars = { $n } stars").language("de", "stars = { $n } Sterne")
    /// }
    /// ```
    #[must_use]
    pub fn language(mut self, code: &'static str, file: &'static str) -> Self {
        self.program.languages.add(code, file);
        self
    }

    /// Adds sounds that code generates, which are played like those of [`App::sounds`] and add no
    /// files to a page's download. Each is a name, and an iterator over blocks of samples from -1 to
    /// 1, in one channel. `sample_rate` is from 8,000 to 96,000.
    ///
    /// A sound's iterator is run to its end when the sound is first needed. For music that work is
    /// spread over several frames, so give a long piece in blocks of about a second.
    ///
    /// ```
    /// fn with_beep(app: ledgehop_gfx::App) -> ledgehop_gfx::App {
    ///     let sample = |at: u16| (f32::from(at) / 4.0).sin() * f32::from(2000 - at) / 8000.0;
    ///     let beep = std::iter::once_with(move || (0..2000).map(sample).collect());
    ///     app.generated_sounds(22_050, [("beep", beep)])
    /// }
    /// ```
    #[must_use]
    pub fn generated_sounds(
        mut self,
        sample_rate: u32,
        sounds: impl IntoIterator<Item = (&'static str, impl Iterator<Item = Vec<f32>> + 'static)>,
    ) -> Self {
        for (name, blocks) in sounds {
            let source = SoundSource::Generated { sample_rate, blocks: Box::new(blocks) };
            self.program.sounds.push((name, source));
        }
        self
    }

    /// Lets players open files of the first game's own, such as levels, by dropping them on the
    /// window or the page or by picking them under [`Screen::Maps`]. `import` gets each file of up to
    /// 16 MB. It gives `None` if the file is not its kind, and otherwise a sentence for the player on
    /// what it did or why it could not. After an import, the menus open at `screen`.
    #[must_use]
    pub fn importer(
        mut self,
        screen: Screen,
        import: fn(&[u8]) -> Option<Result<String, String>>,
    ) -> Self {
        self.program.importer = Some((screen, import));
        self
    }

    /// Does what the command line says. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        process::join_console();
        let title = self.program.title;
        let result = self.try_run();
        if let Err(failure) = &result {
            process::show_failure(title, &failure.message());
        }
        finish(result)
    }

    fn try_run(self) -> Result<(), Failure> {
        let flags: WindowFlags = parse_flags(&process::arguments(), self.program.program_info())?;
        self.program.check().map_err(Failure::Failed)?;
        let _log = start_logging(LogFormat::Text, flags.verbose);
        allow_folders(&flags.play.allow_folder)?;
        reload_embedded_files();
        if IS_BROWSER && let Some(Subcommand::Replay { file, .. }) = &flags.subcommand {
            let bytes = page::take_file().unwrap_or_default();
            let replay = subcommands::read_replay(&self.program.games, file, bytes)?;
            return subcommands::verify(replay, file, false);
        }
        // A page's address names no other subcommand, and saying so leaves those out of its download.
        match flags.subcommand.filter(|_| !IS_BROWSER) {
            Some(Subcommand::Bots { bots, json }) => {
                subcommands::bots(&self.program.games, self.program.relay_settings()?, &bots, json)
            }
            Some(Subcommand::Level { file, png, allow_folder, json }) => {
                allow_folders(&allow_folder)?;
                subcommands::level(&self.program.games[0], &file, png.as_deref(), json)
            }
            Some(Subcommand::Servers { json }) => subcommands::servers(json),
            Some(Subcommand::Replay {
                file,
                verify,
                current_files,
                state,
                json,
                debug,
                window_size,
            }) => {
                let mut replay = subcommands::open_replay(&self.program.games, &file)?;
                if current_files {
                    subcommands::use_current_files(&mut replay, &file)?;
                }
                let play = PlayFlags { window_size, debug, ..flags.play };
                match &state[..] {
                    [tick, path @ ..] => subcommands::state(replay, &file, tick, &path.concat()),
                    [] if verify => subcommands::verify(replay, &file, json),
                    [] => frame_loop::run(self.program, play, Some(replay)),
                }
            }
            None => frame_loop::run(self.program, flags.play, None),
        }
    }
}
