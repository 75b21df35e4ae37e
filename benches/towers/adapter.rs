//! santorini-ai behind the tournament's contract, for one game at a time.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;
use torre_towers::wire::{MoveRequest, Reply};

use crate::peer::Peer;

pub(crate) fn serve(program: &Path, port: u16, movetime: Duration) -> Result<()> {
    let mut peer = Peer::start(program)?;
    let listener = TcpListener::bind(("127.0.0.1", port))?;
    eprintln!("listening on http://{}/move", listener.local_addr()?);
    for stream in listener.incoming() {
        let mut stream = stream?;
        let (status, body) = match answer(&stream, &mut peer, movetime) {
            Ok(reply) => ("200 OK", json!(reply).to_string()),
            Err(error) => ("422 Refused", json!({"error": format!("{error:#}")}).to_string()),
        };
        let head =
            format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}", body.len());
        // A client that has left is no reason to stop.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
    }
    Ok(())
}

/// The reply to a request with a body, and nothing to a health check.
fn answer(stream: &TcpStream, peer: &mut Peer, movetime: Duration) -> Result<Option<Reply>> {
    let mut reader = BufReader::new(stream);
    let mut length = 0;
    for line in (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        if let Some(value) = line.to_ascii_lowercase().strip_prefix("content-length:") {
            length = value.trim().parse()?;
        }
    }
    if length == 0 {
        return Ok(None);
    }
    let position = serde_json::from_reader::<_, MoveRequest>(reader.take(length))?.position()?;
    let turn = peer.think(&position, movetime)?.last().context("no turn")?.turn(&position)?;
    Ok(Some(Reply::new(&position, turn)))
}
