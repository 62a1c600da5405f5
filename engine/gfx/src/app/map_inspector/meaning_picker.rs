//! The list that asks what a place in a map is.

use ledgehop_level::{MapItem, Mending, Override};

use crate::titles::labelled;
use crate::{Color, Ui};

pub(super) enum Answer {
    Override(Override),
    Nothing,
}

pub(super) struct MeaningPicker {
    /// The place that is asked about, in the level's tiles.
    pub(super) point: [f32; 2],
    subjects: Vec<MapItem>,
    /// The subject whose meaning is being chosen.
    picked: Option<MapItem>,
    /// Whether the list of meanings is yet to be shown for the first time.
    is_new_list: bool,
}

impl MeaningPicker {
    pub(super) fn about(point: [f32; 2], mending: &Mending) -> Self {
        let subjects = mending.items_at(point.map(f64::from));
        Self { point, subjects, picked: None, is_new_list: false }
    }

    /// Adds the list's rows, and gives the answer once there is one.
    pub(super) fn show(&mut self, ui: Ui) -> Option<Answer> {
        let remedy = match &self.picked {
            Some(subject) => meanings(subject, std::mem::take(&mut self.is_new_list), ui),
            None => self.subjects(ui),
        };
        remedy.map(Answer::Override).or(ui.button("Back").then_some(Answer::Nothing))
    }

    fn subjects(&mut self, ui: Ui) -> Option<Override> {
        for subject in &self.subjects {
            if ui.entry(&subject.label, &labelled(subject.meaning)) {
                self.picked = Some(subject.clone());
                self.is_new_list = true;
            }
        }
        let point = self.point.map(f64::from);
        let spawn = ui.button("Start here").then_some(Override::Spawn(point));
        spawn.or(ui.button("Goal here").then_some(Override::Goal(point)))
    }
}

fn meanings(subject: &MapItem, is_new_list: bool, ui: Ui) -> Option<Override> {
    ui.quote(&format!("{} is:", subject.label), Color::GOLD);
    let mut remedy = None;
    for meaning in Mending::meanings().map(Some).chain([None]) {
        if is_new_list && meaning == Some(subject.meaning) {
            ui.focus_next_row();
        }
        if ui.button(&meaning.map_or("Whatever the map says".into(), labelled)) {
            remedy = Some(Override::Meaning(subject.clone(), meaning));
        }
    }
    remedy
}
