### Português do Brasil.

## The language

piece_letters = PCBTDR
decimal_mark = ,
alternatives = { $others } ou { $last }
untranslated = { $text }

## Any game

to_play = Vez de { $side }.
type_a_move = Digite um lance, como { $example }.
not_allowed = As regras não permitem.
not_a_move = { $typed } não é um lance.
cannot_play = Não é possível jogar { $typed }. { $reason }
file_of_games = um arquivo de partidas de { $game }
game_won =
    { $ending ->
        [checkmate] { $result }: { $winner } vencem por xeque-mate.
        [climb] { $result }: { $winner } vence ao subir ao nível 3.
        [stuck] { $result }: { $winner } vence, pois { $loser } não tem jogada.
        [resignation] { $result }: vitória para { $winner }, por abandono.
        [time] { $result }: vitória para { $winner }, por tempo.
       *[other] { $result }: vitória para { $winner }.
    }
game_drawn =
    { $ending ->
        [stalemate] { $result }: empate por afogamento.
        [repetition] { $result }: empate por tripla repetição.
        [fifty_moves] { $result }: empate por cinquenta lances sem captura nem lance de peão.
        [dead_position] { $result }: empate por insuficiência de material.
        [agreement] { $result }: empate de comum acordo.
        [time] { $result }: empate, pois o tempo acabou e { $winner } não têm como dar mate.
       *[other] { $result }: empate.
    }

## Chess

chess_side =
    { $side ->
        [White] Brancas
       *[Black] Pretas
    }
chess_side_in_sentence =
    { $side ->
        [White] as brancas
       *[Black] as pretas
    }
piece =
    { $role ->
        [Pawn] peão
        [Knight] cavalo
        [Bishop] bispo
        [Rook] torre
        [Queen] dama
       *[King] rei
    }
the_piece =
    { $role ->
        [Rook] a { piece }
        [Queen] a { piece }
       *[other] o { piece }
    }
a_piece =
    { $role ->
        [Queen] { the_piece }
        [Rook] uma { piece }
       *[other] um { piece }
    }
pgn_file = um arquivo PGN
chess_status = Lance { $number }: jogam { chess_side_in_sentence }.
chess_status_in_check = { chess_status } Xeque!
chess_how_to_move = Digite um lance, como { $san }, ou as duas casas: { $squares }.
chess_rules =
    { $rules ->
        [Standard] Regras: oficiais.
        [Simple] Regras: simples, sem en passant, sem subpromoção.
        [Malakh] Regras: Malakh, sem roque.
        [Plain] Regras: básicas, sem roque, sem passo duplo, sem en passant.
       *[other] Regras: { $rules }.
    }
essence_of_masculine =
    { $essence ->
        [Classic] clássico
        [Red] vermelho
        [Blue] azul
       *[other] { $essence }
    }
essence_of_feminine =
    { $essence ->
        [Classic] clássica
        [Red] vermelha
        [Blue] azul
       *[other] { $essence }
    }
diagram_title =
    { $role ->
        [Rook] { piece } { essence_of_feminine }
        [Queen] { piece } { essence_of_feminine }
       *[other] { piece } { essence_of_masculine }
    }
diagram_owner =
    { $side ->
        [White] (brancas)
        [Black] (pretas)
       *[both] (ambos)
    }
diagram_manner =
    { $manner ->
        [lame] sem bloqueio
        [hop] após pular uma peça
        [grasshop] logo após uma peça
       *[first] da fileira inicial
    }
diagram_key = { "*" } anda ou captura   o só anda   x só captura   (a frente é para cima)

## Why a chess move cannot be played

no_piece_on = Você não tem peça em { $square }.
no_such_piece = Você não tem { piece }.
needs_promotion = Diga em que peça o peão se transforma.
ambiguous = O lance é ambíguo: mais de uma peça pode ir para lá.
no_castling = Estas regras não têm roque.
castling_right_lost = Você perdeu o direito de rocar.
castling_in_check = Não se pode rocar em xeque.
castling_hindered =
    O roque exige uma torre que não se moveu, casas livres entre ela e o rei e nenhum ataque
    ao caminho do rei.
own_piece_on = Já há uma peça sua em { $square }.
miswritten = Nenhum lance para { $square } se escreve assim.
still_in_check = Seu rei continuaria em xeque.
into_check = Seu rei ficaria em xeque.
none_reaches =
    { $role ->
        [Rook] Nenhuma { piece } pode ir para { $to }.
        [Queen] Nenhuma { piece } pode ir para { $to }.
       *[other] Nenhum { piece } pode ir para { $to }.
    }
