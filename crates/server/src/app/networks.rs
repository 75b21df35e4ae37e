//! The networks that a designer has added, each for one pair of armies from a piece file.

use std::fs;
use std::path::{Path, PathBuf};

use axum::Json;
use axum::body::Bytes;
use axum::http::StatusCode;
use serde::Serialize;
use torre_engine::ensemble::Layout;
use torre_game::output::Output;
use torre_games::{GameName, Setup};
use torre_messages::message;
use torre_nnue::Network;
use utoipa::ToSchema;

use super::{Code, Refusal, Result, State, aside};

/// A folder of networks, each named for the armies that it serves.
pub(super) struct Networks(PathBuf);

impl Networks {
    pub(super) fn under(data_dir: &Path) -> Self {
        Self(data_dir.join("networks"))
    }

    /// The file of the network for the armies of `setup`, if one was added.
    pub(super) fn serving(&self, setup: &Setup) -> Option<PathBuf> {
        let variant = (setup.game == GameName::Chess).then(|| setup.variant().ok())??;
        let with_layout = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".nnue")?.replace('-', ":");
            let layout = Layout::named(&name)?;
            layout.lineup(variant.armies()).map(|_| (layout.experts(), path))
        };
        let files = fs::read_dir(&self.0).ok()?.flatten().map(|entry| entry.path());
        // One for a single army knows it better than one for that army and another.
        files.filter_map(with_layout).min().map(|(_, path)| path)
    }

    fn add(&self, bytes: &[u8]) -> Result<()> {
        let network = Network::from_bytes(bytes)
            .map_err(|error| Refusal::glossed(Code::Unreadable, error, &message!(no_network)))?;
        let layout = Layout::of(&network).filter(|layout| !layout.is_built_in());
        let layout = layout.ok_or_else(|| Refusal::said(Code::Unreadable, message!(no_network)))?;
        let name = Layout::CLASSIC.with_experts_of(layout).to_string().replace(':', "-");
        let storage = |error: &dyn std::fmt::Display| Refusal::new(Code::Storage, error);
        fs::create_dir_all(&self.0).map_err(|error| storage(&error))?;
        Output::claim(&self.0.join(name + ".nnue"), &[], "a network", |_| true)
            .and_then(|mut file| file.replace(bytes))
            .map_err(|error| storage(&error))
    }
}

/// What evaluates a variant for `Ensemble`.
#[derive(Serialize, ToSchema)]
pub(super) struct Evaluation {
    /// Whether a network for its armies has been added.
    has_own_network: bool,
}

/// Adds a network that `torre train learn` made for a piece file, in place of any for the same
/// armies. `Ensemble` then plays and analyses them with it.
#[utoipa::path(
    post,
    path = "/api/networks",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 204, description = "Added"))
)]
pub(super) async fn add(shared: State, file: Bytes) -> Result<StatusCode> {
    aside(move || shared.networks.add(&file).map(|()| StatusCode::NO_CONTENT)).await
}

/// Says whether a network has been added for the armies of a set-up.
#[utoipa::path(
    post,
    path = "/api/evaluation",
    request_body = Setup,
    responses((status = 200, description = "The answer", body = Evaluation))
)]
pub(super) async fn evaluation(
    shared: State,
    Json(setup): Json<Setup>,
) -> Result<Json<Evaluation>> {
    let has_own_network = aside(move || Ok(shared.networks.serving(&setup).is_some())).await?;
    Ok(Json(Evaluation { has_own_network }))
}
