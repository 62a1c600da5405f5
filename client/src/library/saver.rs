//! Saves the level that is being made, as it changes.

use std::sync::Arc;

use ledgehop_game::sketch::{Sketch, Workshop};

use super::store::{Library, Saved};

const EVERY_S: f64 = 2.0;

pub(crate) struct Saver {
    pub(crate) library: Library,
    sitting: Option<Sitting>,
    /// The level that a room has been asked to open.
    opening: Option<Saved>,
}

/// One level's time in the editor.
struct Sitting {
    id: u32,
    sketch: Arc<Sketch>,
    /// Whether this player keeps it, and whether it has changed since it was last written.
    is_kept: bool,
    is_dirty: bool,
    due_at: f64,
    saved: Option<Saved>,
    error: Option<String>,
}

impl Saver {
    pub(crate) fn new(library: Library) -> Self {
        Self { library, sitting: None, opening: None }
    }

    /// Has changes go to this level's file, once it is open.
    pub(crate) fn will_open(&mut self, saved: Saved) {
        self.opening = Some(saved);
    }

    /// Call it on every frame. A leader always keeps the level.
    pub(crate) fn follow(&mut self, workshop: Option<&Workshop>, is_leader: bool, time: f64) {
        if self.sitting.as_ref().map(|it| it.id) != workshop.map(|it| it.id) {
            self.save();
            self.sitting = workshop.map(|workshop| self.begin(workshop));
        }
        let (Some(sitting), Some(workshop)) = (&mut self.sitting, workshop) else { return };
        sitting.is_kept |= is_leader;
        sitting.is_dirty |= sitting.sketch != workshop.sketch;
        sitting.sketch = workshop.sketch.clone();
        if sitting.is_dirty && time >= sitting.due_at {
            sitting.due_at = time + EVERY_S;
            self.save();
        }
    }

    fn begin(&mut self, workshop: &Workshop) -> Sitting {
        let saved = self.opening.take().filter(|saved| saved.sketch == *workshop.sketch);
        let sketch = workshop.sketch.clone();
        Sitting {
            id: workshop.id,
            sketch,
            is_kept: false,
            is_dirty: false,
            due_at: 0.0,
            saved,
            error: None,
        }
    }

    /// Keeps it now, and from now on.
    pub(crate) fn keep(&mut self) {
        if let Some(sitting) = &mut self.sitting {
            sitting.is_kept = true;
            sitting.is_dirty = true;
        }
        self.save();
    }

    pub(crate) fn save(&mut self) {
        let Some(sitting) = self.sitting.as_mut().filter(|it| it.is_kept && it.is_dirty) else {
            return;
        };
        match self.library.save(&sitting.sketch, sitting.saved.as_ref()) {
            Ok(saved) => {
                sitting.saved = Some(saved);
                sitting.is_dirty = false;
                sitting.error = None;
            }
            Err(error) => {
                let rest =
                    if sitting.saved.is_some() { " The last good save is kept." } else { "" };
                let error = format!("Not saved: {error}.{rest}");
                if sitting.error.as_ref() != Some(&error) {
                    tracing::warn!("{error}");
                }
                sitting.error = Some(error);
            }
        }
    }

    /// The file that it is being kept in.
    pub(crate) fn file(&self) -> Option<&str> {
        let sitting = self.sitting.as_ref().filter(|sitting| sitting.is_kept)?;
        Some(&sitting.saved.as_ref()?.file)
    }

    pub(crate) fn error(&self) -> Option<&str> {
        self.sitting.as_ref()?.error.as_deref()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.save();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use ledgehop_game::sketch::Edit;

    use super::super::platform::Shelf;
    use super::*;

    fn saver(folder: &tempfile::TempDir) -> Saver {
        Saver::new(Library(Shelf(Some(folder.path().into()))))
    }

    fn named(name: &str) -> Workshop {
        let mut workshop = Workshop::default();
        workshop.sketch = Sketch::default().with(&Edit::Rename(name.into())).unwrap().into();
        workshop
    }

    fn listed(saver: &Saver) -> Vec<String> {
        let line = |(file, saved): (_, Result<Saved, _>)| {
            format!("{file} {}", saved.unwrap().sketch.name())
        };
        saver.library.list().into_iter().map(line).collect()
    }

    #[test]
    fn a_leaders_changes_are_saved_within_two_seconds_and_on_leaving() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = saver(&folder);
        let mut after = |name, time| {
            first.follow(Some(&named(name)), true, time);
            listed(&first).concat()
        };
        let seen =
            [after("A", 0.0), after("B", 1.0), after("C", 2.0), after("C", 3.0), after("D", 3.5)];
        assert_eq!(seen, ["", "b-1.tmx B", "b-1.tmx B", "b-1.tmx C", "b-1.tmx C"]);
        drop(first);
        assert_eq!(listed(&saver(&folder)), ["b-1.tmx D"]);
        let import = ledgehop_level::import(&folder.path().join("levels/b-1.tmx")).unwrap();
        assert_eq!(import.report.warnings, [""; 0]);
    }

    #[test]
    fn a_guest_keeps_a_copy_only_on_asking_and_its_name_never_becomes_a_path() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["../../etc/passwd", "CON", "ねこ", "ねこ"] {
            let mut saver = saver(&folder);
            saver.follow(Some(&named("A")), false, 0.0);
            saver.follow(Some(&named(name)), false, 9.0);
            assert_eq!(saver.file(), None);
            saver.keep();
        }
        let expected = [
            "con-1.tmx CON",
            "etc-passwd-1.tmx ../../etc/passwd",
            "level-1.tmx ねこ",
            "level-2.tmx ねこ",
        ];
        assert_eq!(listed(&saver(&folder)), expected);
    }

    #[test]
    fn a_level_that_is_opened_again_keeps_its_file_unless_tiled_has_added_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("levels/a-1.tmx");
        let rename = |from: &str, to: &str| {
            let mut saver = saver(&folder);
            saver.will_open(saver.library.list().remove(0).1.unwrap());
            saver.follow(Some(&named(from)), true, 0.0);
            saver.follow(Some(&named(to)), true, 1.0);
            listed(&saver)
        };
        saver(&folder).library.save(&named("A").sketch, None).unwrap();
        assert_eq!(rename("A", "B"), ["a-1.tmx B"]);
        let chest = r#"<object type="chest" x="9" y="9"/></objectgroup>"#;
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("</objectgroup>", chest))
            .unwrap();
        assert_eq!(rename("B", "C"), ["a-1.tmx B", "c-1.tmx C"]);
    }
}