out_of_reach =
    { $role ->
        [Rook] A { piece } de { $from } não pode ir para { $to }.
        [Queen] A { piece } de { $from } não pode ir para { $to }.
       *[other] O { piece } de { $from } não pode ir para { $to }.
    }

## What is wrong with a FEN

fen_too_short = um FEN precisa ao menos do tabuleiro e do lado que joga
fen_rank_count = o tabuleiro deve ter 8 fileiras, e não { $count }
fen_rank_length = a fileira { $rank } não tem 8 casas
fen_unknown_piece = { $symbol } não é uma peça nem um número de casas vazias
fen_bad_field = o campo { $text } não é válido
fen_missing_king = { chess_side_in_sentence } estão sem rei
fen_extra_king = { chess_side_in_sentence } têm mais de um rei
fen_misplaced_pawn = um peão não pode estar em { $square }
fen_opposite_check = { chess_side_in_sentence } estão em xeque, mas não é a vez delas
fen_castling = o roque { $right } foi descartado: o rei ou a torre está fora do lugar
fen_needs_chess960 = o roque { $right } foi descartado: dessas casas, só no Chess960
fen_no_castling = os roques foram descartados: estas regras não têm roque
fen_en_passant = a casa de en passant { $square } foi descartada: não há peão a capturar

## Towers

team = Time { $team }
team_in_sentence = o time { $team }
team_places = O time { $team } posiciona { $name }.
team_moves = O time { $team } anda e constrói. Vence quem sobe ao nível 3.
how_to_place =
    Digite uma casa livre, como { $example }. Com os quatro professores no tabuleiro, digite
    três: origem, destino e onde construir.
how_to_step = Digite três casas: origem, destino e onde construir, como { $example }.
towers_rules =
    A cada turno, leve um dos seus dois professores a uma casa vizinha livre, subindo no
    máximo um nível, e depois eleve em um nível uma casa livre ao lado dele. O nível 4 fecha
    a casa. Vence quem sobe ao nível 3; perde o time que não pode andar.

## Why a Towers turn cannot be played

must_place = Primeiro posicione um professor: digite uma só casa.
must_move = Os professores já estão no tabuleiro: digite origem, destino e onde construir.
no_professor_on = Você não tem professor em { $cell }.
not_adjacent = A casa { $to } não é vizinha de { $from }.
occupied = Há um professor em { $cell }.
domed = A casa { $cell } está fechada, no nível 4.
too_high = A casa { $to } está mais de um nível acima de { $from }.
must_build = Falta a terceira casa, onde construir.

## What is wrong with a Towers position

towers_fields =
    escreva os níveis, os dois times e de quem é a vez, como em
    '00000/00000/00000/00000/00000 c3,c2 b3,c4 1'
towers_cell = { $text } não é uma casa de a1 a e5
towers_levels = os níveis { $text } não são cinco linhas de cinco dígitos entre barras
towers_team = o time { $text } deve ter duas casas (ou -) separadas por vírgula
towers_team_to_move = a vez é do time 1 ou 2, e não { $text }
towers_level = { $cell } tem nível { $level }, mas o máximo é 4
towers_shared_cell = há dois professores em { $cell }
towers_on_dome = { $name } está no nível 4
towers_play_after_win = { $name } está no nível 3: a partida já acabou
towers_missing = { $name } não está no tabuleiro, mas já há construções
towers_other_team_places = { $name } não está no tabuleiro, mas a vez é do outro time

## What is wrong with a bot's reply

reply_is_no_turn = A resposta não é uma jogada no JSON do contrato.
reply_off_board = A linha { $row }, coluna { $col } fica fora do tabuleiro.
reply_wrong_team = { $name } não é do time que tem a vez.

## Why the web app refuses a request

no_such_game = a biblioteca não tem a partida { $id }
no_such_match = o confronto { $id } não existe
no_such_match_game = o confronto não tem a partida { $number }
unreadable_match = os arquivos do confronto { $id } estão danificados ou são de uma versão mais nova
game_has_changed = a partida mudou nesse meio-tempo
game_is_over = a partida já terminou
not_your_turn = é a vez do adversário
nothing_to_take_back = não há lance para desfazer
over_at_the_start = nessa posição a partida já terminou
searches_running = já há { $count } análises em andamento
unknown_variant = essas regras ou esses exércitos são desconhecidos; um arquivo de peças exige --pieces
not_a_date = { $text } não é uma data como 2024, 2024-05 ou 2024-05-31

