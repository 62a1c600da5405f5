//! The task that serves one player's data channel, and each that they set up in its place.

use std::cell::RefCell;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::rc::Rc;

use ledgehop_core::Lane;
use ledgehop_proto::token_bucket::TokenBucket;
use tokio::sync::mpsc;
use tokio::time::sleep_until;

use super::DataChannel;
use super::context::ListenerContext;
use super::packets::ChannelOutput;
use super::path_check::PathCheck;
use super::routes::Route;
use super::source_limit::SourceLimit;
use crate::system::now;
use crate::transport::visitor::Visitor;

/// A channel that takes more of the thread's time than this is closed, so that the others get theirs.
const WORK_MS_PER_S: f64 = 50.0;
const WORK_BURST_MS: f64 = 500.0;

/// It is apart from the WebSocket's task, which each packet would otherwise have to poll.
pub(super) struct ChannelTask {
    /// The address of the player's WebSocket.
    pub(super) ip: IpAddr,
    pub(super) visitor: Rc<RefCell<Visitor>>,
    pub(super) context: Rc<ListenerContext>,
    /// Each channel that has been answered. The task ends when the sender is dropped.
    pub(super) channels: mpsc::Receiver<Box<DataChannel>>,
    pub(super) to_send: mpsc::Receiver<Vec<u8>>,
}

struct ServedChannel {
    channel: Box<DataChannel>,
    route: Route,
    source_limit: SourceLimit,
    path: PathCheck,
}

impl ChannelTask {
    pub(super) async fn run(mut self) -> Option<()> {
        let mut work_budget = TokenBucket::new(WORK_MS_PER_S, WORK_BURST_MS);
        let mut next = None;
        loop {
            let channel = match next {
                Some(channel) => channel,
                None => self.channels.recv().await?,
            };
            // These have waited for as long as there was no channel.
            while self.to_send.try_recv().is_ok() {}
            next = self.serve(channel, &mut work_budget).await;
        }
    }

    /// Serves a channel until it must close, or until another takes its place, which this gives.
    async fn serve(
        &mut self,
        mut channel: Box<DataChannel>,
        work_budget: &mut TokenBucket,
    ) -> Option<Box<DataChannel>> {
        let route = self.context.routes.add(channel.name());
        let mut timer = pin!(sleep_until(channel.wake_at().into()));
        let (source_limit, path) = (SourceLimit::default(), PathCheck::new(self.ip));
        let mut served = ServedChannel { channel, route, source_limit, path };
        loop {
            tokio::select! {
                biased;
                next = self.channels.recv() => return next,
                Some(datagram) = self.to_send.recv() => served.channel.send(Lane::Udp, &datagram),
                () = &mut timer => served.channel.wake(),
                Some((source, packet)) = served.route.packets.recv() => served.take(source, &packet)?,
            }
            let started = now();
            served.drain(&self.visitor, &self.context);
            let ended = now();
            work_budget.overdraw(ended, (ended - started) * 1000.0).then_some(())?;
            // Most packets put the time off, and an early wake costs less than setting the timer for each.
            let wake_at = served.channel.wake_at().into();
            if timer.is_elapsed() || wake_at < timer.deadline() {
                timer.as_mut().reset(wake_at);
            }
        }
    }
}

impl ServedChannel {
    /// `None` if the channel must close.
    fn take(&mut self, source: SocketAddr, packet: &[u8]) -> Option<()> {
        let receive = || self.path.may_receive(source.ip()) && self.channel.receive(source, packet);
        if self.source_limit.pass(source, receive)? {
            self.path.note_accepted(source.ip(), packet.len());
            self.route.claim(source);
        }
        Some(())
    }

    fn drain(&mut self, visitor: &RefCell<Visitor>, context: &ListenerContext) {
        while let Some(output) = self.channel.poll() {
            match output {
                ChannelOutput::Message(datagram) => {
                    visitor.borrow_mut().receive(Lane::Udp, &datagram)
                }
                ChannelOutput::Opened => self.path.note_handshake_done(),
                ChannelOutput::Transmit(to, packet) => {
                    let is_source = self.source_limit.sources.contains(&to);
                    if is_source && self.path.spend(to.ip(), packet.len()) {
                        context.send_packet(to, &packet);
                    }
                }
            }
        }
    }
}
