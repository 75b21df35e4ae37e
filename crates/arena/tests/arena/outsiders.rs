//! Outside engines, played by shell scripts.

use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};
use torre_arena::{Chess, Match, Openings, Plan, Tune, Wanted};
use torre_chess::{Position, Rules};
use torre_game::{
    Game, GameResult, History, Limits, Player, PlayerError, Request, Score, Side, Signals,
    Termination,
};
use torre_remote::{PlayerSpec, Timeouts, UciEngine};

use crate::common::{CAMEL, plan, run};

/// Moves a knight out and back, which is legal against itself.
const SHUFFLE: &str = r"
    case $((plies % 4)) in 0) move=g1f3 ;; 1) move=g8f6 ;; 2) move=f3g1 ;; 3) move=f6g8 ;; esac
    printf 'info depth 7 score cp -12 pv %s\r\nbestmove %s\r\n' $move $move";

/// An engine that logs what it hears, lists `options` and runs `on_go` when asked for a move.
struct Mock(TempDir);

impl Mock {
    fn new(options: &[&str], on_go: &str) -> Self {
        let folder = tempdir().unwrap();
        let options = options.iter().map(|option| format!("echo 'option name {option}'\n"));
        let options: String = options.collect();
        let script = format!(
            r#"cd "$(dirname "$0")"
            while read -r line; do
                echo "$line" >>log
                set -- $line
                case $1 in
                uci) echo 'id name Mock'; {options} echo uciok ;;
                setoption) nerve=$6 ;;
                isready) echo readyok ;;
                position) plies=$(($# > 3 ? $# - 3 : 0)) ;;
                go) {on_go} ;;
                quit) exit ;;
                esac
            done"#
        );
        fs::write(folder.path().join("an engine"), script).unwrap();
        Self(folder)
    }

    fn player(&self, options: &str) -> String {
        format!("uci:sh '{}/an engine'{options}", self.0.path().display())
    }

    fn heard(&self, start: &str) -> Vec<String> {
        let log = fs::read_to_string(self.0.path().join("log")).unwrap();
        log.lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
    }
}

fn from_the_start(players: [&str; 2], games: u32) -> Plan {
    let mut plan = plan(&players, games);
    plan.random_plies = Some(0);
    plan
}

#[test]
fn a_bad_player_loses_each_game_with_its_reason_and_is_restarted() {
    let patient = Duration::from_mins(5);
    let impatient = Duration::from_millis(100);
    for (on_go, limit, termination, reason) in [
        ("echo oops >&2; exit 3", patient, Termination::Crash, "it ended"),
        ("kill -s KILL $$", patient, Termination::Crash, "it ended"),
        ("echo bestmove e2e5", patient, Termination::IllegalMove, "'e2e5' is not a legal move"),
        ("echo bestmove", patient, Termination::IllegalMove, "'' is not a legal move"),
        (r"printf 'bestmove \377\n'", patient, Termination::IllegalMove, "not a legal move"),
        ("cat /dev/zero", patient, Termination::Flood, "flooded"),
        ("yes $(printf %09999d 1)", patient, Termination::Flood, "flooded"),
        ("sleep 600", impatient, Termination::Silence, "no bestmove after"),
        ("while :; do echo info; sleep 0.01; done", impatient, Termination::Silence, "no bestmove"),
    ] {
        let mock = Mock::new(&[], on_go);
        let mut plan = plan(&[&mock.player(""), "random"], 2);
        plan.timeouts.reply_limit = Some(limit);
        let (summary, games) = run(&Chess::default(), &plan).unwrap();
        assert_eq!([0, 1].map(|player| summary.players[player].forfeits), [2, 0], "{on_go}");
        assert_eq!((summary.players[1].results.wins, summary.endings[&termination]), (2, 2));
        let forfeit = games[1].forfeit.as_ref().unwrap();
        // A loaded machine may be slow to tell how a process ended.
        assert!(forfeit.reason.replace("it closed", "it ended").contains(reason), "{forfeit:?}");
        assert!(forfeit.exchange.as_ref().unwrap().request.ends_with("go depth 1\n"));
        assert_eq!(mock.heard("uci").iter().filter(|rest| rest.is_empty()).count(), 3);
    }
}

