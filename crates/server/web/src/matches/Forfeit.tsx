// What a player that forfeited was asked, what it answered, and which rule that broke.

import type { Replay } from "../api/types";
import { Facts } from "../parts/controls";
import { TechnicalDetails } from "../parts/Problem";
import { t } from "../preferences";
import { ofSide, other } from "../sides";
import { frameAt } from "../tree";
import { duration, lookUp } from "../words";

export function Forfeit({ replay }: { replay: Replay }) {
  const { record, verdict, study, broken_rule } = replay;
  const culprit = record.forfeit?.side ?? (verdict.winner && other(verdict.winner));
  if (!record.forfeit || !culprit) return null;
  const { reason, request, reply, status, ms } = record.forfeit;
  const wasEmpty = status || verdict.reason === "illegal_move";
  const noReply = lookUp(t.missingReplies, verdict.reason) ?? t.missingReplies.crash;
  return (
    <section class="card forfeit">
      <h2 class="blunder">{verdict.winner ? t.forfeit : t.drawnForfeit}</h2>
      <Facts
        facts={[
          [t.player, ofSide(record.names, culprit)],
          [t.move, frameAt(replay, study.nodes.length).number],
          [t.timeTaken, typeof ms === "number" && duration(ms)],
          [t.httpStatus, status],
        ]}
      />
      <h3>{t.ruleBroken}</h3>
      <p>
        {lookUp(t.forfeitRules, verdict.reason)} {broken_rule?.[t.serverLanguage]}
      </p>
      <TechnicalDetails text={reason} />
      {typeof request === "string" && (
        <>
          <h3>{t.request}</h3>
          <pre>{request}</pre>
          <h3>{t.reply}</h3>
          {reply ? <pre>{reply}</pre> : <small>{wasEmpty ? t.emptyReply : noReply}</small>}
        </>
      )}
    </section>
  );
}
