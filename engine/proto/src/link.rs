//! A bad network, for the test kit and for `--link`.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::Rng;
use crate::clock::Seconds;
use crate::wire::Lane;

/// The faults of a link, each way. The default has none.
///
/// It parses from text such as `delay=75ms,jitter=15ms,loss=5%`, with the keys `delay`, `jitter`,
/// `loss`, `burst`, `duplicate`, `reorder`, `rate`, `outage` (as in `3s/20s`), `drift` and `udp`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The time that a packet takes.
    pub delay: Seconds,
    /// Up to this much is added to the delay, or taken from it.
    pub jitter: Seconds,
    /// The share of packets that is lost. On TCP a loss stalls all that follows.
    pub loss: f64,
    /// How many packets a loss takes in a row, on average; 1 or less for independent losses.
    pub burst: f64,
    /// The share of datagrams that comes twice.
    pub duplicate: f64,
    /// The share of datagrams that is held back behind later ones.
    pub reorder: f64,
    /// The bandwidth, in bytes a second.
    pub rate: Option<f64>,
    /// Nothing gets through for the first time, at the end of each period of the second.
    pub outage: Option<(Seconds, Seconds)>,
    /// How much faster the client's clock runs, in parts per million.
    pub drift_ppm: f64,
    /// Whether all UDP is dropped.
    pub udp_blocked: bool,
}

impl Link {
    /// Wi-Fi: a 60 ms round trip, and 2% loss each way.
    pub fn wifi() -> Self {
        Self { delay: 0.03, jitter: 0.005, loss: 0.02, ..Self::default() }
    }

    /// A bad link: 75 ± 15 ms and 5% loss, each way.
    pub fn bad() -> Self {
        Self { delay: 0.075, jitter: 0.015, loss: 0.05, ..Self::default() }
    }

    /// A link with some of every fault, picked by `rng`.
    pub fn random(rng: &mut Rng) -> Self {
        let mut up_to = |most: f64| rng.fraction() * most;
        Self {
            delay: up_to(0.12),
            jitter: up_to(0.03),
            loss: up_to(0.1),
            burst: up_to(4.0),
            duplicate: up_to(0.05),
            reorder: up_to(0.05),
            rate: (up_to(1.0) < 0.3).then(|| 30_000.0 + up_to(100_000.0)),
            outage: (up_to(1.0) < 0.3).then(|| (up_to(3.0), 6.0 + up_to(6.0))),
            drift_ppm: up_to(600.0) - 300.0,
            udp_blocked: up_to(1.0) < 0.2,
        }
    }

    /// A link that carries nothing.
    pub fn down() -> Self {
        Self { outage: Some((1.0, 1.0)), ..Self::default() }
    }

    /// Whether `now` falls in an outage.
    pub fn is_out(&self, now: Seconds) -> bool {
        self.outage.is_some_and(|(length, period)| now.rem_euclid(period) >= period - length)
    }
}

fn quantity(text: &str, units: &[(&str, f64)], most: f64) -> Option<f64> {
    let scaled = |&(unit, scale): &(&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale)
    };
    units
        .iter()
        .find_map(scaled)
        .or((text == "0").then_some(0.0))
        .filter(|value| (0.0..=most).contains(value))
}

