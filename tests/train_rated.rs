//! `torre train rated` from end to end, at toy size.

mod common;

use std::fs;

use crate::common::{json, torre};

/// A player with a taste that no one on lichess has.
const ODD_GAME: &str = "[WhiteElo \"1500\"]\n[BlackElo \"?\"]\n\n\
    1. h4 e5 2. a4 d5 3. Rh3 Nc6 4. Raa3 Nf6 5. Rhg3 a6 6. Rab3 b6 7. Na3 h6 *\n\n";

#[test]
fn the_player_learns_a_persons_own_games() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("own.pgn"), ODD_GAME.repeat(50) + "1. e4 *").unwrap();
    let fitted = json(
        folder,
        "train rated own.pgn --out own.net --epochs 5 --learning-rate 0.02 --threads 2",
    );
    let counts = ["learned", "kept_aside", "unrated"].map(|name| fitted["games"][name].as_u64());
    assert_eq!(counts, [Some(49), Some(1), Some(1)]);
    assert!(fitted["before"]["matched"].as_f64() < Some(1.0), "{fitted}");
    assert_eq!((&fitted["after"]["moves"], &fitted["after"]["matched"]), (&2.into(), &1.0.into()));
    assert!(!folder.join("own.net.partial").exists());

    let script =
        "setoption name AI value Rated\nsetoption name RatedFile value own.net\ngo depth 1\n";
    let (_, said, _) = torre(folder, "uci", script);
    assert!(said.contains(" pv h2h4"), "{said}");

    let network = fs::read(folder.join("own.net")).unwrap();
    fs::write(folder.join("own.net"), &network[..network.len() - 1]).unwrap();
    let (_, said, _) = torre(folder, "uci", script);
    assert!(said.contains("damaged or cut short") && said.contains(" pv e2e4"), "{said}");
}

#[test]
fn what_cannot_be_learned_from_is_refused_and_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let bots = "[WhiteElo \"2000\"] [WhiteTitle \"BOT\"] [BlackElo \"0\"] 1. e4 e5 *";
    let files = [("own", ODD_GAME), ("bots", bots), ("bad", "1. e4 e4 *"), ("letter", "Dear Ana")];
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
    }
    for (arguments, cause) in [
        ("bots --out net", "no game can be learned from"),
        ("own bad --out net", "--skip-bad-games"),
        ("own --out letter", "not a rated player's network"),
        ("own --out own", "input"),
        ("own --from letter --out net", "not a network of the rated player"),
    ] {
        let (status, _, errors) = torre(folder, &format!("train rated {arguments}"), "");
        assert!(status == Some(1) && errors.contains(cause), "{arguments}: {errors}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), text);
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), files.len());
}
