//! The host and the session in one thread, handing each other their packets.

use std::net::Ipv4Addr;

use ledgehop_core::internal::{Arrival, ClientPacket, Host, Origin, Output};
use ledgehop_core::{RoomSettings, Rules, Session};

use crate::Error;
use crate::secure::{random_number, random_token};
use crate::server::Watcher;
use crate::wait::now;

type Reload = (String, Result<ledgehop_core::Content, String>);

pub(super) struct Offline {
    host: Host,
    watcher: Option<Watcher>,
    reloads: (crossbeam::channel::Sender<Reload>, crossbeam::channel::Receiver<Reload>),
    /// The time that the host and the session see, and the real time that it was last moved on at.
    clock: (f64, f64),
}

/// Nobody else is playing, so a longer freeze, as when a laptop sleeps, simply does not count.
const LONGEST_FRAME_S: f64 = 0.25;

impl Offline {
    pub(super) fn start(
        rules: Rules,
        mut room: RoomSettings,
        session: &mut Session,
    ) -> Result<Self, Error> {
        room.check(&rules).map_err(Error::Setting)?;
        room.send_rate = ledgehop_core::TICKS_PER_SECOND as u32;
        let origin = Origin { now: 0.0, id: random_number(), first_tick: 1, hosted: false };
        let mut host =
            Host::new(rules, room, origin).map_err(|error| Error::Level(error.to_string()))?;
        let (request, address) = (session.join_request(false), Ipv4Addr::LOCALHOST.into());
        let arrival =
            Arrival { request, address, plain: false, owner: true, fresh_token: random_token() };
        session.welcome(
            0.0,
            host.join(0.0, arrival).map_err(|refusal| Error::Setting(refusal.message))?,
        );
        Ok(Self {
            host,
            watcher: None,
            reloads: crossbeam::channel::bounded(1),
            clock: (0.0, now()),
        })
    }

    pub(super) fn update(&mut self, session: &mut Session) {
        let real = now();
        let time = self.clock.0 + (real - self.clock.1).min(LONGEST_FRAME_S);
        self.clock = (time, real);
        if let Ok((level, read)) = self.reloads.1.try_recv() {
            self.host.reload(&level, read);
        }
        self.host.advance(time);
        while let Some(output) = self.host.poll_output() {
            match output {
                Output::Packet { lane, bytes, .. } => session.receive(time, lane, &bytes),
                Output::Watch { level, sources } => {
                    let reloads = self.reloads.0.clone();
                    self.watcher =
                        Watcher::start(self.host.rules(), level, sources, move |level, read| {
                            drop(reloads.send((level, read)))
                        });
                }
                _ => {}
            }
        }
        session.update(time);
        while let Some((lane, bytes)) = session.poll_packet() {
            if let Some((id, packet)) = session.id().zip(ClientPacket::decode(&bytes)) {
                self.host.receive(time, id, lane, packet);
            }
        }
    }
}