## What an import could not read

upload_too_large = descompactado, o arquivo passa de 16 MiB
file_not_unpacked = o arquivo está danificado ou foi compactado com algo que não é gzip, zstd nem bzip2
file_is_binary = não é um PGN, e sim um arquivo binário ou em UTF-16 sem marca de ordem de bytes
file_has_no_game = não há partida nem posição nele
too_many_games = há mais de { $most } partidas
one_position = informe uma posição por vez, em uma só linha
game_too_large = há lances demais ou variantes profundas demais
game_amended = um direito de roque, uma casa de en passant ou o último lance não foi lido como estava escrito
in_game = partida { $game }: { $cause }
flawed_game = partida { $game }, linha { $line }: { $text } { $flaw }
flaw_no_game = não é uma partida
flaw_version = está em uma versão que o Torre não lê
flaw_tag = não é um dado válido do cabeçalho
flaw_variant = indica uma variante que o Torre não consegue montar
flaw_position = não é uma posição válida
flaw_not_a_move = não é um lance
flaw_illegal_move = não é um lance legal
flaw_ambiguous_move = é ambíguo
flaw_letters = inicia lances cujas letras servem a dois idiomas; escreva as peças como N, B, R, Q e K
flaw_bracket = nunca se fecha, não fecha nada ou está fora do lugar
flaw_glyph = não é uma anotação de $0 a $255

## The console's commands: the words for each, of which the first is shown, and its line of help

command_play = jogar
help_play = Joga um lance; basta digitar o lance
command_moves = lances
help_moves = Lista os lances legais
command_hint = dica
help_hint = Sugere um lance
command_undo = desfaz desfazer
help_undo = Desfaz o seu lance
command_board = d
help_board = Mostra o tabuleiro
command_flip = i
help_flip = Inverte o tabuleiro
command_pieces = peças pecas
help_pieces = Mostra como se movem
command_new = nova
help_new = Começa uma nova partida
command_swap = troca
help_swap = Troca de lado
command_go = calc
help_go = Faz o motor jogar agora
command_on = liga ligar
help_on = O motor responde
command_off = desliga desligar
help_off = Você joga pelos dois lados
command_level = nível nivel
help_level = Define a força, de 0 a 20
command_depth = prof
help_depth = Calcula N meios-lances à frente
command_time = tempo
help_time = Pensa esse tempo em cada lance
command_fen = fen
help_fen = Mostra ou define a posição
command_perft = perft
help_perft = Conta as sequências de N meios-lances
command_save = salvar
help_save = Grava a partida
command_draw = empate
help_draw = Propõe empate
command_resign = abandono abandonar desisto desistir
help_resign = Abandona a partida
command_history = histórico historico
help_history = Lista os lances jogados
command_review = revisão revisao revisar
help_review = Avalia os lances jogados
command_rating = elo
help_rating = Enfrenta um adversário como uma pessoa desse Elo
command_clock = relógio relogio
help_clock = Mostra ou ajusta os relógios; 'relógio desliga' os tira
command_thinking = análise analise
help_thinking = Mostra ou oculta as variantes do adversário
command_load = abrir carregar
help_load = Continua a última partida do arquivo, ou a de número N
command_uci = uci
help_uci = Passa para o protocolo UCI
command_xboard = xboard
help_xboard = Passa para o protocolo xboard
command_help = ajuda
help_help = Mostra esta lista
command_quit = sair
help_quit = Encerra o programa
argument_move = LANCE
argument_number = N
argument_seconds = SEGUNDOS
argument_position = [POSIÇÃO]
argument_file = ARQUIVO
argument_game = ARQUIVO [N]
argument_clock = [MIN+SEG]
takes_clock =
    '{ $word }' aceita os minutos e os segundos de acréscimo por lance, como 5+3, ou 'desliga',
    e não { $given }.
usage = Digite: { $usage }
takes_whole_number =
    '{ $word }' aceita um número inteiro de { $least } a { $most }, e não { $given }.
takes_seconds = '{ $word }' aceita um número de segundos maior que 0, e não { $given }.

## The console

