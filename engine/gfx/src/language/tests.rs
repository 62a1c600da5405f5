use super::catalogue::PSEUDO;
use super::*;

const OWN_ENGLISH: &str = "
gems = { $n ->
    [one] { $n } gem
   *[other] { $n } gems
}
digs = { $name } digs
shop = Shop
opens = { $phrase } opens
lacks = it lacks a key
";
const OWN_RUSSIAN: &str = "
gems = { $n ->
    [one] { $n } камень
    [few] { $n } камня
   *[many] { $n } камней
}
digs = { $name } копает
shop = Лавка
opens = { $phrase } открывается
lacks = нет ключа
";

fn russian(file: &'static str) -> (Translator, Vec<String>) {
    let mut catalogue = Catalogue::default();
    catalogue.add("en", OWN_ENGLISH);
    catalogue.add("ru", file);
    Translator::new(&catalogue, "ru")
}

#[test]
fn a_phrase_is_written_with_its_languages_plurals_and_its_inner_phrases() {
    let (translator, faults) = russian(OWN_RUSSIAN);
    assert_eq!(faults, [""; 0]);
    for (english, russian) in [
        ("1 gem", "1 камень"),
        ("3 gems", "3 камня"),
        ("11 gems", "11 камней"),
        ("Shop opens", "Лавка открывается"),
        ("It lacks a key.", "Нет ключа."),
    ] {
        assert_eq!(translator.translate(english).unwrap(), russian);
    }
    assert_eq!(
        [translator.translate("many gems"), translator.translate("Bank opens")],
        [None, None]
    );
}

#[test]
fn a_name_stays_as_it_is_whatever_it_holds() {
    let (translator, _) = russian(OWN_RUSSIAN);
    for name in ["Shop", "{ $name }", "Ada digs", "<b>\u{202E}"] {
        assert_eq!(
            translator.translate(&format!("{name} digs")).unwrap(),
            format!("{name} копает")
        );
    }
}

#[test]
fn a_missing_or_broken_message_falls_back_to_english_and_is_named() {
    let (translator, faults) = russian("shop = Лавка\ndigs = { $name копает\nopens = { $other }\n");
    assert_eq!(translator.translate("Shop").unwrap(), "Лавка");
    for english in ["Ada digs", "2 gems", "Shop opens"] {
        assert_eq!(translator.translate(english).unwrap(), english);
    }
    assert!(faults[0].starts_with("line 2 of a translation into ru, \"digs ="), "{faults:?}");
    assert_eq!(faults[1], "the translation into ru lacks digs, gems, lacks");
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let (translator, faults) =
        russian(format!("\u{FEFF}{}", OWN_RUSSIAN.trim().replace('\n', "\r\n")).leak());
    assert_eq!((translator.translate("3 gems").unwrap().as_str(), faults.len()), ("3 камня", 0));
}

#[test]
fn the_first_language_that_there_is_wins_with_or_without_its_region() {
    let mut catalogue = Catalogue::default();
    catalogue.add("pt-BR", "");
    let choose = |wanted: &[&str]| catalogue.choose(wanted.iter().map(|&it| it.into()));
    assert_eq!(
        [choose(&["ja", "de-AT", "fr"]), choose(&["pt_BR.UTF-8"]), choose(&["pt-PT"])],
        ["de", "pt-BR", "pt"]
    );
    assert_eq!([choose(&["C"]), choose(&[]), choose(&["en-GB", "de"])], ["en"; 3]);
}

#[test]
fn every_language_of_the_engine_is_whole() {
    let catalogue = Catalogue::default();
    for code in catalogue.codes() {
        assert_eq!(Translator::new(&catalogue, code).1, [""; 0]);
    }
}

#[test]
fn the_pseudo_language_is_longer_and_leaves_names_alone() {
    let (translator, _) = Translator::new(&Catalogue::default(), PSEUDO);
    assert_eq!(translator.translate("Ada joined").unwrap(), "Ada joóiíneéd");
}
