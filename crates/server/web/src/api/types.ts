// The pages' names for the JSON of the API. `npm run types` derives it from /openapi.json.

import type { components, operations } from "../../generated/api";

type Schemas = components["schemas"];

export type Candidate = Schemas["Candidate"];
export type Catalog = Schemas["Catalog"];
export type Code = Schemas["Code"];
export type Continuation = Schemas["Continuation"];
export type Diagram = Schemas["Diagram"];
export type Entry = Schemas["Entry"];
export type Frame = Schemas["Frame"];
export type Game = Schemas["GameView"];
export type GameName = Schemas["GameName"];
export type Imported = Schemas["Imported"];
export type Judged = Schemas["Judged"];
export type Judgement = Schemas["Judgement"];
export type Lang = Schemas["Lang"];
export type Match = Schemas["MatchView"];
export type Move = Schemas["Move"];
export type Opponent = Schemas["Opponent"];
export type Play = Schemas["PlayView"];
export type Progress = Schemas["Progress"];
export type Rating = Schemas["Rating"];
export type Refused = Schemas["Refusal"];
export type Replay = Schemas["Replay"];
export type Results = Schemas["Results"];
export type Review = Schemas["Review"];
export type Score = Schemas["Score"];
export type Setup = Schemas["Setup"];
export type Side = Schemas["Side"];
export type Sprt = Schemas["Sprt"];
export type Standing = Schemas["Standing"];
export type Study = Schemas["Study"];
export type Thought = Schemas["Thought"];
export type Verdict = Schemas["Verdict"];

export type BatchProgress = Schemas["BatchProgress"];
export type Group = Schemas["Group"];
export type Habit = Schemas["Habit"];
export type HabitsReport = Schemas["HabitsReport"];
export type Place = Schemas["Place"];
export type Session = Schemas["Session"];
export type Task = Schemas["Task"];
export type Tried = Schemas["Tried"];

export type LibraryQuery = NonNullable<operations["list_games"]["parameters"]["query"]>;

export type Pair<T> = [T, T];

/** A study with its positions. Position 0 is the start, and position n follows the nth node. */
export type Tree = Pick<Game, "study" | "frames">;
