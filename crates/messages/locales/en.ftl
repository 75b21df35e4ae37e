### English. Every other catalogue has these messages, and may add its own for them to use.

## The language

# From pawn to king.
piece_letters = PNBRQK
decimal_mark = .
alternatives = { $others } or { $last }
# Text that no catalogue has, such as an error of the system.
untranslated = { $text }

## Any game

to_play = { $side } to play.
type_a_move = Type a move, such as { $example }.
not_allowed = The rules do not allow it.
not_a_move = { $typed } is not a move.
cannot_play = Cannot play { $typed }. { $reason }
file_of_games = a file of { $game } games
game_won =
    { $ending ->
        [checkmate] { $result }: { $winner } wins by checkmate.
        [climb] { $result }: { $winner } wins by a climb to level 3.
        [stuck] { $result }: { $winner } wins, since { $loser } has no legal turn.
        [resignation] { $result }: { $winner } wins, since { $loser } resigns.
        [time] { $result }: { $winner } wins on time.
       *[other] { $result }: { $winner } wins.
    }
game_drawn =
    { $ending ->
        [stalemate] { $result }: draw by stalemate.
        [repetition] { $result }: draw by threefold repetition.
        [fifty_moves] { $result }: draw by fifty-move rule.
        [dead_position] { $result }: draw by insufficient material.
        [agreement] { $result }: draw by agreement.
        [time] { $result }: draw, since { $loser } ran out of time and { $winner } cannot mate.
       *[other] { $result }: draw.
    }

## Chess

chess_side =
    { $side ->
        [White] White
       *[Black] Black
    }
chess_side_in_sentence = { chess_side }
piece =
    { $role ->
        [Pawn] pawn
        [Knight] knight
        [Bishop] bishop
        [Rook] rook
        [Queen] queen
       *[King] king
    }
the_piece = the { piece }
# A side has one queen.
a_piece =
    { $role ->
        [Queen] { the_piece }
       *[other] a { piece }
    }
pgn_file = a PGN file
chess_status = Move { $number }: { chess_side_in_sentence } to play.
chess_status_in_check = { chess_status } Check!
chess_how_to_move = Type a move, such as { $san }, or its two squares: { $squares }.
chess_rules =
    { $rules ->
        [Simple] Rules: Simple, no en passant, no under-promotion.
        [Malakh] Rules: Malakh, no castling.
        [Plain] Rules: Plain, no castling, no double step, no en passant.
       *[other] Rules: { $rules }.
    }
diagram_title = { $essence } { piece }
diagram_owner =
    { $side ->
        [White] (White)
        [Black] (Black)
       *[both] (both sides)
    }
diagram_manner =
    { $manner ->
        [lame] if not blocked
        [hop] beyond one piece
        [grasshop] just past a piece
       *[first] from its home rank
    }
diagram_key = { "*" } moves or captures   o only moves   x only captures   (forward is up)

## Why a chess move cannot be played

no_piece_on = You have no piece on { $square }.
no_such_piece = You have no { piece }.
needs_promotion = Say what the pawn becomes.
ambiguous = It is ambiguous: more than one piece can go there.
no_castling = These rules have no castling.
castling_right_lost = You have lost the right to castle.
castling_in_check = You cannot castle out of check.
castling_hindered =
    Castling needs a rook that has not moved, empty squares between it and the king, and no
    attack on the king's path.
own_piece_on = Your own piece is on { $square }.
miswritten = No move to { $square } is written that way.
still_in_check = Your king would still be in check.
into_check = Your king would be in check.
none_reaches = No { piece } can go to { $to }.
out_of_reach = The { piece } on { $from } cannot go to { $to }.

## What is wrong with a FEN

fen_too_short = a FEN needs at least the board and the side to move
fen_rank_count = the board has { $count } ranks, not 8
fen_rank_length = rank { $rank } does not have 8 squares
fen_unknown_piece = { $symbol } is not a piece or a number of empty squares
# $expected is in English.
fen_bad_field = { $text } is not { $expected }
fen_missing_king = { chess_side }'s king is missing
fen_extra_king = { chess_side } has more than one king
fen_misplaced_pawn = a pawn cannot stand on { $square }
fen_opposite_check = { chess_side } is in check, but is not the side to move
fen_castling = dropped the castling right { $right }: its king or rook is not in place
fen_needs_chess960 = dropped the castling right { $right }: from those squares it needs Chess960
fen_no_castling = dropped the castling rights: these rules have no castling
fen_en_passant = dropped the en passant square { $square }: no pawn can be taken there

