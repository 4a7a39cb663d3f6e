/** The 3D view of one floor. It shows the server's own glTF export. */

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { Daylight } from "./Daylight";
import { SELECTED_COLOUR } from "./elements";
import { OrbitStage } from "./OrbitStage";
import type { OnPick } from "./stage";

type Part = THREE.Mesh<THREE.BufferGeometry, THREE.Material>;

// From the south and a little to the east, steep enough to see the floor of each room.
const VIEWPOINT = new THREE.Vector3(0.38, 1.2, 0.85).normalize();

export class ModelScene extends OrbitStage {
  private readonly highlight = new THREE.MeshLambertMaterial({
    color: SELECTED_COLOUR,
    side: THREE.DoubleSide,
    shadowSide: THREE.BackSide,
  });
  private readonly daylight = new Daylight();
  private readonly onPick: OnPick;
  private model = new THREE.Group();
  /** Each part's own material, which the highlight stands in for. */
  private parts = new Map<Part, THREE.Material>();
  private wanted?: ArrayBuffer;
  private selected: readonly string[] = [];

  constructor(target: HTMLElement, onPick: OnPick) {
    super(target, VIEWPOINT);
    this.onPick = onPick;
    // The light never moves, so shadows are drawn once for each model.
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.scene.add(this.daylight);
  }

  async show(glb: ArrayBuffer) {
    this.wanted = glb;
    const { scene: model } = await new GLTFLoader().parseAsync(glb, "");
    // A newer model may have been asked for meanwhile, or the view closed.
    if (this.wanted !== glb) return;
    this.release();
    this.model = model;
    // It faces as its plan does, however it is turned in its building.
    for (const floor of model.children) floor.quaternion.identity();
    model.traverse((object) => {
      if (object instanceof THREE.Mesh) this.parts.set(object as Part, (object as Part).material);
    });
    this.scene.add(model);
    this.daylight.shineOn(model);
    this.renderer.shadowMap.needsUpdate = true;
    this.select(this.selected);
    this.resize();
  }

  select(ids: readonly string[]) {
    this.selected = ids;
    const chosen = new Set<string | null>(ids);
    for (const [part, material] of this.parts)
      part.material = chosen.has(idOf(part)) ? this.highlight : material;
    this.draw();
  }

  override dispose() {
    this.wanted = undefined;
    this.release();
    super.dispose();
  }

  protected bounds() {
    return new THREE.Box3().setFromObject(this.model);
  }

  protected clicked(ray: THREE.Raycaster, event: MouseEvent) {
    const hit = ray.intersectObjects([...this.parts.keys()], false)[0];
    this.onPick(hit ? idOf(hit.object) : null, event.shiftKey);
  }

  private release() {
    this.scene.remove(this.model);
    for (const [part, material] of this.parts) {
      part.geometry.dispose();
      material.dispose();
    }
    this.parts = new Map();
  }
}

/** A node with several materials loads as a group, which holds the ID for its meshes. */
function idOf(object: THREE.Object3D): string | null {
  const { id, kind } = (object.userData.id ? object.userData : (object.parent?.userData ?? {})) as Record<
    string,
    string
  >;
  return kind === "slab" ? null : (id ?? null);
}
