import { Modal } from "../../ui/Modal";
import { COMMAND_GROUPS, keyCaps } from "../commands";
import { TOOLS } from "../tools";

type Line = [label: string, key: string];

const linesOf = (group: keyof typeof COMMAND_GROUPS) =>
  Object.values(COMMAND_GROUPS[group]).map(({ label, keys }): Line => [label, keys[0]!]);

const SECTIONS: Record<string, Line[]> = {
  Tools: Object.values(TOOLS).map(({ label, key }) => [label, key]),
  Edit: [...linesOf("Edit"), ["Nudge by 1 cm", "arrows"], ["Nudge by 10 cm", "shift+arrows"]],
  Review: linesOf("Review"),
  View: [...linesOf("View"), ["Zoom in", "+"], ["Zoom out", "-"], ["Fit to view", "f"]],
  Pointer: [
    ["Add to the selection", "shift+click"],
    ["Select a box", "shift+drag"],
    ["Select a straight run", "double-click"],
    ["Move one wall of a run", "mod+drag"],
    ["Do not snap", "alt+drag"],
    ["Move the view with any tool", "space+drag"],
  ],
};

export function HelpSheet({ onClose }: { onClose: () => void }) {
  return (
    <Modal title="Keyboard shortcuts" className="help" onClose={onClose}>
      <div>
        {Object.entries(SECTIONS).map(([title, lines]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {lines.map(([label, key]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {keyCaps(key).map((cap) => (
                      <kbd key={cap}>{cap}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
}