## Towers

team = Team { $team }
team_in_sentence = team { $team }
team_places = Team { $team } places { $name }.
team_moves = Team { $team } moves and builds. Step onto level 3 to win.
how_to_place =
    Type a free cell, such as { $example }. Once all four professors are placed, type three:
    from, to, and where to build.
how_to_step = Type three cells: from, to, and where to build, such as { $example }.
towers_rules =
    Each turn, move one of your two professors to a free neighbouring cell, at most one
    level up, and then raise a free cell next to it by one level. Level 4 closes a cell.
    Step onto level 3 to win; a team that cannot move loses.

## Why a Towers turn cannot be played

must_place = Place a professor first: type one cell.
must_move = Every professor is placed: type from, to, and where to build.
no_professor_on = You have no professor on { $cell }.
not_adjacent = Cell { $to } is not next to { $from }.
occupied = A professor stands on { $cell }.
domed = Cell { $cell } is closed, at level 4.
too_high = Cell { $to } is more than one level above { $from }.
must_build = Add a third cell, to build on.

## What is wrong with a Towers position

towers_fields =
    write the levels, the two teams and the team to move, as in
    '00000/00000/00000/00000/00000 c3,c2 b3,c4 1'
towers_cell = { $text } is not a cell from a1 to e5
towers_levels = the levels { $text } are not five rows of five digits with / between
towers_team = the team { $text } is not two cells, or - for unplaced, with a comma between
towers_team_to_move = the team to move is 1 or 2, not { $text }
towers_level = { $cell } has level { $level }, but levels go from 0 to 4
towers_shared_cell = two professors stand on { $cell }
towers_on_dome = { $name } stands on level 4
towers_play_after_win = { $name } stands on level 3, so the game had already ended
towers_missing = { $name } is not on the board, but building has begun
towers_other_team_places = { $name } is not on the board, but the other team is to move

## What is wrong with a bot's reply

reply_is_no_turn = The reply is not a turn in the contract's JSON.
reply_off_board = Row { $row }, col { $col } is not on the board.
reply_wrong_team = { $name } is not on the team to move.

## Why the web app refuses a request

no_such_game = the library has no game { $id }
no_such_match = there is no match { $id }
no_such_match_game = the match has no game { $number }
unreadable_match = the files of the match { $id } are damaged, or of a later version
game_has_changed = the game has changed meanwhile
game_is_over = the game is over
not_your_turn = it is the other side's turn
nothing_to_take_back = nothing can be taken back
over_at_the_start = the game is already over in that position
searches_running = { $count } searches are running already
unknown_variant = those rules or armies are not known; a piece file needs --pieces
not_a_date = { $text } is not a date such as 2024, 2024-05 or 2024-05-31

## What an import could not read

upload_too_large = the file unpacks to more than 16 MiB
file_not_unpacked = the file is damaged, or packed with something other than gzip, zstd or bzip2
file_is_binary = it is not PGN, but a binary file, or UTF-16 without a byte-order mark
file_has_no_game = there is no game or position in it
too_many_games = more than { $most } games
one_position = give one position at a time, on one line
game_too_large = it has too many moves, or its variations are too deep
game_amended = a castling right, an en passant square or the last move was not taken as written
in_game = game { $game }: { $cause }
flawed_game = game { $game }, line { $line }: { $text } { $flaw }
flaw_no_game = is no game
flaw_version = is in a version that Torre does not read
flaw_tag = is not a valid tag
flaw_variant = names a variant that Torre cannot set up
flaw_position = is not a valid position
flaw_not_a_move = is not a move
flaw_illegal_move = is not a legal move
flaw_ambiguous_move = is ambiguous
flaw_letters = starts moves whose piece letters fit two languages; write them as N, B, R, Q and K
flaw_bracket = is never closed, closes nothing or is out of place
flaw_glyph = is not an annotation from $0 to $255

## The console's commands: the words for each, of which the first is shown, and its line of help

