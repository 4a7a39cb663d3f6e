import "./reference.css";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { resource } from "../../api/queries";
import { Header } from "../../ui/Header";
import { Loaded, Title } from "../parts";
import { Fields, Fold, Words } from "./Fields";
import { type Content, type Operation, type Schema, type Shape, typeName } from "./schema";

export default function ReferencePage() {
  const schema = useQuery({ ...resource<Schema>("schema"), staleTime: Infinity });
  return (
    <>
      <Header title="API reference" trail={<Link to="/tokens">API tokens</Link>} />
      <Loaded query={schema} failure="The reference could not be loaded">
        {(loaded) => <Reference schema={loaded} />}
      </Loaded>
    </>
  );
}

function Reference({ schema }: { schema: Schema }) {
  const [sought, setSought] = useState("");
  const words = sought.toLowerCase().split(/\s+/);
  const endpoints = Object.entries(schema.paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
    )
    .filter(({ path, method, operation }) =>
      words.every((word) => `${method} ${path} ${operation.description ?? ""}`.toLowerCase().includes(word)),
    );
  const groups = [...new Set(endpoints.map(({ operation }) => operation.tags[0]!))];

  return (
    <>
      <Title title="API reference" about={schema.info.description}>
        <a className="button" href="/api/schema/" download="planlift-openapi.json">
          <Download /> OpenAPI
        </a>
      </Title>
      <pre className="reference-example">
        {`curl --header "Authorization: Bearer $TOKEN" ${location.origin}/api/projects/`}
      </pre>
      <label className="field">
        Find an endpoint
        <input type="search" value={sought} onChange={(event) => setSought(event.target.value)} />
      </label>
      {groups.length === 0 && <p className="placeholder">No endpoint has those words. Try fewer.</p>}
      {groups.map((group) => (
        <section key={group} className="reference" aria-label={group}>
          <h2>{group.replace("-", " ")}</h2>
          <div className="rows">
            {endpoints
              .filter(({ operation }) => operation.tags[0] === group)
              .map(({ path, method, operation }) => (
                <Fold
                  key={method + path}
                  summary={
                    <>
                      <span className={`method ${method}`}>{method.toUpperCase()}</span> <code>{path}</code>
                      <span className="gist quiet wide-only">
                        {operation.description?.replaceAll("`", "")}
                      </span>
                    </>
                  }
                >
                  <Endpoint operation={operation} schema={schema} />
                </Fold>
              ))}
          </div>
        </section>
      ))}
    </>
  );
}

function Endpoint({ operation, schema }: { operation: Operation; schema: Schema }) {
  const { description, parameters = [], requestBody, responses } = operation;
  return (
    <div className="reference-endpoint">
      <p>
        <Words>{description}</Words>
      </p>
      {["path", "query"].map((place) => {
        const here = parameters.filter((each) => each.in === place);
        const shape: Shape = {
          properties: Object.fromEntries(
            here.map((each) => [each.name, { ...each.schema, description: each.description }]),
          ),
          required: here.filter((each) => each.required).map((each) => each.name),
        };
        return (
          here.length > 0 && (
            <div key={place}>
              <h3>In the {place}</h3>
              <Fields shape={shape} schema={schema} sent />
            </div>
          )
        );
      })}
      {requestBody && <Body title="Send" content={requestBody.content} schema={schema} sent />}
      {Object.entries(responses).map(
        ([status, { content }]) =>
          status !== "4XX" && (
            <Body key={status} title={`Answer ${status}`} content={content} schema={schema} />
          ),
      )}
    </div>
  );
}

function Body({
  title,
  content = {},
  ...rest
}: {
  title: string;
  content?: Content;
  schema: Schema;
  sent?: boolean;
}) {
  const shape = Object.values(content)[0]?.schema;
  return (
    <div>
      <h3>
        {title}{" "}
        <span className="quiet">
          {shape ? `${typeName(shape, rest.schema)}, as ${Object.keys(content).join(", ")}` : "with no body"}
        </span>
      </h3>
      {shape && <Fields shape={shape} {...rest} />}
    </div>
  );
}
