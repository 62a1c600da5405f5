//! Frames as replays store them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::frame::Inputs;
use crate::save::{PackedSave, SaveOwner};
use crate::seating::Seating;
use crate::sight::{Sighting, Sights};
use crate::{Event, Frame, Input, Message, PlayerId, Request, Tick, limits};

/// A frame as what changed since the one before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameDelta {
    /// By the player's place in the new frame.
    changes: Vec<(u8, Change)>,
    events: Vec<StoredEvent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Change {
    Buttons(u32),
    All(Input),
}

/// A part of a frame other than its inputs: an [`Event`], the seating, what players saw, or a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StoredEvent {
    Start,
    Pause,
    Resume,
    End,
    Join { player: PlayerId, slot: u8 },
    Leave { player: PlayerId },
    Message(Message),
    Call(Request),
    Seating(Arc<Seating>),
    Seen(Vec<Sighting>),
    Save(SaveOwner, PackedSave),
}

impl From<Event> for StoredEvent {
    fn from(event: Event) -> Self {
        match event {
            Event::Start => Self::Start,
            Event::Pause => Self::Pause,
            Event::Resume => Self::Resume,
            Event::End => Self::End,
            Event::Join { player, slot } => Self::Join { player, slot },
            Event::Leave { player } => Self::Leave { player },
            Event::Message(message) => Self::Message(message),
            Event::Call(request) => Self::Call(request),
        }
    }
}

impl StoredEvent {
    fn add_to(self, frame: &mut Frame) {
        let event = match self {
            Self::Start => Event::Start,
            Self::Pause => Event::Pause,
            Self::Resume => Event::Resume,
            Self::End => Event::End,
            Self::Join { player, slot } => Event::Join { player, slot },
            Self::Leave { player } => Event::Leave { player },
            Self::Message(message) => Event::Message(message),
            Self::Call(request) => Event::Call(request),
            Self::Seating(seating) => {
                frame.seating = Some(seating);
                return;
            }
            Self::Save(owner, save) => {
                frame.saves.insert(owner, save);
                return;
            }
            Self::Seen(mut answers) => {
                answers.truncate(limits::SIGHTINGS);
                frame.sights = Sights::new(Vec::new(), answers);
                return;
            }
        };
        frame.events.push(event);
    }
}

impl FrameDelta {
    /// What `frame` changes, after a frame with the inputs `before`. It must have been stepped, so
    /// that it has the answers that the rules asked for.
    pub fn between(before: &Inputs, frame: &Frame) -> Self {
        let before = Self::seated(before, &frame.events);
        let mut changes = Vec::new();
        for (at, (&(_, old), &(_, new))) in before.iter().zip(&frame.inputs).enumerate() {
            if old == new {
                continue;
            }
            let only_buttons = new == Input { buttons: new.buttons, ..old };
            let change = if only_buttons { Change::Buttons(new.buttons) } else { Change::All(new) };
            changes.push((at as u8, change));
        }
        Self { changes, events: Self::events_of(frame) }
    }

    pub(crate) fn of_events(events: Vec<StoredEvent>) -> Self {
        Self { changes: Vec::new(), events }
    }

    /// All of a frame but its inputs.
    pub(crate) fn events_of(frame: &Frame) -> Vec<StoredEvent> {
        let mut events = Vec::from_iter(frame.events.iter().cloned().map(StoredEvent::from));
        if let Some(seating) = &frame.seating {
            events.push(StoredEvent::Seating(seating.clone()));
        }
        let answers = frame.sights.answers();
        if !answers.is_empty() {
            events.push(StoredEvent::Seen(answers));
        }
        let saves = frame.saves.iter();
        events.extend(saves.map(|(&owner, save)| StoredEvent::Save(owner, save.clone())));
        events
    }

    /// The frame for `tick`, after one with the inputs `before`.
    pub fn apply(self, before: &Inputs, tick: Tick) -> Frame {
        let mut frame = Frame { tick, ..Frame::default() };
        for event in self.events {
            event.add_to(&mut frame);
        }
        frame.inputs = Self::seated(before, &frame.events);
        for (at, change) in self.changes {
            match (frame.inputs.get_mut(usize::from(at)), change) {
                (Some((_, input)), Change::Buttons(buttons)) => input.buttons = buttons,
                (Some((_, input)), Change::All(all)) => *input = all.with_pointer(all.pointer),
                (None, _) => {}
            }
        }
        frame
    }

    /// `inputs` after the joins and leaves among `events`. A newcomer's input is neutral.
    pub(crate) fn seated(inputs: &Inputs, events: &[Event]) -> Inputs {
        let mut inputs = inputs.clone();
        for event in events {
            match *event {
                Event::Join { player, .. } if inputs.len() < limits::PLAYERS => {
                    let at = inputs.partition_point(|&(id, _)| id < player);
                    inputs.insert(at, (player, Input::default()));
                }
                Event::Leave { player } => inputs.retain(|&(id, _)| id != player),
                _ => {}
            }
        }
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Setting, pack};

    #[test]
    fn what_a_player_saw_keeps_its_stored_form() {
        let stored: &[u8] = b"\x82\xa7changes\x90\xa6events\x91\x81\xa4Seen\x91\
            \x84\xa6viewer\x01\xa9is_player\xc3\xa6number\x02\xa6centre\x92\x03\xfc";
        let frame = Frame::default().with_sighting(PlayerId(1), PlayerId(2), [3, -4]);
        assert_eq!(pack::encode(&FrameDelta::between(&Inputs::new(), &frame)), stored);

        let read = pack::decode::<FrameDelta>(stored).unwrap().apply(&Inputs::new(), 0);
        assert_eq!(read.seen_by(PlayerId(1), PlayerId(2)), Some([3, -4]));
        assert_eq!(read.seen_by(PlayerId(2), PlayerId(1)), None);
    }

    #[test]
    fn a_save_keeps_its_stored_form() {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        struct Gems(u8);
        impl crate::Save for Gems {}

        let stored: &[u8] = b"\x82\xa7changes\x90\xa6events\x92\
            \x81\xa4Save\x92\xa4Room\x82\xa7version\x01\xa4data\xc4\x01\x05\
            \x81\xa4Save\x92\x81\xa6Player\x02\x82\xa7version\x01\xa4data\xc4\x01\x07";
        let mut frame = Frame::default();
        frame.saves.insert(SaveOwner::Room, PackedSave::new(&Gems(5)));
        frame.saves.insert(SaveOwner::Player(PlayerId(2)), PackedSave::new(&Gems(7)));
        assert_eq!(pack::encode(&FrameDelta::between(&Inputs::new(), &frame)), stored);

        let read = pack::decode::<FrameDelta>(stored).unwrap().apply(&Inputs::new(), 0);
        assert_eq!(read.room_save(), Some(Gems(5)));
        assert_eq!([1, 2].map(|id| read.player_save(PlayerId(id))), [None, Some(Gems(7))]);
    }

    #[test]
    fn a_players_choice_is_stored_with_its_frame() {
        const TEAM: Setting = Setting::one_of("team", &["amber", "teal"]);
        let frame = Frame::default().with_choice(PlayerId(2), TEAM, "teal");
        let stored = pack::encode(&FrameDelta::between(&Inputs::new(), &frame));
        let read = pack::decode::<FrameDelta>(&stored).unwrap().apply(&Inputs::new(), 0);
        assert_eq!([1, 2].map(|id| read.choice(PlayerId(id), TEAM)), [0, 1]);
    }
}
