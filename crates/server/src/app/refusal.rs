//! Why a request was not done.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use torre_analysis::AnalysisError;
use torre_arena::ArenaError;
use torre_engine::EngineError;
use torre_game::{IllegalMove, PlayerError};
use torre_games::{SetupError, StudyError};
use utoipa::ToSchema;

pub(super) type Result<T, E = Refusal> = std::result::Result<T, E>;

/// The kind of a refusal, by which a page can word it in its own language.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Code {
    /// 400, or a status that says more: the request has the wrong form or a value out of range.
    BadRequest,
    /// 403: the request comes from another site.
    Foreign,
    /// 404.
    NotFound,
    /// 409: the game has changed since the given revision, or its state does not allow this.
    Conflict,
    /// 413.
    TooLarge,
    /// 422: the move is not legal.
    IllegalMove,
    /// 422: a position, a game or a match folder cannot be read.
    Unreadable,
    /// 500: the library cannot be read or written.
    Storage,
    /// 500.
    Internal,
    /// 503: too many searches are running.
    Busy,
}

/// Why a request was not done.
#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Refusal {
    code: Code,
    /// The cause: in English, or for a move in the request's language.
    pub(super) error: String,
}

impl Refusal {
    pub(super) fn new(code: Code, cause: impl Display) -> Self {
        Self { code, error: cause.to_string() }
    }

    pub(super) fn unreadable(cause: impl Display) -> Self {
        Self::new(Code::Unreadable, cause)
    }
}

/// Refuses a `value` that is outside `range`.
pub(super) fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Refusal::new(Code::BadRequest, format!("{name} must be {least} to {most}, not {value}")))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::BadRequest => StatusCode::BAD_REQUEST,
            Code::Foreign => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::Conflict => StatusCode::CONFLICT,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::IllegalMove | Code::Unreadable => StatusCode::UNPROCESSABLE_ENTITY,
            Code::Storage | Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, Json(self)).into_response()
    }
}

macro_rules! refusals_from {
    ($($error:ty => $code:ident),* $(,)?) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                Self::new(Code::$code, error)
            }
        }
    )*};
}

refusals_from! {
    IllegalMove => IllegalMove,
    EngineError => BadRequest,
    ArenaError => Unreadable,
    SetupError => Unreadable,
    AnalysisError => Internal,
    PlayerError => Internal,
    rusqlite::Error => Storage,
    serde_json::Error => Storage,
}

impl From<StudyError> for Refusal {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Shape(..) => Self::new(Code::BadRequest, error),
            StudyError::Setup(error) => error.into(),
            StudyError::Move(error) => error.into(),
        }
    }
}