impl FromStr for Link {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut link = Self::default();
        for setting in
            text.to_lowercase().split(',').map(str::trim).filter(|setting| !setting.is_empty())
        {
            let (key, value) = setting
                .split_once('=')
                .map_or((setting, ""), |(key, value)| (key.trim(), value.trim()));
            let wants = |example: &str| format!("{key} takes {example}, not {value:?}");
            let time = |text: &str, most| quantity(text, &[("ms", 0.001), ("s", 1.0)], most);
            let delay = || time(value, 10.0).ok_or_else(|| wants("a time up to 10s, such as 75ms"));
            let share = || {
                quantity(value, &[("%", 0.01)], 1.0).ok_or_else(|| wants("a share from 0% to 100%"))
            };
            match key {
                "delay" => link.delay = delay()?,
                "jitter" => link.jitter = delay()?,
                "loss" => link.loss = share()?,
                "duplicate" => link.duplicate = share()?,
                "reorder" => link.reorder = share()?,
                "burst" => {
                    link.burst = quantity(value, &[("", 1.0)], 1e3)
                        .ok_or_else(|| wants("a number of packets"))?
                }
                "rate" => {
                    let rate = quantity(value, &[("kbit", 125.0), ("mbit", 125e3)], 1e12)
                        .filter(|&rate| rate > 0.0);
                    link.rate =
                        Some(rate.ok_or_else(|| wants("a bandwidth such as 256kbit or 2mbit"))?);
                }
                "outage" => {
                    let times = value
                        .split_once('/')
                        .and_then(|(length, period)| time(length, 1e6).zip(time(period, 1e6)));
                    let times = times.filter(|&(length, period)| length <= period && period > 0.0);
                    link.outage =
                        Some(times.ok_or_else(|| wants("a length and a period, such as 3s/20s"))?);
                }
                "drift" => {
                    let size = quantity(value.trim_start_matches('-'), &[("ppm", 1.0)], 1e5);
                    let sign = if value.starts_with('-') { -1.0 } else { 1.0 };
                    link.drift_ppm =
                        sign * size.ok_or_else(|| wants("up to 100000ppm, such as 200ppm"))?;
                }
                "udp" if ["on", "off"].contains(&value) => link.udp_blocked = value == "off",
                "udp" => return Err(wants("on or off")),
                _ => {
                    let keys = "delay, jitter, loss, burst, duplicate, reorder, rate, outage, drift and udp";
                    return Err(format!("unknown key {key:?}; there are {keys}"));
                }
            }
        }
        Ok(link)
    }
}

/// Linux waits at least this long before it sends a lost segment again.
const TCP_RESEND_S: Seconds = 0.2;
/// A router with more than this queued drops datagrams.
const ROUTER_QUEUE_S: Seconds = 0.5;
const HEADER_BYTES: usize = 46;
const MOST_HELD: usize = 10_000;

/// One direction of a [`Link`].
pub struct Pipe {
    rng: Rng,
    losing: bool,
    /// When the last byte so far will have been sent, and when the last TCP packet arrives.
    busy_until: Seconds,
    tcp_until: Seconds,
    /// By arrival time in microseconds, and then in order of sending.
    held: BTreeMap<(u64, u64), (Lane, Vec<u8>)>,
    sent: u64,
}

