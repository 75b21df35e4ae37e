//! `torre analyse`, on a position, a suite and a bot.

use std::io::{BufRead, BufReader, Read, Write};

use serde_json::json;

use crate::workspace::{FOOLS_MATE, Workspace, assert_has, each};

#[test]
fn the_best_lines_of_a_position_are_shown_in_any_game() {
    let (workspace, mate) =
        (Workspace::new(), "analyse --position 7k/8/6K1/8/8/8/8/2R5_w --lines 3");
    let text = workspace.run(mate).succeeded().output;
    assert!(text.trim_start().starts_with("#1  Rc8#\n") && text.lines().count() == 4, "{text}");
    let found = &workspace.run(&format!("{mate} --json --depth 3")).succeeded().json()[0];
    let fields = ["best", "score", "depth", "pv"].map(|field| &found[field]);
    assert_eq!(json!(fields), json!(["c1c8", {"mate": 1}, 3, ["c1c8"]]));
    assert!(found["nodes"].as_u64() > Some(0));

    let climb = "analyse --game towers --position 00000/00000/02300/00000/00000_b3,a1_d2,e5_1";
    assert_eq!(workspace.run(&format!("{climb} --json")).succeeded().json()[0]["best"], "b3c3");
    let over = workspace.run("analyse --position 7k/5Q2/6K1/8/8/8/8/8_b").succeeded();
    assert_has(&over.output, &["stalemate"]);
}

#[test]
fn a_suite_is_scored_and_only_a_bad_line_fails_the_run() {
    let board = "7k/8/6K1/8/8/8/8/2R5 w - -";
    let suite = format!("\u{FEFF}# Two\r\n{board} bm Rc8#; id \"a b\";\r\n\r\n{board} am Rc8;\r\n");
    let workspace = Workspace::new().with("a.epd", &suite);
    let text = workspace.run("analyse a.epd").succeeded().output;
    assert_has(
        &text,
        &["a b Rc8# #1 solved in", "line 4 Rc8# #1 FAILED; am Rc8#", "Solved 1 of 2"],
    );

    let run =
        workspace.with("a.epd", format!("{board} bm Qh5;\n{suite}")).run("analyse a.epd --json");
    assert_eq!(run.status, 1);
    assert_has(&run.errors, &["a.epd, line 1: bm: 'Qh5'", "1 of 3 lines"]);
    assert_eq!(each(&run.json(), "/solved"), json!([true, false]));
    assert_eq!(each(&run.json(), "/solved_at/depth"), json!([1, null]));
}

#[test]
fn a_file_that_is_no_suite_is_one_error() {
    for (text, cause) in [
        (FOOLS_MATE.repeat(50), "is PGN, not a position on each line; `torre review`"),
        ("1. e4 e5 *\n".repeat(500), "holds no position that can be read; line 1: "),
    ] {
        let run = Workspace::new().with("a", text).run("analyse a");
        assert!(run.status == 1 && run.errors.lines().count() == 1, "{run:?}");
        assert_has(&run.errors, &[cause]);
    }
}

/// A Towers bot that answers every request with `reply`.
fn stubborn_bot(reply: &'static str) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut request = BufReader::new(&stream);
            let head: Vec<_> = request
                .by_ref()
                .lines()
                .map_while(Result::ok)
                .take_while(|it| !it.is_empty())
                .collect();
            let length = head
                .iter()
                .find_map(|it| it.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
            request.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{reply}", reply.len())
                .unwrap();
        }
    });
    address
}

#[test]
fn a_bots_mistakes_are_a_suite_to_put_to_it() {
    const CAPS: &str = r#"{"professor": "CLARO", "move_to": {"row": 2, "col": 3}, "mentor_at": {"row": 2, "col": 2}}"#;
    const WANDERS: &str = r#"{"professor": "CLARO", "move_to": {"row": 4, "col": 4}, "mentor_at": {"row": 3, "col": 4}}"#;
    let position = "00000/00000/02300/00000/00000 d2,e5 b3,a1 1";
    let game = format!("towers game, version 1\nstart: {position}\nd2e1e2\nb3c3\n");
    let workspace = Workspace::new().with("a.towers", game);
    workspace.run("review a.towers --suite s.txt").succeeded();
    assert_has(&workspace.read("s.txt"), &[position, "d2d3c3", "am d2e1e2;"]);
    for (reply, verdict) in [
        (CAPS, "d2d3c3 solved in"),
        (WANDERS, "d2e1e2 FAILED; bm "),
        ("oops", "(none) FAILED: gave an illegal answer: 'oops'"),
    ] {
        let words = format!("analyse s.txt --game towers --bot {}", stubborn_bot(reply));
        assert_has(&workspace.run(&words).succeeded().output, &[verdict, " of 1"]);
        let answer = &workspace.run(&format!("{words} --json")).succeeded().json()[0];
        assert_eq!(answer["solved"], reply == CAPS);
        assert_eq!(answer["exchange"]["reply"] == reply, reply != CAPS);
    }
    assert_eq!(workspace.run("analyse s.txt --game towers --bot random").status, 2);
}
