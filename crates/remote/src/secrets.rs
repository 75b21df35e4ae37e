//! Keeping the passwords in addresses out of whatever is shown or stored.

use std::ops::Range;

const MASK: &str = "***";
/// A query parameter is taken for a secret if its name has one of these in it.
const SECRET_NAMES: [&str; 6] = ["auth", "key", "pass", "secret", "sig", "token"];

/// `text` with `***` for the secrets of each address in it.
///
/// ```
/// let player = "https://ana:hunter2@bots.example/move?level=3&key=abc,name=Ana";
/// assert_eq!(torre_remote::conceal(player), "https://ana:***@bots.example/move?level=3&key=***,name=Ana");
/// ```
pub fn conceal(text: &str) -> String {
    let (mut shown, mut rest) = (String::new(), text);
    while let Some((before, address)) = rest.split_once("://") {
        shown.extend([before, "://"]);
        rest = address;
        if let Some(length) = credentials_length(address) {
            // With no password, the user's name is a token.
            let user = address[..length].find(':').map_or("", |colon| &address[..=colon]);
            shown.extend([user, MASK]);
            rest = &address[length..];
        }
        let (place, after) = rest.split_at(rest.find(ends_address).unwrap_or(rest.len()));
        shown += &conceal_query(place);
        rest = after;
    }
    shown + rest
}

/// Where `user:password@` is in `address`.
pub(crate) fn credentials(address: &str) -> Option<Range<usize>> {
    let start = address.find("://")? + "://".len();
    Some(start..start + credentials_length(&address[start..])? + 1)
}

fn ends_address(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\'' | '"')
}

/// The length of the `user:password` that `rest`, which follows a scheme, starts with.
fn credentials_length(rest: &str) -> Option<usize> {
    let authority_end = |from: usize| {
        let end = rest[from..].find(|it| matches!(it, '/' | '?' | '#') || ends_address(it));
        end.map_or(rest.len(), |end| from + end)
    };
    let authority = &rest[..authority_end(0)];
    // People paste passwords unescaped. What follows a colon and is no port is the start of one.
    let is_cut_short = !authority.contains(['@', '['])
        && authority.split_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_err());
    let end = if is_cut_short { authority_end(rest.find('@')?) } else { authority.len() };
    rest[..end].rfind('@')
}

fn conceal_query(place: &str) -> String {
    let Some((path, query)) = place.split_once('?') else { return place.to_owned() };
    let is_secret =
        |name: &str| SECRET_NAMES.iter().any(|it| name.to_ascii_lowercase().contains(it));
    let parameters = query.split('&').map(|parameter| match parameter.split_once('=') {
        Some((name, _)) if is_secret(name) => format!("{name}={MASK}"),
        _ => parameter.to_owned(),
    });
    format!("{path}?{}", parameters.collect::<Vec<_>>().join("&"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_hidden_however_they_are_typed() {
        for (text, shown) in [
            ("http://a:b@c:8000,name=x@y", "http://a:***@c:8000,name=x@y"),
            ("http://a:b@:b@[::1]/move", "http://a:***@[::1]/move"),
            ("http://a:b/?# ,x=y@c/move", "http://a:***@c/move"),
            ("https://token@c", "https://***@c"),
            ("http://c/m?API_Key=1&depth=2 #2", "http://c/m?API_Key=***&depth=2 #2"),
            ("uci:relay 'ws://a:b@c' ws://d:e@f", "uci:relay 'ws://a:***@c' ws://d:***@f"),
        ] {
            assert_eq!([conceal(text), conceal(shown)], [shown; 2]);
        }
        for text in ["basic,name=a:b@c", "http://c:80/@bot", "http://[::1]:80,name=a@b", "x://"] {
            assert_eq!(conceal(text), text);
        }
    }
}
