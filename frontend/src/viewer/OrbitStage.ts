/** A 3D view that can be turned, moved and clicked. It draws only when something has changed. */

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Stage } from "./stage";

// The share of the view that the model fills when it is fitted.
const FILL = 0.92;
// The bar of controls floats over this much of the top of the view.
const COVERED_PX = 56;
// A pointer that moved further than this was turning the model, not clicking it.
const CLICK_PX = 5;

export abstract class OrbitStage implements Stage {
  protected readonly renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  protected readonly scene = new THREE.Scene();
  private readonly camera = new THREE.PerspectiveCamera(30);
  private readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
  private readonly resizes = new ResizeObserver(() => this.resize());
  private readonly target: HTMLElement;
  protected viewpoint: THREE.Vector3;
  private frameRequest = 0;
  /** Until someone moves the view, it follows the size of its pane. */
  private fitted = true;

  /** `viewpoint` is the direction from the model to the camera when it is fitted. */
  constructor(target: HTMLElement, viewpoint: THREE.Vector3) {
    this.target = target;
    this.viewpoint = viewpoint;
    const canvas = this.renderer.domElement;
    target.append(canvas);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));

    this.controls.maxPolarAngle = Math.PI / 2;
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.draw());

    const pressedAt = new THREE.Vector2();
    const hasMoved = (event: MouseEvent) =>
      pressedAt.distanceTo(new THREE.Vector2(event.offsetX, event.offsetY)) >= CLICK_PX;
    canvas.addEventListener("pointerdown", (event) => pressedAt.set(event.offsetX, event.offsetY));
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons && hasMoved(event)) this.fitted = false;
    });
    canvas.addEventListener("wheel", () => (this.fitted = false), { passive: true });
    canvas.addEventListener("click", (event) => {
      if (hasMoved(event)) return;
      const ray = new THREE.Raycaster();
      const [x, y] = [event.offsetX / target.clientWidth, event.offsetY / target.clientHeight];
      ray.setFromCamera(new THREE.Vector2(2 * x - 1, 1 - 2 * y), this.camera);
      this.clicked(ray, event);
    });
    this.resizes.observe(target);
  }

  /** What fitting brings into view. */
  protected abstract bounds(): THREE.Box3;

  protected abstract clicked(ray: THREE.Raycaster, event: MouseEvent): void;

  fit() {
    const box = this.bounds();
    if (box.isEmpty()) return;
    const centre = box.getCenter(new THREE.Vector3());
    this.camera.position.copy(centre).add(this.viewpoint);
    this.camera.lookAt(centre);
    const distance = distanceToSee(box, this.camera);
    this.camera.position.copy(centre).addScaledVector(this.viewpoint, distance);
    this.camera.near = distance / 100;
    this.camera.far = distance * 10;
    this.camera.updateProjectionMatrix();
    this.controls.maxDistance = distance * 5;
    this.controls.target.copy(centre);
    this.controls.update();
    this.fitted = true;
    this.draw();
  }

  zoom(steps: number) {
    this.fitted = false;
    this.camera.position.lerp(this.controls.target, 1 - 2 ** -steps);
    this.controls.update();
  }

  dispose() {
    cancelAnimationFrame(this.frameRequest);
    this.resizes.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    // Browsers allow few contexts at once, and are slow to collect them.
    this.renderer.forceContextLoss();
    this.renderer.domElement.remove();
  }

  /** Also call this when the model's size has changed. */
  protected resize() {
    const { clientWidth: width, clientHeight: height } = this.target;
    if (!width || !height) return;
    // Setting a canvas's size makes its buffers anew, even where the size is the same.
    const size = new THREE.Vector2(width, height);
    if (!size.equals(this.renderer.getSize(new THREE.Vector2()))) this.renderer.setSize(width, height);
    const covered = Math.min(COVERED_PX, height / 2);
    this.camera.setViewOffset(width, height - covered, 0, -covered, width, height);
    if (this.fitted) this.fit();
    this.draw();
  }

  protected draw() {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      this.renderer.render(this.scene, this.camera);
    });
  }
}

/** How far from the middle of `box` the camera must stand, facing as it does, to see all of it. */
function distanceToSee(box: THREE.Box3, camera: THREE.PerspectiveCamera): number {
  const half = box.getSize(new THREE.Vector3()).multiplyScalar(0.5);
  const toCamera = camera.quaternion.clone().invert();
  const slope = FILL * Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => [-1, 1].map((z) => new THREE.Vector3(x, y, z))),
  );
  return Math.max(
    ...corners.map((corner) => {
      const { x, y, z } = corner.multiply(half).applyQuaternion(toCamera);
      return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
    }),
  );
}
