// The 3D picture, in WebGL.
import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  Color,
  ColorManagement,
  DataTexture,
  DoubleSide,
  Group,
  LinearFilter,
  LinearSRGBColorSpace,
  type Material,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Points,
  Scene,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { paintFigure, sheet } from "./marks";
import { floats, integers, type Markers, type Solid } from "./protocol";

// The palette's colours are to reach the screen as they are.
ColorManagement.enabled = false;

const shared = { paper: { value: new Color() }, depths: { value: new Vector2() }, zoom: { value: 1 } };
const haze = `
  uniform vec3 paper;
  uniform vec2 depths;
  varying float depth;
  vec3 hazy(vec3 colour) {
    return mix(colour, paper, 0.6 * smoothstep(0.4, 0.95, (depth - depths.x) / (depths.y - depths.x)));
  }`;
const placing = `
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  depth = -seen.z;
  gl_Position = projectionMatrix * seen;`;

/** The objects for one part of a scene, with all that they hold on the graphics card. */
class Part extends Group {
  private held: (BufferGeometry | Material | Texture)[] = [];

  constructor(readonly solid: Solid) {
    super();
    if (solid.markers.symbols.length > 0) this.addMarkers(solid.markers);
    for (const { width, places, colours } of solid.segments) {
      const geometry = new LineSegmentsGeometry().setPositions(floats(places)).setColors(floats(colours));
      this.add(
        new LineSegments2(
          this.hold(geometry),
          this.hold(new LineMaterial({ linewidth: width, vertexColors: true })),
        ),
      );
    }
    for (const surface of solid.surfaces) this.addSurface(surface);
    for (const plane of solid.planes) this.addPlane(plane);
  }

  release() {
    for (const thing of this.held) thing.dispose();
  }

  private hold<Thing extends Part["held"][number]>(thing: Thing) {
    this.held.push(thing);
    return thing;
  }

  private geometryOf(attributes: Record<string, [Float32Array, number]>) {
    const geometry = this.hold(new BufferGeometry());
    for (const [name, [values, size]] of Object.entries(attributes))
      geometry.setAttribute(name, new BufferAttribute(values, size));
    return geometry;
  }

  /** They look as they do on a map, since each is cut from a sheet of the same figures. */
  private addMarkers({ symbols, rows }: Markers) {
    const cell = 2 * Math.ceil(Math.max(...symbols.map(({ reach }) => reach)));
    const columns = Math.ceil(Math.sqrt(symbols.length));
    const figures = sheet([columns * cell, columns * cell], 2);
    symbols.forEach((symbol, i) =>
      paintFigure(figures, symbol, [((i % columns) + 0.5) * cell, (Math.floor(i / columns) + 0.5) * cell]),
    );
    const texture = this.hold(
      Object.assign(new CanvasTexture(figures.canvas), { flipY: false, minFilter: LinearFilter }),
    );
    const values = floats(rows);
    const geometry = this.geometryOf({
      position: [values.filter((_, i) => i % 6 < 3), 3],
      look: [values.filter((_, i) => i % 6 >= 3), 3],
    });
    const material = new ShaderMaterial({
      uniforms: {
        ...shared,
        figures: { value: texture },
        columns: { value: columns },
        size: { value: cell },
      },
      vertexShader: `
        attribute vec3 look;
        uniform float columns, size, zoom;
        varying float depth, strength;
        varying vec2 cell;
        void main() {${placing}
          gl_PointSize = size * zoom;
          strength = 0.2 + 0.8 * look.x;
          float row = floor((look.y + 0.5) / columns);
          cell = vec2(look.y - row * columns, row);
        }`,
      // Blended with the paper, since translucent points would have to be sorted for every frame.
      fragmentShader: `${haze}
        uniform sampler2D figures;
        uniform float columns;
        varying float strength;
        varying vec2 cell;
        void main() {
          vec4 colour = texture2D(figures, (cell + gl_PointCoord) / columns);
          if (colour.a < 0.45) discard;
          gl_FragColor = vec4(hazy(mix(paper, colour.rgb, strength)), 1.0);
        }`,
    });
    this.add(new Points(geometry, this.hold(material)));
  }

