/** One floor as the server has it, and the edits on their way there. Requests go one at a time, in order. */

import { v4 as uuid } from "uuid";

import { ApiError, isRefusal, request } from "../../api/client";
import { newestPlan } from "../../api/early";
import type { Operation } from "../../api/operations";
import { cache, resource } from "../../api/queries";
import type { Changes, Plan, Session } from "../../api/types";
import { Store } from "../../ui/store";
import type { Mark } from "../../viewer/marks";
import { Outbox, type Pending, type Step } from "./outbox";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;
// A connection can die without closing. Sending again is safe, so a silent one is given up.
const TIMEOUT_MS = 20_000;
const MOST_UNDOS = 500;

interface State {
  plan?: Plan;
  pending: Pending[];
  /** Why the last request failed, while it is being retried. */
  trouble?: ApiError;
  /** The reasons for which edits were refused, until they are dismissed. */
  refusals: string[];
  /** The newest change that was made somewhere else. */
  arrival?: Changes;
  /** The IDs of this tab's steps, oldest first. Undoing an undo is redo. */
  undos: string[];
  redos: string[];
}

const unsaved = new Map<string, FloorSession>();

export class FloorSession {
  readonly state = new Store<State>({ pending: [], refusals: [], undos: [], redos: [] });
  readonly floorId: string;
  private readonly client = uuid();
  private readonly outcomes = new Map<string, (saved: boolean) => void>();
  private outbox?: Outbox;
  private stacksKey = "";
  private isOpen = false;
  private working = false;
  /** The newest revision that is known to exist, or Infinity when news may have been missed. */
  private wanted = 0;
  private retry?: number;
  private waitMs = FIRST_RETRY_MS;

  /** A session goes on saving after its page is left, and is taken up again on coming back. */
  static of(floorId: string): FloorSession {
    return unsaved.get(floorId) ?? new FloorSession(floorId);
  }

  private constructor(floorId: string) {
    this.floorId = floorId;
  }

  open(): () => void {
    this.isOpen = true;
    this.work();
    return () => (this.isOpen = false);
  }

  /** Resolves to whether it was saved. `base` is the revision that was on the screen when it was begun. */
  edit(operation: Operation, marks: Mark[] = [], base?: number): Promise<boolean> {
    return this.take({ path: "edits", body: { operation } }, marks, base);
  }

  restore(revision: number): Promise<boolean> {
    return this.take({ path: "restore", body: { revision } }, []);
  }

  undo() {
    const { undos, redos } = this.state.get();
    if (undos.length) this.stack(undos.slice(0, -1), [...redos, this.takeBack(undos)]);
  }

  redo() {
    const { undos, redos } = this.state.get();
    if (redos.length) this.stack([...undos, this.takeBack(redos)], redos.slice(0, -1));
  }

  /** Fetch what has changed, up to a revision that was announced or else up to the newest. */
  catchUp(revision = Infinity) {
    this.wanted = Math.max(this.wanted, revision);
    this.work();
  }

  /** Show why something that was typed cannot be used. */
  refuse(reason: unknown) {
    this.state.update({ refusals: [reason instanceof Error ? reason.message : String(reason)] });
  }

  /** Give up the edit that is holding up the others. */
  discard() {
    const [first] = this.state.get().pending;
    if (first && !this.working) this.settle(first, false);
    this.catchUp();
  }

  private take(step: Step, marks: Mark[], base?: number): Promise<boolean> {
    const id = this.queue(step, marks, base);
    this.stack([...this.state.get().undos, id].slice(-MOST_UNDOS), []);
    return new Promise((resolve) => this.outcomes.set(id, resolve));
  }

  private takeBack(stack: string[]): string {
    return this.queue({ path: "undo", body: { undo: stack.at(-1)! } }, []);
  }

  private queue(step: Step, marks: Mark[], base?: number): string {
    const { plan, pending } = this.state.get();
    const order = Math.max(Date.now(), (pending.at(-1)?.order ?? 0) + 1);
    const added = {
      ...step,
      id: uuid(),
      client: this.client,
      base_revision: base ?? plan!.revision,
      order,
      marks,
    };
    this.outbox!.add(added);
    unsaved.set(this.floorId, this);
    this.state.update({ pending: [...pending, added], refusals: [] });
    this.work();
    return added.id;
  }

