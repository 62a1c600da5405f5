//! What a server of many rooms offers, and the settings of a room that is asked for.

use ledgehop_sim::setting::complete;
use ledgehop_sim::text::short_name;
use ledgehop_sim::{Rules, Seconds};

use crate::RoomSettings;
use crate::refusal::NO_PLAYERS_LEVELS;
use crate::room_choice::NewRoom;
use crate::wire::join::Info;
use crate::wire::versions::PLAIN_PROTOCOL;

/// What a server offers.
#[derive(Clone)]
pub struct RoomOffer {
    /// The games that a room may play. The first is played unless another is asked for.
    pub games: Vec<Rules>,
    /// A new room's settings.
    pub settings: RoomSettings,
    /// Every room's password, or nothing.
    pub password: String,
    /// How many rooms there may be.
    pub most_rooms: usize,
    /// A room ends when it has stood empty for this long.
    pub empty_s: Seconds,
    /// Or for this long, if it was made for friends and none has come yet.
    pub first_guest_s: Seconds,
}

impl RoomOffer {
    /// A client picks from what is on offer, and can never name a path.
    pub(super) fn settings_for(&self, room: &NewRoom) -> Result<(Rules, RoomSettings), String> {
        let is_wanted = |rules: &&Rules| room.game.as_ref().is_none_or(|it| it == rules.name());
        let names = || Vec::from_iter(self.games.iter().map(Rules::name)).join(", ");
        let rules = self.games.iter().find(is_wanted);
        let rules = *rules.ok_or_else(|| format!("choose a game from {}", names()))?;
        let mut settings = self.settings.clone();
        if rules.name() != self.games[0].name() {
            settings.mode = None;
            settings.options.clear();
            settings.level = None;
            settings.max_players = settings.max_players.map(|seats| seats.min(rules.max_players));
        }
        let usual_mode = rules.mode(settings.mode.as_deref())?;
        let mode = rules.mode(room.mode.as_deref().or(Some(usual_mode.name)))?;
        if mode.makes_levels && mode.name != usual_mode.name && !settings.allows_levels {
            return Err(NO_PLAYERS_LEVELS.into());
        }
        let is_built_in = |level: &str| rules.modes().iter().any(|it| it.levels.contains(&level));
        let usual_level =
            settings.level.take().filter(|it| mode.name == usual_mode.name || !is_built_in(it));
        let offered = mode.levels.iter().copied().chain(usual_level.as_deref());
        settings.level = match &room.level {
            None => usual_level.clone(),
            Some(name) => {
                let names = || Vec::from_iter(offered.clone().map(short_name)).join(", ");
                let found = offered.clone().find(|source| short_name(source) == name);
                Some(found.ok_or_else(|| format!("choose a level from {}", names()))?.into())
            }
        };
        settings.mode = Some(mode.name.into());
        if let Some(name) = room.name.as_ref().filter(|name| !name.trim().is_empty()) {
            settings.name = name.trim().into();
        }
        settings.check(&rules)?;
        Ok((rules, settings))
    }
}

/// What is known of a room before it has opened.
pub fn first_info(rules: &Rules, settings: &RoomSettings, password: &str) -> Info {
    let mode = rules.mode(settings.mode.as_deref()).ok();
    let level = settings.level.as_deref().or(mode.and_then(|mode| mode.levels.first().copied()));
    Info {
        protocol: PLAIN_PROTOCOL,
        game: rules.name().into(),
        name: settings.name.clone(),
        max_players: settings.seats(rules),
        mode: mode.map(|mode| mode.name.into()).unwrap_or_default(),
        level: short_name(level.unwrap_or_default()).into(),
        password: !password.is_empty(),
        options: complete(rules.options(), &settings.options, 0),
        ..Info::default()
    }
}
