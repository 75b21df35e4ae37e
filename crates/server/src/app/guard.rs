//! What every request must pass, and what every response carries.

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use torre_game::text::quoted;

use super::{Code, Refusal, Result};

pub(super) const LARGEST_BODY: usize = 16 << 20;
/// So much of a refused body is thrown away, since a client that is still sending reads no answer.
const MOST_DISCARDED: usize = 256 << 20;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match admit(request).await {
        Ok(request) => in_json(next.run(request).await).await,
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

async fn admit(request: Request) -> Result<Request> {
    let (head, body) = request.into_parts();
    check_sender(&head.headers, head.uri.path().starts_with("/api/"))?;
    Ok(Request::from_parts(head, read(body).await?.into()))
}

/// `Host` shows up a foreign name that was made to point here, and `Origin` a foreign page.
/// The port is left free, for tunnels.
fn check_sender(headers: &HeaderMap, is_api: bool) -> Result<()> {
    let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    let foreign = |what: &str, value: &str| {
        let cause = format!("the {what} {} is not this machine's own page", quoted(value));
        Err(Refusal::new(Code::Foreign, cause))
    };
    let host = text("host").unwrap_or("localhost".into());
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(&*host, |(name, _)| name);
    if !["localhost", "127.0.0.1", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return foreign("Host", &host);
    }
    match (text("origin"), text("sec-fetch-site")) {
        (Some(origin), _) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
            foreign("Origin", &origin)
        }
        // A foreign page's images and scripts are fetched with no `Origin`.
        (_, Some(site)) if is_api && site.ends_with("-site") => foreign("sender", &site),
        _ => Ok(()),
    }
}

async fn read(mut body: Body) -> Result<Vec<u8>> {
    let (mut kept, mut length) = (Vec::new(), 0);
    while let Some(frame) = body.frame().await.filter(|_| length <= MOST_DISCARDED) {
        let frame = frame.map_err(|error| Refusal::new(Code::BadRequest, error))?;
        let data = frame.into_data().unwrap_or_default();
        length += data.len();
        if length <= LARGEST_BODY {
            kept.extend_from_slice(&data);
        }
    }
    if length > LARGEST_BODY {
        let cause = format!("the upload is larger than {} MiB", LARGEST_BODY >> 20);
        return Err(Refusal::new(Code::TooLarge, cause));
    }
    Ok(kept)
}

/// Gives the framework's own refusals, which are plain text, the form of all the others.
async fn in_json(response: Response) -> Response {
    const LONGEST_CAUSE: usize = 4096;
    let status = response.status();
    let kind = response.headers().get(header::CONTENT_TYPE);
    if !status.is_client_error() || kind.is_some_and(|kind| kind == "application/json") {
        return response;
    }
    let text = to_bytes(response.into_body(), LONGEST_CAUSE).await.unwrap_or_default();
    let cause =
        if text.is_empty() { status.to_string().into() } else { String::from_utf8_lossy(&text) };
    (status, Refusal::new(Code::BadRequest, cause)).into_response()
}
