//! The pages, as the build script left them.

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

/// A file's route, media type and text.
type File = (&'static str, &'static str, &'static str);

#[cfg(has_pages)]
macro_rules! built {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/web/dist/", $name))
    };
}

/// The files, or else why there are none.
#[cfg(has_pages)]
pub(super) const FILES: Result<&[File], &str> = Ok(&[
    ("/", "text/html; charset=utf-8", built!("index.html")),
    ("/app.js", "text/javascript; charset=utf-8", built!("app.js")),
    ("/app.css", "text/css; charset=utf-8", built!("app.css")),
]);

/// The files, or else why there are none.
#[cfg(not(has_pages))]
pub(super) const FILES: Result<&[File], &str> = Err(concat!(
    "this build of Torre has the API but no pages (",
    env!("WHY_NO_PAGES"),
    "). Install Node.js 20.19 or later with npm, be online, run \
     `cargo clean --release -p torre-server`, and build again.",
));

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    match FILES {
        Ok(files) => files.iter().fold(Router::new(), |router, &(route, kind, text)| {
            router.route(route, get(async move || ([(CONTENT_TYPE, kind)], text)))
        }),
        Err(advice) => {
            Router::new().route("/", get(async move || (StatusCode::SERVICE_UNAVAILABLE, advice)))
        }
    }
}