#[test]
fn a_player_that_runs_out_of_its_own_clock_loses_on_time() {
    let mock = Mock::new(&[], "sleep 600");
    let plan = from_the_start([&mock.player(",tc=0.05+1"), "random,tc=500+2"], 1);
    let (summary, games) = run(&Chess::default(), &plan).unwrap();
    assert_eq!(games[0].termination, Termination::Time);
    assert!(summary.players[0].slowest_ms >= 150.0);
    let request = &games[0].forfeit.as_ref().unwrap().exchange.as_ref().unwrap().request;
    assert_eq!(request, "position startpos\ngo wtime 50 btime 500000 winc 1000 binc 2000\n");
}

#[test]
fn a_bare_king_does_not_win_on_time() {
    let mock = Mock::new(&[], "sleep 600");
    for (limit, termination) in [(",tc=0.01", Termination::Time), ("", Termination::Silence)] {
        let mut plan = plan(&[&mock.player(limit), "random"], 2);
        plan.timeouts.reply_limit = limit.is_empty().then_some(Duration::from_millis(50));
        let position = b"4k3/8/8/8/8/8/8/R3K3 w - -";
        plan.openings = Openings::read(&Chess::default(), "", position, false).unwrap();
        let (summary, games) = run(&Chess::default(), &plan).unwrap();
        assert_eq!([games[0].result, games[1].result], [GameResult::Draw, GameResult::FirstWins]);
        assert_eq!(games[0].forfeited_by().unwrap().0, Side::First);
        assert_eq!([0, 1].map(|player| summary.players[player].forfeits), [2, 0]);
        assert_eq!(summary.endings[&termination], 2);
    }
}

#[test]
fn a_bound_is_neither_recorded_nor_adjudicated_on() {
    let silent = SHUFFLE.split("printf").next().unwrap();
    let bound = "echo info depth 8 score cp 0 upperbound pv $move";
    for (lines, score, depth) in [
        (bound.to_owned(), None, 8),
        ("echo info depth 8 score cp 0 lowerbound".to_owned(), None, 8),
        (format!("echo info depth 7 score cp 90 pv $move; {bound}"), Some(Score::Centi(90)), 7),
    ] {
        let mock = Mock::new(&[], &format!("{silent}{lines}; echo bestmove $move"));
        let mut plan = from_the_start([&mock.player(""), &mock.player("")], 1);
        plan.draw = "10,1,0".parse().ok();
        let game = run(&Chess::default(), &plan).unwrap().1.remove(0);
        assert_eq!(game.termination.to_string(), "threefold repetition");
        assert_eq!((game.moves[0].score, game.moves[0].depth), (score, depth));
    }
}

