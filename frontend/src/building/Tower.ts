/** The whole building in 3D: floors together, apart or alone, with coloured rooms, pins and a route. */

import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";

import { Daylight } from "../viewer/Daylight";
import { KINDS, SELECTED_COLOUR } from "../viewer/elements";
import { OrbitStage } from "../viewer/OrbitStage";
import { PLAIN_ROOM, ROUTE_COLOUR } from "./colours";
import type { FloorMeshes, Merged } from "./meshes";
import type { Pin, Route, ShownLevel, Spot } from "./types";

// The view faces the building's longer side: low enough to look in between floors, or down into one alone.
const [BETWEEN, ABOVE] = [0.7, 1.5];
const FROM_SOUTH = new THREE.Vector3(0.38, 0, 0.85);
const FROM_EAST = new THREE.Vector3(0.85, 0, 0.38);
// Pulled fully apart, floors gain this share of the building's depth between them.
const WIDEST_GAP = 1.4;
const WAIST_M = 1;
const PIN_RADIUS_M = 0.3;

export interface Showing {
  levels: ShownLevel[];
  meshes: (FloorMeshes | undefined)[];
  only: string | null;
  /** From 0 to 1. */
  apart: number;
  colours: Map<string, string>;
  selected: string | null;
  pins: Pin[];
  route?: Route;
}

class Storey extends THREE.Group {
  readonly source: FloorMeshes;
  readonly rooms: THREE.Mesh;

  constructor(source: FloorMeshes, solid: THREE.Material, glass: THREE.Material) {
    super();
    this.source = source;
    this.rooms = meshOf(source.rooms, solid);
    this.add(this.rooms, meshOf(source.solid, solid), meshOf(source.glass, glass));
  }

  paint(colourOf: (room: string) => string) {
    const [attribute, colour] = [this.rooms.geometry.getAttribute("color"), new THREE.Color()];
    for (const { id, from, to } of this.source.rooms.spans) {
      colour.set(colourOf(id));
      for (let vertex = from; vertex < to; vertex++) attribute.setXYZ(vertex, colour.r, colour.g, colour.b);
    }
    attribute.needsUpdate = true;
  }
}

export class Tower extends OrbitStage {
  private readonly solid = new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true });
  private readonly glass = Object.assign(this.solid.clone(), { transparent: true, opacity: 0.45 });
  // A route shows through walls and slabs, or most of it would be hidden.
  private readonly through = { color: ROUTE_COLOUR, depthTest: false, transparent: true };
  private readonly line = new LineMaterial({ ...this.through, linewidth: 4 });
  private readonly end = new THREE.MeshBasicMaterial(this.through);
  private readonly pin = new THREE.MeshLambertMaterial({ color: KINDS.pin.colour });
  private readonly storeys = new Map<string, Storey>();
  private readonly marks = new THREE.Group();
  private readonly daylight = new Daylight();
  private readonly onPick: (room: string | null) => void;
  private only: string | null = null;

  constructor(target: HTMLElement, onPick: (room: string | null) => void) {
    super(target, FROM_SOUTH);
    this.onPick = onPick;
    this.scene.add(this.daylight, this.marks);
  }

  show({ levels, meshes, only, apart, colours, selected, pins, route }: Showing) {
    this.stock(levels, meshes);
    if (this.storeys.size === 0) return;
    const heights = this.arrange(levels, only, apart);
    for (const storey of this.storeys.values())
      storey.paint((id) => (id === selected ? SELECTED_COLOUR : (colours.get(id) ?? PLAIN_ROOM)));

    const at = (floor: string, [x, y]: Spot) => new THREE.Vector3(x, heights.get(floor)! + WAIST_M, -y);
    const isShown = ({ floor }: { floor: string }) => heights.has(floor);
    release(this.marks);
    for (const pin of pins.filter(isShown)) this.ball(at(pin.floor, pin.at), PIN_RADIUS_M, this.pin);
    const walk = route?.legs.filter(isShown).flatMap((leg) => leg.points.map((spot) => at(leg.floor, spot)));
    if (walk && walk.length > 1) {
      this.marks.add(new Line2(new LineGeometry().setFromPoints(walk), this.line));
      const radius = this.bounds().getSize(new THREE.Vector3()).length() / 160;
      for (const end of [walk[0]!, walk.at(-1)!]) this.ball(end, radius, this.end);
    }

    if (only !== this.only) this.fit();
    this.only = only;
    this.resize();
  }

  override dispose() {
    [this.marks, ...this.storeys.values()].forEach(release);
    super.dispose();
  }

  protected bounds() {
    return this.shown().reduce((box, storey) => box.expandByObject(storey), new THREE.Box3());
  }

  protected clicked(ray: THREE.Raycaster) {
    const hits = ray.intersectObjects(this.shown());
    const storey = hits[0]?.object.parent as Storey | undefined;
    // Walls hide much of each room, so a click on one goes through to the room behind it.
    const vertex = hits.find(({ object }) => object === storey?.rooms)?.face?.a ?? Infinity;
    this.onPick(storey?.source.rooms.spans.find(({ to }) => vertex < to)?.id ?? null);
  }

  private shown() {
    return [...this.storeys.values()].filter((storey) => storey.visible);
  }

  /** A floor keeps its old meshes until its new ones have come. */
  private stock(levels: ShownLevel[], meshes: Showing["meshes"]) {
    const wanted = new Map(
      levels.map(({ id }) => [id, meshes.find((each) => each?.floor === id) ?? this.storeys.get(id)?.source]),
    );
    for (const [id, storey] of this.storeys) {
      if (wanted.get(id) === storey.source) continue;
      release(storey.removeFromParent());
      this.storeys.delete(id);
    }
    for (const [id, source] of wanted) {
      if (!source || this.storeys.has(id)) continue;
      const storey = new Storey(source, this.solid, this.glass);
      this.storeys.set(id, storey);
      this.scene.add(storey);
      this.daylight.shineOn(storey);
    }
  }

  /** Gives the height at which each floor that is shown lies. */
  private arrange(levels: ShownLevel[], only: string | null, apart: number): Map<string, number> {
    const placed = levels.flatMap((level, index) => {
      const [storey, [a, , c, d, , f]] = [this.storeys.get(level.id), level.to_building];
      if (!storey) return [];
      storey.visible = !only || only === level.id;
      storey.position.set(c, level.elevation_m, -f);
      storey.rotation.y = Math.atan2(d, a);
      return storey.visible ? [{ id: level.id, storey, index }] : [];
    });
    const { x, z } = this.bounds().getSize(new THREE.Vector3());
    this.viewpoint = (z > x ? FROM_EAST : FROM_SOUTH)
      .clone()
      .setY(placed.length > 1 ? BETWEEN : ABOVE)
      .normalize();
    const gap = only ? 0 : apart * WIDEST_GAP * Math.min(x, z);
    return new Map(placed.map(({ id, storey, index }) => [id, (storey.position.y += gap * index)]));
  }

  private ball(at: THREE.Vector3, radius: number, material: THREE.Material) {
    this.marks.add(
      new THREE.Mesh(new THREE.SphereGeometry(radius, 12, 8).translate(at.x, at.y, at.z), material),
    );
  }
}

function meshOf({ positions, colours, indices }: Merged, material: THREE.Material): THREE.Mesh {
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.BufferAttribute(colours, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  return new THREE.Mesh(geometry, material);
}

function release(group: THREE.Object3D) {
  for (const child of group.children) (child as THREE.Mesh).geometry.dispose();
  group.clear();
}
