//! Finds which English message a phrase was written from.

use std::cmp::Reverse;
use std::collections::HashMap;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

/// A message that has variables: its first words, and then each variable with the words after it.
#[derive(Clone, Default)]
struct Template {
    start: String,
    variables: Vec<(String, String)>,
}

/// A message's id, and the text of each of its variables.
pub(super) type Match<'a> = (&'a str, Vec<(&'a str, &'a str)>);

#[derive(Default)]
pub(super) struct PhraseIndex {
    /// The ids of the messages that have no variables, by their text.
    fixed: HashMap<String, String>,
    /// The others with their ids. Those with the most words come first, since they fit least by chance.
    templates: Vec<(Template, String)>,
}

impl Template {
    fn letters(&self) -> usize {
        self.start.len() + self.variables.iter().map(|(_, words)| words.len()).sum::<usize>()
    }

    fn push_words(&mut self, words: &str) {
        self.variables.last_mut().map_or(&mut self.start, |(_, words)| words).push_str(words);
    }

    /// Each way in which `pattern` can follow this, which is one for each form of a plural.
    fn continued(self, pattern: &Pattern<&str>) -> Vec<Self> {
        let mut templates = vec![self];
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value: words }
                | PatternElement::Placeable {
                    expression: Expression::Inline(InlineExpression::StringLiteral { value: words }),
                } => templates.iter_mut().for_each(|template| template.push_words(words)),
                PatternElement::Placeable {
                    expression: Expression::Inline(InlineExpression::VariableReference { id }),
                } => templates
                    .iter_mut()
                    .for_each(|it| it.variables.push((id.name.into(), String::new()))),
                PatternElement::Placeable { expression: Expression::Select { variants, .. } } => {
                    let forms = |it: Self| {
                        variants.iter().flat_map(move |form| it.clone().continued(&form.value))
                    };
                    templates = templates.into_iter().flat_map(forms).collect();
                }
                // The code cannot write a reference or a function, so no phrase comes from such a message.
                PatternElement::Placeable { .. } => return Vec::new(),
            }
        }
        templates
    }

    /// The text of each variable, if `phrase` has this form. It reads the phrase once, however long.
    fn read<'a>(&'a self, phrase: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let ((last, end), others) = self.variables.split_last()?;
        let mut rest = phrase.strip_prefix(&self.start)?.strip_suffix(end)?;
        let mut values = Vec::new();
        for (name, words) in others {
            let (value, after) = rest.split_once(words)?;
            values.push((name.as_str(), value));
            rest = after;
        }
        values.push((last, rest));
        values.iter().all(|(_, value)| !value.is_empty()).then_some(values)
    }
}

impl PhraseIndex {
    pub(super) fn new(english: &[FluentResource]) -> Self {
        let mut index = Self::default();
        for entry in english.iter().flat_map(FluentResource::entries) {
            let Entry::Message(message) = entry else { continue };
            let id = || message.id.name.to_owned();
            for template in message.value.iter().flat_map(|it| Template::default().continued(it)) {
                if template.variables.is_empty() {
                    index.fixed.insert(template.start, id());
                } else if template.letters() > 0 {
                    index.templates.push((template, id()));
                }
            }
        }
        index.templates.sort_by_key(|(template, _)| Reverse(template.letters()));
        index
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.fixed.values().chain(self.templates.iter().map(|(_, id)| id)).map(String::as_str)
    }

    /// The messages that `phrase` could be, the likeliest first.
    pub(super) fn matches<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = Match<'a>> {
        let fixed = self.fixed.get(phrase).map(|id| (id.as_str(), Vec::new()));
        let filled = self
            .templates
            .iter()
            .filter_map(|(template, id)| Some((id.as_str(), template.read(phrase)?)));
        fixed.into_iter().chain(filled)
    }
}
