/** As much of OpenAPI as the server's schema uses. */

export interface Shape {
  $ref?: string;
  title?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: (string | number | null)[];
  const?: unknown;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  items?: Shape | false;
  prefixItems?: Shape[];
  allOf?: Shape[];
  anyOf?: Shape[];
  oneOf?: Shape[];
}

export type Content = Record<string, { schema: Shape }>;

export interface Operation {
  description?: string;
  tags: string[];
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Shape }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface Schema {
  info: { description: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Shape> };
}

/** With its reference followed. What is said beside a reference wins over what it refers to. */
export function resolve(shape: Shape, schema: Schema): Shape {
  const { $ref, allOf, ...own } = shape;
  const base = $ref ? schema.components.schemas[$ref.split("/").at(-1)!] : allOf?.[0];
  return base ? { ...resolve(base, schema), ...own } : own;
}

const choices = (shape: Shape, schema: Schema) =>
  (shape.anyOf ?? shape.oneOf)?.map((choice) => resolve(choice, schema));

function contents({ items, additionalProperties: values }: Shape): Shape | undefined {
  return items || (typeof values === "object" && Object.keys(values).length > 0 ? values : undefined);
}

export function typeName(given: Shape, schema: Schema): string {
  const shape = resolve(given, schema);
  const either = (names: string[]) => [...new Set(names)].join(" or ");
  const options = choices(shape, schema);
  if (options) return either(options.map((option) => typeName(option, schema)));
  if (shape.prefixItems) return `[${shape.prefixItems.map((item) => typeName(item, schema)).join(", ")}]`;
  const inner = contents(shape);
  return either(
    [shape.type ?? (shape.enum ? typeof shape.enum[0] : "any")].flat().map((type) => {
      if (inner && type !== "null")
        return `${type === "array" ? "list" : "map"} of ${typeName(inner, schema)}`;
      return type === "string" && shape.format ? shape.format.replace("binary", "file") : type;
    }),
  );
}

/** The objects that a value is, holds, or may be one of. */
export function objectsIn(given: Shape, schema: Schema): Shape[] {
  const shape = resolve(given, schema);
  if (shape.properties) return [shape];
  const inner = contents(shape);
  return (choices(shape, schema) ?? (inner ? [inner] : [])).flatMap((each) => objectsIn(each, schema));
}

export function limits(shape: Shape): string {
  const { minimum, maximum } = shape;
  const values = shape.enum?.filter((value) => value !== null);
  return [
    values &&
      `${values.length > 1 ? "One of " : ""}${values.map((value) => `\`${value || '""'}\``).join(", ")}.`,
    minimum !== undefined && (maximum === undefined ? `From ${minimum}.` : `From ${minimum} to ${maximum}.`),
    shape.default !== undefined && `Default \`${JSON.stringify(shape.default)}\`.`,
  ]
    .filter(Boolean)
    .join(" ");
}
