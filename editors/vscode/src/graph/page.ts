// The page in the data flow panel. All text from the file is set as text, never as markup.

import type { Point } from "@dagrejs/dagre";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type Box, layOut, LINE_HEIGHT, linesOf, type Picture } from "./layout";
import "./page.css";
import type { FromPage, Graph, ToPage } from "./protocol";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

/** A picture that fits only at a smaller scale than this cannot be read, so it opens at the cursor instead. */
const READABLE_SCALE = 0.7;
const ZOOM_STEP = 1.4;

const extension = acquireVsCodeApi();
const toolbar = select("body").append("header");
const caption = toolbar.append("span");
const svg = select("body").append("svg");
const canvas = svg.append("g");

const zooming = zoom<SVGSVGElement, unknown>()
  .scaleExtent([0.02, 4])
  .clickDistance(4)
  .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => canvas.attr("transform", transform.toString()));

let picture: Picture | undefined;

function viewport(): DOMRect {
  return svg.node()?.getBoundingClientRect() ?? new DOMRect();
}

function fittingScale({ width, height }: Picture): number {
  return Math.min(1, viewport().width / width, viewport().height / height);
}

function centreOn({ x, y }: Point, scale: number): void {
  const { width, height } = viewport();
  svg.call(zooming.transform, zoomIdentity.translate(width / 2, height / 2).scale(scale).translate(-x, -y));
}

function fit(): void {
  if (picture) {
    centreOn({ x: picture.width / 2, y: picture.height / 2 }, fittingScale(picture));
  }
}

/** A smooth line that starts and ends at the outer points, and is drawn towards the others. */
function curve(points: Point[]): string {
  const segment = (point: Point, index: number): string => {
    const next = points[index + 1];
    if (index === 0 || !next) {
      return `${index === 0 ? "M" : "L"}${point.x},${point.y}`;
    }
    return `Q${point.x},${point.y} ${(point.x + next.x) / 2},${(point.y + next.y) / 2}`;
  };
  return points.map(segment).join(" ");
}

function draw(graph: Graph): Picture {
  const drawn = layOut(graph);
  const isPart = graph.nodes.length < graph.total;
  caption.text(isPart ? `${graph.title}: the nearest ${graph.nodes.length} of ${graph.total} nodes` : graph.title);
  canvas.selectChildren().remove();

  const edges = canvas.append("g").selectAll("g").data(drawn.edges).join("g").attr("class", "edge");
  edges.append("path").attr("d", (edge) => curve(edge.points));
  edges
    .append("text")
    .attr("transform", (edge) => `translate(${edge.x},${edge.y})`)
    .text((edge) => edge.label);

  const nodes = canvas
    .append("g")
    .selectAll("g")
    .data(drawn.nodes)
    .join("g")
    .attr("class", ({ node }) => `node ${node.kind}${node.hasHiddenNeighbours ? " rim" : ""}`)
    .attr("transform", (box) => `translate(${box.x - box.width / 2},${box.y - box.height / 2})`)
    .on("click", (_, box) => extension.postMessage({ kind: "clicked", node: drawn.nodes.indexOf(box) }));
  nodes
    .append("rect")
    .attr("width", (box) => box.width)
    .attr("height", (box) => box.height);

  nodes.each(function (box) {
    const lines = linesOf(box.node);
    const texts = select(this).selectAll("text").data(lines).join("text").text(String);
    texts.attr("x", box.width / 2).attr("y", (_, row) => box.height / 2 + (row - (lines.length - 1) / 2) * LINE_HEIGHT);
  });
  return drawn;
}

function isInView(box: Box, element: SVGSVGElement): boolean {
  const transform = zoomTransform(element);
  const [left, top] = transform.apply([box.x - box.width / 2, box.y - box.height]);
  const [right, bottom] = transform.apply([box.x + box.width / 2, box.y + box.height]);

  return left >= 0 && top >= 0 && right <= viewport().width && bottom <= viewport().height;
}

function show({ graph, current }: ToPage): void {
  picture = graph ? draw(graph) : picture;
  const element = svg.node();
  if (!picture || !element) {
    return;
  }

  canvas.selectAll(".node").classed("current", (_, index) => index === current);
  const edges = canvas.selectAll<SVGGElement, Picture["edges"][number]>(".edge");
  edges.classed("current", (edge) => edge.from === current || edge.to === current);

  const box = picture.nodes[current];
  if (graph && fittingScale(picture) >= READABLE_SCALE) {
    fit();
  } else if (graph) {
    centreOn(box ?? picture.nodes[0] ?? { x: 0, y: 0 }, 1);
  } else if (box && !isInView(box, element)) {
    centreOn(box, zoomTransform(element).k);
  }
}

function addButton(label: string, title: string, act: () => void): void {
  toolbar.append("button").attr("title", title).text(label).on("click", act);
}

const arrow = svg.append("defs").append("marker").attr("id", "arrow").attr("viewBox", "0 -4 8 8").attr("refX", 8);
arrow.attr("markerUnits", "userSpaceOnUse").attr("markerWidth", 8).attr("markerHeight", 8).attr("orient", "auto");
arrow.append("path").attr("d", "M0,-4 L8,0 L0,4");

addButton("−", "Zoom out", () => svg.call(zooming.scaleBy, 1 / ZOOM_STEP));
addButton("+", "Zoom in", () => svg.call(zooming.scaleBy, ZOOM_STEP));
addButton("Fit", "Show the whole picture", fit);
svg.call(zooming).on("dblclick.zoom", null);

window.addEventListener("message", (event: MessageEvent<ToPage>) => show(event.data));
extension.postMessage({ kind: "ready" });
