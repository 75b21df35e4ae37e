//! A Towers bot on the other end of `POST /move`.

use std::io::{ErrorKind, Read};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use torre_game::text::{decode, quoted};
use torre_game::{Choice, Exchange, Player, PlayerError, Report, Request, mix_seed};
use torre_towers::wire::{GameId, MoveRequest, Reply};
use torre_towers::{Position, Turn};
use ureq::http::Uri;
use ureq::http::uri::InvalidUri;
use ureq::tls::TlsConfig;
use ureq::{Agent, Error, Proxy, RequestBuilder};

use crate::{Log, Pace, PlayerSpec, RemoteError, Timeouts, secrets};

/// The tournament's limit on a reply.
const REPLY_LIMIT: Duration = Duration::from_secs(5);
const LARGEST_REPLY: u64 = 64 * 1024;
/// The bytes that are kept of a reply that did not end.
const SAMPLE: usize = 500;

/// The `Authorization` header for an address's `user:password@`. They are kept apart from the
/// address, so that no error of the client can quote them.
#[derive(Clone)]
struct Login(Option<String>);

impl Login {
    /// `address` without its credentials, and those.
    fn taken_from(address: &str) -> (String, Self) {
        let mut address = address.to_owned();
        let header = secrets::credentials(&address).map(|place| {
            let typed = &address[place.start..place.end - 1];
            let mut pair: Vec<u8> = percent_decode_str(typed).collect();
            pair.extend((!typed.contains(':')).then_some(b':'));
            address.replace_range(place, "");
            format!("Basic {}", BASE64_STANDARD.encode(pair))
        });
        (address, Self(header))
    }

    fn sign<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.0 {
            Some(header) => request.header("Authorization", header),
            None => request,
        }
    }
}

/// The address to post to: as given, or with `/move` if it has no path.
fn move_address(text: &str) -> Result<Uri, InvalidUri> {
    let has_path = text.split_once("://").is_some_and(|(_, rest)| rest.contains(['/', '?']));
    let text = if has_path { text.to_owned() } else { format!("{text}/move") };
    text.parse()
}

fn agent(address: &Uri, limit: Duration) -> Agent {
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    #[allow(deprecated, reason = "the other provider is a large C build, and turns are no secret")]
    let ciphers = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .timeout_global(Some(limit))
        .http_status_as_error(false)
        .max_redirects(0)
        // A bot may close an idle connection just as it is reused, and must not lose for that.
        .max_idle_connections(0)
        .proxy(Proxy::try_from_env().filter(|_| !is_local))
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers).build())
        .build()
        .new_agent()
}

/// Asks for the `health` beside `address`, which also wakes a host that sleeps. Only a failure to
/// connect counts: whatever else is wrong with a bot is for its games to show.
fn knock(agent: &Agent, address: &Uri, login: &Login) -> Result<(), Error> {
    let address = address.to_string();
    let path = address.split('?').next().unwrap_or_default();
    let folder = path.rsplit_once('/').map_or(path, |(folder, _)| folder);
    let hung_up =
        [ErrorKind::UnexpectedEof, ErrorKind::ConnectionReset, ErrorKind::ConnectionAborted];
    match login.sign(agent.get(format!("{folder}/health"))).call() {
        Ok(_) | Err(Error::Timeout(_) | Error::Protocol(_) | Error::LargeResponseHeader(..)) => {
            Ok(())
        }
        Err(Error::Io(error)) if hung_up.contains(&error.kind()) => Ok(()),
        Err(error) => Err(error),
    }
}

/// A Towers bot behind the tournament's HTTP contract, as a [`Player`].
#[derive(Clone)]
pub struct HttpBot {
    agent: Agent,
    address: Uri,
    login: Login,
    limit: Duration,
    game_id: String,
    exchange: Option<Exchange>,
    log: Log,
}

impl HttpBot {
    /// Whether `spec` names an `http://` or `https://` address.
    pub fn is_named_by(spec: &PlayerSpec) -> bool {
        let scheme = spec.kind().split_once("://").map_or("", |(scheme, _)| scheme);
        scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
    }

