//! An episode as a replay file.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::replay::Recorder;
use ledgehop_sim::rules::LevelChange;
use ledgehop_sim::{ClientId, MatchRunner, Member, PlayerInfo};
use pyo3::PyResult;

use crate::episode::{Episode, EpisodeLog, EpisodeSpec};
use crate::error::value_error;
use crate::workers::Interrupts;

/// Training records nothing, so the episode is played again from its log.
pub(crate) fn record(spec: &EpisodeSpec, log: &EpisodeLog) -> PyResult<Vec<u8>> {
    let members = members(spec);
    let mut recorder = Recorder::new(&spec.task.rules);
    let mut info = SetupInfo::of(&log.level.setup.config, 1);
    let mut interrupts = Interrupts::new();
    Episode::repeat(spec, log, &mut |runner: &mut MatchRunner| {
        interrupts.check()?;
        let now = runner.tick() as f64 * STEP_S;
        recorder.before_tick(now, &info, &runner.level().config.parts, runner.world());
        let result = runner.step_without_loading(Vec::new());
        let delta = FrameDelta::between(result.frame.previous_inputs(), &result.frame);
        recorder.after_tick(&delta, runner.world(), &result.output, members.iter());
        if let Some(job) = result.wanted_level {
            runner.continue_on(job.run().map_err(value_error)?, LevelChange::NewLevel);
            info = SetupInfo::of(&runner.level().config, info.number + 1);
        }
        Ok(())
    })?;
    Ok(recorder.take_all())
}

fn members(spec: &EpisodeSpec) -> Vec<Member> {
    let seats = spec.scenario.seats().map(|(id, slot)| {
        let is_computer = spec.scenario.is_computer(slot);
        let mut player = PlayerInfo::default();
        player.id = id;
        player.name = format!("{} {}", if is_computer { "Computer" } else { "Agent" }, id.0);
        player.slot = Some(slot);
        player.layout = spec.task.rules.controls();
        let mut member = Member::default();
        member.id = ClientId(id.0);
        member.name.clone_from(&player.name);
        member.avatar = slot;
        member.computer = is_computer;
        member.players = vec![player];
        member
    });
    seats.collect()
}