command_play = play
help_play = Play a move; the move alone does too
command_moves = moves
help_moves = List the legal moves
command_hint = hint
help_hint = Suggest a move
command_undo = undo
help_undo = Take back your move
command_board = board
help_board = Show the board
command_flip = flip
help_flip = Turn the board round
command_pieces = pieces
help_pieces = Show how they move
command_new = new
help_new = Start a new game
command_swap = swap
help_swap = Change sides
command_go = go
help_go = Have the engine move now
command_on = on
help_on = The engine answers
command_off = off
help_off = You play both sides
command_level = level
help_level = Set the strength, from 0 to 20
command_depth = depth
help_depth = Search N half-moves ahead
command_time = time
help_time = Think this long on each move
command_fen = fen
help_fen = Show or set the position
command_perft = perft
help_perft = Count the sequences of N half-moves
command_save = save
help_save = Write the game
command_draw = draw
help_draw = Offer a draw
command_resign = resign
help_resign = Give up the game
command_history = history
help_history = List the moves played
command_review = review
help_review = Judge the moves played
command_rating = rating
help_rating = Play an opponent like a person of this rating
command_clock = clock
help_clock = Show or set the clocks; 'clock off' removes them
command_thinking = thinking
help_thinking = Show or hide the opponent's lines
command_load = load
help_load = Go on with the last game of a file, or game N
command_uci = uci
help_uci = Switch to the UCI protocol
command_xboard = xboard
help_xboard = Switch to the xboard protocol
command_help = help ?
help_help = Show this list
command_quit = quit exit
help_quit = Leave
argument_move = MOVE
argument_number = N
argument_seconds = SECONDS
argument_position = [POSITION]
argument_file = FILE
argument_game = FILE [N]
argument_clock = [MIN+SEC]
takes_clock =
    '{ $word }' takes minutes and any seconds to add for each move, such as 5+3, or 'off', not
    { $given }.
usage = Type: { $usage }
takes_whole_number = '{ $word }' takes a whole number from { $least } to { $most }, not { $given }.
takes_seconds = '{ $word }' takes a number of seconds above 0, not { $given }.

## The console

you = you
human = Human
casual_game = Casual game
line_too_long = That line is too long.
how_to_quit = Type 'quit' to leave.
you_play = You play { $side }. { $how }
you_now_play = You now play { $side }.
you_play_both = You play both sides.
also_try = Also try 'hint', 'undo', 'level 3' for an easier game, 'help' and 'quit'.
also_try_rating = Also try 'rating 1000' for an easier game, 'hint', 'undo', 'help' and 'quit'.
torre_at_level = Torre level { $level }
torre_of_kind =
    { $kind ->
        [Ensemble] Torre
        [Basic] Torre
       *[other] Torre { $kind }
    }
rating_set = Your opponent plays like a person rated { $rating }.
no_ratings = Ratings are for orthodox chess. Try 'level 3'.
thinking = Thinking...
thinking_set =
    { $shown ->
        [true] The opponent's lines are shown.
       *[false] The opponent's lines are hidden.
    }
clocks_set =
    Each side has { $time }, and { $increment } s more with each move. The clocks start after the
    next move.
clocks_show = { $first }: { $first_time }. { $second }: { $second_time }.
no_clocks = There are no clocks.
no_draws = This game has no draws.
draw_declined = { $opponent } declines the draw.
no_moves_yet = No move has been played.
reviewing = Reviewing the game: { $percent }%. Ctrl-C skips it.
review_stopped = The review was stopped.
review_failed = Cannot review the game: { $cause }.
depth_set = Depth: { $depth }.
time_set = Time per move: { $time } s.
level_set = Level: { $level }.
level_unchanged = The strength is unchanged: { $cause }.
no_levels = This opponent has no levels.
chess_only = That protocol is for chess only.
neither_move_nor_command = { $typed } is neither a move nor a command; 'help' lists the commands.
you_can_play = You can play { $choices }.
opponent_answers = { $opponent } answers.
opponent_plays = { $opponent } plays { $mv }.
hint = Hint: { $mv }
warning = Warning: { $warning }.
# $notice is in English.
stand_in = Warning: { $notice }.
invalid_position = Invalid position: { $cause }. The game goes on.
nothing_to_undo = There is no move of yours to take back.
after_the_game = The game is over. Type 'new', 'undo', 'review', 'save FILE' or 'quit'.
no_move_given =
    The engine { $kind ->
        [silent] gave no move in time
        [illegal] gave no legal move
       *[failed] gave no move
    } ({ $cause }). Type 'go' to ask again.
depth_label = depth
wins_in = wins in { $moves }
loses_in = loses in { $moves }
column_move = move
column_mean = mean
column_error = std. err.
count_stopped = The count was stopped.

## Saving

