import { Notice } from "../../ui/States";
import { useChange } from "../queries";
import type { Building } from "../types";

const FIELDS = [
  ["street", "Street", ""],
  ["town", "Town", ""],
  ["country", "Country", "Two letters, as DK"],
  ["language", "Language", "Of the room names, as en"],
] as const;

export function Address({ building, mayEdit }: { building: Building; mayEdit: boolean }) {
  const save = useChange(building);
  return (
    <section aria-label="Address">
      <header>
        <h2>Address</h2>
        <span className="quiet" role="status">
          {save.isSuccess ? "Saved" : "For IMDF indoor maps"}
        </span>
      </header>
      <form
        onChange={() => save.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate([
            "PATCH",
            `buildings/${building.id}`,
            { venue: Object.fromEntries(new FormData(event.currentTarget)) },
          ]);
        }}
      >
        {FIELDS.map(([name, title, hint]) => (
          <label key={name} className="line-field">
            <span>{title}</span>
            <input name={name} defaultValue={building.venue[name]} placeholder={hint} readOnly={!mayEdit} />
          </label>
        ))}
        <Notice error={save.error} />
        {mayEdit && (
          <div className="doings">
            <button className="button small" disabled={save.isPending}>
              Save address
            </button>
          </div>
        )}
      </form>
    </section>
  );
}
