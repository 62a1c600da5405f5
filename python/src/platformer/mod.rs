//! Race, brawl and tag. They share their actions and observations, so one policy can play all three.

mod observation;

use ledgehop_core::TICKS_PER_SECOND;
use ledgehop_core::physics::Rect;
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Distances, Player, Round, Stage};
use ledgehop_training::{Rewards, Status, Task, View};

type Agent<'a> = ledgehop_training::Agent<'a, Platformer>;

const ACTIONS: &[&[&str]] = &[&["left", "right"], &["up", "down"], &["jump", "dash"]];

fn player<'a>(agent: &Agent<'a>) -> Option<&'a Player> {
    agent.state.player(agent.id)
}

fn body(agent: &Agent) -> Rect {
    player(agent).map(Player::rect).unwrap_or_default()
}

/// Whether a level is played in the task's mode. In a live room it may not be.
fn is_played(game: &Platformer, mode: &str) -> bool {
    game.played().spec().listing.name == mode
}

/// The round and the agent's player, once a round of the task's mode has begun.
fn in_round<'a>(agent: &Agent<'a>, is_played: bool) -> Option<(&'a Round, &'a Player)> {
    let has_begun = |round: &&Round| matches!(round.stage, Stage::Running | Stage::Over);
    agent.state.round.as_ref().filter(has_begun).filter(|_| is_played).zip(player(agent))
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / TICKS_PER_SECOND as f64
}

/// The time on the round's clock.
fn round_seconds(agent: &Agent) -> f64 {
    seconds(agent.state.round.as_ref().map_or(0, |round| round.elapsed(agent.tick)))
}

pub(crate) struct Race {
    is_played: bool,
    distances: Distances,
}

impl Task for Race {
    type Game = Platformer;

    const ID: &'static str = "Ledgehop/Race-v0";
    const MODE: &'static str = "race";
    const ACTIONS: &'static [&'static [&'static str]] = ACTIONS;
    const MAX_TICKS: u32 = 90 * TICKS_PER_SECOND as u32;

    fn new(game: &Platformer) -> Self {
        Self { is_played: is_played(game, Self::MODE), distances: Distances::new(&game.course) }
    }

    fn status(&self, agent: &Agent) -> Status {
        let has_finished = |player: &Player| player.progress.finished.is_some();
        match in_round(agent, self.is_played) {
            None => Status::Waiting,
            Some((_, player)) if has_finished(player) => Status::Done,
            Some((round, _)) if round.stage != Stage::Over => Status::Playing,
            // It has lost, and that ends the task as finishing does.
            Some(_) if agent.state.players.iter().any(has_finished) => Status::Done,
            Some(_) => Status::TimedOut,
        }
    }

    fn body(&self, agent: &Agent) -> Rect {
        body(agent)
    }

    fn observe(&self, agent: &Agent, view: &mut View) {
        observation::observe(agent, Some(&self.distances), view);
    }

    fn reward(&self, agent: &Agent, rewards: &mut Rewards) {
        let Some(player) = player(agent) else { return };
        let finished = player.progress.finished;
        // Below the level there is no way to the goal, and a straight line would look like a short cut.
        let has_fallen = player.body.position.y > agent.game.course.terrain.bounds().max.y;
        let feet = match has_fallen || player.hurt_at.is_some() {
            true => agent.game.respawn_point(agent.state, player),
            false => player.body.position,
        };
        let tiles_to_go = finished.map_or(self.distances.tiles_from(feet), |_| 0);
        rewards.add("progress", 0.1, -f64::from(tiles_to_go));
        rewards.add("finished", 5.0, finished.is_some());
        rewards.add("points", 1.0, player.tally.score);
        rewards.add("deaths", -1.0, player.counts.falls);
        rewards.add("seconds", -0.1, finished.map_or(round_seconds(agent), seconds));
    }

    fn generated_level(number: u32) -> Option<String> {
        Some(format!("course-{number}"))
    }
}

pub(crate) struct Brawl {
    is_played: bool,
}

impl Task for Brawl {
    type Game = Platformer;

    const ID: &'static str = "Ledgehop/Brawl-v0";
    const MODE: &'static str = "brawl";
    const ACTIONS: &'static [&'static [&'static str]] = ACTIONS;
    const SEATS: usize = 4;

    fn new(game: &Platformer) -> Self {
        Self { is_played: is_played(game, Self::MODE) }
    }

    fn status(&self, agent: &Agent) -> Status {
        let Some((round, player)) = in_round(agent, self.is_played) else { return Status::Waiting };
        // A ghost can still win, as long as a teammate stands.
        let mut side = agent.state.players.iter().filter(|other| other.sides_with(player));
        let can_win = round.stage == Stage::Running && side.any(Player::in_play);
        if can_win { Status::Playing } else { Status::Done }
    }

    fn body(&self, agent: &Agent) -> Rect {
        body(agent)
    }

    fn observe(&self, agent: &Agent, view: &mut View) {
        observation::observe(agent, None, view);
    }

    fn reward(&self, agent: &Agent, rewards: &mut Rewards) {
        let Some(Player { tally, counts, .. }) = player(agent) else { return };
        // A ghost's gusts do not count, or being knocked out early could pay.
        let hits = [counts.shoves, counts.stomps, counts.hits];
        rewards.add("won", 1.0, tally.score);
        rewards.add("knocked_out", -1.0, counts.falls);
        rewards.add("hits_dealt", 0.1, hits.into_iter().map(u32::from).sum::<u32>());
        rewards.add("hits_taken", -0.1, counts.knocks);
    }

    fn generated_level(number: u32) -> Option<String> {
        Some(format!("arena-{number}"))
    }
}

pub(crate) struct Tag {
    is_played: bool,
}

impl Task for Tag {
    type Game = Platformer;

    const ID: &'static str = "Ledgehop/Tag-v0";
    const MODE: &'static str = "tag";
    const ACTIONS: &'static [&'static [&'static str]] = ACTIONS;
    const SEATS: usize = 4;

    fn new(game: &Platformer) -> Self {
        Self { is_played: is_played(game, Self::MODE) }
    }

    fn status(&self, agent: &Agent) -> Status {
        match in_round(agent, self.is_played) {
            None => Status::Waiting,
            Some((round, _)) if round.stage == Stage::Over => Status::Done,
            Some(_) => Status::Playing,
        }
    }

    fn body(&self, agent: &Agent) -> Rect {
        body(agent)
    }

    fn observe(&self, agent: &Agent, view: &mut View) {
        observation::observe(agent, None, view);
    }

    fn reward(&self, agent: &Agent, rewards: &mut Rewards) {
        let Some(player) = player(agent) else { return };
        let as_chaser = seconds(player.tally.score);
        let is_best = agent.state.players.iter().all(|it| it.tally.score >= player.tally.score);
        rewards.add("chaser_seconds", -0.1, as_chaser);
        rewards.add("free_seconds", 0.02, round_seconds(agent) - as_chaser);
        rewards.add("won", 1.0, agent.state.is_at(Stage::Over) && is_best);
    }

    fn generated_level(number: u32) -> Option<String> {
        Some(format!("yard-{number}"))
    }
}