saved = Saved the game in { $name }.
saved_after = Saved the game in { $name }, after what was there.
cannot_write = Cannot write { $name }: { $cause }.
loaded =
    { $count ->
        [1] Loaded the game in { $name }.
       *[other] Loaded game { $number } of the { $count } in { $name }.
    }
opponent_not_restored = Warning: that game's opponent cannot be had, so the present one plays on.
cannot_load = Cannot load { $name }: { $cause }.
no_such_file = there is no such file
not_a_file = it is not a plain file
file_damaged = { $cause }
file_without_games = it is empty, or not { $kind }
file_of_other_game = it holds another game; start with 'torre play --game { $game }'
no_game_of_number = its games are numbered from 1 to { $count }
file_is_input = the commands are being read from it
file_of_other_kind = it exists and is not { $kind }, so it is left alone
file_busy = another run is writing it
no_such_folder = there is no such folder
permission_denied = permission denied
is_a_folder = it is a folder
disk_full = the disk is full
file_too_large = the file would be too large
bad_file_name = the name is too long or not valid

## Review

game_number = Game { $number }
best = Best
good = Good
inaccuracy = Inaccuracy
mistake = Mistake
blunder = Blunder
accuracy = Accuracy
better = Better
refutation = Line
difficulty =
    { $grade ->
        [easy] Easy to find
        [fair] Findable
       *[hard] Hard to find
    }: about { $percent }% of players rated { $rating } play it.
axis_move = Move
axis_chances = { $side }: chances (%)
opening_left = { $name }; out of book with { $mv }
review_progress = { $done }/{ $moves } moves, at game { $number }
games_reused = Games reviewed before: { $known }. New: { $new }.
positions_written = Positions written: { $count }.
no_such_puzzle = the game no longer has that puzzle
before_move = Before { $mv }
turning_point = Turning point: { $mv } took { $side } from a { $before }% chance to { $after }%.
tally_allowed = Allowed: { $motifs }.
tally_missed = Missed: { $motifs }.
motif_count =
    { $count ->
        [1] { $motif }
       *[other] { $motif } ({ $count })
    }
motif =
    { $motif ->
        [Mate] Mate
        [BackRankMate] Back-rank mate
        [HangingPiece] Hanging piece
        [Fork] Fork
        [Pin] Pin
        [Skewer] Skewer
        [DiscoveredAttack] Discovered attack
        [DoubleCheck] Double check
        [TrappedPiece] Trapped piece
        [CapturingDefender] Removing the defender
        [Deflection] Deflection
        [Promotion] Promotion
        [KingSafety] Exposed king
        [PawnStructure] Weak pawns
        [PassedPawn] Passed pawn
        [ShutIn] Shutting in
        [ForcedWin] Forced win
        [Climb] Climb
       *[Cap] Cap
    }

## A report on a player

report_title =
    { $games ->
        [1] Report on { $player }: one game
       *[other] Report on { $player }: { $games } games
    }
column_games = Games
column_errors = Mistake rate
column_results = Results
all_games = All games
earlier_games = Earlier half
later_games = Later half
phase =
    { $phase ->
        [Opening] Opening
        [Middlegame] Middlegame
       *[Endgame] Endgame
    }
short_of_time = In time trouble
with_time = With time to think
often_allowed = Most often allowed
often_missed = Most often missed
latest_example = last in game { $game }, { $mv }
thrown_title = Won positions thrown away: { $count } of { $won }
thrown_by = { $result } after { $mv }
thrown_without_slip = { $result } with no bad move, as on time
trend_title =
    { $each ->
        [1] Accuracy in each game, oldest first
       *[other] Accuracy, oldest first, { $each } games a bar
    }
axis_games = Games, oldest first; the line is the mean of the last { $window }

## What is wrong with a move, in words that follow it

after_reply = { $fault } after { $reply }
gives_winning_position = gives the opponent a winning position
hands_advantage = hands the opponent the advantage
lets_advantage_slip = lets the advantage slip
gives_up_some_advantage = gives up part of the advantage
worsens = makes a difficult position worse
eases_game = gives the opponent an easier game
allows_mate = allows mate in { $moves }
misses_mate = misses mate in { $moves }
on_back_rank = { $mate } on the back rank
allows_draw = allows { $draw }
misses_draw = misses { $draw }
draw_by =
    { $ending ->
        [Stalemate] a draw by stalemate
        [Repetition] a draw by repetition
        [FiftyMoves] a draw by the fifty-move rule
       *[DeadPosition] a draw by insufficient material
    }
