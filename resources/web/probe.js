// The live probe. It repeats the program's vote under stored metrics, as docs/method.md defines it.
/* exported paintProbe, probeAt */

/**
 * `corners` are the map's top left, top right and bottom left in model space.
 * @typedef {{points: number, sites: number, metrics: number, blends: boolean, k: number, vote: string,
 *            byHand: boolean, corners: number[]}} ProbeModel
 */
/** @typedef {{at: string, labels: number[], counts: number[], classes: [string, string][]}} TrainingPoints */
/** @typedef {{point: number, squared: number}} Neighbour */
/** @typedef {{query: Point, metric: number[], voters: Neighbour[], votes: Map<number, number>, winner: number}} Probe */

const identity = [1, 0, 0, 1];
const blendedPoints = 6;

/** @type {Map<string, Float32Array>} */
const unpacked = new Map();

/** @param {string} packed */
function unpackFloats(packed) {
  const floats = unpacked.get(packed) ?? new Float32Array(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)).buffer);
  unpacked.set(packed, floats);
  return floats;
}

/**
 * @param {Float32Array} points
 * @param {Point} query
 * @param {number[]} metric
 * @returns {Neighbour[]}
 */
function byDistance(points, [x, y], [a, b, , c]) {
  return Array.from({ length: points.length / 2 }, (_, point) => {
    const [dx, dy] = [points[2 * point] - x, points[2 * point + 1] - y];
    return { point, squared: a * dx * dx + 2 * b * dx * dy + c * dy * dy };
  }).sort((first, second) => first.squared - second.squared || first.point - second.point);
}

/**
 * @param {ProbeModel} model
 * @param {Point} query
 */
function metricAt(model, query) {
  const metrics = unpackFloats(lesson.assets[model.metrics]);
  const nearest = byDistance(unpackFloats(lesson.assets[model.sites]), query, identity).slice(0, model.blends ? blendedPoints + 1 : 1);
  const distances = nearest.map(({ squared }) => Math.sqrt(squared));
  const [closest, radius] = [distances[0], distances[distances.length - 1]];
  const shares = closest === 0 || closest === radius ? [1] : distances.map((distance) => ((radius - distance) / distance) ** 2);
  const total = shares.reduce((sum, share) => sum + share);
  return identity.map((_, entry) => shares.reduce((sum, share, i) => sum + (share / total) * metrics[4 * nearest[i].point + entry], 0));
}

/**
 * What a row of each voter counts. Those as far as the k-th share the votes that are left.
 * @param {Neighbour[]} nearest
 * @param {number[]} counts
 * @param {number} k
 */
function hardWeights(nearest, counts, k) {
  const rows = (/** @type {Neighbour[]} */ some) => some.reduce((sum, { point }) => sum + counts[point], 0);
  let open = k;
  const last = nearest.find(({ point }) => (open -= counts[point]) <= 0) ?? nearest[nearest.length - 1];
  const voters = nearest.filter(({ squared }) => squared <= last.squared);
  const tied = rows(voters.filter(({ squared }) => squared === last.squared));
  return voters.map(({ squared }) => (squared === last.squared ? Math.min(1, (k - rows(voters) + tied) / tied) : 1));
}

/**
 * @param {Neighbour[]} nearest
 * @param {number[]} counts
 * @param {number} k
 */
function softWeights(nearest, counts, k) {
  const voters = nearest.slice(0, Math.min(4 * k + 8, Math.max(64, 2 * k + 1)));
  const excesses = voters.map(({ squared }) => squared - nearest[0].squared);
  const first = voters.flatMap(({ point }, i) => Array(counts[point]).fill(excesses[i])).slice(0, 2 * k + 1);
  const width = first.reduce((sum, excess) => sum + excess) / first.length;
  return excesses.map((excess) => (excess === 0 ? 1 : Math.exp((-2 * excess) / width)));
}

/**
 * @param {ProbeModel} model
 * @param {Point} place As shares of the map's width and height.
 * @returns {Probe}
 */
function probeAt(model, [across, down]) {
  /** @type {TrainingPoints} */
  const points = lesson.assets[model.points];
  const [left, top, rightX, rightY, bottomX, bottomY] = model.corners;
  /** @type {Point} */
  const query = [left + across * (rightX - left) + down * (bottomX - left), top + across * (rightY - top) + down * (bottomY - top)];
  const metric = metricAt(model, query);
  const nearest = byDistance(unpackFloats(points.at), query, metric);
  const closest = nearest[0].squared;
  const weights = model.vote === "soft" ? softWeights(nearest, points.counts, model.k) : hardWeights(nearest, points.counts, model.k);
  /** @type {Map<number, number>} */
  const votes = new Map();
  weights.forEach((weight, i) => {
    const { point, squared } = nearest[i];
    const share = model.vote === "distance" && squared !== closest ? closest / squared : 1;
    votes.set(points.labels[point], (votes.get(points.labels[point]) ?? 0) + points.counts[point] * weight * share);
  });
  const voters = nearest.filter((_, i) => weights[i] >= (model.vote === "soft" ? 0.1 : 0));
  // Of equal votes, the first is the nearest voter's.
  const [winner] = [...votes].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  return { query, metric, voters, votes, winner };
}

/**
 * @param {Surface} surface
 * @param {ProbeModel} model
 * @param {Probe} probe
 */
function paintProbe({ pen, width, height, marks }, model, { query, metric, voters }) {
  const [left, top, rightX, rightY, bottomX, bottomY] = model.corners;
  const toScreen = new DOMMatrix([(rightX - left) / width, (rightY - top) / width, (bottomX - left) / height, (bottomY - top) / height, left, top]).inverse();
  const points = unpackFloats(lesson.assets[model.points].at);
  /** @type {(x: number, y: number, radius: number) => void} */
  const circle = (x, y, radius) => {
    const at = toScreen.transformPoint({ x, y });
    pen.beginPath();
    pen.arc(at.x, at.y, radius * marks, 0, 2 * Math.PI);
  };
  pen.strokeStyle = pen.fillStyle = "#7a1fc4";
  pen.lineWidth = 2.2 * marks;

  // The ellipse passes through the farthest voter.
  const [a, b, , c] = metric;
  const turn = Math.atan2(2 * b, a - c) / 2;
  const spread = Math.hypot((a - c) / 2, b);
  const [short, long] = [1, -1].map((sign) => Math.sqrt(voters[voters.length - 1].squared / Math.max((a + c) / 2 + sign * spread, 1e-12)));
  pen.beginPath();
  for (let step = 0; step <= 180; ++step) {
    const [u, v] = [short * Math.cos((step * Math.PI) / 90), long * Math.sin((step * Math.PI) / 90)];
    const at = toScreen.transformPoint({ x: query[0] + u * Math.cos(turn) - v * Math.sin(turn), y: query[1] + u * Math.sin(turn) + v * Math.cos(turn) });
    pen.lineTo(at.x, at.y);
  }
  pen.stroke();
  for (const { point } of voters) {
    circle(points[2 * point], points[2 * point + 1], 7.5);
    pen.stroke();
  }
  circle(query[0], query[1], 4.5);
  pen.fill();
}
