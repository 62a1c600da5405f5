//! Saves the level that is being made, as it changes.

use std::sync::Arc;

use ledgehop_core::limits::NAME_CHARS;
use ledgehop_core::printable;
use ledgehop_game::sketch::{Edit, SharedLevel, Sketch};
use ledgehop_platform::{IS_BROWSER, UnsavedWork};

use super::store::{Library, SavedLevel};

/// A page can be reloaded at any moment, and its storage is quick, so it saves every change at once.
const SAVE_EVERY_S: f64 = if IS_BROWSER { 0.0 } else { 2.0 };
const RETRY_EVERY_S: f64 = 2.0;
/// For this long after a reconnect, the next state may be from another host's history of the room.
const RECONNECT_S: f64 = 3.0;
/// A server chooses when a level begins, and must not be able to fill the player's disk.
const MOST_UNASKED_COPIES: usize = 100;
const NOTICE_S: f64 = 12.0;
const KEPT_SUFFIX: &str = " (kept)";

pub(crate) struct Autosave {
    pub(crate) library: Library,
    /// The level that the room has in its editor.
    open: Option<Document>,
    /// Levels that have left the editor, and could not be saved yet.
    unsaved: Vec<Document>,
    /// The level that the room has been asked to open.
    opening: Option<SavedLevel>,
    /// How many levels have been kept since the player last opened one themselves.
    unasked_copies: usize,
    save_every_s: f64,
    time: f64,
    due_at: f64,
    reconnected_at: f64,
    /// What to tell the player, and when it happened.
    notice: Option<(String, f64)>,
}

/// One level, and how far its file is up to date.
#[derive(Default)]
struct Document {
    shared: SharedLevel,
    /// Whether this player keeps a copy.
    is_kept: bool,
    /// Whether the level has changed since it was last written.
    is_dirty: bool,
    saved: Option<SavedLevel>,
    /// Why the last save failed.
    failure: Option<(String, UnsavedWork)>,
}

impl Document {
    fn save(&mut self, library: &Library) {
        if !(self.is_kept && self.is_dirty) {
            return;
        }
        match library.save(&self.shared.sketch, self.saved.as_ref()) {
            Ok(saved) => {
                library.note_saved(&saved.file, Some(self.shared.id));
                self.saved = Some(saved);
                self.is_dirty = false;
                self.failure = None;
            }
            Err(error) => {
                let rest = if self.saved.is_some() { " The last good save is kept." } else { "" };
                let advice = if IS_BROWSER { " You can download it from the menu." } else { "" };
                let message = format!("Not saved: {error}.{rest}{advice}");
                if self.failure.as_ref().is_none_or(|(last, _)| *last != message) {
                    tracing::warn!("{message}");
                }
                self.failure = Some((message, UnsavedWork::hold()));
            }
        }
    }

    /// Whether `next` is from another history of the room, which lacks work that this one has. That
    /// happens when a room that has had two hosts merges, or a new host starts from an older state.
    fn would_lose_work(&self, next: &SharedLevel, has_reconnected: bool) -> bool {
        let is_older = next.revision < self.shared.revision;
        self.is_kept
            && next.sketch != self.shared.sketch
            && (is_older || has_reconnected && !next.sketch.includes(&self.shared.sketch))
    }
}

impl Autosave {
    pub(crate) fn new(library: Library) -> Self {
        Self {
            library,
            open: None,
            unsaved: Vec::new(),
            opening: None,
            unasked_copies: 0,
            save_every_s: SAVE_EVERY_S,
            time: 0.0,
            due_at: 0.0,
            reconnected_at: f64::NEG_INFINITY,
            notice: None,
        }
    }

    /// Notes that the player has asked the room to open a level: one from a file, to which changes
    /// then go, or with `None` one that has no file yet.
    pub(crate) fn will_open(&mut self, saved: Option<SavedLevel>) {
        self.opening = saved;
        self.unasked_copies = 0;
    }

    /// Call it on every frame from when the client rejoins its room until it is playing again.
    pub(crate) fn note_reconnect(&mut self) {
        self.reconnected_at = self.time;
    }

