import { Check, Copy } from "lucide-react";
import { useState } from "react";

const CONFIRMING_MS = 2000;

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMING_MS);
    } catch {
      // There is no clipboard over plain HTTP, nor in most frames.
      prompt("Copy this:", text);
    }
  }

  return (
    <button type="button" className="button small" aria-live="polite" onClick={() => void copy()}>
      {copied ? <Check /> : <Copy />} {copied ? "Copied" : label}
    </button>
  );
}
