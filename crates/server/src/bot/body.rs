//! Reading a request's body within limits of size and time.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::time::timeout;

use super::routes::Refusal;

const LARGEST_BODY: usize = 64 * 1024;
/// How long the rest of a refused body is thrown away. Closing a connection with data unread
/// resets it, and the client would never see why.
const DISCARD_TIME: Duration = Duration::from_secs(1);

pub(super) async fn read(mut body: Body, patience: Duration) -> Result<Vec<u8>, Refusal> {
    if body.size_hint().lower() <= LARGEST_BODY as u64 {
        match timeout(patience, Limited::new(&mut body, LARGEST_BODY).collect()).await {
            Ok(Ok(whole)) => return Ok(whole.to_bytes().into()),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {}
            Ok(Err(error)) => {
                return Err(Refusal::new(StatusCode::BAD_REQUEST, format!("broken body: {error}")));
            }
            Err(_) => {
                let cause = format!("the body did not arrive within {patience:?}");
                return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, cause));
            }
        }
    }
    let _ = timeout(DISCARD_TIME, async { while let Some(Ok(_)) = body.frame().await {} }).await;
    let cause = format!("the body is larger than {} KiB", LARGEST_BODY / 1024);
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}
