//! Sharing time fairly among the requests that wait for the one engine.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::timeout_at;

#[derive(Default)]
struct Waiting {
    /// By order of arrival, which is the order of service.
    deadlines: BTreeMap<u64, Instant>,
    arrivals: u64,
    /// The deadline for everyone, once the server is shutting down.
    closing: Option<Instant>,
}

impl Waiting {
    /// When the search that began at `started` must end, so that each request behind it can have
    /// one as long and still be in time.
    fn end_of_share(&self, started: Instant) -> Instant {
        let shares = self.deadlines.values().zip(1..).map(|(&deadline, searches)| {
            let deadline = self.closing.map_or(deadline, |closing| closing.min(deadline));
            deadline.saturating_duration_since(started) / searches
        });
        started + shares.min().unwrap_or_default()
    }
}

/// The deadlines of the requests in hand. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Queue(watch::Sender<Waiting>);

/// A request's place in the queue, which it leaves by being dropped.
pub(super) struct Place<'a> {
    queue: &'a Queue,
    number: u64,
}

impl Queue {
    pub(super) fn join(&self, deadline: Instant) -> Place<'_> {
        let mut number = 0;
        self.0.send_modify(|waiting| {
            waiting.arrivals += 1;
            number = waiting.arrivals;
            waiting.deadlines.insert(number, deadline);
        });
        Place { queue: self, number }
    }

    /// Brings every deadline forward to at most `time` from now.
    pub(super) fn close_in(&self, time: Duration) {
        self.0.send_modify(|waiting| waiting.closing = Some(Instant::now() + time));
    }

    /// Waits until a search that begins now has had its share, which shrinks as requests arrive.
    pub(super) async fn share_is_spent(&self) {
        let started = Instant::now();
        let mut waiting = self.0.subscribe();
        loop {
            let end = waiting.borrow_and_update().end_of_share(started);
            if Instant::now() >= end || timeout_at(end.into(), waiting.changed()).await.is_err() {
                return;
            }
        }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.queue.0.send_modify(|waiting| {
            waiting.deadlines.remove(&self.number);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first search's milliseconds, given everyone's deadline in milliseconds from its start.
    fn share(deadlines: &[u64], closing: Option<u64>) -> u128 {
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let deadlines = (0..).zip(deadlines.iter().copied().map(at)).collect();
        let waiting = Waiting { deadlines, arrivals: 0, closing: closing.map(at) };
        (waiting.end_of_share(start) - start).as_millis()
    }

    #[test]
    fn a_search_leaves_as_much_time_for_each_one_behind_it() {
        assert_eq!(share(&[2000], None), 2000);
        assert_eq!(share(&[2000, 3000], None), 1500);
        assert_eq!(share(&[2000; 64], None), 31);
        assert_eq!(share(&[100, 2000], None), 100);
        assert_eq!(share(&[2000, 2000], Some(500)), 250);
    }

    #[test]
    fn a_request_that_goes_away_gives_up_its_share() {
        let queue = Queue::default();
        let start = Instant::now();
        let deadline = start + Duration::from_secs(2);
        let (_first, second) = (queue.join(deadline), queue.join(deadline));
        assert!(queue.0.borrow().end_of_share(start) < deadline);
        drop(second);
        assert_eq!(queue.0.borrow().end_of_share(start), deadline);
    }
}
