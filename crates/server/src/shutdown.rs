//! Telling a server to finish.

use tokio::sync::watch;

/// A switch that ends a server from any thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Shutdown(watch::Sender<bool>);

impl Shutdown {
    /// Asks the server to answer the requests that it has, and then return.
    pub fn request(&self) {
        self.0.send_replace(true);
    }

    pub(crate) async fn requested(&self) {
        // The only error is a closed channel, and `self` keeps it open.
        let _ = self.0.subscribe().wait_for(|&is_requested| is_requested).await;
    }
}
