//! Every person's input, from when it arrives to the tick that it counts on.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use ledgehop_sim::codec::Timed;
use ledgehop_sim::input::Mask;
use ledgehop_sim::{ClientId, Input, Layout, PlayerId, Tick, limits};

use super::input_queue::InputQueue;
use crate::Refusal;
use crate::host::event::{Protocol, RoomEvent};
use crate::wire::plain::NamedInput;

/// How many of one player's changes of input are passed on at a time.
const MOST_COMING: usize = 8;

struct PlayerInput {
    client: ClientId,
    queue: InputQueue,
    /// False while the player waits for the next round.
    has_slot: bool,
}

pub(super) struct PlayerInputs {
    controls: Layout,
    players: BTreeMap<PlayerId, PlayerInput>,
    /// The clients that are connected, each with whether it speaks the plain protocol.
    is_plain: BTreeMap<ClientId, bool>,
    shared_pointer: Option<[i32; 2]>,
}

impl PlayerInputs {
    pub(super) fn new(controls: Layout) -> Self {
        Self { controls, players: BTreeMap::new(), is_plain: BTreeMap::new(), shared_pointer: None }
    }

    pub(super) fn on_room_event(&mut self, event: &RoomEvent, current: Tick) {
        match event {
            RoomEvent::Added(member) if !member.computer => {
                for player in &member.players {
                    let queue = InputQueue::new(Mask::new(&self.controls, &player.layout));
                    let added = PlayerInput { client: member.id, queue, has_slot: false };
                    self.players.insert(player.id, added);
                }
            }
            RoomEvent::Seated { player, .. } if let Some(seated) = self.players.get_mut(player) => {
                seated.has_slot = true;
            }
            RoomEvent::Removed(member) | RoomEvent::PlayersRemoved(member) => {
                for player in &member.players {
                    self.players.remove(&player.id);
                }
            }
            RoomEvent::Connected { client, protocol, .. } => {
                self.is_plain.insert(*client, matches!(protocol, Protocol::Plain));
                self.queues_of(*client).for_each(InputQueue::release);
            }
            RoomEvent::Disconnected { client, .. } => {
                self.is_plain.remove(client);
                self.queues_of(*client).for_each(InputQueue::release);
            }
            RoomEvent::Reset(_) => self.make_neutral(current + 1),
            _ => {}
        }
    }

    /// A client's players are numbered on from its own id.
    fn queues_of(&mut self, client: ClientId) -> impl Iterator<Item = &mut InputQueue> {
        let later = self.players.range_mut(PlayerId(client.0)..).map(|(_, player)| player);
        later.take_while(move |player| player.client == client).map(|player| &mut player.queue)
    }

    /// Gives everyone no input on `tick`, which is the first of a new game.
    fn make_neutral(&mut self, tick: Tick) {
        for PlayerInput { client, queue, .. } in self.players.values_mut() {
            // Ledgehop's own client sends only changes, so what it holds must stay held.
            if self.is_plain.get(client) == Some(&false) {
                queue.make_next_tick_neutral();
            } else {
                queue.release();
                queue.offer(tick, Input::default(), tick);
            }
        }
    }

    /// Queues a native client's changes, and gives those of its players whose buttons will change.
    pub(super) fn offer(
        &mut self,
        client: ClientId,
        changes: &[Timed],
        current: Tick,
    ) -> Vec<PlayerId> {
        let mut pressers = Vec::new();
        for &Timed { who, tick, input } in
            changes.iter().filter(|it| it.who < limits::LOCAL_PLAYERS as u32)
        {
            let id = PlayerId(client.0.saturating_add(who));
            let player = self.players.get_mut(&id).filter(|player| player.client == client);
            let Some(PlayerInput { queue, .. }) = player else { continue };
            if queue.is_new_press(tick, input, current) && !pressers.contains(&id) {
                pressers.push(id);
            }
            queue.offer(tick, input, current);
        }
        pressers
    }

    /// Queues a plain client's input, and gives the tick that it will count on. With `step_on_input`
    /// each input has a tick of its own.
    pub(super) fn offer_plain(
        &mut self,
        client: ClientId,
        named: &NamedInput,
        current: Tick,
        step_on_input: bool,
    ) -> Result<Tick, Refusal> {
        let input = named.resolve(&self.controls)?;
        let Some(queue) = self.queues_of(client).next() else {
            return Err(Refusal::bad_request("a spectator has no player to move; send poll"));
        };
        let mut tick = current + 1;
        if step_on_input {
            tick = queue.filled_until(current) + 1;
        } else if let Some(earlier) = queue.queued_for(tick) {
            // Two inputs in one tick: a tap still counts, and the later one holds after it.
            let both = input.with_buttons(earlier.buttons | input.buttons);
            queue.offer(tick, both, current);
            tick += 1;
        }
        queue.offer(tick, input, current);
        Ok(tick)
    }

    /// Whether there are connected players, and all have input for the next tick. A player who waits
    /// for the next round counts too, since their client is owed an answer for each input.
    pub(super) fn are_all_in(&self) -> bool {
        let is_connected = |player: &&PlayerInput| self.is_plain.contains_key(&player.client);
        let mut connected = self.players.values().filter(is_connected).peekable();
        connected.peek().is_some() && connected.all(|player| player.queue.has_input())
    }

    /// Takes everyone's input for `tick`, and hands over that of each player who has a slot.
    pub(super) fn take(&mut self, tick: Tick, mut hand_over: impl FnMut(PlayerId, Input)) {
        let mut sharers = Vec::new();
        for (&id, PlayerInput { queue, has_slot, .. }) in &mut self.players {
            let pointed = queue.held().pointer();
            let input = queue.take(tick);
            if *has_slot && queue.shares_pointer() {
                if input.pointer().is_some() && input.pointer() != pointed {
                    self.shared_pointer = input.pointer();
                }
                sharers.push((id, input));
            } else if *has_slot {
                hand_over(id, input);
            }
        }
        for (id, input) in sharers {
            hand_over(id, input.with_pointer(self.shared_pointer));
        }
    }

    /// The inputs that are waiting for their ticks, of those among `ids` who have slots.
    pub(super) fn coming(
        &self,
        ids: impl RangeBounds<PlayerId>,
        current: Tick,
    ) -> impl Iterator<Item = Timed> {
        let seated = self.players.range(ids).filter(|(_, player)| player.has_slot);
        seated.flat_map(move |(id, PlayerInput { queue, .. })| {
            queue.coming(current).take(MOST_COMING).map(move |(tick, input)| {
                let pointer =
                    if queue.shares_pointer() { self.shared_pointer } else { input.pointer() };
                Timed { who: id.0, tick, input: input.with_pointer(pointer) }
            })
        })
    }
}
