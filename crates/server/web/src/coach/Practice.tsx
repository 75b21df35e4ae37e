// A player's own mistakes, as puzzles.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { stream } from "../api/client";
import type { Session, Task, Tried } from "../api/types";
import { type Arrow, Board } from "../board/Board";
import { ArmyGuide } from "../board/essences";
import { useTask } from "../hooks";
import { Facts } from "../parts/controls";
import { MoveBox } from "../parts/MoveBox";
import { Problem, report } from "../parts/Problem";
import { Stage } from "../parts/Stage";
import { t } from "../preferences";
import { link } from "../routes";
import { moveText, sideName, tagText } from "../words";
import { CatchUp, CoachLinks, useWhose, Whose } from "./Whose";

export function Practice() {
  const [filter, narrow] = useWhose();
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ session?: Session; round?: number; error?: unknown }>({});
  const next = () => setRound((count) => count + 1);
  useTask(
    JSON.stringify([filter, round]),
    async (signal) =>
      setState({ session: await stream("POST /api/practice", { query: filter }, signal), round }),
    (error) => setState({ error }),
  );
  const { session, error } = state;
  const task = session?.task;
  const catchUp = session && (
    <CatchUp filter={filter} unreviewed={session.unreviewed} onReviewed={next} />
  );
  if (!task) {
    const isDone = session && session.learnt + session.returning > 0;
    return (
      <main class="sheet" aria-busy={!session && !error}>
        <header>
          <h1>{t.coach.practice}</h1>
          <CoachLinks filter={filter} without="practice" />
        </header>
        <Whose filter={filter} onChange={narrow} />
        <Problem error={error} />
        {catchUp}
        {session && (
          <p class="card empty">
            {isDone ? t.coach.allDone(session.learnt, session.returning) : t.coach.noPuzzles}
          </p>
        )}
      </main>
    );
  }
  const aside = (
    <>
      <section class="card">
        <h2>{t.coach.practice}</h2>
        <Facts
          facts={[
            [t.player, filter.player || filter.search || t.you],
            [t.opponent, tagText(task.opponent)],
            [t.coach.learnt, String(session.learnt)],
            [t.coach.returning, String(session.returning)],
          ]}
        />
        <a href={link(["library", "report"], filter)}>{t.coach.changePlayer}</a>
      </section>
      <ArmyGuide setup={task.setup} viewer={task.frame.turn} />
    </>
  );
  return <Puzzle key={[task.game, task.ply, state.round].join()} {...{ task, aside, next }} />;
}

interface PuzzleProps {
  task: Task;
  aside: ComponentChildren;
  next: () => void;
}

function Puzzle({ task, aside, next }: PuzzleProps) {
  const { setup, frame, game: id, ply } = task;
  const [tried, setTried] = useState<Tried & { isGivenUp: boolean }>();
  const [isWaiting, setWaiting] = useState(false);
  const isOver = tried?.is_solved || tried?.isGivenUp;
  async function attempt(text?: string) {
    if (isWaiting || isOver) return false;
    setWaiting(true);
    const body = { text, is_retry: Boolean(tried), lang: t.serverLanguage };
    const question = { path: { id, ply }, body };
    const answer = await stream(
      "POST /api/practice/{id}/{ply}",
      question,
      new AbortController().signal,
    ).catch(report);
    setWaiting(false);
    if (!answer) return false;
    report();
    setTried({ ...answer, isGivenUp: !text });
    return true;
  }
  const last = tried?.frame.last;
  const arrows: Arrow[] = last && !isOver ? [{ move: last, color: "grey", weight: 0.5 }] : [];
  const board = (
    <Board
      setup={setup}
      frame={tried && isOver ? tried.frame : frame}
      viewer={frame.turn}
      legal={isOver || isWaiting ? undefined : task.legal}
      arrows={arrows}
      onMove={attempt}
    />
  );
  return (
    <Stage game={setup.game} board={board} viewer={frame.turn} aside={aside}>
      <div class="puzzle" role="status">
        <h2>
          {t.coach.toPlay(sideName(setup.game, frame.turn))}
          {task.is_repeat && <span class="pill">{t.coach.again}</span>}
        </h2>
        {tried ? <Outcome tried={tried} isOver={Boolean(isOver)} /> : <p>{t.coach.findBetter}</p>}
        {isOver ? (
          <>
            <button type="button" class="primary" onClick={next}>
              {t.coach.next}
            </button>
            <a href={link(["analyse", id], { ply: ply + 1 })}>{t.coach.seeGame}</a>
          </>
        ) : (
          <button type="button" disabled={isWaiting} onClick={() => attempt()}>
            {t.coach.showAnswer}
          </button>
        )}
      </div>
      {!isOver && <MoveBox game={setup.game} onMove={attempt} />}
    </Stage>
  );
}

function Outcome({ tried, isOver }: { tried: Tried; isOver: boolean }) {
  const { is_solved, reply, solution, mistake, mistake_reason } = tried;
  const move = tried.frame.last ? moveText(tried.frame.last) : "";
  const isBest = tried.frame.last?.text === solution[0]?.text;
  if (!isOver) {
    return (
      <p>
        <b class="blunder">{t.coach.wrong(move)}</b> {reply && t.coach.metBy(moveText(reply))}{" "}
        {t.coach.tryAgain}
      </p>
    );
  }
  return (
    <>
      {is_solved && <b class="solved">{isBest ? t.coach.right(move) : t.coach.asGood(move)}</b>}
      <p>
        {t.coach.bestLine} <b>{solution.map(moveText).join(" ")}</b>
      </p>
      <p class="dim">
        {t.coach.inTheGame(moveText(mistake), mistake_reason?.[t.serverLanguage] ?? "")}
      </p>
    </>
  );
}