    /// The bot at the address in `spec`.
    ///
    /// # Errors
    /// If `spec` has options or limits, or nothing listens there.
    pub fn connect(spec: &PlayerSpec, timeouts: Timeouts) -> Result<Self, RemoteError> {
        if !spec.options().is_empty() || spec.pace() != Pace::default() {
            return Err(
                spec.refusal("an HTTP bot keeps its own time, and takes no option but name")
            );
        }
        let (address, login) = Login::taken_from(spec.kind());
        let address = move_address(&address)
            .map_err(|cause| spec.refusal(format!("not an address: {cause}")))?;
        let limit = timeouts.reply_limit.unwrap_or(REPLY_LIMIT);
        let agent = agent(&address, limit);
        knock(&agent, &address, &login)
            .map_err(|cause| spec.unavailable(format!("cannot reach it: {cause}")))?;
        let (game_id, log) = (String::new(), spec.log.clone());
        Ok(Self { agent, address, login, limit, game_id, exchange: None, log })
    }

    /// Sends the request of `exchange`, and fills in as much of the answer as comes.
    fn post(&self, exchange: &mut Exchange) -> Result<(), PlayerError> {
        let request =
            self.login.sign(self.agent.post(&self.address)).content_type("application/json");
        let mut response = request.send(&exchange.request).map_err(|error| self.fault(&error))?;
        let mut body = Vec::new();
        let mut reader = response.body_mut().with_config().limit(LARGEST_REPLY).reader();
        let read = reader.read_to_end(&mut body).map_err(|error| self.fault(&error.into()));
        if read.is_err() {
            body.truncate(SAMPLE);
        }
        exchange.reply = decode(&body);
        exchange.status = Some(response.status().as_u16());
        read.map(drop)
    }

    fn fault(&self, error: &Error) -> PlayerError {
        match error {
            Error::Timeout(_) => self.lateness(),
            Error::BodyExceedsLimit(_) | Error::LargeResponseHeader(..) => {
                PlayerError::Flooded(format!("a reply of over {} KiB", LARGEST_REPLY / 1024))
            }
            other => PlayerError::Crashed(other.to_string()),
        }
    }

    fn lateness(&self) -> PlayerError {
        PlayerError::Silent(format!("no whole reply within {:?}", self.limit))
    }
}

impl Player<Position> for HttpBot {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        // In the form of a UUID, as the organiser's are.
        let hex = format!("{:016x}{:016x}", mix_seed(seed, 0), mix_seed(seed, 1));
        self.game_id = [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-");
        self.exchange = None;
        Ok(())
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        _: &mut dyn FnMut(&Report<Turn>),
    ) -> Result<Choice<Turn>, PlayerError> {
        let position = request.history.current();
        let turn_number = request.history.moves().len() as u32 + 1;
        let question = MoveRequest::new(position, GameId::Text(self.game_id.clone()), turn_number);
        let request = serde_json::json!(question).to_string();

        self.log.sent(&request);
        let (mut exchange, sent) = (Exchange { request, ..Exchange::default() }, Instant::now());
        let turn = self.post(&mut exchange).and_then(|()| match exchange.status {
            _ if sent.elapsed() > self.limit => Err(self.lateness()),
            Some(status @ (..200 | 300..)) => Err(PlayerError::HttpStatus(status)),
            _ => read_turn(position, &exchange.reply),
        });
        self.log.heard(&exchange.reply);
        self.exchange = Some(exchange);
        turn.map(Choice::bare)
    }

    fn last_exchange(&self) -> Option<Exchange> {
        self.exchange.clone()
    }
}

fn read_turn(position: &Position, text: &str) -> Result<Turn, PlayerError> {
    let illegal = PlayerError::Illegal;
    let reply: Reply = serde_json::from_str(text)
        .map_err(|error| illegal(format!("{} is not a reply: {error}", quoted(text))))?;
    reply.turn(position).map_err(|cause| illegal(cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_with_no_path_means_its_move() {
        for (text, address) in [
            ("http://127.0.0.1:8000", "http://127.0.0.1:8000/move"),
            ("https://[::1]/bots/7?key=a", "https://[::1]/bots/7?key=a"),
        ] {
            assert_eq!(move_address(text).unwrap(), address);
        }
        assert!(move_address("http://two words/move").is_err());
    }
}