    /// Call it on every frame. Everyone who has a seat keeps the level, once it has changed.
    pub(crate) fn follow(&mut self, shared: Option<&SharedLevel>, has_seat: bool, time: f64) {
        let has_reconnected = self.time - self.reconnected_at < RECONNECT_S;
        self.time = time;
        if let Some(mut document) = self.open.take() {
            match shared.filter(|next| next.id == document.shared.id) {
                None => self.close(document),
                Some(next) if document.would_lose_work(next, has_reconnected) => {
                    self.set_aside(document)
                }
                Some(next) => {
                    document.is_dirty |= document.shared.sketch != next.sketch;
                    document.shared = next.clone();
                    self.open = Some(document);
                }
            }
        }
        if self.open.is_none() {
            self.open = shared.map(|shared| self.begin(shared));
        }
        if let Some(document) = self.open.as_mut().filter(|it| it.is_dirty && !it.is_kept)
            && has_seat
            && self.unasked_copies < MOST_UNASKED_COPIES
        {
            document.is_kept = true;
            self.unasked_copies += 1;
        }
        if time >= self.due_at && self.documents().any(|it| it.is_kept && it.is_dirty) {
            self.save();
            let has_failed = self.documents().any(|it| it.failure.is_some());
            self.due_at = time + if has_failed { RETRY_EVERY_S } else { self.save_every_s };
        }
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.open.iter().chain(&self.unsaved)
    }

    fn begin(&mut self, shared: &SharedLevel) -> Document {
        let saved = self.opening.take().filter(|saved| saved.sketch == *shared.sketch);
        let saved = saved.or_else(|| self.library.earlier_copy(shared));
        let is_dirty = saved.as_ref().is_some_and(|saved| saved.sketch != *shared.sketch);
        let unsaved_at = self.unsaved().position(|sketch| *sketch == shared.sketch);
        let document = match unsaved_at {
            Some(at) => self.unsaved.remove(at),
            None => Document { is_kept: saved.is_some(), is_dirty, saved, ..Document::default() },
        };
        Document { shared: shared.clone(), ..document }
    }

    fn close(&mut self, mut document: Document) {
        document.save(&self.library);
        if let Some((why, _)) = &document.failure {
            let notice = format!("{why} The level stays in My levels until you quit.");
            self.notice = Some((notice, self.time));
            self.unsaved.push(document);
        }
    }

    /// Leaves a level in its file under another name, so that the room's level gets a new file.
    fn set_aside(&mut self, mut document: Document) {
        let sketch = &mut document.shared.sketch;
        let start = sketch.name().chars().take(NAME_CHARS - KEPT_SUFFIX.len());
        let name = String::from_iter(start) + KEPT_SUFFIX;
        let notice = format!(
            "The room now has another version of the level. Yours is in My levels as {}.",
            printable(&name)
        );
        if let Ok(renamed) = sketch.with(&Edit::Rename(name)) {
            *sketch = renamed.into();
            document.is_dirty = true;
        }
        tracing::warn!("{notice}");
        self.close(document);
        self.notice = Some((notice, self.time));
        self.reconnected_at = f64::NEG_INFINITY;
    }

    /// Saves the open level now, and from now on.
    pub(crate) fn keep(&mut self) {
        if let Some(document) = &mut self.open {
            document.is_kept = true;
            document.is_dirty = true;
        }
        self.save();
    }

    pub(crate) fn save(&mut self) {
        for document in self.open.iter_mut().chain(&mut self.unsaved) {
            document.save(&self.library);
        }
        self.unsaved.retain(|document| document.is_dirty);
    }

