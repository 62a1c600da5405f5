//! The games' translation files.

pub(crate) const FILES: [(&str, &str); 6] = [
    ("en", include_str!("../languages/en.ftl")),
    ("de", include_str!("../languages/de.ftl")),
    ("es", include_str!("../languages/es.ftl")),
    ("fr", include_str!("../languages/fr.ftl")),
    ("pt", include_str!("../languages/pt.ftl")),
    ("ru", include_str!("../languages/ru.ftl")),
];

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(file: &str) -> Vec<&str> {
        let messages =
            file.lines().filter(|line| line.starts_with(|it: char| it.is_ascii_lowercase()));
        messages.filter_map(|line| Some(line.split_once(" =")?.0)).collect()
    }

    #[test]
    fn every_language_has_every_message() {
        assert!(ids(FILES[0].1).len() > 300);
        for (code, file) in FILES {
            assert_eq!(ids(file), ids(FILES[0].1), "{code}");
        }
    }
}