  private addSurface({ places, normals, colours, triangles, opacity, back }: Solid["surfaces"][number]) {
    const geometry = this.geometryOf({
      position: [floats(places), 3],
      normal: [floats(normals), 3],
      tint: [floats(colours), 3],
    });
    geometry.setIndex(new BufferAttribute(integers(triangles), 1));
    const solid = opacity >= 1;
    const material = new ShaderMaterial({
      side: DoubleSide,
      transparent: !solid,
      depthWrite: solid,
      uniforms: {
        ...shared,
        opacity: { value: opacity },
        back: { value: new Color(back ?? 0) },
        hasBack: { value: back !== null },
      },
      vertexShader: `
        attribute vec3 tint;
        varying float depth;
        varying vec3 outward;
        varying vec3 front;
        void main() {${placing}
          outward = normalMatrix * normal;
          front = tint;
        }`,
      // The light comes from the upper left. Like glass, a surface is denser where it is seen edge on.
      fragmentShader: `${haze}
        uniform float opacity;
        uniform vec3 back;
        uniform bool hasBack;
        varying vec3 outward;
        varying vec3 front;
        void main() {
          vec3 facing = normalize(gl_FrontFacing ? outward : -outward);
          vec3 lit = (gl_FrontFacing || !hasBack ? front : back) * (0.72 + 0.34 * dot(facing, vec3(-0.4, 0.55, 0.73)));
          float glass = min(max(opacity, 0.9), opacity * (0.8 + 2.2 * pow(1.0 - abs(facing.z), 3.0)));
          gl_FragColor = vec4(hazy(lit), opacity >= 1.0 ? 1.0 : glass);
        }`,
    });
    this.add(new Mesh(geometry, this.hold(material)));
  }

  private addPlane({ corners, texturePlaces, picture, solid }: Solid["planes"][number]) {
    const geometry = this.geometryOf({ position: [floats(corners), 3], uv: [floats(texturePlaces), 2] });
    geometry.setIndex(
      Array.from({ length: geometry.attributes.position.count - 2 }, (_, i) => [0, i + 1, i + 2]).flat(),
    );
    const map = this.hold(
      Object.assign(new DataTexture(picture.rgba, picture.width, picture.height), {
        magFilter: LinearFilter,
        minFilter: LinearFilter,
        needsUpdate: true,
      }),
    );
    const look = solid ? { alphaTest: 0.5 } : { transparent: true, opacity: 0.85, depthWrite: false };
    this.add(new Mesh(geometry, this.hold(new MeshBasicMaterial({ map, side: DoubleSide, ...look }))));
  }
}

window.volumeRenderer = () => {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (!context) return () => "This browser has no WebGL 2. Switch 3D off to see slices.";
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  const parts = new Map<string, Part>();

  return ({ name, size, box, camera: { position, focus, up, angle } }, state, ratio) => {
    const scene = new Scene();
    for (const part of ["marks", "fields", "planes"]) {
      const key = `${name} ${part}` as `volume${string}`;
      const solid = state[key];
      if (!solid) continue;
      if (parts.get(key)?.solid !== solid) {
        parts.get(key)?.release();
        parts.set(key, new Part(solid));
      }
      scene.add(parts.get(key)!);
    }
    const [low, high, eye] = [...box, position].map((place) => new Vector3(...place));
    const radius = low.distanceTo(high) / 2;
    const distance = low.lerp(high, 0.5).distanceTo(eye);
    const camera = new PerspectiveCamera(
      angle,
      size[0] / size[1],
      Math.max(distance - 2 * radius, radius / 100),
      distance + 2 * radius,
    );
    camera.position.copy(eye);
    camera.up.set(...up);
    camera.lookAt(...focus);
    // In a small view, points of the usual size would hide everything else.
    shared.zoom.value = ratio * Math.min(1, Math.max(0.5, size[0] / 700));
    shared.depths.value.set(distance - radius, distance + radius);
    scene.background = shared.paper.value.set(state.palette.paper.slice(0, 7));
    if (!renderer.getSize(new Vector2()).equals(new Vector2(...size)) || renderer.getPixelRatio() !== ratio)
      renderer.setDrawingBufferSize(...size, ratio);
    renderer.render(scene, camera);
    return canvas;
  };
};
