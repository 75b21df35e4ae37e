// The rated opponent's slider, and the person's own rating.

import type { Rating } from "../api/types";
import { useAnswer } from "../hooks";
import { t } from "../preferences";
import { link } from "../routes";

const [WEAKEST, STRONGEST, STEP] = [600, 3400, 50];

interface SliderProps {
  value: number;
  own?: Rating;
  onChange: (rating: number) => void;
}

const estimateText = ({ estimate, margin, games }: Rating) =>
  estimate === null ? t.noRatingYet : t.yourRating(estimate, margin, games);

export function RatingSlider({ value, own, onChange }: SliderProps) {
  return (
    <div class="rating">
      <label class="field">
        <span>
          {t.opponentRating} <b>{value === STRONGEST ? t.fullStrength : value}</b>
        </span>
        <input
          type="range"
          min={WEAKEST}
          max={STRONGEST}
          step={STEP}
          value={value}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
      </label>
      <small>{own && estimateText(own)}</small>
    </div>
  );
}

/** `version` changes when the library may have. */
export function OwnRating({ version }: { version: number }) {
  const { data } = useAnswer("GET /api/rating", {}, { version });
  if (!data?.games) return null;
  return (
    <section class="card rating">
      <p>
        {estimateText(data)}{" "}
        <a href={link(["play"], { rating: data.suggestion })}>{t.playSuggested(data.suggestion)}</a>
      </p>
    </section>
  );
}
