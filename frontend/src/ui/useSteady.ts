import { useCallback, useEffect, useRef } from "react";

/** A function that keeps its identity and calls the newest handler, for a stage that is built once. */
export function useSteady<A>(handler: (argument: A) => void) {
  const newest = useRef(handler);
  useEffect(() => void (newest.current = handler));
  return useCallback((argument: A) => newest.current(argument), []);
}
