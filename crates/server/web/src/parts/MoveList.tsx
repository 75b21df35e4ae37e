// A game's moves in two columns, broken by comments and variations.

import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame, Tree } from "../api/types";
import { ofSide } from "../sides";
import { childrenOf, frameAt, lineAfter, nodeAt, parentOf } from "../tree";
import { moveText } from "../words";
import { glyphOf, LAST_MOVE_GLYPH } from "./glyphs";

/** What a page has to say of a move on the main line. */
export interface Remark {
  /** Replaces the glyphs that judge the move. */
  mark?: { glyph: string; kind: string };
  figure?: string;
  note?: ComponentChildren;
}

interface Props {
  tree: Tree;
  at: number;
  onGo: (at: number) => void;
  remark?: (at: number) => Remark | undefined;
}

/** `12.` or `12…`, for the move to be played in `frame`. */
export const numberText = (frame: Frame) => `${frame.number}${ofSide([".", "…"], frame.turn)}`;

/** Commands such as `[%clk 0:03:00]` are for programs. */
const prose = (comments: string[] = []) =>
  comments
    .join(" ")
    .replace(/\[%[^[\]]*\]/g, "")
    .trim();

export function MoveList({ tree, at, onGo, remark }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const shown = useRef("");
  useLayoutEffect(() => {
    const box = list.current;
    const view = `${at} ${box?.clientHeight} ${box?.scrollHeight}`;
    if (!box || view === shown.current) return;
    shown.current = view;
    const top = box.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
    box.scrollTop = top - box.clientHeight / 3;
  });

  const before = (position: number) => frameAt(tree, parentOf(tree, position));

  const button = (position: number, number: string, { mark, figure }: Remark = {}) => {
    const { last } = frameAt(tree, position);
    const nags = nodeAt(tree, position)?.nags?.filter(Boolean) ?? [];
    const judging = nags.filter((nag) => nag <= LAST_MOVE_GLYPH).map(glyphOf);
    const others = nags.filter((nag) => nag > LAST_MOVE_GLYPH).map((nag) => ` ${glyphOf(nag)}`);
    return (
      <button
        type="button"
        key={position}
        class={`move ${mark?.kind ?? ""}`}
        aria-current={position === at ? "step" : undefined}
        onClick={() => onGo(position)}
      >
        <span>
          {number}
          {last && moveText(last)}
          {mark?.glyph ?? judging}
          {others}
        </span>
        {figure && <small>{figure}</small>}
      </button>
    );
  };

  /** The lines that could have been played in place of the move to `position`. */
  const alternatives = (position: number): ComponentChildren[] =>
    childrenOf(tree, parentOf(tree, position))
      .slice(1)
      .map((start) => (
        <div key={start} class="variation">
          {[start, ...lineAfter(tree, start)].map((step) => {
            const [frame, node] = [before(step), nodeAt(tree, step)];
            const isNumbered = step === start || frame.turn === "first";
            return (
              <Fragment key={step}>
                <i>{prose(node?.intro)}</i>
                {button(step, isNumbered ? `${numberText(frame)} ` : "")}
                <i>{prose(node?.comments)}</i>
                {step !== start && alternatives(step)}
              </Fragment>
            );
          })}
        </div>
      ));

  let isRowOpen = false;
  const rows = lineAfter(tree, 0).map((position) => {
    const [{ number, turn }, said] = [before(position), remark?.(position)];
    const [comment, variations] = [prose(nodeAt(tree, position)?.comments), alternatives(position)];
    const intro = prose(nodeAt(tree, position)?.intro);
    const startsRow = turn === "first" || !isRowOpen || Boolean(intro);
    const isBroken = Boolean(comment || said?.note || variations.length);
    isRowOpen = turn === "first" && !isBroken;
    return (
      <Fragment key={position}>
        {intro && <p class="interlude">{intro}</p>}
        {startsRow && <span class="number">{number}</span>}
        {startsRow && turn === "second" && <span class="gap">…</span>}
        {button(position, "", said)}
        {isBroken && (
          <div class="interlude">
            {said?.note}
            {comment && <p>{comment}</p>}
            {variations}
          </div>
        )}
      </Fragment>
    );
  });
  const preface = prose(tree.study.comments);
  return (
    <div class="moves" ref={list}>
      {preface && <p class="interlude">{preface}</p>}
      {rows}
    </div>
  );
}
