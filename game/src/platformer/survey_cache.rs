//! The surveys of a level as it was built, which all the rooms that play it share.
//!
//! A room still explores at the same pace and in the same order, and is charged the same for a survey that
//! it finds here. So a match does not depend on what other rooms have played.

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use ledgehop_core::physics::navigation::{Foothold, Survey, SurveyExit};
use ledgehop_core::physics::{Rect, Vec2};

use super::survey::{EdgeLabel, Findings, MOST_NODES, Pickup};

/// A foothold, and the exact spot from which its moves are tried.
type Place = (Foothold, Vec2);

/// [`Findings`] in a third of the memory. Each exit has the index of its place, and its ticks.
struct Packed {
    exits: Box<[(u32, u16, EdgeLabel)]>,
    area: Rect,
    pickups: Box<[(Pickup, u32)]>,
    simulated_ticks: u32,
}

#[derive(Default)]
struct Places {
    list: Vec<(Place, Option<Packed>)>,
    indices: HashMap<Place, u32>,
}

#[derive(Default)]
pub(super) struct SurveyCache(RwLock<Places>);

impl SurveyCache {
    /// `survey` must depend on nothing but the level and `place`.
    pub(super) fn get_or_make(&self, place: Place, survey: impl FnOnce() -> Findings) -> Findings {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).unpack(place);
        known.unwrap_or_else(|| {
            let findings = survey();
            self.0.write().unwrap_or_else(PoisonError::into_inner).pack(place, &findings);
            findings
        })
    }
}

impl Places {
    fn index_of(&mut self, place: Place) -> u32 {
        *self.indices.entry(place).or_insert_with(|| {
            self.list.push((place, None));
            self.list.len() as u32 - 1
        })
    }

    fn pack(&mut self, place: Place, findings: &Findings) {
        if self.list.len() >= MOST_NODES {
            return;
        }
        let exits = findings.survey.exits().iter().map(|exit| {
            // A graph keeps no more of an edge's ticks than this.
            let ticks = exit.ticks.min(u16::MAX.into()) as u16;
            (self.index_of((exit.to, exit.feet)), ticks, exit.label)
        });
        let packed = Packed {
            exits: exits.collect(),
            area: findings.survey.area(),
            pickups: findings.pickups[..].into(),
            simulated_ticks: findings.simulated_ticks,
        };
        let index = self.index_of(place);
        self.list[index as usize].1 = Some(packed);
    }

    fn unpack(&self, place @ (foothold, feet): Place) -> Option<Findings> {
        let packed = self.list[*self.indices.get(&place)? as usize].1.as_ref()?;
        let mut survey = Survey::new(foothold, feet);
        survey.depend_on(&[packed.area.min, packed.area.max], 0);
        for &(index, ticks, label) in &packed.exits {
            let (to, feet) = self.list[index as usize].0;
            survey.join(SurveyExit { to, feet, ticks: ticks.into(), rank: 0, label });
        }
        let pickups = packed.pickups.to_vec();
        Some(Findings { survey, pickups, simulated_ticks: packed.simulated_ticks })
    }
}
