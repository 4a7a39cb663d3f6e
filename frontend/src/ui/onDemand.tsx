import { type ComponentType, useEffect, useState } from "react";

import { Waiting } from "./States";

/**
 * A part of a page whose code is fetched when it is first shown. React's `lazy` would keep its fallback up for
 * 300 ms, which is longer than the code takes to arrive.
 */
export function onDemand<P extends object>(load: () => Promise<{ default: ComponentType<P> }>) {
  let loaded: { default: ComponentType<P> } | undefined;
  return function OnDemand(props: P) {
    const [module, setModule] = useState(loaded);
    const [error, setError] = useState<Error>();
    useEffect(() => void load().then((arrived) => setModule((loaded = arrived)), setError), []);
    if (error) throw error;
    return module ? <module.default {...props} /> : <Waiting />;
  };
}