you = você
human = Humano
casual_game = Partida amistosa
line_too_long = Linha longa demais.
how_to_quit = Digite 'sair' para sair.
you_play = Você joga com { $side }. { $how }
you_now_play = Agora você joga com { $side }.
you_play_both = Você joga pelos dois lados.
also_try = Experimente 'dica', 'desfaz', 'nível 3' para facilitar, 'ajuda' e 'sair'.
also_try_rating = Experimente 'elo 1000' para facilitar, 'dica', 'desfaz', 'ajuda' e 'sair'.
torre_at_level = Torre nível { $level }
torre_of_kind =
    { $kind ->
        [Ensemble] Torre
        [Basic] Torre
        [Random] Torre ao acaso
       *[other] Torre { $kind }
    }
rating_set = Seu adversário joga como uma pessoa de Elo { $rating }.
no_ratings = O Elo vale só para o xadrez ortodoxo. Experimente 'nível 3'.
thinking = Pensando...
thinking_set =
    { $shown ->
        [true] As variantes do adversário ficam à vista.
       *[false] As variantes do adversário ficam ocultas.
    }
clocks_set =
    Cada lado tem { $time }, e mais { $increment } s a cada lance. Os relógios partem após o
    próximo lance.
clocks_show = { $first }: { $first_time }. { $second }: { $second_time }.
no_clocks = Sem relógio.
no_draws = Neste jogo não há empate.
draw_declined = { $opponent } recusa o empate.
no_moves_yet = Nenhum lance foi jogado.
reviewing = Revisando a partida: { $percent }%. Ctrl-C interrompe.
review_stopped = Revisão interrompida.
review_failed = Não foi possível revisar a partida.
depth_set = Profundidade: { $depth }.
time_set = Tempo por lance: { $time } s.
level_set = Nível: { $level }.
level_unchanged = A força não mudou: faltam recursos à máquina.
no_levels = Este adversário não tem níveis.
chess_only = Esse protocolo é só para xadrez.
neither_move_nor_command = { $typed } não é um lance nem um comando; 'ajuda' lista os comandos.
you_can_play = Você pode jogar { $choices }.
opponent_answers = { $opponent } responde aos lances.
opponent_plays = { $opponent } joga { $mv }.
hint = Dica: { $mv }
warning = Aviso: { $warning }.
stand_in = Aviso: o jogador escolhido não serve para esta posição; outro joga no lugar dele.
invalid_position = Posição inválida: { $cause }. A partida continua.
nothing_to_undo = Não há lance seu para desfazer.
after_the_game = A partida acabou. Digite 'nova', 'desfaz', 'revisão', 'salvar ARQUIVO' ou 'sair'.
no_move_given =
    O motor { $kind ->
        [silent] não respondeu a tempo
        [illegal] deu uma resposta inválida
       *[failed] falhou
    }. Digite 'calc' para tentar de novo.
depth_label = prof.
wins_in = vence em { $moves }
loses_in = perde em { $moves }
column_move = lance
column_mean = média
column_error = erro pad.
count_stopped = Contagem interrompida.

## Saving

saved = Partida salva em { $name }.
saved_after = Partida salva em { $name }, depois do que já estava lá.
cannot_write = Não foi possível gravar { $name }: { $cause }.
loaded =
    { $count ->
        [1] Partida de { $name } aberta.
       *[other] Partida { $number } das { $count } de { $name } aberta.
    }
opponent_not_restored = Aviso: o adversário dessa partida não está disponível; o atual joga no lugar dele.
cannot_load = Não foi possível abrir { $name }: { $cause }.
no_such_file = o arquivo não existe
not_a_file = não é um arquivo comum
file_damaged = o arquivo está danificado, ou compactado de um modo que o Torre não lê
file_without_games = está vazio ou não é { $kind }
file_of_other_game = ele é de outro jogo; comece com 'torre play --game { $game }'
no_game_of_number = as partidas dele vão de 1 a { $count }
file_is_input = os comandos estão vindo dele
file_of_other_kind = ele já existe e não é { $kind }, por isso não foi alterado
file_busy = outra execução está gravando nele
no_such_folder = a pasta não existe
permission_denied = sem permissão
is_a_folder = é uma pasta
disk_full = o disco está cheio
file_too_large = o arquivo ficaria grande demais
bad_file_name = o nome é longo demais ou inválido

## Review

game_number = Partida { $number }
best = Melhor
good = Bom
inaccuracy = Imprecisão
mistake = Erro
blunder = Erro grave
accuracy = Precisão
better = Era melhor
refutation = Sequência
difficulty =
    { $grade ->
        [easy] Fácil de achar
        [fair] Dava para achar
       *[hard] Difícil de achar
    }: cerca de { $percent }% das pessoas de Elo { $rating } o jogam.
