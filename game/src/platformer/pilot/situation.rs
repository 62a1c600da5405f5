//! What a computer player sees on one tick.

use ledgehop_core::physics::navigation::{Move, NodeId, Trial};
use ledgehop_core::physics::{Character, Terrain, Vec2};
use ledgehop_core::{PlayerId, Tick};

use super::barrier::Penalties;
use super::course_sandbox::CourseSandbox;
use super::level_map::LevelMap;
use super::personality::Personality;
use crate::platformer::game_mode::PlayRules;
use crate::platformer::player_step::can_dash;
use crate::platformer::{Platformer, Player, State, Tactic};

/// How far ahead another player is taken to keep running.
const GUESS_TICKS: u32 = 14;

#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) game: &'a Platformer,
    pub(super) map: &'a LevelMap,
    pub(super) state: &'a State,
    pub(super) tick: Tick,
    pub(super) me: &'a Player,
    /// The node that they are on, or last were.
    pub(super) here: NodeId,
    pub(super) penalties: &'a Penalties,
    pub(super) personality: &'a Personality,
}

/// Whether `player` is playing, somewhere that arithmetic on positions is safe.
pub(super) fn is_present(terrain: &Terrain, player: &Player) -> bool {
    const MARGIN: i32 = 1 << 16;
    let feet = player.body.position;
    let bounds = terrain.bounds().grown(MARGIN);
    player.in_play()
        && (bounds.min.x..bounds.max.x).contains(&feet.x)
        && (bounds.min.y..bounds.max.y).contains(&feet.y)
}

impl<'a> Situation<'a> {
    pub(super) fn rules(self) -> &'static PlayRules {
        self.game.mode().rules()
    }

    pub(super) fn tactic(self) -> Tactic {
        self.game.played().spec().tactic
    }

    pub(super) fn is_chaser(self, player: &Player) -> bool {
        self.game.played().condition(self.state, player, self.tick).is_chaser
    }

    pub(super) fn others(self) -> impl Iterator<Item = &'a Player> {
        let players =
            self.state.players.iter().take(<Platformer as ledgehop_core::Game>::MAX_PLAYERS);
        // In a team, nobody waits for or counts on someone who is idle.
        let players = players.filter(move |other| !other.is_idle || !self.rules().is_team);
        players.filter(move |other| other.id != self.me.id && is_present(self.map.terrain(), other))
    }

    /// The others who are not in the player's team.
    pub(super) fn rivals(self) -> impl Iterator<Item = &'a Player> {
        self.others().filter(move |other| !other.sides_with(self.me))
    }

    pub(super) fn other(self, id: PlayerId) -> Option<&'a Player> {
        self.others().find(|other| other.id == id)
    }

    pub(super) fn distance_to(self, other: &Player) -> i32 {
        (other.body.position - self.me.body.position).length()
    }

    pub(super) fn bare_sandbox(self, centre: Vec2) -> CourseSandbox<'a> {
        CourseSandbox::bare(self.game, self.map, centre, self.state.course_time(self.tick))
    }

    pub(super) fn sandbox(self) -> CourseSandbox<'a> {
        let minds_traps = self.personality.minds_traps(self.state.course_time(self.tick));
        self.bare_sandbox(self.me.body.position).with_state(self.state, self.me, minds_traps)
    }

    /// Whether a press on the next tick would be a useful dash. A flat one gains nothing.
    pub(super) fn can_dash(self) -> bool {
        let Self { game, state, me, tick, .. } = self;
        let is_ready = !me.combat.is_dash_held
            && can_dash(game.played(), &game.course, state, me, tick.saturating_add(1));
        is_ready && !self.rules().has_flat_dash
    }

    /// Where `player` goes next if they carry on as they are.
    pub(super) fn guess(self, player: &Player) -> Trial {
        let action = Move::run(player.body.velocity.x.signum(), GUESS_TICKS);
        self.bare_sandbox(player.body.position).try_out(player.body, action, 0).0
    }

    /// The node that `body` is on, or would drop to through crates and heads.
    pub(super) fn node_under(self, body: Character) -> Option<NodeId> {
        self.map.graph.find(self.bare_sandbox(body.position).settle(body).foothold()?)
    }

    /// The node that `player` is at or heading for.
    pub(super) fn node_of(self, player: &Player) -> Option<NodeId> {
        self.node_under(player.body).or_else(|| self.node_under(self.guess(player).body))
    }
}
