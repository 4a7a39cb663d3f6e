import { Link } from "react-router";

import { Header } from "./Header";

export function NoSuchPage() {
  return (
    <>
      <Header title="Not found" />
      <main className="state">
        <h1>There is no page at this address</h1>
        <p className="quiet">Part of the link may be missing.</p>
        <Link className="button" to="/">
          All projects
        </Link>
      </main>
    </>
  );
}
