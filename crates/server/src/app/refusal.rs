//! Why a request was not done.

use std::collections::BTreeMap;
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
use torre_messages::{Argument, Language, Message, message};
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
    pub(super) code: Code,
    /// The cause: in English, or for a move in the request's language.
    pub(super) error: String,
    /// The cause under the code of each language. Empty if only a program can have caused it, or
    /// if it is the system's own.
    #[schema(value_type = BTreeMap<String, String>)]
    translations: Translations,
}

/// A text under the code of each language.
pub(super) type Translations = BTreeMap<&'static str, String>;

pub(super) fn translations(message: &Message) -> Translations {
    Language::all().map(|language| (language.code(), message.text(language))).collect()
}

impl Refusal {
    /// A refusal in English alone. Whatever a person can cause on a page takes [`Refusal::said`].
    pub(super) fn new(code: Code, cause: impl Display) -> Self {
        Self { code, error: cause.to_string(), translations: Translations::new() }
    }

    pub(super) fn said(code: Code, cause: impl Into<Argument>) -> Self {
        let translations = translations(&message!(untranslated, text = cause.into()));
        Self { code, error: translations[Language::ENGLISH.code()].clone(), translations }
    }

    /// A library's `error` as it stands, and `gist` for those who do not read English.
    pub(super) fn glossed(code: Code, error: impl Display, gist: &Message) -> Self {
        Self::said(code, glossed(error, gist))
    }

    pub(super) fn unreadable(cause: impl Display) -> Self {
        Self::new(Code::Unreadable, cause)
    }
}

/// `error` in English, and `gist` in every other language.
pub(super) fn glossed(error: impl Display, gist: &Message) -> Argument {
    Argument::by_language(|language| {
        if language == Language::ENGLISH { error.to_string() } else { gist.text(language) }
    })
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
    AnalysisError => Internal,
    PlayerError => Internal,
    rusqlite::Error => Storage,
    serde_json::Error => Storage,
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Position(_) => Self::unreadable(error),
            SetupError::Pieces(ref fault) => {
                let gist = message!(wrong_piece_file, line = fault.line);
                Self::glossed(Code::Unreadable, error, &gist)
            }
            _ => Self::glossed(Code::Unreadable, error, &message!(unknown_variant)),
        }
    }
}

impl From<StudyError> for Refusal {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Shape(..) => {
                Self::glossed(Code::BadRequest, error, &message!(game_too_large))
            }
            StudyError::Setup(error) => error.into(),
            StudyError::Move(error) => error.into(),
        }
    }
}
