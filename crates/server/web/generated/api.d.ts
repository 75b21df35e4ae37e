export interface paths {
    "/api/analysis": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Streams the best lines of a position. Every event is a `Thought`. */
        post: operations["analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/catalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the players, the rules and the essences. */
        get: operations["catalog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Writes a study as PGN or, in Towers, its main line as a record. */
        post: operations["export"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the library, the latest change first. */
        get: operations["list_games"];
        put?: never;
        /** Starts a game against the engine, in the library. */
        post: operations["start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives one game. If the person's clock has run out, that ends it. */
        get: operations["show_game"];
        /** Replaces a study. A game against the engine changes only by its actions. */
        put: operations["replace"];
        post?: never;
        /** Takes a game out of the library. */
        delete: operations["delete"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games/{id}/actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Moves, takes back or resigns. The answer comes once that is stored. */
        post: operations["act"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/games/{id}/reply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lets the engine move. The stream has each `Thought`, and then the game once the move is stored. */
        post: operations["reply"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reads PGN, Towers records, a FEN or a Towers position, in any usual encoding. It may be packed
         *     with gzip, zstd or bzip2, and may unpack to 16 MiB.
         */
        post: operations["import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/line": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Plays moves, and lists those that can follow. */
        post: operations["line"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the matches. */
        get: operations["list_matches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/matches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives a match's standings and its Elo over the games. */
        get: operations["show_match"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/matches/{id}/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists a match's finished games, by number. */
        get: operations["games"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/matches/{id}/games/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives one game of a match, move by move. */
        get: operations["replay"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reviews a main line of up to 1,000 moves. The stream has `Progress` and then a `Review`. */
        post: operations["review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/studies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Puts a study in the library. */
        post: operations["keep"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Says that the app is up. */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description What the person does, to the game at `revision`. */
        Action: {
            /** @enum {string} */
            action: "move";
            lang?: components["schemas"]["Lang"];
            /** Format: int64 */
            revision: number;
            text: string;
        } | {
            /** @enum {string} */
            action: "takeback";
            /** Format: int64 */
            revision: number;
        } | {
            /** @enum {string} */
            action: "resign";
            /** Format: int64 */
            revision: number;
        };
        /** @description A position to search. */
        AnalysisRequest: {
            /** @default 1 */
            lines?: number;
            /** @default [] */
            moves?: string[];
            /**
             * Format: int64
             * @default 1000
             */
            movetime_ms?: number;
            /**
             * @default {
             *       "armies": null,
             *       "chess960": false,
             *       "game": "chess",
             *       "pieces": null,
             *       "position": null,
             *       "rules": null
             *     }
             */
            setup?: components["schemas"]["Setup"];
        };
        /** @description A move and the play expected after it. Its figures are for the side to move. */
        Candidate: {
            /**
             * Format: double
             * @description The share of the point to expect, from 0 to 1.
             */
            chances: number;
            moves: components["schemas"]["Move"][];
            score: components["schemas"]["Score"];
            /**
             * Format: double
             * @description For a mean of playouts, its standard error in hundredths.
             */
            standard_error: number | null;
        };
        /** @description What there is to choose from. */
        Catalog: {
            /** @description The players of chess, strongest first. */
            chess: string[];
            essences: components["schemas"]["Diagram"][];
            /** @description The text of the server's piece file, for a `Setup` that uses its essences. */
            pieces: string | null;
            rules: string[];
            /** @description The players of Towers, strongest first. */
            towers: string[];
            version: string;
        };
        /** @description A study, changed from its `revision`. */
        Change: {
            /** Format: int64 */
            revision: number;
            study: components["schemas"]["Study"];
        };
        /**
         * @description The kind of a refusal, by which a page can word it in its own language.
         * @enum {string}
         */
        Code: "bad_request" | "foreign" | "not_found" | "conflict" | "too_large" | "illegal_move" | "unreadable" | "storage" | "internal" | "busy";
        /** @description How one piece of one essence moves. */
        Diagram: {
            essence: string;
            letter: string;
            role: string;
            targets: components["schemas"]["Target"][];
        };
        /** @description A line in the list of games. */
        Entry: {
            /**
             * Format: double
             * @description When it last changed, in seconds since 1970.
             */
            changed: number;
            heading: components["schemas"]["Heading"];
            /** Format: int64 */
            id: number;
        };
        /** @description What a player did wrong, and the last exchange with it. */
        Forfeit: {
            reason: string;
            reply?: string | null;
            request?: string | null;
            side?: components["schemas"]["Side"] | null;
        };
        /** @description A position, and the move that led to it. */
        Frame: {
            check: boolean;
            last: components["schemas"]["Move"] | null;
            /**
             * Format: int32
             * @description The number of the move to be played.
             */
            number: number;
            /** @description A FEN or a Towers position. */
            position: string;
            turn: components["schemas"]["Side"];
        };
        /** @description Up to 50 games. */
        GameList: {
            games: components["schemas"]["Entry"][];
            /** Format: int32 */
            total: number;
        };
        /**
         * @description A game. Essence chess is chess with other armies.
         * @enum {string}
         */
        GameName: "chess" | "towers";
        /** @description A game of the library. */
        GameView: {
            /** @description The positions of the study, by number. */
            frames: components["schemas"]["Frame"][];
            /** Format: int64 */
            id: number;
            play: components["schemas"]["PlayView"] | null;
            /**
             * Format: int64
             * @description What a change must quote, so that two tabs cannot undo each other's work.
             */
            revision: number;
            study: components["schemas"]["Study"];
        };
        /** @description What a list says of a game. */
        Heading: {
            armies: string | null;
            event: string | null;
            game: components["schemas"]["GameName"];
            players: [
                string | null,
                string | null
            ];
            plies: number;
            result: string | null;
            side: components["schemas"]["Side"] | null;
        };
        /** @description What a text held. */
        Imported: {
            /** @description Its games, now in the library. One that was there already keeps its id. */
            games: number[];
            position: components["schemas"]["Setup"] | null;
            /** @description Why the first of those could not, and what was left out of those that could. */
            problems: string[];
            /** @description How many games could not be read. */
            skipped: number;
        };
        /** @description The verdict on one move. Its figures are the mover's. */
        Judged: {
            best: components["schemas"]["Move"][];
            /**
             * Format: double
             * @description The share of the point to expect after the move, from 0 to 1.
             */
            chances: number;
            judgement: components["schemas"]["Judgement"] | null;
            reason: components["schemas"]["Reason"] | null;
            score: components["schemas"]["Score"];
        };
        /**
         * @description How good a move was.
         * @enum {string}
         */
        Judgement: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
        /**
         * @description The language of typed moves and of written reviews.
         * @enum {string}
         */
        Lang: "en" | "pt";
        /** @description A game so far, and moves to try after it. */
        LineRequest: {
            /** @default en */
            lang?: components["schemas"]["Lang"];
            /** @default [] */
            moves?: string[];
            /**
             * @description Further moves, which may be written as people type them.
             * @default []
             */
            next?: string[];
            /**
             * @default {
             *       "armies": null,
             *       "chess960": false,
             *       "game": "chess",
             *       "pieces": null,
             *       "position": null,
             *       "rules": null
             *     }
             */
            setup?: components["schemas"]["Setup"];
        };
        /** @description Where a line leads. */
        LineView: {
            /** @description The position after `moves`, and the one after each of `next`. */
            frames: components["schemas"]["Frame"][];
            /** @description The moves in the last of them. */
            legal: components["schemas"]["Move"][];
            /** @description The setup, spelled out. */
            setup: components["schemas"]["Setup"];
            verdict: components["schemas"]["Verdict"] | null;
        };
        /** @description The main fields of a match folder's `match.json`. */
        Manifest: {
            /** @description The seed, the openings, the rules and so on. */
            conditions: {
                [key: string]: string;
            };
            date: string;
            game: components["schemas"]["GameName"];
        };
        /** @description A line in the list of a match's games. */
        MatchGame: {
            forfeit: boolean;
            /** Format: int64 */
            number: number;
            players: [
                string,
                string
            ];
            plies: number;
            verdict: components["schemas"]["Verdict"];
        };
        /** @description Up to 50 games of a match. */
        MatchGames: {
            games: components["schemas"]["MatchGame"][];
            total: number;
        };
        /** @description The matches that were found. */
        MatchList: {
            /** @description Where they were looked for; null if no directory was named. */
            directory: string | null;
            matches: components["schemas"]["MatchView"][];
            /** @description Why some folders cannot be read. */
            problems: string[];
        };
        /** @description What a player said of its own move. */
        MatchMove: {
            /** Format: int32 */
            depth: number;
            /** Format: double */
            ms: number;
            score: components["schemas"]["Score"] | null;
        };
        /** @description The main fields of a line of `games.jsonl`. */
        MatchRecord: {
            forfeit?: components["schemas"]["Forfeit"] | null;
            moves: components["schemas"]["MatchMove"][];
            names: [
                string,
                string
            ];
            /** @description The moves that the arena made. */
            opening: string[];
        };
        /** @description A match, running or not. */
        MatchView: {
            /** @description For each player, points of games played, Elo and its 95% margin. Empty in a list. */
            curves: [
                number,
                number,
                number
            ][][];
            id: string;
            /** @description The folder's `match.json`. */
            manifest: components["schemas"]["Manifest"];
            running: boolean;
            /** @description What `torre match --json` prints. */
            summary: components["schemas"]["Summary"];
            /**
             * Format: int64
             * @description The games planned.
             */
            total: number;
        };
        /** @description A move, as text and as squares. */
        Move: {
            /** @description What a pawn becomes, such as `queen`. */
            promotion?: string;
            /** @description The square of the rook that castles. */
            rook?: string;
            /** @description As people do, with English letters. */
            san: string;
            /** @description From and to. In Towers, a third is the build, and a placement has only one. */
            squares: string[];
            /** @description As programs write it; `0000` for a null move. */
            text: string;
        };
        /** @description The terms of a new game. */
        NewGame: {
            /** @default null */
            clock?: components["schemas"]["TimeControl"] | null;
            /**
             * @default {
             *       "level": null,
             *       "player": "Ensemble",
             *       "playouts": null
             *     }
             */
            opponent?: components["schemas"]["Opponent"];
            /**
             * @default {
             *       "armies": null,
             *       "chess960": false,
             *       "game": "chess",
             *       "pieces": null,
             *       "position": null,
             *       "rules": null
             *     }
             */
            setup?: components["schemas"]["Setup"];
            /** @default null */
            side?: components["schemas"]["Side"] | null;
        };
        /** @description One move of a study. */
        Node: {
            /** @description What is said after it. */
            comments?: string[];
            /** @description What is said before it, when it starts a variation. */
            intro?: string[];
            /** @description Its numeric annotation glyphs. */
            nags?: number[];
            /** @description The number of the earlier position that it is played in. */
            parent: number;
            /** @description The move. */
            text: string;
        };
        /** @description How a player kept to its limit on the nodes of a move. */
        NodeUse: {
            kept: boolean;
            /** Format: int64 */
            limit: number;
            /** Format: int64 */
            mean: number;
            /** Format: int64 */
            overruns: number;
        };
        /** @description A built-in player. */
        Opponent: {
            /**
             * Format: int32
             * @description For `Ensemble` and `Basic`, from 0 to 20. Full strength by default.
             * @default null
             */
            level?: number | null;
            /**
             * @description A name from the catalog.
             * @default Ensemble
             */
            player: string;
            /**
             * Format: int32
             * @description For `MonteCarlo`, the games after each move.
             * @default null
             */
            playouts?: number | null;
        };
        /** @description The state of a game against the engine. */
        PlayView: {
            can_take_back: boolean;
            clock: components["schemas"]["TimeControl"] | null;
            /** @description The person's moves; none on the engine's turn. */
            legal: components["schemas"]["Move"][];
            opponent: components["schemas"]["Opponent"];
            /** @description Each side's time now. */
            remaining_ms: [
                number,
                number
            ] | null;
            /** @description Whether the clock of the side to move runs. None does for the first two moves. */
            running: boolean;
            /** @description The person's side. */
            side: components["schemas"]["Side"];
            verdict: components["schemas"]["Verdict"] | null;
        };
        /** @description How far a review has come, in moves. */
        Progress: {
            done: number;
            total: number;
        };
        /** @description The game that the engine is asked to move in. */
        Prompt: {
            /** Format: int64 */
            revision: number;
        };
        /** @description Words in each language. */
        Reason: {
            en: string;
            pt: string;
        };
        /** @description Why a request was not done. */
        Refusal: {
            code: components["schemas"]["Code"];
            /** @description The cause, in English. */
            error: string;
        };
        /** @description One game of a match. */
        Replay: {
            frames: components["schemas"]["Frame"][];
            /** @description Its line of `games.jsonl`: each move's score, depth and time, and any forfeit. */
            record: components["schemas"]["MatchRecord"];
            study: components["schemas"]["Study"];
            verdict: components["schemas"]["Verdict"];
        };
        /** @description A game's main line, judged. */
        Review: {
            /** @description Each side's accuracy, from 0 to 100; null if it made no move. */
            accuracy: [
                number | null,
                number | null
            ];
            /** @description The game as a file. PGN has the review written into it. */
            annotated: string;
            moves: components["schemas"]["Judged"][];
        };
        /** @description A game to review. */
        ReviewRequest: {
            /** @description The language of `annotated`. */
            lang?: components["schemas"]["Lang"];
            study: components["schemas"]["Study"];
        };
        /** @description Hundredths of a pawn or of the game's own unit, or a forced end in so many own moves. */
        Score: {
            /** Format: int32 */
            cp: number;
        } | {
            /** Format: int32 */
            mate: number;
        };
        /** @description What is played, and from where. */
        Setup: {
            /**
             * @description The essences, such as `CCCC/RRBB`. All Classic by default.
             * @default null
             */
            armies?: string | null;
            /**
             * @description Castle as in Chess960. With no position, the start is drawn at random.
             * @default false
             */
            chess960?: boolean;
            /** @default chess */
            game: components["schemas"]["GameName"];
            /**
             * @description The text of the piece file that the armies need.
             * @default null
             */
            pieces?: string | null;
            /**
             * @description A FEN or a Towers position. The usual start by default.
             * @default null
             */
            position?: string | null;
            /**
             * @description `Standard` (the default), `Simple`, `Malakh` or `Plain`.
             * @default null
             */
            rules?: string | null;
        };
        /**
         * @description White or team 1, and Black or team 2.
         * @enum {string}
         */
        Side: "first" | "second";
        /** @description The state of a sequential test. */
        Sprt: {
            /** @description `H0` or `H1`. */
            accepted: string | null;
            bounds: [
                number,
                number
            ];
            /** Format: double */
            llr: number;
        };
        /** @description One player's results. */
        Standing: {
            /** Format: int64 */
            draws: number;
            /** Format: double */
            elo: number;
            /**
             * Format: double
             * @description Half the width of the 95% interval.
             */
            elo_margin: number;
            /** Format: int64 */
            forfeits: number;
            /** Format: int64 */
            losses: number;
            name: string;
            nodes: components["schemas"]["NodeUse"] | null;
            /**
             * Format: double
             * @description Its share of the points, from 0 to 1.
             */
            score: number;
            /** Format: double */
            slowest_ms: number;
            /** Format: int64 */
            wins: number;
        };
        /** @description A game with its variations. Position 0 is the start, and position n follows the nth node. */
        Study: {
            /**
             * @description What is said before the first move.
             * @default []
             */
            comments: string[];
            /**
             * @description The moves. Of those with one parent, the first is the main one.
             * @default []
             */
            nodes: components["schemas"]["Node"][];
            /**
             * @default {
             *       "armies": null,
             *       "chess960": false,
             *       "game": "chess",
             *       "pieces": null,
             *       "position": null,
             *       "rules": null
             *     }
             */
            setup: components["schemas"]["Setup"];
            /**
             * @description Names and values, as in PGN. `Team1` and `Team2` name the players of Towers.
             * @default []
             */
            tags: [
                string,
                string
            ][];
        };
        /** @description The main fields of what `torre match --json` prints. */
        Summary: {
            /** @description How many games ended in each way. */
            endings: {
                [key: string]: number;
            };
            finished: boolean;
            /** Format: int64 */
            games: number;
            players: components["schemas"]["Standing"][];
            /**
             * Format: int64
             * @description How many games repeat an earlier one.
             */
            repeated: number;
            sprt: components["schemas"]["Sprt"] | null;
        };
        /** @description A square that White's piece reaches, in files to its right and ranks ahead of it. */
        Target: {
            captures: boolean;
            moves: boolean;
            /** @description Whether it is on a line that other pieces can block. */
            slides: boolean;
            /** Format: int32 */
            x: number;
            /** Format: int32 */
            y: number;
        };
        /** @description What a search has found so far. */
        Thought: {
            /** Format: int32 */
            depth: number;
            /** @description Best first; none if there is no legal move. */
            lines: components["schemas"]["Candidate"][];
            /** Format: int64 */
            ms: number;
            /** Format: int64 */
            nodes: number;
        };
        /** @description Each side's time for the game, and what every move adds to it. */
        TimeControl: {
            /** Format: int64 */
            increment_ms?: number;
            /** Format: int64 */
            initial_ms: number;
        };
        /** @description How a game ended. */
        Verdict: {
            /** @description `resignation`, or a `termination` of a match's records, such as `checkmate` or `time`. */
            reason: string;
            winner: components["schemas"]["Side"] | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    analysis: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AnalysisRequest"];
            };
        };
        responses: {
            /** @description A stream */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Thought"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    catalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The choices */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    export: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Study"];
            };
        };
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_games: {
        parameters: {
            query?: {
                /** @description Text to find in the tags, in any case. */
                search?: string;
                /** @description The games to pass over. */
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of the list */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameList"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    start: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewGame"];
            };
        };
        responses: {
            /** @description Stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    show_game: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    replace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Change"];
            };
        };
        responses: {
            /** @description Stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    act: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Action"];
            };
        };
        responses: {
            /** @description Stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    reply: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Prompt"];
            };
        };
        responses: {
            /** @description A stream */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["GameView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "text/plain": string;
            };
        };
        responses: {
            /** @description What was read */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Imported"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    line: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LineRequest"];
            };
        };
        responses: {
            /** @description The positions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LineView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    list_matches: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The matches */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchList"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    show_match: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The match */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    games: {
        parameters: {
            query?: {
                /** @description Only the losses of the player at this place in the list, from 0. */
                loser?: number;
                /** @description Only forfeits. */
                forfeits?: boolean;
                /** @description The games to pass over. */
                offset?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of the list */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchGames"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    replay: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    review: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewRequest"];
            };
        };
        responses: {
            /** @description A stream */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Review"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    keep: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Study"];
            };
        };
        responses: {
            /** @description Stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameView"];
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Up */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description Refused */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Refusal"];
                };
            };
        };
    };
}
