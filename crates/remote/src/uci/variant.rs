//! Telling an outside engine the rules and the armies.

use torre_chess::{Color, Role, Rules, Variant};
use torre_game::PlayerError;

use super::session::Session;
use crate::{PlayerSpec, RemoteError};

/// An option's value for a variant.
struct Setting {
    name: String,
    value: String,
    /// Whether an engine without the option plays this way anyhow.
    is_usual: bool,
}

/// Sets the options that describe `variant`. The inner error says why the engine cannot play it.
pub(super) fn tell(
    session: &mut Session,
    spec: &PlayerSpec,
    variant: &Variant,
) -> Result<Result<(), RemoteError>, PlayerError> {
    let is_chess960 = variant.is_chess960();
    let chess960 = Setting {
        name: "UCI_Chess960".to_owned(),
        value: is_chess960.to_string(),
        is_usual: !is_chess960,
    };
    // Whoever names one of the engine's own variants vouches that it is this one.
    let described = if spec.sets("UCI_Variant") { Vec::new() } else { settings(variant) };
    for Setting { name, value, is_usual } in described.into_iter().chain([chess960]) {
        match session.options.value(&name) {
            Some(present) if present.eq_ignore_ascii_case(&value) => {}
            Some(_) if is_usual && session.options.check(&name, &value).is_err() => {}
            Some(_) => session.set(&name, &value),
            None if is_usual => {}
            None => {
                return Ok(Err(spec.unavailable(format!(
                    "it cannot play these rules and armies, since it lists no option {name}. \
                     If it knows them as a variant of its own, add ,UCI_Variant=NAME"
                ))));
            }
        }
    }
    Ok(session.synchronise()?.map_or(Ok(()), |cause| Err(spec.unavailable(cause))))
}

fn settings(variant: &Variant) -> Vec<Setting> {
    let rules = variant.rules();
    let is_usual = rules == Rules::Standard;
    let mut settings =
        vec![Setting { name: "Rules".to_owned(), value: rules.to_string(), is_usual }];
    for color in Color::ALL {
        for role in Role::ALL {
            let essence = variant.armies().essence(color, role);
            let (name, value) = (format!("{color}{role}"), essence.name().to_owned());
            settings.push(Setting { name, value, is_usual: essence.is_classic() });
        }
    }
    settings
}
