//! What a game maker has put into the program.

use std::str::FromStr;
use std::sync::OnceLock;

use ledgehop_core::{Layout, Rules};
use ledgehop_net::cli::{ProgramInfo, parse_page};
use ledgehop_net::{Error, RelaySettings};

use crate::audio::{SAMPLE_RATES, SoundSource};
use crate::controls::Mapping;
use crate::language::Catalogue;
use crate::preferences::Preferences;
use crate::view::AnyView;
use crate::{Card, Color, Scheme, Screen, Theme, View};

type Import = fn(&[u8]) -> Option<Result<String, String>>;

/// What the window knows of one game's view before it makes it.
pub(super) struct ViewSetup {
    pub(super) rules: Rules,
    pub(super) make_view: fn() -> Box<dyn AnyView>,
    pub(super) avatar_colors: &'static [Color],
    layout: Layout,
    scheme: Scheme,
    has_computers: OnceLock<bool>,
}

impl ViewSetup {
    pub(super) fn mapping<'a>(&'a self, saved: &'a Preferences) -> Mapping<'a> {
        Mapping { layout: &self.layout, scheme: &self.scheme, keys: &saved.keys, pads: &saved.pads }
    }
}

#[derive(Default)]
pub(super) struct AppConfig {
    pub(super) title: &'static str,
    pub(super) version: Option<&'static str>,
    pub(super) games: Vec<Rules>,
    /// One for each of `games`.
    view_setups: Vec<ViewSetup>,
    /// Where "Play online" goes until the player names another.
    pub(super) server: &'static str,
    pub(super) site: Option<&'static str>,
    /// With `None`, the engine's defaults are used.
    pub(super) relays: Option<&'static [&'static str]>,
    pub(super) stun_servers: Option<&'static [&'static str]>,
    pub(super) logo: Option<&'static [u8]>,
    pub(super) icon: Option<&'static [u8]>,
    pub(super) sounds: Vec<(&'static str, SoundSource)>,
    pub(super) captions: Vec<(&'static str, &'static str)>,
    pub(super) languages: Catalogue,
    pub(super) theme: Theme,
    pub(super) starts_at_title: bool,
    pub(super) cards: Vec<Card>,
    pub(super) featured_mode: Option<&'static str>,
    pub(super) has_couch: bool,
    /// What takes the files of the game's own, and the page of the menus that lists them.
    pub(super) importer: Option<(Screen, Import)>,
}

fn parse_list<T: FromStr<Err = String>>(
    method: &str,
    given: Option<&[&str]>,
    usual: Vec<T>,
) -> Result<Vec<T>, Error> {
    let parse = |text: &&str| {
        text.parse().map_err(|why| Error::Setting(format!("{method} has {text:?}: {why}")))
    };
    given.map_or(Ok(usual), |given| given.iter().map(parse).collect())
}

impl AppConfig {
    pub(super) fn new(title: &'static str) -> Self {
        Self { title, ..Self::default() }
    }

    pub(super) fn add<V: View>(&mut self) {
        let rules = Rules::of::<V::Game>();
        self.games.push(rules);
        self.view_setups.push(ViewSetup {
            rules,
            make_view: || Box::new(V::new()),
            avatar_colors: V::AVATAR_COLORS,
            layout: rules.controls(),
            scheme: V::controls(),
            has_computers: OnceLock::new(),
        });
    }

    pub(super) fn program_info(&self) -> ProgramInfo<'_> {
        ProgramInfo { title: self.title, version: self.version, games: &self.games }
    }

    pub(super) fn relay_settings(&self) -> Result<RelaySettings, Error> {
        let mut settings = RelaySettings::default();
        settings.relays = parse_list("App::relays", self.relays, settings.relays)?;
        settings.stun = parse_list("App::stun_servers", self.stun_servers, settings.stun)?;
        let page = self.site.map(parse_page).transpose();
        settings.page = page.map_err(|why| Error::Setting(format!("App::site: {why}")))?;
        Ok(settings)
    }

    /// A name that is none of the program's games stands for the first.
    pub(super) fn view_setup(&self, game: &str) -> &ViewSetup {
        &self.view_setups[self.games.iter().position(|rules| rules.name() == game).unwrap_or(0)]
    }

    pub(super) fn has_computers(&self, rules: &Rules) -> bool {
        *self.view_setup(rules.name()).has_computers.get_or_init(|| rules.has_pilots())
    }

    /// Finds a mistake in a view's controls or in a sound, which would otherwise be a key that does
    /// nothing or a sound that a page cannot play.
    pub(super) fn check(&self) -> Result<(), String> {
        for (name, source) in &self.sounds {
            if let SoundSource::Generated { sample_rate, .. } = source
                && !SAMPLE_RATES.contains(sample_rate)
            {
                let (least, most) = SAMPLE_RATES.into_inner();
                return Err(format!(
                    "the sound {name:?} has {sample_rate} samples a second, and needs {least} to {most}"
                ));
            }
        }
        for ViewSetup { rules, layout, scheme, .. } in &self.view_setups {
            if let Some(name) = scheme.stray_name(layout) {
                let game = rules.name();
                return Err(format!(
                    "View::controls binds {name:?}, which {game}'s Game::controls lacks"
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_sound_at_a_rate_that_a_page_cannot_play_is_refused_by_name() {
        let check = |sample_rate| {
            let blocks = Box::new(std::iter::empty());
            let sounds = vec![("beep", SoundSource::Generated { sample_rate, blocks })];
            AppConfig { sounds, ..AppConfig::default() }.check()
        };
        assert_eq!([8000, 96_000].map(check), [Ok(()), Ok(())]);
        let refusal = "the sound \"beep\" has 0 samples a second, and needs 8000 to 96000";
        assert_eq!(check(0), Err(refusal.into()));
    }
}
