//! Which connections to close when a port has too many that are not players'.
//!
//! Idle ones give way, so that they cannot keep a newcomer out. One whose handshake is under way does
//! not, or a crowd would push its own members out and nobody would finish.

use std::collections::BTreeMap;
use std::net::IpAddr;

/// Limits on the connections to one port: in all, and from one address.
#[derive(Clone, Copy)]
pub(crate) struct ConnectionLimits {
    /// Beyond these, connections are closed unless they are in a handshake.
    pub(crate) usual: usize,
    pub(crate) usual_per_address: usize,
    /// Beyond these, newcomers are turned away.
    pub(crate) most: usize,
    pub(crate) most_per_address: usize,
}

pub(crate) struct OpenConnection<K> {
    pub(crate) key: K,
    /// `None` if no limit for an address applies to it.
    pub(crate) address: Option<IpAddr>,
    pub(crate) is_handshaking: bool,
}

impl ConnectionLimits {
    /// The connections to close. `open` has those that matter least first, and newcomers last.
    pub(crate) fn surplus<K>(&self, mut open: Vec<OpenConnection<K>>) -> Vec<K> {
        let mut counts = BTreeMap::<_, usize>::new();
        open.iter().for_each(|it| *counts.entry(it.address).or_default() += 1);
        let mut closed = Vec::new();

        // An address that has too many pushes out its own first.
        let crowds_address = |it: &mut OpenConnection<K>| {
            let count = counts.entry(it.address).or_default();
            let goes =
                !it.is_handshaking && it.address.is_some() && *count > self.usual_per_address;
            *count -= usize::from(goes);
            goes
        };
        closed.extend(open.extract_if(.., crowds_address));
        // Its handshakes beyond that are no reason to close anyone else's connection.
        let counted = counts.iter().map(|(address, &count)| match address {
            Some(_) => count.min(self.usual_per_address),
            None => count,
        });
        let excess = counted.sum::<usize>().saturating_sub(self.usual);
        for idle in open.extract_if(.., |it| !it.is_handshaking).take(excess) {
            *counts.entry(idle.address).or_default() -= 1;
            closed.push(idle);
        }

        // The newest has made the least progress, and the fullest address has had the most turns.
        loop {
            let is_over = |(address, count): &(&Option<_>, &mut usize)| {
                open.len() > self.most || (address.is_some() && **count > self.most_per_address)
            };
            let fullest = counts.iter_mut().filter(is_over).max_by_key(|(_, count)| **count);
            let Some((address, count)) = fullest else { break };
            let Some(newest) = open.iter().rposition(|it| it.address == *address) else { break };
            *count -= 1;
            closed.push(open.remove(newest));
        }
        closed.into_iter().map(|it| it.key).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a connection from that address, or with `l` from loopback. A capital is handshaking.
    fn closed(connections: &str) -> Vec<usize> {
        let limits =
            ConnectionLimits { usual: 4, usual_per_address: 2, most: 8, most_per_address: 5 };
        let open = connections.bytes().enumerate().map(|(key, letter)| OpenConnection {
            key,
            address: Some([192, 0, 2, letter | 0x20].into()).filter(|_| letter | 0x20 != b'l'),
            is_handshaking: letter.is_ascii_uppercase(),
        });
        limits.surplus(open.collect())
    }

    #[test]
    fn the_idlest_give_way_and_one_address_pushes_out_only_its_own() {
        assert!(closed("llll").is_empty());
        assert_eq!(closed("abcdeF"), [0, 1]);
        assert_eq!(closed("abbbB"), [1, 2]);
    }

    #[test]
    fn a_handshake_that_is_under_way_is_never_pushed_out() {
        assert!(closed("LLLLLLLL").is_empty());
        assert!(closed("AAAbAA").is_empty());
        assert_eq!(closed("AAAbCC"), [3]);
    }

    #[test]
    fn past_the_hard_limits_the_newest_of_the_fullest_address_is_turned_away() {
        assert_eq!(closed("LLLLLLLLL"), [8]);
        assert_eq!(closed("AAAAAAB"), [5]);
        assert_eq!(closed("AAAAABBBC"), [4]);
    }
}