axis_move = Lance
axis_chances = { $side }: chances (%)
opening_left = { $name }; sai da teoria com { $mv }
review_progress = { $done }/{ $moves } lances, na partida { $number }
games_reused = Partidas já revisadas: { $known }. Novas: { $new }.
positions_written = Posições gravadas: { $count }.
no_such_puzzle = a partida já não tem esse exercício
before_move = Antes de { $mv }
turning_point = Momento decisivo: { $mv } levou { $side } de { $before }% a { $after }% de chances.
tally_allowed = O que permitiu: { $motifs }.
tally_missed = O que deixou passar: { $motifs }.
motif_count =
    { $count ->
        [1] { $motif }
       *[other] { $motif } ({ $count })
    }
motif =
    { $motif ->
        [Mate] Mate
        [BackRankMate] Mate do corredor
        [HangingPiece] Peça pendurada
        [Fork] Garfo
        [Pin] Cravada
        [Skewer] Espeto
        [DiscoveredAttack] Ataque descoberto
        [DoubleCheck] Xeque duplo
        [TrappedPiece] Peça presa
        [CapturingDefender] Eliminação do defensor
        [Deflection] Desvio
        [Promotion] Promoção
        [KingSafety] Rei exposto
        [PawnStructure] Peões fracos
        [PassedPawn] Peão passado
        [ShutIn] Bloqueio
        [ForcedWin] Vitória forçada
        [Climb] Subida
       *[Cap] Cobertura
    }

## A report on a player

report_title =
    { $games ->
        [1] Relatório de { $player }: uma partida
       *[other] Relatório de { $player }: { $games } partidas
    }
column_games = Partidas
column_errors = Taxa de erro
column_results = Resultados
all_games = Todas as partidas
earlier_games = Primeira metade
later_games = Segunda metade
phase =
    { $phase ->
        [Opening] Abertura
        [Middlegame] Meio-jogo
       *[Endgame] Final
    }
short_of_time = Em apuro de tempo
with_time = Com tempo para pensar
often_allowed = O que mais permite
often_missed = O que mais deixa passar
latest_example = por último na partida { $game }, { $mv }
thrown_title = Posições ganhas desperdiçadas: { $count } de { $won }
thrown_result =
    { $result ->
        [lost] derrota
       *[drawn] empate
    }
thrown_by = { thrown_result } depois de { $mv }
thrown_without_slip = { thrown_result } sem lance ruim, como por tempo
trend_title =
    { $each ->
        [1] Precisão em cada partida, da mais antiga à mais recente
       *[other] Precisão, da mais antiga à mais recente, com { $each } partidas por barra
    }
axis_games = Partidas, em ordem; a linha é a média das últimas { $window }

## What is wrong with a move, in words that follow it

after_reply = { $fault } depois de { $reply }
gives_winning_position = dá ao adversário uma posição ganha
hands_advantage = entrega a vantagem ao adversário
lets_advantage_slip = deixa a vantagem escapar
gives_up_some_advantage = abre mão de parte da vantagem
worsens = piora uma posição já difícil
eases_game = facilita o jogo do adversário
allows_mate = permite mate em { $moves }
misses_mate = deixa passar mate em { $moves }
on_back_rank = { $mate } na última fileira
allows_draw = permite { $draw }
misses_draw = deixa passar { $draw }
draw_by =
    { $ending ->
        [Stalemate] o empate por afogamento
        [Repetition] o empate por repetição
        [FiftyMoves] o empate pela regra dos cinquenta lances
       *[DeadPosition] o empate por insuficiência de material
    }
hangs_piece = pendura { piece_on }
ignores_threat = ignora a ameaça contra { piece_on }
undefends = deixa { piece_on } sem defesa
loses = perde { $material } depois de { $reply }
lets_promote = permite a promoção de um peão em { $square }
misses_promotion = perde a chance de promover um peão em { $square }
fails_to_recapture = deixa de recapturar em { $square }
faults = { $first }, e ainda { $second }
delays_recapture = adia a recaptura em { $square }
wrong_capture = captura em { $square } com { $used }, e não com { $better }
loses_castling = perde o direito ao roque
misses_castling = adia o roque
weakens_shelter = enfraquece o abrigo do rei ao tirar o peão de { $square }
loses_shelter = deixa o rei sem a proteção do peão de { $square }
allows_siege = deixa { $count } peças cercarem o rei
allows_checks = expõe o rei a xeques
gives_passer = dá ao adversário um peão passado na coluna { $file }
lets_run = deixa um peão passado chegar a { $square }
shuts_in = deixa { $target } sem lance seguro
doubles_pawns = aceita peões dobrados na coluna { $file }
isolates_pawn = aceita um peão isolado na coluna { $file }
trades_queens = permite a troca das damas
lets_rook_in = deixa uma torre invadir em { $square }
gives_outpost = cede a um cavalo o posto avançado de { $square }
lets_king_in = deixa o rei adversário entrar até { $square }