#[test]
fn an_engine_that_ignores_a_node_limit_is_refused_or_named() {
    let play = |count: &str| {
        let mock = Mock::new(&[], &format!("{count}; echo info nodes $nodes; {SHUFFLE}"));
        let player = mock.player(",nodes=5000");
        run(&Chess::default(), &from_the_start([&player, &player], 1)).map(|(summary, _)| summary)
    };
    for (count, cause) in [
        ("nodes=5; [ $2 = depth ] && nodes=900", "asked for 5000 nodes, it searched 5."),
        ("nodes=200000", "asked for 5000 nodes, it searched 200000."),
    ] {
        let error = play(count).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (count, mean, overruns, kept) in [
        ("nodes=6000", 6000, 0, true),
        ("nodes=5", 5, 0, false),
        ("nodes=$((plies == 2 ? 45000 : 5000))", 15_000, 1, false),
    ] {
        let summary = play(count).unwrap();
        let nodes = summary.players[0].nodes.unwrap();
        assert_eq!((nodes.mean, nodes.overruns, nodes.kept), (mean, overruns, kept));
        assert_eq!(summary.to_string().contains("did not keep to its limit of 5000"), !kept);
    }
}

#[test]
fn a_changed_engine_or_network_is_refused_and_a_growing_log_is_not() {
    let options = ["EvalFile type string default", "Debug Log File type string default"];
    let mock = Mock::new(&options, SHUFFLE);
    let path = |name: &str| mock.0.path().join(name);
    fs::write(path("net"), "abc").unwrap();
    let files =
        format!(",EvalFile={},DebugLogFile={}", path("net").display(), path("log").display());
    let mut plan = from_the_start([&mock.player(""), &mock.player(&files)], 2);
    plan.out = Some(path("out"));
    run(&Chess::default(), &plan).unwrap();
    plan.games = 4;
    assert_eq!(run(&Chess::default(), &plan).unwrap().0.games, 4);

    let sha256_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let network = format!("it has player 2's EvalFile '{sha256_of_abc}'");
    for (name, cause) in [("net", network.as_str()), ("an engine", "it has player 1's file ")] {
        let before = fs::read_to_string(path(name)).unwrap();
        fs::write(path(name), format!("{before}\n")).unwrap();
        let error = run(&Chess::default(), &plan).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        fs::write(path(name), before).unwrap();
    }

    plan.games = 6;
    let event = Match::new(Chess::default(), plan).unwrap();
    let error =
        event.run(&Signals::default(), &mut |_, _| fs::write(path("net"), "other").unwrap());
    assert!(error.unwrap_err().to_string().contains("net changed during the match"));
}

#[test]
fn a_player_that_dies_with_the_run_forfeits_nothing() {
    let mock = Mock::new(&[], SHUFFLE);
    let event = Match::new(Chess::default(), plan(&[&mock.player(""), "random"], 2)).unwrap();
    // From now on the engine dies as it starts, but only once the run has been told to stop.
    let dying = r#"cd "$(dirname "$0")"; touch started; until [ -e stopped ]; do sleep 0.01; done"#;
    fs::write(mock.0.path().join("an engine"), dying).unwrap();
    let signals = Signals::default();
    thread::scope(|scope| {
        let running = scope.spawn(|| event.run(&signals, &mut |_, _| {}));
        while !mock.0.path().join("started").exists() && !running.is_finished() {
            thread::sleep(Duration::from_millis(2));
        }
        signals.stop();
        fs::write(mock.0.path().join("stopped"), "").unwrap();
        assert_eq!(running.join().unwrap().unwrap().games, 0);
    });
}

#[test]
fn a_good_player_is_kept_and_its_scores_are_recorded() {
    let options = [
        "Threads type spin default 4 min 1 max 8",
        "OwnBook type check default true",
        "Skill Level type spin default 20 min 0 max 20",
    ];
    let [first, second] = [(); 2].map(|()| Mock::new(&options, SHUFFLE));
    let players = [first.player(",SkillLevel=3,threads=2"), second.player("")];
    let (summary, games) =
        run(&Chess::default(), &from_the_start([&players[0], &players[1]], 4)).unwrap();
    assert_eq!(summary.players[0].name, "Mock,SkillLevel=3,threads=2");
    assert_eq!(summary.players[0].results.draws, 4);
    assert_eq!((games[0].moves[0].score, games[0].moves[0].depth), (Some(Score::Centi(-12)), 7));
    // Once for the trial and once for the match.
    let settings = ["OwnBook value false", "Skill Level value 3", "Threads value 2"].repeat(2);
    assert_eq!(first.heard("setoption name "), settings);
    assert_eq!(second.heard("setoption name ")[..2], ["Threads value 1", "OwnBook value false"]);
    assert_eq!(first.heard("ucinewgame").len(), 4);
}

#[test]
fn mistakes_show_before_anything_is_written() {
    let mock = Mock::new(&["Hash type spin default 1 min 1 max 9"], SHUFFLE);
    for (player, cause) in [
        ("uci:/no/such/engine".to_owned(), "cannot start '/no/such/engine'"),
        ("uci:".to_owned(), "needs a command"),
        ("uci:true".to_owned(), "crashed"),
        (mock.player(",Hush=1"), "lists no option named 'Hush'"),
        (mock.player(",Hash=10"), "Hash takes a whole number from 1 to 9"),
        ("basic,Hush=1".to_owned(), "no option named 'Hush'"),
        ("stockfish".to_owned(), "no such player"),
    ] {
        let mut plan = plan(&["random", &player], 2);
        plan.out = Some(mock.0.path().join("out"));
        let error = run(&Chess::default(), &plan).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(!mock.0.path().join("out").exists());
    }
}

#[test]
fn an_engine_is_told_the_variant_or_refused() {
    let options = [
        "PieceFile type string default <empty>",
        "Rules type combo default Standard var Standard var Plain",
        "BlackKnight type combo default Classic var Classic var Red var Blue",
    ];
    let able = Mock::new(&options, "exit");
    let file = able.0.path().join("camel.toml");
    fs::write(&file, CAMEL).unwrap();
    let camels = Chess::new(Rules::Plain, "CCCC/CKCC", false, Some(&file)).unwrap();
    run(&camels, &plan(&[&able.player(""), "random"], 1)).unwrap();
    let piece_file = format!("PieceFile value {}", file.display());
    let told = [&piece_file, "Rules value Plain", "BlackKnight value Camel"];
    assert_eq!(able.heard("setoption name "), told.repeat(2));

    let options = ["VariantPath type string default", "UCI_Variant type combo default a var a"];
    let fairy = Mock::new(&options, "exit");
    let red = Chess::new(Rules::Standard, "RRRR/RRRR", false, None).unwrap();
    let error = run(&red, &plan(&[&fairy.player(""), "random"], 1)).unwrap_err().to_string();
    assert!(error.contains("lists no option WhitePawn"), "{error}");
    let vouched = fairy.player(",VariantPath=x.ini,UCI_Variant=allred");
    run(&red, &plan(&[&vouched, "random"], 1)).unwrap();
    assert_eq!(
        fairy.heard("setoption name ")[..2],
        ["VariantPath value x.ini", "UCI_Variant value allred"]
    );
}

#[test]
fn an_engine_serves_as_a_player_by_itself_and_recovers_from_a_crash() {
    let mock = Mock::new(&[], &format!("[ -e crashed ] || {{ touch crashed; exit; }}; {SHUFFLE}"));
    let spec = mock.player("").parse().unwrap();
    let mut engine = UciEngine::start(&spec, Timeouts::default(), None).unwrap();
    let (history, signals) = (History::new(Position::default()), Signals::default());
    let mut ask = || engine.choose(Request::new(&history, Limits::depth(5), &signals), &mut |_| {});
    assert!(matches!(ask(), Err(PlayerError::Crashed(_))));
    let choice = ask().unwrap();
    assert_eq!(history.current().move_text(choice.best), "g1f3");
    assert_eq!(choice.line().unwrap().score, Score::Centi(-12));
}

#[test]
fn the_log_has_what_each_engine_was_sent_and_said_in_each_game() {
    let (mock, out) = (Mock::new(&[], SHUFFLE), tempdir().unwrap());
    let mut plan = from_the_start([&mock.player(""), &mock.player("")], 1);
    (plan.out, plan.keeps_log) = (Some(out.path().into()), true);
    run(&Chess::default(), &plan).unwrap();
    let log = fs::read_to_string(out.path().join("engines.log")).unwrap();
    let mut lines = log.lines().map(|line| line.split_once(' ').unwrap().1);
    for expected in [
        "board 1 # game 1 starts: player 1 against player 2",
        "board 1 player 1 < uci",
        "board 1 player 1 > bestmove g1f3",
        "board 1 player 2 < position startpos moves g1f3",
        "board 1 player 2 > info depth 7 score cp -12 pv g8f6",
        "board 1 # game 1 ends: 1/2-1/2 (threefold repetition)",
    ] {
        assert!(lines.any(|line| line == expected), "{expected} in {log}");
    }
}

#[test]
fn a_tune_moves_an_outside_engines_option_towards_the_values_that_win() {
    // With too little nerve the engine forfeits.
    let on_go = r"
        case $plies in 0) move=f2f3 ;; 1) move=e7e5 ;; 2) move=g2g4 ;; 3) move=d8h4 ;; esac
        [ $nerve -ge 50 ] || move=a1a1
        echo bestmove $move";
    let mock = Mock::new(&["Steady Nerve type spin default 50 min 0 max 100"], on_go);
    let player: PlayerSpec = mock.player("").parse().unwrap();
    let tune = |wanted| Tune::new(Chess::default(), &player, wanted, from_the_start(["a"; 2], 4));
    let tuned = tune(Wanted::Named(vec!["steadynerve".into()])).unwrap();
    let state = tuned.run(&Signals::default(), &mut |_, _| {}).unwrap();
    assert_eq!((state.games(), state.forfeits()), (4, 4));
    assert!(state.parameters()[0].value > 50.03, "{state}");

    let too_wide = Wanted::Listed(vec!["Steady Nerve, int, 5, 0, 101, 1, 1".parse().unwrap()]);
    for (wanted, cause) in
        [(too_wide, "from 0 to 100, not '101'"), (Wanted::Search, "Steady Nerve")]
    {
        let error = tune(wanted).err().unwrap();
        assert!(error.is_usage() && error.to_string().contains(cause), "{error}");
    }
}
