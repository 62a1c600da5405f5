//! Reads a name as a phrase of known words, each of which has a role.

use super::words::letters_and_boundaries;

/// Words with their roles, sorted.
pub(super) struct Lexicon<R>(Vec<(&'static str, R)>);

impl<R: Copy> Lexicon<R> {
    /// A word that is on several of the lists has the role of the first.
    pub(super) fn new(lists: &[(R, &'static str)]) -> Self {
        let mut words = Vec::new();
        for &(role, list) in lists {
            words.extend(list.split_whitespace().map(|word| (word, role)));
        }
        words.sort_by_key(|&(word, _)| word);
        words.dedup_by_key(|&mut (word, _)| word);
        Self(words)
    }

    /// The role of each word in turn, if the whole name is known words. Case, separators, digits
    /// and plurals do not matter. Of several ways to split it, the one with fewest words wins.
    pub(super) fn read(&self, name: &str) -> Option<Vec<R>> {
        let (letters, _) = letters_and_boundaries(name);
        let mut best: Vec<Option<Vec<R>>> = vec![None; letters.len() + 1];
        best[0] = Some(Vec::new());
        for start in 0..letters.len() {
            let Some(before) = best[start].take() else { continue };
            let first = self.0.partition_point(|(word, _)| word.as_bytes()[0] < letters[start]);
            let alike =
                self.0[first..].iter().take_while(|it| it.0.as_bytes()[0] == letters[start]);
            for &(word, role) in alike {
                for end in lengths(word, &letters[start..]).map(|length| start + length) {
                    if best[end].as_ref().is_none_or(|other| other.len() > before.len() + 1) {
                        best[end] = Some([&before[..], &[role]].concat());
                    }
                }
            }
        }
        best.pop().flatten()
    }
}

/// The length of each form of `word`, singular or plural, that `letters` starts with.
fn lengths(word: &str, letters: &[u8]) -> impl Iterator<Item = usize> {
    let plural = match word.strip_suffix('y') {
        Some(stem) => Some((stem, "ies")),
        None => word.ends_with(['x', 'h', 's', 'o']).then_some((word, "es")),
    };
    [(word, ""), (word, "s")].into_iter().chain(plural).filter_map(move |(stem, ending)| {
        let rest = letters.strip_prefix(stem.as_bytes())?;
        rest.starts_with(ending.as_bytes()).then_some(stem.len() + ending.len())
    })
}