impl Pipe {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed),
            losing: false,
            busy_until: 0.0,
            tcp_until: 0.0,
            held: BTreeMap::new(),
            sent: 0,
        }
    }

    pub fn send(&mut self, link: &Link, now: Seconds, lane: Lane, bytes: Vec<u8>) {
        let is_udp = lane == Lane::Udp;
        let dropped =
            link.udp_blocked || link.is_out(now) || self.busy_until - now > ROUTER_QUEUE_S;
        if (is_udp && dropped) || self.held.len() >= MOST_HELD {
            return;
        }
        self.busy_until = self.busy_until.max(now)
            + link.rate.map_or(0.0, |rate| (bytes.len() + HEADER_BYTES) as f64 / rate);
        let mut arrival = self.busy_until
            + (link.delay + link.jitter * (2.0 * self.rng.fraction() - 1.0)).max(0.0);
        let lost = self.loses(link);
        if !is_udp {
            arrival = (arrival + f64::from(lost) * TCP_RESEND_S).max(self.tcp_until);
            self.tcp_until = arrival;
        } else if lost {
            return;
        } else if self.rng.chance(link.reorder) {
            arrival += 0.02 + 0.06 * self.rng.fraction();
        }
        if is_udp && self.rng.chance(link.duplicate) {
            self.hold(arrival + 0.01, lane, bytes.clone());
        }
        self.hold(arrival, lane, bytes);
    }

    /// Two states, losing and not, whose balance gives the link's share of loss.
    fn loses(&mut self, link: &Link) -> bool {
        let chance = match (link.burst > 1.0 && link.loss < 1.0, self.losing) {
            (false, _) => link.loss,
            (true, true) => 1.0 - 1.0 / link.burst,
            (true, false) => link.loss / link.burst / (1.0 - link.loss),
        };
        self.losing = self.rng.chance(chance);
        self.losing
    }

    fn hold(&mut self, arrival: Seconds, lane: Lane, bytes: Vec<u8>) {
        self.sent += 1;
        self.held.insert(((arrival * 1e6) as u64, self.sent), (lane, bytes));
    }

    /// When the next packet is due.
    pub fn next_arrival(&self) -> Option<Seconds> {
        self.held.first_key_value().map(|(&(micros, _), _)| micros as f64 / 1e6)
    }

    /// The next packet that has arrived. In an outage TCP's wait, and datagrams are lost.
    pub fn receive(&mut self, link: &Link, now: Seconds) -> Option<(Lane, Vec<u8>)> {
        if link.is_out(now) {
            self.held.retain(|_, (lane, _)| *lane != Lane::Udp);
            return None;
        }
        self.next_arrival().filter(|&at| at <= now)?;
        self.held.pop_first().map(|(_, packet)| packet)
    }

    /// Drops what is on its way, as when a connection closes.
    pub fn clear(&mut self) {
        self.held.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_gives_the_link_or_names_the_mistake() {
        assert_eq!("delay=75ms, Jitter = 15ms,loss=5%,".parse(), Ok(Link::bad()));
        let link: Link = "rate=1mbit,outage=3s/20s,drift=-200ppm,udp=off".parse().unwrap();
        assert_eq!(
            (link.rate, link.outage, link.drift_ppm),
            (Some(125e3), Some((3.0, 20.0)), -200.0)
        );
        for (text, named) in
            [("delay=75", "75ms"), ("loss=101%", "100%"), ("delay=NaNms", "nan"), ("lag=1", "lag")]
        {
            assert!(text.parse::<Link>().unwrap_err().contains(named), "{text}");
        }
    }

    fn arrivals(link: Link, lane: Lane) -> Vec<u32> {
        let (mut pipe, mut seen) = (Pipe::new(1), Vec::new());
        for number in 0..20_100u32 {
            let now = f64::from(number) / 60.0;
            if number < 20_000 {
                pipe.send(&link, now, lane, number.to_le_bytes().into());
            }
            seen.extend(
                std::iter::from_fn(|| pipe.receive(&link, now))
                    .map(|(_, bytes)| u32::from_le_bytes(bytes.try_into().unwrap())),
            );
        }
        seen
    }

    #[test]
    fn bursts_keep_the_share_of_loss_and_tcp_loses_nothing() {
        let link = Link { loss: 0.1, burst: 4.0, ..Link::default() };
        let seen = arrivals(link, Lane::Udp);
        let (lost, gaps) =
            (20_000 - seen.len(), seen.windows(2).filter(|pair| pair[1] > pair[0] + 1).count());
        assert!(
            (1700..2300).contains(&lost) && (lost as f64 / gaps as f64 - 4.0).abs() < 0.5,
            "{lost} in {gaps}"
        );
        let faulty = Link { reorder: 0.1, duplicate: 0.1, ..Link::bad() };
        assert!(!arrivals(faulty, Lane::Udp).is_sorted());
        assert_eq!(arrivals(faulty, Lane::ZeroMq), Vec::from_iter(0..20_000));
    }

    #[test]
    fn at_most_10_000_packets_are_delayed() {
        let (mut pipe, link) = (Pipe::new(1), Link { delay: 1.0, ..Link::default() });
        (0..10_100).for_each(|_| pipe.send(&link, 0.0, Lane::Udp, vec![0]));
        assert_eq!(std::iter::from_fn(|| pipe.receive(&link, 2.0)).count(), 10_000);
    }
}
