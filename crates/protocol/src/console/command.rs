//! The console's commands in both vocabularies, read from text.

use std::time::Duration;

use torre_game::text::quoted;

use super::Language;
use super::language::tr;
use crate::thinker::DEEPEST_PERFT;
use crate::words::{first_word, number, seconds};
use crate::{Dialect, Protocol};

const GREATEST_DEPTH: u32 = 99;
const GREATEST_LEVEL: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Board,
    Flip,
    Play(String),
    Moves,
    Go,
    Hint,
    New,
    Answers(bool),
    Swap,
    Undo,
    ShowPosition,
    SetPosition(String),
    Level(u32),
    Depth(u32),
    Time(Duration),
    Pieces,
    Perft(u32),
    Save(String),
    Switch(Protocol),
    Help,
    Quit,
}

/// One row of the vocabulary. Pairs are English, then Portuguese.
struct Entry {
    words: [&'static str; 2],
    /// What follows the word, as the help shows it.
    argument: [&'static str; 2],
    help: [&'static str; 2],
    read: Reader,
}

enum Reader {
    Bare(Command),
    Text(fn(String) -> Command),
    OptionalText(Command, fn(String) -> Command),
    Whole(u32, u32, fn(u32) -> Command),
    Seconds,
}

const fn bare(words: [&'static str; 2], help: [&'static str; 2], command: Command) -> Entry {
    Entry { words, argument: ["", ""], help, read: Reader::Bare(command) }
}

static VOCABULARY: &[Entry] = &[
    Entry {
        words: ["play", "jogar"],
        argument: ["MOVE", "LANCE"],
        help: ["Play a move; the move alone does too", "Joga um lance; basta digitar o lance"],
        read: Reader::Text(Command::Play),
    },
    bare(["moves", "lances"], ["List the legal moves", "Lista os lances legais"], Command::Moves),
    bare(["hint", "dica"], ["Suggest a move", "Sugere um lance"], Command::Hint),
    bare(["undo", "desfaz"], ["Take back your move", "Desfaz o seu lance"], Command::Undo),
    bare(["board", "d"], ["Show the board", "Mostra o tabuleiro"], Command::Board),
    bare(["flip", "i"], ["Turn the board round", "Inverte o tabuleiro"], Command::Flip),
    bare(["pieces", "peças"], ["Show how they move", "Mostra como se movem"], Command::Pieces),
    bare(["new", "nova"], ["Start a new game", "Começa uma nova partida"], Command::New),
    bare(["swap", "troca"], ["Change sides", "Troca de lado"], Command::Swap),
    bare(["go", "calc"], ["Have the engine move now", "Faz o motor jogar agora"], Command::Go),
    bare(["on"; 2], ["The engine answers", "O motor responde"], Command::Answers(true)),
    bare(
        ["off"; 2],
        ["You play both sides", "Você joga pelos dois lados"],
        Command::Answers(false),
    ),
    Entry {
        words: ["level", "nível"],
        argument: ["N"; 2],
        help: ["Set the strength, from 0 to 20", "Define a força, de 0 a 20"],
        read: Reader::Whole(0, GREATEST_LEVEL, Command::Level),
    },
    Entry {
        words: ["depth", "prof"],
        argument: ["N"; 2],
        help: ["Search N half-moves ahead", "Calcula N meios-lances à frente"],
        read: Reader::Whole(1, GREATEST_DEPTH, Command::Depth),
    },
    Entry {
        words: ["time", "tempo"],
        argument: ["SECONDS", "SEGUNDOS"],
        help: ["Think this long on each move", "Pensa esse tempo em cada lance"],
        read: Reader::Seconds,
    },
    Entry {
        words: ["fen"; 2],
        argument: ["[POSITION]", "[POSIÇÃO]"],
        help: ["Show or set the position", "Mostra ou define a posição"],
        read: Reader::OptionalText(Command::ShowPosition, Command::SetPosition),
    },
    Entry {
        words: ["perft"; 2],
        argument: ["N"; 2],
        help: ["Count the sequences of N half-moves", "Conta as sequências de N meios-lances"],
        read: Reader::Whole(0, DEEPEST_PERFT, Command::Perft),
    },
    Entry {
        words: ["save", "salvar"],
        argument: ["FILE", "ARQUIVO"],
        help: ["Write the game", "Grava a partida"],
        read: Reader::Text(Command::Save),
    },
    bare(
        ["uci"; 2],
        ["Switch to the UCI protocol", "Passa para o protocolo UCI"],
        Command::Switch(Protocol::Uci(Dialect::Standard)),
    ),
    bare(
        ["xboard"; 2],
        ["Switch to the xboard protocol", "Passa para o protocolo xboard"],
        Command::Switch(Protocol::Xboard),
    ),
    bare(["help", "ajuda"], ["Show this list", "Mostra esta lista"], Command::Help),
    bare(["quit", "sair"], ["Leave", "Encerra o programa"], Command::Quit),
];

/// What people type for a command without having read its name.
const SYNONYMS: &[(&str, &str)] = &[("?", "help"), ("exit", "quit"), ("desfazer", "undo")];

impl Command {
    /// The command in `line`, or how to write it. A line that starts with no command is a move.
    pub(super) fn parse(line: &str, language: Language) -> Result<Self, String> {
        let (word, argument) = first_word(line);
        let word = unaccented(word);
        let word = SYNONYMS.iter().find(|(it, _)| *it == word).map_or(&*word, |(_, name)| name);
        let has_word = |entry: &&Entry| entry.words.iter().any(|it| unaccented(it) == word);
        match VOCABULARY.iter().find(has_word) {
            Some(entry) => entry.read(argument, language),
            None => Ok(Self::Play(line.trim().into())),
        }
    }
}

/// Keyboards without accents can type every command.
fn unaccented(word: &str) -> String {
    word.to_lowercase().replace('ç', "c").replace('í', "i")
}

fn of(pair: [&str; 2], language: Language) -> &str {
    language.pick(pair[0], pair[1])
}

impl Entry {
    fn usage(&self, language: Language) -> String {
        format!("{} {}", of(self.words, language), of(self.argument, language)).trim().into()
    }

    fn read(&self, argument: &str, language: Language) -> Result<Command, String> {
        let (word, usage, given) =
            (of(self.words, language), self.usage(language), quoted(argument));
        match (&self.read, argument) {
            (Reader::Bare(command) | Reader::OptionalText(command, _), "") => Ok(command.clone()),
            (Reader::Bare(_), _) | (_, "") => {
                Err(tr!(language, "Type: {usage}", "Digite: {usage}"))
            }
            (Reader::Text(make) | Reader::OptionalText(_, make), _) => Ok(make(argument.into())),
            (Reader::Whole(least, most, make), _) => {
                let value = argument.parse().ok().filter(|value| (*least..=*most).contains(value));
                value.map(make).ok_or_else(|| {
                    tr!(
                        language,
                        "'{word}' takes a whole number from {least} to {most}, not {given}.",
                        "'{word}' aceita um número inteiro de {least} a {most}, e não {given}.",
                    )
                })
            }
            (Reader::Seconds, _) => {
                let time = number(argument.replace(',', ".").trim_end_matches(['s', ' ']));
                time.map(seconds).filter(|time| !time.is_zero()).map(Command::Time).ok_or_else(
                    || {
                        tr!(
                            language,
                            "'{word}' takes a number of seconds above 0, not {given}.",
                            "'{word}' aceita um número de segundos maior que 0, e não {given}.",
                        )
                    },
                )
            }
        }
    }
}

/// The names of the commands.
pub(super) fn names(language: Language) -> impl Iterator<Item = &'static str> {
    VOCABULARY.iter().map(move |entry| of(entry.words, language))
}

/// One line for each command.
pub(super) fn help(language: Language) -> impl Iterator<Item = String> {
    let line = move |it: &Entry| format!("  {:<16}{}", it.usage(language), of(it.help, language));
    VOCABULARY.iter().map(line)
}
