//! A bad network, for the test kit and for `--link`.

use std::str::FromStr;

use ledgehop_sim::{Rng, Seconds};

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
    let value = units.iter().find_map(scaled).or((text == "0").then_some(0.0));
    value.filter(|value| (0.0..=most).contains(value))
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
}
