import { type ReactNode, useState } from "react";

import { limits, objectsIn, resolve, type Schema, type Shape, typeName } from "./schema";

/** Text whose `backticks` mark code. */
export function Words({ children = "" }: { children?: string }) {
  return children.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

/** Its contents are made only once it is open, since the whole schema unfolded is enormous. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}

interface Props {
  shape: Shape;
  schema: Schema;
  /** Whether it is something to send, so that it matters which fields are required. */
  sent?: boolean;
}

export function Fields({ shape, schema, sent }: Props) {
  const objects = objectsIn(shape, schema);
  if (objects.length > 1) {
    return objects.map((object, index) => (
      <Fold key={index} summary={<code>{String(object.properties?.op?.enum?.[0] ?? object.title)}</code>}>
        <p className="quiet">
          <Words>{object.description}</Words>
        </p>
        <Fields shape={object} schema={schema} sent={sent} />
      </Fold>
    ));
  }
  const { properties = {}, required = [] } = objects[0] ?? {};
  return (
    <ul className="reference-fields">
      {Object.entries(properties).map(([name, given]) => {
        const field = resolve(given, schema);
        const inside = objectsIn(field, schema).length;
        return (
          <li key={name}>
            <code>{name}</code>
            <div>
              <span className="quiet">
                {typeName(field, schema)}
                {sent && required.includes(name) && ", required"}
              </span>
              <p>
                <Words>{`${field.description ?? ""} ${limits(field)}`}</Words>
              </p>
              {inside > 0 && (
                <Fold summary={inside > 1 ? `One of ${inside} kinds` : "Fields"}>
                  <Fields shape={field} schema={schema} sent={sent} />
                </Fold>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
