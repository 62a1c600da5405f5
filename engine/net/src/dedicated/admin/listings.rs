//! Rooms and players, as text for the operator. What players wrote comes last on its line.

use ledgehop_core::{Room, printable};
use ledgehop_proto::PeerName;

use crate::metrics::lane_name;
use crate::server::RoomSummary;

fn code_of(room: &RoomSummary) -> String {
    room.code.map_or("-".into(), |code| code.to_string())
}

pub(super) fn rooms(rooms: &[RoomSummary]) -> String {
    let line = |room: &RoomSummary| {
        let info = &room.report.info;
        format!(
            "{:<6} {:<7} {}/{} {} {} on {}: {:?}, {}\n",
            code_of(room),
            if room.is_public { "public" } else { "private" },
            info.players,
            info.max_players,
            info.game,
            info.mode,
            printable(&info.level),
            room.report.phase,
            printable(&info.name),
        )
    };
    rooms.iter().map(line).collect()
}

pub(super) fn players(rooms: &[RoomSummary]) -> String {
    let mut text = String::new();
    for room in rooms {
        for person in &room.report.people {
            let address = match &person.peer {
                Some(PeerName::Ip(ip)) => ip.to_string(),
                Some(PeerName::Relayed(key)) => format!("relay:{key}"),
                _ => "-".into(),
            };
            text += &format!(
                "{:<6} {:>4} {address:<15} {:<8} {:<8} {}\n",
                code_of(room),
                person.id.0,
                if person.seats == 0 { "watching" } else { "playing" },
                if person.is_connected { lane_name(person.lane) } else { "away" },
                printable(&person.name),
            );
        }
    }
    text
}

pub(super) fn roster(room: &Room) -> String {
    let status = room.status();
    let mut text = format!("{} on {}: {:?}\n", status.mode, printable(&status.level), status.phase);
    for member in room.members() {
        let notes = [
            (member.players.is_empty(), " watching"),
            (member.ready, " ready"),
            (member.away, " away"),
            (status.leader == Some(member.id), " leader"),
        ];
        let notes: String =
            notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect();
        let ping = room.ping_ms(member.id).map_or(String::new(), |ms| format!(" {ms} ms"));
        text += &format!("{:>4} {}{ping}{notes}\n", member.id.0, printable(&member.name));
    }
    text
}
