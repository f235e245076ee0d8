// The user's rule files in the browser's storage, a key each. "Drafts" in docs/explorer.md gives the format.
import { checked, type RulesState } from "../state";

const PREFIX = "grundy-rules:";
const VERSION = 1;

export interface Draft {
  name: string;
  /** When it was first saved, in milliseconds. */
  created: number;
  state: Partial<RulesState>;
}

/** Undefined if it is damaged, or of a newer version. */
function parsed(json: string): Draft | undefined {
  try {
    const { version, name, created, state } = JSON.parse(json) as Record<string, unknown>;
    if (version !== VERSION || typeof name !== "string") return undefined;
    return { name, created: Number(created), state: checked("rules", state) };
  } catch {
    return undefined;
  }
}

export class Drafts {
  /** Why the last write failed, while any draft is only in this tab. */
  failure: "full" | "refused" | undefined;
  private readonly unsaved = new Map<string, Draft>();
  private listing: [file: string, draft: Draft | undefined][] | undefined;

  constructor(onChange: () => void) {
    addEventListener("storage", () => {
      this.listing = undefined;
      onChange();
    });
    addEventListener("beforeunload", (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  /** The oldest first, and last those that cannot be read. */
  list(): [file: string, draft: Draft | undefined][] {
    const keys = (): string[] => this.inStorage((storage) => Object.keys(storage)) ?? [];
    const files = (): string[] => keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return (this.listing ??= [...new Set([...files(), ...this.unsaved.keys()])]
      .map((file): [string, Draft | undefined] => [file, this.get(file)])
      .sort(([, one], [, other]) => (one?.created ?? Infinity) - (other?.created ?? Infinity)));
  }

  /** As it is now, whichever tab wrote it. */
  get(file: string): Draft | undefined {
    return this.unsaved.get(file) ?? parsed(this.stored(file) ?? "");
  }

  /** Whether something is stored there that this release cannot read, and so must leave alone. */
  isForeign(file: string): boolean {
    return this.stored(file) != null && !this.get(file);
  }

  put(file: string, name: string, state: RulesState): void {
    this.unsaved.set(file, { name, created: this.get(file)?.created ?? Date.now(), state: checked("rules", state) });
    this.flush();
  }

  remove(file: string): void {
    this.unsaved.delete(file);
    this.inStorage((storage) => storage.removeItem(PREFIX + file));
    this.flush();
  }

  /** `wanted`, with a number if that is taken. */
  freeName(wanted: string): string {
    this.listing = undefined;
    const taken = new Set(this.list().map(([, draft]) => draft?.name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
    return name;
  }

  private flush(): void {
    [this.listing, this.failure] = [undefined, undefined];
    for (const [file, draft] of this.unsaved) {
      try {
        localStorage.setItem(PREFIX + file, JSON.stringify({ version: VERSION, ...draft }));
        this.unsaved.delete(file);
      } catch (thrown) {
        this.failure = thrown instanceof DOMException && thrown.name === "QuotaExceededError" ? "full" : "refused";
      }
    }
  }

  private stored(file: string): string | null | undefined {
    return this.inStorage((storage) => storage.getItem(PREFIX + file));
  }

  /** A browser that refuses storage throws at the very name. Writing then fails too, which is what is reported. */
  private inStorage<T>(work: (storage: Storage) => T): T | undefined {
    try {
      return work(localStorage);
    } catch {
      return undefined;
    }
  }
}
