//! Gathering a thread's datagrams, to send them together.
//!
//! That takes fewer system calls, and the rules and the network stack no longer push each other out of
//! the processor's caches.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::net::{SocketAddr, UdpSocket};
use std::ops::Range;
use std::sync::Arc;

use super::many::send_many;

const MOST_DATAGRAMS: usize = 64;

#[derive(Default)]
struct Gathered {
    /// The socket that they all leave by, unless there are none.
    udp: Option<Arc<UdpSocket>>,
    datagrams: Vec<(SocketAddr, Range<usize>)>,
    bytes: Vec<u8>,
}

thread_local! {
    /// `None` on a thread that has no [`DatagramBatch`].
    static GATHERED: RefCell<Option<Gathered>> = const { RefCell::new(None) };
}

impl Gathered {
    fn add(&mut self, udp: &Arc<UdpSocket>, to: SocketAddr, datagram: &[u8]) {
        let is_other_socket = self.udp.as_ref().is_some_and(|known| !Arc::ptr_eq(known, udp));
        if is_other_socket || self.datagrams.len() == MOST_DATAGRAMS {
            self.send();
        }
        self.udp.get_or_insert_with(|| udp.clone());
        self.datagrams.push((to, self.bytes.len()..self.bytes.len() + datagram.len()));
        self.bytes.extend_from_slice(datagram);
    }

    fn send(&mut self) {
        match (self.udp.take(), &self.datagrams[..]) {
            (None, _) => {}
            (Some(udp), &[(to, _)]) => _ = udp.send_to(&self.bytes, to),
            (Some(udp), datagrams) => {
                let slices = datagrams.iter().map(|(to, range)| (*to, &self.bytes[range.clone()]));
                send_many(&udp, &Vec::from_iter(slices));
            }
        }
        self.datagrams.clear();
        self.bytes.clear();
    }
}

/// While this is kept, [`send_datagram`] on its thread only gathers. Call [`DatagramBatch::send`] before
/// the thread sleeps.
pub(crate) struct DatagramBatch(PhantomData<*const ()>);

impl DatagramBatch {
    pub(crate) fn open() -> Self {
        GATHERED.set(Some(Gathered::default()));
        Self(PhantomData)
    }

    pub(crate) fn is_empty(&self) -> bool {
        GATHERED.with_borrow(|gathered| gathered.iter().all(|it| it.datagrams.is_empty()))
    }

    pub(crate) fn send(&self) {
        GATHERED.with_borrow_mut(|gathered| gathered.iter_mut().for_each(Gathered::send));
    }
}

impl Drop for DatagramBatch {
    fn drop(&mut self) {
        self.send();
        GATHERED.set(None);
    }
}

/// Sends a datagram with this thread's batch, or at once if it has none. It may be lost.
pub(crate) fn send_datagram(udp: &Arc<UdpSocket>, to: SocketAddr, datagram: &[u8]) {
    GATHERED.with_borrow_mut(|gathered| match gathered {
        Some(gathered) => gathered.add(udp, to, datagram),
        None => _ = udp.send_to(datagram, to),
    });
}

#[cfg(test)]
mod tests {
    use super::super::{DatagramReader, bind_udp};
    use super::*;

    fn arrivals(udp: &UdpSocket, count: usize) -> Vec<(SocketAddr, Vec<u8>)> {
        let (mut reader, mut arrived) = (DatagramReader::new(), Vec::new());
        for _ in 0..30_000 {
            while reader.read(udp, |source, datagram| arrived.push((source, datagram.to_vec()))) {}
            if arrived.len() >= count {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        arrived
    }

    #[test]
    fn a_batch_keeps_its_order_and_its_sockets_and_outlives_a_datagram_that_fails() {
        let [first, second, receiver] =
            [(); 3].map(|()| Arc::new(bind_udp(([127, 0, 0, 1], 0).into()).unwrap()));
        let to = receiver.local_addr().unwrap();
        let batch = DatagramBatch::open();
        let mut expected = Vec::new();
        for number in 0..100u8 {
            let udp = if number == 80 { &second } else { &first };
            send_datagram(udp, to, &vec![number; usize::from(number) + 1]);
            expected.push((udp.local_addr().unwrap(), vec![number; usize::from(number) + 1]));
            if number == 3 {
                assert!(!batch.is_empty() && arrivals(&receiver, 0).is_empty());
                send_datagram(udp, "[::1]:9".parse().unwrap(), b"of the wrong family");
            }
        }
        batch.send();
        assert_eq!(arrivals(&receiver, 100), expected);
    }
}