hangs_piece = hangs { piece_on }
ignores_threat = leaves { piece_on } hanging
undefends = leaves { piece_on } without a defender
loses = loses { $material } after { $reply }
lets_promote = lets a pawn promote on { $square }
misses_promotion = misses the chance to promote on { $square }
fails_to_recapture = fails to recapture on { $square }
faults = { $first }, and { $second }
delays_recapture = puts off the recapture on { $square }
wrong_capture = takes on { $square } with { $used } instead of { $better }
loses_castling = loses the right to castle
misses_castling = delays castling
weakens_shelter = weakens the king's shelter by moving the pawn from { $square }
loses_shelter = costs the king its sheltering pawn on { $square }
allows_siege = lets { $count } pieces close in on the king
allows_checks = exposes the king to checks
gives_passer = gives the opponent a passed pawn on the { $file }-file
lets_run = lets a passed pawn reach { $square }
shuts_in = leaves { $target } with no safe move
doubles_pawns = accepts doubled pawns on the { $file }-file
isolates_pawn = accepts an isolated pawn on the { $file }-file
trades_queens = lets the queens come off
lets_rook_in = lets a rook in on { $square }
gives_outpost = gives a knight the outpost on { $square }
lets_king_in = lets the enemy king walk in to { $square }

## What the moves that are allowed or missed do

allows = allows { $moves }, { $deed }
misses = misses { $moves }, { $deed }
deeds = { $first }, { $second }
forking = forking { $first } and { $second }
skewering = skewering { $front } and { $back }
discovering = with a discovered attack on { $target }
discovering_check = with a discovered check
double_checking = with a double check
trapping = trapping { $target }
pinning = pinning { $pinned } to { $shielded }
attacking_pinned = attacking { $pinned }, which is pinned to { $shielded }
using_pin = thanks to the pin of { piece_on } to { $shielded }
removing_guard = removing the defender of { $ward }
deflecting = forcing { $guard } away from { $ward }
taking = taking { $target }
taking_loose = taking { $target }, which is undefended
trading = trading off { $target }
winning = winning { $material }
regaining = winning back { $material }
chasing = driving away { $target }
besieging = bringing { $count } pieces to bear on the king
making_passer = creating a passed pawn on the { $file }-file
running = getting a passed pawn to { $square }
marching = bringing the king up to { $square }
trading_queens = leading to a trade of queens
piece_on = { the_piece } on { $square }
some_pieces =
    { $count ->
        [1] { a_piece }
        [2] two { piece }s
        [3] three { piece }s
       *[other] { $count } { piece }s
    }
both = { $first } and { $second }
one_for_other = { $won } for { $lost }
the_exchange = the exchange
material = material

## What is wrong with a Towers turn

misses_win =
    { $turns ->
        [1] misses a win in one turn
       *[other] misses a forced win in { $turns } turns
    }
allows_win =
    { $turns ->
        [1] lets the opponent win at once
       *[other] lets the opponent force a win in { $turns } turns
    }
and_loses = { $fault }, and loses by force in { $turns } turns
climb_to =
    { $level ->
        [3] climb to level 3 on { $cell } and win
       *[other] climb to level { $level } on { $cell }
    }
climb_there =
    { $level ->
        [3] climb there and win
       *[other] climb there, to level { $level }
    }
allows_climb = lets the opponent { climb_to }
builds_step = builds on { $cell }, which lets the opponent { climb_there }
fails_to_cap = fails to cap { $cell }, which lets the opponent { climb_there }
misses_climb = misses the chance to { climb_to }
by_climbing = { $win }, with a climb to { $cell }
by_walling = { $win }, by walling in both professors
allows_cap = lets the opponent raise { $cell } out of reach
leaves_step = leaves the opponent a step up on { $cell }, which could have been raised out of reach
wrong_build = makes the right move, but builds on { $built } instead of { $better }
gives_centre = lets the opponent take the centre
goes_to_edge = goes to the edge, on { $cell }, instead of { $better }
walls_in = walls in its own professor on { $cell }
allows_wall = lets the opponent wall in the professor on { $cell }
misses_wall = misses the chance to wall in the professor on { $cell }
steps_down = gives up height, from level { $from } to level { $to }
cramps =
    { $count ->
        [1] leaves the professor on { $cell } only one cell to move to
       *[other] leaves the professor on { $cell } only { $count } cells to move to
    }
no_network = this is not a network that torre train learn made for a piece file
wrong_piece_file = the piece file has a fault on line { $line }
