//! The translation files that a program has, and the choice among their languages.

use fluent_bundle::{FluentBundle, FluentResource};

pub(crate) const ENGLISH: &str = "en";
/// English with every vowel doubled, for finding text that does not fit.
pub(crate) const PSEUDO: &str = "pseudo";

const ENGINE_FILES: [(&str, &str); 6] = [
    (ENGLISH, include_str!("../../languages/en.ftl")),
    ("de", include_str!("../../languages/de.ftl")),
    ("es", include_str!("../../languages/es.ftl")),
    ("fr", include_str!("../../languages/fr.ftl")),
    ("pt", include_str!("../../languages/pt.ftl")),
    ("ru", include_str!("../../languages/ru.ftl")),
];

/// Each file with its language's code. A game's files come after the engine's, and override them.
pub(crate) struct Catalogue {
    files: Vec<(&'static str, &'static str)>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { files: ENGINE_FILES.into() }
    }
}

impl Catalogue {
    pub(crate) fn add(&mut self, code: &'static str, file: &'static str) {
        self.files.push((code, file.trim_start_matches('\u{FEFF}')));
    }

    pub(crate) fn codes(&self) -> Vec<&'static str> {
        let mut codes = Vec::new();
        for &(code, _) in &self.files {
            if !codes.contains(&code) {
                codes.push(code);
            }
        }
        codes
    }

    /// The language for `wanted`, such as `pt_BR.UTF-8`: that very one, or else the same without a region.
    pub(crate) fn find(&self, wanted: &str) -> Option<&'static str> {
        let wanted = wanted.trim().split('.').next()?.replace('_', "-");
        let without_region =
            |code: &str| code.split('-').next().unwrap_or_default().to_ascii_lowercase();
        let codes = self.codes();
        let exact = codes.iter().chain(&[PSEUDO]).find(|code| code.eq_ignore_ascii_case(&wanted));
        exact
            .or_else(|| codes.iter().find(|code| without_region(code) == without_region(&wanted)))
            .copied()
    }

    /// The first of `wanted` that there is, or else English.
    pub(crate) fn choose(&self, wanted: impl IntoIterator<Item = String>) -> &'static str {
        wanted.into_iter().find_map(|wanted| self.find(&wanted)).unwrap_or(ENGLISH)
    }

    /// The files of one language. What cannot be read in them is left out, and described in `faults`.
    pub(super) fn parse(&self, code: &str, faults: &mut Vec<String>) -> Vec<FluentResource> {
        let parse = |&(_, file): &(&str, &str)| {
            FluentResource::try_new(file.into()).unwrap_or_else(|(readable, errors)| {
                for error in errors {
                    let start = error.slice.as_ref().unwrap_or(&error.pos).start;
                    let (before, entry) = file.split_at_checked(start).unwrap_or_default();
                    let number = before.matches('\n').count() + 1;
                    let line = entry.lines().next().unwrap_or_default();
                    faults.push(format!(
                        "line {number} of a translation into {code}, {line:?}, is broken: {error}"
                    ));
                }
                readable
            })
        };
        self.files.iter().filter(|(own, _)| *own == code).map(parse).collect()
    }

    pub(super) fn bundle(
        &self,
        code: &str,
        faults: &mut Vec<String>,
    ) -> FluentBundle<FluentResource> {
        // Plurals follow the locale, and Fluent takes English for one that it does not know.
        let mut bundle = FluentBundle::new(vec![code.parse().unwrap_or_default()]);
        // The pixel font has no marks for the direction of text.
        bundle.set_use_isolating(false);
        self.parse(code, faults).into_iter().for_each(|file| bundle.add_resource_overriding(file));
        bundle
    }

    /// What a language calls itself, which is its message `language-name`.
    pub(crate) fn name_of(&self, code: &str) -> String {
        let bundle = self.bundle(code, &mut Vec::new());
        let name = bundle.get_message("language-name").and_then(|message| message.value());
        name.map_or(code.into(), |name| bundle.format_pattern(name, None, &mut Vec::new()).into())
    }
}