    /// The levels that have left the editor, and exist only in memory.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = &Arc<Sketch>> {
        self.unsaved.iter().map(|document| &document.shared.sketch)
    }

    /// Forgets one of the [unsaved](Self::unsaved) levels.
    pub(crate) fn discard(&mut self, sketch: &Sketch) {
        self.unsaved.retain(|document| *document.shared.sketch != *sketch);
    }

    /// Deletes a level's file. If the level is open, its next change starts a new one.
    pub(crate) fn delete(&mut self, file: &str) -> std::io::Result<()> {
        self.library.remove(file)?;
        if self.file() == Some(file) {
            self.open = None;
        }
        Ok(())
    }

    /// Whether the last save of the open level has failed.
    pub(crate) fn has_failed(&self) -> bool {
        self.open.as_ref().is_some_and(|document| document.failure.is_some())
    }

    /// The file that the open level is kept in.
    pub(crate) fn file(&self) -> Option<&str> {
        Some(&self.open.as_ref()?.saved.as_ref()?.file)
    }

    /// Why the open level is not being saved, or else what has lately happened to a level.
    pub(crate) fn warning(&self) -> Option<&str> {
        let failure = self.open.as_ref().and_then(|document| document.failure.as_ref());
        let notice = self.notice.as_ref().filter(|(_, at)| self.time - at < NOTICE_S);
        failure.map(|(why, _)| why.as_str()).or(notice.map(|(text, _)| text.as_str()))
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.save();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use ledgehop_game::sketch::Block;
    use ledgehop_platform::Folder;

    use super::*;

    fn autosave(folder: &tempfile::TempDir) -> Autosave {
        Autosave::new(Library::in_folder(Folder::at(folder.path().into())))
    }

    fn named(name: &str) -> SharedLevel {
        let mut shared = SharedLevel::default();
        shared.sketch = Sketch::default().with(&Edit::Rename(name.into())).unwrap().into();
        shared
    }

    /// The level "A" at `revision`, with ground in these columns of one row of its sky.
    fn painted(revision: u32, columns: &[u8]) -> SharedLevel {
        let mut shared = named("A");
        let cells = columns.iter().map(|&column| [column, 9]).collect();
        let paint = Edit::Paint { block: Block::Ground, over: None, cells };
        shared.sketch = shared.sketch.with(&paint).unwrap().into();
        shared.revision = revision;
        shared
    }

    /// Each file, its level's name, and the columns that [`painted`] has filled.
    fn listed(autosave: &Autosave) -> Vec<String> {
        let line = |(file, saved): (_, Result<SavedLevel, _>)| {
            let sketch = saved.unwrap().sketch;
            let columns = (0..40).filter(|&x| sketch.block([x, 9]) == Some(Block::Ground));
            columns.fold(format!("{file} {}", sketch.name()), |line, x| format!("{line} {x}"))
        };
        let mut lines = Vec::from_iter(autosave.library.list().into_iter().map(line));
        // The library lists the newest first, which depends on when the clock's second turns.
        lines.sort();
        lines
    }

    #[test]
    fn changes_are_saved_within_two_seconds_and_on_leaving() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = autosave(&folder);
        let mut after = |name, time| {
            first.follow(Some(&named(name)), true, time);
            listed(&first).concat()
        };
        let seen =
            [after("A", 0.0), after("B", 1.0), after("C", 2.0), after("C", 3.0), after("D", 3.5)];
        assert_eq!(seen, ["", "b-1.tmx B", "b-1.tmx B", "b-1.tmx C", "b-1.tmx C"]);
        drop(first);
        assert_eq!(listed(&autosave(&folder)), ["b-1.tmx D"]);
        let import = ledgehop_level::import(&folder.path().join("levels/b-1.tmx")).unwrap();
        assert_eq!(import.report.warnings, [""; 0]);
    }

    #[test]
    fn a_reload_goes_on_in_the_same_file_unless_that_would_lose_work() {
        let folder = tempfile::tempdir().unwrap();
        for (visit, columns) in [&[1][..], &[1, 2], &[1, 2, 3], &[9]].into_iter().enumerate() {
            let mut page = autosave(&folder);
            page.follow(Some(&painted(0, &columns[..columns.len() - 1])), true, 0.0);
            page.follow(Some(&painted(1, columns)), true, 1.0);
            page.save();
            assert_eq!(listed(&page).len(), if visit < 3 { 1 } else { 2 });
        }
        assert!(listed(&autosave(&folder)).contains(&"a-1.tmx A 1 2 3".into()));
    }

    #[test]
    fn at_a_pages_pace_each_change_is_saved_on_its_own_frame() {
        let folder = tempfile::tempdir().unwrap();
        let mut page = autosave(&folder);
        page.save_every_s = 0.0;
        for (name, time) in [("A", 0.0), ("B", 0.01), ("C", 0.02)] {
            page.follow(Some(&named(name)), true, time);
        }
        assert_eq!(listed(&page), ["b-1.tmx C"]);
    }

    #[test]
    fn a_builder_keeps_a_copy_unasked_and_a_spectator_on_asking_and_no_name_becomes_a_path() {
        let folder = tempfile::tempdir().unwrap();
        for (name, has_seat) in
            [("../../etc/passwd", true), ("CON", true), ("ねこ", true), ("ねこ", false)]
        {
            let mut autosave = autosave(&folder);
            autosave.follow(Some(&named("A")), has_seat, 0.0);
            autosave.follow(Some(&named(name)), has_seat, 9.0);
            assert_eq!(autosave.file().is_some(), has_seat);
            autosave.keep();
        }
        let expected = [
            "con-1.tmx CON",
            "etc-passwd-1.tmx ../../etc/passwd",
            "level-1.tmx ねこ",
            "level-2.tmx ねこ",
        ];
        assert_eq!(listed(&autosave(&folder)), expected);
    }

    #[test]
    fn a_server_cannot_make_more_than_100_files_until_the_player_opens_a_level() {
        let folder = tempfile::tempdir().unwrap();
        let mut autosave = autosave(&folder);
        for id in 0..103 {
            if id == 102 {
                autosave.will_open(None);
            }
            for mut shared in [named("A"), named("B")] {
                shared.id = id;
                autosave.follow(Some(&shared), true, 0.0);
            }
        }
        drop(autosave);
        assert_eq!(fs::read_dir(folder.path().join("levels")).unwrap().count(), 101);
    }

    #[test]
    fn a_merge_that_brings_back_an_older_or_another_level_keeps_the_saved_one_and_says_so() {
        for (merged, has_reconnected) in [(painted(1, &[1]), false), (painted(7, &[1, 5]), true)] {
            let folder = tempfile::tempdir().unwrap();
            let mut autosave = autosave(&folder);
            autosave.follow(Some(&painted(1, &[1])), true, 0.0);
            autosave.follow(Some(&painted(3, &[1, 2, 3])), true, 10.0);
            if has_reconnected {
                autosave.note_reconnect();
            }
            autosave.follow(Some(&merged), true, 11.0);
            assert!(autosave.warning().unwrap().contains("My levels as A (kept)"));
            autosave.follow(Some(&painted(8, &[1, 6])), true, 20.0);
            assert_eq!(listed(&autosave), ["a-1.tmx A (kept) 1 2 3", "a-2.tmx A 1 6"]);
        }
    }

    #[test]
    fn a_reconnect_that_loses_nothing_and_a_later_erase_stay_in_one_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut autosave = autosave(&folder);
        autosave.follow(Some(&painted(0, &[])), true, 0.0);
        autosave.follow(Some(&painted(1, &[1])), true, 10.0);
        autosave.note_reconnect();
        autosave.follow(Some(&painted(3, &[1, 2, 3])), true, 14.0);
        autosave.follow(Some(&painted(4, &[2, 3])), true, 20.0);
        assert_eq!(
            (listed(&autosave).concat(), autosave.warning()),
            ("a-1.tmx A 2 3".into(), None)
        );
    }

    #[test]
    fn a_level_that_cannot_be_saved_outlives_its_room_and_is_saved_once_it_can_be() {
        let folder = tempfile::tempdir().unwrap();
        let obstacle = folder.path().join("levels");
        fs::write(&obstacle, "").unwrap();
        let mut autosave = autosave(&folder);
        autosave.follow(Some(&painted(0, &[])), true, 0.0);
        autosave.follow(Some(&painted(1, &[4])), true, 1.0);
        autosave.follow(None, true, 2.0);
        assert!(autosave.warning().unwrap().starts_with("Not saved"));
        assert_eq!(Vec::from_iter(autosave.unsaved()), [&painted(1, &[4]).sketch]);
        assert!(UnsavedWork::exists());

        fs::remove_file(obstacle).unwrap();
        autosave.follow(None, true, 4.0);
        assert_eq!(listed(&autosave), ["a-1.tmx A 4"]);
        assert!(autosave.unsaved().next().is_none() && !UnsavedWork::exists());
    }

    #[test]
    fn a_level_that_is_opened_again_keeps_its_file_unless_tiled_has_added_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("levels/a-1.tmx");
        let rename = |from: &str, to: &str| {
            let mut autosave = autosave(&folder);
            autosave.will_open(Some(autosave.library.list().remove(0).1.unwrap()));
            autosave.follow(Some(&named(from)), true, 0.0);
            autosave.follow(Some(&named(to)), true, 1.0);
            listed(&autosave)
        };
        autosave(&folder).library.save(&named("A").sketch, None).unwrap();
        assert_eq!(rename("A", "B"), ["a-1.tmx B"]);
        let chest = r#"<object type="chest" x="9" y="9"/></objectgroup>"#;
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("</objectgroup>", chest))
            .unwrap();
        assert_eq!(rename("B", "C"), ["a-1.tmx B", "c-1.tmx C"]);
    }
}
