//! The list that asks what a place in a map is.

use ledgehop_level::{Mending, Remedy, Subject};

use crate::app::menus::{Cursor, List};
use crate::app::titles::labelled;
use crate::controls::WindowEvent;
use crate::{Color, Hud};

pub(super) enum Answer {
    Remedy(Remedy),
    Nothing,
}

pub(super) struct MeaningPicker {
    /// In the level's tiles.
    pub(super) point: [f32; 2],
    subjects: Vec<Subject>,
    /// The one whose meaning is being chosen.
    picked: Option<Subject>,
    cursor: Cursor,
}

impl MeaningPicker {
    pub(super) fn about(point: [f32; 2], mending: &Mending) -> Self {
        let subjects = mending.subjects_at(point.map(f64::from));
        Self { point, subjects, picked: None, cursor: Cursor::default() }
    }

    /// With no event, it draws itself around `middle`.
    pub(super) fn pass(
        &mut self,
        event: Option<WindowEvent>,
        middle: f32,
        hud: &Hud,
    ) -> Option<Answer> {
        let mut list = List::new(hud, &mut self.cursor, event);
        let mut remedy = None;
        let mut picked = None;
        match &self.picked {
            Some(subject) => remedy = offer_meanings(subject, &mut list),
            None => {
                for subject in &self.subjects {
                    if list.entry(&subject.label, &labelled(subject.meaning)) {
                        picked = Some(subject.clone());
                    }
                }
                let point = self.point.map(f64::from);
                for (label, place) in
                    [("Start here", Remedy::Spawn(point)), ("Goal here", Remedy::Goal(point))]
                {
                    if list.button(label) {
                        remedy = Some(place);
                    }
                }
            }
        }
        let is_left = list.button("Back");
        if event.is_none() {
            list.draw("", [middle, 4.0], 0.0);
        }
        list.finish();
        if picked.is_some() {
            self.picked = picked;
            self.cursor = Cursor::default();
        }
        remedy.map(Answer::Remedy).or(is_left.then_some(Answer::Nothing))
    }
}

fn offer_meanings(subject: &Subject, list: &mut List) -> Option<Remedy> {
    list.quote(&format!("{} is:", subject.label), Color::GOLD);
    let mut remedy = None;
    for meaning in Mending::meanings().map(Some).chain([None]) {
        if meaning == Some(subject.meaning) {
            list.start_here();
        }
        if list.button(&meaning.map_or("Whatever the map says".into(), labelled)) {
            remedy = Some(Remedy::Say(subject.clone(), meaning));
        }
    }
    remedy
}