## What the moves that are allowed or missed do

allows = permite { $moves }, { $deed }
misses = deixa passar { $moves }, { $deed }
deeds = { $first }, { $second }
forking = com um garfo que ataca { $first } e { $second }
skewering = com um espeto que atinge { $front } e { $back }
discovering = com ataque descoberto contra { $target }
discovering_check = com xeque descoberto
double_checking = com xeque duplo
trapping = prendendo { $target }
pinning = cravando { $pinned } contra { $shielded }
attacking_pinned = atacando { $pinned }, peça cravada contra { $shielded }
using_pin =
    { $role ->
        [Rook] aproveitando que { piece_on } está cravada contra { $shielded }
        [Queen] aproveitando que { piece_on } está cravada contra { $shielded }
       *[other] aproveitando que { piece_on } está cravado contra { $shielded }
    }
removing_guard = eliminando a peça que defende { $ward }
deflecting = desviando { $guard }, que defende { $ward }
taking = capturando { $target }
taking_loose = capturando { $target }, que está sem defesa
trading = trocando { $target }
winning = ganhando { $material }
regaining = recuperando { $material }
chasing = expulsando { $target }
besieging = levando { $count } peças ao ataque contra o rei
making_passer = criando um peão passado na coluna { $file }
running = levando um peão passado a { $square }
marching = levando o rei até { $square }
trading_queens = que leva à troca das damas
piece_on = { the_piece } em { $square }
pieces =
    { $role ->
        [Pawn] peões
       *[other] { piece }s
    }
two_pieces =
    { $role ->
        [Rook] duas { pieces }
        [Queen] duas { pieces }
       *[other] dois { pieces }
    }
some_pieces =
    { $count ->
        [1] { a_piece }
        [2] { two_pieces }
        [3] três { pieces }
       *[other] { $count } { pieces }
    }
both = { $first } e { $second }
one_for_other = { $won } por { $lost }
the_exchange = a qualidade
material = material

## What is wrong with a Towers turn

misses_win =
    { $turns ->
        [1] deixa passar a vitória em um turno
       *[other] deixa passar uma vitória forçada em { $turns } turnos
    }
allows_win =
    { $turns ->
        [1] deixa o adversário vencer de imediato
       *[other] deixa o adversário forçar a vitória em { $turns } turnos
    }
and_loses = { $fault }, e perde à força em { $turns } turnos
climb_to =
    { $level ->
        [3] subir ao nível 3 em { $cell } e vencer
       *[other] subir ao nível { $level } em { $cell }
    }
climb_there =
    { $level ->
        [3] subir ali e vencer
       *[other] subir ali, ao nível { $level }
    }
allows_climb = deixa o adversário { climb_to }
builds_step = constrói em { $cell }, o que deixa o adversário { climb_there }
fails_to_cap = não cobre { $cell }, o que deixa o adversário { climb_there }
misses_climb = perde a chance de { climb_to }
by_climbing = { $win }, subindo em { $cell }
by_walling = { $win }, emparedando os dois professores
allows_cap = deixa o adversário pôr { $cell } fora de alcance
leaves_step = deixa ao adversário um degrau em { $cell }, que podia ter sido posto fora de alcance
wrong_build = anda para a casa certa, mas constrói em { $built }, e não em { $better }
gives_centre = deixa o adversário ocupar o centro
goes_to_edge = vai para a borda, em { $cell }, e não para { $better }
walls_in = empareda o próprio professor em { $cell }
allows_wall = deixa o adversário emparedar o professor em { $cell }
misses_wall = perde a chance de emparedar o professor em { $cell }
steps_down = perde altura, do nível { $from } para o nível { $to }
cramps =
    { $count ->
        [1] deixa o professor em { $cell } com uma só casa para onde ir
       *[other] deixa o professor em { $cell } com só { $count } casas para onde ir
    }
no_network = esta não é uma rede criada pelo torre train learn para um arquivo de peças
wrong_piece_file = o arquivo de peças tem um erro na linha { $line }
