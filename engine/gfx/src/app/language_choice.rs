//! Keeps the HUD in the language that the flags, the settings or the system ask for.

use ledgehop_core::printable;
use ledgehop_platform::system;

use crate::Hud;
use crate::language::{Catalogue, ENGLISH, Translator};

pub(super) struct LanguageChoice {
    /// What `--language` has named. It holds until the player picks a language in the settings.
    flag: Option<&'static str>,
    /// The setting, as it was when the language was last chosen.
    saved: Option<String>,
}

impl LanguageChoice {
    pub(super) fn new(flag: Option<&str>, catalogue: &Catalogue) -> Result<Self, String> {
        let find = |wanted| {
            let codes = catalogue.codes().join(", ");
            catalogue
                .find(wanted)
                .ok_or(format!("there is no language {:?}; choose from {codes}", printable(wanted)))
        };
        Ok(Self { flag: flag.map(find).transpose()?, saved: None })
    }

    /// Call it on every frame, with the language in the settings.
    pub(super) fn follow(&mut self, saved: &str, catalogue: &Catalogue, hud: &mut Hud) {
        if self.saved.as_deref() == Some(saved) {
            return;
        }
        self.saved = Some(saved.into());
        let wanted = std::iter::once(saved.into()).chain(system::languages());
        let code = self.flag.take().unwrap_or_else(|| catalogue.choose(wanted));
        tracing::debug!("the language is {code}");
        hud.translator = (code != ENGLISH).then(|| {
            let (translator, faults) = Translator::new(catalogue, code);
            faults
                .iter()
                .for_each(|fault| tracing::warn!("{}. English stands in.", printable(fault)));
            translator
        });
    }
}