  private stack(undos: string[], redos: string[]) {
    this.state.update({ undos, redos });
    sessionStorage.setItem(this.stacksKey, JSON.stringify({ undos, redos }));
  }

  private work() {
    if (!this.working) void this.drain();
  }

  private async drain() {
    clearTimeout(this.retry);
    this.working = true;
    try {
      for (let next = this.next(); next; next = this.next()) {
        await next;
        this.waitMs = FIRST_RETRY_MS;
        if (this.state.get().trouble) this.state.update({ trouble: undefined });
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.state.update({ trouble: error });
      if (!isRefusal(error)) this.retry = window.setTimeout(() => this.work(), this.waitMs);
      this.waitMs = Math.min(2 * this.waitMs, LAST_RETRY_MS);
    } finally {
      this.working = false;
    }
  }

  private next(): Promise<void> | undefined {
    const { plan, pending } = this.state.get();
    if (plan && pending[0]) return this.send(pending[0], plan);
    if (!this.isOpen) return;
    if (!plan) return this.load();
    if (this.wanted > plan.revision) return this.fetchChanges(plan);
  }

  private async load() {
    const [plan, { username }] = await Promise.all([
      newestPlan(this.floorId),
      cache.ensureQueryData(resource<Session>("session")),
    ]);
    this.outbox = new Outbox(username, this.floorId);
    this.stacksKey = `planlift.undo ${this.floorId} ${username}`;
    const stacks = JSON.parse(sessionStorage.getItem(this.stacksKey) ?? "{}") as Partial<State>;
    this.state.update({ ...stacks, plan, pending: this.outbox.all() });
  }

  private async fetchChanges(plan: Plan) {
    const options = { query: { since: plan.revision }, timeoutMs: TIMEOUT_MS };
    this.wanted = 0;
    try {
      const changes = await request<Changes>("GET", `floors/${this.floorId}/changes`, options);
      if (changes.revision > plan.revision)
        this.state.update({ plan: changed(plan, changes), arrival: changes });
    } catch (error) {
      this.wanted = Infinity;
      throw error;
    }
  }

  private async send(pending: Pending, plan: Plan) {
    const { id, client, base_revision, path } = pending;
    const body = { ...pending.body, id, client, base_revision, since: plan.revision };
    try {
      const options = { body, timeoutMs: TIMEOUT_MS };
      const changes = await request<Changes>("POST", `floors/${this.floorId}/${path}`, options);
      this.settle(pending, true, changed(plan, changes));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.settle(pending, false);
      this.state.update({ refusals: [...this.state.get().refusals, error.message] });
      this.wanted = Infinity;
    }
  }

  private settle(done: Pending, saved: boolean, plan = this.state.get().plan) {
    const pending = this.state.get().pending.filter(({ id }) => id !== done.id);
    this.outbox!.remove(done);
    if (pending.length === 0) unsaved.delete(this.floorId);
    this.state.update({ plan, pending });
    this.outcomes.get(done.id)?.(saved);
    this.outcomes.delete(done.id);
    if (saved) return;
    // What never happened cannot be undone.
    const { undos, redos } = this.state.get();
    const others = (stack: string[]) => stack.filter((id) => id !== done.id);
    this.stack(others(undos), others(redos));
    const undoing = pending.find(({ body }) => "undo" in body && body.undo === done.id);
    if (undoing) this.settle(undoing, false);
  }
}

/** Elements that did not change keep their identity, which is how the map knows to leave them alone. */
function changed(plan: Plan, changes: Changes): Plan {
  const elements = new Map([...plan.features, ...changes.features].map((element) => [element.id, element]));
  for (const id of changes.removed) elements.delete(id);
  const sameSheet = changes.to_sheet.every((value, index) => value === plan.to_sheet[index]);
  return {
    ...changes,
    to_sheet: sameSheet ? plan.to_sheet : changes.to_sheet,
    features: [...elements.values()],
  };
}
