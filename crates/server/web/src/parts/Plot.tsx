// Charts, drawn by uPlot in the theme's colours.

import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { useLatest } from "../hooks";
import { preferences } from "../preferences";

/** The present value of a CSS variable, which a canvas cannot look up for itself. */
export type Paint = (variable: string) => string;

interface Props {
  label: string;
  height: number;
  data: (number | null)[][];
  options: (paint: Paint) => Omit<uPlot.Options, "width" | "height">;
  /** Whatever else the drawing depends on. */
  version?: unknown;
  onPick?: (index: number) => void;
}

export function Plot(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const latest = useLatest(props);
  const drawing = JSON.stringify([props.data, props.version, preferences]);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const { data, height, options } = props;
    const paint = (variable: string) => getComputedStyle(element).getPropertyValue(variable);
    const size = () => ({ width: element.clientWidth, height });
    const plot = new uPlot({ ...options(paint), ...size() }, data as uPlot.AlignedData, element);
    plot.over.addEventListener("pointerdown", (event) =>
      latest.current.onPick?.(plot.posToIdx(event.offsetX)),
    );
    const observer = new ResizeObserver(() => plot.setSize(size()));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [drawing]);
  const style = { minHeight: `${props.height}px` };
  return <div class="plot" role="img" aria-label={props.label} style={style} ref={box} />;
}

/** A little beyond a won game, so that its dots are whole. */
const LIMIT = 1.1;

interface GraphProps {
  label: string;
  /** The first side's advantage after each ply, from -1 to 1: one opinion, or each side's. */
  series: (number | null)[][];
  /** For each ply, the CSS variable that colours its dot, if it has one. */
  dots?: (string | undefined)[];
  ply: number;
  onPick: (ply: number) => void;
}

/** Who stood better over a game. A click goes to that move. */
export function Graph({ label, series, dots = [], ply, onPick }: GraphProps) {
  const values = series[0] ?? [];
  const decorate = (plot: uPlot, paint: Paint) => {
    const [{ ctx, bbox }, pixel] = [plot, devicePixelRatio];
    const x = (value: number) => plot.valToPos(value, "x", true);
    const y = (value: number) => plot.valToPos(value, "y", true);
    ctx.fillStyle = "#8888";
    ctx.fillRect(bbox.left, y(0), bbox.width, pixel);
    ctx.fillStyle = paint("--primary");
    ctx.fillRect(x(ply) - pixel, 0, 2 * pixel, ctx.canvas.height);
    Object.assign(ctx, { strokeStyle: "#fff", lineWidth: pixel });
    for (const [index, variable] of dots.entries()) {
      if (!variable) continue;
      ctx.fillStyle = paint(variable);
      ctx.beginPath();
      ctx.arc(x(index), y(values[index] ?? 0), 4 * pixel, 0, 2 * Math.PI);
      ctx.fill();
      ctx.stroke();
    }
  };
  const line = (paint: Paint, index: number): uPlot.Series => ({
    ...(series.length === 1
      ? { stroke: paint("--first"), fill: paint("--first"), fillTo: -LIMIT }
      : { stroke: paint(index ? "--second" : "--first"), width: 2 }),
    spanGaps: true,
    points: { show: false },
  });
  return (
    <div class={series.length === 1 ? "graph filled" : "graph"}>
      <Plot
        label={label}
        height={84}
        data={[values.map((_, index) => index), ...series]}
        version={[ply, dots]}
        onPick={onPick}
        options={(paint) => ({
          padding: [0, 0, 0, 0],
          legend: { show: false },
          cursor: { y: false, drag: { x: false }, points: { show: false } },
          scales: { x: { time: false }, y: { range: [-LIMIT, LIMIT] } },
          axes: [{ show: false }, { show: false }],
          series: [{}, ...series.map((_, index) => line(paint, index))],
          hooks: { draw: [(plot) => decorate(plot, paint)] },
        })}
      />
    </div>
  );
}
